// A mixture of two classes of words over the sounds that vary, fitted by expectation maximisation.
#include "etymon/tasks/changes/strata.hpp"

#include <algorithm>
#include <cmath>

#include "etymon/tasks/changes/variation.hpp"

namespace etymon::changes {
namespace {

constexpr double kPooling = 4; // the weight, in words, that draws an estimate to the more general one
constexpr int kRounds = 30;
constexpr int kLongWord = 13; // sounds; longer words are alike

// There are two strata if they save so many bits, and so many sounds have a change that goes with them so clearly.
constexpr double kLeastBits = 20, kClearScore = 2.3;
constexpr int kFewestSounds = 4;
// Then a change is taken for an early one on weaker evidence: with a fair score if it has this rate among the inherited
// words, and with a weak score if it has twice that rate.
constexpr double kFairScore = 1.5, kWeakScore = 0.3, kLeastRate = 0.15;
// The least rates of an early change in late and in inherited words.
constexpr double kLateRate = 0.05, kInheritedRate = 0.85;
constexpr double kRareChangeOdds = 8; // that a word with a rare change is inherited

using Observation = Variation::Observation;
using Both = std::array<double, 2>; // class 0 is late, and class 1 inherited

// A word is judged by the counts of all the others. The share of each class may depend on the length of the word.
class Mixture {
public:
    Mixture(const Variation& variation, std::span<const Etymology> words)
        : variation_(variation), words_(words), inherited_(words.size(), 0.5) {
        count();
        for (std::size_t w = 0; w < words.size(); ++w) {
            double excess = 0; // of changes in the word over what is usual
            for (const Observation& seen : variation.of_words[w])
                excess += seen.share * (seen.outcome - rate(seen.variable));
            inherited_[w] = 1 / (1 + std::exp(-3 * excess));
        }
        count();
        for (int round = 0; round < kRounds; ++round)
            judge([&](std::size_t w, const Observation& seen) { return ratios(w, seen); });
    }

    // That two classes save against one. Within a syllable one change may condition another, so monosyllables prove
    // nothing.
    double bits() const { return bits_; }

    // For each variable, in standard deviations: how far its change goes with the rest of the evidence in the words.
    std::vector<double> scores() const {
        struct Sums {
            double weight = 0, others = 0, squares = 0, products = 0;
        };
        std::vector<Sums> sums(variation_.sounds.size());
        for (std::size_t w = 0; w < words_.size(); ++w) {
            for (const Observation& seen : variation_.of_words[w]) {
                const Both own = ratios(w, seen);
                const double odds = inherited_[w] / own[1], others = odds / (odds + (1 - inherited_[w]) / own[0]);
                const double weight = words_[w].weight * seen.share;
                Sums& sum = sums[seen.variable];
                sum.weight += weight, sum.others += weight * others, sum.squares += weight * others * others;
                sum.products += weight * others * (seen.outcome - rate(seen.variable));
            }
        }
        std::vector<double> found;
        for (int v = 0; v < std::ssize(sums); ++v) {
            const double spread = sums[v].squares - sums[v].others * sums[v].others / (sums[v].weight + 1e-9);
            found.push_back(sums[v].products / std::sqrt(std::max(spread * rate(v) * (1 - rate(v)), 1e-9)));
        }
        return found;
    }
    // Of the further outcome, in one class.
    double rate(int variable, int stratum) const {
        const Both& counts = counts_[variable][stratum];
        return counts[1] / (counts[0] + counts[1] + 1e-9);
    }

    // Sound change is regular: the inherited words are those that have the `early` changes.
    std::vector<double> inherited(const std::vector<bool>& early) {
        std::vector<Both> rates;
        rates.reserve(early.size());
        for (int v = 0; v < std::ssize(early); ++v)
            rates.push_back({std::max(kLateRate, rate(v, 0)), std::max(kInheritedRate, std::min(rate(v, 1), 0.95))});
        for (int round = 0; round < kRounds; ++round) {
            judge([&](std::size_t, const Observation& seen) {
                Both found{1, 1};
                const Both& own = rates[seen.variable];
                for (int k = 0; k < 2 && early[seen.variable]; ++k)
                    found[k] = std::pow(seen.outcome == 1 ? own[k] : 1 - own[k], std::sqrt(seen.share));
                return found;
            });
        }
        // Changes too rare to be judged are still evidence for the words that have them, and would be lost without
        // these.
        for (std::size_t w = 0; w < words_.size(); ++w)
            if (variation_.innovates[w]) inherited_[w] /= inherited_[w] + (1 - inherited_[w]) / kRareChangeOdds;
        return inherited_;
    }

private:
    int length(std::size_t w) const { return std::min(words_[w].ancestor.size(), kLongWord); }

    void count() {
        counts_.assign(variation_.sounds.size(), {});
        by_length_ = {}, all_ = {};
        for (std::size_t w = 0; w < words_.size(); ++w) {
            for (const int k : {0, 1}) {
                const double weight = words_[w].weight * (k == 1 ? inherited_[w] : 1 - inherited_[w]);
                by_length_[length(w)][k] += weight, all_[k] += weight;
                for (const Observation& seen : variation_.of_words[w])
                    counts_[seen.variable][k][seen.outcome] += weight * seen.share;
            }
        }
    }
    // Of the further outcome, in all words.
    double rate(int variable) const {
        const auto& [late, early] = counts_[variable];
        return (late[1] + early[1]) / (late[0] + late[1] + early[0] + early[1] + 1e-9);
    }
    // How much likelier an observation is in each class than in all words. It tells nothing if late words change more.
    Both ratios(std::size_t w, const Observation& seen) const {
        const auto& [late, early] = counts_[seen.variable];
        const double own = words_[w].weight * seen.share;
        const double common = (late[seen.outcome] + early[seen.outcome] - own + 0.5) /
                              (late[0] + late[1] + early[0] + early[1] - own + 1);
        Both found{};
        for (const int k : {0, 1}) {
            const Both& counts = counts_[seen.variable][k];
            const double part = own * (k == 1 ? inherited_[w] : 1 - inherited_[w]);
            const double probability =
                (counts[seen.outcome] - part + kPooling * common) / (counts[0] + counts[1] - part + kPooling);
            found[k] = std::pow(probability / common, std::sqrt(seen.share));
        }
        return (found[1] > found[0]) == (seen.outcome == 1) ? found : Both{1, 1};
    }
    void judge(const auto& ratios_of) {
        bits_ = 0;
        const double share = (all_[1] + 1) / (all_[0] + all_[1] + 2);
        for (std::size_t w = 0; w < words_.size(); ++w) {
            const double weight = words_[w].weight;
            const Both& alike = by_length_[length(w)];
            const double prior =
                (alike[1] - weight * inherited_[w] + kPooling * share) / (alike[0] + alike[1] - weight + kPooling);
            Both odds{1 - prior, prior};
            for (const Observation& seen : variation_.of_words[w]) {
                const Both own = ratios_of(w, seen);
                odds[0] *= own[0], odds[1] *= own[1];
            }
            if (is_polysyllable(words_[w].ancestor)) bits_ += weight * std::log2(odds[0] + odds[1]);
            inherited_[w] = odds[1] / (odds[0] + odds[1]);
        }
        count();
    }

    const Variation& variation_;
    std::span<const Etymology> words_;
    std::vector<double> inherited_;
    std::vector<std::array<Both, 2>> counts_; // by variable, class and outcome
    std::array<Both, kLongWord + 1> by_length_{};
    Both all_{};
    double bits_ = 0;
};

} // namespace

std::vector<double> find_strata(const ChangeCode& code, std::span<const Etymology> words, const Outcomes& outcomes) {
    if (!are_polysyllabic(words)) return {};
    const Variation variation = variation_of(code, words, outcomes);
    Mixture mixture(variation, words);
    const std::vector<double> scores = mixture.scores();
    SoundSet clear;
    std::vector<bool> early;
    for (int v = 0; v < std::ssize(scores); ++v) {
        if (scores[v] > kClearScore) clear.insert(variation.sounds[v]);
        early.push_back(mixture.rate(v, 1) > (scores[v] > kFairScore   ? kLeastRate
                                              : scores[v] > kWeakScore ? 2 * kLeastRate
                                                                       : 1));
    }
    if (mixture.bits() < kLeastBits || std::ssize(clear.members()) < kFewestSounds) return {};
    return mixture.inherited(early);
}

} // namespace etymon::changes
