#include "etymon/models/network.hpp"

#include <algorithm>
#include <numeric>

#include "etymon/core/counts.hpp"
#include "etymon/core/require.hpp"

namespace etymon {
namespace {

using Values = std::span<const float>;

// Width outputs of a layer whose inputs are `first`, `second` and a constant 1. Its rows are `stride` apart.
template <std::size_t Width>
std::array<float, Width> affine(Values first, Values second, const float* weights, std::size_t stride = Width) {
    std::array<float, Width> sums{}; // of a fixed size, so that they stay in vector registers
    for (const Values inputs : {first, second}) {
        for (const float input : inputs) {
            for (std::size_t k = 0; k < Width; ++k) sums[k] += input * weights[k];
            weights += stride;
        }
    }
    for (std::size_t k = 0; k < Width; ++k) sums[k] += weights[k];
    return sums;
}

// Σ values × weights, in four running sums that share a vector register.
float dot(Values values, const float* weights) {
    std::array<float, 4> sums{};
    for (; values.size() >= sums.size(); values = values.subspan(sums.size()), weights += sums.size())
        for (std::size_t k = 0; k < sums.size(); ++k) sums[k] += values[k] * weights[k];
    return std::inner_product(values.begin(), values.end(), weights, (sums[0] + sums[2]) + (sums[1] + sums[3]));
}

// Fills in the rectified units from `done` on, Width at a time, and returns how many are then done.
template <std::size_t Width>
std::size_t rectify(Values first, Values second, const float* weights, std::span<float> units, std::size_t done) {
    for (; done + Width <= units.size(); done += Width) {
        const auto sums = affine<Width>(first, second, weights + done, units.size());
        for (std::size_t k = 0; k < Width; ++k) units[done + k] = rectified(sums[k]);
    }
    return done;
}

} // namespace

void Batch::add(const Choice& choice, int right_option) {
    by_witness.insert(by_witness.end(), choice.by_witness.begin(), choice.by_witness.end());
    by_option.insert(by_option.end(), choice.by_option.begin(), choice.by_option.end());
    options.push_back(choice.options);
    witnesses.push_back(choice.witnesses);
    right.push_back(right_option);
}

Network::Network(FeatureNames features, Layers layers) : features_(std::move(features)), layers_(std::move(layers)) {
    const std::size_t rows = features_.by_witness.size(), own = features_.by_option.size();
    require(own > 0, "a network needs a feature of its options");
    hidden_ = require_range(std::ssize(layers_[2]) - std::ssize(features_.by_option) - 1, 1, kMaxHidden,
                            "the number of hidden units");
    require(layers_[0].size() == (rows > 0 ? (rows + 1) * (kPooled + kHeads) : 0) &&
                layers_[1].size() == ((rows > 0 ? kPooled : 0) + own + 1) * hidden_,
            "the weights do not fit the features");
    for (const auto& layer : layers_)
        for (const float weight : layer) require(std::abs(weight) <= 1000, "a weight must be from -1000 to 1000");
}

std::array<float, Network::kPooled> Network::pool(Values by_witness) const {
    constexpr int kShare = kPooled / kHeads;
    const std::size_t width = features_.by_witness.size();
    std::array<float, kPooled> pooled{};
    std::array<float, kHeads> attention{};
    for (; !by_witness.empty(); by_witness = by_witness.subspan(width)) {
        const auto units = affine<kPooled + kHeads>(by_witness.first(width), {}, layers_[0].data());
        for (int head = 0; head < kHeads; ++head) {
            const float weight = std::exp(std::clamp(units[kPooled + head], -30.0F, 30.0F));
            attention[head] += weight;
            for (int k = head * kShare; k < (head + 1) * kShare; ++k) pooled[k] += weight * rectified(units[k]);
        }
    }
    for (int k = 0; k < kPooled; ++k) pooled[k] /= attention[k / kShare];
    return pooled;
}

float Network::score(Values pooled, Values own) const {
    std::array<float, kMaxHidden> room;
    const std::span hidden(room.data(), hidden_);
    const float* weights = layers_[1].data();
    std::size_t done = rectify<32>(pooled, own, weights, hidden, 0);
    done = rectify<12>(pooled, own, weights, hidden, done);
    done = rectify<4>(pooled, own, weights, hidden, done);
    rectify<1>(pooled, own, weights, hidden, done);
    return dot(hidden, layers_[2].data()) + dot(own, &layers_[2][hidden_]) + layers_[2].back();
}

std::vector<float> Network::scores(Values by_option, Values by_witness) const {
    const std::size_t own = features_.by_option.size(), width = features_.by_witness.size();
    const std::size_t options = by_option.size() / own, rows = options > 0 ? by_witness.size() / options : 0;
    require(by_option.size() == options * own && by_witness.size() == options * rows &&
                (width > 0 ? rows % width == 0 && (rows > 0 || options == 0) : rows == 0),
            "the features do not fit the network");
    std::vector<float> found(options);
    for (std::size_t k = 0; k < options; ++k) {
        const Values features = by_option.subspan(k * own, own);
        found[k] = width > 0 ? score(pool(by_witness.subspan(k * rows, rows)), features) : score({}, features);
    }
    return found;
}

std::vector<float> Network::log_probabilities(const Choice& choice) const {
    std::vector<float> found = scores(choice.by_option, choice.by_witness);
    require(choice.options > 0 && std::ssize(found) == choice.options &&
                choice.by_witness.size() == found.size() * choice.witnesses * features_.by_witness.size(),
            "the features do not fit the network");
    const float best = std::ranges::max(found);
    float total = 0;
    for (float& value : found) total += std::exp(value -= best);
    for (float& value : found) value -= std::log(total);
    return found;
}

} // namespace etymon
