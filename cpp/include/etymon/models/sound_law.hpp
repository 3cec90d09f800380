// A sound law as `laws` and `changes` find it, and the rule that applies it to words.
#pragma once

#include "etymon/models/environments.hpp"

namespace etymon {

// Parallel mappings, in order, under common conditions.
struct SoundLaw {
    std::vector<Mapping> mappings;
    Conditions conditions;
    bool operator==(const SoundLaw&) const = default;
};

Rule rule_of(const Phonology& phonology, const SoundLaw& law);

} // namespace etymon
