#include "etymon/phylo/joining.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>

namespace etymon {
namespace {

// The least row[k] - offsets[k] for k < count. Independent lanes keep the processor's pipeline full.
double least_difference(const double* row, const double* offsets, int count) {
    constexpr int kLanes = 4;
    std::array<double, kLanes> least{};
    least.fill(std::numeric_limits<double>::infinity());
    int k = 0;
    for (; k + kLanes <= count; k += kLanes) {
        for (int lane = 0; lane < kLanes; ++lane)
            least[lane] = std::min(least[lane], row[k + lane] - offsets[k + lane]);
    }
    for (; k < count; ++k) least[0] = std::min(least[0], row[k] - offsets[k]);
    return std::ranges::min(least);
}

// As `neighbours`, among the pairs that the clades allow. A fork at a tip of their tree always has such a pair.
std::pair<int, int> allowed_neighbours(const Distances& d, std::span<const double> sums, const Forks& forks) {
    const int count = static_cast<int>(sums.size());
    const double others = std::max(count - 2, 1);
    double least = std::numeric_limits<double>::infinity();
    std::pair best{0, 1};
    for (int b = 1; b < count; ++b) {
        for (int a = 0; a < b; ++a) {
            const double value = others * d[b][a] - sums[a] - sums[b];
            if (value < least && forks.allow(a, b)) {
                least = value;
                best = {a, b};
            }
        }
    }
    return best;
}

} // namespace

std::pair<int, int> neighbours(const Distances& d, std::span<const double> sums) {
    const int count = static_cast<int>(sums.size());
    std::vector<double> u(count);
    for (int i = 0; i < count; ++i) u[i] = sums[i] / std::max(count - 2, 1);
    std::pair best{std::numeric_limits<double>::infinity(), 1};
    for (int b = 1; b < count; ++b) best = std::min(best, {least_difference(d[b], u.data(), b) - u[b], b});
    const int b = best.second;
    int a = 0;
    for (int k = 1; k < b; ++k) {
        if (d[b][k] - u[k] < d[b][a] - u[a]) a = k;
    }
    return {a, b};
}

Joining::Joining(Distances distances, JoiningMethod method, const Clades& clades)
    : method_(method), d_(std::move(distances)), clusters_(d_.size()), nodes_(clusters_), sizes_(clusters_, 1),
      sums_(clusters_), heights_(clusters_), parents_(clusters_, -1), lengths_(clusters_) {
    d_.require_complete();
    if (method == JoiningMethod::kBionj) variances_ = d_;
    if (!clades.empty()) forks_.emplace(clades, clusters_, method == JoiningMethod::kUpgma);
    std::iota(nodes_.begin(), nodes_.end(), 0);
    if (method == JoiningMethod::kUpgma) return; // with sums of zero, the neighbours are the closest pair
    for (int i = 0; i < clusters_; ++i) sums_[i] = std::accumulate(d_[i], d_[i] + clusters_, 0.0);
}

bool Joining::advance() {
    for (long long cells = 0; clusters_ > 1 && cells < kWorkPerAdvance; cells += 1LL * clusters_ * clusters_ / 2) {
        const auto sums = std::span(sums_).first(clusters_);
        const auto [a, b] = forks_ ? allowed_neighbours(d_, sums, *forks_) : neighbours(d_, sums);
        if (forks_) forks_->join(a, b);
        if (method_ == JoiningMethod::kUpgma) {
            join_averages(a, b);
        } else {
            join_neighbours(a, b);
        }
        drop(b);
    }
    return clusters_ == 1;
}

void Joining::join_neighbours(int a, int b) {
    const int others = clusters_ - 2;
    const double between = d_[a][b];
    const double to_a = (between + (others > 0 ? (sums_[a] - sums_[b]) / others : 0)) / 2, to_b = between - to_a;
    double share = 0.5; // of a in the new cluster's distances
    if (variances_) {
        Distances& v = *variances_;
        const double shared = v[a][b];
        double excess = 0;
        for (int k = 0; k < clusters_; ++k) excess += v[b][k] - v[a][k];
        if (others > 0 && shared > 0) share = std::clamp(0.5 + excess / (2 * others * shared), 0.0, 1.0);
        for (int k = 0; k < clusters_; ++k) {
            if (k == a || k == b) continue;
            v[a][k] = v[k][a] = share * v[a][k] + (1 - share) * v[b][k] - share * (1 - share) * shared;
        }
    }
    sums_[a] = 0;
    for (int k = 0; k < clusters_; ++k) {
        if (k == a || k == b) continue;
        const double joined = share * (d_[a][k] - to_a) + (1 - share) * (d_[b][k] - to_b);
        sums_[k] += joined - d_[a][k] - d_[b][k];
        sums_[a] += joined;
        d_[a][k] = d_[k][a] = joined;
    }
    // A negative branch becomes zero and its sister is shortened to match (Kuhner and Felsenstein 1994).
    const double span = std::max(between, 0.0), length_a = std::clamp(to_a, 0.0, span);
    add_parent(a, b, length_a, span - length_a);
}

void Joining::join_averages(int a, int b) {
    const double height = std::max({d_[a][b] / 2, heights_[a], heights_[b]});
    for (int k = 0; k < clusters_; ++k) {
        if (k == a || k == b) continue;
        d_[a][k] = d_[k][a] = (sizes_[a] * d_[a][k] + sizes_[b] * d_[b][k]) / (sizes_[a] + sizes_[b]);
    }
    add_parent(a, b, height - heights_[a], height - heights_[b]);
    heights_[a] = height;
    sizes_[a] += sizes_[b];
}

// The parent takes over row a.
void Joining::add_parent(int a, int b, double length_a, double length_b) {
    const int parent = static_cast<int>(parents_.size());
    parents_[nodes_[a]] = parents_[nodes_[b]] = parent;
    lengths_[nodes_[a]] = length_a;
    lengths_[nodes_[b]] = length_b;
    parents_.push_back(-1);
    lengths_.push_back(0);
    nodes_[a] = parent;
}

void Joining::drop(int row) {
    const int last = --clusters_;
    d_.move_last(last, row);
    if (variances_) variances_->move_last(last, row);
    nodes_[row] = nodes_[last];
    sizes_[row] = sizes_[last];
    sums_[row] = sums_[last];
    heights_[row] = heights_[last];
}

} // namespace etymon
