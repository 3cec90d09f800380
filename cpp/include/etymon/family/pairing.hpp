// How likely each sound of one word is to answer to each sound of another, summed over all alignments.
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

// Reuse one for many word pairs: it keeps its memory.
class Pairing {
public:
    explicit Pairing(const SoundPrior& prior) : prior_(prior) {}

    // Sums over the alignments of two words, and returns their total weight. If `as_fixed`, only the alignment that
    // their fixed columns give counts.
    double weigh(const Variant& x, const Variant& y, const SetOdds& odds, bool as_fixed);

    // After weigh: calls visit(move, i, j, probability) for every move that leaves every cell.
    template <class Visit>
    void posteriors(Visit&& visit) {
        lattice_.posteriors(Steps{cells_.data(), width_}, visit);
    }

private:
    struct Moves {
        double match, deletion, insertion;
    };
    struct Steps {
        const Moves* cells;
        int width;
        double match(int i, int j) const { return cells[i * width + j].match; }
        double deletion(int i, int j) const { return cells[i * width + j].deletion; }
        double insertion(int i, int j) const { return cells[i * width + j].insertion; }
    };

    void keep_fixed(const Variant& x, const Variant& y);

    const SoundPrior& prior_;
    Lattice lattice_;
    std::vector<Moves> cells_;
    int width_ = 0;
};

} // namespace etymon
