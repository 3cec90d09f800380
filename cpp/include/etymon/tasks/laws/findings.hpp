// Laws as a linguist checks them: each with the cognate sets that follow it and those that do not.
#pragma once

#include "etymon/models/sound_law.hpp"
#include "etymon/tasks/laws/grammar.hpp"

namespace etymon::laws {

// A mapping with one site for each cognate set: the word pair, and where its columns start and stop. A set follows the
// mapping if one of its word pairs does so throughout.
struct Witnessed : Mapping {
    std::vector<std::array<int, 3>> examples{}, exceptions{};
    // The numbers of the examples, the clearest first: those whose words are most alike, and keep no such sound.
    std::vector<int> ranking{};
};

struct Finding {
    Conditions conditions{};
    Rule rule{};
    std::vector<Witnessed> clauses{};
    std::vector<Witnessed> parts{}; // of a law of compounds: what it does to single sounds
    bool elsewhere = false;         // it is about the sites that are in no law's environment
    int reflexes = 1;               // how many recurring reflexes the sound has there, each a finding
    std::vector<int> after{};       // the findings to which it yields
    std::vector<Sound> spared{};    // the other sounds in the environment, if several sounds get one result
    double bits = 0;                // saved
};

// The laws in their order, and then what each sound is elsewhere. All word pairs bear witness, counted or not.
std::vector<Finding> findings(const Evidence& evidence, const Grammar& grammar);

} // namespace etymon::laws
