#include "etymon/phylo/distances.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "etymon/core/corpus.hpp"
#include "etymon/core/require.hpp"

namespace etymon {
namespace {

constexpr double kMaxDistance = 1e12; // sums and squares stay finite
constexpr std::size_t kWitnesses = 4; // on each side: enough to average the noise of three distances

// The first of `neighbours` that are measured against `other`.
void pick_witnesses(const std::vector<int>& neighbours, const double* other, std::vector<int>& witnesses) {
    witnesses.clear();
    for (const int k : neighbours) {
        if (!std::isnan(other[k])) witnesses.push_back(k);
        if (witnesses.size() == kWitnesses) return;
    }
}

double estimate(const Distances& d, int i, int j, const std::vector<int>& near_i, const std::vector<int>& near_j) {
    double sum = 0, ultrametric = std::numeric_limits<double>::quiet_NaN();
    int quartets = 0;
    for (const int k : near_i) {
        ultrametric = std::fmin(ultrametric, std::max(d[i][k], d[k][j]));
        for (const int l : near_j) {
            if (k == l || std::isnan(d[k][l])) continue;
            sum += std::max(d[i][l] + d[k][j], d[i][k] + d[l][j]) - d[k][l];
            ++quartets;
        }
    }
    return quartets > 0 ? std::clamp(sum / quartets, 0.0, kMaxDistance) : ultrametric;
}

} // namespace

Distances::Distances(std::span<const double> values, int size)
    : values_(values.begin(), values.end()), size_(require_range(size, 1, kMaxLanguages, "the number of languages")) {
    require(values.size() == static_cast<std::size_t>(size) * size, "the distances must be a square matrix");
    for (int i = 0; i < size; ++i) {
        require((*this)[i][i] == 0, "the diagonal must be zero");
        for (int j = 0; j < i; ++j) {
            const double there = (*this)[i][j], back = (*this)[j][i];
            if (std::isnan(there) && std::isnan(back)) continue;
            require(there == back, "the distances must be symmetric");
            require(there >= 0 && there <= kMaxDistance, "a distance must be from 0 to 1e12");
        }
    }
}

void Distances::move_last(int last, int to) {
    Distances& d = *this;
    for (int k = 0; k < last; ++k) d[to][k] = d[k][to] = d[last][k];
    d[to][to] = 0;
}

void Distances::require_complete() const {
    require(std::ranges::none_of(values_, [](double d) { return std::isnan(d); }), "a distance is missing");
}

Distances estimate_missing(const Distances& known) {
    const int n = known.size();
    std::vector<std::vector<int>> neighbours(n);
    for (int i = 0; i < n; ++i) {
        for (int k = 0; k < n; ++k) {
            if (k != i && !std::isnan(known[i][k])) neighbours[i].push_back(k);
        }
        std::ranges::stable_sort(neighbours[i], {}, [&](int k) { return known[i][k]; });
    }
    Distances filled = known;
    std::vector<int> near_i, near_j;
    for (int i = 0; i < n; ++i) {
        for (int j = 0; j < i; ++j) {
            if (!std::isnan(known[i][j])) continue;
            pick_witnesses(neighbours[i], known[j], near_i);
            pick_witnesses(neighbours[j], known[i], near_j);
            filled[i][j] = filled[j][i] = estimate(known, i, j, near_i, near_j);
        }
    }
    return filled;
}

} // namespace etymon
