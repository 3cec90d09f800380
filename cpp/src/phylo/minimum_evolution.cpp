#include "etymon/phylo/minimum_evolution.hpp"

#include <algorithm>
#include <ranges>

namespace etymon {
namespace {

constexpr std::size_t kReach = 10;  // the branches that a subtree may pass in one move
constexpr double kDetour = 1;       // mean branches, by which it may lengthen the tree on its way
constexpr double kRounding = 1e-10; // of the tree's length

void relink(std::array<int, 3>& neighbours, int from, int to) { *std::ranges::find(neighbours, from) = to; }

} // namespace

struct MinimumEvolution::Walk {
    int moved, left; // the branches of the moving subtree and of its sister, which stays
    std::vector<int> path;
    Regraft best;
    double hopeless;    // a walk that has made the tree so much longer is given up
    bool bound = false; // whether the clades speak of any of its languages
};

MinimumEvolution::MinimumEvolution(const Distances& distances, Clades clades)
    : d_(distances), clades_(std::move(clades)),
      joining_(std::in_place, distances, JoiningMethod::kNeighbour, clades_) {}

bool MinimumEvolution::advance() {
    if (!parents_.empty()) return true;
    if (joining_) {
        if (!joining_->advance()) return false;
        if (d_.size() < 4) {
            parents_ = joining_->parents();
            lengths_ = joining_->lengths();
            return true;
        }
        start_from(joining_->parents());
        joining_.reset();
    }
    hang();
    sum_keys();
    average();
    double length = 0;
    for (const int node : preorder_) length += branch_length(node);
    if (best_ && length >= length_) {
        neighbours_ = before_;
        apply(*best_);
        best_.reset();
        return false;
    }
    length_ = length;
    const std::vector<Regraft> moves = find_moves();
    if (moves.empty()) {
        finish();
        return true;
    }
    // Moves along paths that do not touch barely affect each other, so one round makes many.
    before_ = neighbours_;
    best_ = moves.front();
    std::vector<bool> used(neighbours_.size());
    for (const Regraft& move : moves) {
        std::vector<int> nodes = move.path;
        nodes.insert(nodes.end(), before_[move.joint].begin(), before_[move.joint].end());
        nodes.push_back(move.joint);
        if (std::ranges::any_of(nodes, [&](int node) { return used[node]; })) continue;
        for (const int node : nodes) used[node] = true;
        apply(move);
    }
    return false;
}

void MinimumEvolution::start_from(const std::vector<int>& parents) {
    const int root = static_cast<int>(parents.size()) - 1;
    neighbours_.assign(root, {-1, -1, -1});
    int first_at_root = -1;
    for (int node = 0; node < root; ++node) {
        const int other = parents[node] == root ? std::exchange(first_at_root, node) : parents[node];
        if (other < 0) continue;
        relink(neighbours_[node], -1, other);
        relink(neighbours_[other], -1, node);
    }
    averages_.resize(neighbours_.size() * neighbours_.size());
}

std::array<int, 2> MinimumEvolution::beyond(int from, int node) const {
    const auto [a, b, c] = neighbours_[node];
    return {a == from ? c : a, b == from ? c : b};
}

void MinimumEvolution::hang() {
    above_.assign(neighbours_.size(), -1);
    preorder_.clear();
    std::vector<int> waiting{neighbours_[0][0]};
    above_[waiting[0]] = 0;
    while (!waiting.empty()) {
        const int node = waiting.back();
        waiting.pop_back();
        preorder_.push_back(node);
        if (node < d_.size()) continue;
        for (const int child : beyond(above_[node], node)) {
            above_[child] = node;
            waiting.push_back(child);
        }
    }
}

void MinimumEvolution::sum_keys() {
    if (clades_.empty()) return;
    keys_.assign(neighbours_.size(), 0);
    for (const int node : preorder_ | std::views::reverse) {
        if (node < d_.size()) keys_[node] = clades_.key(node);
        keys_[above_[node]] += keys_[node];
    }
    keys_[0] += clades_.key(0); // no branch has this name, so it holds the sum of all
}

void MinimumEvolution::average() {
    const int leaves = d_.size(), nodes = static_cast<int>(neighbours_.size());
    std::vector<std::array<int, 3>> forks; // a node and its children, from the leaves up
    for (const int node : preorder_ | std::views::reverse) {
        const auto [a, b] = beyond(above_[node], node);
        if (node >= leaves) forks.push_back({node, a, b});
    }
    std::vector<int> line, sizes(nodes, 1);
    constexpr int kAtOnce = 8; // rows, since within one each mean waits for the last
    for (int first = 1; first < leaves; first += kAtOnce) {
        const int last = std::min(first + kAtOnce, leaves);
        for (int leaf = first; leaf < last; ++leaf) std::copy_n(d_[leaf], leaves, row(leaf));
        for (const auto [node, a, b] : forks)
            for (int leaf = first; leaf < last; ++leaf) row(leaf)[node] = (row(leaf)[a] + row(leaf)[b]) / 2;
    }
    for (int leaf = 1; leaf < leaves; ++leaf) {
        double* to = row(leaf);
        // The branches on the way to language 0 face upwards.
        line.clear();
        for (int node = leaf; node != 0; node = above_[node]) line.push_back(node);
        to[line.back()] = d_[leaf][0];
        for (auto k = line.size() - 1; k > 0; --k) {
            const auto [a, b] = beyond(above_[line[k]], line[k]);
            to[line[k - 1]] = (to[line[k]] + to[a == line[k - 1] ? b : a]) / 2;
        }
    }
    for (auto place = std::ssize(preorder_) - 1; place >= 0; --place) {
        const int node = preorder_[place];
        if (node < leaves) continue;
        const auto [a, b] = beyond(above_[node], node);
        std::transform(row(a), row(a) + nodes, row(b), row(node), [](double x, double y) { return (x + y) / 2; });
        sizes[node] += sizes[a] + sizes[b];
        for (const int below : std::span(preorder_).subspan(place + 1, sizes[node] - 1))
            row(node)[below] = between(below, node);
    }
}

// Pauplin 2000: the mean distance across the branch, less half of those within each side.
double MinimumEvolution::branch_length(int node) const {
    const auto within = [&](int from, int end) {
        if (end < d_.size()) return 0.0;
        const auto [a, b] = beyond(from, end);
        return between(branch(end, a), branch(end, b));
    };
    return between(node, node) - (within(above_[node], node) + within(node, above_[node])) / 2;
}

// The moving subtree X has what it passed, B, behind it, and the fork C, D ahead. Stepping on towards D changes the
// length by (BC + XD - XB - CD) / 4. The table knows B only with X still in it, at the given weight.
void MinimumEvolution::extend(Walk& walk, int from, double to_passed, double weight, double change) const {
    const int node = walk.path.back();
    if (node < d_.size() || walk.path.size() > kReach) return;
    if (walk.bound && clades_.needs(keys_[branch(from, node)])) return; // a branch that is passed is lost
    const std::array<int, 2> ahead = beyond(from, node);
    for (int k = 0; k < 2; ++k) {
        const int c = branch(node, ahead[1 - k]), d = branch(node, ahead[k]);
        const double to_c = between(walk.moved, c);
        const double passed_to_c = between(c, branch(from, node)) + weight * (between(walk.left, c) - to_c);
        const double total = change + (passed_to_c + between(walk.moved, d) - to_passed - between(c, d)) / 4;
        walk.path.push_back(ahead[k]);
        if (total < walk.best.change) {
            walk.best.change = total;
            walk.best.path = walk.path;
        }
        if (total < walk.hopeless) extend(walk, node, (to_passed + to_c) / 2, weight / 2, total);
        walk.path.pop_back();
    }
}

// The best move of each subtree, if it shortens the tree; the best of all first.
std::vector<MinimumEvolution::Regraft> MinimumEvolution::find_moves() const {
    const double hopeless = kDetour * length_ / static_cast<double>(preorder_.size());
    std::vector<Regraft> moves;
    for (int joint = d_.size(); joint < std::ssize(neighbours_); ++joint) {
        for (const int subtree : neighbours_[joint]) {
            Walk walk{branch(joint, subtree), 0, {}, {-kRounding * length_, subtree, joint, {}}, hopeless};
            walk.bound = !clades_.empty() && keys_[walk.moved] != (walk.moved == subtree ? 0 : keys_[0]);
            const std::array<int, 2> sides = beyond(subtree, joint);
            for (int k = 0; k < 2; ++k) {
                walk.left = branch(joint, sides[1 - k]);
                walk.path = {sides[k]};
                extend(walk, joint, between(walk.moved, walk.left), 0.5, 0);
            }
            if (!walk.best.path.empty()) moves.push_back(std::move(walk.best));
        }
    }
    std::ranges::stable_sort(moves, {}, &Regraft::change);
    return moves;
}

void MinimumEvolution::apply(const Regraft& move) {
    const auto [a, b] = beyond(move.subtree, move.joint);
    const int x = move.path[move.path.size() - 2], y = move.path.back();
    relink(neighbours_[a], move.joint, b);
    relink(neighbours_[b], move.joint, a);
    relink(neighbours_[x], y, move.joint);
    relink(neighbours_[y], x, move.joint);
    neighbours_[move.joint] = {move.subtree, x, y};
}

void MinimumEvolution::finish() {
    const int root = static_cast<int>(neighbours_.size());
    std::vector<int> ids(root, root); // the root takes language 0's place above its neighbour
    int next = d_.size();
    for (const int node : preorder_ | std::views::reverse) ids[node] = node < d_.size() ? node : next++;
    parents_.assign(root + 1, -1);
    lengths_.assign(root + 1, 0);
    parents_[0] = root;
    for (const int node : preorder_) {
        parents_[ids[node]] = ids[above_[node]];
        lengths_[ids[node]] = std::max(branch_length(node), 0.0);
    }
    std::swap(lengths_[0], lengths_[ids[preorder_[0]]]);
}

} // namespace etymon
