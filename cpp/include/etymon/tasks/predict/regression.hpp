// A logistic regression for the next sound of the target language, fitted to its known words.
//
// It learns what separate pairs of languages cannot: how much each language adds to the others, and rules that hold for
// a phonetic feature, not for one sound. The score of a letter is the sum of two parts:
//  - for each cognate, its language's weight times the log count of the letter after the cognate's next sound, where a
//    training word's own sound is left out of the count;
//  - for each cue, a weight for the letter and one for each of its features. Cues are the features of the cognates'
//    sounds at and around the place, and those of the target sounds so far.
#pragma once

#include <unordered_map>
#include <vector>

#include "etymon/core/rows.hpp"
#include "etymon/tasks/predict/places.hpp"
#include "etymon/tasks/predict/transducer.hpp"

namespace etymon::predict {

class Regression {
public:
    // A place in a known word.
    struct Example {
        std::vector<Place> places;
        Word before;
        int letter;
    };
    // For each letter of the language: the logarithm of its probability, and the cues' part of its score.
    struct Verdict {
        std::vector<float> log_probabilities, by_cues;
    };

    Regression() = default;
    Regression(std::span<const Example> examples, int known_sounds, const Setting& setting);

    void judge(std::span<const Place> places, Word before, const Setting& setting, Verdict& verdict) const;
    // The fitted weight of a language over the one that it began with.
    float trust(int language) const;

private:
    // A cue's value, and its row of weights.
    using Cues = std::vector<WeightedRow>;

    // The letters that come next when a language shows a sound.
    struct Tally {
        std::vector<float> counts, log_counts; // the second fills whole vector lanes
    };

    void list_features(int sounds, const SoundTable& table);
    std::span<const int> features(Sound sound, const SoundPrior& prior) const;
    std::vector<float> pseudo_counts(Sound sound, const Setting& setting) const;
    Cues cues(std::span<const Place> places, Word before, const SoundPrior& prior) const;
    void score_cues(const Cues& cues, std::vector<float>& sums, std::vector<float>& scores) const;
    void fit(std::span<const Example> examples, const SoundPrior& prior);

    std::vector<std::vector<int>> features_; // of kEdge and then of each sound of the corpus, numbered from 0
    std::vector<float> frequencies_;
    int feature_count_ = 0, width_ = 0;
    std::vector<std::vector<int>> outputs_; // the places in a row of weights that count for each letter
    std::vector<float> sharing_; // for each place after those of the letters, a row with 1 for the letters that have it
    std::vector<float> weights_;
    std::unordered_map<Context, Tally> tallies_;
    std::vector<float> trust_;
};

} // namespace etymon::predict
