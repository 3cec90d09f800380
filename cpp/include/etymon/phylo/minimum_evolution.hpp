// Balanced minimum evolution (Desper and Gascuel 2002): the tree with the least length  sum 2^(1 - edges(i,j)) d(i,j),
// which neighbour joining pursues greedily.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "etymon/phylo/joining.hpp"

namespace etymon {

// Starts from the neighbour-joining tree, and moves subtrees to other branches while that shortens it.
class MinimumEvolution {
public:
    // No move takes a subtree into or out of a clade.
    MinimumEvolution(const Distances& distances, Clades clades);

    // A stretch of joining or one round of moves; returns whether the tree is final.
    bool advance();

    // As those of Joining.
    const std::vector<int>& parents() const { return parents_; }
    const std::vector<double>& lengths() const { return lengths_; }

private:
    using Neighbours = std::vector<std::array<int, 3>>; // of each node; a leaf has one, then -1

    // The subtree on `subtree`'s side of `joint` goes, with the joint, to the branch between the last two of `path`.
    struct Regraft {
        double change;
        int subtree, joint;
        std::vector<int> path;
    };
    struct Walk;

    void start_from(const std::vector<int>& parents);
    void hang();
    void sum_keys();
    void average();
    double branch_length(int node) const;
    void extend(Walk& walk, int from, double to_passed, double weight, double change) const;
    std::vector<Regraft> find_moves() const;
    void apply(const Regraft& move);
    void finish();

    std::array<int, 2> beyond(int from, int node) const;
    int branch(int a, int b) const { return above_[a] == b ? a : b; }
    double* row(int branch) { return averages_.data() + branch * neighbours_.size(); }
    double between(int a, int b) const { return averages_[a * neighbours_.size() + b]; }

    Distances d_;
    Clades clades_;
    std::optional<Joining> joining_;
    Neighbours neighbours_;
    // The tree hangs from language 0, and a branch is named by the node below it.
    std::vector<int> above_, preorder_;
    std::vector<std::uint64_t> keys_; // of the languages below each branch, as the clades know them
    // For two branches, the balanced mean distance of the subtrees that face away from each other.
    std::vector<double> averages_;
    // The last round, to be taken back if its moves together did harm.
    Neighbours before_;
    std::optional<Regraft> best_;
    double length_ = 0;
    std::vector<int> parents_;
    std::vector<double> lengths_;
};

} // namespace etymon
