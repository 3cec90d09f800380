// What prediction learns from: the phonetics of the sounds, and the aligned cognate sets.
#pragma once

#include <vector>

#include "etymon/corpus.hpp"
#include "etymon/lattice.hpp"
#include "etymon/prediction/context_counts.hpp"

namespace etymon::prediction {

enum SoundType : std::int8_t { kConsonant, kVowel, kTone, kBoundary, kOtherType };

inline Sound sound_at(Word word, int i) { return i < 0 || i >= std::ssize(word) ? kEdge : word[i]; }

class Phonetics {
public:
    // `likeness` is a square matrix of numbers in (0, 1]: how readily one sound stands for another.
    Phonetics(std::span<const int> types, std::span<const int> classes, std::span<const float> likeness);

    int size() const { return static_cast<int>(types_.size()); }
    int type(Sound sound) const { return sound < 0 ? kEdge : types_[sound]; }
    int sound_class(Sound sound) const { return sound < 0 ? kEdge : classes_[sound]; }
    float likeness(Sound a, Sound b) const {
        return a < 0 || b < 0 ? static_cast<float>(a == b) : likeness_[a * size() + b];
    }

private:
    std::vector<int> types_, classes_;
    std::vector<float> likeness_;
};

// Two cognates, by their ids in the corpus, and how they are aligned.
struct AlignedPair {
    int source, target;
    Path path;
};

class AlignedSets {
public:
    // `columns` gives each sound of the corpus its column in the alignment of its set; they rise within a word.
    AlignedSets(Corpus corpus, std::span<const int> columns);

    const Corpus& corpus() const { return corpus_; }
    std::vector<AlignedPair> pairs(int source, int target) const;

private:
    Corpus corpus_;
    Words columns_;
};

// The sounds that a predicted word may have, numbered as letters. Letter 0 ends the word.
class Alphabet {
public:
    static constexpr int kEnd = 0;

    void add(Sound sound);
    int size() const { return static_cast<int>(sounds_.size()); }
    Sound sound(int letter) const { return sounds_[letter]; }
    // -1 for a sound that is not in the alphabet.
    int letter(Sound sound) const { return sound < 0 ? kEnd : sound < std::ssize(letters_) ? letters_[sound] : -1; }

private:
    std::vector<Sound> sounds_{kEdge};
    std::vector<int> letters_;
};

} // namespace etymon::prediction
