// The test of kinship of two languages with the given number of meanings.
#include <benchmark/benchmark.h>

#include <array>

#include "etymon/tasks/related/kinship.hpp"
#include "words.hpp"

namespace etymon::bench {
namespace {

// Strangers have the same words, each under the next meaning.
void kinship(benchmark::State& state, bool related) {
    const WordPairs pairs = related_words(static_cast<int>(state.range(0)));
    std::vector<int> sounds, lengths, languages, meanings;
    for (int language = 0; language < 2; ++language) {
        for (int w = 0; w < pairs.size(); ++w) {
            const Word word = language == 0 ? pairs.source[w] : pairs.target[w];
            sounds.insert(sounds.end(), word.begin(), word.end());
            lengths.push_back(static_cast<int>(word.size()));
            languages.push_back(language);
            meanings.push_back(related ? w : (w + language) % pairs.size());
        }
    }
    const std::vector<int> sets(lengths.size(), -1);
    const KinshipTest test(Corpus(sounds, lengths, languages, sets, meanings, 2), plain_prior());
    double surprise = 0;
    for (auto _ : state) surprise = test.test(std::array{0}, std::array{1}, 1).surprise;
    if ((surprise > 20) != related) state.SkipWithError("the verdict is wrong");
}
BENCHMARK_CAPTURE(kinship, relatives, true)->Arg(100)->Arg(200)->Arg(2000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(kinship, strangers, false)->Arg(200)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace etymon::bench
