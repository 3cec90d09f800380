// A grammar as a linguist checks it: each law with the cognate sets that follow it and those that do not.
#pragma once

#include "etymon/tasks/laws/grammar.hpp"

namespace etymon::laws {

// What one law says of one sound. A set follows it if one of its word pairs does so throughout, and has one site here.
struct Rule {
    std::vector<Sound> source, target;
    std::vector<Site> examples, exceptions;
};

struct Finding {
    std::vector<std::pair<Position, std::vector<int>>> conditions; // the classes, of which one must stand there
    std::vector<Rule> rules;
    std::vector<Rule> parts;   // of a law of compounds: what it does to single sounds
    bool elsewhere = false;    // it is what the laws leave over, and its conditions only describe that
    std::vector<int> after;    // the earlier findings that take words of this environment
    std::vector<Sound> spared; // the other sounds that are found unexplained in this environment
    double bits = 0;           // saved
};

// The laws in their order, then for each sound its most frequent reflex outside all their environments.
std::vector<Finding> findings(const Alignments& alignments, const GrammarSearch& search);

} // namespace etymon::laws
