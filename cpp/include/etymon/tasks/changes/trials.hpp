// What a mapping would save or lose at each of its sites, if it were made at some place in the list.
#pragma once

#include "etymon/tasks/changes/candidates.hpp"

namespace etymon::changes {

// The tally of a site is in bits of faults, with all later changes applied and the word aligned again.
class MappingTrial : public Trial {
public:
    double saving(Tally tally, bool lenient) const override {
        return tally.hits - (lenient ? leniency : 1) * tally.misses;
    }

    Tally total;
    double leniency = 1; // the weight of misses at which all sites together break even
};

// The trials at one place of a list. It holds until the list is edited.
class Trials {
public:
    // Without the changes that `edit` removes, none of which may come before `edit.at`. If `quick`, it is taken for
    // granted that a mapping spoils a word that is right.
    Trials(const Derivations& derivations, Edit edit, bool quick);

    const MappingTrial& of(const Candidate& candidate);

    struct Found {
        SoundLaw law;
        double saving; // with a morpheme that recurs counted once, and less the cost of the law
    };
    // The best law of some of these candidates, which have one reach and different sources, if it saves anything.
    std::optional<Found> best_law(std::span<const Candidate> candidates, std::span<const Conditions> starts = {},
                                  int climbs = 2);

private:
    struct Occurrence {
        int word, start;
        float weight;
        Neighbourhood around;
    };

    const std::vector<Occurrence>& occurrences(const Candidate& candidate);
    double saving_at(const Occurrence& occurrence, const Mapping& mapping);

    const Derivations& derivations_;
    Edit edit_;
    bool quick_;
    std::vector<double> fault_bits_; // of each word without the removed changes; negative until it is needed
    std::map<Candidate, std::vector<Occurrence>> occurrences_;
    std::map<Candidate, MappingTrial> trials_;
    MarkedWord changed_;
};

} // namespace etymon::changes
