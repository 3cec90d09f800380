// The discrete features of sounds, as the pair models take them.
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

    int features() const { return features_; }
    int value(Sound sound, int feature) const { return values_[sound * features_ + feature]; }

    // Throws std::invalid_argument unless each of the sounds has a row.
    void check(std::span<const Sound> sounds) const {
        for (const Sound sound : sounds) require_range(sound, 0, std::ssize(values_) / features_ - 1, "a sound id");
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

} // namespace etymon
