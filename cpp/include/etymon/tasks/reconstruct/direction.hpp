// Which of a column's sounds the others come from.
//
// A sound foretells its reflexes; a reflex does not foretell its source after a merger, nor an affix its absence. So
// each language's sounds are counted in the columns where some language has a given sound: in all of them, and in
// those where the root's neighbouring sounds are of the same types.
#pragma once

#include "etymon/tasks/reconstruct/attestation.hpp"

namespace etymon::reconstruction {

// The features of all options as they are now. Immutable.
class Directions {
public:
    static constexpr auto kNames =
        std::to_array<const char*>({"gives the others", "comes from the others", "hardest change", "foretells",
                                    "log foretells", "foretells least", "foretells the others", "foretells the gaps"});
    using Features = std::array<float, kNames.size()>;

    Directions(std::span<const Attestation> lineages, const Tree& tree, const ChangePrior& prior, int jobs);

    // For each option of a column that has several.
    const Features* of(int lineage, int column) const { return &features_[starts_[lineage][column]]; }

private:
    std::vector<std::vector<int>> starts_;
    std::vector<Features> features_;
};

} // namespace etymon::reconstruction
