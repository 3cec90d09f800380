#include "etymon/thesis/symbol_counts.hpp"

#include <numeric>

#include "etymon/core/require.hpp"

namespace etymon {

SymbolCounts::SymbolCounts(int source_sounds, int target_sounds, SymbolModel model, Code code)
    : source_sounds_(require_range(source_sounds, 1, kMaxSounds, "the number of source sounds")),
      width_(require_range(target_sounds, 1, kMaxSounds, "the number of target sounds") + 1), model_(model),
      code_(code), counts_((source_sounds + 1) * width_) {}

SymbolCounts::Group SymbolCounts::group_of(Kind kind) const {
    if (model_ == SymbolModel::kinds) return {events_of(kind), used_[kind], totals_[kind]};
    return {static_cast<int>(counts_.size()), std::accumulate(used_.begin(), used_.end(), 0), total()};
}

// Thesis eq. 5 for the baseline, and otherwise 12 and 13.
CostParts SymbolCounts::frame(Group group) const {
    if (model_ == SymbolModel::baseline) return {0, 0, code_.normaliser(group.events, group.total)};
    const Logs& logs = code_.logs();
    return {logs.of(group.events + 1) + logs.binomial(group.events, group.used), 0,
            code_.normaliser(group.used, group.total)};
}

CostParts SymbolCounts::frame() const {
    if (model_ != SymbolModel::kinds) return frame(group_of(kMatch));
    // Eq. 15 to 17. The word end is the only event of its kind and so is free: its own term is cancelled here.
    CostParts parts{0, code_.bits(totals_), code_.term(totals_[kEnd])};
    for (const Kind kind : {kMatch, kDeletion, kInsertion}) {
        const CostParts part = frame(group_of(kind));
        parts.codebook += part.codebook;
        parts.events += part.events;
    }
    return parts;
}

CostParts SymbolCounts::parts() const {
    CostParts parts = frame();
    for (const int count : counts_) {
        if (count > 1) parts.events -= code_.term(count);
    }
    return parts;
}

std::array<double, 2> SymbolCounts::price(Kind kind) const {
    double naming = 0; // the cost of saying which kind comes next
    if (model_ == SymbolModel::kinds) {
        naming = code_.normaliser(4, total() + 1) - code_.normaliser(4, total()) - code_.gain(totals_[kind]);
        if (kind == kEnd) return {naming + code_.gain(0), naming + code_.gain(totals_[kEnd])};
    }
    const auto [events, used, total] = group_of(kind);
    const double base = naming - frame({events, used, total}).total();
    return {used_[kind] < events_of(kind) ? base + frame({events, used + 1, total + 1}).total() : kInfinity,
            used_[kind] > 0 ? base + frame({events, used, total + 1}).total() : kInfinity};
}

double SymbolCounts::step_bits(Sound source, Sound target) const {
    const int now = count(source, target);
    return price(kind_of(source, target))[now > 0] - code_.gain(now);
}

double SymbolCounts::added_bits(Word source, Word target, std::span<const Move> path) {
    double bits = -frame().total();
    const auto add_one = [&](Sound s, Sound t) {
        bits -= code_.gain(count(s, t));
        add(s, t, 1);
    };
    for_each_column(path, source, target, add_one);
    add_one(kGap, kGap);
    bits += frame().total();
    add(source, target, path, -1);
    return bits;
}

} // namespace etymon
