// Changes that only make up for another, or only serve another. They shorten the list, but are no history.
#pragma once

#include "etymon/tasks/changes/derivations.hpp"

namespace etymon::changes {

// The extra cost of the change at `place`. There is one if most words that it mends would be as good were they spared
// some other change. It is infinite if the change puts back what was lost, drops what was put in, or makes a sound
// only for a later change to drop.
double patch_bits(const Derivations& list, int place);
// The same for the change that `edit` would add.
double patch_bits(const Derivations& list, const Edit& edit);

} // namespace etymon::changes
