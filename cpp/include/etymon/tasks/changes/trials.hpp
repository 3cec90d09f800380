// What a mapping would save or lose at each of its sites, if it were made at some place in the list.
#pragma once

#include "etymon/tasks/changes/candidates.hpp"

namespace etymon::changes {

// The tally of a site is in bits of faults, with all later changes applied and the word aligned again.
//
// Faults have fixed costs, so among sounds that go either way half the time any chance environment would seem to save
// many bits. An environment is therefore judged mainly by how much it tells about which sites change.
class MappingTrial : public Trial {
public:
    // `site_bits` is the tally of one site that counts in full.
    MappingTrial(std::vector<Site> own, double site_bits);

    // A lenient saving weighs the misses so that all sites together break even.
    double saving(Tally tally, bool lenient) const override;
    void savings(std::span<const Tally> tallies, bool lenient, float* found) const override;
    double site_bits() const { return site_bits_; }

private:
    double site_bits_;
    Tally total_;
    Information information_{{}};
};

// The trials at one place of a list. It holds until the list is edited.
class Trials {
public:
    // Without the changes that `edit` removes, none of which may come before `edit.at`. If `quick`, it is taken for
    // granted that a mapping spoils a word that is right, and that stray sounds do the same harm at the same site.
    Trials(const Derivations& derivations, Edit edit, bool quick);

    struct Found {
        SoundLaw law;
        double saving; // in faults, less the cost of the law
    };
    // The best law of some of these candidates, which have one reach and different sources, if it saves anything.
    // The search climbs from `starts`, or from so many single conditions. With `as_one` the law has all or none.
    std::optional<Found> best_law(std::span<const Candidate> candidates, std::span<const Conditions> starts = {},
                                  int climbs = 2, bool as_one = false);
    // A first look for mappings that mend `faults` bits at a few of very many sites, as most strays in a long list do.
    // It takes every site where they may mend anything, and only a sample of the others.
    bool may_have_law(std::span<const Candidate> candidates, double faults, int climbs);

private:
    struct Tried {
        MappingTrial trial;
        std::vector<float> savings; // at each site, with all words counted in full
    };
    struct Occurrence {
        int word, start;
        float weight, share;
        Signature attested;
        // Whether a stray consonant (0) or vowel (1), which the attested word lacks, was seen to do nothing but harm
        // here.
        std::array<bool, 2> spoilt;
        Neighbourhood around;
    };

    std::vector<Occurrence>& occurrences(const Candidate& candidate);
    // Of the sites that cannot gain, one in `stride` stands for all.
    const Tried& of(const Candidate& candidate, int stride);
    std::optional<Found> search(std::span<const Candidate> candidates, std::span<const Tried* const> tried,
                                std::span<const Conditions> starts, int climbs, bool as_one) const;
    double saving_at(const Occurrence& occurrence, const Mapping& mapping);

    const Derivations& derivations_;
    Edit edit_;
    bool quick_;
    std::vector<const Derivations::Stage*> forms_; // of each word at the place
    std::vector<double> fault_bits_; // of each word without the removed changes; negative until it is needed
    std::map<Candidate, std::vector<Occurrence>> occurrences_;
    std::map<std::pair<Candidate, int>, Tried> trials_; // by their strides too
    Lattice lattice_;
};

} // namespace etymon::changes
