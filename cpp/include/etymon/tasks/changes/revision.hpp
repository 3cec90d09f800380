// Making a list of changes shorter or truer by edits of the changes that it has.
#pragma once

#include "etymon/tasks/changes/growth.hpp"

namespace etymon::changes {

// Whether the order of two changes might matter. The user's own are taken to matter to all.
bool interact(const Phonology& phonology, const Change& a, const Change& b);

// Tries once for each change to drop it, find its environment anew, move it, unite it with another, and give it more or
// fewer sounds of its `series`. If not `thorough`, it stays at its place. Returns the bits saved.
double revise(Derivations& derivations, const std::map<SeriesKey, std::set<Mapping>>& series, bool thorough,
              const std::function<void()>& pause);

// Drops the changes that do not pay.
void prune(Derivations& derivations);

} // namespace etymon::changes
