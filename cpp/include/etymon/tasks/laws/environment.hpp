// What a sound law costs and saves, and the search for the environment in which a change saves most.
#pragma once

#include <optional>

#include "etymon/tasks/laws/evidence.hpp"

namespace etymon::laws {

inline constexpr int kFewestHits = 3;       // of a law
inline constexpr double kMost = 0.5;        // the share of its sites that a law must exceed
inline constexpr double kNegligible = 1e-6; // bits

// Questions about one position, of which a site must meet one.
using Condition = std::vector<int>;
// Conditions on different positions, all of which a site must meet.
using Environment = std::vector<Condition>;

double environment_bits(const Evidence& evidence, const Environment& environment);

// Those of `sites` that meet an environment.
Sites meeting(const Subject& subject, const Environment& environment, Sites sites);
Sites both(Sites sites, const Sites& others);
Sites without(Sites sites, const Sites& others);
int count(const Sites& sites);

// The prequential cost of telling, for each of `sites`, whether it is among the `hits`.
double verdict_bits(int hits, int sites);
// The cost of reflexes that no law explains: the name and a verdict of each in turn, the most frequent first.
double residue_bits(const Subject& subject, std::vector<int> counts);

// A law holds at most of its sites, and its reflex is not the rule among those that it leaves unexplained.
inline bool is_lawful(int hits, int sites, int hits_left, int sites_left, double share = kMost) {
    return hits > share * sites && (hits_left < 2 || 2 * hits_left <= sites_left);
}

// A subject and one of its reflexes.
struct Change {
    int subject, reflex;
    bool operator==(const Change&) const = default;
};

// The sites of a subject that the laws so far leave unexplained, and how many of them have each reflex.
struct Residue {
    Sites unclaimed; // before its own laws, but after those of compounds
    Sites sites;
    std::vector<int> counts;
    double bits = 0; // of all the subject's reflexes: the laws' verdicts and the residue
};

// One or more parallel changes in one environment. Only compounds have laws without conditions.
struct Law {
    std::vector<Change> changes;
    Environment environment;
    double joining_bits = 0; // the cost of each change after the first
};

// The cost of taking one more change into a law, of so many parallel ones.
double joining_bits(std::size_t changes);

// The law of some of `changes` that saves most when put after all others, if any saves more than `naming_bits`.
// It climbs from `start`, or else from the best single conditions. Each change must hold at over `share` of its sites.
std::optional<Law> best_law(const Evidence& evidence, std::span<const Residue> residues,
                            std::span<const Change> changes, double naming_bits, const Environment& start = {},
                            double share = kMost);

} // namespace etymon::laws
