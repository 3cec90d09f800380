// How likely each sound of one word is to answer to each sound of another, summed over all alignments.
//
// The lattice has three sums in a cell here, by the last move, because a gap weighs differently after a
// gap in the same word (a run) and after one in the other word (a switch).
#pragma once

#include <vector>

#include "etymon/core/lattice.hpp"
#include "etymon/models/variants.hpp"

namespace etymon {

// The factors of the sounds of one set, by their numbers in it.
struct SetOdds {
    int size = 0;
    std::vector<double> match, gap;
};

// The probability that an alignment makes a move from some cell, and the parts of it that are a run and a switch.
struct StepShare {
    double all, run = 0, switched = 0;
};

// Reuse one for many word pairs: it keeps its memory.
class Pairing {
public:
    explicit Pairing(const SoundPrior& prior) : prior_(prior) {}

    // Sums over the alignments of two words, and returns their total weight. If `as_fixed`, only the alignment that
    // their fixed columns give counts.
    double weigh(const Variant& x, const Variant& y, const SetOdds& odds, bool as_fixed);

    // After weigh: calls visit(move, i, j, StepShare) for every move that leaves every cell.
    template <class Visit>
    void posteriors(Visit&& visit) {
        sum_backward();
        const int n = n_, m = m_;
        const double scale = 1 / total_;
        for (int i = 0; i <= n; ++i) {
            const Gaps across = x_gaps_[i];
            for (int j = 0; j <= m; ++j) {
                const Moves before = forward_.at(i, j), after = backward_.at(n - i, m - j);
                if (i < n && j < m) visit(Move::match, i, j, StepShare{before.sum() * (after.match * scale)});
                if (i < n)
                    visit(Move::deletion, i, j,
                          y_gaps_[j].share(before.match, before.deletion, before.insertion, after.deletion * scale));
                if (j < m)
                    visit(Move::insertion, i, j,
                          across.share(before.match, before.insertion, before.deletion, after.insertion * scale));
            }
        }
    }

private:
    struct Moves {
        double match, deletion, insertion;
        double sum() const { return match + deletion + insertion; }
    };
    // What a gap at some cut gains after a gap.
    struct Gaps {
        double run, switched;
        StepShare share(double after_match, double after_same, double after_other, double rest) const {
            const double same = after_same * run * rest, other = after_other * switched * rest;
            return {after_match * rest + same + other, same, other};
        }
    };
    struct SumByLastMove;

    void price(const Variant& x, const Variant& y, const SetOdds& odds);
    void keep_fixed(const Variant& x, const Variant& y);
    double sum_forward();
    void sum_backward();
    Moves& step(int i, int j) { return steps_[i * (m_ + 1) + j]; }

    const SoundPrior& prior_;
    std::vector<Moves> steps_;          // the weights of the moves that leave each cell
    std::vector<Gaps> x_gaps_, y_gaps_; // by the cuts of each word
    // The paths up to a cell by their last move; the paths from the mirrored cell on by their first.
    LatticeOf<Moves> forward_, backward_;
    int n_ = 0, m_ = 0;
    double total_ = 0;
};

} // namespace etymon
