#include "etymon/family/pairing.hpp"

#include <cmath>

namespace etymon {

double Pairing::weigh(const Variant& x, const Variant& y, const SetOdds& odds, bool as_fixed) {
    const int n = x.size(), m = y.size();
    width_ = m + 1;
    const auto used = static_cast<std::size_t>(n + 1) * width_;
    if (cells_.size() < used) cells_.resize(used);
    for (int i = 0; i < n; ++i) {
        const Variant::Token& a = x.tokens[i];
        const double* sounds = &odds.match[static_cast<std::size_t>(a.sound) * odds.size];
        const double *roles = prior_.role_match_odds(a.role), *cuts = prior_.role_gap_odds(a.role);
        const double gap = odds.gap[a.sound];
        Moves* row = &cells_[static_cast<std::size_t>(i) * width_];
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
        cells_[j].insertion = gap * cuts[x.first_cut];
        for (int i = 0; i < n; ++i) cells_[(i + 1) * width_ + j].insertion = gap * cuts[x.tokens[i].cut];
    }
    if (as_fixed) keep_fixed(x, y);
    // Words of many dozen sounds can leave the range of a double. Flatter weights keep the order of their paths.
    for (;;) {
        const double total = lattice_.fill<SumProbability>(n, m, Steps{cells_.data(), width_});
        if (total > 1e-150 && total < 1e150) return total;
        for (Moves& cell : std::span(cells_).first(used))
            cell = {std::sqrt(cell.match), std::sqrt(cell.deletion), std::sqrt(cell.insertion)};
    }
}

void Pairing::keep_fixed(const Variant& x, const Variant& y) {
    for (int i = 0; i < x.size(); ++i) {
        for (int j = 0; j < y.size(); ++j) {
            if (x.tokens[i].fixed != y.tokens[j].fixed) {
                cells_[i * width_ + j].match = 0;
                continue;
            }
            for (int k = 0; k <= y.size(); ++k) cells_[i * width_ + k].deletion = 0;
            for (int k = 0; k <= x.size(); ++k) cells_[k * width_ + j].insertion = 0;
        }
    }
}

} // namespace etymon
