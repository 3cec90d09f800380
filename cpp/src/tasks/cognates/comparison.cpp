#include "etymon/tasks/cognates/comparison.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <tuple>

#include "etymon/core/lattice.hpp"
#include "etymon/core/require.hpp"

namespace etymon {
namespace {

constexpr double kPairStrength = 5;     // the weight of the family in a language pair's counts of a sound
constexpr double kSoundStrength = 4;    // added to the count of each sound that a language has
constexpr double kFamilyStrength = 100; // the weight of the family in the frequencies of a language's sounds
constexpr double kSuffixOdds = 1.3;     // for a gap after the end of the other word
constexpr double kOnsetDecay = 0.6;
constexpr double kLeastWeight = 0.02; // a pair less likely than this to be cognate is not counted
constexpr double kMostBits = 1000;

struct BestOdds : SumProbability {
    static double merge(double a, double b, double c) { return std::max(std::max(a, b), c); }
};

// Odds against a null model that gives the sound away with probability q: they tend to 1 as q does.
double damped(double odds, double q) { return odds / (1 + q * (odds - 1)); }

double bits_of(double odds) { return std::clamp(std::log2(odds), -kMostBits, kMostBits); }

bool all_within(std::span<const double> values, double low, double high) {
    return std::ranges::all_of(values, [&](double value) { return value >= low && value <= high; });
}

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
    explicit LanguagePair(const WordComparer& comparer) : comparer_(comparer), family_(comparer.family_) {}

    // Aligns the candidates, which are all of one language pair, with the family's odds, and counts their columns.
    void learn(const Candidates& candidates) {
        candidates_ = candidates;
        expect(language_of(candidates.first[0]), language_of(candidates.second[0]));
        columns_.clear();
        ends_.assign(1, 0);
        for (int k = 0; k < std::ssize(candidates.first); ++k) {
            if (candidates.weights[k] >= kLeastWeight) {
                weigh(k); // nothing is counted yet
                lattice_.best<BestOdds>(odds_.n, odds_.m, odds_, path_);
                for_each_column(path_, places(candidates.first[k]), places(candidates.second[k]), [&](int a, int b) {
                    columns_.push_back({a == kGap ? height_ : a, b == kGap ? width_ : b, candidates.weights[k]});
                });
            }
            ends_.push_back(static_cast<int>(columns_.size()));
        }
    }

    void measure(std::span<float> clues) {
        const int size = static_cast<int>(candidates_.first.size());
        const auto meaning = [&](int k) { return comparer_.corpus_.meaning(candidates_.first[k]); };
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
        int a, b;
        double weight;
    };
    // One sound of one of the two languages.
    struct Margin {
        double count = 0;
        double scale = 0; // makes the family's odds a distribution over the other language's sounds and the gap
    };

    int language_of(int w) const { return comparer_.corpus_.language(w); }
    Word places(int w) const {
        return Word(comparer_.places_).subspan(comparer_.start(w), comparer_.corpus_.word(w).size());
    }
    const double* predictability(int w) const { return &comparer_.null_.predictability[comparer_.start(w)]; }
    double family_odds(Sound a, Sound b) const { return family_.odds[a * family_.loss.size() + b]; }
    double& joint(int a, int b) { return joint_[a * (width_ + 1) + b]; }

    void expect(int first, int second) {
        first_ = &comparer_.inventories_[first];
        second_ = &comparer_.inventories_[second];
        height_ = static_cast<int>(first_->sounds.size());
        width_ = static_cast<int>(second_->sounds.size());
        joint_.assign(static_cast<std::size_t>(height_ + 1) * (width_ + 1), 0);
        rows_.assign(height_ + 1, {});
        cols_.assign(width_ + 1, {});
        for (int a = 0; a < height_; ++a) {
            for (int b = 0; b < width_; ++b) {
                const double odds = family_odds(first_->sounds[a], second_->sounds[b]);
                rows_[a].scale += odds * second_->own[b];
                cols_[b].scale += odds * first_->own[a];
            }
        }
        const auto finish = [&](Margin& margin, Sound sound, const Inventory& other) {
            margin.scale = (1 - family_.loss[sound]) / (margin.scale + other.borrowed * comparer_.mean_odds_[sound]);
        };
        for (int a = 0; a < height_; ++a) finish(rows_[a], first_->sounds[a], *second_);
        for (int b = 0; b < width_; ++b) finish(cols_[b], second_->sounds[b], *first_);
    }

    void count(int begin, int end, double sign) {
        for (int c = ends_[begin]; c < ends_[end]; ++c) {
            const auto& [a, b, weight] = columns_[c];
            joint(a, b) += sign * weight;
            rows_[a].count += sign * weight;
            cols_[b].count += sign * weight;
        }
    }

    // The odds of a match are the mean of P(b | a) / P(b) and P(a | b) / P(a), where
    // P(b | a) = (n(a, b) + strength P_family(b | a)) / (n(a) + strength).
    void weigh(int k) {
        const int v = candidates_.first[k], w = candidates_.second[k];
        const Word x = comparer_.corpus_.word(v), y = comparer_.corpus_.word(w), xs = places(v), ys = places(w);
        const double *qx = predictability(v), *qy = predictability(w), strength = kPairStrength;
        const int n = odds_.n = static_cast<int>(x.size()), m = odds_.m = static_cast<int>(y.size());
        std::array<double, kMaxWordLength> priors, shares, rarities;
        for (int j = 0; j < m; ++j) {
            shares[j] = 1 / (cols_[ys[j]].count + strength);
            priors[j] = strength * shares[j] * cols_[ys[j]].scale;
            rarities[j] = 1 / second_->frequencies[ys[j]];
            odds_.insertions[j] = (joint(height_, ys[j]) + strength * family_.loss[y[j]]) * shares[j];
        }
        for (int i = 0; i < n; ++i) {
            const double share = 1 / (rows_[xs[i]].count + strength), prior = strength * share * rows_[xs[i]].scale;
            const double rarity = 1 / first_->frequencies[xs[i]];
            odds_.deletions[i] = (joint(xs[i], width_) + strength * family_.loss[x[i]]) * share;
            for (int j = 0; j < m; ++j) {
                const double odds = family_odds(x[i], y[j]) * (prior + priors[j]) +
                                    std::max(joint(xs[i], ys[j]), 0.0) * (share * rarities[j] + shares[j] * rarity);
                odds_.matches[i * m + j] = damped(odds / 2, (qx[i] + qy[j]) / 2);
            }
        }
    }

    void measure(int k, std::span<float> clues) {
        const int v = candidates_.first[k], w = candidates_.second[k];
        const Word x = comparer_.corpus_.word(v), y = comparer_.corpus_.word(w);
        const double *qx = predictability(v), *qy = predictability(w);
        std::array<double, kClueCount> sums{};
        weigh(k);
        sums[kBits] = bits_of(lattice_.fill<SumProbability>(odds_.n, odds_.m, odds_));
        lattice_.best<BestOdds>(odds_.n, odds_.m, odds_, path_);
        double stretch = 0, onset = 1, gaps = 0;
        Clue gap_kind = kLeadingGaps;
        walk(path_, [&](Move move, int i, int j) {
            double bits = -1;
            if (move == Move::match) {
                bits = std::log2(static_cast<float>(odds_.match(i, j)));
                const SoundType kind = std::min({comparer_.kinds_[x[i]], comparer_.kinds_[y[j]], SoundType::tone});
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

        const Shape &a = comparer_.shapes_[v], &b = comparer_.shapes_[w];
        std::tie(sums[kLeastCost], sums[kMostCost]) = std::minmax(comparer_.null_.bits[v], comparer_.null_.bits[w]);
        std::tie(sums[kLeastSounds], sums[kMostSounds]) = std::minmax(a.sounds, b.sounds);
        std::tie(sums[kLeastConsonants], sums[kMostConsonants]) = std::minmax(a.consonants, b.consonants);
        sums[kSyllablesApart] = std::abs(a.syllables - b.syllables);
        sums[kSameLanguage] = first_ == second_;
        sums[kBitsShare] = sums[kBits] / (1 + sums[kLeastCost] + sums[kMostCost]);
        sums[kStretchShare] = sums[kStretchBits] / (1 + sums[kLeastCost]);
        sums[kIdenticalShare] = sums[kIdentical] / sums[kMostSounds];
        std::ranges::transform(sums, clues.begin(), [](double sum) { return static_cast<float>(sum); });
    }

    const WordComparer& comparer_;
    const Correspondences& family_;
    Candidates candidates_;
    const Inventory *first_ = nullptr, *second_ = nullptr;
    int height_ = 0, width_ = 0; // the sizes of the inventories, and so the places of their gaps
    std::vector<double> joint_;
    std::vector<Margin> rows_, cols_;
    std::vector<Column> columns_;
    std::vector<int> ends_; // of each candidate's columns
    Odds odds_;
    Lattice lattice_;
    Path path_;
};

WordComparer::WordComparer(Corpus corpus, const SoundPrior& prior, NullModel null, Correspondences family)
    : corpus_(std::move(corpus)), null_(std::move(null)), family_(std::move(family)) {
    const std::size_t sounds = require_range(prior.size(), corpus_.sound_count(), kMaxSounds, "the prior's size");
    require(family_.odds.size() == sounds * sounds && all_within(family_.odds, 1e-9, 1e9),
            "every two sounds need odds from 1e-9 to 1e9");
    require(family_.loss.size() == sounds && all_within(family_.loss, 0.001, 0.999),
            "each sound needs a loss from 0.001 to 0.999");
    require(null_.predictability.size() == corpus_.words().sounds().size() && all_within(null_.predictability, 0, 0.99),
            "each sound of each word needs a predictability from 0 to 0.99");
    require(null_.frequencies.size() == sounds && all_within(null_.frequencies, 0, 1),
            "each sound needs a frequency from 0 to 1");
    require(std::ssize(null_.bits) == corpus_.size() && all_within(null_.bits, 0, 1e9),
            "each word needs a cost from 0 to 1e9");
    for (Sound sound = 0; sound < prior.size(); ++sound) kinds_.push_back(prior.kind(sound));
    for (int w = 0; w < corpus_.size(); ++w) shapes_.push_back(shape(w));
    list_inventories();
}

WordComparer::Shape WordComparer::shape(int w) const {
    Shape found;
    SoundType before = SoundType::boundary;
    int token = start(w);
    for (const Sound sound : corpus_.word(w)) {
        const double weight = 1 - null_.predictability[token++];
        found.sounds += weight;
        if (kinds_[sound] == SoundType::consonant) found.consonants += weight;
        if (kinds_[sound] == SoundType::vowel && before != SoundType::vowel) ++found.syllables;
        before = kinds_[sound];
    }
    return found;
}

void WordComparer::list_inventories() {
    const std::size_t sounds = kinds_.size();
    const std::vector<double>& in_family = null_.frequencies;
    for (std::size_t a = 0; a < sounds; ++a)
        mean_odds_.push_back(std::inner_product(in_family.begin(), in_family.end(), &family_.odds[a * sounds], 0.0));

    inventories_.resize(corpus_.language_count());
    places_.resize(corpus_.words().sounds().size());
    std::vector<int> place_of(sounds, -1);
    for (int language = 0; language < corpus_.language_count(); ++language) {
        auto& [known, own, frequencies, borrowed] = inventories_[language];
        for (const int w : corpus_.words_of_language(language)) {
            int token = start(w);
            for (const Sound sound : corpus_.word(w)) {
                if (place_of[sound] < 0) {
                    place_of[sound] = static_cast<int>(known.size());
                    known.push_back(sound);
                    own.push_back(kSoundStrength);
                }
                ++own[places_[token++] = place_of[sound]];
            }
        }
        const double total = std::accumulate(own.begin(), own.end(), kFamilyStrength);
        borrowed = kFamilyStrength / total;
        for (std::size_t place = 0; place < known.size(); ++place) {
            own[place] /= total;
            frequencies.push_back(own[place] + borrowed * in_family[known[place]]);
            place_of[known[place]] = -1;
        }
    }
}

std::vector<float> WordComparer::clues(const Candidates& candidates) const {
    const auto& [first, second, weights] = candidates;
    require(second.size() == first.size() && weights.size() == first.size(), "each pair needs two words and a weight");
    require(all_within(weights, 0, 1), "a weight must be from 0 to 1");
    for (const auto words : {first, second})
        for (const int w : words) require_range(w, 0, corpus_.size() - 1, "a word");
    const auto languages = [&](std::size_t k) {
        return std::pair(corpus_.language(candidates.first[k]), corpus_.language(candidates.second[k]));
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
