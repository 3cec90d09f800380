// The test of kinship: are words of the same meaning more alike than they are once the meanings are shuffled?
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "etymon/models/prior.hpp"

namespace etymon {

// The likest two words of one meaning, and what that meaning adds to the statistic.
struct WordMatch {
    int first, second;
    double bits;
};

struct Verdict {
    double surprise = 0; // -log2 of the p-value
    int meanings = 0;    // that both sides have
    std::vector<WordMatch> matches;
};

// Immutable, so threads may share it.
class KinshipTest {
public:
    static constexpr int kMostLanguages = 8; // on a side

    // The meanings are the corpus's concepts; a word without one does not count.
    KinshipTest(Corpus corpus, const SoundPrior& prior);

    // Each side is one language, or several whose words keep their meanings in common. The matches are those that add
    // to the statistic, the best first.
    Verdict test(std::span<const int> firsts, std::span<const int> seconds, std::uint64_t seed) const;

private:
    Corpus corpus_;
    Correspondences likeness_;
};

} // namespace etymon
