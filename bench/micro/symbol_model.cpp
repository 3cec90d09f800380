// The symbol models: the cost of one step, one sampling sweep, and a whole search.
#include <benchmark/benchmark.h>

#include "etymon/thesis/symbol_model.hpp"
#include "words.hpp"

namespace etymon::bench {
namespace {

SymbolAligner kinds_model(long long words, Code code = Code::prequential) {
    return {related_words(static_cast<int>(words)), SymbolModel::kinds, code};
}

void cost_delta(benchmark::State& state, Code code) {
    SymbolSearch search(kinds_model(500, code), {});
    search.advance(1'000'000'000);
    SymbolCounts counts = search.model().counts();
    double step = 0;
    for (auto _ : state) benchmark::DoNotOptimize(step = counts.step_bits(1, 2));
    const double before = counts.parts().total();
    counts.add(1, 2, 1);
    if (std::abs(counts.parts().total() - before - step) > 1e-6) state.SkipWithError("the step is not the change");
}
BENCHMARK_CAPTURE(cost_delta, prequential, Code::prequential);
BENCHMARK_CAPTURE(cost_delta, nml, Code::nml);

void sampling_sweep(benchmark::State& state) {
    SymbolSearch search(kinds_model(state.range(0)), {.restarts = 1'000'000});
    for (auto _ : state) search.advance(1);
    state.SetItemsProcessed(state.iterations() * state.range(0));
}
BENCHMARK(sampling_sweep)->Arg(100)->Arg(1000)->Arg(10'000)->Unit(benchmark::kMicrosecond);

void whole_search(benchmark::State& state, Method method) {
    const SymbolAligner model = kinds_model(500);
    for (auto _ : state) {
        SymbolSearch search(model, {.method = method});
        const double before = search.model().bits();
        search.advance(1'000'000'000);
        state.counters["bits"] = search.model().bits();
        if (search.model().bits() >= before) state.SkipWithError("the search saved nothing");
    }
}
BENCHMARK_CAPTURE(whole_search, fast, Method::fast)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(whole_search, thesis, Method::thesis)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(whole_search, greedy, Method::greedy)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace etymon::bench
