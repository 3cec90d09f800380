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

Lexicons::Lexicons(Corpus corpus, std::span<const int> units, const SoundTable& table, std::span<const int> fixed)
    : corpus_(std::move(corpus)), family_(coarse_correspondences(table)), fixed_(fixed.begin(), fixed.end()),
      entries_(corpus_.language_count()) {
    table.check(corpus_);
    require(std::ssize(units) == corpus_.size(), "each word needs a unit");
    require(fixed.empty() || fixed.size() == corpus_.words().sounds().size(),
            "each sound of the corpus needs a column");
    for (int language = 0; language < corpus_.language_count(); ++language) {
        const Inventory inventory(corpus_, language);
        priors_.emplace_back(family_, inventory, frequencies_of(inventory)).normalize();
        for (const int w : corpus_.words_of_language(language)) {
            unit_count_ = std::max(unit_count_, require_range(units[w], -1, kMaxWords - 1, "a unit") + 1);
            if (units[w] >= 0) entries_[language].push_back({units[w], corpus_.set(w), w});
        }
        std::ranges::stable_sort(entries_[language], {}, &Entry::unit);
    }
}

// Adds the pair of words that stands for a set.
void Lexicons::count(Entries first, Entries second, SoundCode& code) const {
    const auto ids = [](Entries entries) {
        std::vector<int> words(entries.size());
        std::ranges::transform(entries, words.begin(), &Entry::word);
        return words;
    };
    const bool single = first.size() == 1 && second.size() == 1;
    const auto [v, w] = single ? std::pair(first[0].word, second[0].word) : corpus_.nearest(ids(first), ids(second));
    const Word x = corpus_.word(v), y = corpus_.word(w);
    if (fixed_.empty() || fixed_[corpus_.start(v)] < 0 || fixed_[corpus_.start(w)] < 0) return code.add(x, y);
    Path path;
    const int *upper = &fixed_[corpus_.start(v)], *lower = &fixed_[corpus_.start(w)];
    for (std::size_t i = 0, j = 0; i < x.size() || j < y.size();
         i += source_step(path.back()), j += target_step(path.back())) {
        const bool deletes = j == y.size() || (i < x.size() && upper[i] < lower[j]);
        path.push_back(deletes ? Move::deletion : i == x.size() || lower[j] < upper[i] ? Move::insertion : Move::match);
    }
    code.add(x, y, path);
}

void Lexicons::compare(int first, int second, SoundCode* code, std::vector<Unit>& units) const {
    units.clear();
    if (code) code->start(priors_[first], priors_[second]);
    merge_by(&Entry::unit, entries_[first], entries_[second], [&](int id, Entries here, Entries there) {
        int sets_here = 0, sets_there = 0, shared = 0;
        merge_by(&Entry::set, here, there, [&](int, Entries a, Entries b) {
            sets_here += a.empty() ? 0 : 1;
            sets_there += b.empty() ? 0 : 1;
            if (a.empty() || b.empty()) return;
            ++shared;
            if (code) count(a, b, *code);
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
    SoundCode code(family_);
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
