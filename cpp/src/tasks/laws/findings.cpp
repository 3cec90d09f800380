#include "etymon/tasks/laws/findings.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace etymon::laws {
namespace {

Rule witness(const Alignments& alignments, const Subject& subject, int reflex, const Sites& sites) {
    std::map<int, Site> by_pair; // its first site, unless another breaks the rule
    for (int k = 0; k < std::ssize(subject.sites); ++k) {
        if (!has(sites, k)) continue;
        const Site& site = subject.sites[k];
        Site& shown = by_pair.try_emplace(site.pair, site).first->second;
        if (shown.reflex == reflex && site.reflex != reflex) shown = site;
    }
    std::map<int, Site> by_set;
    const auto rank = [&](const Site& site) { return std::pair(site.reflex == reflex, alignments.counts(site.pair)); };
    for (const auto& [pair, site] : by_pair) {
        Site& shown = by_set.try_emplace(alignments.set(pair), site).first->second;
        if (rank(site) > rank(shown)) shown = site;
    }
    Rule rule{subject.sounds, subject.reflexes[reflex], {}, {}};
    for (const auto& [set, site] : by_set) (site.reflex == reflex ? rule.examples : rule.exceptions).push_back(site);
    return rule;
}

// Applies the laws to all word pairs, those that did not count as evidence too.
class Reader {
public:
    Reader(const Alignments& alignments, const GrammarSearch& search)
        : alignments_(alignments), evidence_(search.evidence()), grammar_(search.grammar()),
          taken_(evidence_.subjects.size()), law_count_(evidence_.subjects.size()) {
        for (const Subject& subject : evidence_.subjects) {
            Sites& all = all_.emplace_back(subject.width());
            for (int k = 0; k < std::ssize(subject.sites); ++k) include(all, k);
            if (!subject.is_sound()) continue;
            for (const Site& site : subject.sites) ++frequency_[subject.reflexes[site.reflex]];
            site_count_ += static_cast<int>(subject.sites.size());
        }
        elsewhere_ = all_;
        std::vector<int> order(grammar_.laws().size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_partition(order, [&](int law) {
            return evidence_.subjects[grammar_.laws()[law].changes[0].subject].parts.has_value();
        });
        for (const int law : order) read_law(law);
        for (int s = 0; s < std::ssize(all_); ++s)
            if (evidence_.subjects[s].is_sound()) describe_elsewhere(s);
        read_elsewhere(search.series());
    }

    std::vector<Finding> found;

private:
    Finding& begin(const Environment& environment) {
        Finding& finding = found.emplace_back();
        for (const Condition& condition : environment) {
            auto& [position, classes] = finding.conditions.emplace_back();
            position = evidence_.questions[condition[0]].position;
            for (const int question : condition) classes.push_back(evidence_.questions[question].natural_class);
        }
        return finding;
    }

    // The sites in an environment, less those to which an earlier finding, noted in `after`, gives another reflex.
    Sites open_sites(const Change& change, const Environment& environment, std::vector<int>& after) const {
        const Subject& subject = evidence_.subjects[change.subject];
        Sites sites = meeting(subject, environment, all_[change.subject]);
        const Sites others = without(sites, subject.with_reflex(change.reflex));
        for (const auto& [earlier, hits] : taken_[change.subject]) {
            if (count(both(hits, others)) > 0) after.push_back(earlier);
            sites = without(sites, both(hits, others));
        }
        return sites;
    }

    void take(int subject, const Sites& sites, const Sites& hits) {
        taken_[subject].emplace_back(static_cast<int>(found.size()) - 1, hits);
        elsewhere_[subject] = without(elsewhere_[subject], sites);
    }

    void read_law(int number) {
        const Law& law = grammar_.laws()[number];
        Finding& finding = begin(law.environment);
        finding.bits = grammar_.saving(number);
        for (int s = 0; s < std::ssize(all_); ++s) {
            const Subject& subject = evidence_.subjects[s];
            const auto change = std::ranges::find(law.changes, s, &Change::subject);
            if (change == law.changes.end()) {
                if (subject.is_sound() && count(meeting(subject, law.environment, all_[s])) > 0)
                    finding.spared.push_back(subject.sounds[0]);
                continue;
            }
            const Sites sites = open_sites(*change, law.environment, finding.after);
            const Sites hits = both(subject.with_reflex(change->reflex), sites);
            finding.rules.push_back(witness(alignments_, subject, change->reflex, sites));
            take(s, sites, hits);
            ++law_count_[s];
            if (subject.parts) read_parts(subject, *subject.parts, sites, hits);
        }
    }

    void read_parts(const Subject& compound, std::array<int, 2> parts, const Sites& sites, const Sites& hits) {
        for (int half = 0; half < 2; ++half) {
            const Subject& part = evidence_.subjects[parts[half]];
            Sites own(part.width());
            for (int k = 0; k < std::ssize(compound.sites); ++k)
                if (has(sites, k)) include(own, compound.sites[k].halves[half]);
            const Sites explained = claimed(evidence_, compound, hits, parts[half]);
            if (const int reflex = commonest(part, both(own, explained)); reflex != 0)
                found.back().parts.push_back(witness(alignments_, part, reflex, own));
            take(parts[half], explained, explained);
        }
    }

    // The most frequent reflex at the sites that count, and then at all.
    static int commonest(const Subject& subject, const Sites& sites) {
        std::vector<std::pair<int, int>> counts(subject.reflexes.size());
        for (int k = 0; k < std::ssize(subject.sites); ++k) {
            if (!has(sites, k)) continue;
            counts[subject.sites[k].reflex].first += has(subject.counted, k) ? 1 : 0;
            ++counts[subject.sites[k].reflex].second;
        }
        return static_cast<int>(std::ranges::max_element(counts) - counts.begin());
    }

    // Without the correspondence, each of its hits would be coded by the frequency of the reflex over all sounds.
    void add_correspondence(Finding& finding, const Change& change, const Sites& sites) {
        const Subject& subject = evidence_.subjects[change.subject];
        const Sites counted = both(sites, subject.counted);
        const int hits = count(both(subject.with_reflex(change.reflex), counted));
        const double each = std::log2(static_cast<double>(site_count_) / frequency_[subject.reflexes[change.reflex]]);
        finding.bits += hits * each - verdict_bits(hits, count(counted)) - std::log2(frequency_.size());
        finding.rules.push_back(witness(alignments_, subject, change.reflex, sites));
        finding.elsewhere = true;
        elsewhere_[change.subject] = without(elsewhere_[change.subject], sites);
    }

    // When several laws have taken most sites of a sound, "elsewhere" says little. If three quarters of what is left
    // would make a law on its own with two plain conditions at most, it gets that law's environment.
    void describe_elsewhere(int s) {
        const Subject& subject = evidence_.subjects[s];
        if (law_count_[s] < 2 || 2 * count(elsewhere_[s]) >= count(all_[s])) return;
        const Change change{s, commonest(subject, elsewhere_[s])};
        Grammar bare = grammar_;
        for (int k = static_cast<int>(bare.laws().size()) - 1; k >= 0; --k)
            if (std::ranges::count(bare.laws()[k].changes, s, &Change::subject) > 0) bare.remove(k);
        const auto law = best_law(evidence_, bare.residues(), {&change, 1}, grammar_.naming_bits());
        if (!law || law->environment.size() > 2 || law->environment[0].size() + law->environment.back().size() > 2)
            return;
        const Sites hits = both(subject.with_reflex(change.reflex), elsewhere_[s]);
        if (2 * count(hits) <= count(elsewhere_[s])) return;
        if (4 * count(meeting(subject, law->environment, hits)) < 3 * count(hits)) return;
        Finding& finding = begin(law->environment);
        add_correspondence(finding, change, open_sites(change, law->environment, finding.after));
    }

    // Regular changes that are parallel make one finding, if their sounds all have other laws or all have none.
    void read_elsewhere(const std::vector<Series>& parallel) {
        const auto regular = [&](const Change& change) {
            const Sites& sites = elsewhere_[change.subject];
            const int hits = count(both(evidence_.subjects[change.subject].with_reflex(change.reflex), sites));
            return hits > 1 && 2 * hits > count(sites);
        };
        const auto add = [&](const Series& changes) {
            Finding& finding = begin({});
            for (const Change& change : changes) add_correspondence(finding, change, Sites(elsewhere_[change.subject]));
        };
        for (const Series& series : parallel) {
            std::array<Series, 2> groups;
            for (const Change& change : series)
                if (regular(change)) groups[taken_[change.subject].empty() ? 0 : 1].push_back(change);
            for (const Series& changes : groups)
                if (changes.size() > 1) add(changes);
        }
        for (int s = 0; s < std::ssize(all_); ++s)
            if (evidence_.subjects[s].is_sound() && count(elsewhere_[s]) > 0)
                add({{s, commonest(evidence_.subjects[s], elsewhere_[s])}});
    }

    const Alignments& alignments_;
    const Evidence& evidence_;
    const Grammar& grammar_;
    std::vector<Sites> all_, elsewhere_;                    // by subject
    std::vector<std::vector<std::pair<int, Sites>>> taken_; // by subject: a finding and its hits
    std::vector<int> law_count_;
    std::map<std::vector<Sound>, int> frequency_; // of each reflex
    int site_count_ = 0;
};

} // namespace

std::vector<Finding> findings(const Alignments& alignments, const GrammarSearch& search) {
    return Reader(alignments, search).found;
}

} // namespace etymon::laws
