// Correspondence patterns: groups of columns in which no language has two different sounds.
#pragma once

#include <vector>

#include "etymon/core/aligned_sets.hpp"

namespace etymon {

// A site is a column of a set's alignment. A language with several words in the set shows its commonest sound there.
struct CorrespondencePattern {
    struct Reflex {
        int language;
        Sound sound; // or kGap
        int support; // the number of sites that attest it
    };
    std::vector<Reflex> reflexes;
    std::vector<std::pair<int, int>> sites; // the set and the column, ascending
};

// The place of each name in alphabetical order, which breaks ties. The last of `sounds` is that of the gap.
struct NameRanks {
    std::span<const int> languages, sounds, sets;
};

// Groups the sites with a sound in two languages or more, the fullest first. The commonest pattern leads.
// A site joins the pattern with which it shares most sounds, among those that it contradicts nowhere. Of equally full
// sites, those with the commonest sounds come first, so that the order of the sets does not matter.
// Throws std::invalid_argument unless each name has a rank.
std::vector<CorrespondencePattern> find_patterns(const AlignedSets& sets, const NameRanks& ranks);

} // namespace etymon
