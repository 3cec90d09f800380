// The weights that the family model gives to the alignments of two words.
#pragma once

#include <vector>

#include "etymon/core/posteriors.hpp"
#include "etymon/models/variants.hpp"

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

    // After weigh: see Posteriors::for_each.
    template <class Visit>
    void posteriors(Visit&& visit) {
        lattice_.for_each(visit);
    }

private:
    void price(const Variant& x, const Variant& y, const SetOdds& odds);
    void keep_fixed(const Variant& x, const Variant& y);

    const SoundPrior& prior_;
    Posteriors lattice_;
};

} // namespace etymon
