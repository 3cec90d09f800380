// A mixture of two classes of words over the sounds that vary, fitted by expectation maximisation.
#include "etymon/tasks/changes/strata.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace etymon::changes {
namespace {

constexpr int kFewest = 3;        // sites of an outcome that varies
constexpr int kDeepest = 4;       // environments within each other
constexpr double kSplitBits = 12; // that an environment must save
constexpr double kPooling = 2;    // the weight, in words, that draws the rates of both classes to the common one
constexpr int kRounds = 25;
constexpr double kLeastBits = 30; // that two strata must save
constexpr double kContrast = 0.4; // between the rates of a change that marks a stratum
constexpr int kFewestMarks = 3;   // different sounds with such a change

struct Site {
    int word, start, outcome;
    Neighbourhood around;
};

// Two outcomes of one sound in one environment.
struct Variable {
    Sound sound;
    std::array<int, 2> outcomes; // the one nearer to the sound first
};

// A word has outcome 0 or 1 of a variable.
struct Observation {
    int start, variable, outcome;
};

// What it saves to code one outcome apart inside an environment and outside it.
class Contrast : public Trial {
public:
    double saving(Tally in, bool /*lenient*/) const override {
        const auto bits = [](Tally tally) {
            return verdict_bits(static_cast<int>(tally.hits), static_cast<int>(tally.hits + tally.misses));
        };
        return in.hits * total.misses > total.hits * in.misses ? bits(total) - bits(in) - bits(total - in) : 0;
    }
    Tally total;
};

class Variation {
public:
    Variation(const ChangeCode& code, std::span<const Etymology> words, const Outcomes& outcomes)
        : of_words(words.size()), code_(code) {
        std::map<Sound, std::vector<Site>> by_sound;
        for (int w = 0; w < std::ssize(words); ++w) {
            const MarkedWord& word = words[w].ancestor;
            const auto is_lost = [&](int i) {
                return i < word.size() && (i < 0 ? false : outcomes[w][i].reflex == kGap);
            };
            for (int i = 0; i < word.size(); ++i) {
                // Several losses in a row, or one at the end, tell of another morpheme and not of another stratum.
                if (is_lost(i) && (is_lost(i - 1) || is_lost(i + 1) || i + 1 == word.size())) continue;
                const bool is_vowel = code.table().is(word.sounds[i], SoundType::vowel);
                const int syllable = is_vowel ? syllable_number(word.marks[i]) : Neighbourhood::kNothing;
                by_sound[word.sounds[i]].push_back(
                    {w, i, outcomes[w][i].number(), {word.sounds, i, i + 1, code.table(), syllable}});
                outcomes_[outcomes[w][i].number()] = outcomes[w][i];
            }
        }
        for (auto& [sound, sites] : by_sound) split(sound, sites, 0);
        for (int w = 0; w < std::ssize(words); ++w) thin(of_words[w]);
    }

    std::vector<Variable> variables;
    std::vector<std::vector<Observation>> of_words;

private:
    // Parts the sites of a sound by environments, so that what varies within a part is not conditioned.
    void split(Sound sound, std::span<Site> sites, int depth) {
        std::map<int, int> counts;
        for (const Site& site : sites) ++counts[site.outcome];
        std::vector<std::pair<int, int>> ranked(counts.begin(), counts.end());
        std::ranges::stable_sort(ranked, std::greater{}, &std::pair<int, int>::second);
        if (ranked.size() < 2 || ranked[1].second < kFewest) return;

        std::optional<FoundEnvironment> best;
        for (std::size_t r = 0; depth < kDeepest && r < std::min<std::size_t>(3, ranked.size()); ++r) {
            Contrast trial;
            for (const Site& site : sites) {
                trial.sites.push_back({&site.around, site.outcome == ranked[r].first ? Tally{1, 0} : Tally{0, 1}});
                trial.total += trial.sites.back().tally;
            }
            const EnvironmentOptions options{
                .needed = best ? best->saving : kSplitBits, .may_be_empty = false, .starts = 1};
            if (auto found = best_environment(code_.phonology(), std::array<const Trial*, 1>{&trial}, options))
                best = std::move(found);
        }
        if (best) {
            const auto outside = std::ranges::stable_partition(
                sites, [&](const Site& site) { return meets(code_.phonology(), site.around, best->conditions); });
            split(sound, {sites.begin(), outside.begin()}, depth + 1);
            split(sound, outside, depth + 1);
            return;
        }
        std::array<int, 2> both{ranked[0].first, ranked[1].first};
        if (departure(sound, both[0]) > departure(sound, both[1])) std::swap(both[0], both[1]);
        for (const Site& site : sites)
            if (site.outcome == both[0] || site.outcome == both[1])
                of_words[site.word].push_back(
                    {site.start, static_cast<int>(variables.size()), site.outcome == both[1] ? 1 : 0});
        variables.push_back({sound, both});
    }

    double departure(Sound sound, int number) {
        const Outcome& outcome = outcomes_[number];
        return code_.fault_bits(sound, outcome.reflex) + (outcome.broken ? code_.fault_bits(kGap, sound) : 0);
    }

    // Keeps what is separate evidence: a sound once in a word, and one of two neighbours that may have changed as one.
    void thin(std::vector<Observation>& observations) {
        std::ranges::sort(observations, {}, &Observation::start);
        std::vector<Observation> kept;
        for (const Observation& next : observations) {
            const Variable& own = variables[next.variable];
            const auto repeats = [&](const Observation& earlier) {
                const Variable& other = variables[earlier.variable];
                const auto loses = [&](const Variable& variable) {
                    return outcomes_[variable.outcomes[1]].reflex == kGap ||
                           outcomes_[variable.outcomes[0]].reflex == kGap;
                };
                return other.sound == own.sound || (earlier.start + 1 == next.start &&
                                                    (code_.table().type(other.sound) == code_.table().type(own.sound) ||
                                                     loses(own) || loses(other)));
            };
            if (std::ranges::none_of(kept, repeats)) kept.push_back(next);
        }
        observations = std::move(kept);
    }

    const ChangeCode& code_;
    std::map<int, Outcome> outcomes_; // by number
};

// Class 0 is late, and class 1 inherited. A word is judged by the counts of all the others.
class Mixture {
public:
    Mixture(const Variation& variation, std::span<const Etymology> words)
        : inherited(words.size(), 0.5), variation_(variation), words_(words) {
        count();
        for (std::size_t w = 0; w < words.size(); ++w) {
            double excess = 0; // of changes in the word over what is usual
            for (const Observation& seen : variation.of_words[w]) excess += seen.outcome - pooled(seen.variable, 1, 0);
            inherited[w] = 1 / (1 + std::exp(-3 * excess));
        }
        for (int round = 0; round < kRounds; ++round) count(), judge();
    }

    // How much more often the inherited words have the further outcome.
    double contrast(int variable) const {
        return rate(variable, 1, 1, 0, pooled(variable, 1, 0)) - rate(variable, 0, 1, 0, pooled(variable, 1, 0));
    }

    std::vector<double> inherited;
    double bits = 0, share = 0;

    void count() {
        counts_.assign(variation_.variables.size(), {});
        double total = 0;
        share = 0;
        for (std::size_t w = 0; w < words_.size(); ++w) {
            const double weight = words_[w].weight;
            total += weight, share += weight * inherited[w];
            for (const auto& [start, variable, outcome] : variation_.of_words[w]) {
                counts_[variable][0][outcome] += weight * (1 - inherited[w]);
                counts_[variable][1][outcome] += weight * inherited[w];
            }
        }
        share = (share + 1) / (total + 2);
    }
    // The probability of an outcome, with the weight `own` taken out of its count.
    double pooled(int variable, int outcome, double own) const {
        const auto& [late, early] = counts_[variable];
        return (late[outcome] + early[outcome] - own + 0.5) / (late[0] + late[1] + early[0] + early[1] - own + 1);
    }
    double rate(int variable, int stratum, int outcome, double own, double common) const {
        const auto& counts = counts_[variable][stratum];
        return (counts[outcome] - own + kPooling * common) / (counts[0] + counts[1] - own + kPooling);
    }
    void judge() {
        bits = 0;
        for (std::size_t w = 0; w < words_.size(); ++w) {
            const double weight = words_[w].weight;
            std::array<double, 2> odds{1 - share, share}; // against the model of one class
            for (const auto& [start, variable, outcome] : variation_.of_words[w]) {
                const double common = pooled(variable, outcome, weight);
                odds[0] *= rate(variable, 0, outcome, weight * (1 - inherited[w]), common) / common;
                odds[1] *= rate(variable, 1, outcome, weight * inherited[w], common) / common;
            }
            bits += weight * std::log2(odds[0] + odds[1]);
            inherited[w] = odds[1] / (odds[0] + odds[1]);
        }
    }

    const Variation& variation_;
    std::span<const Etymology> words_;
    std::vector<std::array<std::array<double, 2>, 2>> counts_; // by variable, class and outcome
};

} // namespace

Strata find_strata(const ChangeCode& code, std::span<const Etymology> words, const Outcomes& outcomes) {
    const Variation variation(code, words, outcomes);
    Mixture mixture(variation, words);
    SoundSet marks;
    for (int v = 0; v < std::ssize(variation.variables); ++v) {
        if (mixture.contrast(v) > kContrast) marks.insert(variation.variables[v].sound);
    }
    if (mixture.bits < kLeastBits || std::ssize(marks.members()) < kFewestMarks)
        return {std::vector<double>(words.size(), 1)};
    return {std::move(mixture.inherited), mixture.bits};
}

} // namespace etymon::changes
