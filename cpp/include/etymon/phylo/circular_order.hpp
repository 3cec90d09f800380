// NeighborNet's circular order (Bryant and Moulton 2004).
#pragma once

#include <array>
#include <utility>
#include <vector>

#include "etymon/phylo/distances.hpp"

namespace etymon {

// Links chains of languages end to end, as neighbour joining links clusters, until one chain is left.
class CircularOrder {
public:
    explicit CircularOrder(Distances distances);

    // Links for about a tenth of a second; returns whether the order is whole.
    bool advance();
    const std::vector<int>& order() const { return chains_.front().languages; }

private:
    // A chain is represented by a row of `d_` for each end; a lone language is both of its ends.
    struct Chain {
        std::vector<int> languages;
        std::array<int, 2> ends;
        bool lone() const { return ends[0] == ends[1]; }
        void reverse();
    };

    double to_chain(int row, const Chain& chain) const { return (d_[row][chain.ends[0]] + d_[row][chain.ends[1]]) / 2; }
    void face_each_other(int a, int b);
    void absorb(int x, int y, int z);
    void link(int a, int b);

    Distances d_;       // between ends
    Distances between_; // between chains: the mean over their ends
    std::vector<Chain> chains_;
    std::vector<double> sums_; // of the rows of `between_`
};

} // namespace etymon
