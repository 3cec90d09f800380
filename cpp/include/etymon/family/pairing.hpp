// How likely each sound of one word is to answer to each sound of another, summed over all alignments.
//
// This is the lattice's sum with three values in a cell, by the last move, because a gap weighs differently after a
// gap in the same word (a run) and after one in the other word (a switch).
#pragma once

#include <vector>

#include "etymon/family/sets.hpp"
#include "etymon/lattice.hpp"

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
        const int n = n_, m = m_;
        below_.assign(m + 2, {}); // the sums from the cells of the next row to the end, over the total
        for (int i = n; i >= 0; --i) {
            const Cell* row = &cells_[static_cast<std::size_t>(i) * (m + 1)];
            double diagonal = i == n ? 1 / total_ : 0, right = 0;
            const Gaps across = x_gaps_[i];
            for (int j = m; j >= 0; --j) {
                const auto& [step, before] = row[j];
                const Gaps down = y_gaps_[j];
                const double match = step.match * diagonal, deletion = step.deletion * below_[j].deletion;
                const double insertion = step.insertion * right;
                if (i < n && j < m) visit(Move::match, i, j, StepShare{before.sum() * match});
                if (i < n)
                    visit(Move::deletion, i, j, down.share(before.match, before.deletion, before.insertion, deletion));
                if (j < m)
                    visit(Move::insertion, i, j,
                          across.share(before.match, before.insertion, before.deletion, insertion));
                diagonal = below_[j].match;
                right = match + down.switched * deletion + across.run * insertion;
                below_[j] = {match + deletion + insertion, match + down.run * deletion + across.switched * insertion,
                             0};
            }
        }
    }

private:
    struct Moves {
        double match, deletion, insertion;
        double sum() const { return match + deletion + insertion; }
    };
    // The weights of the moves that leave a cell, and the sums of the paths that arrive by each move.
    struct Cell {
        Moves step, before;
    };
    // What a gap at some cut gains after a gap.
    struct Gaps {
        double run, switched;
        StepShare share(double after_match, double after_same, double after_other, double rest) const {
            const double same = after_same * run * rest, other = after_other * switched * rest;
            return {after_match * rest + same + other, same, other};
        }
    };

    void price(const Variant& x, const Variant& y, const SetOdds& odds);
    void keep_fixed(const Variant& x, const Variant& y);
    double sum();
    Cell& cell(int i, int j) { return cells_[i * (m_ + 1) + j]; }

    const SoundPrior& prior_;
    std::vector<Cell> cells_;
    std::vector<Gaps> x_gaps_, y_gaps_; // by the cuts of each word
    std::vector<Moves> below_;
    int n_ = 0, m_ = 0;
    double total_ = 0;
};

} // namespace etymon
