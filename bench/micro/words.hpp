// Generated cognates for the microbenchmarks.
#pragma once

#include <vector>

#include "etymon/core/corpus.hpp"
#include "etymon/core/random.hpp"

namespace etymon::bench {

inline constexpr int kSounds = 30;

// Words of 3 to 7 sounds; the target loses a tenth of them and changes another tenth at random.
inline WordPairs related_words(int count) {
    Random random(1);
    WordPairs pairs;
    for (int w = 0; w < count; ++w) {
        std::vector<Sound> source(3 + random.below(5)), target;
        for (Sound& sound : source) {
            sound = random.below(1 + random.below(kSounds));
            const int fate = random.below(10);
            if (fate > 0 || target.empty()) target.push_back(fate == 1 ? random.below(kSounds) : sound);
        }
        pairs.source.push_back(source);
        pairs.target.push_back(target);
    }
    return pairs;
}

} // namespace etymon::bench
