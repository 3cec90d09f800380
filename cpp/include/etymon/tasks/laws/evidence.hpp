// The evidence for the laws of two languages: each place in the source words, what stands around it, and its reflex.
#pragma once

#include "etymon/core/aligned_sets.hpp"
#include "etymon/models/phonology.hpp"

namespace etymon::laws {

inline constexpr int kFewestHits = 3; // of a law

// A simple site is a sound of a source word, or a place between two, where sounds may be inserted. A compound site is
// several simple ones side by side: a cluster (nt > d), or a sound with the places beside it (o > uo).
struct Site {
    int pair, start, stop; // the word pair, and its columns
    int first, last;       // the simple sites in it, itself if it is one
    int mapping;
    bool counts; // as evidence. Variants, repeated morphemes and whole affixes that come or go do not.
    Neighbourhood around;
};

// A sound, a compound or the place between sounds, and where it stands.
struct Source {
    bool compound;
    std::vector<int> sites, counted, mappings;
};

struct Attested : Mapping {
    int from;      // its Source
    int example;   // its first site
    int count = 0; // of its sites that count

    bool is_change() const { return source != result; }
};

// It points into the aligned sets and the phonology.
struct Evidence {
    // Throws std::invalid_argument for a language or a sound out of range.
    Evidence(const AlignedSets& aligned, int source, int target, const Phonology& known);

    const Source& source_of(int mapping) const { return sources[mappings[mapping].from]; }
    // Calls visit(simple site) for a simple site itself, or for the sounds and insertions in a compound one.
    template <class Visit>
    void for_each_part(int site, Visit visit) const {
        const Site& whole = sites[site];
        for (int k = whole.first; k <= whole.last; ++k)
            if (k == site || (whole.start < sites[k].stop && sites[k].start < std::min(whole.stop, sites[k].stop)))
                visit(k);
    }
    // Whether nearly all these sites lie in one string of four sounds, or of three and the edge of the word.
    bool is_one_morpheme(std::span<const int> some) const;

    const Corpus& corpus;
    const Phonology& phonology;
    std::vector<AlignedPair> pairs;
    std::vector<double> unlikeness; // of each pair: the share of its columns that differ, where a gap counts twice
    std::vector<Site> sites;        // the simple ones first, in spoken order within each pair
    int simple_sites = 0;
    std::vector<Source> sources;
    std::vector<Attested> mappings;
};

} // namespace etymon::laws
