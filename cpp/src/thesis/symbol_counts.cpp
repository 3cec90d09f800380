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
        naming = code_.price(4, total()) - code_.gain(totals_[kind]);
        if (kind == kEnd) return {naming + code_.gain(0), naming + code_.gain(totals_[kEnd])};
    }
    const auto [events, used, total] = group_of(kind);
    const bool some_unused = used_[kind] < events_of(kind), some_used = used_[kind] > 0;
    const bool listed = model_ != SymbolModel::baseline;
    const double again = naming + code_.price(listed ? used : events, total);
    if (!listed || !some_unused) return {some_unused ? again : kInfinity, some_used ? again : kInfinity};
    const double listing = code_.logs().of(events - used) - code_.logs().of(used + 1);
    return {naming + listing + code_.normaliser(used + 1, total + 1) - code_.normaliser(used, total),
            some_used ? again : kInfinity};
}

double SymbolCounts::step_bits(Sound source, Sound target) const {
    const int now = count(source, target);
    return price(kind_of(source, target))[now > 0] - code_.gain(now);
}

double SymbolCounts::add_terms(Word source, Word target, std::span<const Move> path, int change) {
    double gains = 0;
    const auto add_one = [&](Sound s, Sound t) {
        gains += code_.gain(count(s, t) - (change < 0));
        add(s, t, change);
    };
    for_each_column(path, source, target, add_one);
    add_one(kGap, kGap);
    return change * gains;
}

double SymbolCounts::added_bits(Word source, Word target, std::span<const Move> path) {
    double bits = -frame().total();
    bits -= add_terms(source, target, path, 1);
    bits += frame().total();
    add(source, target, path, -1);
    return bits;
}

} // namespace etymon
