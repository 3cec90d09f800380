// The family model on cognate sets of the given size.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "etymon/tasks/align/multiple.hpp"
#include "etymon/tasks/doubts/doubts.hpp"
#include "words.hpp"

namespace etymon::bench {
namespace {

constexpr int kWords = 4000, kLength = 6;

// Consonants (even) and vowels alternate, and a fifth of them change at random within their kind.
Corpus family_of(int languages) {
    Random random(1);
    std::vector<Sound> sounds, parent(kLength);
    std::vector<int> language_ids, sets;
    const auto draw = [&](int i) { return 2 * random.below(kSounds / 2) + i % 2; };
    for (int w = 0; w < kWords; ++w) {
        for (int i = 0; i < kLength; ++i) {
            if (w % languages == 0) parent[i] = draw(i);
            sounds.push_back(random.below(5) > 0 ? parent[i] : draw(i));
        }
        language_ids.push_back(w % languages);
        sets.push_back(w / languages);
    }
    return {sounds, std::vector(kWords, kLength), language_ids, sets, sets, languages};
}

std::vector<SetAlignment> learn_and_align(const Corpus& corpus) {
    const Learning learning{1, 1, 0.5, 0.5, 0.3, 2, 3, 0.5, 0.4};
    const FamilyModel start(std::make_shared<const Family>(corpus, plain_prior(), std::span<const int>(), learning));
    const FamilyCounts counts = start.count(0, corpus.set_count());
    return align_sets(start.learned({&counts, 1}), 0, corpus.set_count());
}

void family_alignment(benchmark::State& state) {
    const Corpus corpus = family_of(static_cast<int>(state.range(0)));
    std::vector<SetAlignment> found;
    for (auto _ : state) found = learn_and_align(corpus);
    const auto gapless = std::ranges::count(found, kLength, [](const auto& set) { return std::ssize(set.confidence); });
    if (gapless < 0.9 * corpus.set_count()) state.SkipWithError("words without gaps were aligned with gaps");
    state.SetItemsProcessed(state.iterations() * kWords);
}
BENCHMARK(family_alignment)->Arg(4)->Arg(20)->Arg(500)->Unit(benchmark::kMillisecond);

void word_fits(benchmark::State& state) {
    const Corpus corpus = family_of(static_cast<int>(state.range(0)));
    const DoubtOptions options{0.002, 2, 10, 20, 15, 6, 12}; // any plausible ones take as long
    const WordFits model({corpus, learn_and_align(corpus)}, plain_prior(), options);
    const std::vector trust(kWords, 1.0F);
    std::vector<WordFit> fits;
    for (auto _ : state) fits = model.of(0, trust);
    const double bits = std::transform_reduce(fits.begin(), fits.end(), 0.0, std::plus{}, std::mem_fn(&WordFit::bits));
    if (bits >= 0) state.SkipWithError("true cognates saved no bits");
    state.SetItemsProcessed(state.iterations() * std::ssize(fits));
}
BENCHMARK(word_fits)->Arg(4)->Arg(20)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace etymon::bench
