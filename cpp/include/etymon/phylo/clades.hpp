// Groups of languages that a tree must have, and what they allow a search to do.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_set>
#include <vector>

namespace etymon {

// Nested clades, written like a tree: the parent of each language, then that of each clade, the last being the root
// with -1. A language whose parent is kFree may go anywhere, also into a clade. An empty list constrains nothing.
class Clades {
public:
    static constexpr int kFree = -1;

    // Throws std::invalid_argument unless each parent is a later clade, and each clade has a member.
    Clades(std::span<const int> parents, int languages);

    bool empty() const { return parents_.empty(); }
    const std::vector<int>& parents() const { return parents_; }

    // A set of languages is known by the sum of their random keys. That of a free language is 0.
    std::uint64_t key(int language) const { return keys_[language]; }
    // Whether a branch with this set on one side parts a clade from the rest.
    bool needs(std::uint64_t side) const { return sides_.contains(side); }

private:
    std::vector<int> parents_;
    std::vector<std::uint64_t> keys_;
    std::unordered_set<std::uint64_t> sides_;
};

// Which clusters may be joined. Each stands at a fork of the clades' tree, and joins only others at that fork. A fork
// that is down to one cluster and one branch hands the cluster on along that branch.
class Forks {
public:
    // In a rooted tree clusters move only towards the root; otherwise a clade's outside may be finished first.
    Forks(const Clades& clades, int languages, bool rooted);

    bool allow(int a, int b) const { return at_[a] == at_[b] || at_[a] == Clades::kFree || at_[b] == Clades::kFree; }
    // The joined cluster takes the place of a, and the last cluster that of b.
    void join(int a, int b);

private:
    struct Fork {
        int clusters = 0, branches = 0;
        int neighbours = 0; // their exclusive or, which is the neighbour once one is left
    };

    void hand_on(int cluster);

    std::vector<int> at_; // the fork of each cluster
    std::vector<Fork> forks_;
    int fixed_; // the root, if there is one
};

} // namespace etymon
