// The family model: the phonetic prior, corrected by the correspondences that recur across all languages.
//
// The odds of a : b are the prior's, times (class ratio)^class_power (sound ratio)^sound_power. A ratio is
// (counted + k) / (expected + k), where the sound ratio expects what the prior and the class ratio do. A set is always
// weighed without its own counts, so that no alignment is evidence for itself.
#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "etymon/models/pairing.hpp"

namespace etymon {

// How far counts move the prior, and how pairs are joined. The strengths are the k above, in sets.
struct Learning {
    double class_power, class_strength, sound_power, sound_strength, gap_power, gap_strength;
    double fixed_weight; // a fixed alignment counts as this many found ones
    // In a multiple alignment a right match is worth 1, a right gap `gap_weight`, and a column saved `column_bonus`.
    double gap_weight, column_bonus;
};

// The data that all rounds of learning share.
struct Family {
    Family(const Corpus& corpus, SoundPrior sound_prior, std::span<const int> fixed, const Learning& constants);

    SoundPrior prior;
    std::vector<VariantSet> sets;
    Learning learning;
};

// The expected steps in a pair of words of one set, by the set's numbers for sounds; a <= b, or b is kGap.
struct StepCount {
    int a, b;
    double count;
};
using SetCounts = std::vector<StepCount>;

// The counts of the sets from `first` on.
struct FamilyCounts {
    std::shared_ptr<const Family> family;
    int first;
    std::vector<SetCounts> sets;
};

// Immutable, so threads may share it. One round of expectation and maximisation is learned({count(0, set_count())}).
class FamilyModel {
public:
    // The prior alone.
    explicit FamilyModel(std::shared_ptr<const Family> family);

    const Family& family() const { return *family_; }
    int set_count() const { return static_cast<int>(family_->sets.size()); }

    FamilyCounts count(int first, int last) const;
    // `parts` must cover the sets in order.
    FamilyModel learned(std::span<const FamilyCounts> parts) const;

    SetOdds odds(int set) const;

    // The counts of all sets, symmetric. Row and column prior.size() are the gap.
    std::vector<double> pooled_counts() const;
    // The odds of all sounds with no set left out, scaled so that those of each sound average 1 over sounds of these
    // positive frequencies.
    Correspondences correspondences(std::span<const double> frequencies) const;

    // For fitting the prior: the log probability of the fixed alignments, a set weighing 1, and its gradient.
    double fixed_likelihood(StepTables& gradient) const;

private:
    void pool();
    double matches(Sound a, Sound b) const;

    std::shared_ptr<const Family> family_;
    std::vector<SetCounts> counts_;
    std::unordered_map<int, double> matches_; // by two sounds, of which most never meet
    std::vector<double> gaps_, matched_;      // by sound; the second is the sum of its matches
    std::vector<double> scales_;              // the prior expects scales_[a] scales_[b] match_odds(a, b)
    std::vector<double> class_matches_, class_expected_, class_matched_;
    double gap_scale_ = 0; // the prior expects gap_scale_ gap_odds(a) gaps for each match of a
};

} // namespace etymon
