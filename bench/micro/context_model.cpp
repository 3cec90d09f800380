// The context model: growing all trees, one sweep, a whole search, and leave-one-out imputation.
#include <benchmark/benchmark.h>

#include "etymon/thesis/pair_model.hpp"
#include "words.hpp"

namespace etymon::bench {
namespace {

// A third of the sounds are vowels; two more features tell all sounds apart.
FeatureMatrix features() {
    std::vector<int> values;
    for (Sound sound = 0; sound < kSounds; ++sound) values.insert(values.end(), {sound % 3 == 0, sound % 5, sound / 5});
    return {values, 3};
}

context_model::Search searched(const WordPairs& pairs) {
    context_model::Search search(pairs, features(), context_model::Contexts::full, Code::prequential, {});
    while (!search.advance(1'000'000'000)) {
    }
    return search;
}

void context_growth(benchmark::State& state) {
    const WordPairs pairs = related_words(static_cast<int>(state.range(0)));
    const std::vector<Path> paths = searched(pairs).paths();
    context_model::Aligner bare(Renumbered(pairs), features(), context_model::Contexts::full, Code::prequential);
    for (int w = 0; w < pairs.size(); ++w) bare.add(w, paths[w], 1);
    for (auto _ : state) {
        context_model::Aligner model = bare;
        model.regrow(paths, false);
        if (model.bits() >= bare.bits()) state.SkipWithError("the trees saved nothing");
    }
    state.SetItemsProcessed(state.iterations() * state.range(0));
}
BENCHMARK(context_growth)->Arg(100)->Arg(1000)->Arg(10'000)->Unit(benchmark::kMillisecond);

void context_sweep(benchmark::State& state) {
    const context_model::Search search = searched(related_words(static_cast<int>(state.range(0))));
    context_model::Aligner model = search.model();
    std::vector<Path> paths = search.paths();
    Lattice lattice;
    Path trial;
    for (auto _ : state) {
        for (int w = 0; w < std::ssize(paths); ++w) model.realign(w, paths[w], trial, lattice, nullptr);
    }
    if (model.bits() > search.model().bits() + kLeastGain) state.SkipWithError("a sweep raised the total");
    state.SetItemsProcessed(state.iterations() * state.range(0));
}
BENCHMARK(context_sweep)->Arg(100)->Arg(1000)->Arg(10'000)->Unit(benchmark::kMillisecond);

void context_search(benchmark::State& state) {
    const WordPairs pairs = related_words(static_cast<int>(state.range(0)));
    for (auto _ : state) state.counters["bits"] = searched(pairs).model().bits();
    state.SetItemsProcessed(state.iterations() * state.range(0));
}
BENCHMARK(context_search)->Arg(100)->Arg(1000)->Arg(10'000)->Unit(benchmark::kMillisecond);

void context_imputation(benchmark::State& state) {
    constexpr int kWords = 500;
    const context_model::Search search = searched(related_words(kWords));
    PairModel model(search.model(), search.paths());
    Guesses guesses;
    for (auto _ : state) guesses = model.impute_left_out(0, kWords);
    int right = 0;
    for (int w = 0; w < kWords; ++w) right += std::ranges::equal(guesses.guessed[w], guesses.truth[w]);
    if (right < kWords / 4) state.SkipWithError("fewer words are right than the noise explains");
    state.SetItemsProcessed(state.iterations() * kWords);
}
BENCHMARK(context_imputation)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace etymon::bench
