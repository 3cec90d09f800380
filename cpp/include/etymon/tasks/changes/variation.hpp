// The sounds that have two outcomes in one environment, and which of them each word has.
#pragma once

#include "etymon/tasks/changes/outcomes.hpp"

namespace etymon::changes {

// A variable is a sound in an environment where it may have a nearer outcome (0) or a further one (1).
struct Variation {
    struct Observation {
        int start, variable, outcome;
        double share; // as in Etymology::shares
    };

    std::vector<Sound> sounds; // of each variable
    // What is separate evidence: a sound once in a word, and one of two neighbours that may have changed as one.
    std::vector<std::vector<Observation>> of_words;
    // For each word: whether it has some further outcome that is in the minority, however rare.
    std::vector<bool> innovates;
};

Variation variation_of(const ChangeCode& code, std::span<const Etymology> words, const Outcomes& outcomes);

} // namespace etymon::changes
