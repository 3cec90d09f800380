// What becomes of each sound on one branch: the probabilities that go with the description of its sites.
#pragma once

#include "etymon/core/counts.hpp"
#include "etymon/tasks/reconstruct/sites.hpp"

namespace etymon::reconstruction {

// Immutable. The counts are of the sites as they were when it was made.
class BranchModel {
    static constexpr int kMostConditions = 4;
    static constexpr Smoothing kAnyReflex{3}, kInEnvironment{0.5F};
    struct Weighted {
        Sound reflex;
        float weight;
    };

public:
    static constexpr Sound kUncounted = -2;

    // The probability of each reflex of one sound in one place.
    class Reflexes {
    public:
        // Σ P(reflex) × value(reflex). `of_changes` is Σ ChangePrior::change(sound, reflex) × value(reflex) over the
        // reflexes other than the sound itself.
        template <class Value>
        float mean(Value value, float of_changes) const {
            float counted = 0, conditioned = 1e-20F;
            for (const auto [reflex, count] : others_) counted += (count - (reflex == own_ ? 1 : 0)) * value(reflex);
            for (int k = 0; k < count_; ++k) conditioned += conditioned_[k].weight * value(conditioned_[k].reflex);
            const float general = (1 - rate_) * value(sound_) + rate_ * of_changes;
            return conditioned + left_ * estimate(counted, total_, general, kAnyReflex);
        }

    private:
        friend BranchModel;
        Sound sound_, own_;
        float rate_, left_, total_;
        int count_;
        std::array<Weighted, kMostConditions> conditioned_;
        std::span<const Weighted> others_;
    };

    // The prior alone.
    BranchModel() = default;
    BranchModel(Sites& sites, const SoundTable& table, ReflexCode& code);

    // A set of sounds in which several share a bit.
    static std::uint64_t bit(Sound sound) { return 1ULL << ((sound + 1) & 63); }
    // Where none of its counted `reflexes` has a value, a sound's `mean` is `share` × rate × `of_changes`. Without any
    // site, it is (1 - rate) × value(sound) more. A sound with conditions has all bits.
    struct Outline {
        std::uint64_t reflexes = 0;
        float share = 1;
    };
    const Outline& outline(Sound sound) const { return sources_[sounds_.letter(sound) + 1].outline; }
    float rate(Sound sound) const { return rates_[sound == kGap]; }

    // `own` is the reflex with which this very site was counted: it is no evidence for itself.
    Reflexes reflexes(Sound sound, const Place& place, Sound own) const {
        const SoundCounts& source = sources_[sounds_.letter(sound) + 1];
        Reflexes found; // NOLINT(cppcoreguidelines-pro-type-member-init): it is filled below
        found.sound_ = sound, found.rate_ = rate(sound), found.left_ = 1, found.count_ = source.conditions;
        for (int k = 0; k < source.conditions; ++k) {
            const Condition& condition = conditions_[source.first_condition + k];
            const auto [yes, all] = answers_[condition.start + place[condition.kind]];
            const float share = estimate(yes - (own == condition.reflex ? 1.0F : 0.0F),
                                         all - (own != kUncounted ? 1.0F : 0.0F), condition.share, kInEnvironment);
            found.conditioned_[k] = {condition.reflex, found.left_ * share};
            found.left_ *= 1 - share;
            if (own == condition.reflex) own = kUncounted;
        }
        found.others_ = std::span(others_).subspan(source.first_other, source.others);
        found.own_ = own;
        found.total_ = source.total - (own != kUncounted ? 1.0F : 0.0F);
        return found;
    }

private:
    static constexpr float kChangeRate = 0.15F, kInsertionRate = 0.01F;

    // A site answers yes or no to each condition of its sound in turn, up to its first yes. Without one it is among the
    // others.
    struct Condition {
        Sound reflex;
        int kind;
        int start; // in `answers_`, less the first number of its kind of environment
        float share;
    };
    struct Answers {
        float yes = 0, all = 0;
    };
    struct SoundCounts {
        int first_condition = 0, conditions = 0, first_other = 0, others = 0;
        float total = 0; // of the others
        Outline outline;
    };

    void count(Sound sound, Sites& sites, std::span<const Reflex> reflexes, std::span<const int> starts);

    std::array<float, 2> rates_{kChangeRate, kInsertionRate}; // of sounds, and of gaps
    Inventory sounds_;
    std::vector<SoundCounts> sources_{2}; // for a sound that was not seen, and then by letter
    std::vector<Condition> conditions_;
    std::vector<Answers> answers_; // by condition and environment
    std::vector<Weighted> others_; // with their counts
};

} // namespace etymon::reconstruction
