#include "etymon/tasks/predict/context_counts.hpp"

#include <algorithm>
#include <utility>

namespace etymon::prediction {
namespace {

constexpr float kDiscount = 0.6F;

} // namespace

void ContextCounts::add(Context context, int outcome) {
    if (2 * used_ >= slots_.size()) {
        for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(4 * slots_.size())))
            if (slot.context != 0) slots_[place(slot.context)] = slot;
    }
    Slot& slot = slots_[place(context)];
    used_ += static_cast<std::size_t>(slot.context == 0);
    slot.context = context;
    ++slot.total;
    for (int* link = &slot.first; *link >= 0; link = &entries_[*link].next) {
        const int e = *link;
        if (entries_[e].outcome != outcome) continue;
        ++entries_[e].count;
        // To the front, so that common outcomes are found soon.
        *link = entries_[e].next;
        entries_[e].next = std::exchange(slot.first, e);
        return;
    }
    entries_.push_back({outcome, 1, slot.first});
    slot.first = static_cast<int>(entries_.size()) - 1;
    ++slot.kinds;
}

int ContextCounts::count(const Slot& slot, int outcome) const {
    for (int e = slot.first; e >= 0; e = entries_[e].next)
        if (entries_[e].outcome == outcome) return entries_[e].count;
    return 0;
}

void ContextCounts::refine(Context context, std::span<float> probabilities, float strength) const {
    const Slot& slot = find(context);
    if (slot.total == 0) return;
    const float unit = 1 / (static_cast<float>(slot.total) + strength);
    const float kept = (strength + kDiscount * static_cast<float>(slot.kinds)) * unit;
    for (float& probability : probabilities) probability *= kept;
    for (int e = slot.first; e >= 0; e = entries_[e].next)
        probabilities[entries_[e].outcome] += (static_cast<float>(entries_[e].count) - kDiscount) * unit;
}

float ContextCounts::refined(Context context, int outcome, float probability, float strength) const {
    const Slot& slot = find(context);
    const float seen = std::max(static_cast<float>(count(slot, outcome)) - kDiscount, 0.0F);
    return (seen + (strength + kDiscount * static_cast<float>(slot.kinds)) * probability) /
           (static_cast<float>(slot.total) + strength);
}

} // namespace etymon::prediction
