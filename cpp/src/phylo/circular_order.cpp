#include "etymon/phylo/circular_order.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "etymon/phylo/joining.hpp"

namespace etymon {

void CircularOrder::Chain::reverse() {
    std::ranges::reverse(languages);
    std::swap(ends[0], ends[1]);
}

CircularOrder::CircularOrder(Distances distances) : d_(std::move(distances)), between_(d_) {
    d_.require_complete();
    for (int i = 0; i < d_.size(); ++i) {
        chains_.push_back({{i}, {i, i}});
        sums_.push_back(std::accumulate(d_[i], d_[i] + d_.size(), 0.0));
    }
}

bool CircularOrder::advance() {
    for (long long work = 0; chains_.size() > 1 && work < kWorkPerAdvance; work += std::ssize(sums_) * d_.size()) {
        const auto [a, b] = neighbours(between_, sums_);
        face_each_other(a, b);
        link(a, b);
    }
    return chains_.size() == 1;
}

// Turns the chains so that a's last end and b's first are the best neighbours, each end of the two counted as a
// cluster.
void CircularOrder::face_each_other(int a, int b) {
    Chain &first = chains_[a], &second = chains_[b];
    const int others = static_cast<int>(chains_.size()) - 2 + (first.lone() ? 0 : 1) + (second.lone() ? 0 : 1);
    const auto sum = [&](int row) {
        double total = 0;
        for (const Chain& chain : chains_) {
            const bool parted = (&chain == &first || &chain == &second) && !chain.lone();
            total += (parted ? 2 : 1) * to_chain(row, chain);
        }
        return total;
    };
    std::pair best{std::numeric_limits<double>::infinity(), 0};
    for (int k = 0; k < 4; ++k) {
        const int x = first.ends[k / 2], y = second.ends[k % 2];
        best = std::min(best, {others * d_[x][y] - sum(x) - sum(y), k});
    }
    if (best.second / 2 == 0) first.reverse();
    if (best.second % 2 == 1) second.reverse();
}

// Of three ends in a line, the middle one y goes, and x and z each move a third of the way towards it.
void CircularOrder::absorb(int x, int y, int z) {
    const double across = (d_[x][y] + d_[y][z] + d_[x][z]) / 3;
    for (int k = 0; k < d_.size(); ++k) {
        if (k == x || k == y || k == z) continue;
        for (const int end : {x, z}) d_[end][k] = d_[k][end] = (2 * d_[end][k] + d_[y][k]) / 3;
    }
    d_[x][z] = d_[z][x] = across;
}

void CircularOrder::link(int a, int b) {
    Chain &first = chains_[a], &second = chains_[b];
    if (!first.lone()) absorb(first.ends[0], first.ends[1], second.ends[0]);
    if (!second.lone()) absorb(first.ends[0], second.ends[0], second.ends[1]);
    first.ends[1] = second.ends[1];
    first.languages.insert(first.languages.end(), second.languages.begin(), second.languages.end());

    const int last = static_cast<int>(chains_.size()) - 1;
    sums_[a] = 0;
    for (int k = 0; k <= last; ++k) {
        if (k == a || k == b) continue;
        const double mean = (to_chain(first.ends[0], chains_[k]) + to_chain(first.ends[1], chains_[k])) / 2;
        sums_[k] += mean - between_[a][k] - between_[b][k];
        sums_[a] += mean;
        between_[a][k] = between_[k][a] = mean;
    }
    between_.move_last(last, b);
    sums_[b] = sums_[last];
    std::swap(second, chains_[last]);
    sums_.pop_back();
    chains_.pop_back();
}

} // namespace etymon
