// Letting a morpheme that recurs count once, without knowing where the morphemes are.
#pragma once

#include "etymon/tasks/changes/derivations.hpp"

namespace etymon::changes {

// Sets the `shares` of the words. Sounds with the same five sounds around them share the weight of one. A sound in an
// ending of four or more that n longer words have counts 1 / sqrt(n), since the stems beside it still differ.
void share_morphemes(const Syllabifier& syllabifier, std::span<Etymology> words);

} // namespace etymon::changes
