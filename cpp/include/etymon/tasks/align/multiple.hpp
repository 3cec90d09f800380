// The multiple alignment of a cognate set with the most expected agreement with its pairwise alignments.
#pragma once

#include <vector>

#include "etymon/models/family.hpp"

namespace etymon {

inline constexpr int kMaxSetSounds = 30'000; // in the different words of one set

struct SetAlignment {
    std::vector<std::vector<Sound>> rows; // the different ones, with kGap
    std::vector<int> row_of;              // for each of Corpus::words_of_set
    // For each column: the mean, over the pairs of rows with a sound in it, of the probability of that pair's step.
    std::vector<double> confidence;
};

// Aligns the sets from `first` to before `last`.
std::vector<SetAlignment> align_sets(const FamilyModel& model, int first, int last);

} // namespace etymon
