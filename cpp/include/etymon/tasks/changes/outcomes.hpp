// What became of each of the ancestor's sounds, before any change is known; and the stress that this points to.
#pragma once

#include "etymon/tasks/changes/derivations.hpp"

namespace etymon::changes {

struct Outcome {
    Sound reflex = kGap;
    bool broken = false; // a vowel with a new glide or vowel beside it; then it is its own reflex

    auto operator<=>(const Outcome&) const = default;
    int number() const { return reflex == kGap ? 0 : 2 * reflex + (broken ? 1 : 2); }
};

// For each word, one for each sound of its ancestor.
using Outcomes = std::vector<std::vector<Outcome>>;
Outcomes outcomes_of(const ChangeCode& code, std::span<const Etymology> words);

bool is_polysyllable(const MarkedWord& word);
// Whether enough words are, for stress and strata to be told.
bool are_polysyllabic(std::span<const Etymology> words);

// The pattern under which the outcomes of the vowels take fewest bits, if any helps. A word counts with its
// probability of being inherited, or a little more.
Stress likeliest_stress(const ChangeCode& code, std::span<const Etymology> words, const Outcomes& outcomes,
                        std::span<const double> inherited);

} // namespace etymon::changes
