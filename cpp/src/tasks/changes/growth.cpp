// The rounds in which a list of changes grows.
#include "etymon/tasks/changes/growth.hpp"

#include <algorithm>
#include <cmath>

namespace etymon::changes {
namespace {

constexpr double kNearlyAsGood = 0.5; // of the best change of a round
constexpr double kStale = 0.3;        // a lead is tried again when its faults have changed by this share

bool has_source(const SoundLaw& law, Sound sound) {
    return std::ranges::any_of(law.mappings,
                               [&](const Mapping& mapping) { return std::ranges::count(mapping.source, sound) > 0; });
}

// Whether two laws work on the same sounds, or insert the same, so that one may make the other useless.
bool compete(const SoundLaw& a, const SoundLaw& b) {
    return std::ranges::any_of(a.mappings, [&](const Mapping& mapping) {
        return std::ranges::any_of(mapping.source, [&](Sound sound) { return has_source(b, sound); }) ||
               (mapping.source.empty() && b.mappings[0].source.empty());
    });
}

} // namespace

Growth::Growth(Derivations& derivations, bool affixes, int climbs, const std::function<void()>& pause)
    : derivations_(derivations), affixes_(affixes), climbs_(climbs), pause_(pause) {}

// A mapping of several sounds is worth what it saves for each sound that it mends, and a little more. So kt > tʃ goes
// before its two halves, and um > o does not go before the more general loss of m.
double Growth::edits(const Mapping& mapping) {
    return std::pow(edit_distance(mapping.source, mapping.result, lattice_), 0.8);
}

void Growth::add_leads(bool early, std::vector<Lead>& leads) {
    const ChangeCode& code = derivations_.code();
    const auto add = [&](Lead lead) {
        lead.key.push_back(early ? 1 : 0);
        const Mapping& first = lead.candidates[0].mapping;
        const double joining = ChangeCode::kJoiningBits * static_cast<double>(lead.candidates.size() - 1);
        lead.worth = (lead.faults - joining - code.naming_bits(first)) / edits(first);
        const auto known = known_.find(lead.key);
        if (known != known_.end() && std::abs(lead.faults - known->second.faults) <= kStale * known->second.faults)
            lead.worth = std::min(lead.worth, known->second.worth);
        if (lead.worth > 0) leads.push_back(std::move(lead));
    };

    std::map<SeriesKey, std::vector<std::pair<Candidate, double>>> parallel;
    for (const auto& [candidate, weight] : candidates(derivations_, early ? 0 : derivations_.size(), affixes_)) {
        const auto& [source, result] = candidate.mapping;
        const double faults = weight * code.fault_bits(source, result, lattice_);
        if (weight > 1) {
            std::vector<int> key{-1 - static_cast<int>(candidate.reach)};
            for (const auto* side : {&source, &result})
                key.insert(key.end(), side->begin(), side->end()), key.push_back(kGap);
            add({early, {candidate}, std::move(key), faults, 0});
        }
        if (candidate.reach != Reach::anywhere || faults <= ChangeCode::kJoiningBits) continue;
        for (const SeriesKey& key : code.phonology().series_of(candidate.mapping)) {
            series_[key].insert(candidate.mapping);
            auto& members = parallel[key]; // a law has one result for each source: the more frequent
            if (members.empty() || members.back().first.mapping.source != source)
                members.emplace_back(candidate, faults);
            else if (faults > members.back().second)
                members.back() = {candidate, faults};
        }
    }
    for (const auto& [key, members] : parallel) {
        Lead lead{early, {}, key, 0, 0};
        for (const auto& [candidate, faults] : members) lead.candidates.push_back(candidate), lead.faults += faults;
        if (members.size() > 1) add(std::move(lead));
    }
}

// A change found for the ancestor's words goes first, or else as late as its sounds are still there.
bool Growth::adopt(const Lead& lead) {
    Edit best{.added = std::make_shared<const Change>(derivations_.code(), lead.law),
              .at = lead.early ? 0 : derivations_.size()};
    double saving = derivations_.saving(best);
    if (lead.early) {
        Edit later = best;
        while (later.at < derivations_.size() && !derivations_[later.at].is_given() &&
               !compete(derivations_[later.at].law, lead.law))
            ++later.at;
        if (const double other = later.at > 0 ? derivations_.saving(later) : -kInfinity; other >= saving)
            best = later, saving = other;
    }
    const double worth = saving / edits(lead.law.mappings[0]);
    const bool adopted = worth >= kNearlyAsGood * lead.worth;
    if (adopted) derivations_.commit(best);
    if (!adopted) known_[lead.key].worth = worth;
    return adopted;
}

double Growth::round(int most) {
    std::vector<Lead> leads;
    add_leads(false, leads);
    if (derivations_.size() > 0) add_leads(true, leads);
    std::ranges::stable_sort(leads, std::greater{}, &Lead::worth);

    double best = 0;
    {
        Trials late(derivations_, {.at = derivations_.size()}, true), early(derivations_, {}, true);
        for (Lead& lead : leads) {
            if (lead.worth <= kNearlyAsGood * best) break;
            pause_();
            auto found = (lead.early ? early : late).best_law(lead.candidates, {}, climbs_);
            const double hoped = lead.worth;
            lead.worth = found ? found->saving / edits(found->law.mappings[0]) : 0;
            // What an earlier round measured on whole words is a better bound than this estimate.
            if (const auto known = known_.find(lead.key); known != known_.end() && known->second.faults == lead.faults)
                lead.worth = std::min(lead.worth, hoped);
            if (found) lead.law = std::move(found->law);
            known_[lead.key] = {lead.faults, lead.worth};
            best = std::max(best, lead.worth);
        }
    }
    std::erase_if(leads,
                  [&](const Lead& lead) { return lead.law.mappings.empty() || lead.worth <= kNearlyAsGood * best; });
    std::ranges::stable_sort(leads, std::greater{}, &Lead::worth);
    std::vector<const SoundLaw*> added;
    for (const Lead& lead : leads) {
        if (std::ssize(added) == most) break;
        const bool stale = std::ranges::any_of(added, [&](const SoundLaw* law) { return compete(*law, lead.law); });
        if (!stale && adopt(lead)) added.push_back(&lead.law);
    }
    return best;
}

} // namespace etymon::changes
