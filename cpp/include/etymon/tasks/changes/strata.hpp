// Telling inherited words from those that came late, such as learned words and loans.
#pragma once

#include "etymon/tasks/changes/outcomes.hpp"

namespace etymon::changes {

// Where a sound has two outcomes in one environment, a late word tends to have the one nearer to the ancestor, and to
// have it for all its sounds at once. That is the evidence: no single change, however often it fails, makes a stratum.
// Returns the probability that each word is inherited, or nothing if the words show only one stratum.
std::vector<double> find_strata(const ChangeCode& code, std::span<const Etymology> words, const Outcomes& outcomes);

} // namespace etymon::changes
