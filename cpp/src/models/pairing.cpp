#include "etymon/models/pairing.hpp"

#include <cmath>

namespace etymon {

// The lattice's rule.
struct Pairing::SumByLastMove {
    struct Gap {
        double weight, after_deletion, after_insertion;
    };
    static constexpr Moves start{1, 0, 0};
    static constexpr double none = 0;
    static double extend(const Moves& paths, double match) { return paths.sum() * match; }
    static double extend(const Moves& paths, const Gap& gap) {
        return (paths.match + paths.deletion * gap.after_deletion + paths.insertion * gap.after_insertion) * gap.weight;
    }
    static Moves merge(double match, double deletion, double insertion) { return {match, deletion, insertion}; }
};

double Pairing::weigh(const Variant& x, const Variant& y, const SetOdds& odds, bool as_fixed) {
    n_ = x.size();
    m_ = y.size();
    const auto used = static_cast<std::size_t>(n_ + 1) * (m_ + 1);
    if (steps_.size() < used) steps_.resize(used);
    price(x, y, odds);
    if (as_fixed) keep_fixed(x, y);
    // Words of many dozen sounds can leave the range of a double. Flatter weights keep the order of their paths.
    for (total_ = sum_forward(); !(total_ > 1e-150 && total_ < 1e150); total_ = sum_forward()) {
        for (Moves& moves : std::span(steps_).first(used))
            moves = {std::sqrt(moves.match), std::sqrt(moves.deletion), std::sqrt(moves.insertion)};
        for (auto* cuts : {&x_gaps_, &y_gaps_}) {
            for (Gaps& gaps : *cuts) gaps = {std::sqrt(gaps.run), std::sqrt(gaps.switched)};
        }
    }
    return total_;
}

void Pairing::price(const Variant& x, const Variant& y, const SetOdds& odds) {
    const int n = n_, m = m_;
    for (int i = 0; i < n; ++i) {
        const Variant::Token& a = x.tokens[i];
        const double* sounds = &odds.match[static_cast<std::size_t>(a.sound) * odds.size];
        const double *roles = prior_.role_match_odds(a.role), *cuts = prior_.role_gap_odds(a.role);
        const double gap = odds.gap[a.sound];
        Moves* row = &step(i, 0);
        row[0].deletion = gap * cuts[y.first_cut];
        for (int j = 0; j < m; ++j) {
            const Variant::Token& b = y.tokens[j];
            row[j].match = sounds[b.sound] * roles[b.role];
            row[j + 1].deletion = gap * cuts[b.cut];
        }
    }
    for (int j = 0; j < m; ++j) {
        const double* cuts = prior_.role_gap_odds(y.tokens[j].role);
        const double gap = odds.gap[y.tokens[j].sound];
        step(0, j).insertion = gap * cuts[x.first_cut];
        for (int i = 0; i < n; ++i) step(i + 1, j).insertion = gap * cuts[x.tokens[i].cut];
    }
    for (const auto& [word, cuts] : {std::pair(&x, &x_gaps_), std::pair(&y, &y_gaps_)}) {
        cuts->resize(word->size() + 1);
        for (int i = 0; i <= word->size(); ++i)
            (*cuts)[i] = {prior_.run_odds(word->cut(i)), prior_.switch_odds(word->cut(i))};
    }
}

void Pairing::keep_fixed(const Variant& x, const Variant& y) {
    for (int i = 0; i < n_; ++i) {
        for (int j = 0; j < m_; ++j) {
            if (x.tokens[i].fixed != y.tokens[j].fixed) {
                step(i, j).match = 0;
                continue;
            }
            for (int k = 0; k <= m_; ++k) step(i, k).deletion = 0;
            for (int k = 0; k <= n_; ++k) step(k, j).insertion = 0;
        }
    }
}

double Pairing::sum_forward() {
    const StepsOf steps{
        [&](int i, int j) { return step(i, j).match; },
        [&](int i, int j) { return SumByLastMove::Gap{step(i, j).deletion, y_gaps_[j].run, y_gaps_[j].switched}; },
        [&](int i, int j) { return SumByLastMove::Gap{step(i, j).insertion, x_gaps_[i].switched, x_gaps_[i].run}; }};
    return forward_.fill<SumByLastMove>(n_, m_, steps).sum();
}

// On the mirrored words. A switch weighs by the cut of the later gap, which is here the one that came before.
void Pairing::sum_backward() {
    const int n = n_, m = m_;
    const StepsOf steps{
        [&](int i, int j) { return step(n - 1 - i, m - 1 - j).match; },
        [&](int i, int j) {
            return SumByLastMove::Gap{step(n - 1 - i, m - j).deletion, y_gaps_[m - j].run, x_gaps_[n - i].switched};
        },
        [&](int i, int j) {
            return SumByLastMove::Gap{step(n - i, m - 1 - j).insertion, y_gaps_[m - j].switched, x_gaps_[n - i].run};
        }};
    backward_.fill<SumByLastMove>(n, m, steps);
}

} // namespace etymon
