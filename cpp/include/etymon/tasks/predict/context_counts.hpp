// What followed each context in training, and the smoothing that leads from a short context to a longer one.
#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

namespace etymon::prediction {

using Context = std::uint64_t;

// What lies beyond either end of a word, as a sound, a class and a type.
inline constexpr int kEdge = -2;

// A kind of question and up to four answers, each from kEdge to 8,000.
template <class Question>
constexpr Context context(Question question, int a = 0, int b = 0, int c = 0, int d = 0) {
    Context packed = static_cast<Context>(question) + 1;
    for (const int answer : {a, b, c, d}) packed = packed << 13 | static_cast<Context>(answer - kEdge);
    return packed;
}

// A context for a whole run of sounds: a hash with the top bit set, which no packed context has.
constexpr Context whole(std::span<const int> sounds) {
    Context hash = 0;
    for (const int sound : sounds) hash = (hash + sound + 1) * 0xD6E8FEB86659FD93ULL ^ hash >> 29;
    return hash | 1ULL << 63;
}

// How much a longer context has helped: the mean logarithm of its probability over a shorter one's, each taken before
// the outcome was counted.
class Gain {
public:
    void add(float longer, float shorter) {
        sum_ += std::log(longer / shorter);
        count_ += 1;
    }
    float mean() const { return sum_ / count_; }

private:
    float sum_ = 0, count_ = 30;
};

class ContextCounts {
public:
    void add(Context context, int outcome);
    int total(Context context) const { return find(context).total; }
    int count(Context context, int outcome) const { return count(find(context), outcome); }

    // Turns the probabilities p of a shorter context into those of this one, which was seen n times with t different
    // outcomes: (max(count - d, 0) + (strength + d t) p) / (n + strength), where d is a fixed discount.
    void refine(Context context, std::span<float> probabilities, float strength = 1) const;
    float refined(Context context, int outcome, float probability, float strength = 1) const;

private:
    struct Slot {
        Context context = 0; // 0 while the slot is free
        int total = 0, kinds = 0, first = -1;
    };
    struct Entry {
        int outcome, count, next;
    };

    std::size_t place(Context context) const {
        const std::size_t mask = slots_.size() - 1;
        std::size_t at = (context * 0x9E3779B97F4A7C15ULL >> 36) & mask;
        while (slots_[at].context != context && slots_[at].context != 0) at = (at + 1) & mask;
        return at;
    }
    const Slot& find(Context context) const { return slots_[place(context)]; }
    int count(const Slot& slot, int outcome) const;

    std::vector<Slot> slots_ = std::vector<Slot>(256);
    std::vector<Entry> entries_;
    std::size_t used_ = 0;
};

} // namespace etymon::prediction
