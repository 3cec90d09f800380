// Trees from distances, by joining two clusters at a time.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "etymon/phylo/clades.hpp"
#include "etymon/phylo/distances.hpp"

namespace etymon {

enum class JoiningMethod : std::uint8_t {
    kNeighbour, // Saitou and Nei 1987
    kBionj,     // Gascuel 1997: the joined cluster's distances lean on the member with the lower variance
    kUpgma,
};

// Among the first r = sums.size() clusters, the a < b with the least (r - 2) d(a,b) - sums[a] - sums[b] (eq. 26).
std::pair<int, int> neighbours(const Distances& d, std::span<const double> sums);

// Nodes 0 to n-1 are the languages, and node n+k is the k-th join, so a parent comes after its children.
class Joining {
public:
    // Only such clusters are joined as leave every clade a branch.
    Joining(Distances distances, JoiningMethod method, const Clades& clades);

    // Joins for about a tenth of a second; returns whether the tree is whole.
    bool advance();

    // The root has parent -1. No length is negative.
    const std::vector<int>& parents() const { return parents_; }
    const std::vector<double>& lengths() const { return lengths_; }

private:
    void join_neighbours(int a, int b);
    void join_averages(int a, int b);
    void add_parent(int a, int b, double length_a, double length_b);
    void drop(int row);

    JoiningMethod method_;
    Distances d_;
    std::optional<Distances> variances_;
    std::optional<Forks> forks_;
    int clusters_; // they fill the first rows of the matrices and of the next four
    std::vector<int> nodes_, sizes_;
    std::vector<double> sums_, heights_;
    std::vector<int> parents_;
    std::vector<double> lengths_;
};

} // namespace etymon
