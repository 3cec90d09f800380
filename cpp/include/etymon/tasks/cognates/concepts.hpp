// What is done with all the words of one concept, given a value for each two of them.
//
// The words of some concepts lie end to end, and `sizes` says how many each has. So do the values of their pairs, in
// the order (0, 1), (0, 2) ... (1, 2) ... Both functions throw std::invalid_argument unless the lengths fit.
#pragma once

#include <array>
#include <span>
#include <vector>

namespace etymon {

inline constexpr int kMaxConceptWords = 3000;

inline constexpr std::array kAgreementNames{"log_odds", "shared_kin", "commonness",     "retention",    "stability",
                                            "near_kin", "synonyms",   "better_synonym", "same_language"};

// Of each pair: the log odds and the probability that it is cognate, and the share of cognates among the other pairs
// of its two languages.
struct PairChances {
    std::span<const float> log_odds, chances, retention;
};

// What the other words say of each pair: a row of kAgreementNames. A concept's words must come language by language.
std::vector<float> agreement_clues(std::span<const int> sizes, std::span<const int> languages,
                                   const PairChances& pairs);

// For each word: a number that the words of its set share, from that of the concept's first word on, and the
// confidence in its place.
struct WordGroups {
    std::vector<int> labels;
    std::vector<float> confidence;
};

// Joins the two groups with the highest mean chance, for as long as that reaches `threshold` (average linkage). Words
// with one number in `kept` end together, and words with different numbers apart, unless the number is negative.
WordGroups group_words(std::span<const int> sizes, std::span<const float> chances, std::span<const int> kept,
                       double threshold);

} // namespace etymon
