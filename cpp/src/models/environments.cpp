// What conditions cost and mean, and the hill climbing over them.
#include "etymon/models/environments.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "etymon/core/codes.hpp"

namespace etymon {
namespace {

constexpr int kPositions = Neighbourhood::kPositions;
constexpr double kConditionBits = 1; // that another condition follows
constexpr int kMostConditions = 4, kHalvings = 4;
constexpr double kPlainBits = 4.5; // the second vowel serves to count syllables, so only V and # are asked of it
constexpr double kNever = -std::numeric_limits<double>::infinity();
constexpr double kNegligible = 1e-3; // bits; tallies are sums of floats

bool meets(const NaturalClasses& classes, const Neighbourhood& around, const Condition& condition) {
    const auto fits = [&](Sound sound) {
        return std::ranges::any_of(condition.classes, [&](int number) { return classes.contains(number, sound); });
    };
    if (!Neighbourhood::is_anywhere(condition.position))
        return fits(around.at(condition.position)) != condition.negated;
    return std::ranges::any_of(around.side(condition.position), fits);
}

// All but the cost of the classes.
double frame_bits(const Conditions& conditions, const ConditionCosts& costs) {
    std::array<bool, kPositions> asked{};
    double bits = conditions.size() > 2 ? costs.third * static_cast<double>(conditions.size() - 2) : 0;
    for (const auto& [position, classes, negated] : conditions) {
        asked[Neighbourhood::index(position)] = !negated;
        bits += kConditionBits + costs.position[Neighbourhood::index(position)] + (negated ? costs.negation : 0);
    }
    for (const int side : {0, 1}) bits += asked[side + 2] && !asked[side] ? costs.skipping : 0;
    return bits;
}

bool can_be_negated(Position position) {
    return position <= Position::after || position == Position::vowel_after || position == Position::tone ||
           position == Position::onset;
}

// x log2 x, to within 0.0002 x. It is the inner loop of the search for environments.
float x_log_x(float x) {
    if (x <= 0) return 0;
    const auto bits = std::bit_cast<std::uint32_t>(x);
    const float m = std::bit_cast<float>((bits & 0x7fffffU) | 0x3f800000U) - 1;
    const float fraction = m + m * (1 - m) * (0.43807325F + m * (-0.23669342F + m * 0.0803073F));
    return x * (static_cast<float>(static_cast<int>(bits >> 23U) - 127) + fraction);
}

float entropy(Tally tally) { return x_log_x(tally.hits + tally.misses) - x_log_x(tally.hits) - x_log_x(tally.misses); }

struct Candidate {
    Conditions conditions;
    double score = kNever; // the saving less the cost of the conditions
};

class Climber {
public:
    Climber(const Phonology& phonology, std::span<const Trial* const> trials, const EnvironmentOptions& options)
        : phonology_(phonology), trials_(trials), options_(options), splits_(trials.size()),
          by_sound_(std::max(phonology.table().size(), 16) - Neighbourhood::kNothing), seen_(by_sound_.size() + 1) {}

    // The best single condition at each position, the best first.
    std::vector<Conditions> starts() {
        std::vector<Candidate> found;
        narrow({});
        for (int p = 0; p < kPositions; ++p) {
            const bool full = std::ssize(found) == options_.starts;
            Candidate best{{}, full ? found.back().score : options_.needed - options_.leeway};
            offer_classes({}, {Neighbourhood::position(p), {}}, best, true);
            if (best.conditions.empty()) continue;
            if (full) found.pop_back();
            found.insert(std::ranges::upper_bound(found, best.score, std::greater{}, &Candidate::score), best);
        }
        std::vector<Conditions> conditions(found.size());
        std::ranges::transform(found, conditions.begin(), &Candidate::conditions);
        return conditions;
    }

    // Stops early, with nothing, at conditions that an earlier climb of the same kind went through.
    Candidate climb(Conditions start, bool lenient) {
        Candidate best{std::move(start)};
        best.score = score(best.conditions, lenient);
        auto& visited = visited_[lenient ? 1 : 0];
        do {
            if (std::ranges::find(visited, best.conditions) != visited.end()) return {};
            visited.push_back(best.conditions);
            step(best, lenient);
        } while (best.conditions != visited.back());
        return best;
    }

    // None if they have too few hits in all.
    std::vector<int> members(const Conditions& conditions) const {
        std::vector<int> found;
        float hits = 0;
        for (int t = 0; t < std::ssize(trials_); ++t) {
            const Tally own = tally(*trials_[t], conditions);
            if (worth(*trials_[t], own, false) == kNever) continue;
            found.push_back(t);
            hits += own.hits;
        }
        return hits >= options_.fewest_hits ? found : std::vector<int>{};
    }

private:
    struct Sum {
        Tally tally;
        std::size_t is_new = 1;
    };
    // The sites of a trial that meet the conditions which stay, and their sounds at the position in question.
    struct Split {
        std::vector<Trial::Site> sites;
        Tally total, sure; // `sure` have one of the classes that the open condition holds already
        std::vector<std::pair<Sound, Tally>> sounds;
        double most = kNever; // that any set of them saves
    };

    Tally tally(const Trial& trial, const Conditions& conditions) const {
        Tally total;
        for (const auto& [around, own] : trial.sites)
            if (meets(phonology_, *around, conditions)) total += own;
        return total;
    }
    // What a change adds to a law, or kNever if it stays out.
    double worth(const Trial& trial, Tally tally, bool lenient) const {
        if (tally.hits <= kNegligible || (!lenient && !trial.is_lawful(tally))) return kNever;
        if (trials_.size() == 1 && tally.hits < options_.fewest_hits) return kNever;
        const double saving = trial.saving(tally, lenient) - options_.joining_bits;
        return saving > 0 || trials_.size() == 1 ? saving : kNever;
    }
    void add(double& total, double worth) const {
        if (worth > kNever) total = (total == kNever ? options_.joining_bits : total) + worth;
    }
    double score(const Conditions& conditions, bool lenient) const {
        double total = kNever;
        for (const Trial* trial : trials_) add(total, worth(*trial, tally(*trial, conditions), lenient));
        return total - conditions_bits(phonology_, conditions, options_.costs);
    }
    void offer(Conditions conditions, Candidate& best, bool lenient) const {
        if (const double found = score(conditions, lenient); found > best.score + kNegligible)
            best = {std::move(conditions), found};
    }

    // Keeps the sites that meet `fixed`, and notes what they could save at most.
    void narrow(const Conditions& fixed, bool lenient = true) {
        most_ = kNever;
        for (std::size_t t = 0; t < trials_.size(); ++t) {
            Split& split = splits_[t];
            split.sites.clear();
            split.total = {};
            for (const Trial::Site& site : trials_[t]->sites) {
                if (!meets(phonology_, *site.around, fixed)) continue;
                split.sites.push_back(site);
                split.total += site.tally;
            }
            const double most = bound(*trials_[t], {split.total.hits, 0}, lenient);
            if (most == kNever) split.sites.clear();
            add(most_, most);
        }
    }
    double bound(const Trial& trial, Tally tally, bool lenient) const {
        if (tally.hits <= kNegligible) return kNever;
        const double saving = trial.saving(tally, lenient) - options_.joining_bits;
        return saving > 0 || trials_.size() == 1 ? saving : kNever;
    }

    // Sorts a split's sites by their sound at the open condition's position.
    void sort_by_sound(Split& split, const Condition& open) {
        const NaturalClasses& classes = phonology_.classes(open.position);
        split.sure = {};
        std::size_t seen = 0;
        const auto count = [&](Sound sound, const Tally& tally) { // without a branch, since none could be foreseen
            Sum& sum = by_sound_[sound - Neighbourhood::kNothing];
            seen_[seen] = sound;
            seen += std::exchange(sum.is_new, 0);
            sum.tally += tally;
        };
        const Condition held{open.position, open.classes};
        const Position position = open.position;
        const bool anywhere = Neighbourhood::is_anywhere(position), holds = !open.classes.empty();
        for (const auto& [around, tally] : split.sites) {
            if (holds && meets(classes, *around, held)) {
                split.sure += tally;
            } else if (!anywhere) {
                count(around->at(position), tally);
            } else {
                const Word side = around->side(position);
                for (auto at = side.begin(); at != side.end(); ++at)
                    if (std::find(side.begin(), at, *at) == at) count(*at, tally);
            }
        }
        split.sounds.clear();
        for (const Sound sound : std::span(seen_).first(seen))
            split.sounds.emplace_back(sound, std::exchange(by_sound_[sound - Neighbourhood::kNothing], {}).tally);
    }

    // What the best set of sounds saves, which no class can beat. As the saving is convex, that set holds the sounds
    // with the highest shares of hits.
    double best_set(const Trial& trial, Split& split, const Condition& open, bool lenient) const {
        const auto others = std::ranges::partition(split.sounds, [](const auto& own) { return own.second.hits > 0; });
        std::sort(split.sounds.begin(), others.begin(), [](const auto& a, const auto& b) {
            return a.second.misses / a.second.hits < b.second.misses / b.second.hits;
        });
        Tally taken = split.sure;
        double most = bound(trial, taken, lenient);
        for (auto own = split.sounds.begin(); own != others.begin(); ++own) {
            taken += own->second;
            if (Neighbourhood::is_anywhere(open.position)) // a site may be counted under several sounds
                taken = {std::min(taken.hits, split.total.hits),
                         std::max(split.sure.misses, taken.misses - own->second.misses)};
            most = std::max(most, bound(trial, taken, lenient));
        }
        return most;
    }

    // A part of `total` with no more hits than these, or with more misses, cannot add `needed` bits to a law.
    Tally limits(const Trial& trial, Tally total, double needed, bool lenient) const {
        Tally limit{0, total.misses};
        Tally step{total.hits / 2, total.misses / 2};
        for (int k = 0; k < kHalvings; ++k, step = {step.hits / 2, step.misses / 2}) {
            if (bound(trial, {limit.hits + step.hits, 0}, lenient) < needed) limit.hits += step.hits;
            if (bound(trial, {total.hits, limit.misses - step.misses}, lenient) < needed) limit.misses -= step.misses;
        }
        return limit;
    }

    // Offers `best` the conditions `fixed`, to which the splits are narrowed, and `open` with one more class. An open
    // condition that has no class yet is tried negated too.
    void offer_classes(const Conditions& fixed, const Condition& open, Candidate& best, bool lenient) {
        const bool anywhere = Neighbourhood::is_anywhere(open.position);
        const NaturalClasses& classes = phonology_.classes(open.position);
        if ((anywhere && !options_.anywhere) || classes.size() == 0) return;
        Conditions all = fixed;
        const auto at = all.insert(std::ranges::upper_bound(all, open.position, {}, &Condition::position), open);
        const double base =
            conditions_bits(phonology_, all, options_.costs) + (open.classes.empty() ? 0 : options_.costs.alternative);
        const double needed = best.score + base;
        if (most_ <= needed + classes.bits(0)) return;

        double most = kNever;
        for (std::size_t t = 0; t < trials_.size(); ++t) {
            sort_by_sound(splits_[t], open);
            add(most, splits_[t].most = best_set(*trials_[t], splits_[t], open, lenient));
        }
        const bool counts_syllables =
            open.position == Position::second_vowel_before || open.position == Position::second_vowel_after;
        const int count =
            most == kNever
                ? 0
                : classes.cheaper_than(std::min(most - needed, counts_syllables ? kPlainBits : options_.dearest_class));
        const bool both_ways = options_.may_negate && open.classes.empty() && can_be_negated(open.position) &&
                               std::ranges::none_of(fixed, &Condition::negated);
        savings_.assign(static_cast<std::size_t>(both_ways ? 2 : 1) * count, kNever); // as it is, and then negated
        for (std::size_t t = 0; t < trials_.size() && count > 0; ++t) {
            const Split& split = splits_[t];
            if (split.sites.empty() || split.most == kNever) continue;
            by_class_.assign(count, split.sure);
            for (const auto& [sound, tally] : split.sounds) {
                for (const int number : classes.of(sound)) {
                    if (number >= count) break;
                    by_class_[number] += tally;
                }
            }
            // Most classes have too few hits or too many misses to be worth a closer look.
            const Tally limit =
                limits(*trials_[t], split.total, needed + classes.bits(0) - (most - split.most), lenient);
            const auto offer_class = [&](double& saving, Tally tally) {
                if (tally.hits > limit.hits && tally.misses <= limit.misses)
                    add(saving, worth(*trials_[t], tally, lenient));
            };
            for (int c = 0; c < count; ++c) {
                const Tally in{std::min(by_class_[c].hits, split.total.hits),
                               std::min(by_class_[c].misses, split.total.misses)};
                offer_class(savings_[c], in);
                if (both_ways) offer_class(savings_[count + c], split.total - in);
            }
        }

        int chosen = -1;
        double highest = needed + kNegligible;
        for (int k = 0; k < (both_ways ? 2 : 1) * count; ++k) {
            const bool negated = k >= count;
            const double found =
                savings_[k] - classes.bits(negated ? k - count : k) - (negated ? options_.costs.negation : 0);
            if (found > highest + kNegligible) highest = found, chosen = k;
        }
        if (chosen < 0) return;
        at->negated = chosen >= count;
        at->classes.insert(std::ranges::upper_bound(at->classes, chosen % count), chosen % count);
        if (anywhere)
            offer(std::move(all), best, lenient); // the sums above were only estimates
        else
            best = {std::move(all), highest - base};
    }

    // Offers `best` all that is `fixed` and a new condition.
    void offer_conditions(const Conditions& fixed, Candidate& best, bool lenient) {
        for (int p = 0; p < kPositions; ++p) {
            const Position position = Neighbourhood::position(p);
            if (std::ranges::find(fixed, position, &Condition::position) == fixed.end())
                offer_classes(fixed, {position, {}}, best, lenient);
        }
    }

    // The best of: a new condition; a condition dropped, replaced or widened; an alternative dropped or replaced.
    void step(Candidate& best, bool lenient) {
        const Conditions here = best.conditions;
        if (std::ssize(here) < kMostConditions) {
            narrow(here, lenient);
            offer_conditions(here, best, lenient);
        }
        for (int c = 0; c < std::ssize(here); ++c) {
            Conditions others = here;
            others.erase(others.begin() + c);
            const int alternatives = static_cast<int>(here[c].classes.size());
            if (!others.empty() || (options_.may_be_empty && !lenient)) offer(others, best, lenient);
            narrow(others, lenient);
            if (!others.empty() || alternatives > 1 || !lenient) offer_conditions(others, best, lenient);
            if (alternatives < options_.alternatives && here[c].position != Position::syllable && !here[c].negated)
                offer_classes(others, here[c], best, lenient);
            for (int a = 0; alternatives > 1 && a < alternatives; ++a) {
                Conditions narrower = here;
                narrower[c].classes.erase(narrower[c].classes.begin() + a);
                offer(narrower, best, lenient);
                offer_classes(others, narrower[c], best, lenient);
            }
        }
    }

    const Phonology& phonology_;
    std::span<const Trial* const> trials_;
    const EnvironmentOptions& options_;
    std::vector<Split> splits_;
    double most_ = kNever;
    std::vector<Sum> by_sound_; // while a split's sites are sorted
    std::vector<Sound> seen_;
    std::vector<Tally> by_class_;
    std::vector<double> savings_;
    std::array<std::vector<Conditions>, 2> visited_;
};

} // namespace

bool looks_left(Position position) {
    if (position >= Position::tone) return position == Position::onset || position == Position::anywhere_before;
    return Neighbourhood::index(position) % 2 == 0;
}

bool meets(const Phonology& phonology, const Neighbourhood& around, const Conditions& conditions) {
    return std::ranges::all_of(conditions, [&](const Condition& condition) {
        return meets(phonology.classes(condition.position), around, condition);
    });
}

double conditions_bits(const Phonology& phonology, const Conditions& conditions, const ConditionCosts& costs) {
    double bits = frame_bits(conditions, costs);
    for (const auto& [position, classes, negated] : conditions)
        for (const int number : classes)
            bits += phonology.classes(position).bits(number) + (number == classes[0] ? 0 : costs.alternative);
    return bits;
}

std::optional<FoundEnvironment> best_environment(const Phonology& phonology, std::span<const Trial* const> trials,
                                                 const EnvironmentOptions& options,
                                                 std::span<const Conditions> starts) {
    Climber climber(phonology, trials, options);
    std::optional<FoundEnvironment> found;
    const auto finish = [&](Conditions start) {
        Candidate top = climber.climb(std::move(start), false);
        if (top.score <= (found ? found->saving + kNegligible : options.needed)) return;
        if (auto members = climber.members(top.conditions); !members.empty())
            found = {std::move(top.conditions), std::move(members), top.score};
    };
    if (options.may_be_empty && starts.empty()) finish({});
    for (const Conditions& start : starts.empty() ? climber.starts() : std::vector(starts.begin(), starts.end())) {
        if (options.may_be_empty && !starts.empty()) finish(start);
        Candidate rough = climber.climb(start, true);
        if (rough.score > (found ? found->saving : options.needed)) finish(std::move(rough.conditions));
    }
    return found;
}

double information(Tally inside, Tally all) {
    if (inside.hits * all.misses <= all.hits * inside.misses) return 0;
    return entropy(all) - entropy(inside) - entropy(all - inside);
}

double verdict_bits(int hits, int sites) {
    const Logs& logs = Logs::get();
    return logs.of(sites + 1) + logs.binomial(sites, hits);
}

} // namespace etymon
