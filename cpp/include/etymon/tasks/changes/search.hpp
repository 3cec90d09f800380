// The search for the shortest ordered list of changes that derives a daughter's words from its ancestor's.
#pragma once

#include <functional>

#include "etymon/tasks/changes/account.hpp"

namespace etymon::changes {

// How many changes are added to the given ones: none, the one that mends most, or all that pay.
enum class Additions : std::uint8_t { none, one, all };

struct SearchOptions {
    std::vector<derive::Step> given{}; // the user's own changes, which stay, in their order
    std::optional<Stress> stress{};    // the ancestor's; by default as written or given, or else the likeliest
    bool strata = true;                // whether words may be found to have come late
    bool affixes = true;               // whether whole affixes may be added, dropped and replaced
    bool thorough = true;              // if not, changes are revised once and never moved, in a third of the time
    Additions additions = Additions::all;
    std::function<void()> pause = [] {}; // called often; it may throw to stop the work
};

// `pairs` have the ancestor's words as their sources. `stress` is empty, or has the written stress of each of their
// sounds, end to end. The order of the pairs plays no part. Throws std::invalid_argument for anything out of range.
Account find_changes(const ChangeCode& code, const WordPairs& pairs, std::span<const Marks> stress = {},
                     const SearchOptions& options = {});

} // namespace etymon::changes
