// The sounds of all lineages by the branch that they pass through, and the length of their description.
//
// The reflexes of one sound on one branch are coded one after another, the commonest first. Each costs its name, by
// the prior over changes, and then a yes or no for every word that is left, in whichever kind of environment makes
// that cheapest. The code of a yes or no expects an environment to be nearly all yes or all no, so a regular change
// costs little whatever the number of its words, and a split without a condition costs something for each.
#pragma once

#include <vector>

#include "etymon/core/inventory.hpp"
#include "etymon/tasks/reconstruct/lineage.hpp"

namespace etymon::reconstruction {

// A column of a lineage, on the branch above one of its nodes. It holds until the lineage's next `find_places`.
struct Site {
    Lineage* lineage;
    const Sound *child, *parent;
    const Place* place; // in the parent

    int node() const { return static_cast<int>(child - lineage->sounds.data()) / lineage->width(); }
    int column() const { return static_cast<int>(child - lineage->sounds.data()) % lineage->width(); }
};

// Nats in fixed point. Their sum does not depend on the order of the terms, so equally good environments tie.
using FixedNats = std::int64_t;

// How many sites stand in each environment, and by kind the cost of a no for all of them.
struct EnvironmentTotals {
    std::vector<int> counts;
    std::array<FixedNats, kEnvironments.size()> all_no{};
};

// The sites of one branch.
class Sites {
public:
    // The sounds of the parent, the gap first.
    const Inventory& sounds() const { return sounds_; }
    // The reference holds until a sound is asked for that is new.
    std::vector<Site>& of(Sound sound) {
        if (sounds_.letter(sound) == Inventory::kUnknown) add(sound);
        return by_letter_[sounds_.letter(sound)];
    }
    // With the empty ones, for the gap.
    std::size_t count(Sound sound) { return of(sound).size() + (sound == kGap ? empty.size() : 0); }
    // Keeps the memory.
    void clear();

    // The columns that are empty at every node. They only say where nothing was inserted.
    std::vector<const Place*> empty;

private:
    void add(Sound sound);

    Inventory sounds_;
    std::vector<std::vector<Site>> by_letter_{1};
};

// Which lineages pass through each branch as evidence for changes. Threads may share it.
class SiteIndex {
public:
    SiteIndex(std::span<Lineage> lineages, const Tree& tree);

    // Those of the branch above a node of the tree.
    void gather(int node, Sites& sites) const;

private:
    struct Passage {
        int lineage, node;
    };

    std::span<Lineage> lineages_;
    std::vector<std::vector<Passage>> passages_; // by node of the tree
    std::vector<int> columns_;                   // of each lineage: those with a sound, and then the empty ones
    std::vector<std::array<int, 3>> bounds_;     // of these two runs
};

// One reflex of a sound, as it was coded.
struct Reflex {
    static constexpr int kAnywhere = -1;
    Sound sound;
    int count, kind; // of environment
    int foreseen;    // how many of them stand in environments that nearly always have it
    double anywhere; // what `spread` would be without an environment
    double spread;   // the nats spent on saying which words have it
};

// Each thread needs its own.
class ReflexCode {
public:
    explicit ReflexCode(const ChangePrior& prior);

    // In nats, for those of the sites whose parent now has `sound`. `kept` saves counting the branch's sites of that
    // sound again: give it empty at first, and again when their list has changed.
    double length(Sound sound, Sites& branch, std::span<const Site> more = {}, EnvironmentTotals* kept = nullptr);
    // Those of the last call, but for the sound itself.
    const std::vector<Reflex>& reflexes() const { return reflexes_; }

private:
    using Places = std::span<const Place* const>;

    void prepare(std::size_t sites);
    void count(const Place& place);
    void count(Sound sound, Sites& branch, EnvironmentTotals* kept);
    void take_out(Places places);
    std::pair<double, int> best_environment(Places places);
    void choose_environment(Reflex& reflex, bool is_last);

    const ChangePrior& prior_;
    // By n: the logarithms of the beta prior's counts plus n, and the sums of those below n.
    std::vector<std::int32_t> log_yes_, log_no_, log_all_;
    std::vector<FixedNats> yes_{0}, no_{0}, all_{0};
    EnvironmentTotals totals_;
    std::vector<int> hits_;                          // by environment
    std::vector<std::vector<const Place*>> changed_; // by reflex + 1
    std::vector<const Place*> gone_, come_, sure_, unsure_;
    std::vector<const Site*> odd_; // those that have changed, gone or come
    std::vector<Place> places_;
    std::vector<Reflex> reflexes_;
};

} // namespace etymon::reconstruction
