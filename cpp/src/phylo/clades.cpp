#include "etymon/phylo/clades.hpp"

#include "etymon/core/random.hpp"
#include "etymon/core/require.hpp"

namespace etymon {

Clades::Clades(std::span<const int> parents, int languages) : parents_(parents.begin(), parents.end()) {
    if (parents.empty()) return;
    const int root = static_cast<int>(parents.size()) - 1;
    require(root >= languages && parents.back() == -1, "the clades must follow the languages, and end with their root");
    keys_.resize(parents.size());
    std::vector<int> sizes(parents.size());
    Random random(0);
    for (int node = 0; node < root; ++node) {
        const int parent = parents[node];
        if (node < languages && parent == kFree) continue;
        require(parent >= languages && parent > node && parent <= root, "a parent must be a later clade");
        if (node < languages) {
            keys_[node] = random.next();
            sizes[node] = 1;
        }
        require(sizes[node] > 0, "a clade must have a member");
        keys_[parent] += keys_[node];
        sizes[parent] += sizes[node];
    }
    for (int clade = languages; clade < root; ++clade) {
        if (sizes[clade] > 1 && sizes[clade] < sizes[root] - 1)
            sides_.insert({keys_[clade], keys_[root] - keys_[clade]});
    }
}

Forks::Forks(const Clades& clades, int languages, bool rooted)
    : at_(clades.parents().begin(), clades.parents().begin() + languages), forks_(clades.parents().size()),
      fixed_(rooted ? static_cast<int>(forks_.size()) - 1 : -1) {
    for (const int fork : at_) {
        if (fork != Clades::kFree) ++forks_[fork].clusters;
    }
    for (int clade = languages; clade + 1 < std::ssize(forks_); ++clade) {
        const int parent = clades.parents()[clade];
        forks_[clade].neighbours ^= parent;
        forks_[parent].neighbours ^= clade;
        ++forks_[clade].branches;
        ++forks_[parent].branches;
    }
    for (int cluster = 0; cluster < languages; ++cluster) hand_on(cluster);
}

void Forks::join(int a, int b) {
    if (at_[a] == Clades::kFree) {
        at_[a] = at_[b];
    } else if (at_[b] != Clades::kFree) {
        --forks_[at_[a]].clusters;
        hand_on(a);
    }
    at_[b] = at_.back();
    at_.pop_back();
}

void Forks::hand_on(int cluster) {
    int& fork = at_[cluster];
    while (fork != Clades::kFree && fork != fixed_ && forks_[fork].clusters == 1 && forks_[fork].branches == 1) {
        const int next = forks_[fork].neighbours;
        forks_[next].neighbours ^= fork;
        --forks_[next].branches;
        ++forks_[next].clusters;
        fork = next;
    }
}

} // namespace etymon
