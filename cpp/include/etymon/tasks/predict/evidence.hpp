// What prediction learns from: the phonetics of the sounds, and the aligned cognate sets.
#pragma once

#include <vector>

#include "etymon/core/corpus.hpp"
#include "etymon/core/lattice.hpp"
#include "etymon/tasks/predict/context_counts.hpp"

namespace etymon::prediction {

enum SoundType : std::int8_t { kConsonant, kVowel, kTone, kBoundary, kOtherType };

inline constexpr int kMaxFeatures = 400;

inline Sound sound_at(Word word, int i) { return i < 0 || i >= std::ssize(word) ? kEdge : word[i]; }

class Phonetics {
public:
    // `likeness` is a square matrix of numbers in (0, 1]: how readily one sound stands for another.
    // `features` lists the phonetic features of each sound, numbered from 1; kEdge alone has feature 0.
    Phonetics(std::span<const int> types, std::span<const int> classes, std::span<const float> likeness,
              std::vector<std::vector<int>> features);

    int size() const { return static_cast<int>(types_.size()); }
    int type(Sound sound) const { return sound < 0 ? kEdge : types_[sound]; }
    int sound_class(Sound sound) const { return sound < 0 ? kEdge : classes_[sound]; }
    float likeness(Sound a, Sound b) const {
        return a < 0 || b < 0 ? static_cast<float>(a == b) : likeness_[a * size() + b];
    }

    std::span<const int> features(Sound sound) const { return sound < 0 ? features_.back() : features_[sound]; }
    int feature_count() const { return feature_count_; }

private:
    std::vector<int> types_, classes_;
    std::vector<std::vector<int>> features_;
    int feature_count_ = 1;
    std::vector<float> likeness_;
};

// Two cognates, by their ids in the corpus, and how they are aligned.
struct AlignedPair {
    int source, target;
    Path path;
};

// For each sound of the target word and for its end, how many source sounds the target sounds before it have used up.
std::vector<int> used_before(const Path& path);

// A cognate, with `next` of its sounds used up. The weights of a word's cognates sum to 1.
struct Place {
    int language;
    Word word;
    int next;
    float weight;
};

class AlignedSets {
public:
    // `columns` gives each sound of the corpus its column in the alignment of its set; they rise within a word.
    AlignedSets(Corpus corpus, std::span<const int> columns);

    const Corpus& corpus() const { return corpus_; }
    std::vector<AlignedPair> pairs(int source, int target) const;
    // The same sets with every word reversed.
    AlignedSets mirrored() const;
    bool is_mirrored() const { return mirrored_; }

private:
    Corpus corpus_;
    Words columns_;
    bool mirrored_ = false;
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
