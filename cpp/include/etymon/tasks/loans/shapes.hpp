// Whether a word looks more like its language's loans than like its other words.
#pragma once

#include <vector>

#include "etymon/core/sounds.hpp"

namespace etymon {

// `shares` gives each word its probability of being a loan. Each language gets a phonotactic model of its loans and one
// of its other words. The result has two numbers for each word, which is left out of both models meanwhile: its bits
// as a native word, and how many of them are saved by taking it for a loan.
std::vector<float> foreign_shapes(const Corpus& corpus, const SoundTable& table, std::span<const float> shares,
                                  int jobs);

} // namespace etymon
