// What became of each sound on each branch: the length of its description, and the probabilities that go with it.
//
// The reflexes of one sound on one branch are coded one after another, the commonest first. Each costs its name, by
// the prior over changes, and then a yes or no for every word that is left, in whichever kind of environment makes
// that cheapest. The code of a yes or no expects an environment to be nearly all yes or all no, so a regular change
// costs little whatever the number of its words, and a split without a condition costs something for each.
#pragma once

#include <map>
#include <vector>

#include "etymon/core/counts.hpp"
#include "etymon/tasks/reconstruct/lineage.hpp"

namespace etymon::reconstruction {

// A column of a lineage, on the branch above one of its nodes.
struct Site {
    Lineage* lineage;
    Sound *child, *parent;
    int column;
    Place place; // in the parent

    int node() const { return static_cast<int>(child - &lineage->at(0, column)); }
};

// The sites of one branch, by the parent's sound.
using Sites = std::map<Sound, std::vector<Site>>;

// For each node of the tree, the sites of the branch above it that are evidence for changes.
std::vector<Sites> gather_sites(std::span<Lineage> lineages, int nodes);

// One reflex of a sound, as it was coded.
struct Reflex {
    static constexpr int kAnywhere = -1;
    Sound sound;
    int count, kind; // of environment
    double spread;   // the nats spent on saying which words have it
};

class ReflexCode {
public:
    explicit ReflexCode(const ChangePrior& prior);

    // In nats, for those of the sites whose parent now has `sound`.
    double length(Sound sound, std::span<const Site> sites, std::span<const Site> more = {});
    // Those of the last call, but for the sound itself.
    const std::vector<Reflex>& reflexes() const { return reflexes_; }

private:
    double yes_or_no(int yes, int all) const { return all_[all] - yes_[yes] - no_[all - yes]; }
    void choose_environment(Reflex& reflex);

    const ChangePrior& prior_;
    std::array<int, kEnvironments.size() + 1> starts_;
    std::vector<double> yes_{0}, no_{0}, all_{0};    // logarithms of rising factorials
    std::vector<int> totals_, hits_;                 // by environment
    std::vector<std::vector<const Place*>> changed_; // by reflex + 1
    std::vector<Reflex> reflexes_;
};

class BranchModel {
    struct Condition {
        Sound reflex;
        int kind;
        float share;
    };
    static constexpr int kMostConditions = 4;

public:
    // The probability of each reflex of one sound in one place.
    class Reflexes {
    public:
        float operator()(Sound reflex) const;

    private:
        friend BranchModel;
        const ChangePrior* prior_ = nullptr;
        Sound sound_ = kGap;
        float rate_ = 0, left_ = 1;
        int count_ = 0;
        std::array<std::pair<Sound, float>, kMostConditions> conditioned_{};
        Counts::Row others_;
    };

    // With no sites it is the prior alone.
    BranchModel(const ChangePrior& prior, std::span<const Sites> sites);

    Reflexes reflexes(int node, Sound sound, const Place& place) const;
    // Adds one column of a lineage to the counts, or with a weight of -1 takes it out.
    void count(const Lineage& lineage, int column, float weight);

private:
    struct Branch {
        float change_rate, insertion_rate;
        std::vector<std::vector<Condition>> conditions; // by sound + 1
    };

    std::span<const Condition> conditions(int node, Sound sound) const;
    void count(int node, Sound sound, Sound reflex, const Place& place, float weight);

    const ChangePrior& prior_;
    std::vector<Branch> branches_;
    Counts counts_;
};

} // namespace etymon::reconstruction
