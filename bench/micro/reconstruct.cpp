// The search for the history of the given number of cognate sets in eight languages.
#include <benchmark/benchmark.h>

#include <numeric>

#include "etymon/tasks/reconstruct/history.hpp"
#include "words.hpp"

namespace etymon::bench {
namespace {

using namespace reconstruction;

constexpr int kLanguages = 8;

// Language k merges sound k with k + 2, and one sound in twenty changes at random.
AlignedSets planted_family(const Words& protos) {
    Random random(1);
    std::vector<int> sounds, columns, lengths, languages, sets;
    for (int w = 0; w < kLanguages * static_cast<int>(protos.size()); ++w) {
        const Word word = protos[w / kLanguages];
        lengths.push_back(static_cast<int>(word.size()));
        languages.push_back(w % kLanguages), sets.push_back(w / kLanguages);
        for (int k = 0; k < std::ssize(word); ++k) {
            const Sound regular = word[k] + (word[k] == w % kLanguages ? 2 : 0);
            sounds.push_back(random.below(20) == 0 ? random.below(kSounds) : regular);
            columns.push_back(k);
        }
    }
    return AlignedSets::from_columns({sounds, lengths, languages, sets, sets, kLanguages}, columns);
}

void history_search(benchmark::State& state) {
    const Words protos = related_words(static_cast<int>(state.range(0))).source;
    const AlignedSets aligned = planted_family(protos);
    const Tree tree(std::array{8, 8, 9, 9, 10, 10, 11, 11, 12, 12, 13, 13, 14, 14, -1},
                    std::array{0, 1, 2, 3, 4, 5, 6, 7, -1, -1, -1, -1, -1, -1, -1});
    std::vector<int> plain(kSounds), sets(protos.size());
    std::iota(plain.begin(), plain.end(), 0);
    std::iota(sets.begin(), sets.end(), 0);
    const std::vector<float> changes(static_cast<std::size_t>(kSounds + 1) * (kSounds + 1), 1.0F / kSounds);
    const auto prior = std::make_shared<const ChangePrior>(plain_prior().sounds(), changes, plain);

    int right = 0;
    for (auto _ : state) {
        FamilyHistory history(aligned, tree, prior, sets, {}, 1);
        while (!history.learn()) {
        }
        right = 0;
        for (const Lineage& lineage : history.lineages()) {
            std::vector<Sound> word = lineage.proto_row();
            std::erase(word, kGap);
            right += std::ranges::equal(word, protos[lineage.set]);
        }
    }
    if (right < 0.95 * static_cast<double>(sets.size())) state.SkipWithError("the proto-forms were not found");
}
BENCHMARK(history_search)->Arg(200)->Arg(2000)->Arg(20000)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace etymon::bench
