#include "etymon/laws/findings.hpp"

#include <algorithm>
#include <cmath>
#include <map>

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
    Rule rule{subject.sound, subject.reflexes[reflex], {}, {}};
    for (const auto& [set, site] : by_set) (site.reflex == reflex ? rule.examples : rule.exceptions).push_back(site);
    return rule;
}

// The nth sound of a role from the start of a word, or from its end if negative; kGap if it has none.
Sound landmark(Word row, std::span<const Phone> phones, Role role, int nth) {
    for (int k = 0, left = std::abs(nth); k < std::ssize(row); ++k) {
        const Sound sound = row[nth > 0 ? k : row.size() - 1 - k];
        if (sound != kGap && phones[sound].role == role && --left == 0) return sound;
    }
    return kGap;
}

// log2 of P(targets | sources) / P(targets). P(t | s) = (n(s, t) + a B(t | s)) / (n(s) + a) is learnt pair by pair;
// B is half the frequency of t, and half its frequency among the sounds akin to s.
double dependence_bits(const std::vector<std::pair<Sound, Sound>>& pairs, std::span<const Phone> phones) {
    constexpr double kPrior = 4;
    std::map<Sound, double> targets, sources;
    std::map<int, double> kins;
    std::map<std::pair<Sound, Sound>, double> joint;
    for (const auto& [source, target] : pairs) {
        ++targets[target];
        ++kins[phones[target].kin];
    }
    const auto total = static_cast<double>(pairs.size());
    double bits = 0;
    for (const auto& [source, target] : pairs) {
        const double alone = targets[target] / total, akin = kins[phones[source].kin];
        double base = alone;
        if (akin > 0) base = (alone + (phones[source].kin == phones[target].kin ? targets[target] / akin : 0)) / 2;
        bits += std::log2((joint[{source, target}]++ + kPrior * base) / (sources[source]++ + kPrior) / alone);
    }
    return bits;
}

} // namespace

std::vector<Finding> findings(const Alignments& alignments, const Evidence& evidence, const Grammar& grammar) {
    std::vector<Sites> open, elsewhere;
    std::map<std::vector<Sound>, int> frequency; // of each reflex, over all sounds
    int site_count = 0;
    for (const Subject& subject : evidence.subjects) {
        Sites all(subject.width());
        for (std::size_t k = 0; k < subject.sites.size(); ++k) all[k / 64] |= 1ULL << (k % 64);
        open.push_back(all);
        elsewhere.push_back(all);
        if (subject.sound == kGap) continue;
        for (const Site& site : subject.sites) ++frequency[subject.reflexes[site.reflex]];
        site_count += static_cast<int>(subject.sites.size());
    }

    std::vector<Finding> found;
    std::vector<std::vector<std::pair<int, Sites>>> taken(open.size()); // of each subject: a law and its hits
    for (int k = 0; k < std::ssize(grammar.laws()); ++k) {
        const Law& law = grammar.laws()[k];
        Finding& finding = found.emplace_back();
        finding.bits = grammar.saving(k);
        for (const Condition& condition : law.environment) {
            auto& [position, classes] = finding.conditions.emplace_back();
            position = evidence.questions[condition[0]].position;
            for (const int question : condition) classes.push_back(evidence.questions[question].natural_class);
        }
        std::ranges::sort(finding.conditions);
        for (int s = 0; s < std::ssize(open); ++s) {
            const Subject& subject = evidence.subjects[s];
            const Sites sites = meeting(subject, law.environment, open[s]);
            const auto change = std::ranges::find(law.changes, s, &Change::subject);
            if (change == law.changes.end()) {
                if (subject.sound != kGap && count(sites) > 0) finding.spared.push_back(subject.sound);
                continue;
            }
            finding.rules.push_back(witness(alignments, subject, change->reflex, sites));
            const Sites same = subject.with_reflex(change->reflex);
            for (const auto& [earlier, hits] : taken[s])
                if (count(meeting(subject, law.environment, without(hits, same))) > 0) finding.after.push_back(earlier);
            taken[s].emplace_back(k, both(sites, same));
            open[s] = without(open[s], taken[s].back().second);
            elsewhere[s] = without(elsewhere[s], sites);
        }
    }

    for (int s = 0; s < std::ssize(open); ++s) {
        const Subject& subject = evidence.subjects[s];
        if (subject.sound == kGap || count(elsewhere[s]) == 0) continue;
        std::vector<std::pair<int, int>> counts(subject.reflexes.size()); // of the sites that count, and of all
        for (int k = 0; k < std::ssize(subject.sites); ++k) {
            if (!has(elsewhere[s], k)) continue;
            counts[subject.sites[k].reflex].first += has(subject.counted, k) ? 1 : 0;
            ++counts[subject.sites[k].reflex].second;
        }
        const auto reflex = static_cast<int>(std::ranges::max_element(counts) - counts.begin());
        // Without the correspondence, each of its hits would be coded by the frequency of the reflex.
        const int hits = counts[reflex].first;
        const double each = std::log2(static_cast<double>(site_count) / frequency[subject.reflexes[reflex]]);
        Finding& finding = found.emplace_back();
        finding.bits =
            hits * each - verdict_bits(hits, count(both(elsewhere[s], subject.counted))) - std::log2(frequency.size());
        finding.rules.push_back(witness(alignments, subject, reflex, elsewhere[s]));
    }
    return found;
}

// Each landmark may or may not be informative, with even odds.
double kinship_bits(const Alignments& alignments, std::span<const Phone> phones) {
    constexpr std::array<std::pair<Role, int>, 7> kLandmarks{{{Role::consonant, 1},
                                                              {Role::consonant, 2},
                                                              {Role::consonant, -1},
                                                              {Role::vowel, 1},
                                                              {Role::vowel, -1},
                                                              {Role::tone, 1},
                                                              {Role::other, 1}}};
    double total = 0;
    for (const auto& [role, nth] : kLandmarks) {
        std::vector<std::pair<Sound, Sound>> pairs;
        for (int pair = 0; pair < alignments.size(); ++pair) {
            const Sound source = landmark(alignments.source(pair), phones, role, nth);
            const Sound target = landmark(alignments.target(pair), phones, role, nth);
            if (alignments.counts(pair) && source != kGap && target != kGap) pairs.emplace_back(source, target);
        }
        const double bits = dependence_bits(pairs, phones);
        total += std::max(bits, 0.0) + std::log2(1 + std::exp2(-std::abs(bits))) - 1; // log2((1 + 2^bits) / 2)
    }
    return total;
}

} // namespace etymon::laws
