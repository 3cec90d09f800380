// Cognate sets as the family model sees them: equal words merged, and sounds numbered within the set.
#pragma once

#include <vector>

#include "etymon/core/corpus.hpp"
#include "etymon/models/prior.hpp"

namespace etymon {

inline constexpr int kFree = -1;
inline constexpr int kMaxFixedColumns = 1000;

// All the words of a set that have the same sounds and, if they are fixed, the same columns.
struct Variant {
    struct Token {
        int sound; // in VariantSet::sounds
        int role;
        int cut;   // the one after the sound
        int fixed; // its column in a fixed alignment, or kFree
    };
    std::vector<Token> tokens;
    int first_cut = 0;
    int words = 0;

    int size() const { return static_cast<int>(tokens.size()); }
    int cut(int i) const { return i == 0 ? first_cut : tokens[i - 1].cut; }
    bool is_fixed() const { return tokens[0].fixed != kFree; }
};

struct VariantSet {
    std::vector<Sound> sounds;
    // The fixed ones first. Then each is as far as can be from those before it, so any first few stand for the set.
    std::vector<Variant> variants;
    std::vector<int> variant_of; // for each of Corpus::words_of_set
    int fixed_count = 0;

    int size() const { return static_cast<int>(variants.size()); }
};

// `fixed` is empty, or has an entry for each of the corpus's sounds, end to end: its column, or kFree. A word is fixed
// whole or not at all, and its columns rise. Throws std::invalid_argument otherwise, or if the prior lacks a sound.
std::vector<VariantSet> variant_sets(const Corpus& corpus, const SoundPrior& prior, std::span<const int> fixed);

} // namespace etymon
