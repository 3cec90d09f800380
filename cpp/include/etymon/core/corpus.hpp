// A wordlist as integers, from which the core picks the words of any language pair.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace etymon {

using Sound = std::int32_t;
using Word = std::span<const Sound>;

inline constexpr Sound kGap = -1;
inline constexpr int kMaxWordLength = 100;
inline constexpr int kMaxSounds = 4000;
inline constexpr int kMaxLanguages = 20'000;
inline constexpr int kMaxWords = 5'000'000;

// Throws std::invalid_argument unless the word has 1 to kMaxWordLength sounds, each in [0, sound_count).
void check_word(Word word, int sound_count = kMaxSounds);

// Words stored end to end.
class Words {
public:
    void push_back(Word word) {
        sounds_.insert(sounds_.end(), word.begin(), word.end());
        starts_.push_back(static_cast<int>(sounds_.size()));
    }
    Word operator[](int w) const { return {sounds_.data() + starts_[w], sounds_.data() + starts_[w + 1]}; }
    int size() const { return static_cast<int>(starts_.size()) - 1; }
    std::span<const Sound> sounds() const { return sounds_; }
    void reverse_each() {
        for (int w = 0; w < size(); ++w) std::reverse(sounds_.begin() + starts_[w], sounds_.begin() + starts_[w + 1]);
    }

private:
    std::vector<Sound> sounds_;
    std::vector<int> starts_{0};
};

// The training data of a pair model: source[w] is cognate with target[w].
struct WordPairs {
    Words source, target;
    int size() const { return source.size(); }
};

// Threads may share it. A set or concept of -1 is none.
class Corpus {
public:
    // One entry a word in all but `sounds`. Throws std::invalid_argument for anything out of range.
    Corpus(std::span<const Sound> sounds, std::span<const int> lengths, std::span<const int> languages,
           std::span<const int> sets, std::span<const int> concepts, int language_count);

    int size() const { return words_.size(); }
    int sound_count() const { return sound_count_; }
    int language_count() const { return static_cast<int>(by_language_.size()); }
    int set_count() const { return static_cast<int>(by_set_.size()); }
    int concept_count() const { return static_cast<int>(by_concept_.size()); }

    const Words& words() const { return words_; }
    Word word(int w) const { return words_[w]; }
    // Where a word begins among the sounds of all words.
    int start(int w) const { return static_cast<int>(word(w).data() - words_.sounds().data()); }
    int language(int w) const { return languages_[w]; }
    int set(int w) const { return sets_[w]; }
    int meaning(int w) const { return concepts_[w]; }

    // Word ids. Those of a language are ordered by set, the others as given.
    std::span<const int> words_of_language(int language) const { return by_language_[language]; }
    std::span<const int> words_of_set(int set) const { return by_set_[set]; }
    std::span<const int> words_of_concept(int meaning) const { return by_concept_[meaning]; }

    // The ids of the cognate words of two languages, by set. Where a set has several words of a language, each is
    // paired with the other language's nearest word by edit distance (of equals, the first by its
    // sounds), so none is left out.
    std::vector<std::pair<int, int>> cognates(int source, int target) const;
    // Where one pair must stand for a set, it is the nearest of those. Each language must have a word.
    std::pair<int, int> nearest(std::span<const int> sources, std::span<const int> targets) const;
    WordPairs word_pairs(int source, int target) const;

    void reverse_words() { words_.reverse_each(); }

private:
    Words words_;
    std::vector<int> languages_, sets_, concepts_;
    std::vector<std::vector<int>> by_language_, by_set_, by_concept_;
    int sound_count_ = 0;
};

} // namespace etymon
