// Making a mapping at one site at a time, and seeing what becomes of the word.
#include "etymon/tasks/changes/trials.hpp"

#include <algorithm>
#include <utility>

#include "etymon/core/codes.hpp"

namespace etymon::changes {
namespace {

// Sites with the same five sounds around them are taken for one morpheme.
constexpr int kMorphemeSounds = 5;

Context morpheme_at(Word word, int start, int length) {
    const int size = static_cast<int>(word.size()), width = std::min(size, std::max(kMorphemeSounds, length + 2));
    const int first = std::clamp(start - (width - length) / 2, 0, size - width);
    return context_of(word.subspan(first, width)) + (start - first);
}

} // namespace

Trials::Trials(const Derivations& derivations, Edit edit, bool quick)
    : derivations_(derivations), edit_(std::move(edit)), quick_(quick), fault_bits_(derivations.word_count(), -1) {}

const std::vector<Trials::Occurrence>& Trials::occurrences(const Candidate& candidate) {
    const auto& source = candidate.mapping.source;
    const auto [entry, fresh] = occurrences_.try_emplace({{source, {}}, candidate.reach});
    std::vector<Occurrence>& found = entry->second;
    if (!fresh) return found;
    const SoundTable& table = derivations_.code().table();
    const Signature needed = signature(source);
    const int length = static_cast<int>(source.size());
    std::vector<std::pair<Context, int>> morphemes;
    for (int w = 0; w < derivations_.word_count(); ++w) {
        const auto& [place, form, sounds] = derivations_.before(w, edit_.at);
        if ((sounds & needed) != needed) continue;
        const Word word = form.sounds;
        for (int start = 0; start + length <= form.size(); ++start) {
            if (!std::ranges::equal(source, word.subspan(start, length))) continue;
            if (length == 0 && table.is(sound_at(word, start - 1), SoundType::tone))
                continue; // one with the place before
            const bool is_vowel = length > 0 && table.is(source[0], SoundType::vowel);
            const Neighbourhood around(word, start, start + length, table,
                                       is_vowel ? syllable_number(form.marks[start]) : Neighbourhood::kNothing);
            if (candidate.reach == Reach::anywhere)
                morphemes.emplace_back(morpheme_at(word, start, length), found.size());
            else if (around.at(candidate.reach == Reach::start ? Position::before : Position::after) != kEdge)
                continue;
            found.push_back({w, start, static_cast<float>(derivations_.word(w).weight), around});
        }
    }
    // The sites of one morpheme share the weight of one word. An affix counts in every word that has it.
    std::ranges::sort(morphemes);
    for (auto first = morphemes.begin(), end = first; first != morphemes.end(); first = end) {
        float total = 0;
        for (; end != morphemes.end() && end->first == first->first; ++end) total += found[end->second].weight;
        for (; first != end; ++first) found[first->second].weight /= std::max(total, 1.0F);
    }
    return found;
}

double Trials::saving_at(const Occurrence& occurrence, const Mapping& mapping) {
    const int w = occurrence.word, start = occurrence.start, stop = start + static_cast<int>(mapping.source.size());
    const Syllabifier& syllabifier = derivations_.code().syllabifier();
    const MarkedWord& form = derivations_.before(w, edit_.at).form;
    if (form.size() + std::ssize(mapping.result) > kMaxWordLength) return 0;
    changed_.clear();
    for (int i = 0; i < start; ++i) changed_.push_back(form.sounds[i], form.marks[i], i);
    Marks stress = 0;
    for (int i = start; i < stop; ++i) stress |= form.marks[i] & mark::stress;
    for (const Sound sound : mapping.result)
        changed_.push_back(sound, syllabifier.is_nucleus(sound) ? std::exchange(stress, 0) : 0, start);
    for (int i = stop; i < form.size(); ++i) changed_.push_back(form.sounds[i], form.marks[i], i);
    if (edit_.at < derivations_.size()) syllabifier.syllabify(changed_);
    return fault_bits_[w] - derivations_.fault_bits(w, changed_, edit_.at, edit_);
}

const MappingTrial& Trials::of(const Candidate& candidate) {
    const auto [entry, fresh] = trials_.try_emplace(candidate);
    MappingTrial& trial = entry->second;
    if (!fresh) return trial;
    Lattice lattice;
    const double spoiling = derivations_.code().fault_bits(candidate.mapping.result, candidate.mapping.source, lattice);
    for (const Occurrence& occurrence : occurrences(candidate)) {
        double& now = fault_bits_[occurrence.word];
        if (now < 0) now = derivations_.fault_bits(occurrence.word, edit_);
        const double bits = quick_ && now == 0 ? -spoiling : saving_at(occurrence, candidate.mapping);
        const auto saved = static_cast<float>(occurrence.weight * bits);
        const Tally tally{std::max(saved, 0.0F), std::max(-saved, 0.0F)};
        if (std::abs(bits) > kLeastGain) trial.sites.push_back({&occurrence.around, tally});
        trial.total += tally;
    }
    if (trial.total.hits < trial.total.misses) trial.leniency = trial.total.hits / trial.total.misses;
    return trial;
}

std::optional<Trials::Found> Trials::best_law(std::span<const Candidate> candidates, std::span<const Conditions> starts,
                                              int climbs) {
    const ChangeCode& code = derivations_.code();
    const Reach reach = candidates[0].reach;
    const Condition edge = code.at_edge(reach == Reach::start ? Position::before : Position::after);
    std::vector<const Trial*> trials;
    EnvironmentOptions options{
        .needed = kInfinity, .joining_bits = ChangeCode::kJoiningBits, .may_negate = true, .starts = climbs};
    double most = options.joining_bits;
    for (const Candidate& candidate : candidates) {
        const MappingTrial& trial = of(candidate);
        trials.push_back(&trial);
        options.needed = std::min(options.needed, code.naming_bits(candidate.mapping));
        most += std::max(0.0, trial.total.hits - options.joining_bits);
    }
    if (reach != Reach::anywhere) options.needed += conditions_bits(code.phonology(), {edge});
    if (most <= options.needed) return {};
    auto found = best_environment(code.phonology(), trials, options, starts);
    if (!found) return {};

    SoundLaw law{{}, std::move(found->conditions)};
    const double gross = found->saving + conditions_bits(code.phonology(), law.conditions) +
                         options.joining_bits * static_cast<double>(found->members.size() - 1);
    for (const int member : found->members) law.mappings.push_back(candidates[member].mapping);
    std::ranges::sort(law.mappings);
    if (reach != Reach::anywhere) {
        std::erase_if(law.conditions, [&](const Condition& own) { return own.position == edge.position; });
        law.conditions.insert(std::ranges::upper_bound(law.conditions, edge.position, {}, &Condition::position), edge);
    }
    const double saving = gross - code.law_bits(law);
    return saving > 0 ? std::optional(Found{std::move(law), saving}) : std::nullopt;
}

} // namespace etymon::changes
