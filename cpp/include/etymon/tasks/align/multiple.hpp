// The multiple alignment of a cognate set with the most expected agreement with its pairwise alignments.
#pragma once

#include <vector>

#include "etymon/core/aligned_sets.hpp"
#include "etymon/models/family.hpp"

namespace etymon {

// Aligns the sets from `first` to before `last`.
std::vector<SetAlignment> align_sets(const FamilyModel& model, int first, int last);

} // namespace etymon
