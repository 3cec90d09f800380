// The one search for environments: the conditions under which some parallel changes save most bits.
#pragma once

#include <bit>
#include <limits>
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

// What conditions cost beyond the naming of their classes, in bits.
struct ConditionCosts {
    // From Position::before on. Neighbours condition most laws. No site has both a tone and an onset.
    std::array<double, Neighbourhood::kPositions> position{2, 2, 5, 5, 4, 3, 6, 6, 6, 6, 4, 3, 3, 6, 6};
    double alternative = 2; // that another class follows in the same condition
    double negation = 3;
    double skipping = 7; // for a condition on the second neighbour without one on the first
    double third = 0;    // for each condition after the second
};

bool looks_left(Position position);
bool meets(const Phonology& phonology, const Neighbourhood& around, const Conditions& conditions);
double conditions_bits(const Phonology& phonology, const Conditions& conditions, const ConditionCosts& costs = {});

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
    // to environments of several conditions, of which none is enough alone. It is never the lower of the two.
    virtual double saving(Tally tally, bool lenient) const = 0;
    // The same for many tallies, for a trial that can do them faster together.
    virtual void savings(std::span<const Tally> tallies, bool lenient, float* found) const {
        for (const Tally tally : tallies) *found++ = static_cast<float>(saving(tally, lenient));
    }
    // Whether a law may have this tally at all.
    virtual bool is_lawful(Tally /*tally*/) const { return true; }

    std::vector<Site> sites;
};

struct EnvironmentOptions {
    double needed = 0;        // bits that the law must save beyond the cost of its conditions and of joining
    double joining_bits = 0;  // the cost of each change after the first
    float fewest_hits = 0;    // of all its changes together
    bool may_be_empty = true; // whether a law may have no condition
    int alternatives = 4;     // classes in one condition, at most
    bool may_negate = false;  // one condition, of one class
    bool anywhere = false;    // whether the positions `anywhere` are asked about
    int starts = 3;           // of the hill climbing, if none is given
    double leeway = 1e9;      // how many bits less than is needed a start may save
    double dearest_class = std::numeric_limits<double>::infinity();      // the bits from which a class is not tried
    double dearest_conditions = std::numeric_limits<double>::infinity(); // the same for all of them together
    ConditionCosts costs{};
    const ClassIndex* classes = nullptr; // those that differ among the sounds at the sites; by default all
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

// The bits saved by coding hits and misses apart inside an environment and outside it; 0 unless it favours the hits.
// It is the inner loop of the search, and has no branch, so that the compiler can do several at once.
class Information {
public:
    explicit Information(Tally all) : all_(all), whole_(entropy(all.hits, all.misses)) {}

    float operator()(float hits, float misses) const {
        const float bits = whole_ - entropy(hits, misses) - entropy(all_.hits - hits, all_.misses - misses);
        const std::int32_t favours = hits * all_.misses > all_.hits * misses ? -1 : 0;
        return std::bit_cast<float>(std::bit_cast<std::int32_t>(bits) & favours);
    }

private:
    // x log2 x, to within 0.0002 x; and 0 for a rest that was rounded to below 0.
    static float x_log_x(float x) {
        const auto given = std::bit_cast<std::int32_t>(x), bits = given & ~(given >> 31);
        const float m = std::bit_cast<float>((bits & 0x7fffff) | 0x3f800000) - 1;
        const float fraction = m + m * (1 - m) * (0.43807325F + m * (-0.23669342F + m * 0.0803073F));
        return std::bit_cast<float>(bits) * (static_cast<float>((bits >> 23) - 127) + fraction);
    }
    static float entropy(float hits, float misses) { return x_log_x(hits + misses) - x_log_x(hits) - x_log_x(misses); }

    Tally all_;
    float whole_;
};

// The cost of telling, for each of `sites` in turn, whether it is among the `hits`: log (n + 1) + log C(n, h).
double verdict_bits(int hits, int sites);

} // namespace etymon
