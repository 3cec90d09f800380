// The one model of what a language's words look like: the probability of each next letter, given the word so far.
#pragma once

#include <array>
#include <vector>

#include "etymon/core/counts.hpp"
#include "etymon/core/inventory.hpp"
#include "etymon/core/sounds.hpp"

namespace etymon {

// Few words show few sounds, so the first observations are spread over at least this many.
inline constexpr int kUsualInventory = 30;

// What is remembered of the word so far.
enum class History : std::uint8_t {
    nothing,
    last_type,
    last,
    last_two,
    last_three,
    all,
    last_two_types,
    shape,     // the types of the last three sounds, and the number of vowels
    last_vowel // with the type of the last sound
};

class Phonotactics {
public:
    struct Level {
        History history;
        Smoothing smoothing;
    };

    // The levels back off from the last to the first, and that to even chances. They must outlive the model.
    // The inventory must hold every sound that will be added.
    Phonotactics(Inventory inventory, std::span<const Level> levels)
        : inventory_(std::move(inventory)), levels_(levels) {}

    const Inventory& inventory() const { return inventory_; }

    // Counts each letter of a word, and its end as Inventory::kNone. A negative weight takes the word out again.
    void add(Word word, const SoundTable& table, float weight = 1);
    // The letters that followed such a history.
    Counts::Row after(Word before, History history, const SoundTable& table) const;
    // The probability of each sound of a word, and then of its end. The word may have sounds that the language lacks.
    void probabilities(Word word, const SoundTable& table, std::vector<float>& found) const;

private:
    Inventory inventory_;
    std::span<const Level> levels_;
    Counts counts_;
};

} // namespace etymon
