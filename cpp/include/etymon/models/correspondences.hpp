// How readily any two sounds answer to one another anywhere in a family, and what that makes one expect of a language.
#pragma once

#include <vector>

#include "etymon/core/inventory.hpp"
#include "etymon/core/sounds.hpp"

namespace etymon {

// The phonetic prior gives one (SoundPrior::correspondences), and the family model a better one.
class Correspondences {
public:
    // All odds are 1, and all sounds have the same chance of loss.
    Correspondences(int sounds, float loss)
        : odds_(static_cast<std::size_t>(sounds) * sounds, 1), losses_(sounds, loss) {}

    int size() const { return static_cast<int>(losses_.size()); }
    // In proportion to P(a, b) / P(a) P(b), for two sounds that are matched. Symmetric and positive.
    float odds(Sound a, Sound b) const { return odds_[a * size() + b]; }
    const float* odds_of(Sound a) const { return &odds_[a * size()]; }
    // The probability that a sound has no counterpart.
    float loss(Sound a) const { return losses_[a]; }

    void set_odds(Sound a, Sound b, double odds) {
        odds_[a * size() + b] = odds_[b * size() + a] = static_cast<float>(odds);
    }
    void set_loss(Sound a, double loss) { losses_[a] = static_cast<float>(loss); }

private:
    std::vector<float> odds_, losses_;
};

// P(reflex | sound) in one language before anything is counted: a loss with the sound's chance of loss, and otherwise
// each letter in proportion to its frequency times its odds. Against a gap, the letters have their frequencies.
class ReflexPrior {
public:
    // A frequency for each letter; that of Inventory::kNone is not used. `family` must outlive the prior.
    ReflexPrior(const Correspondences& family, Inventory inventory, std::vector<float> frequencies);

    const Inventory& inventory() const { return inventory_; }
    float frequency(int letter) const { return frequencies_[letter]; }

    // The probability of each letter, given that the sound is not lost.
    void expect(Sound sound, std::span<float> probabilities) const;

    // Works out what `probability` needs, for all sounds of the family. What the frequencies lack of 1 is left to
    // sounds that the language has not shown yet, at odds of 1.
    void normalize();
    // After `normalize`. The sound may be kGap, or the letter kNone.
    float probability(Sound sound, int letter) const {
        if (sound == kGap) return frequencies_[letter];
        return letter == Inventory::kNone ? loss(sound) : replacement(sound, letter);
    }
    float loss(Sound sound) const { return family_->loss(sound); }
    // P(letter | sound) / P(letter) is this times the odds of the two.
    float scale(Sound sound) const { return scales_[sound]; }
    float replacement(Sound sound, int letter) const {
        return scales_[sound] * family_->odds(sound, inventory_.sound(letter)) * frequencies_[letter];
    }

private:
    const Correspondences* family_;
    Inventory inventory_;
    std::vector<float> frequencies_, scales_;
};

// The share of each letter among the sounds of its language.
std::vector<float> frequencies_of(const Inventory& inventory);

} // namespace etymon
