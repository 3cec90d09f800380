// What speaks for each option of a column, as features for a network. No feature names a sound or a language.
#pragma once

#include <memory>

#include "etymon/models/network.hpp"
#include "etymon/tasks/reconstruct/sources.hpp"

namespace etymon::reconstruction {

// The steps in which the proto-forms are chosen.
enum class Step : std::uint8_t {
    compare, // from the tree, the witnesses and the direction of change
    follow   // after that, from the known proto-forms, if there are any
};

class Evidence {
public:
    // It counts the lineages as they are now. `first` has the root's row of each after `compare`.
    Evidence(Step step, std::span<const Lineage> lineages, std::span<const std::vector<Sound>> first, const Tree& tree,
             const ChangePrior& prior);

    static FeatureNames names(Step step);

    // A choice for each column that has several options. Its last option is "some other sound". After `compare`, the
    // options that have been ruled out go first, and those come that the witnesses' sounds stand for elsewhere.
    std::vector<Choice> choices(Lineage& lineage, int index);

private:
    struct Reading;

    Reading read(const Lineage& lineage) const;
    static std::array<Context, 3> presence(const Reading& reading, int column);
    float known_gap(const Reading& reading) const;
    std::vector<Testimony> testimonies(const Lineage& lineage, int index) const;
    void count_companions(const Lineage& lineage, int column, float weight);
    void count_habits(const Lineage& lineage, float weight);
    void describe_habits(const Reading& reading, std::vector<float>& features) const;
    void describe_column(const Reading& reading, std::vector<float>& features) const;
    void describe_support(const Reading& reading, const Option& option, std::vector<float>& features) const;
    void describe_direction(const Reading& reading, Sound sound, std::vector<float>& features) const;

    Step step_;
    std::span<const std::vector<Sound>> first_;
    const ChangePrior& prior_;
    std::unique_ptr<SourceModel> model_; // of all proto-forms as they are now, or for `follow` of the known ones
    Counts companions_;                  // the sounds of each language in the columns that have some sound
    Counts known_gaps_;                  // whether the known proto-forms have a gap, by `presence`
    Counts habits_;                      // whether each language has a sound in the columns where only some have
    std::vector<float> fidelity_;        // by node: how often it has the root's sound
    std::vector<float> usage_, spread_;  // by sound: its share of all sounds, and of the languages
};

} // namespace etymon::reconstruction
