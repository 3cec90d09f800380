// The one type for a rooted tree of languages. Any node may be an attested language; names are Python's business.
#pragma once

#include <span>
#include <vector>

namespace etymon {

// Immutable, so threads may share it. Each node comes after its children, so the last is the root.
class Tree {
public:
    static constexpr int kNone = -1, kMaxNodes = 8000;

    // `parents` has kNone for the root, and `languages` for a node that is not attested. Throws std::invalid_argument
    // unless they make one tree in which no language stands twice.
    Tree(std::span<const int> parents, std::span<const int> languages);

    int size() const { return static_cast<int>(parents_.size()); }
    int root() const { return size() - 1; }
    int parent(int node) const { return parents_[node]; }
    std::span<const int> children(int node) const { return children_[node]; }
    int language(int node) const { return languages_[node]; }
    // kNone for a language that is not in the tree.
    int node_of(int language) const { return language < std::ssize(nodes_) ? nodes_[language] : kNone; }

    // The lowest node that is, or lies above, each of two nodes.
    int common_ancestor(int a, int b) const;
    // The nodes and all their ancestors, in rising order.
    std::vector<int> with_ancestors(std::span<const int> nodes) const;

private:
    std::vector<int> parents_, languages_, nodes_;
    std::vector<std::vector<int>> children_;
};

} // namespace etymon
