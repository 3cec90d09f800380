// Finding two ordered changes in the given number of words, of which a third have a fault too.
#include <benchmark/benchmark.h>

#include <algorithm>

#include "etymon/tasks/changes/search.hpp"
#include "words.hpp"

namespace etymon::bench {
namespace {

// The classes are the edge, the consonants, the vowels and each sound.
changes::ChangeCode plain_code() {
    const SoundPrior prior = plain_prior();
    std::vector<NaturalClass> classes{{{kEdge}, 3}, {{}, 3}, {{}, 3}};
    std::vector<Slot> slots;
    for (Sound sound = 0; sound < kSounds; ++sound) {
        classes[1 + sound % 2].sounds.push_back(sound);
        classes.push_back({{sound}, 7});
        slots.push_back(sound % 2 == 0 ? Slot::obstruent : Slot::short_nucleus);
    }
    return {Phonology(prior.sounds(), classes, prior.sounds().features(), {}), Syllabifier(slots), prior};
}

// Sound 0 becomes 28 before a vowel, and then a final 1 is lost.
WordPairs with_two_changes(int count) {
    WordPairs pairs{related_words(count).source, {}};
    Random random(2);
    for (int w = 0; w < count; ++w) {
        std::vector<Sound> word(pairs.source[w].begin(), pairs.source[w].end());
        for (std::size_t i = 0; i + 1 < word.size(); ++i)
            if (word[i] == 0 && word[i + 1] % 2 == 1) word[i] = 28;
        if (word.back() == 1) word.pop_back();
        if (random.below(3) == 0) word[1] = random.below(kSounds);
        pairs.target.push_back(word);
    }
    return pairs;
}

void find_changes(benchmark::State& state) {
    const changes::ChangeCode code = plain_code();
    const WordPairs pairs = with_two_changes(static_cast<int>(state.range(0)));
    changes::Account account;
    for (auto _ : state) account = changes::find_changes(code, pairs, {}, {.thorough = state.range(1) != 0});
    for (const Mapping& planted : {Mapping{{0}, {28}}, Mapping{{1}, {}}}) {
        const auto has = [&](const auto& change) { return std::ranges::count(change.law.mappings, planted) > 0; };
        if (std::ranges::none_of(account.changes, has)) state.SkipWithError("a planted change was not found");
    }
    state.counters["changes"] = static_cast<double>(account.changes.size());
    state.SetItemsProcessed(state.iterations() * pairs.size());
}
BENCHMARK(find_changes)
    ->ArgsProduct({{500, 4000}, {0, 1}})
    ->ArgNames({"words", "thorough"})
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace etymon::bench
