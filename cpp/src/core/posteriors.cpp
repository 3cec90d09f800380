#include "etymon/core/posteriors.hpp"

namespace etymon {

using Gap = SumByLastMove::Gap;

void Posteriors::resize(int n, int m) {
    n_ = n;
    m_ = m;
    if (std::ssize(weights_) < (n + 1) * (m + 1)) weights_.resize((n + 1) * (m + 1));
    source_gaps_.resize(n + 1);
    target_gaps_.resize(m + 1);
}

void Posteriors::flatten() {
    for (ByMove& moves : std::span(weights_).first((n_ + 1) * (m_ + 1)))
        moves = {std::sqrt(moves.match), std::sqrt(moves.deletion), std::sqrt(moves.insertion)};
    for (auto* cuts : {&source_gaps_, &target_gaps_})
        for (GapFactors& gap : *cuts) gap = {std::sqrt(gap.run), std::sqrt(gap.switched)};
}

double Posteriors::sum() {
    const StepsOf steps{
        [&](int i, int j) { return weights(i, j).match; },
        [&](int i, int j) { return Gap{weights(i, j).deletion, target_gaps_[j].run, target_gaps_[j].switched}; },
        [&](int i, int j) { return Gap{weights(i, j).insertion, source_gaps_[i].switched, source_gaps_[i].run}; }};
    return total_ = forward_.fill<SumByLastMove>(n_, m_, steps).sum();
}

// On the mirrored words. A switch weighs by the place of the later gap, which is here the one that came before.
void Posteriors::sum_backward() {
    const int n = n_, m = m_;
    const StepsOf steps{
        [&](int i, int j) { return weights(n - 1 - i, m - 1 - j).match; },
        [&](int i, int j) {
            return Gap{weights(n - 1 - i, m - j).deletion, target_gaps_[m - j].run, source_gaps_[n - i].switched};
        },
        [&](int i, int j) {
            return Gap{weights(n - i, m - 1 - j).insertion, target_gaps_[m - j].switched, source_gaps_[n - i].run};
        }};
    backward_.fill<SumByLastMove>(n, m, steps);
}

} // namespace etymon
