#include "etymon/tasks/predict/precedents.hpp"

#include "etymon/core/counts.hpp"

namespace etymon::predict {
namespace {

constexpr std::int16_t kAbsent = -3; // the language has no cognate of the word
constexpr int kWhole = 1024;         // the mismatch of a place where every language has another class of sound
constexpr int kCoarse = 8;           // mismatches are counted in steps of this size
constexpr int kSteps = 3 * kWhole / kCoarse;
// Of a letter with more places an even sample is kept, so that the time of a query stops growing with the data.
constexpr int kMostPlaces = 1024;

constexpr std::int16_t narrow(int value) { return static_cast<std::int16_t>(value); }

std::int16_t fingerprint(Word word) { return narrow(static_cast<int>(context_of(word) >> 40 & 0x7FFF)); }

// A missing cognate counts as a part of a mismatch. Masks in place of branches let the compiler use 16-bit lanes.
void add_mismatches(std::span<std::int16_t> sums, const std::int16_t* values, std::int16_t wanted, std::int16_t cost) {
    const std::int16_t spared = narrow(cost * 3 / 5);
    const auto mask = [](bool on) { return narrow(-static_cast<int>(on)); };
    for (std::size_t p = 0; p < sums.size(); ++p)
        sums[p] = narrow(sums[p] + (mask(values[p] != wanted) & cost) - (mask(values[p] == kAbsent) & spared));
}

// The least mismatch, and log Σ exp(-β mismatch) for a sharp and a flat β, where each place counts `scale` times.
std::array<float, 3> summary(std::span<const std::int16_t> mismatches, float scale) {
    static const auto kernels = [] {
        std::array<std::array<float, 2>, kSteps> table{};
        for (int step = 0; step < kSteps; ++step) {
            const float mismatch = static_cast<float>(step * kCoarse) / kWhole;
            table[step] = {std::exp(-16 * mismatch), std::exp(-6 * mismatch)};
        }
        return table;
    }();
    std::int16_t least = 2 * kWhole;
    for (const std::int16_t mismatch : mismatches) least = std::min(least, mismatch);
    std::array<float, 2> sums{};
    for (const std::int16_t mismatch : mismatches) {
        const auto& kernel = kernels[static_cast<std::uint16_t>(mismatch) / kCoarse];
        sums[0] += kernel[0], sums[1] += kernel[1];
    }
    const float sharp = scale * sums[0] + 1e-7F, flat = scale * sums[1] + 1e-3F;
    return {-3 * static_cast<float>(least) / kWhole, std::log(sharp) / 4, std::log(flat) / 3};
}

} // namespace

Precedents::Precedents(const Corpus& corpus, int target, const Inventory& inventory)
    : starts_{0}, languages_(corpus.language_count()) {
    const auto each_place = [&](auto&& visit) {
        for (const int w : corpus.words_of_language(target)) {
            if (corpus.set(w) < 0 || corpus.words_of_set(corpus.set(w)).size() < 2) continue;
            for (int j = 0; j <= std::ssize(corpus.word(w)); ++j)
                visit(w, j, inventory.letter(sound_at(corpus.word(w), j)));
        }
    };
    std::vector<int> counts(inventory.size()), seen = counts;
    each_place([&](int /*w*/, int /*j*/, int letter) { ++counts[letter]; });
    for (const int count : counts) {
        starts_.push_back(starts_.back() + std::min(count, kMostPlaces));
        scales_.push_back(std::max(static_cast<float>(count) / kMostPlaces, 1.0F));
    }
    last_.resize(starts_.back());
    last_but_one_.resize(starts_.back());
    std::vector<int> free = starts_;
    each_place([&](int w, int j, int letter) {
        const bool kept = std::int64_t{seen[letter]++} * kMostPlaces % counts[letter] < kMostPlaces;
        const int place = kept ? free[letter]++ : -1;
        places_[w].push_back(place);
        if (!kept) return;
        last_[place] = narrow(sound_at(corpus.word(w), j - 1));
        last_but_one_[place] = narrow(sound_at(corpus.word(w), j - 2));
    });
}

void Precedents::add_language(int language, const Corpus& corpus, std::span<const AlignedPair> pairs,
                              const SoundTable& table) {
    const Column absent(last_.size(), kAbsent);
    Language& own = languages_[language] = {absent, absent, absent, absent, absent};
    for (const AlignedPair& pair : pairs) {
        const Word source = corpus.word(pair.source);
        const std::vector<int>& places = places_.at(pair.target);
        const std::vector<int> used = used_before(pair.path);
        for (std::size_t j = 0; j < places.size(); ++j) {
            if (places[j] < 0) continue;
            own.sound[places[j]] = narrow(sound_at(source, used[j]));
            own.sound_class[places[j]] = narrow(table.sound_class(sound_at(source, used[j])));
            own.previous[places[j]] = narrow(sound_at(source, used[j] - 1));
            own.word[places[j]] = fingerprint(source);
            own.following[places[j]] = narrow(sound_at(source, used[j] + 1));
        }
    }
}

Precedents::Features Precedents::compare(std::span<const Place> places, Word before, int letter,
                                         const SoundTable& table, Cache& cache) const {
    const bool known = letter + 1 < std::ssize(starts_);
    const int first = known ? starts_[letter] : 0, count = known ? starts_[letter + 1] - first : 0;
    const float scale = known ? scales_[letter] : 1;
    const auto charge = [&](Column& sums, const Column& column, int value, float weight) {
        add_mismatches(sums, column.data() + first, narrow(value), narrow(static_cast<int>(weight * kWhole)));
    };

    std::u16string key{static_cast<char16_t>(letter)};
    for (const Place& place : places) key.push_back(static_cast<char16_t>(place.next));
    const auto [entry, fresh] = cache.try_emplace(std::move(key));
    Compared& compared = entry->second;
    if (fresh) {
        Column sums(count);
        for (const auto& [language, word, next, weight] : places) {
            const Language& own = languages_[language];
            charge(sums, own.sound, sound_at(word, next), 0.7F * weight);
            charge(sums, own.sound_class, table.sound_class(sound_at(word, next)), 0.3F * weight);
        }
        compared.near = summary(sums, scale);
        for (const auto& [language, word, next, weight] : places) {
            const Language& own = languages_[language];
            charge(sums, own.previous, sound_at(word, next - 1), 0.15F * weight);
            charge(sums, own.following, sound_at(word, next + 1), 0.3F * weight);
            charge(sums, own.word, fingerprint(word), 0.12F * weight);
        }
        compared.wide = std::move(sums);
    }
    Column wide = compared.wide;
    const int n = static_cast<int>(before.size());
    charge(wide, last_, sound_at(before, n - 1), 0.15F);
    charge(wide, last_but_one_, sound_at(before, n - 2), 0.07F);
    const auto [a, b, c] = compared.near;
    const auto [d, e, f] = summary(wide, scale);
    return {a, b, c, d, e, f};
}

} // namespace etymon::predict
