// Two correspondences that no condition tells apart are two proto-sounds.
//
// The columns of one proto-sound are parted into two classes, so that each language's reflexes are as pure as can be in
// both. The classes are a contrast if that shortens their description, several languages keep them apart, and no
// environment says which column is in which. One class then takes the letter of a reflex that marks it.
#pragma once

#include "etymon/tasks/reconstruct/sites.hpp"

namespace etymon::reconstruction {

// Changes the root's sounds and their probabilities only. Known proto-forms stay as they are.
void separate_contrasts(std::span<Lineage> lineages, const ChangePrior& prior);

} // namespace etymon::reconstruction
