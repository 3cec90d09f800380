// The rounds in which a list of changes grows.
#include "etymon/tasks/changes/growth.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "etymon/core/codes.hpp"
#include "etymon/tasks/changes/patches.hpp"

namespace etymon::changes {
namespace {

constexpr double kNearlyAsGood = 0.5; // of the best change of a round
constexpr double kMostly = 0.6, kFewestWholes = 4;
constexpr double kStale = 0.3; // a lead is tried again when its faults have changed by this share

bool takes(const SoundLaw& law, Sound sound) {
    return std::ranges::any_of(law.mappings,
                               [&](const Mapping& mapping) { return std::ranges::count(mapping.source, sound) > 0; });
}

// Whether two laws work on the same sounds, or insert the same, so that one may make the other useless.
bool compete(const SoundLaw& a, const SoundLaw& b) {
    return std::ranges::any_of(a.mappings, [&](const Mapping& mapping) {
        return std::ranges::any_of(mapping.source, [&](Sound sound) { return takes(b, sound); }) ||
               (mapping.source.empty() && b.mappings[0].source.empty());
    });
}

bool alters(const Change& change, std::span<const Candidate> candidates, std::vector<Sound> Mapping::* side) {
    return std::ranges::any_of(candidates, [&](const Candidate& candidate) {
        return std::ranges::any_of(candidate.mapping.*side,
                                   [&](Sound sound) { return change.sources.contains(sound); });
    });
}

// The changes of one sound that are mostly half of a larger one, as ɔ > e is of ɔ > we, t > tʃ of kt > tʃ, and the
// loss of k of rk > kr.
std::set<Mapping> halves_of(const std::map<Candidate, double>& seen) {
    std::set<Mapping> halves;
    for (const auto& [whole, weight] : seen) {
        const auto& [source, result] = whole.mapping;
        if (whole.reach != Reach::anywhere || source.size() + result.size() < 3) continue;
        const auto offer = [&, own = weight](const Candidate& part) {
            if (const auto half = seen.find(part); half != seen.end() && own > kMostly * half->second)
                halves.insert(part.mapping);
        };
        for (const Sound from : source) {
            if (source.size() == result.size()) offer({{{from}, {}}});
            for (const Sound to : result)
                if (source.size() != result.size() && weight >= kFewestWholes) offer({{{from}, {to}}});
        }
    }
    return halves;
}

} // namespace

Growth::Growth(Derivations& derivations, bool affixes, bool thorough, const std::function<void()>& pause)
    : derivations_(derivations), affixes_(affixes), thorough_(thorough), pause_(pause) {}

// A mapping of several sounds is worth what it saves for each sound that it mends, and a little more. So kt > tʃ goes
// before its two halves, and um > o does not go before the more general loss of m.
double Growth::edits(const Mapping& mapping) {
    return std::pow(edit_distance(mapping.source, mapping.result, lattice_), 0.8);
}

void Growth::add_leads(When when, std::vector<Lead>& leads) {
    const ChangeCode& code = derivations_.code();
    const auto add_one = [&](Lead lead) {
        lead.key.push_back(static_cast<int>(lead.when));
        const Mapping& first = lead.candidates[0].mapping;
        const double joining = ChangeCode::kJoiningBits * static_cast<double>(lead.candidates.size() - 1);
        lead.worth = (lead.faults - joining - code.naming_bits(first)) / edits(first);
        const auto known = known_.find(lead.key);
        if (known != known_.end() && std::abs(lead.faults - known->second.faults) <= kStale * known->second.faults)
            lead.worth = std::min(lead.worth, known->second.worth);
        if (lead.worth > 0) leads.push_back(std::move(lead));
    };
    const auto add = [&](Lead lead) {
        if (lead.faults <= code.naming_bits(lead.candidates[0].mapping)) return;
        const int last = room_for(lead).second;
        if (last < derivations_.size() && thorough_) add_one({When::last, lead.candidates, lead.key, lead.faults, 0});
        add_one(std::move(lead));
    };

    struct Member {
        const Candidate* candidate;
        double faults;
    };
    std::map<const SeriesKey*, std::vector<Member>> parallel;
    const auto seen = candidates(derivations_, when == When::first ? 0 : derivations_.size(), affixes_);
    const std::set<Mapping> halves = halves_of(seen);
    for (const auto& [candidate, weight] : seen) {
        if (candidate.reach == Reach::anywhere && halves.contains(candidate.mapping)) continue;
        const auto& [source, result] = candidate.mapping;
        auto [entry, is_new] = facts_.try_emplace(candidate.mapping);
        Facts& facts = entry->second;
        if (is_new) facts = {code.fault_bits(source, result, lattice_), code.naming_bits(candidate.mapping)};
        const double faults = weight * facts.fault_bits;
        if (weight > 1 && faults > facts.naming_bits) {
            std::vector<int> key{-1 - static_cast<int>(candidate.reach)};
            for (const auto* side : {&source, &result})
                key.insert(key.end(), side->begin(), side->end()), key.push_back(kGap);
            add({when, {candidate}, std::move(key), faults, 0});
        }
        if (candidate.reach != Reach::anywhere || faults <= ChangeCode::kJoiningBits) continue;
        if (!std::exchange(facts.listed, true)) {
            for (SeriesKey& key : code.phonology().series_of(candidate.mapping)) {
                auto& [kept, mappings] = *series_.try_emplace(std::move(key)).first;
                mappings.insert(candidate.mapping);
                facts.series.push_back(&kept);
            }
        }
        for (const SeriesKey* key : facts.series) {
            auto& members = parallel[key]; // a law has one result for each source: the more frequent
            if (members.empty() || members.back().candidate->mapping.source != source)
                members.push_back({&candidate, faults});
            else if (faults > members.back().faults)
                members.back() = {&candidate, faults};
        }
    }
    for (const auto& [key, mappings] : series_) {
        const auto found = mappings.size() < 2 ? parallel.end() : parallel.find(&key);
        if (found == parallel.end() || found->second.size() < 2) continue;
        Lead lead{when, {}, key, 0, 0};
        for (const auto& [candidate, faults] : found->second)
            lead.candidates.push_back(*candidate), lead.faults += faults;
        add(std::move(lead));
    }
}

// The first and last place for a change of the ancestor's sounds. The first is before any other change alters them, and
// after those up to there that would alter its result. The last is before a change takes them all.
std::pair<int, int> Growth::room_for(const Lead& lead) const {
    if (lead.when == When::end) return {derivations_.size(), derivations_.size()};
    int first = 0, last = 0;
    for (bool intact = true; last < derivations_.size(); ++last) {
        const Change& change = derivations_[last];
        if (alters(change, lead.candidates, &Mapping::source)) {
            if (change.law.conditions.empty() || !thorough_) break;
            intact = false;
        }
        if (intact && alters(change, lead.candidates, &Mapping::result)) first = last + 1;
    }
    return {first, last};
}

// To put ɔ > we before ɔ > o, a later w > b must first be moved up, if the words allow it. Returns whether any was.
bool Growth::clear_way(const Lead& lead) {
    const int start = room_for(lead).second;
    int last = start;
    for (int place = start + 1; place < derivations_.size() && lead.when == When::last; ++place) {
        const Change& change = derivations_[place];
        if (change.is_given() || !alters(change, lead.candidates, &Mapping::result) ||
            alters(change, lead.candidates, &Mapping::source))
            continue;
        const Edit edit{{place, Edit::kNone}, derivations_.shared(place), last};
        if (!fixed_.contains({&change, last}) && derivations_.saving(edit) > -kLeastGain)
            derivations_.commit(edit), ++last;
        else
            fixed_.emplace(&change, last);
    }
    return last > start;
}

// `tried_at` is where the list ended when the leads were tried. A change that has been added since may destroy the
// environment of this one, which no revision would then move up in a quick search.
bool Growth::adopt(const Lead& lead, int tried_at) {
    auto [first, last] = room_for(lead);
    if (lead.when == When::end && !thorough_) first = tried_at;
    Edit best{.added = std::make_shared<const Change>(derivations_.code(), lead.law), .at = last};
    double saving = derivations_.saving(best);
    const Edit earlier{.added = best.added, .at = first};
    if (const double other = first < last ? derivations_.saving(earlier) : saving; other > saving)
        best = earlier, saving = other;
    if (saving > 0) saving -= patch_bits(derivations_, best);
    const double worth = saving / edits(lead.law.mappings[0]);
    const bool adopted = worth >= kNearlyAsGood * lead.worth;
    if (adopted) derivations_.commit(best);
    if (!adopted) known_[lead.key].worth = worth;
    return adopted;
}

double Growth::round(int most) {
    fixed_.clear();
    std::vector<Lead> leads;
    add_leads(When::end, leads);
    if (derivations_.size() > 0) add_leads(When::first, leads);
    std::ranges::stable_sort(leads, std::greater{}, &Lead::worth);

    double best = 0;
    {
        std::map<int, Trials> trials; // by place
        for (Lead& lead : leads) {
            if (lead.worth <= kNearlyAsGood * best) break;
            pause_();
            if (thorough_ && clear_way(lead)) trials.clear();
            Known& known = known_.try_emplace(lead.key, Known{-1, 0}).first->second;
            const auto [first, last] = room_for(lead);
            const int at = lead.when == When::first ? first : last;
            Trials& here = trials.try_emplace(at, derivations_, Edit{.at = at}, true).first->second;
            const int climbs = thorough_ ? 2 : 1;
            auto found = here.may_have_law(lead.candidates, lead.faults, climbs)
                             ? here.best_law(lead.candidates, {}, climbs)
                             : std::nullopt;
            const double hoped = lead.worth;
            lead.worth = found ? found->saving / edits(found->law.mappings[0]) : 0;
            // What an earlier round measured on whole words is a better bound than this estimate.
            if (known.faults == lead.faults) lead.worth = std::min(lead.worth, hoped);
            if (found) lead.law = std::move(found->law);
            known = {lead.faults, lead.worth};
            best = std::max(best, lead.worth);
        }
    }
    std::erase_if(leads,
                  [&](const Lead& lead) { return lead.law.mappings.empty() || lead.worth <= kNearlyAsGood * best; });
    std::ranges::stable_sort(leads, std::greater{}, &Lead::worth);
    std::vector<const SoundLaw*> added;
    const int tried_at = derivations_.size();
    for (const Lead& lead : leads) {
        if (std::ssize(added) == most) break;
        const bool stale = std::ranges::any_of(added, [&](const SoundLaw* law) { return compete(*law, lead.law); });
        if (!stale && adopt(lead, tried_at)) added.push_back(&lead.law);
    }
    return best;
}

} // namespace etymon::changes
