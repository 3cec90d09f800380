// The lattice on two words of the given length.
#include <benchmark/benchmark.h>

#include "etymon/core/lattice.hpp"

namespace etymon::bench {
namespace {

const StepsOf kSteps{[](int i, int j) { return i == j ? 0.1 : 0.9; }, [](int, int) { return 0.5; },
                     [](int, int) { return 0.5; }};

void best_path(benchmark::State& state) {
    const int n = static_cast<int>(state.range(0));
    Lattice lattice;
    Path path;
    for (auto _ : state) benchmark::DoNotOptimize(lattice.best<MinCost>(n, n, kSteps, path));
    if (path != Path(n, Move::match)) state.SkipWithError("the best path is not the diagonal");
}
BENCHMARK(best_path)->Arg(5)->Arg(16);

void sampled_path(benchmark::State& state) {
    const int n = static_cast<int>(state.range(0));
    Lattice lattice;
    Path path;
    Random random(1);
    for (auto _ : state) {
        lattice.fill<SumProbability>(n, n, kSteps);
        benchmark::DoNotOptimize(lattice.sample(kSteps, random, path));
    }
    int covered = 0;
    for (const Move move : path) covered += source_step(move) + target_step(move);
    if (covered != 2 * n) state.SkipWithError("the path does not spell the words");
}
BENCHMARK(sampled_path)->Arg(5)->Arg(16);

} // namespace
} // namespace etymon::bench
