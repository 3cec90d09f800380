#include "etymon/tasks/predict/precedents.hpp"

#include "etymon/core/counts.hpp"
#include "etymon/core/lanes.hpp"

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

// Columns are read so many places at a time, which fill vector lanes, and so past a letter's last place.
constexpr int kRun = 16;
constexpr int in_whole_runs(int places) { return (places + kRun - 1) / kRun * kRun; }

// What it costs a place not to have the wanted value in a column.
struct Charge {
    const std::int16_t* values;
    std::int16_t wanted, cost;
};

// The columns are of one language. A missing cognate counts as a part of a mismatch. Masks in place of branches let the
// compiler use 16-bit lanes.
template <std::size_t Count>
void add_mismatches(std::span<std::int16_t> sums, const std::array<Charge, Count> charges) {
    const auto mask = [](bool on) { return narrow(-static_cast<int>(on)); };
    std::int16_t spared = 0;
    for (const Charge& charge : charges) spared = narrow(spared + charge.cost * 3 / 5);
    for (std::size_t start = 0; start < sums.size(); start += kRun) {
        std::array<std::int16_t, kRun> run;
        for (std::size_t p = 0; p < kRun; ++p) {
            run[p] = narrow(sums[start + p] - (mask(charges[0].values[start + p] == kAbsent) & spared));
            for (const auto& [values, wanted, cost] : charges)
                run[p] = narrow(run[p] + (mask(values[start + p] != wanted) & cost));
        }
        std::ranges::copy(run, &sums[start]);
    }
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
    std::array<std::array<float, 2>, 4> parts{}; // four at once, so that no addition waits for the last
    const auto add = [&](std::size_t part, std::int16_t mismatch) {
        const auto& kernel = kernels[static_cast<std::uint16_t>(mismatch) / kCoarse];
        parts[part][0] += kernel[0], parts[part][1] += kernel[1];
    };
    for (; mismatches.size() >= parts.size(); mismatches = mismatches.subspan(parts.size()))
        for (std::size_t part = 0; part < parts.size(); ++part) add(part, mismatches[part]);
    for (const std::int16_t mismatch : mismatches) add(0, mismatch);
    std::array<float, 2> sums{};
    for (const auto& part : parts) sums[0] += part[0], sums[1] += part[1];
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
    last_.resize(starts_.back() + kRun);
    last_but_one_.resize(starts_.back() + kRun);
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
        const std::int16_t whole = fingerprint(source);
        for (std::size_t j = 0; j < places.size(); ++j) {
            if (places[j] < 0) continue;
            own.sound[places[j]] = narrow(sound_at(source, used[j]));
            own.sound_class[places[j]] = narrow(table.sound_class(sound_at(source, used[j])));
            own.previous[places[j]] = narrow(sound_at(source, used[j] - 1));
            own.word[places[j]] = whole;
            own.following[places[j]] = narrow(sound_at(source, used[j] + 1));
        }
    }
}

Precedents::Features Precedents::compare(std::span<const Place> places, Word before, int letter,
                                         const SoundTable& table, Cache& cache) const {
    const bool known = letter + 1 < std::ssize(starts_);
    const int first = known ? starts_[letter] : 0, count = known ? starts_[letter + 1] - first : 0;
    const float scale = known ? scales_[letter] : 1;
    const auto charge = [&](const Column& column, int value, float weight) {
        return Charge{column.data() + first, narrow(value), narrow(static_cast<int>(weight * kWhole))};
    };
    const auto summed = [&](std::span<const std::int16_t> sums) { return summary(sums.first(count), scale); };

    std::string key{static_cast<char>(letter), static_cast<char>(letter >> 8)}; // short enough to need no memory
    for (const Place& place : places) key.push_back(static_cast<char>(place.next));
    if (cache.words.empty())
        for (const Place& place : places) cache.words.push_back(fingerprint(place.word));
    const auto [entry, fresh] = cache.compared.try_emplace(key);
    Compared& compared = entry->second;
    const auto compare_cognates = [&] {
        Column& sums = compared.wide;
        sums.resize(in_whole_runs(count));
        for (const auto& [language, word, next, weight] : places) {
            const Language& own = languages_[language];
            const Sound sound = sound_at(word, next);
            add_mismatches<2>(sums, {charge(own.sound, sound, 0.7F * weight),
                                     charge(own.sound_class, table.sound_class(sound), 0.3F * weight)});
        }
        compared.near = summed(sums);
        for (std::size_t k = 0; const auto& [language, word, next, weight] : places) {
            const Language& own = languages_[language];
            add_mismatches<3>(sums, {charge(own.previous, sound_at(word, next - 1), 0.15F * weight),
                                     charge(own.following, sound_at(word, next + 1), 0.3F * weight),
                                     charge(own.word, cache.words[k++], 0.12F * weight)});
        }
    };
    if (fresh) with_widest_lanes(compare_cognates);
    const auto [a, b, c] = compared.near;
    const auto [d, e, f] = with_widest_lanes([&] {
        std::array<std::int16_t, kMostPlaces> room;
        const std::span wide(room.begin(), std::ranges::copy(compared.wide, room.begin()).out);
        const int n = static_cast<int>(before.size());
        add_mismatches<2>(wide, {charge(last_, sound_at(before, n - 1), 0.15F),
                                 charge(last_but_one_, sound_at(before, n - 2), 0.07F)});
        return summed(wide);
    });
    return {a, b, c, d, e, f};
}

} // namespace etymon::predict
