// The last edits of a list of changes, which make it say what the words show and leave no sound without a reflex.
#pragma once

#include "etymon/tasks/changes/derivations.hpp"

namespace etymon::changes {

// The shortest environment may rely on what earlier changes have removed: after p > b between vowels, "p is lost after
// a vowel" does for "before a consonant". Where it alters no word, a change gets the environment of its own sites.
void tighten(Derivations& list);

// A sound that the daughter lacks must have become something. Appends a change for each that `words` still have after
// the list, to its commonest reflex, however few words show it.
void add_reflexes(Derivations& list, std::span<const Etymology> words);

} // namespace etymon::changes
