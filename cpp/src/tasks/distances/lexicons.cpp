#include "etymon/tasks/distances/lexicons.hpp"

#include <algorithm>
#include <cmath>

#include "etymon/core/require.hpp"

namespace etymon {
namespace {

using Entries = std::span<const Lexicons::Entry>;

// Removes and returns the leading entries whose `field` has this value.
Entries take(Entries& entries, int Lexicons::Entry::* field, int value) {
    const auto size = std::ranges::find_if(entries, [&](const auto& e) { return e.*field != value; }) - entries.begin();
    return std::exchange(entries, entries.subspan(size)).first(size);
}

// Calls visit(value, entries of the first, entries of the second) for each value of a field by which both are sorted.
template <class Visit>
void merge_by(int Lexicons::Entry::* field, Entries first, Entries second, Visit&& visit) {
    while (!first.empty() || !second.empty()) {
        const int value =
            std::min(first.empty() ? INT32_MAX : first[0].*field, second.empty() ? INT32_MAX : second[0].*field);
        const Entries here = take(first, field, value), there = take(second, field, value);
        visit(value, here, there);
    }
}

} // namespace

Lexicons::Lexicons(const Corpus& corpus, std::span<const int> units, std::span<const SoundLabels> kinds)
    : entries_(corpus.language_count()) {
    require(std::ssize(units) == corpus.size(), "each word needs a unit");
    require(std::ssize(kinds) >= corpus.sound_count(), "each sound needs a kind");
    for (int language = 0; language < corpus.language_count(); ++language) {
        std::vector<int> counts(corpus.sound_count());
        for (const int w : corpus.words_of_language(language)) {
            for (const Sound sound : corpus.word(w)) ++counts[sound];
        }
        inventories_.emplace_back(counts, kinds);
    }
    std::vector<Sound> places;
    for (int w = 0; w < corpus.size(); ++w) {
        const std::vector<Sound>& sounds = inventories_[corpus.language(w)].sounds;
        places.clear();
        for (const Sound sound : corpus.word(w))
            places.push_back(static_cast<Sound>(std::ranges::lower_bound(sounds, sound) - sounds.begin()));
        local_words_.push_back(places);
        words_.push_back(corpus.word(w));
        unit_count_ = std::max(unit_count_, require_range(units[w], -1, kMaxWords - 1, "a unit") + 1);
        if (units[w] >= 0) entries_[corpus.language(w)].push_back({units[w], corpus.set(w), w});
    }
    // By spelling within a set, so that the order of the rows decides no tie.
    for (auto& entries : entries_) {
        std::ranges::sort(entries, [&](const Entry& a, const Entry& b) {
            if (a.unit != b.unit || a.set != b.set) return std::pair(a.unit, a.set) < std::pair(b.unit, b.set);
            return std::ranges::lexicographical_compare(words_[a.word], words_[b.word]);
        });
    }
}

// Of several words in a set, the two that are nearest by edit distance stand for it.
std::pair<int, int> Lexicons::nearest(Entries first, Entries second, Lattice& lattice) const {
    std::pair words{first[0].word, second[0].word};
    if (first.size() == 1 && second.size() == 1) return words;
    int least = INT32_MAX;
    for (const Entry& a : first) {
        for (const Entry& b : second) {
            const int edits = edit_distance(words_[a.word], words_[b.word], lattice);
            if (edits < least) words = {a.word, b.word};
            least = std::min(least, edits);
        }
    }
    return words;
}

void Lexicons::compare(int first, int second, SoundCode* code, std::vector<Unit>& units) const {
    units.clear();
    Lattice lattice;
    if (code) code->start(inventories_[first], inventories_[second]);
    merge_by(&Entry::unit, entries_[first], entries_[second], [&](int id, Entries here, Entries there) {
        int sets_here = 0, sets_there = 0, shared = 0;
        merge_by(&Entry::set, here, there, [&](int, Entries a, Entries b) {
            sets_here += a.empty() ? 0 : 1;
            sets_there += b.empty() ? 0 : 1;
            if (a.empty() || b.empty()) return;
            ++shared;
            if (!code) return;
            const auto [x, y] = nearest(a, b, lattice);
            code->add(local_words_[x], local_words_[y]);
        });
        Unit unit{id, shared, {}};
        unit.tallies[kFirstUnits] = here.empty() ? 0 : 1;
        unit.tallies[kSecondUnits] = there.empty() ? 0 : 1;
        unit.tallies[kBothUnits] = unit.tallies[kFirstUnits] * unit.tallies[kSecondUnits];
        unit.tallies[kCognateUnits] = shared > 0 ? 1 : 0;
        unit.tallies[kRetained] = shared > 0 ? shared / std::sqrt(1.0 * sets_here * sets_there) : 0;
        units.push_back(unit);
    });
    if (!code) return;
    int pair = 0;
    for (Unit& unit : units) {
        for (int k = 0; k < unit.shared; ++k) unit.tallies[kLost] += code->lost_share(pair++) / unit.shared;
    }
}

std::vector<double> Lexicons::tally(std::span<const int> firsts, std::span<const int> seconds,
                                    std::span<const double> weights, int samples, bool sounds) const {
    require(firsts.size() == seconds.size(), "each pair needs two languages");
    require(samples > 0 && std::ssize(weights) == 1LL * unit_count_ * samples, "each unit needs a row of weights");
    for (const double weight : weights) require(std::abs(weight) <= 1e12, "a weight must be a number of at most 1e12");
    std::vector<double> sums(firsts.size() * kTallies * samples);
    SoundCode code;
    std::vector<Unit> units;
    for (std::size_t pair = 0; pair < firsts.size(); ++pair) {
        for (const int id : {firsts[pair], seconds[pair]})
            require_range(id, 0, std::ssize(entries_) - 1, "a language id");
        compare(firsts[pair], seconds[pair], sounds ? &code : nullptr, units);
        for (const Unit& unit : units) {
            const double* weight = weights.data() + static_cast<std::size_t>(unit.id) * samples;
            for (std::size_t tally = 0; tally < kTallies; ++tally) {
                const double value = unit.tallies[tally];
                double* sum = sums.data() + (pair * kTallies + tally) * samples;
                for (int k = 0; k < samples && value != 0; ++k) sum[k] += value * weight[k];
            }
        }
    }
    return sums;
}

} // namespace etymon
