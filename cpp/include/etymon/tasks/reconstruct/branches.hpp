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
#include "etymon/core/inventory.hpp"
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

// The sites of one branch.
struct Sites {
    std::map<Sound, std::vector<Site>> by_sound; // of the parent
    // The columns that are empty at every node only say where nothing was inserted, so they are just counted:
    std::vector<int> empty; // by environment
    int all_empty = 0;
};

// For each node of the tree, the sites of the branch above it that are evidence for changes.
std::vector<Sites> gather_sites(std::span<Lineage> lineages, const Tree& tree, const SoundTable& table);

// One reflex of a sound, as it was coded.
struct Reflex {
    static constexpr int kAnywhere = -1;
    Sound sound;
    int count, kind; // of environment
    int foreseen;    // how many of them stand in environments that nearly always have it
    double anywhere; // what `spread` would be without an environment
    double spread;   // the nats spent on saying which words have it
};

class ReflexCode {
public:
    explicit ReflexCode(const ChangePrior& prior);

    // In nats, for those of the sites whose parent now has `sound`.
    double length(Sound sound, const Sites& branch, std::span<const Site> more = {});
    // Those of the last call, but for the sound itself.
    const std::vector<Reflex>& reflexes() const { return reflexes_; }

private:
    double yes_or_no(int yes, int all) const { return all_[all] - yes_[yes] - no_[all - yes]; }
    std::pair<double, int> best_environment(std::span<const Place* const> places);
    void choose_environment(Reflex& reflex);

    const ChangePrior& prior_;
    std::array<int, kEnvironments.size() + 1> starts_;
    std::vector<double> yes_{0}, no_{0}, all_{0};            // logarithms of rising factorials
    std::vector<int> totals_, hits_;                         // by environment
    std::array<std::vector<int>, kEnvironments.size()> met_; // by kind, those with a total
    std::vector<std::vector<const Place*>> changed_;         // by reflex + 1
    std::vector<const Place*> sure_, unsure_;
    std::vector<Reflex> reflexes_;
};

// Immutable. The counts are of the sites as they were when it was made.
class BranchModel {
    static constexpr int kMostConditions = 4;

public:
    static constexpr Sound kUncounted = -2;

    // The probability of each reflex of one sound in one place.
    class Reflexes {
    public:
        float operator()(Sound reflex) const {
            const float general = reflex == sound_ ? 1 - rate_ : rate_ * prior_->change(sound_, reflex);
            const float count = others_.count(reflex + 1) - static_cast<float>(reflex == own_);
            float probability = left_ * estimate(count, total_, general, kAnyReflex);
            for (int k = 0; k < count_; ++k)
                if (conditioned_[k].first == reflex) probability += conditioned_[k].second;
            return probability + 1e-20F;
        }

    private:
        friend BranchModel;
        static constexpr Smoothing kAnyReflex{3};
        const ChangePrior* prior_ = nullptr;
        Sound sound_ = kGap, own_ = kUncounted;
        float rate_ = 0, left_ = 1, total_ = 0;
        int count_ = 0;
        std::array<std::pair<Sound, float>, kMostConditions> conditioned_{};
        Counts::Row others_;
    };

    // With no sites it is the prior alone.
    BranchModel(const ChangePrior& prior, std::span<const Sites> sites);

    // `own` is the reflex with which this very site was counted: it is no evidence for itself.
    Reflexes reflexes(int node, Sound sound, const Place& place, Sound own) const;

private:
    struct Condition {
        Sound reflex;
        int kind;
        float share;
    };
    struct Branch {
        float change_rate = 0, insertion_rate = 0;
        Inventory sounds;                                  // those with conditions, and the gap
        std::vector<std::vector<Condition>> conditions{1}; // by their letters
    };

    std::span<const Condition> conditions(int node, Sound sound) const;
    void count(int node, Sound sound, const Sites& sites);

    const ChangePrior& prior_;
    std::vector<Branch> branches_;
    Counts counts_;
};

} // namespace etymon::reconstruction
