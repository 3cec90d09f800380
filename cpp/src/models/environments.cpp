// What conditions cost and mean, and the hill climbing over them.
#include "etymon/models/environments.hpp"

#include <algorithm>
#include <deque>
#include <limits>
#include <utility>

#include "etymon/core/codes.hpp"

namespace etymon {
namespace {

constexpr int kPositions = Neighbourhood::kPositions;
constexpr double kConditionBits = 1; // that another condition follows
constexpr int kMostConditions = 4;
constexpr int kNear = Neighbourhood::index(Position::tone); // the positions before it are those of most sites
constexpr std::size_t kManySites = 48;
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

// All but the cost of the classes, with `more` as a further condition.
double frame_bits(const Conditions& conditions, const ConditionCosts& costs, const Condition* more = nullptr) {
    std::array<bool, kPositions> asked{};
    double bits = 0;
    int count = 0;
    const auto add = [&](const Condition& condition) {
        const int p = Neighbourhood::index(condition.position);
        asked[p] = !condition.negated;
        bits += kConditionBits + costs.position[p] + (condition.negated ? costs.negation : 0);
        bits += ++count > 2 ? costs.third : 0;
    };
    for (const Condition& condition : conditions) add(condition);
    if (more != nullptr) add(*more);
    for (const int side : {0, 1}) bits += asked[side + 2] && !asked[side] ? costs.skipping : 0;
    return bits;
}

double class_bits(const Phonology& phonology, const Condition& condition, const ConditionCosts& costs) {
    double bits = 0;
    for (const int number : condition.classes)
        bits += phonology.classes(condition.position).bits(number) +
                (number == condition.classes[0] ? 0 : costs.alternative);
    return bits;
}

bool can_be_negated(Position position) {
    return position <= Position::after || position == Position::vowel_after || position == Position::tone ||
           position == Position::onset;
}

struct Candidate {
    Conditions conditions;
    double score = kNever; // the saving less the cost of the conditions
};

// The best class at a position. Without a number, `score` is only one that no class beats.
struct BestClass {
    double score = -kNever;
    int number = -1;
    bool negated = false;
};

// The sites that meet some conditions, and what is known of one more condition. Climbs meet the same ones again and
// again.
struct Selection {
    struct Part {
        std::span<const Trial::Site> sites;
        Tally total;
        std::vector<Tally> table{}; // of many sites, once it is needed: by the rank of a sound, and then by position
    };

    Conditions conditions;
    std::vector<Part> parts;        // of each trial
    std::vector<Trial::Site> sites; // to which they point, unless there is no condition
    double class_bits = 0;
    // These are first strict and then lenient.
    std::array<std::optional<double>, 2> most{}; // that the sites could save
    std::array<std::array<BestClass, kPositions>, 2> choices{};
};

// Grows, and never shrinks or clears, so that it is seldom allocated.
template <class T>
T* room(std::vector<T>& buffer, std::size_t size) {
    if (buffer.size() < size) buffer.resize(std::max(size, 2 * buffer.size()));
    return buffer.data();
}

// Finds the best class at one position of a selection.
class ClassChooser {
public:
    // The class that saves most beyond its own cost, if that is more than `needed`. It joins those of `open`.
    BestClass choose(const Phonology& phonology, std::span<const Trial* const> trials,
                     const EnvironmentOptions& options, Selection& selection, const Condition& open, double needed,
                     double dearest, bool lenient) {
        const bool own_index = options.classes != nullptr && open.position != Position::syllable;
        const NaturalClasses& classes = phonology.classes(open.position);
        const ClassIndex& index = own_index ? *options.classes : classes;
        const bool alone = trials.size() == 1;
        const double joining = alone ? 0 : options.joining_bits; // a law's first change is spared it
        room(by_rank_, index.rank_count());
        room(splits_, trials.size());

        double most = joining;
        bool any = false;
        for (std::size_t t = 0; t < trials.size(); ++t) {
            Split& split = splits_[t];
            const Tally total = selection.parts[t].total;
            split.most = kNever;
            if (total.hits <= kNegligible || (!alone && trials[t]->saving({total.hits, 0}, lenient) <= joining))
                continue;
            sort_by_sound(split, selection.parts[t], classes, index, open);
            trace_best_sets(*trials[t], split, total, Neighbourhood::is_anywhere(open.position), lenient);
            split.most = alone || split.most > joining ? split.most - joining : kNever;
            if (split.most > kNever) most += split.most, any = true;
        }
        const int count = any ? index.cheaper_than(std::min(most - needed, dearest)) : 0;
        if (count == 0) return {needed};

        // The classes as they are have the places up to `count`, and negated those from there on.
        const bool negatable = options.may_negate && open.classes.empty() && can_be_negated(open.position) &&
                               std::ranges::none_of(selection.conditions, &Condition::negated);
        const int negated = negatable ? std::min(count, index.cheaper_than(most - needed - options.costs.negation)) : 0;
        const auto price = [&](int k) {
            return k < count ? index.bits(k) : index.bits(k - count) + options.costs.negation;
        };
        room(sums_, count + negated);
        paying_.clear();
        for (std::size_t t = 0; t < trials.size(); ++t) {
            const Split& split = splits_[t];
            if (split.most == kNever) continue;
            const double share =
                needed - (most - split.most) + joining; // that it must save if the others do their best
            const int found = promising(split, selection.parts[t].total, index, count, negated,
                                        std::max(share + index.bits(0), alone ? kNever : joining));
            float* savings = room(savings_, found);
            trials[t]->savings({tallies_.data(), static_cast<std::size_t>(found)}, lenient, savings);
            for (int n = 0; n < found; ++n) {
                const int k = places_[n];
                if (savings[n] <= share + price(k) ||
                    (alone ? tallies_[n].hits < options.fewest_hits : savings[n] <= joining) ||
                    (!lenient && !trials[t]->is_lawful(tallies_[n])))
                    continue;
                if (!sums_[k]) paying_.push_back(k);
                sums_[k] = sums_[k].value_or(joining) + savings[n] - joining;
            }
        }

        BestClass best{needed};
        std::ranges::sort(paying_);
        for (const int k : paying_) {
            const double score = std::exchange(sums_[k], {}).value_or(kNever) - price(k);
            if (score > best.score + (best.number < 0 ? 2 : 1) * kNegligible)
                best = {score, index.number(k % count), k >= count};
        }
        return best;
    }

private:
    struct AtSound {
        int rank;
        float odds; // against a hit
        Tally tally;
    };
    // A trial's sites by their sounds at the position in question.
    struct Split {
        Tally sure; // of those with one of the classes that the open condition holds already
        std::vector<AtSound> sounds;
        std::size_t count = 0;
        // For each number of hits, the set of sounds with the fewest misses: from none of them to all that have a hit.
        std::vector<Tally> sets;
        std::vector<float> savings;
        std::size_t set_count = 0;
        bool exact = true;
        double most = kNever; // that any set of sounds saves
    };

    // One pass over the sites serves all positions.
    static void tabulate(Selection::Part& part, const ClassIndex& index) {
        part.table.resize(static_cast<std::size_t>(index.rank_count()) * kNear);
        Tally* table = part.table.data();
        for (const auto [around, tally] : part.sites)
            for (int p = 0; p < kNear; ++p)
                table[index.rank(around->at(Neighbourhood::position(p))) * kNear + p] += tally;
    }

    // Adds the sites to `by_rank_`, and returns their ranks mod 64 as bits.
    std::uint64_t count_sounds(Split& split, std::span<const Trial::Site> sites, const NaturalClasses& classes,
                               const ClassIndex& index, const Condition& open) {
        std::uint64_t seen = 0;
        const auto count = [&, sums = by_rank_.data()](Sound sound, Tally tally) {
            const int rank = index.rank(sound);
            seen |= std::uint64_t{1} << (rank & 63);
            sums[rank] += tally;
        };
        const Position position = open.position;
        if (!Neighbourhood::is_anywhere(position)) {
            for (const auto& [around, tally] : sites) count(around->at(position), tally);
            return seen;
        }
        for (const auto& [around, tally] : sites) {
            if (meets(classes, *around, open)) {
                split.sure += tally;
                continue;
            }
            const Word side = around->side(position);
            for (auto at = side.begin(); at != side.end(); ++at)
                if (std::find(side.begin(), at, *at) == at) count(*at, tally);
        }
        return seen;
    }

    void sort_by_sound(Split& split, Selection::Part& part, const NaturalClasses& classes, const ClassIndex& index,
                       const Condition& open) {
        split.sure = {};
        AtSound* sounds = room(split.sounds, index.rank_count() + 1);
        std::size_t count = 0;
        const auto take = [&](int rank, Tally tally) {
            const auto holds = [&](int number) { return classes.contains(number, index.sound(rank)); };
            if (!open.classes.empty() && std::ranges::any_of(open.classes, holds)) {
                split.sure += tally;
            } else {
                sounds[count] = {rank, 0, tally};
                count += tally.hits + tally.misses > 0 ? 1 : 0;
            }
        };
        const int p = Neighbourhood::index(open.position);
        if (p < kNear && part.sites.size() >= kManySites + index.rank_count()) {
            if (part.table.empty()) tabulate(part, index);
            for (int rank = 0; rank < index.rank_count(); ++rank) take(rank, part.table[rank * kNear + p]);
        } else {
            for (auto seen = count_sounds(split, part.sites, classes, index, open); seen != 0; seen &= seen - 1)
                for (int rank = std::countr_zero(seen); rank < index.rank_count(); rank += 64)
                    take(rank, std::exchange(by_rank_[rank], {}));
        }
        split.count = count;
    }

    // No class can beat the best set of sounds. As the saving is convex, that holds those with the highest shares of
    // hits.
    void trace_best_sets(const Trial& trial, Split& split, Tally total, bool anywhere, bool lenient) {
        AtSound* ranked = room(ranked_, split.count);
        std::size_t count = 0;
        for (std::size_t k = 0; k < split.count; ++k) {
            ranked[count] = split.sounds[k];
            count += split.sounds[k].tally.hits > 0 ? 1 : 0;
        }
        for (std::size_t k = 0; k < count; ++k) ranked[k].odds = ranked[k].tally.misses / ranked[k].tally.hits;
        std::sort(ranked, ranked + count, [](const AtSound& a, const AtSound& b) {
            return a.odds < b.odds || (a.odds == b.odds && a.rank < b.rank);
        });
        Tally* sets = room(split.sets, count + 1);
        Tally taken = sets[0] = split.sure;
        for (std::size_t k = 0; k < count; ++k) {
            taken += ranked[k].tally;
            if (anywhere) taken = {std::min(taken.hits, total.hits), split.sure.misses}; // a site has several sounds
            sets[k + 1] = taken;
        }
        split.exact = !anywhere;
        split.set_count = count + 1;
        float* savings = room(split.savings, count + 1);
        trial.savings({sets, count + 1}, lenient, savings);
        split.most = *std::max_element(savings, savings + count + 1);
    }

    // Lists the classes that may save `needed`, with their tallies. One with no more hits than the first best sets that
    // do not cannot, nor can one with the misses of the last such sets.
    int promising(const Split& split, Tally total, const ClassIndex& index, int count, int negated, double needed) {
        Tally limit{kNegligible, std::numeric_limits<float>::infinity()};
        for (std::size_t k = 0; k < split.set_count && split.savings[k] < needed; ++k)
            limit.hits = std::max(limit.hits, split.sets[k].hits);
        for (std::size_t k = split.set_count; split.exact && k > 0 && split.savings[k - 1] < needed; --k)
            limit.misses = split.sets[k - 1].misses;

        Tally* sums = room(by_class_, count);
        std::fill_n(sums, count, split.sure);
        for (const auto& [rank, odds, tally] : std::span(split.sounds).first(split.count)) {
            for (const int place : index.of_rank(rank)) {
                if (place >= count) break;
                sums[place] += tally;
            }
        }
        for (int k = 0; k < count && !split.exact; ++k)
            sums[k] = {std::min(sums[k].hits, total.hits), std::min(sums[k].misses, total.misses)};
        Tally* tallies = room(tallies_, count + negated);
        int* places = room(places_, count + negated);
        int found = 0;
        const auto keep = [&](int place, Tally tally) {
            places[found] = place, tallies[found] = tally;
            found += static_cast<int>(tally.hits > limit.hits) & static_cast<int>(tally.misses <= limit.misses);
        };
        for (int k = 0; k < count; ++k) keep(k, sums[k]);
        for (int k = 0; k < negated; ++k) keep(count + k, total - sums[k]);
        return found;
    }

    std::vector<Split> splits_;
    std::vector<Tally> by_rank_; // all 0 again once a split is sorted
    std::vector<AtSound> ranked_;
    std::vector<Tally> by_class_, tallies_;
    std::vector<int> places_, paying_;
    std::vector<float> savings_;
    std::vector<std::optional<double>> sums_; // over the trials, for the classes that are `paying_`
};

class Climber {
public:
    Climber(const Phonology& phonology, std::span<const Trial* const> trials, const EnvironmentOptions& options)
        : phonology_(phonology), trials_(trials), options_(options) {
        Selection& all = selections_.emplace_back();
        for (const Trial* trial : trials) {
            Tally total;
            for (const Trial::Site& site : trial->sites) total += site.tally;
            all.parts.push_back({trial->sites, total});
        }
        // Most sites have no tone, no onset and no syllable to ask about.
        const bool tones = std::ranges::any_of(phonology.all(SoundType::tone).members(), [&](Sound tone) {
            return options.classes == nullptr || options.classes->rank(tone) > 0;
        });
        for (int p = 0; p < kPositions; ++p) {
            const Position position = Neighbourhood::position(p);
            const auto has = [&](const Trial* trial) {
                const auto lacks = [&](const Trial::Site& site) {
                    return site.around->at(position) == Neighbourhood::kNothing;
                };
                // The sites of a trial are of one type of sound.
                const auto sites = std::span(trial->sites);
                return position == Position::syllable ? !sites.empty() && !lacks(sites[0])
                                                      : tones && !std::ranges::all_of(sites, lacks);
            };
            askable_[p] = p < kNear ||
                          (Neighbourhood::is_anywhere(position) ? options.anywhere : std::ranges::any_of(trials, has));
        }
    }

    // The best single condition at each position, the best first.
    std::vector<Conditions> starts() {
        std::vector<Candidate> found;
        for (int p = 0; p < kPositions; ++p) {
            const bool full = std::ssize(found) == options_.starts;
            Candidate best{{}, full ? found.back().score : options_.needed - options_.leeway};
            offer_classes(selections_[0], {Neighbourhood::position(p), {}}, best, true);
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
    std::vector<int> members(const Conditions& conditions) {
        std::vector<int> found;
        float hits = 0;
        const auto& parts = select(conditions).parts;
        for (int t = 0; t < std::ssize(trials_); ++t) {
            if (worth(*trials_[t], parts[t].total, false) == kNever) continue;
            found.push_back(t);
            hits += parts[t].total.hits;
        }
        return hits >= options_.fewest_hits ? found : std::vector<int>{};
    }

    double score(const Conditions& conditions, bool lenient) {
        double total = kNever;
        const auto& parts = select(conditions).parts;
        for (std::size_t t = 0; t < trials_.size(); ++t) add(total, worth(*trials_[t], parts[t].total, lenient));
        return total - conditions_bits(phonology_, conditions, options_.costs);
    }

private:
    // The sites are taken from those that meet all the conditions but the last.
    Selection& select(std::span<const Condition> conditions) {
        for (Selection& known : selections_)
            if (std::ranges::equal(known.conditions, conditions)) return known;
        const Selection& wider = select(conditions.first(conditions.size() - 1));
        const Condition& last = conditions.back();
        const NaturalClasses& classes = phonology_.classes(last.position);
        Selection& own = selections_.emplace_back();
        own.conditions.assign(conditions.begin(), conditions.end());
        own.class_bits = wider.class_bits + class_bits(phonology_, last, options_.costs);
        std::size_t most = 0;
        for (const auto& part : wider.parts) most += part.sites.size();
        own.sites.resize(most);
        own.parts.reserve(trials_.size());
        Trial::Site* end = own.sites.data();
        const auto keep = [&](const auto& fits) {
            for (const auto& part : wider.parts) {
                Trial::Site* first = end;
                for (const Trial::Site& site : part.sites) *end = site, end += fits(*site.around) ? 1 : 0;
                Tally total;
                for (const Trial::Site* site = first; site != end; ++site) total += site->tally;
                own.parts.push_back({{first, end}, total});
            }
        };
        if (last.classes.size() == 1 && !Neighbourhood::is_anywhere(last.position)) {
            keep([&, number = last.classes[0], position = last.position, negated = last.negated](const auto& around) {
                return classes.contains(number, around.at(position)) != negated;
            });
        } else {
            keep([&](const Neighbourhood& around) { return meets(classes, around, last); });
        }
        return own;
    }

    // What a change adds to a law, or kNever if it stays out.
    double worth(const Trial& trial, Tally tally, bool lenient) const {
        if (!lenient && !trial.is_lawful(tally)) return kNever;
        return trials_.size() == 1 && tally.hits < options_.fewest_hits ? kNever : bound(trial, tally, lenient);
    }
    double bound(const Trial& trial, Tally tally, bool lenient) const {
        if (tally.hits <= kNegligible) return kNever;
        const double saving = trial.saving(tally, lenient) - options_.joining_bits;
        return saving > 0 || trials_.size() == 1 ? saving : kNever;
    }
    void add(double& total, double worth) const {
        if (worth > kNever) total = (total == kNever ? options_.joining_bits : total) + worth;
    }
    // What the hits of a selection would save without its misses.
    double most(Selection& selection, bool lenient) const {
        auto& known = selection.most[lenient ? 1 : 0];
        if (!known) {
            known = kNever;
            for (std::size_t t = 0; t < trials_.size(); ++t)
                add(*known, bound(*trials_[t], {selection.parts[t].total.hits, 0}, lenient));
        }
        return *known;
    }
    void offer(Conditions conditions, Candidate& best, bool lenient) {
        if (const double found = score(conditions, lenient); found > best.score + kNegligible)
            best = {std::move(conditions), found};
    }

    // Offers `best` the conditions of a selection, and `open` with one more class. An open condition that has no class
    // yet is tried negated too.
    void offer_classes(Selection& fixed, const Condition& open, Candidate& best, bool lenient) {
        const bool anywhere = Neighbourhood::is_anywhere(open.position), is_new = open.classes.empty();
        const NaturalClasses& classes = phonology_.classes(open.position);
        const int p = Neighbourhood::index(open.position);
        if (!askable_[p] || classes.size() == 0) return;
        BestClass wider;
        BestClass& choice = is_new ? fixed.choices[lenient ? 1 : 0][p] : wider;
        if (is_new && std::min(choice.score, fixed.choices[1][p].score) <= best.score + kNegligible) return;
        if (choice.number < 0) {
            const double base =
                fixed.class_bits + frame_bits(fixed.conditions, options_.costs, &open) +
                (is_new ? 0 : class_bits(phonology_, open, options_.costs) + options_.costs.alternative);
            const bool counts_syllables =
                open.position == Position::second_vowel_before || open.position == Position::second_vowel_after;
            const double dearest =
                std::min(counts_syllables ? kPlainBits : options_.dearest_class, options_.dearest_conditions - base);
            if (dearest <= classes.bits(0) || most(fixed, lenient) <= best.score + base + classes.bits(0)) return;
            choice = chooser_.choose(phonology_, trials_, options_, fixed, open, best.score + base, dearest, lenient);
            choice.score -= base;
            if (choice.number < 0) return;
        }
        Conditions all = fixed.conditions;
        const auto at = all.insert(std::ranges::upper_bound(all, open.position, {}, &Condition::position), open);
        at->negated = choice.negated;
        at->classes.insert(std::ranges::upper_bound(at->classes, choice.number), choice.number);
        if (anywhere)
            offer(std::move(all), best, lenient); // the choice rests on estimates
        else
            best = {std::move(all), choice.score};
    }

    // Offers `best` the conditions of a selection and a new one.
    void offer_conditions(Selection& fixed, Candidate& best, bool lenient) {
        for (int p = 0; p < kPositions; ++p) {
            const Position position = Neighbourhood::position(p);
            if (std::ranges::find(fixed.conditions, position, &Condition::position) == fixed.conditions.end())
                offer_classes(fixed, {position, {}}, best, lenient);
        }
    }

    // The best of: a new condition; a condition dropped, replaced or widened; an alternative dropped or replaced.
    void step(Candidate& best, bool lenient) {
        const Conditions here = best.conditions;
        if (std::ssize(here) < kMostConditions) offer_conditions(select(here), best, lenient);
        for (int c = 0; c < std::ssize(here); ++c) {
            Conditions others = here;
            others.erase(others.begin() + c);
            const int alternatives = static_cast<int>(here[c].classes.size());
            Selection& fixed = select(others);
            if (!others.empty() || (options_.may_be_empty && !lenient)) offer(others, best, lenient);
            if (!others.empty() || alternatives > 1 || !lenient) offer_conditions(fixed, best, lenient);
            if (alternatives < options_.alternatives && here[c].position != Position::syllable && !here[c].negated)
                offer_classes(fixed, here[c], best, lenient);
            for (int a = 0; alternatives > 1 && a < alternatives; ++a) {
                Conditions narrower = here;
                narrower[c].classes.erase(narrower[c].classes.begin() + a);
                offer(narrower, best, lenient);
                offer_classes(fixed, narrower[c], best, lenient);
            }
        }
    }

    const Phonology& phonology_;
    std::span<const Trial* const> trials_;
    const EnvironmentOptions& options_;
    std::array<bool, kPositions> askable_{};
    std::deque<Selection> selections_; // the first has all the sites
    std::array<std::vector<Conditions>, 2> visited_;
    ClassChooser chooser_;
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
    for (const Condition& condition : conditions) bits += class_bits(phonology, condition, costs);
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
    if (options.may_be_empty && starts.empty() && climber.score({}, false) > options.needed) finish({});
    for (const Conditions& start : starts.empty() ? climber.starts() : std::vector(starts.begin(), starts.end())) {
        if (options.may_be_empty && !starts.empty()) finish(start);
        Candidate rough = climber.climb(start, true);
        if (rough.score > (found ? found->saving : options.needed)) finish(std::move(rough.conditions));
    }
    return found;
}

double verdict_bits(int hits, int sites) {
    const Logs& logs = Logs::get();
    return logs.of(sites + 1) + logs.binomial(sites, hits);
}

} // namespace etymon
