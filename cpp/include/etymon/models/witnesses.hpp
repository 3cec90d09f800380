// The one rule for weighing the cognates of a word: close languages weigh most, but close relatives count as one.
#pragma once

#include <cstdint>
#include <vector>

#include "etymon/core/aligned_sets.hpp"
#include "etymon/core/sounds.hpp"

namespace etymon {

inline constexpr int kMaxWitnesses = 12;

struct Witness {
    int word, language; // `word` is any number that the caller gives it
    float weight = 1;
};

// How close every two languages are, by their aligned words. Immutable, so threads may share it.
class Closeness {
public:
    Closeness(const AlignedSets& sets, const SoundTable& table);

    // From 0 to 1: the mean over their cognates' columns of 1 for one sound, 0.6 for one class and 0.2 for any two
    // sounds. It is drawn towards a half while there are few cognates, and is 0 only if there are none.
    float likeness(int a, int b) const {
        return a == b ? 1 : static_cast<float>(table_[cell(a, b)]) * (1.0F / UINT16_MAX);
    }
    // From 0 to 1: how far two languages are one witness, because they are much closer to each other than to the rest.
    float sameness(int a, int b) const;
    int languages() const { return static_cast<int>(spreads_.size()); }

private:
    static std::size_t cell(int a, int b) {
        const std::size_t high = std::max(a, b);
        return high * (high - 1) / 2 + std::min(a, b);
    }

    std::vector<std::uint16_t> table_;
    std::vector<float> spreads_; // of each language: the mean of 1 - likeness to those that it has cognates with
};

// Chooses among the cognates of the words of one language. Immutable, and `closeness` must outlive it.
class WitnessChoice {
public:
    WitnessChoice(const Closeness& closeness, int language);

    // The `most` best, up to kMaxWitnesses, the best first, with weights that sum to 1. A witness weighs its `trust`,
    // at most 1 and by Witness::word, times a power of its likeness, shared with the witnesses that are the same as it.
    // Words of the language itself would vouch for each other, so they are taken only if there are no others, and never
    // `word`. Very many cognates are quickest in a random order.
    std::vector<Witness> of(std::span<const Witness> cognates, int most = kMaxWitnesses, int word = -1,
                            std::span<const float> trust = {}) const;

private:
    struct Relative {
        float weight;
        bool close;
    };

    const Closeness& closeness_;
    int language_;
    std::vector<Relative> relatives_;
};

} // namespace etymon
