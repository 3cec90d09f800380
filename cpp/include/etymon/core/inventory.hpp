// The sounds of one language, numbered densely so that a model's tables stay small.
#pragma once

#include <cstdint>
#include <vector>

#include "etymon/core/corpus.hpp"

namespace etymon {

// A sound's number here is its letter. Letter 0 stands for no sound: a gap, or the end of the word.
class Inventory {
public:
    static constexpr int kNone = 0, kUnknown = -1;

    Inventory() = default;
    // Letters follow the sounds' ids, so the order of the words does not matter.
    Inventory(const Corpus& corpus, int language) {
        std::vector<int> counts(corpus.sound_count());
        for (const int w : corpus.words_of_language(language))
            for (const Sound sound : corpus.word(w)) ++counts[sound];
        for (Sound sound = 0; sound < std::ssize(counts); ++sound)
            if (counts[sound] > 0) add(sound, counts[sound]);
    }

    // Counts a sound `times` more, and gives it the next letter if it has none.
    void add(Sound sound, int times = 1) {
        if (sound + 1 >= std::ssize(letters_)) letters_.resize(sound + 2, kUnknown);
        if (letters_[sound + 1] == kUnknown) {
            letters_[sound + 1] = static_cast<std::int16_t>(size());
            sounds_.push_back(sound);
            counts_.push_back(0);
        }
        counts_[letters_[sound + 1]] += times;
        tokens_ += times;
    }

    // The number of letters, kNone among them.
    int size() const { return static_cast<int>(sounds_.size()); }
    Sound sound(int letter) const { return sounds_[letter]; }
    // kNone for kGap, and kUnknown for a sound that the language lacks.
    int letter(Sound sound) const { return sound + 1 < std::ssize(letters_) ? letters_[sound + 1] : kUnknown; }
    int count(int letter) const { return counts_[letter]; }
    int tokens() const { return tokens_; }

private:
    std::vector<Sound> sounds_{kGap};
    std::vector<int> counts_{0};
    std::vector<std::int16_t> letters_{kNone}; // by sound + 1
    int tokens_ = 0;
};

} // namespace etymon
