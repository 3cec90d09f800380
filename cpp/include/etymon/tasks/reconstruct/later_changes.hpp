// Changes that stand in a parent, though its daughters show that they came later.
#pragma once

#include "etymon/tasks/reconstruct/lineage.hpp"

namespace etymon::reconstruction {

// Say that A alone has u > y before i, and that A and its sister B then both lose the i. With the loss in their parent,
// the umlaut has no condition, unless it is there too and B turns y back into u. No move of one correspondence mends
// that. So a change that half the daughters undo is left to the others; and one that hides the condition of a
// daughter's change is made in each daughter apart. Unless the family is `regular`, only a change that was undone
// counts for that: in the others an older word explains more just because it was reconstructed from their exceptions.
void hand_down_later_changes(std::span<Lineage> lineages, const Tree& tree, const SoundTable& table, bool regular);

} // namespace etymon::reconstruction
