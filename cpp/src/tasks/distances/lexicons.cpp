#include "etymon/tasks/distances/lexicons.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "etymon/core/counts.hpp"
#include "etymon/core/require.hpp"

namespace etymon {
namespace {

// A sum of multiples of the units' weights, in each sample.
class WeightedSum {
public:
    WeightedSum(std::span<const double> weights, int samples) : weights_(weights), samples_(samples) {}

    void add(int unit, double times) { terms_.emplace_back(weights_.data() + unit * samples_, times); }

    // Writes `base` plus the terms, and forgets these.
    void finish(const double* base, double* sums) {
        std::size_t done = finish<16>(base, sums, 0);
        done = finish<4>(base, sums, done);
        finish<1>(base, sums, done);
        terms_.clear();
    }

private:
    template <std::size_t Width>
    std::size_t finish(const double* base, double* sums, std::size_t done) const {
        for (; done + Width <= samples_; done += Width) {
            std::array<double, Width> own{}; // of a fixed size, so that they stay in vector registers
            if (base != nullptr) std::copy_n(base + done, Width, own.begin());
            for (const auto& [weights, times] : terms_)
                for (std::size_t k = 0; k < Width; ++k) own[k] += times * weights[done + k];
            std::ranges::copy(own, sums + done);
        }
        return done;
    }

    std::span<const double> weights_;
    std::size_t samples_;
    std::vector<std::pair<const double*, double>> terms_;
};

// The alignment that the fixed columns of two words imply.
Path fixed_path(std::span<const int> upper, std::span<const int> lower) {
    Path path;
    for (std::size_t i = 0, j = 0; i < upper.size() || j < lower.size();
         i += source_step(path.back()), j += target_step(path.back())) {
        const bool deletes = j == lower.size() || (i < upper.size() && upper[i] < lower[j]);
        path.push_back(deletes                                    ? Move::deletion
                       : i == upper.size() || lower[j] < upper[i] ? Move::insertion
                                                                  : Move::match);
    }
    return path;
}

} // namespace

// Compares one language with one other after another. What concerns the first alone is worked out once.
class Lexicons::PairTallier {
public:
    PairTallier(const Lexicons& data, std::span<const double> weights, int samples)
        : data_(data), samples_(samples), sum_(weights, samples), of_all_(samples), of_first_(samples),
          code_(data.family_), entry_of_(data.variants_.size(), -1), has_(data.unit_count_) {
        for (int unit = 0; unit < data.unit_count_; ++unit) sum_.add(unit, 1);
        sum_.finish(nullptr, of_all_.data());
    }

    // `sums` is [tally][sample].
    void tally(int first, int second, bool sounds, double* sums) {
        if (first != first_) choose(first);
        const auto row = [&](LexicalTally tally) { return sums + static_cast<std::size_t>(tally) * samples_; };
        const Vocabulary &own = data_.lexicons_[first], &other = data_.lexicons_[second];
        std::ranges::copy(of_first_, row(kFirstUnits));
        sum_units(other, row(kSecondUnits));
        for (const int unit : other.listed)
            if (has_[unit]) sum_.add(unit, other.is_full ? -1 : 1);
        sum_.finish(other.is_full ? of_first_.data() : nullptr, row(kBothUnits));

        matches_.resize(other.entries.size() + 1);
        std::size_t count = 0;
        for (const Lexeme& entry : other.entries) {
            matches_[count] = {entry_of_[entry.group], &entry};
            count += entry_of_[entry.group] >= 0;
        }
        matches_.resize(count);
        runs_.clear();
        for (std::size_t k = 0; k < count; ++k)
            if (k == 0 || matches_[k].second->unit != matches_[k - 1].second->unit) runs_.push_back(k);
        runs_.push_back(count);
        const auto for_each_unit = [&](auto visit) {
            for (std::size_t k = 0; k + 1 < runs_.size(); ++k)
                visit(matches_[runs_[k]].second->unit, runs_[k], static_cast<int>(runs_[k + 1] - runs_[k]));
        };
        for_each_unit([&](int unit, std::size_t /*start*/, int /*shared*/) { sum_.add(unit, 1); });
        sum_.finish(nullptr, row(kCognateUnits));
        for_each_unit([&](int unit, std::size_t start, int shared) {
            const double both = 1.0 * own.entries[matches_[start].first].sets * matches_[start].second->sets;
            if (both > 1) sum_.add(unit, shared / std::sqrt(both) - 1);
        });
        sum_.finish(row(kCognateUnits), row(kRetained));
        if (!sounds) return;

        aligned_.clear(), alone_.clear();
        for (const auto& [place, entry] : matches_) align(place, *entry);
        code_.count(data_.priors_[first], data_.priors_[second], aligned_);
        for_each_unit([&](int unit, std::size_t start, int shared) {
            double lost = 0;
            for (std::size_t k = start; k < start + shared; ++k) lost += code_.lost_share(aligned_[k], alone_[k]);
            sum_.add(unit, lost / shared);
        });
        sum_.finish(nullptr, row(kLost));
    }

private:
    void sum_units(const Vocabulary& lexicon, double* sums) {
        for (const int unit : lexicon.listed) sum_.add(unit, lexicon.is_full ? -1 : 1);
        sum_.finish(lexicon.is_full ? of_all_.data() : nullptr, sums);
    }

    void choose(int first) {
        if (first_ >= 0)
            for (const Lexeme& entry : data_.lexicons_[first_].entries)
                entry_of_[entry.group] = -1, has_[entry.unit] = false;
        first_ = first;
        starts_.clear();
        int variants = 0;
        for (const Lexeme& entry : data_.lexicons_[first].entries) {
            entry_of_[entry.group] = static_cast<int>(starts_.size());
            has_[entry.unit] = true;
            starts_.push_back(std::exchange(variants, variants + data_.variants_[entry.group]));
        }
        known_.assign(variants, {});
        code_.forget_alignments();
        sum_units(data_.lexicons_[first], of_first_.data());
    }

    // Adds the pair of words that stands for a set.
    void align(int place, const Lexeme& other) {
        const Corpus& corpus = data_.corpus_;
        const Lexeme& own = data_.lexicons_[first_].entries[place];
        const auto words = [&](const Lexeme& entry) {
            return std::span(data_.words_).subspan(entry.start, entry.size);
        };
        if (own.variant >= 0 && other.variant >= 0) {
            SoundCode::Aligned& known = known_[starts_[place] + other.variant];
            if (known.size == 0) known = code_.align(corpus.word(words(own)[0]), corpus.word(words(other)[0]));
            aligned_.push_back(known), alone_.push_back(own.bits + other.bits);
            return;
        }
        const auto [v, w] = corpus.nearest(words(own), words(other));
        const Word x = corpus.word(v), y = corpus.word(w);
        const std::span fixed(data_.fixed_);
        const bool is_free = fixed.empty() || fixed[corpus.start(v)] < 0 || fixed[corpus.start(w)] < 0;
        aligned_.push_back(is_free ? code_.align(x, y)
                                   : code_.align(x, y,
                                                 fixed_path(fixed.subspan(corpus.start(v), x.size()),
                                                            fixed.subspan(corpus.start(w), y.size()))));
        alone_.push_back(data_.bits_alone(v) + data_.bits_alone(w));
    }

    const Lexicons& data_;
    int samples_, first_ = -1;
    WeightedSum sum_;
    std::vector<double> of_all_, of_first_; // the weight of all units, and of those of the first language
    SoundCode code_;
    // Of the first language:
    std::vector<int> entry_of_;             // by group, or -1
    std::vector<bool> has_;                 // by unit
    std::vector<int> starts_;               // by entry, in `known_`
    std::vector<SoundCode::Aligned> known_; // the alignment of each entry with each variant of its group, once made
    // Of the pair in hand:
    std::vector<std::pair<int, const Lexeme*>> matches_; // the place of the first's entry, and the second's entry
    std::vector<std::size_t> runs_;                      // where each unit begins among them
    std::vector<SoundCode::Aligned> aligned_;
    std::vector<double> alone_;
};

Lexicons::Lexicons(Corpus corpus, std::span<const int> units, const SoundTable& table, std::span<const int> fixed)
    : corpus_(std::move(corpus)), family_(coarse_correspondences(table)), fixed_(fixed.begin(), fixed.end()) {
    table.check(corpus_);
    require(std::ssize(units) == corpus_.size(), "each word needs a unit");
    require(fixed.empty() || fixed.size() == corpus_.words().sounds().size(),
            "each sound of the corpus needs a column");
    for (const int unit : units)
        unit_count_ = std::max(unit_count_, require_range(unit, -1, kMaxWords - 1, "a unit") + 1);
    for (int language = 0; language < corpus_.language_count(); ++language) add_language(language, units);
    number_groups();
}

double Lexicons::bits_alone(int word) const {
    const ReflexPrior& prior = priors_[corpus_.language(word)];
    double bits = 0;
    for (const Sound sound : corpus_.word(word))
        bits -= std::log2(double{prior.frequency(prior.inventory().letter(sound))});
    return bits;
}

void Lexicons::add_language(int language, std::span<const int> units) {
    const Inventory inventory(corpus_, language);
    priors_.emplace_back(family_, inventory, frequencies_of(inventory)).normalize();
    const auto start = static_cast<int>(words_.size());
    std::ranges::copy_if(corpus_.words_of_language(language), std::back_inserter(words_),
                         [&](int w) { return units[w] >= 0; });
    std::ranges::stable_sort(std::span(words_).subspan(start), {}, [&](int w) { return units[w]; });
    auto& [entries, is_full, listed] = lexicons_.emplace_back();
    for (int k = start; k < std::ssize(words_); ++k) {
        const int w = words_[k];
        if (k == start || units[w] != units[words_[k - 1]]) listed.push_back(units[w]);
        if (k == start || units[w] != units[words_[k - 1]] || corpus_.set(w) != corpus_.set(words_[k - 1]))
            entries.push_back({units[w], 0, 0, -1, k, 0, bits_alone(w)});
        ++entries.back().size;
    }
    for (Lexeme& entry : entries)
        entry.sets = static_cast<int>(std::ranges::equal_range(entries, entry.unit, {}, &Lexeme::unit).size());
    is_full = 2 * std::ssize(listed) > unit_count_;
    if (!is_full) return;
    std::vector<int> lacking;
    for (int unit = 0; unit < unit_count_; ++unit)
        if (!std::ranges::binary_search(listed, unit)) lacking.push_back(unit);
    listed = std::move(lacking);
}

void Lexicons::number_groups() {
    struct Key {
        int unit, set;
        Context sounds;
        Lexeme* entry;
    };
    std::vector<Key> keys;
    for (Vocabulary& lexicon : lexicons_)
        for (Lexeme& entry : lexicon.entries)
            keys.push_back(
                {entry.unit, corpus_.set(words_[entry.start]), context_of(corpus_.word(words_[entry.start])), &entry});
    std::ranges::sort(keys, {}, [](const Key& key) { return std::tuple(key.unit, key.set, key.sounds); });
    for (std::size_t k = 0; k < keys.size(); ++k) {
        if (k == 0 || keys[k].unit != keys[k - 1].unit || keys[k].set != keys[k - 1].set) variants_.push_back(0);
        if (variants_.back() == 0 || keys[k].sounds != keys[k - 1].sounds) ++variants_.back();
        Lexeme& entry = *keys[k].entry;
        entry.group = static_cast<int>(variants_.size()) - 1;
        if (entry.size == 1 && (fixed_.empty() || fixed_[corpus_.start(words_[entry.start])] < 0))
            entry.variant = variants_.back() - 1;
    }
}

std::vector<double> Lexicons::tally(std::span<const int> firsts, std::span<const int> seconds,
                                    std::span<const double> weights, int samples, bool sounds) const {
    require(firsts.size() == seconds.size(), "each pair needs two languages");
    require(samples > 0 && std::ssize(weights) == 1LL * unit_count_ * samples, "each unit needs a row of weights");
    for (const double weight : weights) require(std::abs(weight) <= 1e12, "a weight must be a number of at most 1e12");
    std::vector<double> sums(firsts.size() * kTallies * samples);
    PairTallier comparison(*this, weights, samples);
    for (std::size_t pair = 0; pair < firsts.size(); ++pair) {
        for (const int id : {firsts[pair], seconds[pair]})
            require_range(id, 0, std::ssize(lexicons_) - 1, "a language id");
        comparison.tally(firsts[pair], seconds[pair], sounds, &sums[pair * kTallies * samples]);
    }
    return sums;
}

} // namespace etymon
