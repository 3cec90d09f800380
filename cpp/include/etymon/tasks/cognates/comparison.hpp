// The evidence that two words are cognate: the bits that each saves in the code of the other, and where it saves them.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "etymon/core/corpus.hpp"
#include "etymon/models/prior.hpp"

namespace etymon {

// What is measured on a pair of words. Where sounds are counted, each counts for 1 less its predictability.
enum Clue : std::uint8_t {
    kBits, // saved over all alignments
    // In the best alignment:
    kConsonantBits, // saved by matched consonants
    kVowelBits,     // by matched vowels
    kToneBits,      // by matched tones
    kStretchBits,   // by the best run of columns, where a gap costs 1
    kOnsetBits,     // by all columns, weighted towards the first
    kLeadingGaps,   // sounds before the first match
    kInnerGaps,     // unmatched sounds between matches
    kTrailingGaps,  // sounds after the last match
    kIrregular,     // matched consonants that cost bits
    kIdentical,     // sounds matched with themselves
    // The lesser and the greater of the two words':
    kLeastCost, // bits under the null model
    kMostCost,
    kLeastSounds,
    kMostSounds,
    kLeastConsonants,
    kMostConsonants,
    // And:
    kSyllablesApart,
    kSameLanguage,
    kBitsShare,      // kBits over the cost of both words
    kStretchShare,   // kStretchBits over kLeastCost
    kIdenticalShare, // kIdentical over kMostSounds
    kClueCount
};
// Their names in the weights files.
inline constexpr std::array kClueNames{
    "bits",          "consonant_bits", "vowel_bits",    "tone_bits",        "stretch_bits",    "onset_bits",
    "leading_gaps",  "inner_gaps",     "trailing_gaps", "irregular",        "identical",       "least_cost",
    "most_cost",     "least_sounds",   "most_sounds",   "least_consonants", "most_consonants", "syllables_apart",
    "same_language", "bits_share",     "stretch_share", "identical_share"};
static_assert(kClueNames.size() == kClueCount);

// What a language's phonotactics say of its words.
struct NullModel {
    std::vector<double> predictability; // of each sound of each word, from 0 to 1: how far its neighbours give it away
    std::vector<double> frequencies;    // of each sound in the family
    std::vector<double> bits;           // of each word
};

// What holds for a whole family.
struct Correspondences {
    std::vector<double> odds; // P(a, b) / P(a) P(b) of two matched sounds, row by row
    std::vector<double> loss; // the probability that a sound has no counterpart
};

// Word pairs, with the probability so far that each is cognate. The pairs of two languages must be adjacent, and
// among them those of a concept.
struct Candidates {
    std::span<const int> first, second;
    std::span<const double> weights;
};

// Immutable, so threads may share it.
class WordComparer {
public:
    // Throws std::invalid_argument unless the tables fit the corpus and the prior, and lie in range.
    WordComparer(Corpus corpus, const SoundPrior& prior, NullModel null, Correspondences family);

    // kClueCount values a pair. Each is measured with the counts of its own concept left out.
    std::vector<float> clues(const Candidates& candidates) const;

private:
    class LanguagePair;
    struct Inventory {
        std::vector<Sound> sounds;
        // A sound's frequency is its own part, plus `borrowed` times its frequency in the family.
        std::vector<double> own, frequencies;
        double borrowed = 0;
    };
    struct Shape {
        double sounds = 0, consonants = 0;
        int syllables = 0;
    };

    void list_inventories();
    Shape shape(int w) const;
    int start(int w) const { return static_cast<int>(corpus_.word(w).data() - corpus_.words().sounds().data()); }

    Corpus corpus_;
    NullModel null_;
    Correspondences family_;
    std::vector<SoundType> kinds_;
    std::vector<Shape> shapes_;
    std::vector<double> mean_odds_; // of each sound, over the sounds of the family
    std::vector<Inventory> inventories_;
    std::vector<int> places_; // of each sound of each word, in its language's inventory
};

} // namespace etymon
