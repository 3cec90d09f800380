// Choosing the best of many: a word's match in each language, and the greatest values of each group.
#pragma once

#include <span>
#include <vector>

#include "etymon/core/corpus.hpp"

namespace etymon {

struct WordMatches {
    std::vector<int> words, sources, pairs;
};

// For each word, its strongest pair with each other language, in the order of words and languages. The words must come
// by concept and then by language. `strengths` has a value for every two words i < j of a concept, in rising order; a
// pair whose value is not above `least` does not count. Of equal pairs the last is taken.
WordMatches best_matches(const Corpus& corpus, std::span<const float> strengths, float least);

// For each of `count` groups, the places of its `most` greatest values, filled up with -1. Of equal values the first
// comes first.
std::vector<int> best_places(std::span<const int> groups, std::span<const double> values, int count, int most);

} // namespace etymon
