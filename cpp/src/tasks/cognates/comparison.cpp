#include "etymon/tasks/cognates/comparison.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "etymon/models/reflexes.hpp"

namespace etymon {
namespace {

constexpr Smoothing kPairSmoothing{5}; // the weight of the family in a language pair's counts of a sound
constexpr float kSoundStrength = 4;    // added to the count of each sound that a language has
constexpr float kFamilyStrength = 100; // the weight of the family in the frequencies of a language's sounds
constexpr double kSuffixOdds = 1.3;    // for a gap after the end of the other word
constexpr double kOnsetDecay = 0.6;
constexpr double kLeastWeight = 0.02; // a pair less likely than this to be cognate is not counted
constexpr double kMostBits = 1000;

// Odds against a null model that gives the sound away with probability q: they tend to 1 as q does.
float damped(float odds, float q) { return odds / (1 + q * (odds - 1)); }

double bits_of(double odds) { return std::clamp(std::log2(odds), -kMostBits, kMostBits); }

// The odds of every move in the lattice of two words.
struct Odds {
    int n = 0, m = 0;
    std::vector<double> matches = std::vector<double>(std::size_t{kMaxWordLength} * kMaxWordLength);
    std::array<double, kMaxWordLength> deletions{}, insertions{};

    double match(int i, int j) const { return matches[i * m + j]; }
    double deletion(int i, int j) const { return deletions[i] * (j == m ? kSuffixOdds : 1); }
    double insertion(int i, int j) const { return insertions[j] * (i == n ? kSuffixOdds : 1); }
};

// One language of a pair: what its sounds become in the other, with all that the odds need of each worked out.
class Direction {
public:
    // P(b | a) is linear in the count of a : b and in the odds of the two, with these weights.
    struct Letter {
        Counts::Row row;
        float of_count, of_odds, loss, rarity;
    };

    void clear(const ReflexPrior& own, const ReflexPrior& other) {
        own_ = &own;
        other_ = &other;
        reflexes_.clear(other.inventory().size());
        letters_.resize(own.inventory().size());
        refresh();
    }
    // Then call `refresh`: for this sound, or for all if the counts have grown.
    void add(Sound own, Sound other, float weight) {
        if (own != kGap) reflexes_.add(own, other_->inventory().letter(other), weight);
    }
    void refresh() {
        for (int letter = 1; letter < std::ssize(letters_); ++letter) refresh(own_->inventory().sound(letter));
    }
    void refresh(Sound sound) {
        if (sound == kGap) return;
        const Counts::Row row = reflexes_.columns(sound);
        const int k = letter(sound);
        letters_[k] = {row, estimate(1, row.total(), 0, kPairSmoothing),
                       estimate(0, row.total(), other_->scale(sound), kPairSmoothing),
                       row.probability(Inventory::kNone, other_->loss(sound), kPairSmoothing), 1 / own_->frequency(k)};
    }

    int letter(Sound sound) const { return own_->inventory().letter(sound); }
    const Letter& operator[](int letter) const { return letters_[letter]; }

private:
    const ReflexPrior *own_ = nullptr, *other_ = nullptr;
    ReflexModel reflexes_;
    std::vector<Letter> letters_;
};

} // namespace

// The correspondences of two languages: their own counts, shrunk towards the family's.
class WordComparer::LanguagePair {
public:
    explicit LanguagePair(const WordComparer& comparer)
        : priors_(comparer.priors_), family_(comparer.family_), null_(*comparer.null_), corpus_(null_.corpus()) {}

    // Aligns the candidates, which are all of one language pair, with the family's odds, and counts their columns.
    void learn(const Candidates& candidates) {
        candidates_ = candidates;
        first_ = &priors_[corpus_.language(candidates.first[0])];
        second_ = &priors_[corpus_.language(candidates.second[0])];
        forward_.clear(*first_, *second_);
        backward_.clear(*second_, *first_);
        columns_.clear();
        ends_.assign(1, 0);
        for (int k = 0; k < std::ssize(candidates.first); ++k) {
            if (candidates.weights[k] >= kLeastWeight) {
                weigh(k); // nothing is counted yet
                lattice_.best<BestProbability>(odds_.n, odds_.m, odds_, path_);
                for_each_column(
                    path_, corpus_.word(candidates.first[k]), corpus_.word(candidates.second[k]),
                    [&](Sound a, Sound b) { columns_.push_back({a, b, static_cast<float>(candidates.weights[k])}); });
            }
            ends_.push_back(static_cast<int>(columns_.size()));
        }
    }

    void measure(std::span<float> clues) {
        const int size = static_cast<int>(candidates_.first.size());
        const auto meaning = [&](int k) { return corpus_.meaning(candidates_.first[k]); };
        for (const auto& [a, b, weight] : columns_) forward_.add(a, b, weight), backward_.add(b, a, weight);
        forward_.refresh();
        backward_.refresh();
        for (int begin = 0, end = 0; begin < size; begin = end) {
            while (end < size && meaning(end) == meaning(begin)) ++end;
            count(begin, end, -1);
            for (int k = begin; k < end; ++k) measure(k, clues.subspan(static_cast<std::size_t>(k) * kClueCount));
            count(begin, end, 1);
        }
    }

private:
    struct Column {
        Sound a, b;
        float weight;
    };

    void count(int begin, int end, float sign) {
        for (int c = ends_[begin]; c < ends_[end]; ++c) {
            const auto& [a, b, weight] = columns_[c];
            forward_.add(a, b, sign * weight);
            backward_.add(b, a, sign * weight);
            forward_.refresh(a);
            backward_.refresh(b);
        }
    }

    // The odds of a match are the mean of P(b | a) / P(b) and P(a | b) / P(a). Both directions count a : b alike.
    void weigh(int k) {
        const int v = candidates_.first[k], w = candidates_.second[k];
        const Word x = corpus_.word(v), y = corpus_.word(w);
        const double *qx = null_.predictability(v), *qy = null_.predictability(w);
        const int n = odds_.n = static_cast<int>(x.size()), m = odds_.m = static_cast<int>(y.size());
        std::array<int, kMaxWordLength> letters;
        for (int j = 0; j < m; ++j) odds_.insertions[j] = backward_[letters[j] = backward_.letter(y[j])].loss;
        for (int i = 0; i < n; ++i) {
            const Direction::Letter a = forward_[forward_.letter(x[i])];
            odds_.deletions[i] = a.loss;
            for (int j = 0; j < m; ++j) {
                const Direction::Letter& b = backward_[letters[j]];
                const float counted = a.row.count(letters[j]) * (a.of_count * b.rarity + b.of_count * a.rarity);
                const float expected = family_.odds(x[i], y[j]) * (a.of_odds + b.of_odds);
                odds_.matches[i * m + j] =
                    damped((rectified(counted) + expected) / 2, static_cast<float>(qx[i] + qy[j]) / 2);
            }
        }
    }

    void measure(int k, std::span<float> clues) {
        const int v = candidates_.first[k], w = candidates_.second[k];
        const Word x = corpus_.word(v), y = corpus_.word(w);
        const double *qx = null_.predictability(v), *qy = null_.predictability(w);
        std::array<double, kClueCount> sums{};
        weigh(k);
        sums[kBits] = bits_of(lattice_.fill<SumProbability>(odds_.n, odds_.m, odds_));
        lattice_.best<BestProbability>(odds_.n, odds_.m, odds_, path_);
        double stretch = 0, onset = 1, gaps = 0;
        Clue gap_kind = kLeadingGaps;
        walk(path_, [&](Move move, int i, int j) {
            double bits = -1;
            if (move == Move::match) {
                bits = std::log2(static_cast<float>(odds_.match(i, j)));
                const SoundType kind = std::min({null_.kind(x[i]), null_.kind(y[j]), SoundType::tone});
                const double weight = 1 - (qx[i] + qy[j]) / 2;
                sums[kConsonantBits + static_cast<int>(kind)] += bits;
                if (kind == SoundType::consonant && bits < 0) sums[kIrregular] += weight;
                if (x[i] == y[j]) sums[kIdentical] += weight;
                sums[gap_kind] += std::exchange(gaps, 0);
                gap_kind = kInnerGaps;
            } else {
                gaps += 1 - (move == Move::deletion ? qx[i] : qy[j]);
            }
            stretch = std::max(stretch + bits, 0.0);
            sums[kStretchBits] = std::max(sums[kStretchBits], stretch);
            sums[kOnsetBits] += onset * bits;
            onset *= kOnsetDecay;
        });
        sums[kTrailingGaps] = gaps;

        const NullModel::Shape &a = null_.shape(v), &b = null_.shape(w);
        std::tie(sums[kLeastCost], sums[kMostCost]) = std::minmax(a.bits, b.bits);
        std::tie(sums[kLeastSounds], sums[kMostSounds]) = std::minmax(a.sounds, b.sounds);
        std::tie(sums[kLeastConsonants], sums[kMostConsonants]) = std::minmax(a.consonants, b.consonants);
        sums[kSyllablesApart] = std::abs(a.syllables - b.syllables);
        sums[kSameLanguage] = first_ == second_;
        sums[kBitsShare] = sums[kBits] / (1 + sums[kLeastCost] + sums[kMostCost]);
        sums[kStretchShare] = sums[kStretchBits] / (1 + sums[kLeastCost]);
        sums[kIdenticalShare] = sums[kIdentical] / sums[kMostSounds];
        std::ranges::transform(sums, clues.begin(), [](double sum) { return static_cast<float>(sum); });
    }

    std::span<const ReflexPrior> priors_;
    const Correspondences& family_;
    const NullModel& null_;
    const Corpus& corpus_;
    Candidates candidates_;
    const ReflexPrior *first_ = nullptr, *second_ = nullptr;
    Direction forward_, backward_;
    std::vector<Column> columns_;
    std::vector<int> ends_; // of each candidate's columns
    Odds odds_;
    Lattice lattice_;
    Path path_;
};

WordComparer::WordComparer(std::shared_ptr<const NullModel> null, const FamilyModel& model)
    : null_(null != nullptr ? std::move(null) : throw std::invalid_argument("the null model is missing")),
      family_(model.correspondences(null_->frequencies())) {
    for (int language = 0; language < null_->corpus().language_count(); ++language) {
        const Inventory inventory(null_->corpus(), language);
        const float total =
            static_cast<float>(inventory.tokens()) + kSoundStrength * static_cast<float>(inventory.size() - 1);
        std::vector<float> frequencies(inventory.size());
        for (int k = 1; k < inventory.size(); ++k) {
            frequencies[k] = estimate(static_cast<float>(inventory.count(k)) + kSoundStrength, total,
                                      static_cast<float>(null_->frequencies()[inventory.sound(k)]), {kFamilyStrength});
        }
        priors_.emplace_back(family_, inventory, frequencies).normalize();
    }
}

std::vector<float> WordComparer::clues(const Candidates& candidates) const {
    const auto& [first, second, weights] = candidates;
    const Corpus& corpus = null_->corpus();
    require(second.size() == first.size() && weights.size() == first.size(), "each pair needs two words and a weight");
    require(std::ranges::all_of(weights, [](double weight) { return weight >= 0 && weight <= 1; }),
            "a weight must be from 0 to 1");
    for (const auto words : {first, second})
        for (const int w : words) require_range(w, 0, corpus.size() - 1, "a word");
    const auto languages = [&](std::size_t k) {
        return std::pair(corpus.language(candidates.first[k]), corpus.language(candidates.second[k]));
    };
    std::vector<float> values(first.size() * kClueCount);
    LanguagePair pair(*this);
    for (std::size_t begin = 0, end = 0; begin < first.size(); begin = end) {
        while (end < first.size() && languages(end) == languages(begin)) ++end;
        const std::size_t size = end - begin;
        pair.learn({first.subspan(begin, size), second.subspan(begin, size), weights.subspan(begin, size)});
        pair.measure(std::span(values).subspan(begin * kClueCount));
    }
    return values;
}

} // namespace etymon
