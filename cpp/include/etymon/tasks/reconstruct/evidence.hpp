// What speaks for each option of a column, as features for a network. No feature names a sound or a language.
#pragma once

#include <memory>

#include "etymon/tasks/reconstruct/habits.hpp"
#include "etymon/tasks/reconstruct/sources.hpp"

namespace etymon::reconstruction {

// The steps in which the proto-forms are chosen.
enum class Step : std::uint8_t {
    compare, // from the tree, the witnesses and the direction of change
    follow   // after that, from the known proto-forms, if there are any
};

// Each thread needs its own copy.
class Evidence {
public:
    // It counts the lineages as they are now. `first` has the root's row of each after `compare`.
    Evidence(Step step, std::span<const Lineage> lineages, std::span<const std::vector<Sound>> first, const Tree& tree,
             const ChangePrior& prior, int jobs);

    static FeatureNames names(Step step);

    // A choice for each column that has several options. Its last option is "some other sound". After `compare`, the
    // options that have been ruled out go first, and those come that the witnesses' sounds stand for elsewhere.
    // Ask once for each lineage. The result holds until the next call.
    std::span<const Choice> choices(Lineage& lineage, int index);

private:
    struct Shared;

    float known_gap(const Attestation& attested, int column) const;
    std::vector<Testimony> testimonies(int index) const;

    Step step_;
    std::span<const std::vector<Sound>> first_;
    const ChangePrior& prior_;
    std::shared_ptr<const Shared> shared_;
    // The lineage in hand is taken out of these two meanwhile.
    SourceModel model_; // of all proto-forms as they are now, or for `follow` of the known ones
    Habits habits_;
    std::vector<Choice> choices_;
    std::vector<float> of_column_;
};

} // namespace etymon::reconstruction
