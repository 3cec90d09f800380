#include "etymon/phylo/split_solver.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "etymon/core/corpus.hpp"
#include "etymon/core/require.hpp"
#include "etymon/phylo/distances.hpp"

namespace etymon {
namespace {

// No pivot is smaller: a weight is half a signed sum of four distances, so inverse(G) has a diagonal of at most 1.
constexpr double kLeastPivot = 1;
constexpr double kMostEntries = 2e8;

double dot(const double* x, const double* y, int count) {
    constexpr int kLanes = 8;
    std::array<double, kLanes> sums{};
    int k = 0;
    for (; k + kLanes <= count; k += kLanes) {
        for (int lane = 0; lane < kLanes; ++lane) sums[lane] += x[k + lane] * y[k + lane];
    }
    for (; k < count; ++k) sums[0] += x[k] * y[k];
    return std::accumulate(sums.begin(), sums.end(), 0.0);
}

} // namespace

SplitSolver::SplitSolver(std::span<const int> starts, std::span<const int> stops, int languages)
    : languages_(require_range(languages, 2, kMaxLanguages, "the number of languages")) {
    require(starts.size() == stops.size(), "each split needs a start and a stop");
    std::vector<double> covering(languages + 1); // as differences: how many splits hold each language
    double entries = 0;
    for (std::size_t k = 0; k < starts.size(); ++k) {
        require_range(stops[k], 1, languages - 1, "a split's stop");
        require_range(starts[k], 0, stops[k] - 1, "a split's start");
        require(k == 0 || std::pair(stops[k - 1], starts[k - 1]) < std::pair(stops[k], starts[k]),
                "the splits must rise by stop, then start");
        const auto first = std::ranges::upper_bound(stops.first(k), starts[k]) - stops.begin();
        splits_.push_back({starts[k], stops[k], static_cast<int>(first)});
        entries += static_cast<double>(k - first);
        ++covering[starts[k]];
        --covering[stops[k]];
    }
    require(entries <= kMostEntries, "too many of the splits overlap");
    std::partial_sum(covering.begin(), covering.end(), covering.begin());
    for (const Split& split : splits_) work_ += covering[split.stop - 1] * covering[split.stop - 1] / 2;
}

double SplitSolver::substitute(int k, double value, const double* x, int first, double along_f) const {
    const Split& split = splits_[k];
    const int from = std::max(first, split.first);
    const double earlier = dot(x + (from - first), m_[k].data() + (from - split.first), k - from);
    return (value - split.size() * along_f - earlier) / diagonal_[k];
}

void SplitSolver::factor_row(int row) {
    const Split& split = splits_[row];
    const double b = split.size();
    std::vector<double> m(row - split.first);
    double along_f = 0;
    for (int k = split.first; k < row; ++k) {
        const double a = splits_[k].size(), c = splits_[k].stop - std::max(splits_[k].start, split.start);
        m[k - split.first] = substitute(k, c * (languages_ - 2 * (a + b - c)), m.data(), split.first, along_f);
        along_f += m[k - split.first] * f_[k];
    }
    const double taken = b * b * f_squared_ + 2 * b * along_f + dot(m.data(), m.data(), row - split.first);
    diagonal_.push_back(std::sqrt(std::max(b * (languages_ - b) - taken, kLeastPivot / 2)));
    f_.push_back((b * (1 - f_squared_) - along_f) / diagonal_.back());
    f_squared_ += f_.back() * f_.back();
    m_.push_back(std::move(m));
}

bool SplitSolver::advance() {
    for (long long work = 0; m_.size() < splits_.size() && work < 4 * kWorkPerAdvance;) {
        factor_row(static_cast<int>(m_.size()));
        work += std::ssize(m_.back()) * std::ssize(m_.back()) / 2;
    }
    return m_.size() == splits_.size();
}

std::vector<double> SplitSolver::solve(std::span<const double> values) {
    require(values.size() == splits_.size(), "each split needs a value");
    for (const double value : values) require(std::abs(value) <= 1e100, "a sum must be a number of at most 1e100");
    while (!advance()) {
    }
    std::vector<double> x(values.begin(), values.end());
    const int count = static_cast<int>(x.size());
    double along_f = 0, along_sizes = 0;
    for (int k = 0; k < count; ++k) {
        x[k] = substitute(k, x[k], x.data(), 0, along_f);
        along_f += x[k] * f_[k];
    }
    for (int k = count - 1; k >= 0; --k) {
        const double weight = x[k] = (x[k] - f_[k] * along_sizes) / diagonal_[k];
        along_sizes += weight * splits_[k].size();
        for (int j = splits_[k].first; j < k; ++j) x[j] -= weight * m_[k][j - splits_[k].first];
    }
    return x;
}

} // namespace etymon
