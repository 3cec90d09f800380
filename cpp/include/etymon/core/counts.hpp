// The one table of counts: which outcomes were seen in each context, and the estimator that backs off from a context
// to a more general one. Counts may be fractions, and can be taken out again, so that nothing is evidence for itself.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

namespace etymon {

// Any number but 0. `context` and contexts.hpp make them.
using Context = std::uint64_t;

// A kind of context from 0 to 1,000, and up to four values, each from -1 to 8,000.
template <class Kind>
constexpr Context context(Kind kind, int a = 0, int b = 0, int c = 0, int d = 0) {
    Context packed = static_cast<Context>(kind) + 1;
    for (const int value : {d, c, b, a}) packed = packed << 13 | static_cast<Context>(value + 1);
    return packed;
}

// The context of a whole run of sounds: a hash with the top bit set, which no packed context has.
constexpr Context context_of(std::span<const int> sounds) {
    Context hash = 0;
    for (const int sound : sounds) hash = (hash + sound + 1) * 0xD6E8FEB86659FD93ULL ^ hash >> 29;
    return hash | 1ULL << 63;
}

// In a context seen N times with t different outcomes, an outcome seen n times has the probability
//     (max(n - discount, 0) + (strength + discount t) p) / (N + strength),
// where p is its probability in the more general context. A discount, from 0 to 1, is for whole counts only.
struct Smoothing {
    float strength = 1, discount = 0;
};

// max(value, 0), without the branch that would be mispredicted half the time.
inline float rectified(float value) { return (value + std::abs(value)) / 2; }

// That probability. `kinds` is t.
inline float estimate(float count, float total, float general, Smoothing smoothing, float kinds = 0) {
    return (rectified(count - smoothing.discount) + (smoothing.strength + smoothing.discount * kinds) * general) *
           (1 / (total + smoothing.strength));
}

class Counts {
    struct Entry {
        int outcome = -1;
        float count = 0;
    };

public:
    // The counts of one context. It holds until the next `add`.
    class Row {
    public:
        float total() const { return total_; }
        float count(int outcome) const {
            const Entry& entry = entries_[outcome & mask_];
            const std::uint32_t all_or_none = 0U - static_cast<std::uint32_t>(entry.outcome == outcome); // no branch
            return std::bit_cast<float>(std::bit_cast<std::uint32_t>(entry.count) & all_or_none);
        }

        float probability(int outcome, float general, Smoothing smoothing) const {
            return estimate(count(outcome), total_, general, smoothing, kinds_);
        }
        // The same for all outcomes, in place.
        void refine(std::span<float> probabilities, Smoothing smoothing) const;

    private:
        friend Counts;
        const Entry* entries_ = nullptr;
        int mask_ = 0;
        float total_ = 0, kinds_ = 0;
    };

    // Rows grow as they need. Where most will be full, give the number of outcomes, and they start at that size.
    explicit Counts(int outcomes = 1) { clear(outcomes); }
    // Forgets all counts, and keeps the memory.
    void clear(int outcomes = 1);

    // An outcome is from 0 to 8,000. A negative weight takes out what was added.
    void add(Context context, int outcome, float weight = 1) {
        Slot* slot = &slots_[place(context)];
        if (slot->context == 0) slot = &open(context);
        Entry* entry = &entries_[slot->start + (outcome & slot->mask)];
        if (entry->outcome != outcome) entry = &make_room(*slot, outcome);
        slot->kinds = static_cast<std::uint16_t>(slot->kinds + (entry->count + weight > 0) - (entry->count > 0));
        entry->count += weight;
        slot->total += weight;
    }

    // A context that was never seen has an empty row, which leaves all probabilities as they are.
    Row operator[](Context context) const {
        const Slot& slot = slots_[place(context)];
        Row row;
        row.entries_ = &entries_[slot.start];
        row.mask_ = slot.mask;
        row.total_ = static_cast<float>(slot.total);
        row.kinds_ = slot.kinds;
        return row;
    }

private:
    // A row has mask + 1 entries from `start`, a power of two large enough to give each outcome its own at
    // outcome & mask. So a count is found without a search, and a row of few outcomes stays small.
    struct Slot {
        Context context = 0; // 0 while the slot is free
        double total = 0;
        int start = 0;
        std::uint16_t mask = 0, kinds = 0;
    };

    std::size_t place(Context context) const {
        const std::size_t mask = slots_.size() - 1;
        std::size_t at = (context * 0x9E3779B97F4A7C15ULL >> 36) & mask;
        while (slots_[at].context != context && slots_[at].context != 0) at = (at + 1) & mask;
        return at;
    }
    Slot& open(Context context);
    Entry& make_room(Slot& slot, int outcome);

    std::vector<Slot> slots_ = std::vector<Slot>(256);
    std::vector<Entry> entries_;
    std::size_t used_ = 0;
    int first_mask_ = 0;
};

// The mean of ln(specific / general) over outcomes, each taken before it was counted: how much a context helps.
// It is drawn towards 0 while there are few.
class Gain {
public:
    void add(float specific, float general) {
        sum_ += std::log(specific / general);
        count_ += 1;
    }
    float mean() const { return sum_ / count_; }

private:
    float sum_ = 0, count_ = 30;
};

} // namespace etymon
