// Making a mapping at one site at a time, and seeing what becomes of the word.
#include "etymon/tasks/changes/trials.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "etymon/core/codes.hpp"

namespace etymon::changes {
namespace {

// To turn a wrong sound into another wrong one leaves the word as it was, but is an exception to the law all the same.
constexpr double kAstrayBits = 1.5;

// The shares of the saving in faults and of the information in the score of an environment.
constexpr double kFaultShare = 0.3, kInformationShare = 0.8;
constexpr double kHardlyEver = 0.1;
constexpr double kLeewayBits = 3;
// A first look is taken at so many sites, and so many for each bit that might be mended, if there are far more.
constexpr std::size_t kFewestSampled = 200;
constexpr double kSampledPerBit = 2;
constexpr int kLeastStride = 4;
constexpr double kIntricateBits = 4.5; // a class that costs so much more than one of all the sounds is not tried

bool is_astray(double saving) { return std::abs(saving) < ChangeCode::kMendingBits; }

// The share of the ancestor's sound from which the one at `place` comes, or else the one before it.
float share_at(const Etymology& word, const MarkedWord& form, int place) {
    for (int i = std::min(place, form.size() - 1); i >= 0; --i)
        if (form.origins[i] != MarkedWord::kInserted) return word.shares[form.origins[i]];
    return 1;
}

// Whether a word may end at place i, where a tone takes no place.
bool is_at_edge(const SoundTable& table, Word word, int i) {
    const Sound sound = sound_at(word, i);
    return sound == kEdge || table.is(sound, SoundType::tone) || table.is_word_break(sound);
}

} // namespace

MappingTrial::MappingTrial(std::vector<Site> own, double site_bits) : site_bits_(site_bits) {
    sites = std::move(own);
    for (const Site& site : sites) total_ += site.tally;
    information_ = Information(total_);
}

double MappingTrial::saving(Tally tally, bool lenient) const {
    float found = 0;
    savings({&tally, 1}, lenient, &found);
    return found;
}

void MappingTrial::savings(std::span<const Tally> tallies, bool lenient, float* found) const {
    const float weight = lenient && total_.hits < total_.misses ? total_.hits / total_.misses : 1;
    const auto per_fault = static_cast<float>(kFaultShare),
               per_bit = static_cast<float>(kInformationShare / site_bits_);
    const Information information = information_;
    constexpr std::size_t kLanes = 4; // which the compiler does at once
    for (std::size_t k = 0; k < tallies.size(); k += kLanes) {
        const std::size_t last = std::min(kLanes, tallies.size() - k) - 1;
        std::array<float, kLanes> hits{}, misses{}, bits{};
        for (std::size_t n = 0; n < kLanes; ++n)
            hits[n] = tallies[k + std::min(n, last)].hits, misses[n] = tallies[k + std::min(n, last)].misses;
        for (std::size_t n = 0; n < kLanes; ++n)
            bits[n] = per_fault * (hits[n] - weight * misses[n]) + per_bit * information(hits[n], misses[n]);
        for (std::size_t n = kLanes; n-- > 0;) found[k + std::min(n, last)] = bits[n];
    }
}

Trials::Trials(const Derivations& derivations, Edit edit, bool quick)
    : derivations_(derivations), edit_(std::move(edit)), quick_(quick), fault_bits_(derivations.word_count(), -1) {
    forms_.reserve(derivations.word_count());
    for (int w = 0; w < derivations.word_count(); ++w) forms_.push_back(&derivations.before(w, edit_.at));
}

std::vector<Trials::Occurrence>& Trials::occurrences(const Candidate& candidate) {
    const auto& source = candidate.mapping.source;
    const auto [entry, fresh] = occurrences_.try_emplace({{source, {}}, candidate.reach});
    std::vector<Occurrence>& found = entry->second;
    if (!fresh) return found;
    const SoundTable& table = derivations_.code().table();
    const Signature needed = signature(source);
    const int length = static_cast<int>(source.size());
    for (int w = 0; w < derivations_.word_count(); ++w) {
        const auto& [place, form, sounds] = *forms_[w];
        if ((sounds & needed) != needed) continue;
        const Word word = form.sounds;
        for (int start = 0; start + length <= form.size(); ++start) {
            if (length > 0 &&
                (word[start] != source[0] || (length > 1 && !std::ranges::equal(source, word.subspan(start, length)))))
                continue;
            if (candidate.reach != Reach::anywhere &&
                !is_at_edge(table, word, candidate.reach == Reach::start ? start - 1 : start + length))
                continue;
            if (length == 0 && table.is(sound_at(word, start - 1), SoundType::tone))
                continue; // one with the place before
            const Neighbourhood around = derivations_.code().around(form, start, start + length);
            const bool affix = candidate.reach != Reach::anywhere; // which counts in every word that has it
            if (affix && around.at(candidate.reach == Reach::start ? Position::before : Position::after) != kEdge)
                continue;
            const Etymology& own = derivations_.word(w);
            found.push_back({w,
                             start,
                             static_cast<float>(own.weight),
                             affix ? 1 : share_at(own, form, start),
                             signature(own.attested),
                             {},
                             around});
        }
    }
    return found;
}

double Trials::saving_at(const Occurrence& occurrence, const Mapping& mapping) {
    const int w = occurrence.word;
    if (forms_[w]->form.size() + std::ssize(mapping.result) > kMaxWordLength) return 0;
    return fault_bits_[w] - derivations_.fault_bits(w, occurrence.start, mapping, edit_);
}

const Trials::Tried& Trials::of(const Candidate& candidate, int stride) {
    if (const auto known = trials_.find({candidate, stride}); known != trials_.end()) return known->second;
    const double spoiling =
        derivations_.code().fault_bits(candidate.mapping.result, candidate.mapping.source, lattice_);
    struct Effect {
        const Occurrence* occurrence;
        double bits, weight;
    };
    std::vector<Effect> effects;
    double mended = 0, spoilt = 0, astray = 0;
    const bool quick = quick_ && candidate.mapping.source.size() + candidate.mapping.result.size() < 3;
    // A new sound that no later change alters is a stray in the words that lack it.
    Sound stray = quick && candidate.mapping.result.size() == 1 ? candidate.mapping.result[0] : kGap;
    for (int place = edit_.at; place < derivations_.size(); ++place)
        if (derivations_[place].sources.contains(stray)) stray = kGap;
    const int kind = derivations_.code().table().is(stray, SoundType::vowel) ? 1 : 0;
    std::vector<Occurrence>& all = occurrences(candidate);
    effects.reserve(all.size() / stride);
    int passed = 0;
    for (Occurrence& occurrence : all) {
        const int w = occurrence.word;
        if (fault_bits_[w] < 0) fault_bits_[w] = derivations_.fault_bits(w, edit_);
        const bool right = quick && fault_bits_[w] == 0;
        const bool strays = !right && stray != kGap &&
                            ((occurrence.attested & signature(stray)) == 0 ||
                             std::ranges::count(derivations_.word(w).attested, stray) == 0);
        if ((right || strays) && (++passed & (stride - 1)) != 0) continue;
        const double bits =
            right || (strays && occurrence.spoilt[kind]) ? -spoiling : saving_at(occurrence, candidate.mapping);
        if (strays && std::abs(bits + spoiling) <= kLeastGain) occurrence.spoilt[kind] = true;
        if (std::abs(bits) <= kLeastGain) continue;
        // The sample counts for half of what it stands for, so that bad luck hides no law.
        const double weight = occurrence.weight * static_cast<float>(right || strays ? std::max(1, stride / 2) : 1);
        effects.push_back({&occurrence, bits, weight});
        (is_astray(bits) ? astray : bits > 0 ? mended : spoilt) += static_cast<float>(weight) * occurrence.share;
    }
    // A sound that hardly ever stays has its commonest reflex without conditions. The others are then stated before it.
    const bool usual = candidate.mapping.source.size() == 1 && candidate.mapping.result.size() == 1 &&
                       spoilt < kHardlyEver * mended && astray < mended;
    std::vector<Trial::Site> sites;
    std::vector<float> savings;
    sites.reserve(effects.size()), savings.reserve(effects.size());
    double unit = 0, clear = 0;
    for (const auto& [occurrence, bits, weight] : effects) {
        if (usual && is_astray(bits)) continue;
        savings.push_back(static_cast<float>(weight * bits));
        const auto saved = static_cast<float>(static_cast<float>(weight) * occurrence->share *
                                              (is_astray(bits) ? -kAstrayBits : bits));
        sites.push_back({&occurrence->around, {std::max(saved, 0.0F), std::max(-saved, 0.0F)}});
        if (!is_astray(bits)) unit += occurrence->weight * std::abs(bits), ++clear;
    }
    Tried tried{{std::move(sites), clear > 0 ? unit / clear : spoiling}, std::move(savings)};
    return trials_.try_emplace({candidate, stride}, std::move(tried)).first->second;
}

bool Trials::may_have_law(std::span<const Candidate> candidates, double faults, int climbs) {
    const auto sample = std::max(kFewestSampled, static_cast<std::size_t>(kSampledPerBit * faults));
    std::vector<int> strides;
    strides.reserve(candidates.size());
    for (const Candidate& candidate : candidates)
        strides.push_back(
            static_cast<int>(std::bit_floor(std::max<std::size_t>(1, occurrences(candidate).size() / sample))));
    if (std::ranges::max(strides) < kLeastStride) return true;
    std::vector<const Tried*> tried;
    tried.reserve(candidates.size());
    for (std::size_t k = 0; k < candidates.size(); ++k) tried.push_back(&of(candidates[k], strides[k]));
    return search(candidates, tried, {}, climbs, false).has_value();
}

std::optional<Trials::Found> Trials::best_law(std::span<const Candidate> candidates, std::span<const Conditions> starts,
                                              int climbs, bool as_one) {
    std::vector<const Tried*> tried;
    tried.reserve(candidates.size());
    for (const Candidate& candidate : candidates) tried.push_back(&of(candidate, 1));
    return search(candidates, tried, starts, climbs, as_one);
}

std::optional<Trials::Found> Trials::search(std::span<const Candidate> candidates, std::span<const Tried* const> tried,
                                            std::span<const Conditions> starts, int climbs, bool as_one) const {
    const ChangeCode& code = derivations_.code();
    const Reach reach = candidates[0].reach;
    const Condition edge = code.at_edge(reach == Reach::start ? Position::before : Position::after);
    std::vector<const Trial*> trials;
    EnvironmentOptions options{.needed = kInfinity,
                               .joining_bits = kFaultShare * ChangeCode::kJoiningBits,
                               .may_be_empty = !code.needs_condition(candidates[0].mapping) || reach != Reach::anywhere,
                               .alternatives = candidates.size() > 1 ? 1 : 2,
                               .may_negate = true,
                               .starts = climbs,
                               .leeway = kLeewayBits,
                               .dearest_class = std::log2(code.table().size()) + kIntricateBits,
                               .costs = code.condition_costs(candidates[0].mapping),
                               .classes = &derivations_.classes()};
    double naming = kInfinity, most = ChangeCode::kJoiningBits;
    for (std::size_t k = 0; k < candidates.size(); ++k) {
        trials.push_back(&tried[k]->trial);
        naming = std::min(naming, code.naming_bits(candidates[k].mapping));
        double mended = 0;
        for (const float bits : tried[k]->savings) mended += std::max(bits, 0.0F);
        most += std::max(0.0, mended - ChangeCode::kJoiningBits);
    }
    if (reach != Reach::anywhere) naming += conditions_bits(code.phonology(), {edge}, options.costs);
    if (most <= naming && !as_one) return {};
    options.needed = kFaultShare * naming;
    if (starts.empty() && !as_one) options.dearest_conditions = most - naming;
    std::optional<MappingTrial> whole;
    if (as_one) {
        std::vector<Trial::Site> sites;
        for (const Trial* trial : trials) sites.insert(sites.end(), trial->sites.begin(), trial->sites.end());
        // A class may hold its own result, which has no sites to measure by.
        const int changed = candidates[0].mapping.source == candidates[0].mapping.result ? 1 : 0;
        trials = {&whole.emplace(std::move(sites), tried[changed]->trial.site_bits())};
    }
    auto found = best_environment(code.phonology(), trials, options, starts);
    if (!found) return {};

    SoundLaw law{{}, std::move(found->conditions)};
    double saving = 0;
    for (int k = 0; k < std::ssize(candidates); ++k) {
        if (!as_one && std::ranges::count(found->members, k) == 0) continue;
        const auto& sites = tried[k]->trial.sites;
        const auto& savings = tried[k]->savings;
        double own = 0, once = 0; // with a morpheme that recurs counted in each word, and once
        for (std::size_t s = 0; s < sites.size(); ++s)
            if (meets(code.phonology(), *sites[s].around, law.conditions))
                own += savings[s], once += sites[s].tally.hits - sites[s].tally.misses;
        if (!as_one && (own <= ChangeCode::kJoiningBits || once <= 0)) continue;
        law.mappings.push_back(candidates[k].mapping);
        saving += own;
    }
    if (law.mappings.empty()) return {};
    std::ranges::sort(law.mappings);
    if (reach != Reach::anywhere) {
        std::erase_if(law.conditions, [&](const Condition& own) { return own.position == edge.position; });
        law.conditions.insert(std::ranges::upper_bound(law.conditions, edge.position, {}, &Condition::position), edge);
    }
    saving -= code.law_bits(law);
    return saving > 0 ? std::optional(Found{std::move(law), saving}) : std::nullopt;
}

} // namespace etymon::changes
