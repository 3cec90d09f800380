// The probability of every move in the lattice of two words, from the sums of the paths before and after it.
#pragma once

#include <vector>

#include "etymon/core/lattice.hpp"

namespace etymon {

// The probability that an alignment makes a move from some cell, and the parts of it that are a run and a switch.
struct StepShare {
    double all, run = 0, switched = 0;
};

// Reuse one for many word pairs: it keeps its memory.
class Posteriors {
public:
    // A gap's weight is multiplied by `run` if it follows a gap in the same word, and by `switched` if it follows one
    // in the other word.
    struct GapFactors {
        double run = 1, switched = 1;
    };

    // Starts on words of n and m sounds. Then set the weights of all cells, and all factors unless they stay 1.
    void resize(int n, int m);
    // The weights of the moves that leave a cell.
    ByMove& weights(int i, int j) { return weights_[i * (m_ + 1) + j]; }
    // Of a gap in the source word before its sound i, and of one in the target word before its sound j.
    GapFactors& source_gap(int i) { return source_gaps_[i]; }
    GapFactors& target_gap(int j) { return target_gaps_[j]; }
    // Takes the square root of every weight, which keeps the order of the paths.
    void flatten();

    // The total weight of all alignments.
    double sum();

    // After a positive sum: calls visit(move, i, j, StepShare) for every move that leaves every cell.
    template <class Visit>
    void for_each(Visit&& visit) {
        sum_backward();
        const int n = n_, m = m_;
        const double scale = 1 / total_;
        for (int i = 0; i <= n; ++i) {
            const GapFactors across = source_gaps_[i];
            for (int j = 0; j <= m; ++j) {
                const ByMove before = forward_.at(i, j), after = backward_.at(n - i, m - j);
                if (i < n && j < m) visit(Move::match, i, j, StepShare{before.sum() * (after.match * scale)});
                if (i < n)
                    visit(Move::deletion, i, j,
                          share(target_gaps_[j], before.match, before.deletion, before.insertion,
                                after.deletion * scale));
                if (j < m)
                    visit(Move::insertion, i, j,
                          share(across, before.match, before.insertion, before.deletion, after.insertion * scale));
            }
        }
    }

private:
    // Of a gap, from the paths that arrive by a match, by the same kind of gap and by the other, and those that go on.
    static StepShare share(GapFactors factors, double after_match, double after_same, double after_other, double rest) {
        const double same = after_same * factors.run * rest, other = after_other * factors.switched * rest;
        return {after_match * rest + same + other, same, other};
    }
    void sum_backward();

    std::vector<ByMove> weights_;
    std::vector<GapFactors> source_gaps_, target_gaps_;
    // The paths up to a cell by their last move; the paths from the mirrored cell on by their first.
    LatticeOf<ByMove> forward_, backward_;
    int n_ = 0, m_ = 0;
    double total_ = 0;
};

} // namespace etymon
