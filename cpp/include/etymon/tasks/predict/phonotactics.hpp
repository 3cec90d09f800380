// What the words of one language look like: the probability of each next sound, in several views of the word so far.
#pragma once

#include <array>
#include <vector>

#include "etymon/tasks/predict/evidence.hpp"

namespace etymon::prediction {

class Phonotactics {
public:
    // The last sound; the last three; the whole beginning; the types of the last three and the number of vowels; and
    // the last vowel.
    enum View : std::int8_t { kBigram, kFourGram, kBeginning, kShape, kHarmony, kViews };
    using Views = std::array<std::vector<float>, kViews>;

    Phonotactics(const Corpus& corpus, int language, const Phonetics& phonetics);

    const Alphabet& alphabet() const { return alphabet_; }
    // The frequency of each of `letters` letters; those past the language's own alphabet get a small share.
    std::vector<float> frequencies(int letters) const;
    void expect(Word before, std::span<const float> frequencies, const Phonetics& phonetics, Views& views) const;
    // How many words begin with `before` and then the letter.
    int words_beginning(Word before, int letter) const;

    // How much the whole beginning of a word tells beyond its last sound.
    float repetition() const { return repetition_.mean(); }

private:
    Alphabet alphabet_;
    ContextCounts counts_;
    Gain repetition_;
};

} // namespace etymon::prediction
