// Applying the laws to all word pairs, and finding the correspondences that they leave.
#include "etymon/tasks/laws/findings.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "etymon/tasks/laws/search.hpp"

namespace etymon::laws {
namespace {

// What a further reflex needs to be a correspondence: a share of the sound's sites, and a saving. Half the share will
// do for a reflex with many sites that is no loss, since endings are lost everywhere.
constexpr double kLeastShare = 0.1, kLeastBits = 3;
constexpr int kManyHits = 10;
constexpr std::size_t kMostReflexes = 3;

using Sites = std::vector<int>;

class FindingsReader {
public:
    FindingsReader(const Evidence& evidence, const Grammar& grammar)
        : evidence_(evidence), sites_(evidence.sites), grammar_(grammar), governed_(evidence.simple_sites),
          explainers_(evidence.simple_sites, Grammar::kNone) {
        for (const Attested& mapping : evidence.mappings) {
            if (!is_sound(evidence.sources[mapping.from])) continue;
            frequencies_[mapping.result] += mapping.count;
            total_ += mapping.count;
        }
        for (int law = 0; law < std::ssize(grammar.laws()); ++law) read_law(law);
        read_elsewhere();
    }

    std::vector<Finding> found;

private:
    bool is_sound(const Source& source) const {
        return !source.compound && !evidence_.mappings[source.mappings[0]].source.empty();
    }
    bool is_met(int site, const Law& law) const {
        return meets(evidence_.phonology, sites_[site].around, law.conditions);
    }

    Witnessed witnessed(int mapping, Sites some) const {
        // Pairs are numbered by set. A pair shows a site that breaks the rule if it has one, and else its first.
        const auto follows = [&](int k) { return sites_[k].mapping == mapping; };
        const auto set = [&](int k) { return evidence_.corpus.set(evidence_.pairs[sites_[k].pair].source); };
        std::ranges::sort(some, {}, [&](int k) { return std::tuple(sites_[k].pair, follows(k), k); });
        some.erase(std::ranges::unique(some, {}, [&](int k) { return sites_[k].pair; }).begin(), some.end());
        Witnessed result{evidence_.mappings[mapping]};
        std::vector<std::tuple<bool, double, int, int>> ranked;
        for (auto first = some.begin(), end = first; first != some.end(); first = end) {
            while (end != some.end() && set(*end) == set(*first)) ++end;
            const int k =
                *std::ranges::max_element(first, end, {}, [&](int own) { return std::pair(follows(own), -own); });
            const Site& site = sites_[k];
            (follows(k) ? result.examples : result.exceptions).push_back({site.pair, site.start, site.stop});
            if (!follows(k)) continue;
            const Word cognate = evidence_.corpus.word(evidence_.pairs[site.pair].target);
            const bool survives =
                result.source != result.result && !std::ranges::search(cognate, result.source).empty();
            ranked.emplace_back(survives || !site.counts, evidence_.unlikeness[site.pair], k, ranked.size());
        }
        std::ranges::sort(ranked);
        for (const auto& entry : ranked) result.ranking.push_back(std::get<3>(entry));
        return result;
    }

    // The mappings of these sites: by how many count, then by how many there are, the unchanged sound first.
    std::vector<std::pair<int, int>> ranked(const Sites& some) const {
        std::map<int, std::pair<int, int>> counts;
        for (const int k : some) {
            auto& [counted, all] = counts[sites_[k].mapping];
            counted += sites_[k].counts ? 1 : 0, ++all;
        }
        std::vector<std::pair<int, int>> mappings; // and how many count
        mappings.reserve(counts.size());
        for (const auto& [mapping, own] : counts) mappings.emplace_back(mapping, own.first);
        std::ranges::stable_sort(mappings, std::greater{}, [&](const auto& own) {
            return std::pair(counts[own.first], !evidence_.mappings[own.first].is_change());
        });
        return mappings;
    }

    void read_law(int number) {
        const Law& law = *grammar_.laws()[number];
        Finding finding{.conditions = law.conditions,
                        .after = grammar_.after(number),
                        .bits = grammar_.saving() - grammar_.without(number).saving()};
        const auto is_taken = [&](int k) {
            bool taken = false;
            evidence_.for_each_part(
                k, [&](int part) { taken = taken || std::ranges::count(finding.after, explainers_[part]) > 0; });
            return taken;
        };
        for (const Clause& clause : law.clauses) {
            Sites open, hits;
            for (const int k : evidence_.source_of(clause.mapping).sites) {
                const bool hit = sites_[k].mapping == clause.mapping;
                if (!is_met(k, law) || (!hit && is_taken(k))) continue;
                open.push_back(k);
                if (hit) hits.push_back(k);
                if (law.compound && !hit) continue;
                evidence_.for_each_part(k, [&](int part) {
                    governed_[part] = true;
                    if (hit && explainers_[part] == Grammar::kNone) explainers_[part] = number;
                });
            }
            finding.clauses.push_back(witnessed(clause.mapping, open));
            if (law.compound) read_parts(finding, open, hits);
        }
        finding.rule = rule_of(evidence_.phonology, {{finding.clauses.begin(), finding.clauses.end()}, law.conditions});
        const auto has_first_result = [&](const Witnessed& own) { return own.result == finding.clauses[0].result; };
        if (law.clauses.size() > 1 && std::ranges::all_of(finding.clauses, has_first_result)) {
            for (const Source& source : evidence_.sources)
                if (is_sound(source) && std::ranges::any_of(source.sites, [&](int k) { return is_met(k, law); }))
                    finding.spared.push_back(evidence_.mappings[source.mappings[0]].source[0]);
            for (const Witnessed& own : finding.clauses) std::erase(finding.spared, own.source[0]);
        }
        found.push_back(std::move(finding));
    }

    void read_parts(Finding& finding, const Sites& open, const Sites& hits) const {
        const auto parts = [&](Sites some, int offset) {
            for (int& k : some) k = sites_[k].first + offset;
            return some;
        };
        for (int offset = 0; offset < 3; ++offset)
            if (const int mapping = ranked(parts(hits, offset))[0].first; evidence_.mappings[mapping].is_change())
                finding.parts.push_back(witnessed(mapping, parts(open, offset)));
    }

    // Without a correspondence, each of its hits would be coded by the frequency of the reflex over all sounds.
    double correspondence_bits(int mapping, int hits, int sites) const {
        const double each = std::log2((total_ + 1.0) / (frequencies_.at(evidence_.mappings[mapping].result) + 1));
        return hits * each - verdict_bits(hits, sites) - std::log2(frequencies_.size());
    }

    // A sound's commonest reflex; and each other one that recurs more than chance allows, if together they are the
    // rule.
    void read_reflexes(const Sites& rest) {
        const auto mappings = ranked(rest);
        const auto all = static_cast<int>(std::ranges::count(rest, true, [&](int k) { return sites_[k].counts; }));
        std::map<int, double> recurring;
        int left = all;
        for (const auto& entry : mappings) {
            const int mapping = entry.first, hits = entry.second;
            const double bits = correspondence_bits(mapping, hits, left);
            if (!recurring.empty()) {
                if (hits < kFewestHits || recurring.size() == kMostReflexes) break;
                const bool many = hits >= kManyHits && !evidence_.mappings[mapping].result.empty();
                if (hits < kLeastShare * all / (many ? 2 : 1)) continue;
                Sites own = rest;
                std::erase_if(own, [&](int k) { return !sites_[k].counts || sites_[k].mapping != mapping; });
                if (bits < kLeastBits || evidence_.is_one_morpheme(own)) continue;
            }
            recurring[mapping] = bits;
            left -= hits;
        }
        const auto others = std::ranges::count_if(rest, [&](int k) { return !recurring.contains(sites_[k].mapping); });
        if (3 * others > std::ssize(rest)) recurring = {{mappings[0].first, recurring[mappings[0].first]}};
        for (const auto& entry : recurring) {
            const int mapping = entry.first;
            Sites open = rest;
            std::erase_if(open,
                          [&](int k) { return sites_[k].mapping != mapping && recurring.contains(sites_[k].mapping); });
            plain_[mapping] = {.clauses = {witnessed(mapping, open)},
                               .elsewhere = true,
                               .reflexes = static_cast<int>(recurring.size()),
                               .bits = entry.second};
        }
    }

    // Regular changes that are parallel make one finding, if their sounds all have other laws or all have none.
    void read_elsewhere() {
        std::vector<bool> has_laws;
        for (const Source& source : evidence_.sources) {
            Sites rest = is_sound(source) ? source.sites : Sites{};
            has_laws.push_back(std::erase_if(rest, [&](int k) { return governed_[k]; }) > 0);
            if (!rest.empty()) read_reflexes(rest);
        }
        for (const Series& series : parallel_changes(evidence_)) {
            std::array<Series, 2> groups;
            for (const int mapping : series) {
                const auto own = plain_.find(mapping);
                if (own == plain_.end() || own->second.reflexes > 1) continue;
                const Witnessed& clause = own->second.clauses[0];
                if (clause.examples.size() > std::max<std::size_t>(clause.exceptions.size(), 1))
                    groups[has_laws[evidence_.mappings[mapping].from] ? 1 : 0].push_back(mapping);
            }
            for (const Series& group : groups) {
                if (group.size() < 2) continue;
                Finding& joint = found.emplace_back(Finding{.elsewhere = true});
                for (const int mapping : group) {
                    Finding own = std::move(plain_.extract(mapping).mapped());
                    joint.clauses.push_back(std::move(own.clauses[0]));
                    joint.bits += own.bits;
                }
            }
        }
        for (auto& [mapping, finding] : plain_) found.push_back(std::move(finding));
    }

    const Evidence& evidence_;
    const std::vector<Site>& sites_;
    const Grammar& grammar_;
    std::vector<bool> governed_; // by simple site, as in a Grammar but for those that do not count too
    std::vector<int> explainers_;
    std::map<std::vector<Sound>, int> frequencies_; // of each reflex
    int total_ = 0;
    std::map<int, Finding> plain_; // by mapping
};

} // namespace

std::vector<Finding> findings(const Evidence& evidence, const Grammar& grammar) {
    return FindingsReader(evidence, grammar).found;
}

} // namespace etymon::laws
