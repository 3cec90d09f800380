// A list of changes as a linguist checks it: the words for and against each, the orderings, and the late words.
#pragma once

#include <functional>

#include "etymon/tasks/changes/derivations.hpp"

namespace etymon::changes {

// Words are named by their places in `words`, and changes by theirs in `changes`.
struct Account {
    struct Entry {
        SoundLaw law; // without mappings, if it is the user's next own change
        Rule rule;
        bool morphology = false;
        double bits = 0; // that it saves in the inherited words, less its own cost
        // The inherited words that are nearer to the attested form for it, and those that have another outcome there.
        std::vector<int> examples{}, exceptions{};
    };
    // A word that comes out as `otherwise`, and worse, unless one change precedes another.
    struct Ordering {
        int earlier, later, word;
        std::vector<Sound> otherwise;
    };
    struct Fate {
        std::vector<Sound> derived; // by all the changes
        double fault_bits = 0;
        double inherited = 1;                                    // its probability
        std::vector<std::pair<int, std::vector<Sound>>> steps{}; // each change that alters it, and what that leaves
        std::vector<int> skipped{};                              // the changes that a late word did not undergo
    };

    std::vector<Entry> changes;
    std::vector<Ordering> orderings;
    std::vector<Fate> words;
    std::vector<int> word_of; // for each pair given; equal pairs are one word
    Stress stress = Stress::none;
};

// First gives `list` the order of a grammar, as far as its words leave that free: the ancestor's endings, the
// changes that late words skip, the other changes, the daughter's affixes. `inherited` has a probability for each of
// `words`.
Account account_for(Derivations& list, std::vector<Etymology> words, std::span<const double> inherited,
                    const std::function<void()>& pause);

} // namespace etymon::changes
