// Every place in the known words of the target language, with what its cognates show there. The places most like the
// present one, in all languages at once, tell which sound comes next.
#pragma once

#include <array>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "etymon/core/aligned_sets.hpp"
#include "etymon/core/inventory.hpp"
#include "etymon/core/sounds.hpp"
#include "etymon/tasks/predict/places.hpp"

namespace etymon::predict {

class Precedents {
    using Column = std::vector<std::int16_t>; // a value for each place, in the order of the letters that follow
    // What the cognates alone say of one letter.
    struct Compared {
        std::array<float, 3> near;
        Column wide;
    };

public:
    // Of the places that a letter follows: the least mismatch with the present one, and two soft counts,
    // log Σ exp(-β mismatch). Then the same with neighbouring sounds compared too.
    static constexpr int kFeatures = 6;
    using Features = std::array<float, kFeatures>;
    // Of one query, whose hypotheses mostly stand at the same few places in its cognates.
    struct Cache {
        std::unordered_map<std::string, Compared> compared; // by the letter and those places
        Column words;                                       // a hash of each cognate
    };

    Precedents(const Corpus& corpus, int target, const Inventory& inventory);

    // Other threads may meanwhile compare places of the languages added before.
    void add_language(int language, const Corpus& corpus, std::span<const AlignedPair> pairs, const SoundTable& table);
    // Every language of `places` must have been added.
    Features compare(std::span<const Place> places, Word before, int letter, const SoundTable& table,
                     Cache& cache) const;

private:
    struct Language {
        Column sound, sound_class, previous, following, word;
    };

    std::vector<int> starts_;                // of each letter's places
    std::map<int, std::vector<int>> places_; // of each word's sounds and its end; -1 if not kept
    std::vector<float> scales_;              // for each letter, its places over those that are kept
    Column last_, last_but_one_;
    std::vector<Language> languages_;
};

} // namespace etymon::predict
