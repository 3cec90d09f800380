#include "etymon/core/counts.hpp"

#include <bit>
#include <utility>

#include "etymon/core/lanes.hpp"

namespace etymon {

void Counts::Row::refine(std::span<float> probabilities, Smoothing smoothing) const {
    if (total_ <= 0) return;
    const float unit = 1 / (total_ + smoothing.strength), kept = estimate(0, total_, 1, smoothing, kinds_);
    for (float& probability : probabilities) probability *= kept;
    // An entry that is empty, or is that of another outcome, adds nothing, which spares a branch that could not be
    // foreseen. A long row is mostly such entries, and is read in vector lanes.
    const int size = static_cast<int>(probabilities.size()), length = mask_ + 1;
    const float discount = smoothing.discount;
    if (length < 2 * kLaneCount || size > 4 * length) {
        for (const auto [outcome, count] : std::span(entries_, length))
            probabilities[std::max(outcome, 0)] += rectified(count - discount) * unit;
        return;
    }
    with_widest_lanes([=, entries = entries_] {
        for (int first = 0; first < size; first += length) {
            for (int k = 0, end = std::min(length, size - first); k < end; ++k) {
                const auto own = static_cast<float>(entries[k].outcome == first + k);
                probabilities[first + k] += own * (rectified(entries[k].count - discount) * unit);
            }
        }
    });
}

void Counts::clear(int outcomes) {
    if (used_ > 0) std::ranges::fill(slots_, Slot{});
    entries_.assign(1, {}); // the empty row
    used_ = 0;
    first_mask_ = static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::clamp(outcomes, 1, 128)))) - 1;
}

Counts::Slot& Counts::open(Context context) {
    // A small table is kept sparse, for speed, and a large one dense, for memory.
    const bool few = slots_.size() < 4096;
    if (4 * ++used_ > (few ? 2 : 3) * slots_.size()) {
        for (const Slot& slot : std::exchange(slots_, std::vector<Slot>((few ? 4 : 2) * slots_.size())))
            if (slot.context != 0) slots_[place(slot.context)] = slot;
    }
    const int start = static_cast<int>(entries_.size());
    entries_.resize(start + first_mask_ + 1);
    return slots_[place(context)] = {context, 0, start, static_cast<std::uint16_t>(first_mask_), 0};
}

Counts::Entry& Counts::make_room(Slot& slot, int outcome) {
    if (const int rival = entries_[slot.start + (outcome & slot.mask)].outcome; rival >= 0) {
        const int mask = rival ^ outcome ^ ((rival ^ outcome) - 1); // up to the first bit in which they differ
        const int start = static_cast<int>(entries_.size());
        entries_.resize(start + mask + 1);
        for (const Entry& entry : std::span(entries_).subspan(slot.start, slot.mask + 1))
            if (entry.outcome >= 0) entries_[start + (entry.outcome & mask)] = entry;
        slot.start = start;
        slot.mask = static_cast<std::uint16_t>(mask);
    }
    return entries_[slot.start + (outcome & slot.mask)] = {outcome, 0};
}

} // namespace etymon
