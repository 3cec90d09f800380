#include "etymon/models/network.hpp"

#include <algorithm>
#include <numeric>

#include "etymon/core/lanes.hpp"
#include "etymon/core/require.hpp"

namespace etymon {
namespace {

using Values = std::span<const float>;

constexpr std::size_t kHiddenStep = 2 * kLaneCount; // hidden units are worked out so many at a time,
constexpr std::size_t kOptionsAtOnce = 4;           // for so many options

// The outputs of a layer for several rows of inputs at once, so that no addition waits for the last. The rows of the
// weights are `stride` apart.
template <std::size_t Rows, std::size_t Width>
class Affine {
public:
    Affine(const float* weights, std::size_t stride) : weights_(weights), stride_(stride) {}

    // The next `count` inputs of each row.
    void feed(const std::array<const float*, Rows>& inputs, std::size_t count) {
        for (std::size_t input = 0; input < count; ++input, weights_ += stride_)
            for (std::size_t row = 0; row < Rows; ++row)
                for (std::size_t k = 0; k < kVectors; ++k)
                    sums_[row][k] += inputs[row][input] * Floats::load(weights_ + k * kLaneCount);
    }
    // Adds the biases, which follow.
    void write(float* outputs, std::size_t stride) const {
        for (std::size_t row = 0; row < Rows; ++row)
            for (std::size_t k = 0; k < kVectors; ++k)
                (sums_[row][k] + Floats::load(weights_ + k * kLaneCount))
                    .store(outputs + row * stride + k * kLaneCount);
    }

private:
    static constexpr std::size_t kVectors = Width / kLaneCount;
    std::array<std::array<Floats, kVectors>, Rows> sums_;
    const float* weights_;
    std::size_t stride_;
};

// Some rows of a matrix, from `first` on. Past its end the last one stands in.
template <std::size_t Rows>
std::array<const float*, Rows> rows_from(Values matrix, std::size_t width, std::size_t first) {
    std::array<const float*, Rows> rows;
    for (std::size_t k = 0; k < Rows; ++k) rows[k] = &matrix[std::min((first + k) * width, matrix.size() - width)];
    return rows;
}

// Σ values × weights, in four running sums that share a vector register.
float dot(Values values, const float* weights) {
    std::array<float, 4> sums{};
    for (; values.size() >= sums.size(); values = values.subspan(sums.size()), weights += sums.size())
        for (std::size_t k = 0; k < sums.size(); ++k) sums[k] += values[k] * weights[k];
    return std::inner_product(values.begin(), values.end(), weights, (sums[0] + sums[2]) + (sums[1] + sums[3]));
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
    for (auto row = layers_[1].begin(); row != layers_[1].end(); row += hidden_) {
        padded_.insert(padded_.end(), row, row + hidden_);
        padded_.resize((padded_.size() + kHiddenStep - 1) / kHiddenStep * kHiddenStep);
    }
}

void Network::pool(Values by_witness, float* pooled) const {
    constexpr int kShare = kPooled / kHeads, kUnits = kPooled + kHeads, kAtOnce = 2;
    const std::size_t width = features_.by_witness.size(), witnesses = by_witness.size() / width;
    std::array<float, kAtOnce * kUnits> outputs;
    std::array<float, kHeads> attention{};
    // Each head sums one unit too many, to fill its lanes.
    std::array<std::array<Floats, in_whole_lanes(kShare) / kLaneCount>, kHeads> sums;
    for (std::size_t w = 0; w < witnesses; ++w) {
        if (w % kAtOnce == 0) {
            Affine<kAtOnce, kUnits> layer(layers_[0].data(), kUnits);
            layer.feed(rows_from<kAtOnce>(by_witness, width, w), width);
            layer.write(outputs.data(), kUnits);
        }
        const float* units = &outputs[w % kAtOnce * kUnits];
        for (int head = 0; head < kHeads; ++head) {
            const float weight = std::exp(std::clamp(units[kPooled + head], -30.0F, 30.0F));
            attention[head] += weight;
            for (std::size_t k = 0; k < sums[head].size(); ++k)
                sums[head][k] += weight * greater_of(Floats::load(units + head * kShare + k * kLaneCount), 0);
        }
    }
    for (int head = 0; head < kHeads; ++head)
        for (std::size_t k = 0; k < sums[head].size(); ++k)
            (sums[head][k] / attention[head]).store(&outputs[head * kShare + k * kLaneCount]);
    std::copy_n(outputs.begin(), kPooled, pooled);
}

void Network::score(Values by_option, Values by_witness, std::span<float> scores) const {
    const std::size_t own = features_.by_option.size(), rows = by_witness.size() / scores.size();
    const std::size_t pooled_size = rows > 0 ? kPooled : 0, stride = padded_.size() / (pooled_size + own + 1);
    std::array<float, kOptionsAtOnce * kPooled> pooled{};
    std::array<float, kOptionsAtOnce * kMaxHidden> hidden;
    for (std::size_t first = 0; first < scores.size(); first += kOptionsAtOnce) {
        const std::size_t count = std::min(kOptionsAtOnce, scores.size() - first);
        for (std::size_t k = 0; k < count && rows > 0; ++k)
            pool(by_witness.subspan((first + k) * rows, rows), &pooled[k * kPooled]);
        const auto features = rows_from<kOptionsAtOnce>(by_option, own, first);
        for (std::size_t unit = 0; unit < hidden_; unit += kHiddenStep) {
            Affine<kOptionsAtOnce, kHiddenStep> layer(&padded_[unit], stride);
            layer.feed(rows_from<kOptionsAtOnce>(pooled, kPooled, 0), pooled_size);
            layer.feed(features, own);
            layer.write(&hidden[unit], kMaxHidden);
        }
        for (std::size_t k = 0; k < count; ++k) {
            float* units = &hidden[k * kMaxHidden];
            for (std::size_t unit = 0; unit < hidden_; unit += kLaneCount)
                greater_of(Floats::load(units + unit), 0).store(units + unit);
            scores[first + k] = dot({units, hidden_}, layers_[2].data()) +
                                dot({features[k], own}, &layers_[2][hidden_]) + layers_[2].back();
        }
    }
}

std::vector<float> Network::scores(Values by_option, Values by_witness) const {
    const std::size_t own = features_.by_option.size(), width = features_.by_witness.size();
    const std::size_t options = by_option.size() / own, rows = options > 0 ? by_witness.size() / options : 0;
    require(by_option.size() == options * own && by_witness.size() == options * rows &&
                (width > 0 ? rows % width == 0 && (rows > 0 || options == 0) : rows == 0),
            "the features do not fit the network");
    std::vector<float> found(options);
    if (options > 0) with_widest_lanes([&] { score(by_option, by_witness, found); });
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
