// Generated cognates for the microbenchmarks.
#pragma once

#include <vector>

#include "etymon/core/random.hpp"
#include "etymon/models/prior.hpp"

namespace etymon::bench {

inline constexpr int kSounds = 30;

// Even sounds are consonants and odd ones vowels. A sound is most like itself, and then like those of its type.
inline SoundPrior plain_prior() {
    std::vector<int> types(kSounds), bases(kSounds);
    StepTables weights = StepTables::zeros(kSounds);
    for (Sound a = 0; a < kSounds; ++a) {
        types[a] = a % 2;
        bases[a] = a;
        weights.gap[a] = -4;
        for (Sound b = 0; b < kSounds; ++b) weights.match[a * kSounds + b] = a == b ? 2 : (a - b) % 2 == 0 ? 0 : -5;
    }
    return {{{types, 1}, types, bases, kGap}, weights};
}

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
