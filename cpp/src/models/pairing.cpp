#include "etymon/models/pairing.hpp"

namespace etymon {

double Pairing::weigh(const Variant& x, const Variant& y, const SetOdds& odds, bool as_fixed) {
    lattice_.resize(x.size(), y.size());
    price(x, y, odds);
    if (as_fixed) keep_fixed(x, y);
    // Words of many dozen sounds can leave the range of a double.
    double total = lattice_.sum();
    while (!(total > 1e-150 && total < 1e150)) {
        lattice_.flatten();
        total = lattice_.sum();
    }
    return total;
}

void Pairing::price(const Variant& x, const Variant& y, const SetOdds& odds) {
    const int n = x.size(), m = y.size();
    for (int i = 0; i < n; ++i) {
        const Variant::Token& a = x.tokens[i];
        const double* sounds = &odds.match[static_cast<std::size_t>(a.sound) * odds.size];
        const double *roles = prior_.role_match_odds(a.role), *cuts = prior_.role_gap_odds(a.role);
        const double gap = odds.gap[a.sound];
        ByMove* row = &lattice_.weights(i, 0);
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
        lattice_.weights(0, j).insertion = gap * cuts[x.first_cut];
        for (int i = 0; i < n; ++i) lattice_.weights(i + 1, j).insertion = gap * cuts[x.tokens[i].cut];
    }
    for (int i = 0; i <= n; ++i) lattice_.source_gap(i) = {prior_.run_odds(x.cut(i)), prior_.switch_odds(x.cut(i))};
    for (int j = 0; j <= m; ++j) lattice_.target_gap(j) = {prior_.run_odds(y.cut(j)), prior_.switch_odds(y.cut(j))};
}

void Pairing::keep_fixed(const Variant& x, const Variant& y) {
    for (int i = 0; i < x.size(); ++i) {
        for (int j = 0; j < y.size(); ++j) {
            if (x.tokens[i].fixed != y.tokens[j].fixed) {
                lattice_.weights(i, j).match = 0;
                continue;
            }
            for (int k = 0; k <= y.size(); ++k) lattice_.weights(i, k).deletion = 0;
            for (int k = 0; k <= x.size(); ++k) lattice_.weights(k, j).insertion = 0;
        }
    }
}

} // namespace etymon
