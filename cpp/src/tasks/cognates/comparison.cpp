#include "etymon/tasks/cognates/comparison.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "etymon/core/counts.hpp"
#include "etymon/core/lattice_lanes.hpp"

namespace etymon {
namespace {

constexpr Smoothing kPairSmoothing{5}; // the weight of the family in a language pair's counts of a sound
constexpr float kSoundStrength = 4;    // added to the count of each sound that a language has
constexpr float kFamilyStrength = 100; // the weight of the family in the frequencies of a language's sounds
constexpr float kSuffixOdds = 1.3F;    // for a gap after the end of the other word
constexpr float kOnsetDecay = 0.6F;
constexpr double kLeastWeight = 0.02; // a pair less likely than this to be cognate is not counted
constexpr double kMostBits = 1000;

// Words of these lengths, and of those between, share their vector lanes.
constexpr std::array kLengthClasses{2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24, 32, 48, 64, kMaxWordLength};
constexpr auto kClassOfLength = [] {
    std::array<std::uint8_t, kMaxWordLength + 1> classes{};
    for (int length = 1; length <= kMaxWordLength; ++length)
        classes[length] = classes[length - 1] + (length > kLengthClasses[classes[length - 1]]);
    return classes;
}();

// Up to eight pairs of words of similar lengths, one in each lane. Past its words a lane keeps old, harmless numbers.
struct PairsInLanes {
    struct Sounds {
        Floats id, predictability, consonant, tone, loss = 1;
    };
    int size = 0, n = 0, m = 0; // n and m are the greatest lengths
    std::array<int, kLaneCount> candidates{};
    Floats rows, columns; // the lengths
    std::vector<Sounds> first, second;
    std::vector<Floats> matches; // the odds before they are damped, with a row for each of `first`
};

// The lattices of such pairs.
class LaneAligner {
public:
    // The two words of each candidate's best alignment: for each sound of the first, its place in the second or -1.
    template <class Visit>
    void match(const PairsInLanes& pairs, Visit&& visit) {
        price(pairs);
        std::fill_n(partners_.begin(), pairs.n, -1);
        walk_back(pairs, [&](int i, int j, const MovesInLanes& moves) {
            if (i > 0) partners_[i - 1] += moves.match * static_cast<float>(j);
        });
        for (int lane = 0; lane < pairs.size; ++lane)
            visit(pairs.candidates[lane], [&](int i) { return static_cast<int>(partners_[i][lane]); });
    }

    // The clues up to kIdentical.
    std::array<Floats, kLeastCost> measure(const PairsInLanes& pairs) {
        price(pairs);
        std::array<Floats, kLeastCost> sums;
        Floats stretch, matched, gaps; // whether a match is passed, and the gaps since the last
        walk_back(pairs, [&](int i, int j, const MovesInLanes& moves) {
            const auto &a = pairs.first[std::max(i - 1, 0)], &b = pairs.second[std::max(j - 1, 0)];
            const Floats& match = moves.match;
            const Floats gap = moves.deletion + moves.insertion;
            const Floats missing = gap - moves.deletion * a.predictability - moves.insertion * b.predictability;
            Floats bits = 0 - gap;
            if (i > 0 && j > 0) {
                const Floats saved = match * bits_[(i - 1) * pairs.m + j - 1];
                const Floats consonant = greater_of(a.consonant, b.consonant), tone = a.tone * b.tone;
                const Floats weight = match * (1 - (a.predictability + b.predictability) * 0.5F);
                sums[kConsonantBits] += saved * consonant;
                sums[kVowelBits] += saved * (1 - consonant - tone);
                sums[kToneBits] += saved * tone;
                sums[kIrregular] += (weight - where_equal(greater_of(saved, 0), saved, weight)) * consonant;
                sums[kIdentical] += where_equal(a.id, b.id, weight);
                sums[kInnerGaps] += gaps * match;
                gaps = gaps * (1 - match);
                matched = greater_of(matched, match);
                bits += saved;
            }
            gaps += missing * matched;
            sums[kTrailingGaps] += missing * (1 - matched);
            stretch = greater_of(stretch + bits, 0);
            sums[kStretchBits] = greater_of(sums[kStretchBits], stretch);
            sums[kOnsetBits] = bits + sums[kOnsetBits] * (1 - (match + gap) * (1 - kOnsetDecay));
        });
        sums[kLeadingGaps] = gaps;
        sums[kBits] = all_paths(pairs);
        return sums;
    }

private:
    // Odds against a null model that gives the sounds away with probability q tend to 1 as q does.
    void price(const PairsInLanes& pairs) {
        odds_.resize(std::max<std::size_t>(odds_.size(), pairs.n * pairs.m));
        bits_.resize(odds_.size());
        for (int i = 0, cell = 0; i < pairs.n; ++i) {
            for (int j = 0; j < pairs.m; ++j, ++cell) {
                const Floats& odds = pairs.matches[i * pairs.second.size() + j];
                const Floats q = (pairs.first[i].predictability + pairs.second[j].predictability) * 0.5F;
                bits_[cell] = log2_of(odds_[cell] = odds / (1 + q * (odds - 1)));
            }
        }
        for (int i = 0; i < pairs.n; ++i) deletions_[i] = log2_of(pairs.first[i].loss);
        for (int j = 0; j < pairs.m; ++j) insertions_[j] = log2_of(pairs.second[j].loss);
    }

    template <class Visit>
    void walk_back(const PairsInLanes& pairs, Visit&& visit) {
        const Floats suffix = log2_of(kSuffixOdds);
        const auto past = [&](const Floats& ends, int k) { return where_equal(ends, static_cast<float>(k), suffix); };
        const StepsOf steps{[&, m = pairs.m](int i, int j) { return bits_[i * m + j]; },
                            [&](int i, int j) { return deletions_[i] + past(pairs.columns, j); },
                            [&](int i, int j) { return insertions_[j] + past(pairs.rows, i); }};
        best_.walk_back(pairs.n, pairs.m, pairs.rows, pairs.columns, steps, visit);
    }

    Floats all_paths(const PairsInLanes& pairs) {
        for (int i = 0; i < pairs.n; ++i) losses_[0][i] = pairs.first[i].loss.as<double>();
        for (int j = 0; j < pairs.m; ++j) losses_[1][j] = pairs.second[j].loss.as<double>();
        for (int k = 0; k <= std::max(pairs.n, pairs.m); ++k) {
            const auto past = [&](const Floats& ends) {
                return 1 + where_equal(ends, static_cast<float>(k), kSuffixOdds - 1);
            };
            suffixes_[0][k] = past(pairs.rows).as<double>(), suffixes_[1][k] = past(pairs.columns).as<double>();
        }
        const StepsOf steps{[&, m = pairs.m](int i, int j) { return odds_[i * m + j].as<double>(); },
                            [&](int i, int j) { return losses_[0][i] * suffixes_[1][j]; },
                            [&](int i, int j) { return losses_[1][j] * suffixes_[0][i]; }};
        all_.fill<SumInLanes>(pairs.n, pairs.m, steps);
        std::array<float, kLaneCount> bits{};
        for (int k = 0; k < pairs.size; ++k) {
            const double odds = all_.at(static_cast<int>(pairs.rows[k]), static_cast<int>(pairs.columns[k]))[k];
            bits[k] = static_cast<float>(std::clamp(std::log2(odds), -kMostBits, kMostBits));
        }
        return Floats::load(bits.data());
    }

    std::vector<Floats> odds_, bits_; // of the matches
    std::array<Floats, kMaxWordLength> deletions_, insertions_, partners_;
    std::array<std::array<Lanes<double>, kMaxWordLength + 1>, 2> losses_, suffixes_; // of the first word and the second
    BestPaths best_;
    LatticeOf<Lanes<double>> all_;
};

} // namespace

// The correspondences of two languages are their own counts, shrunk towards the family's. A pair of words is priced
// with them, and then waits until seven more of its shape are, of whatever languages.
class WordComparer::Comparison {
public:
    Comparison(const WordComparer& comparer, const Candidates& candidates, std::span<float> clues)
        : comparer_(comparer), corpus_(comparer.null_->corpus()), candidates_(candidates), clues_(clues) {}

    void run() {
        const int size = static_cast<int>(candidates_.first.size());
        const auto end_of = [&](int begin, int limit, auto&& key) {
            int end = begin + 1;
            for (const auto own = key(begin); end < limit && key(end) == own;) ++end;
            return end;
        };
        const auto languages = [&](int k) {
            return std::pair(corpus_.language(candidates_.first[k]), corpus_.language(candidates_.second[k]));
        };
        const auto meaning = [&](int k) { return corpus_.meaning(candidates_.first[k]); };

        // The likely pairs are aligned with the family's odds, to count their columns.
        starts_.resize(size + 1);
        for (int k = 0; k < size; ++k) {
            const bool counts = candidates_.weights[k] >= kLeastWeight;
            starts_[k + 1] = starts_[k] + (counts ? comparer_.tokens(candidates_.first[k]).size() : 0);
        }
        partners_.resize(starts_.back());
        const auto align = [&](const PairsInLanes& pairs) {
            aligner_.match(pairs, [&](int k, auto&& partner) {
                for (std::size_t at = starts_[k]; at < starts_[k + 1]; ++at)
                    partners_[at] = static_cast<std::int8_t>(partner(static_cast<int>(at - starts_[k])));
            });
        };
        for (int k = 0; k < size; ++k) {
            if (starts_[k] == starts_[k + 1]) continue;
            turn_to(languages(k));
            if (PairsInLanes& pairs = weigh<false>(k); pairs.size == kLaneCount) finish(pairs, align);
        }
        for (PairsInLanes& pairs : waiting_) finish(pairs, align);

        const auto describe = [&](const PairsInLanes& pairs) { write_clues(pairs); };
        for (int begin = 0, end = 0; begin < size; begin = end) {
            end = end_of(begin, size, languages);
            turn_to(languages(begin));
            const bool counted = starts_[begin] < starts_[end];
            count(begin, end, 1);
            for (int first = begin, last = 0; first < end; first = last) {
                last = counted ? end_of(first, end, meaning) : end;
                count(first, last, -1);
                for (int k = first; k < last; ++k) {
                    PairsInLanes& pairs = counted ? weigh<true>(k) : weigh<false>(k);
                    if (pairs.size == kLaneCount) finish(pairs, describe);
                }
                count(first, last, 1);
            }
            for_each_match(begin, end, [&](const Token& a, const Token& b, float) { matches(a)[b.letter] = 0; });
            for (Side& side : sides_) std::fill_n(side.letters.begin(), side.prior->inventory().size(), Letter{});
        }
        for (PairsInLanes& pairs : waiting_) finish(pairs, describe);
    }

private:
    // The weight of the counted columns that have a sound, and of those that have it matched.
    struct Letter {
        float columns = 0, matched = 0;
    };
    struct Side {
        const ReflexPrior* prior = nullptr;
        std::vector<Letter> letters;
    };
    // P(b | a) is linear in the count of a : b and in the odds of the two, with these weights.
    struct Weights {
        float of_count, of_odds;
    };

    void turn_to(std::pair<int, int> languages) {
        sides_[0].prior = &comparer_.priors_[languages.first];
        sides_[1].prior = &comparer_.priors_[languages.second];
        const std::size_t rows = sides_[0].prior->inventory().size();
        width_ = sides_[1].prior->inventory().size();
        for (Side& side : sides_) side.letters.resize(std::max({side.letters.size(), rows, width_}));
    }
    float* matches(const Token& a) { return &matches_[a.letter * width_]; }

    template <class Visit>
    void for_each_match(int begin, int end, Visit&& visit) const {
        for (int k = begin; k < end && starts_[k] < starts_[end]; ++k) {
            const auto x = comparer_.tokens(candidates_.first[k]), y = comparer_.tokens(candidates_.second[k]);
            for (std::size_t i = 0; i < starts_[k + 1] - starts_[k]; ++i)
                if (const int j = partners_[starts_[k] + i]; j >= 0) // NOLINT(bugprone-signed-char-misuse)
                    visit(x[i], y[j], static_cast<float>(candidates_.weights[k]));
        }
    }

    void count(int begin, int end, float sign) {
        if (starts_[begin] == starts_[end]) return;
        matches_.resize(std::max(matches_.size(), sides_[0].prior->inventory().size() * width_));
        for (int k = begin; k < end; ++k) {
            if (starts_[k] == starts_[k + 1]) continue;
            const float weight = sign * static_cast<float>(candidates_.weights[k]);
            for (const Token& a : comparer_.tokens(candidates_.first[k])) sides_[0].letters[a.letter].columns += weight;
            for (const Token& b : comparer_.tokens(candidates_.second[k]))
                sides_[1].letters[b.letter].columns += weight;
        }
        for_each_match(begin, end, [&](const Token& a, const Token& b, float weight) {
            matches(a)[b.letter] += sign * weight;
            sides_[0].letters[a.letter].matched += sign * weight;
            sides_[1].letters[b.letter].matched += sign * weight;
        });
    }

    template <bool Counted>
    Weights put(const Token& token, int side, PairsInLanes::Sounds& lanes, int lane) const {
        const ReflexPrior& other = *sides_[1 - side].prior;
        const auto [columns, matched] = Counted ? sides_[side].letters[token.letter] : Letter{};
        lanes.id.set(lane, static_cast<float>(token.sound));
        lanes.predictability.set(lane, token.predictability);
        lanes.consonant.set(lane, token.consonant);
        lanes.tone.set(lane, token.tone);
        const float unit = estimate(1, columns, 0, kPairSmoothing), rest = kPairSmoothing.strength * unit;
        lanes.loss.set(lane, rectified(columns - matched) * unit + rest * other.loss(token.sound));
        return {unit / 2, rest * other.scale(token.sound) / 2};
    }

    // Puts a candidate in a free lane. The odds of a match are the mean of P(b | a) / P(b) and P(a | b) / P(a).
    template <bool Counted>
    PairsInLanes& weigh(int k) {
        const auto x = comparer_.tokens(candidates_.first[k]), y = comparer_.tokens(candidates_.second[k]);
        const int n = static_cast<int>(x.size()), m = static_cast<int>(y.size());
        PairsInLanes& pairs = waiting_[kClassOfLength[n] * kLengthClasses.size() + kClassOfLength[m]];
        if (pairs.matches.empty()) {
            pairs.first.resize(kLengthClasses[kClassOfLength[n]]);
            pairs.second.resize(kLengthClasses[kClassOfLength[m]]);
            pairs.matches.resize(pairs.first.size() * pairs.second.size(), 1);
        }
        const int lane = pairs.size++;
        pairs.candidates[lane] = k;
        pairs.rows.set(lane, static_cast<float>(n)), pairs.columns.set(lane, static_cast<float>(m));
        pairs.n = std::max(pairs.n, n), pairs.m = std::max(pairs.m, m);
        std::array<Weights, kMaxWordLength> of_second;
        for (int j = 0; j < m; ++j) of_second[j] = put<Counted>(y[j], 1, pairs.second[j], lane);
        const std::size_t width = pairs.second.size();
        Floats* row = pairs.matches.data();
        for (int i = 0; i < n; ++i, row += width) {
            const Token token = x[i];
            const Weights a = put<Counted>(token, 0, pairs.first[i], lane);
            const float *expected = comparer_.family_.odds_of(token.sound),
                        *counts = Counted ? matches(token) : nullptr;
            for (int j = 0; j < m; ++j) {
                const Weights& b = of_second[j];
                float odds = expected[y[j].sound] * (a.of_odds + b.of_odds);
                if constexpr (Counted)
                    odds += rectified(counts[y[j].letter]) * (a.of_count * y[j].rarity + b.of_count * token.rarity);
                row[j].set(lane, odds);
            }
        }
        return pairs;
    }

    template <class Work>
    static void finish(PairsInLanes& pairs, Work&& work) {
        if (pairs.size > 0) with_widest_lanes([&] { work(pairs); });
        pairs.size = pairs.n = pairs.m = 0;
    }

    void write_clues(const PairsInLanes& pairs) {
        const auto found = aligner_.measure(pairs);
        for (int lane = 0; lane < pairs.size; ++lane) {
            const std::size_t k = pairs.candidates[lane];
            const int v = candidates_.first[k], w = candidates_.second[k];
            float* clues = &clues_[k * kClueCount];
            for (int clue = 0; clue < kLeastCost; ++clue) clues[clue] = found[clue][lane];
            const NullModel::Shape &a = comparer_.null_->shape(v), &b = comparer_.null_->shape(w);
            const auto put_both = [&](Clue least, double x, double y) {
                clues[least] = static_cast<float>(std::min(x, y)),
                clues[least + 1] = static_cast<float>(std::max(x, y));
            };
            put_both(kLeastCost, a.bits, b.bits);
            put_both(kLeastSounds, a.sounds, b.sounds);
            put_both(kLeastConsonants, a.consonants, b.consonants);
            clues[kSyllablesApart] = static_cast<float>(std::abs(a.syllables - b.syllables));
            clues[kSameLanguage] = corpus_.language(v) == corpus_.language(w);
            clues[kBitsShare] = clues[kBits] / (1 + clues[kLeastCost] + clues[kMostCost]);
            clues[kStretchShare] = clues[kStretchBits] / (1 + clues[kLeastCost]);
            clues[kIdenticalShare] = clues[kIdentical] / clues[kMostSounds];
        }
    }

    const WordComparer& comparer_;
    const Corpus& corpus_;
    const Candidates& candidates_;
    std::span<float> clues_;
    std::vector<std::int8_t> partners_; // of each sound of the first word of each counted pair, as LaneAligner::match
    std::vector<std::size_t> starts_;   // of each candidate's
    // Of the two languages in hand:
    std::array<Side, 2> sides_;
    std::vector<float> matches_; // by their letters
    std::size_t width_ = 0;
    std::array<PairsInLanes, kLengthClasses.size() * kLengthClasses.size()> waiting_;
    LaneAligner aligner_;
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
    const Corpus& corpus = null_->corpus();
    tokens_.reserve(corpus.words().sounds().size());
    for (int w = 0; w < corpus.size(); ++w) {
        const ReflexPrior& prior = priors_[corpus.language(w)];
        for (const double* predictability = null_->predictability(w); const Sound sound : corpus.word(w)) {
            const int letter = prior.inventory().letter(sound);
            const SoundType kind = null_->kind(sound);
            tokens_.push_back({sound, letter, 1 / prior.frequency(letter), static_cast<float>(*predictability++),
                               static_cast<float>(kind == SoundType::consonant),
                               static_cast<float>(kind >= SoundType::tone)});
        }
        starts_.push_back(static_cast<int>(tokens_.size()));
    }
}

void WordComparer::find_clues(const Candidates& candidates, std::span<float> clues) const {
    const auto& [first, second, weights] = candidates;
    const Corpus& corpus = null_->corpus();
    require(second.size() == first.size() && weights.size() == first.size(), "each pair needs two words and a weight");
    require(std::ranges::all_of(weights, [](double weight) { return weight >= 0 && weight <= 1; }),
            "a weight must be from 0 to 1");
    for (const auto words : {first, second})
        for (const int w : words) require_range(w, 0, corpus.size() - 1, "a word");
    require(clues.size() == first.size() * kClueCount, "each pair needs a row of clues");
    std::make_unique<Comparison>(*this, candidates, clues)->run();
}

} // namespace etymon
