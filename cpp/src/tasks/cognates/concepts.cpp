#include "etymon/tasks/cognates/concepts.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "etymon/core/lanes.hpp"
#include "etymon/core/require.hpp"
#include "etymon/phylo/joining.hpp"

namespace etymon {
namespace {

constexpr double kNeverJoined = 1e9;   // a distance that no average over a concept's pairs brings below 1
constexpr double kAlmostJoined = 1e-6; // so that the words of a kept set, at distance 0, are joined before any others

// Calls visit(its words, its first word, its first pair) for each concept.
template <class Visit>
void for_each_concept(std::span<const int> sizes, std::size_t words, std::size_t pairs, Visit&& visit) {
    std::size_t word = 0, pair = 0;
    for (const int size : sizes) {
        word += require_range(size, 1, kMaxConceptWords, "the number of a concept's words");
        pair += size * (size - 1) / 2;
    }
    require(word == words && pair == pairs, "the concepts need a value for each word and for each pair");
    word = pair = 0;
    for (const int size : sizes) {
        visit(size, word, pair);
        word += size, pair += size * (size - 1) / 2;
    }
}

template <class Visit>
void for_each_two(int size, Visit&& visit) {
    for (int a = 0, pair = 0; a < size; ++a)
        for (int b = a + 1; b < size; ++b) visit(a, b, pair++);
}

void require_within(std::span<const float> values, float low, float high, const char* message) {
    int wrong = 0;
    for (const float value : values) wrong |= static_cast<int>(!(value >= low)) | static_cast<int>(value > high);
    require(wrong == 0, message);
}

// Keeps its memory from concept to concept.
class ConceptAgreement {
public:
    void describe(std::span<const int> languages, const PairChances& pairs, float* rows) {
        const int size = static_cast<int>(languages.size());
        survey(languages, pairs);
        double excess = 0;
        for (std::size_t k = 0; k < pairs.chances.size(); ++k) excess += pairs.chances[k] - pairs.retention[k];
        const auto stability = static_cast<float>(excess / static_cast<double>(pairs.chances.size()));
        for_each_two(size, [&](int a, int b, int k) {
            if (b == a + 1) with_widest_lanes([&] { find_shared(a, size); });
            const Member &x = words_[a], &y = words_[b];
            const float chance = pairs.chances[k], retention = pairs.retention[k], log_odds = pairs.log_odds[k];
            // Whether a word fits another word of the other's language better.
            const float best = x.synonyms + y.synonyms > 0
                                   ? std::max(best_[a * size + y.language], best_[b * size + x.language])
                                   : log_odds;
            const std::array<float, kAgreementNames.size()> row{
                log_odds,
                (shared_[b] + chance) / (std::min(x.kin, y.kin) - chance + 1),
                (std::max(x.kin, y.kin) - chance) / static_cast<float>(size), // how common the commoner word is
                std::log(retention / (1 - retention)),
                stability,
                std::min(x.near_kin, y.near_kin),
                x.synonyms + y.synonyms,
                best - log_odds,
                static_cast<float>(x.language == y.language)};
            rows = std::ranges::copy(row, rows).out;
        });
    }

private:
    static constexpr int kBlock = 4 * kLaneCount;

    struct Member {
        int language = 0;   // the place of that language's first word
        float synonyms = 0; // the logarithm of the number of its words
        float kin = 0;      // the sum of its chances
        // Their mean over the other languages, in which the closest weigh most, and the sum of those weights.
        float near_kin = 0, closeness = 1e-3F;
    };

    void survey(std::span<const int> languages, const PairChances& pairs) {
        const int size = static_cast<int>(languages.size());
        words_.assign(size, {});
        for (int first = 0, last = 0; first < size; first = last) {
            while (last < size && languages[last] == languages[first]) ++last;
            std::fill(&words_[first], words_.data() + last, Member{first, std::log(static_cast<float>(last - first))});
        }
        width_ = (size + kBlock - 1) / kBlock * kBlock;
        chances_.assign(size * width_, 0);
        shared_.resize(width_);
        best_.assign(size * size, std::numeric_limits<float>::lowest());
        for_each_two(size, [&](int a, int b, int k) {
            const float chance = chances_[a * width_ + b] = chances_[b * width_ + a] = pairs.chances[k];
            const float square = pairs.retention[k] * pairs.retention[k];
            const float closeness = words_[a].language == words_[b].language ? 0 : square * square;
            for (const auto& [own, other] : {std::pair(a, b), std::pair(b, a)}) {
                Member& word = words_[own];
                word.kin += chance, word.near_kin += chance * closeness, word.closeness += closeness;
                float& best = best_[own * size + words_[other].language];
                best = std::max(best, pairs.log_odds[k]);
            }
        });
        for (Member& word : words_) word.near_kin /= word.closeness;
    }

    // For each later word, the sum over third words of the product of their chances with it and with word a.
    void find_shared(int a, int size) {
        for (int start = (a + 1) / kBlock * kBlock; start < size; start += kBlock) {
            std::array<Floats, kBlock / kLaneCount> sums;
            for (int c = 0; c < size; ++c) {
                const Floats chance = chances_[a * width_ + c];
                const float* row = &chances_[c * width_ + start];
                for (std::size_t k = 0; k < sums.size(); ++k) sums[k] += chance * Floats::load(row + k * kLaneCount);
            }
            for (std::size_t k = 0; k < sums.size(); ++k) sums[k].store(&shared_[start + k * kLaneCount]);
        }
    }

    std::vector<Member> words_;
    int width_ = 0;
    std::vector<float> chances_, shared_;
    std::vector<float> best_; // the highest log odds of each word with a word of each language
};

// Numbers the groups from 0, in the order of their first words.
void link_words(std::span<const float> chances, std::span<const int> kept, double threshold, std::span<int> labels) {
    const int size = static_cast<int>(kept.size());
    std::vector<double> distances(size * size);
    for_each_two(size, [&](int a, int b, int k) {
        const bool judged = kept[a] >= 0 && kept[b] >= 0;
        distances[a * size + b] = distances[b * size + a] =
            judged ? kNeverJoined * (kept[a] != kept[b]) : std::max(1.0 - chances[k], kAlmostJoined);
    });
    Joining joining({distances, size}, JoiningMethod::kUpgma, Clades({}, size));
    while (!joining.advance()) {
    }
    const std::vector<int>& parents = joining.parents();
    const int root = static_cast<int>(parents.size()) - 1;
    std::vector<double> heights(parents.size());
    for (int node = 0; node < root; ++node) heights[parents[node]] = heights[node] + joining.lengths()[node];
    std::vector<int> tops(parents.size(), root), numbers(parents.size(), -1);
    for (int node = root - 1; node >= 0; --node)
        tops[node] = 2 * heights[parents[node]] <= 1 - threshold + 2 * kAlmostJoined ? tops[parents[node]] : node;
    for (int w = 0, count = 0; w < size; ++w) {
        if (numbers[tops[w]] < 0) numbers[tops[w]] = count++;
        labels[w] = numbers[tops[w]];
    }
}

// The lesser of a word's mean chance with its own set, and 1 less that with the best other set. The scale is bent so
// that `threshold` falls at 1/2.
void rate_words(std::span<const float> chances, std::span<const int> labels, double threshold,
                std::span<float> confidence) {
    const int size = static_cast<int>(labels.size()), sets = std::ranges::max(labels) + 1;
    std::vector<float> sums(size * sets);
    std::vector<int> members(sets);
    for (const int label : labels) ++members[label];
    for_each_two(size, [&](int a, int b, int k) {
        sums[a * sets + labels[b]] += chances[k], sums[b * sets + labels[a]] += chances[k];
    });
    const auto bent = [&](double mean) {
        return mean < threshold ? mean / threshold / 2 : std::min(0.5 + (mean - threshold) / (1 - threshold) / 2, 1.0);
    };
    for (int w = 0; w < size; ++w) {
        const int own = labels[w];
        float rival = 0;
        for (int set = 0; set < sets; ++set)
            if (set != own) rival = std::max(rival, sums[w * sets + set] / static_cast<float>(members[set]));
        const double belongs = members[own] > 1 ? bent(sums[w * sets + own] / static_cast<float>(members[own] - 1)) : 1;
        confidence[w] = static_cast<float>(std::min(belongs, 1 - bent(rival)));
    }
}

} // namespace

std::vector<float> agreement_clues(std::span<const int> sizes, std::span<const int> languages,
                                   const PairChances& pairs) {
    const std::size_t count = pairs.chances.size();
    require(pairs.log_odds.size() == count && pairs.retention.size() == count, "each pair needs three values");
    require_within(pairs.log_odds, -1000, 1000, "log odds must be from -1000 to 1000");
    require_within(pairs.chances, 0, 1, "a chance must be from 0 to 1");
    require_within(pairs.retention, 1e-6F, 1 - 1e-6F, "a share of cognates must be between 0 and 1");
    std::vector<float> rows(count * kAgreementNames.size());
    ConceptAgreement agreement;
    for_each_concept(sizes, languages.size(), count, [&](int size, std::size_t word, std::size_t pair) {
        if (size < 2) return;
        const auto own = [&](std::span<const float> values) { return values.subspan(pair, size * (size - 1) / 2); };
        agreement.describe(languages.subspan(word, size),
                           {own(pairs.log_odds), own(pairs.chances), own(pairs.retention)},
                           &rows[pair * kAgreementNames.size()]);
    });
    return rows;
}

WordGroups group_words(std::span<const int> sizes, std::span<const float> chances, std::span<const int> kept,
                       double threshold) {
    require(threshold > 0 && threshold < 1, "the threshold must be between 0 and 1");
    require_within(chances, 0, 1, "a chance must be from 0 to 1");
    WordGroups found{std::vector<int>(kept.size()), std::vector<float>(kept.size())};
    for_each_concept(sizes, kept.size(), chances.size(), [&](int size, std::size_t word, std::size_t pair) {
        const auto labels = std::span(found.labels).subspan(word, size);
        link_words(chances.subspan(pair), kept.subspan(word, size), threshold, labels);
        rate_words(chances.subspan(pair), labels, threshold, std::span(found.confidence).subspan(word));
        for (int& label : labels) label += static_cast<int>(word);
    });
    for (std::size_t w = 0; w < kept.size(); ++w)
        if (kept[w] >= 0) found.confidence[w] = 1;
    return found;
}

} // namespace etymon
