// The small neural network that weighs the evidence for one option: a next sound, or a whole word.
//
// Each cognate gives a row of features. One layer turns a row into hidden units and one attention score for each head;
// a head averages its share of the units over the cognates, weighted by the softmax of its scores. A second layer takes
// these averages and the option's own features, and the score is linear in its units and in those features.
#pragma once

#include <array>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

namespace etymon::prediction {

// The features of the options of one choice: for each option a row for each witness, and a row of its own.
struct Choice {
    int options = 0, witnesses = 0;
    std::vector<float> by_witness, by_option;
};

// Features are scaled to a range of a few units.
inline float log_chance(float probability) { return std::log(probability + 1e-5F) / 3; }
inline float log_count(int count) { return std::log(static_cast<float>(count + 1)) / 3; }
inline float flag(bool value) { return static_cast<float>(value); }
inline void append(std::vector<float>& features, std::initializer_list<float> values) {
    features.insert(features.end(), values);
}

class Network {
public:
    static constexpr int kHeads = 2, kPooled = 30, kHidden = 32;

    // The inputs and outputs of the three layers. The last input of the first two is a constant 1.
    static std::array<std::pair<int, int>, 3> shapes(int witness_features, int option_features) {
        return {{{witness_features + 1, kPooled + kHeads},
                 {kPooled + option_features + 1, kHidden},
                 {kHidden + option_features, 1}}};
    }

    // `weights` holds the three layers' matrices, one row an input.
    Network(int witness_features, int option_features, std::span<const float> weights);

    // The natural logarithm of each option's probability.
    std::vector<float> log_probabilities(const Choice& choice) const;

private:
    float score(std::span<const float> by_witness, std::span<const float> own) const;

    int witness_features_, option_features_;
    std::vector<float> first_, second_, last_;
};

} // namespace etymon::prediction
