// The mappings that might mend the faults of the derived words, read off their alignments with the attested ones.
#pragma once

#include <map>

#include "etymon/tasks/changes/derivations.hpp"

namespace etymon::changes {

// Where a mapping is looked for. Affixes are at one end of the word.
enum class Reach : std::uint8_t { anywhere, start, end };

struct Candidate {
    Mapping mapping;
    Reach reach = Reach::anywhere;
    auto operator<=>(const Candidate&) const = default;
};

// Aligns the words as they are before `place` with the attested ones, and gives the mappings seen where the derived
// word has a fault, each with the weight of the words that show it.
std::map<Candidate, double> candidates(const Derivations& derivations, int place, bool affixes);
// The same for the change at `place`, from the words that it alters.
std::map<Candidate, double> rivals(const Derivations& derivations, int place);

} // namespace etymon::changes
