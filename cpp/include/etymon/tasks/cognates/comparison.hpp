// The evidence that two words are cognate: the bits that each saves in the code of the other, and where it saves them.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "etymon/models/family.hpp"
#include "etymon/tasks/cognates/null_model.hpp"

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

// Word pairs, with the probability so far that each is cognate. The pairs of two languages must be adjacent, and
// among them those of a concept.
struct Candidates {
    std::span<const int> first, second;
    std::span<const double> weights;
};

// Immutable, so threads may share it.
class WordComparer {
public:
    // With the correspondences of a family model, which may have counted nothing yet. The priors point into the object,
    // so it stays where it is.
    WordComparer(std::shared_ptr<const NullModel> null, const FamilyModel& model);
    WordComparer(const WordComparer&) = delete;
    WordComparer& operator=(const WordComparer&) = delete;

    // Writes kClueCount values a pair. Each is measured with the counts of its own concept left out.
    void find_clues(const Candidates& candidates, std::span<float> clues) const;

private:
    class Comparison;
    // What is known of one sound of a word.
    struct Token {
        int sound, letter;
        float rarity, predictability; // 1 over its frequency in the language; as in NullModel
        float consonant, tone;        // 1 or 0. A boundary is taken for a tone.
    };
    std::span<const Token> tokens(int w) const {
        return {&tokens_[starts_[w]], static_cast<std::size_t>(starts_[w + 1] - starts_[w])};
    }

    std::shared_ptr<const NullModel> null_;
    Correspondences family_;
    std::vector<ReflexPrior> priors_; // of each language
    std::vector<Token> tokens_;
    std::vector<int> starts_{0}; // of each word's tokens
};

} // namespace etymon
