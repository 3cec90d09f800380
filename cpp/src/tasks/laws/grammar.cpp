#include "etymon/tasks/laws/grammar.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace etymon::laws {
namespace {

constexpr double kNearlyAll = 0.75;

bool contains(std::span<const Change> changes, const Change& change) {
    return std::ranges::find(changes, change) != changes.end();
}

bool within(const Law& law, std::span<const Change> series) {
    return std::ranges::all_of(law.changes, [&](const Change& change) { return contains(series, change); });
}

// The features that a change sets, each followed by its new value.
std::vector<int> shift(const Phone& from, const Phone& to) {
    std::vector<int> changed;
    for (int f = 0; f < std::ssize(from.features); ++f)
        if (to.features[f] != from.features[f]) changed.insert(changed.end(), {f, to.features[f]});
    return changed;
}

// A law gives a subject one reflex: the more frequent, where two would do.
void enlist(Series& series, const Evidence& evidence, Change change) {
    const Subject& of = evidence.subjects[change.subject];
    if (series.empty() || series.back().subject != change.subject)
        series.push_back(change);
    else if (of.totals[change.reflex] > of.totals[series.back().reflex])
        series.back() = change;
}

// Changes of different sounds of one role are parallel if they have one result, or set the same features alike.
std::vector<Series> parallel_changes(const Evidence& evidence, std::span<const Phone> phones) {
    std::map<std::pair<Role, std::vector<int>>, Series> by_result, by_features;
    for (int s = 0; s < std::ssize(evidence.subjects); ++s) {
        const Subject& subject = evidence.subjects[s];
        if (!subject.is_sound()) continue;
        const Phone& from = phones[subject.sounds[0]];
        for (int reflex = 1; reflex < std::ssize(subject.reflexes); ++reflex) {
            const std::vector<Sound>& result = subject.reflexes[reflex];
            by_result[{from.role, result}].push_back({s, reflex});
            if (result.empty() || phones[result[0]].role != from.role) continue;
            if (const auto changed = shift(from, phones[result[0]]); !changed.empty())
                enlist(by_features[{from.role, changed}], evidence, {s, reflex});
        }
    }
    std::vector<Series> found;
    for (const auto* groups : {&by_features, &by_result})
        for (const auto& [key, series] : *groups)
            if (series.size() > 1 && std::ranges::find(found, series) == found.end()) found.push_back(series);
    return found;
}

// Compounds are parallel if they have one shape, and their last sound of the result's kind shifts alike: mp > b and
// nt > d, pp > p and kk > k, e > ie and o > uo.
std::vector<Series> parallel_compounds(const Evidence& evidence, std::span<const Phone> phones) {
    std::map<std::tuple<Role, Role, std::size_t, bool, std::vector<int>>, Series> groups;
    for (int s = 0; s < std::ssize(evidence.subjects); ++s) {
        const Subject& subject = evidence.subjects[s];
        for (int reflex = 1; subject.parts && reflex < std::ssize(subject.reflexes); ++reflex) {
            const std::vector<Sound>&sounds = subject.sounds, &result = subject.reflexes[reflex];
            if (!is_one_change(sounds, result, phones) || subject.totals[reflex] < 2) continue;
            const Phone &first = phones[sounds.front()], &last = phones[sounds.back()];
            const auto changed = shift(first.role == last.role ? last : first, phones[result.back()]);
            const bool alike = sounds.size() == 1 ? evidence.subjects[(*subject.parts)[0]].is_sound() : &first == &last;
            enlist(groups[{first.role, last.role, sounds.size(), alike, changed}], evidence, {s, reflex});
        }
    }
    std::vector<Series> found;
    found.reserve(groups.size());
    for (const auto& [key, series] : groups) found.push_back(series);
    return found;
}

// Drops one law with too few hits, or one change that does not hold at most of its sites or is the rule at the others.
bool drop_unlawful(Grammar& grammar) {
    for (int law = 0; law < std::ssize(grammar.laws()); ++law) {
        int total = 0;
        for (const Change change : grammar.laws()[law].changes) {
            const auto [sites, hits] = grammar.verdicts(law, change);
            const Residue& residue = grammar.residues()[change.subject];
            total += count(hits);
            if (is_lawful(count(hits), count(sites), residue.counts[change.reflex], count(residue.sites))) continue;
            grammar.withdraw(law, change);
            return true;
        }
        if (total < kFewestHits) {
            grammar.remove(law);
            return true;
        }
    }
    return false;
}

// Withdraws each change of these subjects that costs more than it saves.
void shed(Grammar& grammar, const std::set<int>& subjects) {
    for (int law = static_cast<int>(grammar.laws().size()) - 1; law >= 0; --law) {
        for (const Change& change : Series(grammar.laws()[law].changes)) {
            if (!subjects.contains(change.subject)) continue;
            Grammar trial = grammar;
            trial.withdraw(law, change);
            if (trial.bits() < grammar.bits()) grammar = std::move(trial);
        }
    }
}

} // namespace

Grammar::Grammar(const Evidence& evidence) : evidence_(&evidence), residues_(evidence.subjects.size()) {
    int recurring = 1;
    for (int subject = 0; subject < std::ssize(residues_); ++subject) {
        recount(subject);
        if (evidence.subjects[subject].parts) continue;
        recurring += static_cast<int>(std::ranges::count_if(residues_[subject].counts, [](int n) { return n > 1; }));
    }
    naming_bits_ = std::log2(recurring);
}

void Grammar::recount(int subject) {
    const Subject& of = evidence_->subjects[subject];
    Residue& residue = residues_[subject];
    residue = {of.counted, {}, std::vector<int>(of.reflexes.size())};
    for (const Law& law : laws_) {
        for (const Change& change : law.changes) {
            const Subject& compound = evidence_->subjects[change.subject];
            if (!compound.parts || std::ranges::count(*compound.parts, subject) == 0) continue;
            const Sites hits = meeting(compound, law.environment, compound.with_reflex(change.reflex));
            residue.unclaimed = without(std::move(residue.unclaimed), claimed(*evidence_, compound, hits, subject));
        }
    }
    residue.sites = residue.unclaimed;
    for (const Law& law : laws_) {
        for (const Change& change : law.changes) {
            if (change.subject != subject) continue;
            const Sites sites = meeting(of, law.environment, residue.sites);
            const Sites hits = both(of.with_reflex(change.reflex), sites);
            residue.bits += verdict_bits(count(hits), count(sites));
            residue.sites = without(std::move(residue.sites), hits);
        }
    }
    for (int site = 0; site < std::ssize(of.sites); ++site)
        if (has(residue.sites, site)) ++residue.counts[of.sites[site].reflex];
    if (!of.parts) residue.bits += residue_bits(of, residue.counts);
}

void Grammar::recount(const Law& law) {
    for (const Change& change : law.changes) {
        recount(change.subject);
        if (const auto& parts = evidence_->subjects[change.subject].parts)
            for (const int part : *parts) recount(part);
    }
}

double Grammar::bits() const {
    double bits = 0;
    for (const Law& law : laws_) {
        bits += naming_bits_ * (evidence_->subjects[law.changes[0].subject].parts ? 2 : 1) +
                environment_bits(*evidence_, law.environment) +
                law.joining_bits * static_cast<double>(law.changes.size() - 1);
    }
    for (const Residue& residue : residues_) bits += residue.bits;
    return bits;
}

double Grammar::saving(int law) const {
    Grammar other = *this;
    other.remove(law);
    return other.bits() - bits();
}

std::pair<Sites, Sites> Grammar::verdicts(int law, const Change& change) const {
    const Subject& of = evidence_->subjects[change.subject];
    Sites sites = meeting(of, laws_[law].environment, residues_[change.subject].unclaimed);
    for (const Law& earlier : std::span(laws_).first(law))
        for (const Change& other : earlier.changes)
            if (other.subject == change.subject)
                sites = without(sites, meeting(of, earlier.environment, of.with_reflex(other.reflex)));
    return {sites, both(of.with_reflex(change.reflex), sites)};
}

void Grammar::append(Law law) {
    laws_.push_back(std::move(law));
    recount(laws_.back());
}

Law Grammar::remove(int law) {
    Law removed = std::move(laws_[law]);
    laws_.erase(laws_.begin() + law);
    recount(removed);
    return removed;
}

void Grammar::withdraw(int law, Change change) {
    std::erase(laws_[law].changes, change);
    if (laws_[law].changes.empty()) laws_.erase(laws_.begin() + law);
    recount(Law{{change}, {}});
}

void Grammar::restrict(int law, Condition condition) {
    laws_[law].environment.push_back(std::move(condition));
    recount(laws_[law]);
}

// Changes come before retentions, so that where either would do, the unchanged sound is the elsewhere case.
GrammarSearch::GrammarSearch(const Alignments& alignments, std::span<const Phone> phones,
                             std::span<const NaturalClass> classes)
    : evidence_(alignments, phones, classes), grammar_(evidence_), series_(parallel_changes(evidence_, phones)),
      compound_series_(parallel_compounds(evidence_, phones)) {
    const auto grow_all = [this](bool retentions) {
        for (int subject = 0; subject < std::ssize(evidence_.subjects); ++subject)
            if (!evidence_.subjects[subject].parts) agenda_.emplace_back([=, this] { grow(subject, retentions); });
    };
    const auto revise_all = [this] {
        agenda_.emplace_back([this] {
            std::set<std::pair<int, int>> listed;
            for (const Law& law : grammar_.laws())
                for (const Change change : law.changes)
                    if (!evidence_.subjects[change.subject].parts &&
                        listed.emplace(change.subject, change.reflex).second)
                        agenda_.emplace_front([=, this] { revise(change); });
        });
    };
    grow_all(false);
    revise_all();
    for (const Series& series : series_) {
        agenda_.emplace_back([&] { regrow(series); });
        agenda_.emplace_back([&] { unite(series); });
    }
    for (const Series& series : compound_series_) agenda_.emplace_back([&] { fuse(series); });
    grow_all(true);
    revise_all();
    agenda_.emplace_back([this] { prune(); });
    agenda_.emplace_back([this] { spell_out(); });
}

bool GrammarSearch::advance() {
    if (!agenda_.empty()) {
        const auto task = std::move(agenda_.front());
        agenda_.pop_front();
        task();
    }
    return agenda_.empty();
}

std::optional<Law> GrammarSearch::propose(const Grammar& grammar, const Series& series, const Environment& start,
                                          double share) const {
    return best_law(evidence_, grammar.residues(), series, grammar.naming_bits(), start, share);
}

bool GrammarSearch::accept(Grammar& trial) {
    if (trial.bits() >= grammar_.bits() - kNegligible) return false;
    while (drop_unlawful(trial)) {
    }
    if (trial.bits() >= grammar_.bits() - kNegligible) return false;
    grammar_ = trial;
    return true;
}

// Adds the best law of one sound, and comes back for more.
void GrammarSearch::grow(int subject, bool retentions) {
    const Subject& of = evidence_.subjects[subject];
    bool grown = false;
    const Grammar before = grammar_;
    for (int reflex = retentions && of.is_sound() ? 0 : 1; reflex < std::ssize(of.reflexes); ++reflex) {
        if (auto law = propose(before, {{subject, reflex}})) {
            Grammar trial = before;
            trial.append(std::move(*law));
            grown = accept(trial) || grown;
        }
    }
    if (grown) agenda_.emplace_front([=, this] { grow(subject, retentions); });
}

// Finds the laws of a series afresh, all its sounds together.
void GrammarSearch::regrow(const Series& series) {
    Grammar trial = grammar_;
    for (int law = static_cast<int>(trial.laws().size()) - 1; law >= 0; --law)
        if (within(trial.laws()[law], series)) trial.remove(law);
    while (auto law = propose(trial, series)) trial.append(std::move(*law));
    accept(trial);
}

// Lets each law of a series take in other sounds, with the laws that they have for the same change or without.
void GrammarSearch::unite(const Series& series) {
    for (int law = 0; law < std::ssize(grammar_.laws()); ++law) {
        if (!within(grammar_.laws()[law], series)) continue;
        for (int other = law; other < std::ssize(grammar_.laws()); ++other) {
            if (!within(grammar_.laws()[other], series)) continue;
            Grammar trial = grammar_;
            if (other > law) trial.remove(other);
            const Law old = trial.remove(law);
            if (auto wider = propose(trial, series, old.environment)) trial.append(std::move(*wider));
            if (accept(trial)) {
                agenda_.emplace_front([&] { unite(series); });
                return;
            }
        }
    }
}

// Tries a law of compounds, with and without conditions, in place of the laws of their parts.
void GrammarSearch::fuse(const Series& series) {
    std::vector<Environment> environments(1);
    if (auto law = propose(grammar_, series)) environments.push_back(std::move(law->environment));
    const Grammar before = grammar_;
    for (const Environment& environment : environments) {
        Law law{{}, environment, joining_bits(series.size()) + before.naming_bits() / 2};
        std::set<int> compounds, parts;
        for (const Change& change : series) {
            const Subject& of = evidence_.subjects[change.subject];
            const Sites sites = meeting(of, environment, before.residues()[change.subject].sites);
            if (!of.parts || 2 * count(both(of.with_reflex(change.reflex), sites)) <= count(sites)) continue;
            law.changes.push_back(change);
            compounds.insert(change.subject);
            parts.insert(of.parts->begin(), of.parts->end());
        }
        if (law.changes.empty()) continue;
        Grammar trial = before;
        trial.append(std::move(law));
        shed(trial, parts);
        shed(trial, compounds);
        accept(trial);
    }
}

// Takes a change out of each law that has it, and then out of all, and finds its environments anew, last in the order.
void GrammarSearch::revise(const Change& change) {
    const auto restate = [&](Grammar trial, const Environment& start) {
        while (auto law = propose(trial, {change}, start)) trial.append(std::move(*law));
        if (!accept(trial)) return false;
        agenda_.emplace_front([=, this] { revise(change); });
        return true;
    };
    Grammar bare = grammar_;
    bool stated = false, loose = false;
    for (int law = static_cast<int>(grammar_.laws().size()) - 1; law >= 0; --law) {
        if (!contains(grammar_.laws()[law].changes, change)) continue;
        stated = true;
        const auto [sites, hits] = grammar_.verdicts(law, change);
        loose = loose || count(hits) <= kNearlyAll * count(sites);
        bare.withdraw(law, change);
        Grammar trial = grammar_;
        trial.withdraw(law, change);
        if (restate(trial, Environment(grammar_.laws()[law].environment))) return;
    }
    if (!stated || restate(bare, {}) || !loose) return;
    // A law with many exceptions may be several stricter ones.
    while (auto law = propose(bare, {change}, {}, kNearlyAll)) bare.append(std::move(*law));
    restate(bare, {});
}

// Drops the laws that later ones have made idle.
void GrammarSearch::prune() {
    for (int law = 0; law < std::ssize(grammar_.laws()); ++law) {
        Grammar trial = grammar_;
        trial.remove(law);
        if (accept(trial)) law = -1;
    }
}

// A law that leans on earlier ones (k : k / # _, after k : h / # _ V[back]) gets the condition that they imply, if
// one parts their words from its own but for a tenth of each. It then reads true on its own.
void GrammarSearch::spell_out() {
    constexpr int kTolerance = 10;
    for (int k = 0; k < std::ssize(grammar_.laws()); ++k) {
        const Law law = grammar_.laws()[k];
        std::vector<std::pair<Sites, Sites>> parts; // of each change: what earlier laws took, and its own hits
        for (const Change& change : law.changes) {
            const Subject& of = evidence_.subjects[change.subject];
            const Sites all = meeting(of, law.environment, grammar_.residues()[change.subject].unclaimed);
            const auto [sites, hits] = grammar_.verdicts(k, change);
            parts.emplace_back(without(without(all, sites), of.with_reflex(change.reflex)), hits);
        }
        const auto kept = [&](const Environment& added) {
            std::pair total(0, 0);
            for (std::size_t c = 0; c < parts.size(); ++c) {
                const Subject& of = evidence_.subjects[law.changes[c].subject];
                total.first += count(meeting(of, added, parts[c].first));
                total.second += count(meeting(of, added, parts[c].second));
            }
            return total;
        };
        const auto [taken, own] = kept({});
        if (4 * taken < own) continue;
        std::optional<std::tuple<int, double, int>> best; // sites on the wrong side, bits, question
        for (int q = 0; q < std::ssize(evidence_.questions); ++q) {
            const auto same_position = [&](const Condition& condition) {
                return evidence_.questions[condition[0]].position == evidence_.questions[q].position;
            };
            if (std::ranges::any_of(law.environment, same_position)) continue;
            const auto [still_taken, still_own] = kept({{q}});
            if (kTolerance * still_taken > taken || kTolerance * (own - still_own) > own) continue;
            const std::tuple found(still_taken + own - still_own, environment_bits(evidence_, {{q}}), q);
            if (!best || found < *best) best = found;
        }
        if (!best) continue;
        Grammar trial = grammar_;
        trial.restrict(k, {std::get<2>(*best)});
        if (!drop_unlawful(trial) && trial.saving(k) > 0) grammar_ = trial;
    }
}

} // namespace etymon::laws
