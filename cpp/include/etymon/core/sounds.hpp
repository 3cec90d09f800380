// The one table of sounds: the type, class and features of each, with the user's own features among them.
#pragma once

#include <vector>

#include "etymon/core/corpus.hpp"
#include "etymon/core/require.hpp"

namespace etymon {

// One row a sound. Feature 0 is the type; a feature that a sound lacks is kNotApplicable.
class FeatureMatrix {
public:
    static constexpr int kNotApplicable = -1, kConsonant = 0, kVowel = 1, kMostFeatures = 1000;

    FeatureMatrix(std::span<const int> values, int features)
        : values_(values.begin(), values.end()),
          features_(require_range(features, 1, kMostFeatures, "the number of features")) {
        require(values.size() % features == 0, "every sound needs a value for each feature");
        require_range(std::ssize(values) / features, 0, kMaxSounds, "the number of sounds");
        for (std::size_t k = 0; k < values.size(); ++k)
            require_range(values[k], k % features == 0 ? 0 : kNotApplicable, 2 * kMaxSounds, "a feature's value");
    }

    int sounds() const { return static_cast<int>(values_.size()) / features_; }
    int features() const { return features_; }
    int value(Sound sound, int feature) const { return values_[sound * features_ + feature]; }

    // Throws std::invalid_argument unless each of the sounds has a row.
    void check(std::span<const Sound> sounds) const {
        for (const Sound sound : sounds) require_range(sound, 0, this->sounds() - 1, "a sound id");
    }

    // 1 for sounds of two types, and otherwise the share of their other features that differ.
    double difference(Sound a, Sound b) const {
        if (value(a, 0) != value(b, 0)) return 1;
        int differing = 0, held = 0;
        for (int f = 1; f < features_; ++f) {
            differing += value(a, f) != value(b, f);
            held += value(a, f) != kNotApplicable || value(b, f) != kNotApplicable;
        }
        return held > 0 ? static_cast<double>(differing) / held : a != b;
    }

private:
    std::vector<int> values_;
    int features_;
};

enum class SoundType : std::uint8_t { consonant, vowel, tone, boundary, unknown };

inline constexpr int kMaxSoundClasses = 256;

// What lies beyond either end of a word. It has no type, class or features.
inline constexpr Sound kEdge = kGap;

inline Sound sound_at(Word word, int i) { return i < 0 || i >= std::ssize(word) ? kEdge : word[i]; }

class SoundTable {
public:
    // `classes` and `bases` have an entry for each row of `features`. `word_break` is the sound that parts the words
    // of a phrase, or kGap. Throws std::invalid_argument for anything out of range.
    SoundTable(FeatureMatrix features, std::span<const int> classes, std::span<const int> bases, Sound word_break);

    int size() const { return static_cast<int>(rows_.size()) - 1; }
    const FeatureMatrix& features() const { return features_; }

    // These take kEdge too: it is of no type, and its numbers are kEdge.
    bool is(Sound sound, SoundType type) const { return type_id(sound) == static_cast<int>(type); }
    int type_id(Sound sound) const { return rows_[sound + 1].type; }
    // Sounds that often turn into each other share a class.
    int sound_class(Sound sound) const { return rows_[sound + 1].sound_class; }
    // Sounds that differ only in their marks, such as k and kʰ, share a base letter.
    int base(Sound sound) const { return rows_[sound + 1].base; }

    SoundType type(Sound sound) const { return static_cast<SoundType>(type_id(sound)); }
    int class_count() const { return class_count_; }
    bool is_word_break(Sound sound) const { return sound != kEdge && sound == word_break_; }

    // Throws std::invalid_argument unless every sound of the corpus is in the table.
    void check(const Corpus& corpus) const;

private:
    struct Row {
        int type, sound_class, base;
    };

    FeatureMatrix features_;
    std::vector<Row> rows_{{kEdge, kEdge, kEdge}};
    Sound word_break_;
    int class_count_ = 0;
};

} // namespace etymon
