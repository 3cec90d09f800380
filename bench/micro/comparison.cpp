// The evidence for cognacy of the word pairs of two languages, with their correspondences counted.
#include "etymon/tasks/cognates/comparison.hpp"

#include <benchmark/benchmark.h>

#include "words.hpp"

namespace etymon::bench {
namespace {

void word_pair_clues(benchmark::State& state) {
    const int count = static_cast<int>(state.range(0));
    const WordPairs pairs = related_words(count);
    std::vector<int> sounds, lengths, languages, concepts, first, second;
    for (int w = 0; w < 2 * count; ++w) {
        const Word word = (w % 2 == 0 ? pairs.source : pairs.target)[w / 2];
        sounds.insert(sounds.end(), word.begin(), word.end());
        lengths.push_back(static_cast<int>(word.size()));
        languages.push_back(w % 2);
        concepts.push_back(w / 2);
        (w % 2 == 0 ? first : second).push_back(w);
    }
    const Corpus corpus(sounds, lengths, languages, concepts, concepts, 2);
    const Learning learning{1, 1, 1, 1, 1, 5, 1, 0, 0};
    const FamilyModel family(std::make_shared<const Family>(corpus, plain_prior(), std::span<const int>(), learning));
    const WordComparer comparer(std::make_shared<const NullModel>(corpus, plain_prior()), family);
    const std::vector weights(count, 1.0);
    std::vector<float> clues(count * kClueCount);
    for (auto _ : state) comparer.find_clues({first, second, weights}, clues);
    double bits = 0;
    for (int k = 0; k < count; ++k) bits += clues[k * kClueCount + kBits];
    if (bits < 5.0 * count) state.SkipWithError("cognates save too few bits");
    state.SetItemsProcessed(state.iterations() * count);
}
BENCHMARK(word_pair_clues)->Arg(200);

} // namespace
} // namespace etymon::bench
