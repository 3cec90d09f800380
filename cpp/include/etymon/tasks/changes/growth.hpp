// Adding changes to a list, the most useful first.
#pragma once

#include <functional>
#include <set>

#include "etymon/tasks/changes/trials.hpp"

namespace etymon::changes {

// In each round the faults suggest mappings, both for the ancestor's words and for the derived ones. So a change can
// also go before those that would destroy its environment.
class Growth {
public:
    // `pause` is called often, and may throw to stop the work.
    Growth(Derivations& derivations, bool affixes, bool thorough, const std::function<void()>& pause);

    // Adds those changes that save at least half as much as the best, but no more than `most`. Returns what the best
    // was worth, or 0 if none saves anything.
    double round(int most = std::numeric_limits<int>::max());
    // After other edits of the list: what was not worth adding may now be.
    void forget() { known_.clear(); }
    // All the mappings that faults have suggested, by their series.
    const std::map<SeriesKey, std::set<Mapping>>& series() const { return series_; }

private:
    // Where a change is tried: as early or as late as the ancestor's sounds allow, or on the derived words.
    enum class When : std::uint8_t { first, last, end };
    // One mapping, or a series of them.
    struct Lead {
        When when;
        std::vector<Candidate> candidates;
        std::vector<int> key; // which stays the same from round to round
        double faults;        // that they might mend, in bits
        double worth;         // at most; and once it is tried, at all
        SoundLaw law{};
    };
    struct Known {
        double faults, worth;
    };

    // What holds of a mapping in every round.
    struct Facts {
        double fault_bits, naming_bits;
        bool listed = false;                    // in `series_`
        std::vector<const SeriesKey*> series{}; // where it is
    };

    void add_leads(When when, std::vector<Lead>& leads);
    std::pair<int, int> room_for(const Lead& lead) const;
    bool clear_way(const Lead& lead);
    bool adopt(const Lead& lead, int tried_at);
    double edits(const Mapping& mapping);

    Derivations& derivations_;
    bool affixes_, thorough_;
    const std::function<void()>& pause_;
    std::map<std::vector<int>, Known> known_;
    std::map<Mapping, Facts> facts_;
    std::map<SeriesKey, std::set<Mapping>> series_;
    std::set<std::pair<const Change*, int>> fixed_; // the changes that could not be moved up to a place in this round
    Lattice lattice_;
};

} // namespace etymon::changes
