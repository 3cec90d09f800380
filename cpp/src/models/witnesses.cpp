#include "etymon/models/witnesses.hpp"

#include <tuple>

namespace etymon {
namespace {

constexpr float kPriorPairs = 5, kPriorLikeness = 0.5F;
// Two languages are wholly one witness if their distance is below the first share of their spread, and not at all
// above the second.
constexpr float kSame = 0.4F, kApart = 0.8F;

// The rows hold kMaxSoundClasses * sound + class, so that the loop needs neither a branch nor a table.
float row_likeness(Word a, Word b) {
    int fifths = 0, columns = 0;
    for (std::size_t k = 0; k < a.size(); ++k) {
        const int both = (a[k] | b[k]) >= 0, one_class = ((a[k] ^ b[k]) & (kMaxSoundClasses - 1)) == 0;
        columns += (a[k] & b[k]) >= 0;
        fifths += -both & (1 + 2 * one_class + 2 * (a[k] == b[k]));
    }
    return static_cast<float>(fifths) / static_cast<float>(5 * columns);
}

// For each set, its different rows as `row_likeness` takes them.
std::vector<Words> classed_rows(const AlignedSets& sets, const SoundTable& table) {
    std::vector<Words> found(sets.corpus().set_count());
    for (int s = 0; s < std::ssize(found); ++s) {
        for (std::vector<Sound> row : sets.set(s).rows) {
            for (Sound& sound : row) sound = sound == kGap ? kGap : kMaxSoundClasses * sound + table.sound_class(sound);
            found[s].push_back(row);
        }
    }
    return found;
}

} // namespace

Closeness::Closeness(const AlignedSets& sets, const SoundTable& table) {
    const Corpus& corpus = sets.corpus();
    table.check(corpus);
    const int languages = corpus.language_count();
    const std::vector<Words> rows = classed_rows(sets, table);
    table_.resize(cell(languages + 1, 0));
    spreads_.resize(languages);
    std::vector<float> partners(languages), pairs, of_row;
    std::vector<double> sums;
    for (int a = 0; a < languages; ++a) {
        sums.assign(a, 0), pairs.assign(a, 0);
        for (const int w : corpus.words_of_language(a)) {
            if (corpus.set(w) < 0) continue;
            const Words& own = rows[corpus.set(w)];
            of_row.assign(own.size(), -1);
            for (const int other : corpus.words_of_set(corpus.set(w))) {
                const int b = corpus.language(other);
                if (b >= a) continue;
                float& known = of_row[sets.row_id(other)];
                if (known < 0) known = row_likeness(own[sets.row_id(w)], own[sets.row_id(other)]);
                sums[b] += known, pairs[b] += 1;
            }
        }
        for (int b = 0; b < a; ++b) {
            if (pairs[b] == 0) continue;
            const double mean = (sums[b] + kPriorPairs * kPriorLikeness) / (pairs[b] + kPriorPairs);
            table_[cell(a, b)] = static_cast<std::uint16_t>(std::max(mean * UINT16_MAX, 1.0));
            for (const int k : {a, b}) spreads_[k] += 1 - likeness(a, b), partners[k] += 1;
        }
    }
    for (int k = 0; k < languages; ++k) spreads_[k] /= std::max(partners[k], 1.0F);
}

float Closeness::sameness(int a, int b) const {
    if (a == b) return 1;
    const float share = 2 * (1 - likeness(a, b)) / (spreads_[a] + spreads_[b] + 1e-6F);
    return std::clamp((kApart - share) / (kApart - kSame), 0.0F, 1.0F);
}

void Closeness::weigh(int language, std::vector<Witness>& witnesses, int most) const {
    const int reserved = most / 4;
    for (Witness& witness : witnesses) {
        const float alike = std::max(likeness(language, witness.language), 0.01F);
        witness.weight *= alike * alike * alike * alike;
    }
    const auto better = [](const Witness& a, const Witness& b) {
        return std::tuple(b.weight, a.language, a.word) < std::tuple(a.weight, b.language, b.word);
    };
    const auto keep_best = [&](auto first, std::ptrdiff_t count) {
        const auto last = first + std::min(count, witnesses.end() - first);
        std::partial_sort(first, last, witnesses.end(), better);
        return last;
    };
    const auto rest = keep_best(witnesses.begin(), most - reserved);
    // The last quarter of the places goes to the best of those that are not the word's close relatives, as far as there
    // are any.
    const auto close =
        std::partition(rest, witnesses.end(), [&](const Witness& w) { return sameness(language, w.language) < 0.5F; });
    const auto apart = std::min<std::ptrdiff_t>(close - rest, reserved);
    std::partial_sort(rest, rest + apart, close, better);
    witnesses.erase(keep_best(rest + apart, reserved - apart), witnesses.end());
    std::ranges::sort(witnesses, better);

    std::array<float, kMaxWitnesses> sharers{};
    for (std::size_t k = 0; k < witnesses.size(); ++k) {
        sharers[k] += 1;
        for (std::size_t other = 0; other < k; ++other) {
            const float same = sameness(witnesses[k].language, witnesses[other].language);
            sharers[k] += same, sharers[other] += same;
        }
    }
    float total = 0;
    for (std::size_t k = 0; k < witnesses.size(); ++k) total += witnesses[k].weight /= sharers[k];
    for (Witness& witness : witnesses) witness.weight /= total;
}

} // namespace etymon
