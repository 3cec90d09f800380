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
double damped(double odds, double q) { return odds / (1 + q * (odds - 1)); }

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

} // namespace

// The correspondences of two languages: their own counts, shrunk towards the family's.
class WordComparer::LanguagePair {
public:
    explicit LanguagePair(const WordComparer& comparer)
        : priors_(comparer.priors_), null_(*comparer.null_), corpus_(null_.corpus()) {}

    // Aligns the candidates, which are all of one language pair, with the family's odds, and counts their columns.
    void learn(const Candidates& candidates) {
        candidates_ = candidates;
        first_ = &priors_[corpus_.language(candidates.first[0])];
        second_ = &priors_[corpus_.language(candidates.second[0])];
        forward_.clear(second_->inventory().size());
        backward_.clear(first_->inventory().size());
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
        count(0, size, 1);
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
            if (a != kGap) forward_.add(a, second_->inventory().letter(b), sign * weight);
            if (b != kGap) backward_.add(b, first_->inventory().letter(a), sign * weight);
        }
    }

    // Calls visit(i, j, P(to[j] | from[i]) / P(to[j])) for all i and j, and gives each sound of `from` its chance of
    // loss.
    template <class Visit>
    static void predict(Word from, Word to, const ReflexModel& reflexes, const ReflexPrior& prior,
                        std::span<double> losses, Visit&& visit) {
        std::array<int, kMaxWordLength> letters;
        std::array<float, kMaxWordLength> rarities;
        const int m = static_cast<int>(to.size());
        for (int j = 0; j < m; ++j) rarities[j] = 1 / prior.frequency(letters[j] = prior.inventory().letter(to[j]));
        for (int i = 0; i < std::ssize(from); ++i) {
            const Counts::Row row = reflexes.columns(from[i]);
            losses[i] = row.probability(Inventory::kNone, prior.loss(from[i]), kPairSmoothing);
            for (int j = 0; j < m; ++j)
                visit(i, j,
                      row.probability(letters[j], prior.replacement(from[i], letters[j]), kPairSmoothing) *
                          rarities[j]);
        }
    }

    // The odds of a match are the mean of P(b | a) / P(b) and P(a | b) / P(a).
    void weigh(int k) {
        const int v = candidates_.first[k], w = candidates_.second[k];
        const Word x = corpus_.word(v), y = corpus_.word(w);
        const double *qx = null_.predictability(v), *qy = null_.predictability(w);
        odds_.n = static_cast<int>(x.size());
        const int m = odds_.m = static_cast<int>(y.size());
        double* matches = odds_.matches.data();
        predict(y, x, backward_, *first_, odds_.insertions,
                [&](int j, int i, double odds) { matches[i * m + j] = odds; });
        predict(x, y, forward_, *second_, odds_.deletions, [&](int i, int j, double odds) {
            matches[i * m + j] = damped((matches[i * m + j] + odds) / 2, (qx[i] + qy[j]) / 2);
        });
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
    const NullModel& null_;
    const Corpus& corpus_;
    Candidates candidates_;
    const ReflexPrior *first_ = nullptr, *second_ = nullptr;
    ReflexModel forward_, backward_;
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
