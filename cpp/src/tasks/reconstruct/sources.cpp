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
constexpr auto kShapes = std::to_array<Phonotactics::Level>(
    {{History::nothing, {8}}, {History::last_two_types, {8}}, {History::last, {8}}, {History::last_two, {8}}});

} // namespace

Testimony::Testimony(const Lineage& lineage, Word row, int speaker, float share, const SoundTable& table)
    : sounds(row.begin(), row.end()), contexts(sounds.size()), weight(share) {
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
    : prior_(prior), letters_(letters), shapes_(std::move(letters), kShapes), frequencies_(prior.size() + 1),
      priors_(prior.size() + 1) {}

void SourceModel::count(std::span<const Testimony> testimonies, std::span<const Sound> proto, float weight) {
    std::vector<Sound> word;
    for (int k = 0; k < std::ssize(proto); ++k) {
        for (const Testimony& testimony : testimonies)
            for (int level = 0; level < Testimony::kContexts; ++level)
                counts_.add(testimony.contexts[k][level], letters_.letter(proto[k]),
                            level == kPooled ? weight * testimony.weight : weight);
        if (proto[k] == kGap) continue;
        word.push_back(proto[k]);
        frequencies_[proto[k] + 1] += weight;
        total_ += weight;
    }
    shapes_.add(word, prior_.table(), weight);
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

std::pair<float, float> SourceModel::fit(std::span<const Sound> proto, int column, Sound own) {
    // Two sounds on either side are all that the model sees.
    std::vector<Sound>& word = window_;
    word.clear();
    for (int k = column - 1; k >= 0 && word.size() < 2; --k)
        if (proto[k] != kGap) word.insert(word.begin(), proto[k]);
    const std::size_t start = word.size(), stop = start + 2 + (own != kGap);
    if (own != kGap) word.push_back(own);
    for (int k = column + 1; k < std::ssize(proto) && word.size() < stop; ++k)
        if (proto[k] != kGap) word.push_back(proto[k]);
    shapes_.probabilities(word, prior_.table(), scratch_);
    const auto own_part = std::span(scratch_).first(std::min(stop, scratch_.size())).subspan(start);
    return {std::accumulate(own_part.begin(), own_part.end(), 1.0F, std::multiplies()), own_part[0]};
}

} // namespace etymon::reconstruction
