// Predicting a word from its cognates: a beam search over sounds, a second look at whole words, and the choice of the
// word with the least expected error.
#pragma once

#include <vector>

#include "etymon/prediction/panel.hpp"

namespace etymon::prediction {

struct Judges {
    Judges(std::span<const float> sound_weights, std::span<const float> word_weights)
        : sounds(kSoundWitnessFeatures, kSoundOptionFeatures, sound_weights),
          words(kWordWitnessFeatures, kWordOptionFeatures, word_weights) {}
    Network sounds, words;
};

struct Candidate {
    std::vector<Sound> word;
    double probability;
};

// A sound of the answer, and what a cognate has in its place.
struct Support {
    int position, cognate;
    Sound sound;         // or kGap
    int columns, out_of; // how often the two correspond in the data, and how often the cognate's sound stands there
};

// No candidates if no cognate is of a language that shares a set with the target.
struct Answer {
    std::vector<Candidate> candidates; // the answer, then the others by probability
    std::vector<Support> support;
};

// `phonetics` may go on past the sounds of the corpus. Throws std::invalid_argument for a query out of range.
Answer predict(Target& target, const Query& query, const Phonetics& phonetics, const Judges& judges);

// Choices with known answers, to fit a network on.
struct Lessons {
    std::vector<float> by_witness, by_option;
    std::vector<int> options, witnesses, right; // one entry a choice
    void add(const Choice& choice, int right_option);
};

// Adds a choice for each sound of `truth`, and its end, that is among the options.
void sound_lessons(Target& target, const Query& query, Word truth, const Phonetics& phonetics, Lessons& lessons);
void word_lessons(Target& target, const Query& query, Word truth, const Phonetics& phonetics, const Network& sounds,
                  Lessons& lessons);

} // namespace etymon::prediction
