// The code length of a set of laws and of the reflexes under them.
#include "etymon/tasks/laws/grammar.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "etymon/core/codes.hpp"

namespace etymon::laws {
namespace {

constexpr double kYieldingBits = 2; // for each law to which one yields
// To name a changed reflex that no law explains. Rare ones are free, or a law would gain by taking in strays.
constexpr double kReflexBits = 4;

} // namespace

Law::Law(const Evidence& evidence, std::span<const int> mappings, Conditions where, double joining)
    : conditions(std::move(where)), joining_bits(joining),
      bits(conditions_bits(evidence.phonology, conditions, kCosts) +
           joining * static_cast<double>(mappings.size() - 1)),
      compound(evidence.source_of(mappings[0]).compound) {
    std::vector<int> hits;
    std::size_t misses = 0;
    int lead = 0; // of hits over misses, at all sites
    for (const int mapping : mappings) {
        Clause& clause = clauses.emplace_back(Clause{mapping});
        for (const int k : evidence.source_of(mapping).sites) {
            const Site& site = evidence.sites[k];
            if (!meets(evidence.phonology, site.around, conditions)) continue;
            lead += site.mapping == mapping ? 1 : -1;
            if (site.counts) (site.mapping == mapping ? clause.hits : clause.misses).push_back(k);
        }
        hits.insert(hits.end(), clause.hits.begin(), clause.hits.end());
        misses += clause.misses.size();
    }
    share = static_cast<double>(hits.size()) / static_cast<double>(hits.size() + misses + 1);
    stands = lead > 0 && hits.size() > misses && !evidence.is_one_morpheme(hits);
}

std::vector<int> Law::mappings() const {
    std::vector<int> found(clauses.size());
    std::ranges::transform(clauses, found.begin(), &Clause::mapping);
    return found;
}

// n sites, of which c have each reflex, cost log n! - sum of log (c - 1)! and the names of the reflexes.
double relief_bits(const Attested& mapping, int hits, int own, int all) {
    const Logs& logs = Logs::get();
    if (hits <= 0) return 0;
    const double name = mapping.is_change() && mapping.count >= kFewestHits ? kReflexBits : 0;
    return logs.factorial(all) - logs.factorial(all - hits) - logs.factorial(own - 1) +
           (hits < own ? logs.factorial(own - hits - 1) : name);
}

Grammar::Grammar(const Evidence& evidence, Laws laws)
    : evidence_(&evidence), laws_(std::move(laws)), after_(laws_.size()), explainers_(evidence.simple_sites, kNone),
      governed_(evidence.simple_sites) {
    int recurring = 1;
    left_.reserve(evidence.mappings.size());
    for (const Attested& mapping : evidence.mappings) {
        left_.push_back(mapping.count);
        recurring += mapping.count > 1 && !evidence.sources[mapping.from].compound ? 1 : 0;
    }
    naming_bits_ = std::log2(recurring);
    for (const Source& source : evidence.sources) left_of_source_.push_back(static_cast<int>(source.counted.size()));

    std::ranges::stable_sort(laws_, std::greater{},
                             [](const auto& law) { return std::pair(law->compound, law->share); });
    for (int law = 0; law < std::ssize(laws_); ++law) {
        choose_yields(law);
        apply(law);
    }
    for (int m = 0; m < std::ssize(left_); ++m) {
        const Attested& mapping = evidence.mappings[m];
        const int explained = mapping.count - left_[m];
        if (explained == 0) continue;
        // The relief of a source is that of its mappings, one after the other.
        int& all = left_of_source_[mapping.from];
        saving_ += relief_bits(mapping, explained, mapping.count, all);
        all -= explained;
    }
}

int Grammar::explainer(int site) const {
    if (site < evidence_->simple_sites) return explainers_[site];
    int law = kNone;
    evidence_->for_each_part(site, [&](int k) { law = std::max(law, explainers_[k]); });
    return law;
}

void Grammar::choose_yields(int law) {
    std::map<int, int> overlaps;
    for (const Clause& clause : laws_[law]->clauses)
        for (const int site : clause.misses)
            if (const int earlier = explainer(site); earlier != kNone && after_[earlier].empty()) ++overlaps[earlier];
    while (!overlaps.empty() && std::ssize(after_[law]) < kMostYields) {
        const auto most = std::ranges::max_element(overlaps, {}, [](const auto& entry) { return entry.second; });
        if (most->second < 2) break;
        after_[law].push_back(most->first);
        overlaps.erase(most);
    }
}

void Grammar::apply(int law) {
    const Law& own = *laws_[law];
    saving_ -= naming_bits(own.compound) + own.bits + kYieldingBits * static_cast<double>(after_[law].size());
    int total = 0;
    for (const auto& [mapping, hit_sites, miss_sites] : own.clauses) {
        int hits = 0, misses = 0;
        for (const int site : miss_sites) {
            misses += std::ranges::find(after_[law], explainer(site)) == after_[law].end() ? 1 : 0;
            if (!own.compound) governed_[site] = true;
        }
        for (const int site : hit_sites) {
            if (explainer(site) != kNone) continue;
            ++hits;
            explain(site, law);
        }
        saving_ -= verdict_bits(hits, hits + misses);
        if (hits <= misses) unlawful_ = {law, mapping};
        total += hits;
    }
    if (total < kFewestHits || !own.stands) unlawful_ = {law, kNone};
}

void Grammar::explain(int site, int law) {
    const auto& sites = evidence_->sites;
    evidence_->for_each_part(site, [&](int k) {
        explainers_[k] = law;
        governed_[k] = true;
        left_[sites[k].mapping] -= sites[k].counts ? 1 : 0;
    });
}

Tally Grammar::elsewhere(int mapping) const {
    Tally tally;
    for (const int site : evidence_->source_of(mapping).counted)
        if (!governed_[site]) ++(evidence_->sites[site].mapping == mapping ? tally.hits : tally.misses);
    return tally;
}

Grammar Grammar::with(std::shared_ptr<const Law> law) const {
    Laws more = laws_;
    more.push_back(std::move(law));
    return {*evidence_, std::move(more)};
}

Grammar Grammar::without(int law, int mapping) const {
    Laws fewer = laws_;
    std::vector<int> kept = laws_[law]->mappings();
    std::erase(kept, mapping);
    if (mapping == kNone || kept.empty())
        fewer.erase(fewer.begin() + law);
    else
        fewer[law] = std::make_shared<Law>(*evidence_, kept, laws_[law]->conditions, laws_[law]->joining_bits);
    return {*evidence_, std::move(fewer)};
}

Grammar Grammar::lawful() const {
    if (unlawful_.first != kNone) return without(unlawful_.first, unlawful_.second).lawful();
    for (int law = static_cast<int>(laws_.size()) - 1; law >= 0; --law) {
        for (const Clause& clause : laws_[law]->clauses) {
            if (laws_[law]->compound || left_[clause.mapping] < 2) continue;
            const auto [hits, misses] = elsewhere(clause.mapping);
            if (hits > std::max(misses, 1.0F)) return without(law, clause.mapping).lawful();
        }
    }
    return *this;
}

} // namespace etymon::laws
