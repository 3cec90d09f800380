#include "etymon/core/tree.hpp"

#include <algorithm>

#include "etymon/core/corpus.hpp"
#include "etymon/core/require.hpp"

namespace etymon {

Tree::Tree(std::span<const int> parents, std::span<const int> languages)
    : parents_(parents.begin(), parents.end()), languages_(languages.begin(), languages.end()),
      children_(require_range(std::ssize(parents), 1, kMaxNodes, "the number of nodes")) {
    require(parents.size() == languages.size(), "every node needs a parent and a language");
    require(parents.back() == kNone, "the last node must be the root");
    for (int node = 0; node < size(); ++node) {
        if (node != root()) children_[require_range(parents[node], node + 1, root(), "a parent")].push_back(node);
        const int own = require_range(languages[node], kNone, kMaxLanguages - 1, "a language");
        if (own == kNone) continue;
        require(node_of(own) == kNone, "a language stands twice in the tree");
        if (own >= std::ssize(nodes_)) nodes_.resize(own + 1, kNone);
        nodes_[own] = node;
    }
}

int Tree::common_ancestor(int a, int b) const {
    while (a != b) {
        int& lower = a < b ? a : b;
        lower = parents_[lower];
    }
    return a;
}

std::vector<int> Tree::with_ancestors(std::span<const int> nodes) const {
    std::vector<bool> seen(parents_.size());
    std::vector<int> found;
    for (int node : nodes)
        for (; node != kNone && !seen[node]; node = parents_[node]) seen[node] = true, found.push_back(node);
    std::ranges::sort(found);
    return found;
}

} // namespace etymon
