// The small neural network that scores an option from its features: a next sound, a whole word, a pair of words.
//
// Each witness, if there are any, gives a row of features. The witness layer turns a row into units and one attention
// score for each head; a head averages its share of the units over the witnesses, weighted by the softmax of its
// scores. The hidden layer takes these averages and the option's own features. The output is linear in its units and in
// those features. Units are rectified. bench/training fits the weights.
#pragma once

#include <array>
#include <cmath>
#include <span>
#include <string>
#include <vector>

namespace etymon {

// The names of a network's inputs, in the order in which they are computed. Weights files carry them.
struct FeatureNames {
    std::vector<std::string> by_witness, by_option;
    bool operator==(const FeatureNames&) const = default;
};

// The features of the options of one choice: for each option a row for each witness, and a row of its own.
struct Choice {
    int options = 0, witnesses = 0;
    std::vector<float> by_witness, by_option;
};

// Choices with known answers, to fit a network on.
struct Batch {
    std::vector<float> by_witness, by_option;
    std::vector<int> options, witnesses, right; // one entry a choice
    void add(const Choice& choice, int right_option);
};

// Features are scaled to a range of a few units.
inline float log_chance(float probability) { return std::log(probability + 1e-5F) / 3; }
inline float log_count(int count) { return std::log(static_cast<float>(count + 1)) / 3; }
inline float flag(bool value) { return static_cast<float>(value); }
inline void append(std::vector<float>& features, std::initializer_list<float> values) {
    features.insert(features.end(), values);
}

// Immutable, so threads may share it. Throws std::invalid_argument for weights or features that do not fit.
class Network {
public:
    static constexpr int kHeads = 2, kPooled = 30, kMaxHidden = 64;
    // The witness, hidden and output layers: matrices with a row for each input, and a last row of biases. Without
    // features by witness, the first is empty and nothing is pooled.
    using Layers = std::array<std::vector<float>, 3>;

    Network(FeatureNames features, Layers layers);

    const FeatureNames& features() const { return features_; }
    const Layers& layers() const { return layers_; }

    // A score for each option. That of a question of yes or no is the log odds of yes, in nats.
    std::vector<float> scores(std::span<const float> by_option, std::span<const float> by_witness = {}) const;
    // The softmax of the scores, as natural logarithms.
    std::vector<float> log_probabilities(const Choice& choice) const;

private:
    void pool(std::span<const float> by_witness, float* pooled) const;
    void score(std::span<const float> by_option, std::span<const float> by_witness, std::span<float> scores) const;

    FeatureNames features_;
    Layers layers_;
    std::size_t hidden_ = 0;
    std::vector<float> padded_; // the hidden layer, with its rows filled up to whole lanes
};

} // namespace etymon
