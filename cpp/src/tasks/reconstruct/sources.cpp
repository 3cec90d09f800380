#include "etymon/tasks/reconstruct/sources.hpp"

#include <numeric>

namespace etymon::reconstruction {
namespace {

using enum Position;
using enum Detail;

// Three ever narrower contexts; four side by side that each narrow the third; two that narrow their mean.
enum Level : std::uint8_t { kPooled, kSound, kTypes, kFirstSide, kBoth = 7, kEnding };
constexpr auto kPatterns = std::to_array<Pattern>({
    {},
    {},
    {{{before, type}, {after, type}}},
    {{{before, sound}, {after, is_edge}, {onset, sound}}},
    {{{after, sound}, {before, is_edge}, {onset, sound}}},
    {{{vowel_before, is_edge}, {vowel_after, sound}, {tone, sound}}},
    {{{after, sound_class}, {second_after, type}, {vowel_before, sound}}},
    {{{before, sound}, {after, sound}}},
    {{{before, sound}, {second_before, sound}, {after, sound_class}}},
});
constexpr Smoothing kWide{1.5}, kNarrow{2};
enum Sequence : std::uint8_t { kAny, kAfterTypes, kAfterOne, kAfterTwo };

} // namespace

Testimony::Testimony(const Lineage& lineage, std::vector<Sound> row, int speaker, float share, const SoundTable& table)
    : sounds(std::move(row)), contexts(sounds.size()), weight(share) {
    walk(sounds, table, [&](int k, const Neighbourhood& around) {
        // A gap is known by its column: the kind of empty one, or else the type of its sounds.
        const Column& column = lineage.columns[k];
        const int gap = column.slot > 0 ? column.slot : 10 + table.type_id(column.commonest);
        const int here = sounds[k] == kGap ? kMaxSounds + gap : sounds[k];
        for (int level = 0; level < kContexts; ++level) {
            const Pattern& pattern = kPatterns[level];
            contexts[k][level] = context_of(
                std::array{level + 1, level == kPooled ? -1 : speaker, here, answer(around, pattern[0], table),
                           answer(around, pattern[1], table), answer(around, pattern[2], table)});
        }
    });
}

SourceModel::SourceModel(const ChangePrior& prior, Inventory letters)
    : prior_(prior), letters_(std::move(letters)), frequencies_(prior.size() + 1), priors_(prior.size() + 1) {}

void SourceModel::count(std::span<const Testimony> testimonies, std::span<const Sound> proto, float weight) {
    const SoundTable& table = prior_.table();
    Sound second_last = kEdge, last = kEdge;
    for (int k = 0; k <= std::ssize(proto); ++k) {
        const Sound own = sound_at(proto, k);
        if (k < std::ssize(proto)) {
            for (const Testimony& testimony : testimonies)
                for (int level = 0; level < Testimony::kContexts; ++level)
                    counts_.add(testimony.contexts[k][level], letters_.letter(own),
                                level == kPooled ? weight * testimony.weight : weight);
            if (own == kGap) continue;
            frequencies_[own + 1] += weight;
            total_ += weight;
        }
        for (const Context seen : {context(kAny), context(kAfterTypes, table.type_id(second_last), table.type_id(last)),
                                   context(kAfterOne, last), context(kAfterTwo, second_last, last)})
            sequences_.add(seen, own + 1, weight);
        second_last = std::exchange(last, own);
    }
}

void SourceModel::settle() {
    expected_.assign(1, 0.1F);
    for (int letter = 1; letter < letters_.size(); ++letter) {
        const float share = static_cast<float>(letters_.count(letter) + 1) / static_cast<float>(letters_.tokens() + 1);
        expected_.push_back((frequency(letters_.sound(letter)) + 10 * share) / (total_ + 10));
    }
}

void SourceModel::ask(const Testimony& testimony, int column, Opinion& opinion) {
    const Sound own = testimony.sounds[column];
    std::vector<float>& general = priors_[own + 1];
    if (general.empty()) {
        for (int letter = 0; letter < letters_.size(); ++letter) {
            const Sound source = letters_.sound(letter);
            const float rate = source == kGap ? 0.3F : 1;
            general.push_back(expected_[letter] * (source == own ? 2 : rate * prior_.change(source, own)));
        }
        const float sum = std::accumulate(general.begin(), general.end(), 0.0F);
        for (float& value : general) value /= sum;
    }
    const auto& contexts = testimony.contexts[column];
    opinion.by_sound = general;
    counts_[contexts[kPooled]].refine(opinion.by_sound, kWide);
    counts_[contexts[kSound]].refine(opinion.by_sound, kWide);
    opinion.seen = std::max(counts_[contexts[kSound]].total(), 0.0F);
    std::vector<float>& found = opinion.in_context = opinion.by_sound;
    counts_[contexts[kTypes]].refine(found, kNarrow);
    const std::vector<float> wide = found;
    std::ranges::fill(found, 0);
    for (int level = kFirstSide; level < kBoth; ++level) {
        scratch_ = wide;
        counts_[contexts[level]].refine(scratch_, kNarrow);
        for (std::size_t k = 0; k < found.size(); ++k) found[k] += scratch_[k] / (kBoth - kFirstSide);
    }
    counts_[contexts[kEnding]].refine(found, kNarrow);
    counts_[contexts[kBoth]].refine(found, kNarrow);
    opinion.best = std::ranges::max(found);
}

float SourceModel::next(Sound second_last, Sound last, Sound own) const {
    const SoundTable& table = prior_.table();
    float probability = 1 / static_cast<float>(letters_.size() + 1);
    for (const Context seen : {context(kAny), context(kAfterTypes, table.type_id(second_last), table.type_id(last)),
                               context(kAfterOne, last), context(kAfterTwo, second_last, last)})
        probability = sequences_[seen].probability(own + 1, probability, {8});
    return probability;
}

std::pair<float, float> SourceModel::fit(std::span<const Sound> proto, int column, Sound own) const {
    std::array<Sound, 5> window{kEdge, kEdge, own, kEdge, kEdge};
    for (int k = column - 1, at = 1; k >= 0 && at >= 0; --k)
        if (proto[k] != kGap) window[at--] = proto[k];
    for (int k = column + 1, at = 3; k < std::ssize(proto) && at < 5; ++k)
        if (proto[k] != kGap) window[at++] = proto[k];
    Sound second_last = window[0], last = window[1];
    float all = 1, first = 0;
    for (int at = own == kGap ? 3 : 2; at < 5; ++at) {
        const float probability = next(second_last, last, window[at]);
        all *= probability;
        if (first == 0) first = probability;
        if (window[at] == kEdge) break;
        second_last = std::exchange(last, window[at]);
    }
    return {all, first};
}

} // namespace etymon::reconstruction
