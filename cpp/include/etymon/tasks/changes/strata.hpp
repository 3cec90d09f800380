// Telling inherited words from those that came late, such as learned words and loans.
#pragma once

#include "etymon/tasks/changes/outcomes.hpp"

namespace etymon::changes {

// Where a sound has two outcomes in one environment, a late word tends to have the one nearer to the ancestor, and to
// have it for all its sounds at once. That is the evidence: no single change, however often it fails, makes a stratum.
struct Strata {
    std::vector<double> inherited; // the probability for each word; all 1 if there is one stratum
    double bits = 0;               // that two strata save in coding the outcomes of words left out
};

Strata find_strata(const ChangeCode& code, std::span<const Etymology> words, const Outcomes& outcomes);

} // namespace etymon::changes
