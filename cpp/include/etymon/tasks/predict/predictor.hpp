// Predicting a word from its cognates: it is spelled out from either end, the whole words are weighed, and the one with
// the least expected error is the answer.
#pragma once

#include <memory>
#include <vector>

#include "etymon/tasks/predict/features.hpp"

namespace etymon::predict {

// The inputs of the network that weighs whole words.
const FeatureNames& word_features();

struct Candidate {
    std::vector<Sound> word;
    double probability;
};

// A sound of the answer, and what a cognate has in its place.
struct Support {
    int cognate;
    Sound sound;         // or kGap
    int columns, out_of; // how often the two correspond in the data, and how often the cognate's sound stands there
};

// No candidates if no cognate is of a language that shares a set with the target.
struct Answer {
    std::vector<Candidate> candidates; // the answer, then the others by probability
    std::vector<Support> support;      // for each cognate that is used, for each sound of the answer
};

// Predicts the words of one language. The prior given with a query may go on past the sounds of the corpus.
// Threads may share it. Throws std::invalid_argument for anything out of range.
class Predictor {
public:
    Predictor(std::shared_ptr<const TrainingSets> sets, int language, const SoundPrior& prior);

    Answer predict(const Query& query, const SoundPrior& prior, const Network& sounds, const Network& words);
    // Adds a choice for each sound of `truth`, and its end, that is among the options; in both directions.
    void sound_examples(const Query& query, Word truth, const SoundPrior& prior, Batch& batch);
    void word_examples(const Query& query, Word truth, const SoundPrior& prior, const Network& sounds, Batch& batch);

private:
    std::shared_ptr<const TrainingSets> sets_;
    Target forward_, backward_;
};

} // namespace etymon::predict
