#include "etymon/tasks/related/kinship.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "etymon/core/lattice.hpp"
#include "etymon/tasks/related/shuffles.hpp"

namespace etymon {
namespace {

constexpr int kBlock = 100;    // the most meanings that are shuffled among one another
constexpr int kSoundsRead = 7; // from the start of a word
constexpr int kMostSynonyms = 4;
constexpr double kCognateShare = 0.15; // of the meanings, in languages that are hard to tell from strangers
constexpr double kGapOdds = 0.08, kPrefixOdds = 0.25, kStemOdds = 0.15;
constexpr int kBalancings = 2;

// The words of some languages by meaning, and the sounds of those words.
struct Side {
    Side(const Corpus& corpus, std::span<const int> languages) {
        require_range(std::ssize(languages), 1, KinshipTest::kMostLanguages, "the number of languages on a side");
        for (const int language : languages) {
            std::map<int, int> synonyms;
            for (const int w :
                 corpus.words_of_language(require_range(language, 0, corpus.language_count() - 1, "a language id"))) {
                if (corpus.meaning(w) < 0 || ++synonyms[corpus.meaning(w)] > kMostSynonyms) continue;
                words[corpus.meaning(w)].push_back(w);
                for (const Sound sound : corpus.word(w)) inventory.add(sound);
            }
        }
    }

    std::map<int, std::vector<int>> words;
    Inventory inventory;
};

// The words of one side for the meanings of a block. Those of meaning k run from starts[k] to starts[k + 1].
struct Listed {
    Listed(const Corpus& corpus, const Side& side, std::span<const int> meanings) {
        std::vector<int> spelt;
        for (const int meaning : meanings) {
            for (const int w : side.words.at(meaning)) {
                const Word word = corpus.word(w);
                spelt.clear();
                for (const Sound sound : word.first(std::min<std::size_t>(word.size(), kSoundsRead)))
                    spelt.push_back(side.inventory.letter(sound));
                ids.push_back(w);
                letters.push_back(spelt);
            }
            starts.push_back(letters.size());
        }
    }

    std::vector<int> ids, starts{0};
    Words letters;
};

// How much likelier two words are as cognates than as strangers, up to a factor for each word.
class WordOdds {
public:
    WordOdds(const Correspondences& likeness, const Inventory& first, const Inventory& second)
        : width_(second.size()), odds_(static_cast<std::size_t>(first.size()) * width_) {
        ReflexPrior there(likeness, second, frequencies_of(second)), back(likeness, first, frequencies_of(first));
        there.normalize();
        back.normalize();
        for (int a = 1; a < first.size(); ++a) {
            for (int b = 1; b < width_; ++b) {
                odds_[a * width_ + b] = std::sqrt(there.replacement(first.sound(a), b) / there.frequency(b) *
                                                  back.replacement(second.sound(b), a) / back.frequency(a));
            }
        }
    }

    // The sum over all alignments of the words' beginnings: the stems may end anywhere, and what follows is free.
    double operator()(Word a, Word b) {
        const int n = static_cast<int>(a.size()), m = static_cast<int>(b.size());
        const StepsOf steps{[&](int i, int j) { return odds_[a[i] * width_ + b[j]]; },
                            [](int /*i*/, int j) { return j == 0 ? kPrefixOdds : kGapOdds; },
                            [](int i, int /*j*/) { return i == 0 ? kPrefixOdds : kGapOdds; }};
        const double whole = lattice_.fill<SumProbability>(n, m, steps);
        double stems = 0;
        for (int i = 1; i <= n; ++i)
            for (int j = 1; j <= m; ++j) stems += lattice_.at(i, j);
        return whole + kStemOdds * stems;
    }

private:
    int width_;
    std::vector<double> odds_;
    Lattice lattice_;
};

// Scales the rows and columns towards a mean of 1, so that a word which resembles many, by its length or by an affix,
// counts for little with each.
void balance(std::vector<double>& odds, int rows, int columns) {
    std::vector<double> sums(columns);
    for (int pass = 0; pass < kBalancings; ++pass) {
        std::ranges::fill(sums, 0);
        for (int i = 0; i < rows; ++i) {
            const auto row = std::span(odds).subspan(static_cast<std::size_t>(i) * columns, columns);
            const double scale = columns / std::accumulate(row.begin(), row.end(), 0.0);
            for (int j = 0; j < columns; ++j) sums[j] += row[j] *= scale;
        }
        for (double& sum : sums) sum = rows / sum;
        for (int i = 0; i < rows; ++i)
            for (int j = 0; j < columns; ++j) odds[i * columns + j] *= sums[j];
    }
}

// The score of each meaning of the first side with each of the second: ln(1 - c + c × mean odds of their words), where
// c is kCognateShare. Nothing in it knows which meanings are the same, so a shuffle repeats the whole statistic.
PairingScores score_block(const Listed& first, const Listed& second, WordOdds& word_odds,
                          std::vector<WordMatch>& matches) {
    const int rows = first.letters.size(), columns = second.letters.size();
    std::vector<double> odds(static_cast<std::size_t>(rows) * columns);
    for (int i = 0; i < rows; ++i)
        for (int j = 0; j < columns; ++j) odds[i * columns + j] = word_odds(first.letters[i], second.letters[j]);
    balance(odds, rows, columns);
    PairingScores scores{static_cast<int>(first.starts.size()) - 1, {}};
    for (int x = 0; x < scores.size; ++x) {
        for (int y = 0; y < scores.size; ++y) {
            double sum = 0;
            int best = first.starts[x] * columns + second.starts[y];
            for (int i = first.starts[x]; i < first.starts[x + 1]; ++i) {
                for (int cell = i * columns + second.starts[y]; cell < i * columns + second.starts[y + 1]; ++cell) {
                    sum += odds[cell];
                    if (odds[cell] > odds[best]) best = cell;
                }
            }
            const int pairs = (first.starts[x + 1] - first.starts[x]) * (second.starts[y + 1] - second.starts[y]);
            const double score = scores.values.emplace_back(std::log(1 - kCognateShare + kCognateShare * sum / pairs));
            if (x == y && score > 0)
                matches.push_back({first.ids[best / columns], second.ids[best % columns], score / std::log(2.0)});
        }
    }
    return scores;
}

// The meanings that both sides have, by the mean length of the first side's words. Words for "I" and "eat" are short
// everywhere, so they are best shuffled with other short words.
std::vector<int> shared_meanings(const Corpus& corpus, const Side& first, const Side& second) {
    std::vector<std::pair<double, int>> lengths;
    for (const auto& [meaning, words] : first.words) {
        double sounds = 0;
        for (const int w : words) sounds += static_cast<double>(corpus.word(w).size());
        if (second.words.contains(meaning)) lengths.emplace_back(sounds / static_cast<double>(words.size()), meaning);
    }
    std::ranges::sort(lengths);
    std::vector<int> meanings(lengths.size());
    std::ranges::transform(lengths, meanings.begin(), &std::pair<double, int>::second);
    return meanings;
}

} // namespace

KinshipTest::KinshipTest(Corpus corpus, const SoundPrior& prior)
    : corpus_(std::move(corpus)), likeness_(prior.correspondences()) {
    prior.sounds().check(corpus_);
}

Verdict KinshipTest::test(std::span<const int> firsts, std::span<const int> seconds, std::uint64_t seed) const {
    const Side first(corpus_, firsts), second(corpus_, seconds);
    const std::vector<int> meanings = shared_meanings(corpus_, first, second);
    Verdict verdict;
    verdict.meanings = static_cast<int>(meanings.size());
    if (meanings.empty()) return verdict;
    WordOdds word_odds(likeness_, first.inventory, second.inventory);
    std::vector<PairingScores> tables;
    const std::size_t blocks = (meanings.size() + kBlock - 1) / kBlock;
    for (std::size_t k = 0; k < blocks; ++k) {
        const std::size_t start = k * meanings.size() / blocks, stop = (k + 1) * meanings.size() / blocks;
        const auto block = std::span(meanings).subspan(start, stop - start);
        tables.push_back(
            score_block(Listed(corpus_, first, block), Listed(corpus_, second, block), word_odds, verdict.matches));
    }
    Random random(seed);
    verdict.surprise = surprise_of_diagonals(tables, random);
    std::ranges::stable_sort(verdict.matches, std::greater{}, &WordMatch::bits);
    return verdict;
}

} // namespace etymon
