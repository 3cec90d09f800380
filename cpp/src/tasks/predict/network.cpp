#include "etymon/tasks/predict/network.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "etymon/core/require.hpp"

namespace etymon::prediction {
namespace {

// outputs += inputs × the matrix that begins at `weights`; returns the rows after it.
template <std::size_t Width>
const float* accumulate(std::span<const float> inputs, const float* weights, std::array<float, Width>& outputs) {
    std::array<float, Width> sums = outputs; // a local copy stays in registers
    for (const float input : inputs) {
        for (std::size_t k = 0; k < Width; ++k) sums[k] += input * weights[k];
        weights += Width;
    }
    outputs = sums;
    return weights;
}

constexpr std::array<float, 1> kBias{1};

} // namespace

Network::Network(int witness_features, int option_features, std::span<const float> weights)
    : witness_features_(witness_features), option_features_(option_features) {
    const auto [a, b, c] = shapes(witness_features, option_features);
    const int first = a.first * a.second, second = b.first * b.second, count = first + second + c.first;
    require_range(std::ssize(weights), count, count, "the number of weights");
    for (const float weight : weights) require(std::abs(weight) <= 1000, "a weight must be from -1000 to 1000");
    first_.assign(weights.begin(), weights.begin() + first);
    second_.assign(weights.begin() + first, weights.begin() + first + second);
    last_.assign(weights.begin() + first + second, weights.end());
}

float Network::score(std::span<const float> by_witness, std::span<const float> own) const {
    constexpr int kShare = kPooled / kHeads;
    std::array<float, kPooled> pooled{};
    std::array<float, kHeads> attention{};
    for (; !by_witness.empty(); by_witness = by_witness.subspan(witness_features_)) {
        std::array<float, kPooled + kHeads> units{};
        accumulate(kBias, accumulate(by_witness.first(witness_features_), first_.data(), units), units);
        for (int head = 0; head < kHeads; ++head) {
            const float weight = std::exp(std::clamp(units[kPooled + head], -30.0F, 30.0F));
            attention[head] += weight;
            for (int k = head * kShare; k < (head + 1) * kShare; ++k) pooled[k] += weight * std::max(units[k], 0.0F);
        }
    }
    for (int k = 0; k < kPooled; ++k) pooled[k] /= attention[k / kShare];
    std::array<float, kHidden> hidden{};
    accumulate(kBias, accumulate(own, accumulate(pooled, second_.data(), hidden), hidden), hidden);
    for (float& unit : hidden) unit = std::max(unit, 0.0F);
    std::array<float, 1> sum{};
    accumulate(own, accumulate(hidden, last_.data(), sum), sum);
    return sum[0];
}

std::vector<float> Network::log_probabilities(const Choice& choice) const {
    const std::size_t rows = static_cast<std::size_t>(choice.witnesses) * witness_features_, own = option_features_;
    require(choice.options > 0 && choice.by_witness.size() == rows * choice.options &&
                choice.by_option.size() == own * choice.options,
            "the features do not fit the network");
    std::vector<float> scores(choice.options);
    for (std::size_t option = 0; option < scores.size(); ++option) {
        scores[option] = score(std::span(choice.by_witness).subspan(option * rows, rows),
                               std::span(choice.by_option).subspan(option * own, own));
    }
    const float best = std::ranges::max(scores);
    float total = 0;
    for (float& value : scores) total += std::exp(value -= best);
    for (float& value : scores) value -= std::log(total);
    return scores;
}

} // namespace etymon::prediction
