// A set of laws, and the number of bits that it saves in describing the reflexes.
#pragma once

#include <memory>

#include "etymon/models/environments.hpp"
#include "etymon/tasks/laws/evidence.hpp"

namespace etymon::laws {

// Distant conditions and alternatives are dear, since among so many some fit by chance.
inline constexpr ConditionCosts kCosts{.position = {2, 2, 6, 6, 4, 3, 6, 6, 7, 7, 4, 3, 3, 9, 9}, .alternative = 4};

// What a law says of one source, and its sites in the environment that count.
struct Clause {
    int mapping;
    std::vector<int> hits{}, misses{};
};

// Parallel mappings in one environment. Only those of compounds may go without conditions.
struct Law {
    // `joining` is the cost of each mapping after the first.
    Law(const Evidence& evidence, std::span<const int> mappings, Conditions where, double joining);

    std::vector<int> mappings() const;

    std::vector<Clause> clauses;
    Conditions conditions;
    double joining_bits;
    double bits;      // of all but naming its first mapping
    double share = 0; // of its sites, that are hits
    bool compound;
    bool stands; // it holds at most of its sites, whatever other laws say, and in more than one morpheme
};
using Laws = std::vector<std::shared_ptr<const Law>>;

// What the unexplained sites of a source save if `hits` of them, of one mapping, are explained. It had `own` of `all`.
double relief_bits(const Attested& mapping, int hits, int own, int all);

// Each law in turn gives a verdict on the sites in its environment: those of compounds first, then the most reliable.
// The reflexes that none explains are coded by their frequencies. Immutable.
class Grammar {
public:
    static constexpr int kNone = -1;
    static constexpr int kMostYields = 2; // the earlier laws whose hits are no exceptions to a law

    Grammar(const Evidence& evidence, Laws laws);

    const Laws& laws() const { return laws_; }
    // Against having no law.
    double saving() const { return saving_; }
    // The cost of saying which mapping a law makes.
    double naming_bits(bool compound) const { return compound ? 2 * naming_bits_ : naming_bits_; }
    // The laws to which one yields. They yield to none, so there are no chains.
    const std::vector<int>& after(int law) const { return after_[law]; }
    // The law that explains a site, or some part of it; or kNone.
    int explainer(int site) const;
    // How many sites that count are unexplained, of a simple mapping or of all that its source has.
    int left(int mapping) const { return left_[mapping]; }
    int left_of_source(int mapping) const { return left_of_source_[evidence_->mappings[mapping].from]; }
    // Of a simple mapping, at the sites that are in no law's environment.
    Tally elsewhere(int mapping) const;

    Grammar with(std::shared_ptr<const Law> law) const;
    // Without a law, or only one of its mappings.
    Grammar without(int law, int mapping = kNone) const;
    // Without the mappings that fail at most of their sites or are the rule elsewhere too, and the laws with few hits.
    Grammar lawful() const;

private:
    void choose_yields(int law);
    void apply(int law);
    void explain(int site, int law);

    const Evidence* evidence_;
    Laws laws_;
    std::vector<std::vector<int>> after_;
    std::vector<int> explainers_; // by simple site
    std::vector<bool> governed_;  // whether it is in the environment of some law
    std::vector<int> left_, left_of_source_;
    std::pair<int, int> unlawful_{kNone, kNone}; // a law, and the mapping at fault or kNone
    double naming_bits_, saving_ = 0;
};

} // namespace etymon::laws
