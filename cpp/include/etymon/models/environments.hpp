// The one search for environments: the conditions under which some parallel changes save most bits.
#pragma once

#include <optional>

#include "etymon/models/phonology.hpp"

namespace etymon {

// The sound at a position is of one of these classes; or, if negated, of none.
struct Condition {
    Position position;
    std::vector<int> classes;
    bool negated = false;
    bool operator==(const Condition&) const = default;
};
// On different positions, in their order. All must be met.
using Conditions = std::vector<Condition>;

bool looks_left(Position position);
bool meets(const Phonology& phonology, const Neighbourhood& around, const Conditions& conditions);
double conditions_bits(const Phonology& phonology, const Conditions& conditions);

// What speaks for a change and what against it: counts of sites, or the bits that it would save and lose.
struct Tally {
    float hits = 0, misses = 0;
    Tally& operator+=(Tally other) { return hits += other.hits, misses += other.misses, *this; }
    friend Tally operator+(Tally a, Tally b) { return a += b; }
    friend Tally operator-(Tally a, Tally b) { return {a.hits - b.hits, a.misses - b.misses}; }
};

// One change on trial: the places where it could apply, and what it saves by applying at some of them.
class Trial {
public:
    struct Site {
        const Neighbourhood* around;
        Tally tally;
    };

    Trial() = default;
    Trial(const Trial&) = default;
    Trial(Trial&&) = default;
    Trial& operator=(const Trial&) = default;
    Trial& operator=(Trial&&) = default;
    virtual ~Trial() = default;

    // In bits. It must be about convex, rise with the hits and fall with the misses. A `lenient` saving leads the way
    // to environments of several conditions, of which none is enough alone.
    virtual double saving(Tally tally, bool lenient) const = 0;
    // Whether a law may have this tally at all.
    virtual bool is_lawful(Tally /*tally*/) const { return true; }

    std::vector<Site> sites;
};

struct EnvironmentOptions {
    double needed = 0;        // bits that the law must save beyond the cost of its conditions and of joining
    double joining_bits = 0;  // the cost of each change after the first
    float fewest_hits = 0;    // of all its changes together
    bool may_be_empty = true; // whether a law may have no condition
    bool may_negate = false;  // one condition
    bool anywhere = false;    // whether the positions `anywhere` are asked about
    int starts = 3;           // of the hill climbing, if none is given
};

struct FoundEnvironment {
    Conditions conditions;
    std::vector<int> members; // the trials that pay their way in it
    double saving;            // less the cost of the conditions and of joining
};

// Hill climbing, from each of `starts`, or without any from the best single conditions.
std::optional<FoundEnvironment> best_environment(const Phonology& phonology, std::span<const Trial* const> trials,
                                                 const EnvironmentOptions& options,
                                                 std::span<const Conditions> starts = {});

// The cost of telling, for each of `sites` in turn, whether it is among the `hits`: log (n + 1) + log C(n, h).
double verdict_bits(int hits, int sites);

} // namespace etymon
