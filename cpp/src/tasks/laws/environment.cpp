#include "etymon/tasks/laws/environment.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "etymon/core/codes.hpp"

namespace etymon::laws {
namespace {

// By Position. Neighbours condition most laws. No site has both a tone and an onset, so this is a prefix code.
constexpr std::array<double, kPositions> kPositionBits{2, 2, 5, 5, 4, 3, 6, 6, 6, 6, 6, 6, 4, 4};
constexpr double kConditionBits = 1;   // whether another condition follows
constexpr double kAlternativeBits = 2; // that another class follows in the same condition
constexpr int kMostConditions = 4;
constexpr int kMostAlternatives = 4;
constexpr int kStarts = 3;
constexpr double kNever = -std::numeric_limits<double>::infinity();

// Without the processor's own instruction, std::popcount is a call; this is inlined and vectorised.
int ones(std::uint64_t x) {
    x -= x >> 1 & 0x5555555555555555;
    x = (x & 0x3333333333333333) + (x >> 2 & 0x3333333333333333);
    x = (x + (x >> 4)) & 0x0f0f0f0f0f0f0f0f;
    x += x >> 8;
    x += x >> 16;
    return static_cast<int>((x + (x >> 32)) & 0x7f);
}

double verdict(const Logs& logs, int hits, int sites) { return logs.of(sites + 1) + logs.binomial(sites, hits); }

// What the residue pays to name a reflex, and a law that takes it all spares. Rare ones are free: a law names a
// parallel change by its place among those that occur, and would else gain by taking in stray ones.
double name_bits(const Subject& subject, int reflex) {
    return reflex != 0 && subject.totals[reflex] >= kFewestHits ? 4 : 0;
}

// A change on trial: what it would save with any number of hits among any number of sites.
class Trial {
public:
    Trial(Change tried, const Subject& of, const Residue& left)
        : change(tried), subject(&of), sites(&left.sites), hits(both(of.with_reflex(tried.reflex), left.sites)),
          total_(left.counts[tried.reflex]), all_(count(left.sites)), relief_(total_ + 1) {
        // As hits leave the residue, the reflex sinks past the others, and only the verdicts above it change.
        std::vector<int> others = left.counts;
        others[tried.reflex] = 0;
        std::erase(others, 0);
        std::ranges::sort(others, std::greater{});
        for (int taken = 0; taken <= total_; ++taken) {
            const int own = total_ - taken;
            int rest = all_ - taken;
            double bits = logs_->factorial(rest) - logs_->factorial(own);
            bool placed = own == 0;
            for (const int other : others) {
                if (!placed && own >= other) {
                    bits += logs_->of(rest + 1);
                    rest -= own;
                    placed = true;
                }
                if (other == 1 && placed) break;
                bits += logs_->of(rest + 1);
                rest -= other;
            }
            relief_[taken] = bits + (placed ? logs_->factorial(rest + 1) : logs_->of(rest + 1));
        }
        const double before = relief_[0];
        for (double& bits : relief_) bits = before - bits;
        relief_.back() += name_bits(of, tried.reflex);
    }

    double saving(int hit_count, int site_count) const {
        return relief_[hit_count] - verdict(*logs_, hit_count, site_count);
    }
    double most() const { return saving(total_, total_); }
    bool lawful(int hit_count, int site_count, double share) const {
        return is_lawful(hit_count, site_count, total_ - hit_count, all_ - hit_count, share);
    }

    Change change;
    const Subject* subject;
    const Sites* sites;
    Sites hits;

private:
    const Logs* logs_ = &Logs::get();
    int total_, all_;
    std::vector<double> relief_; // what the residue's cost falls by, for each number of hits
};

// The sites of a trial while one condition is open: those that it decides, and the number that are sure to meet it.
struct Split {
    const Trial* trial;
    Sites hits, misses;
    int sure_hits, sure_misses = 0, most_hits = 0;
    double most = 0; // that it can be worth
};

struct Candidate {
    Environment environment;
    double score = kNever; // the saving less the cost of the environment
};

// Hill climbing over environments. A lenient climb also counts changes that are not yet lawful, as a way to those
// that are.
class Climber {
public:
    Climber(const Evidence& evidence, std::vector<Trial> trials, double joining_bits, double share)
        : evidence_(evidence), trials_(std::move(trials)), joining_bits_(joining_bits), share_(share),
          savings_(evidence.questions.size()), hits_(savings_.size()), hopeful_(savings_.size()) {}

    // The best single condition at each position, the best first.
    std::vector<Candidate> starts() {
        std::vector<Candidate> found(kPositions);
        scan({}, {}, 0, static_cast<int>(savings_.size()), kNever, true);
        for (int q = 0; q < std::ssize(savings_); ++q) {
            Candidate& best = found[position(q)];
            const double score = savings_[q] - opening_bits(q);
            if (savings_[q] > kNever && score > best.score) best = {{{q}}, score};
        }
        std::ranges::stable_sort(found, std::greater{}, &Candidate::score);
        std::erase_if(found, [](const Candidate& start) { return start.environment.empty(); });
        return found;
    }

    // Stops early, with nothing, at an environment that an earlier climb of the same kind went through.
    Candidate climb(Environment start, bool lenient) {
        Candidate best{std::move(start)};
        best.score = score(best.environment, lenient);
        for (double last = kNever; last == kNever || best.score > last;) {
            std::ranges::sort(best.environment);
            auto& visited = visited_[lenient ? 1 : 0];
            if (std::ranges::find(visited, best.environment) != visited.end()) return {};
            visited.push_back(best.environment);
            last = best.score;
            step(best, lenient);
            if (best.score == kNever) break;
        }
        return best;
    }

    // The changes that pay their way in an environment; none if they have too few hits in all.
    std::vector<Change> members(const Environment& environment) const {
        std::vector<Change> changes;
        int total = 0;
        for (const Trial& trial : trials_) {
            const auto [hits, sites] = tally(trial, environment);
            if (worth(trial, hits, sites, false) == kNever) continue;
            changes.push_back(trial.change);
            total += hits;
        }
        return total >= kFewestHits ? changes : std::vector<Change>{};
    }

private:
    int position(int question) const { return static_cast<int>(evidence_.questions[question].position); }
    double opening_bits(int question) const {
        return kConditionBits + kPositionBits[position(question)] + evidence_.questions[question].class_bits;
    }
    static std::pair<int, int> tally(const Trial& trial, const Environment& environment) {
        const Sites sites = meeting(*trial.subject, environment, *trial.sites);
        return {count(both(sites, trial.hits)), count(sites)};
    }
    // What a change adds to a law, or kNever if it stays out.
    double worth(const Trial& trial, int hits, int sites, bool lenient) const {
        if (!lenient && !trial.lawful(hits, sites, share_)) return kNever;
        const double saving = trial.saving(hits, sites) - joining_bits_;
        return saving > 0 || trials_.size() == 1 ? saving : kNever;
    }
    void add(double& total, double worth) const {
        if (worth > kNever) total = (total == kNever ? joining_bits_ : total) + worth;
    }

    double score(const Environment& environment, bool lenient) const {
        double total = kNever;
        for (const Trial& trial : trials_) {
            const auto [hits, sites] = tally(trial, environment);
            add(total, worth(trial, hits, sites, lenient));
        }
        return total - environment_bits(evidence_, environment);
    }

    // Fills savings_[first, last) for `fixed` and one more condition: each question, as an alternative to `widened`.
    // A question that cannot save `needed` bits beyond the cost of its class may be left out.
    void scan(const Environment& fixed, const Condition& widened, int first, int last, double needed, bool lenient) {
        std::fill(savings_.begin() + first, savings_.begin() + last, kNever);
        std::vector<Split> splits;
        double most = joining_bits_;
        for (const Trial& trial : trials_) {
            const Sites within = meeting(*trial.subject, fixed, *trial.sites);
            const Sites sure = meeting(*trial.subject, {widened}, within), open = without(within, sure);
            Split split{&trial, both(open, trial.hits), without(open, trial.hits), count(both(sure, trial.hits))};
            split.sure_misses = count(sure) - split.sure_hits;
            split.most_hits = split.sure_hits + count(split.hits);
            split.most = worth(trial, split.most_hits, split.most_hits + split.sure_misses, true);
            if (split.most_hits == 0 || split.most == kNever) continue;
            most += split.most;
            splits.push_back(std::move(split));
        }
        if (most <= needed) return;
        // The change that can save most goes first, and each leaves out the questions that the rest cannot rescue.
        std::ranges::stable_sort(splits, std::greater{}, &Split::most);
        most -= joining_bits_;
        for (const Split& split : splits) {
            most -= split.most;
            scan(split, first, last, needed - most, lenient);
        }
    }

    void scan(const Split& split, int first, int last, double needed, bool lenient) {
        const Trial& trial = *split.trial;
        const auto& meets = trial.subject->meeting;
        std::fill(hits_.begin() + first, hits_.begin() + last, split.sure_hits);
        for (std::size_t k = 0; k < meets.size(); ++k)
            if (const std::uint64_t word = split.hits[k])
                for (int q = first; q < last; ++q) hits_[q] += ones(word & meets[k][q]);

        std::vector<double> bounds(split.most_hits + 1, kNever); // what so many hits are worth with no more misses
        for (int hits = trials_.size() == 1 ? kFewestHits : 1; hits <= split.most_hits; ++hits)
            bounds[hits] = worth(trial, hits, hits + split.sure_misses, true);
        int hopeful = 0;
        for (int q = first; q < last; ++q) {
            hopeful_[hopeful] = q;
            const double so_far = savings_[q] == kNever ? joining_bits_ : savings_[q];
            hopeful += so_far + bounds[hits_[q]] - evidence_.questions[q].class_bits > needed ? 1 : 0;
        }
        std::vector<int> misses(hopeful, split.sure_misses);
        for (std::size_t k = 0; k < meets.size(); ++k)
            if (const std::uint64_t word = split.misses[k])
                for (int h = 0; h < hopeful; ++h) misses[h] += ones(word & meets[k][hopeful_[h]]);
        for (int h = 0; h < hopeful; ++h) {
            const int q = hopeful_[h];
            add(savings_[q], worth(trial, hits_[q], hits_[q] + misses[h], lenient));
        }
    }

    // Offers `best` every environment that is `fixed` and a new condition, or `widened` with one more class.
    void extend(const Environment& fixed, const Condition& widened, Candidate& best, bool lenient) {
        Environment base = fixed;
        int first = 0, last = static_cast<int>(savings_.size());
        if (!widened.empty()) {
            base.push_back(widened);
            first = evidence_.first_question[position(widened[0])];
            last = evidence_.first_question[position(widened[0]) + 1];
        }
        const double base_bits = environment_bits(evidence_, base);
        scan(fixed, widened, first, last, best.score + base_bits + kAlternativeBits, lenient);
        std::array<bool, kPositions> taken{};
        for (const Condition& condition : fixed) taken[position(condition[0])] = true;
        int chosen = -1;
        for (int q = first; q < last; ++q) {
            if (savings_[q] - base_bits <= best.score || taken[position(q)]) continue;
            const double bits =
                widened.empty() ? opening_bits(q) : kAlternativeBits + evidence_.questions[q].class_bits;
            if (const double score = savings_[q] - base_bits - bits; score > best.score + kNegligible) {
                best.score = score;
                chosen = q;
            }
        }
        if (chosen < 0) return;
        best.environment = fixed;
        Condition& condition = best.environment.emplace_back(widened);
        condition.insert(std::ranges::upper_bound(condition, chosen), chosen);
    }

    // The best of: a new condition; a condition dropped, replaced or widened; an alternative dropped or replaced.
    void step(Candidate& best, bool lenient) {
        const Environment here = best.environment;
        const auto offer = [&](const Environment& environment) {
            if (const double found = score(environment, lenient); found > best.score + kNegligible)
                best = {environment, found};
        };
        if (std::ssize(here) < kMostConditions) extend(here, {}, best, lenient);
        for (int c = 0; c < std::ssize(here); ++c) {
            Environment others = here;
            others.erase(others.begin() + c);
            if (!others.empty()) offer(others);
            if (!others.empty() || here[c].size() > 1 || !lenient) extend(others, {}, best, lenient);
            if (std::ssize(here[c]) < kMostAlternatives) extend(others, here[c], best, lenient);
            for (int a = 0; here[c].size() > 1 && a < std::ssize(here[c]); ++a) {
                Environment narrower = here;
                narrower[c].erase(narrower[c].begin() + a);
                offer(narrower);
                extend(others, narrower[c], best, lenient);
            }
        }
    }

    const Evidence& evidence_;
    std::vector<Trial> trials_;
    double joining_bits_, share_;
    std::vector<double> savings_; // by question
    std::vector<int> hits_, hopeful_;
    std::array<std::vector<Environment>, 2> visited_;
};

} // namespace

double environment_bits(const Evidence& evidence, const Environment& environment) {
    double bits = 0;
    for (const Condition& condition : environment) {
        bits += kConditionBits + kPositionBits[static_cast<int>(evidence.questions[condition[0]].position)];
        for (const int question : condition) bits += evidence.questions[question].class_bits;
        bits += kAlternativeBits * static_cast<double>(condition.size() - 1);
    }
    return bits;
}

Sites meeting(const Subject& subject, const Environment& environment, Sites sites) {
    for (const Condition& condition : environment) {
        for (int k = 0; k < subject.width(); ++k) {
            std::uint64_t any = 0;
            for (const int question : condition) any |= subject.meeting[k][question];
            sites[k] &= any;
        }
    }
    return sites;
}

Sites both(Sites sites, const Sites& others) {
    for (std::size_t k = 0; k < sites.size(); ++k) sites[k] &= others[k];
    return sites;
}

Sites without(Sites sites, const Sites& others) {
    for (std::size_t k = 0; k < sites.size(); ++k) sites[k] &= ~others[k];
    return sites;
}

int count(const Sites& sites) { return std::transform_reduce(sites.begin(), sites.end(), 0, std::plus{}, ones); }

double verdict_bits(int hits, int sites) { return verdict(Logs::get(), hits, sites); }

double residue_bits(const Subject& subject, std::vector<int> counts) {
    double bits = 0;
    for (int reflex = 0; reflex < std::ssize(counts); ++reflex)
        if (counts[reflex] > 0) bits += name_bits(subject, reflex);
    std::ranges::sort(counts, std::greater{});
    int rest = std::reduce(counts.begin(), counts.end());
    for (const int hits : counts) {
        bits += verdict_bits(hits, rest);
        rest -= hits;
    }
    return bits;
}

double joining_bits(std::size_t changes) { return std::log2(changes) + 1; }

std::optional<Law> best_law(const Evidence& evidence, std::span<const Residue> residues,
                            std::span<const Change> changes, double naming_bits, const Environment& start,
                            double share) {
    const double joining = joining_bits(changes.size());
    std::vector<Trial> trials;
    double most = joining;
    for (const Change change : changes) {
        if (residues[change.subject].counts[change.reflex] == 0) continue;
        Trial trial(change, evidence.subjects[change.subject], residues[change.subject]);
        if (trial.most() <= joining) continue;
        most += trial.most() - joining;
        trials.push_back(std::move(trial));
    }
    if (most <= naming_bits + kConditionBits + kPositionBits[0]) return {};

    Climber climber(evidence, std::move(trials), joining, share);
    std::vector<Candidate> starts = start.empty() ? climber.starts() : std::vector<Candidate>{{start}};
    if (std::ssize(starts) > kStarts) starts.resize(kStarts);
    std::optional<Law> law;
    double needed = naming_bits;
    for (Candidate& from : starts) {
        Candidate rough = climber.climb(std::move(from.environment), true);
        if (rough.score <= needed) continue;
        Candidate found = climber.climb(std::move(rough.environment), false);
        if (found.score <= needed) continue;
        if (auto members = climber.members(found.environment); !members.empty()) {
            law = {std::move(members), std::move(found.environment), joining};
            needed = found.score;
        }
    }
    return law;
}

} // namespace etymon::laws
