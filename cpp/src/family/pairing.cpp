#include "etymon/family/pairing.hpp"

#include <cmath>

namespace etymon {

double Pairing::weigh(const Variant& x, const Variant& y, const SetOdds& odds, bool as_fixed) {
    n_ = x.size();
    m_ = y.size();
    const auto used = static_cast<std::size_t>(n_ + 1) * (m_ + 1);
    if (cells_.size() < used) cells_.resize(used);
    price(x, y, odds);
    if (as_fixed) keep_fixed(x, y);
    // Words of many dozen sounds can leave the range of a double. Flatter weights keep the order of their paths.
    for (total_ = sum(); !(total_ > 1e-150 && total_ < 1e150); total_ = sum()) {
        for (auto& [step, before] : std::span(cells_).first(used))
            step = {std::sqrt(step.match), std::sqrt(step.deletion), std::sqrt(step.insertion)};
        for (auto* cuts : {&x_gaps_, &y_gaps_}) {
            for (Gaps& gaps : *cuts) gaps = {std::sqrt(gaps.run), std::sqrt(gaps.switched)};
        }
    }
    return total_;
}

// Moves out of the lattice weigh 0, but for a match of weight 1 that leaves the last cell.
void Pairing::price(const Variant& x, const Variant& y, const SetOdds& odds) {
    const int n = n_, m = m_;
    for (int i = 0; i < n; ++i) {
        const Variant::Token& a = x.tokens[i];
        const double* sounds = &odds.match[static_cast<std::size_t>(a.sound) * odds.size];
        const double *roles = prior_.role_match_odds(a.role), *cuts = prior_.role_gap_odds(a.role);
        const double gap = odds.gap[a.sound];
        Cell* row = &cell(i, 0);
        row[0].step.deletion = gap * cuts[y.first_cut];
        for (int j = 0; j < m; ++j) {
            const Variant::Token& b = y.tokens[j];
            row[j].step.match = sounds[b.sound] * roles[b.role];
            row[j + 1].step.deletion = gap * cuts[b.cut];
        }
        row[m].step.match = row[m].step.insertion = 0;
    }
    for (int j = 0; j < m; ++j) {
        const double* cuts = prior_.role_gap_odds(y.tokens[j].role);
        const double gap = odds.gap[y.tokens[j].sound];
        cell(0, j).step.insertion = gap * cuts[x.first_cut];
        for (int i = 0; i < n; ++i) cell(i + 1, j).step.insertion = gap * cuts[x.tokens[i].cut];
        cell(n, j).step.match = cell(n, j).step.deletion = 0;
    }
    cell(n, m).step = {1, 0, 0};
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
                cell(i, j).step.match = 0;
                continue;
            }
            for (int k = 0; k <= m_; ++k) cell(i, k).step.deletion = 0;
            for (int k = 0; k <= n_; ++k) cell(k, j).step.insertion = 0;
        }
    }
}

double Pairing::sum() {
    const int n = n_, m = m_;
    for (int i = 0; i <= n; ++i) {
        Cell* row = &cell(i, 0);
        const Cell* above = i > 0 ? &cell(i - 1, 0) : nullptr;
        const Gaps across = x_gaps_[i];
        double match = i == 0, insertion = 0;
        for (int j = 0; j <= m; ++j) {
            double deletion = 0, next_match = 0;
            if (above) {
                const auto& [step, before] = above[j];
                deletion = (before.match + before.deletion * y_gaps_[j].run + before.insertion * y_gaps_[j].switched) *
                           step.deletion;
                next_match = before.sum() * step.match;
            }
            row[j].before = {match, deletion, insertion};
            insertion = (match + deletion * across.switched + insertion * across.run) * row[j].step.insertion;
            match = next_match;
        }
    }
    return cell(n, m).before.sum();
}

} // namespace etymon
