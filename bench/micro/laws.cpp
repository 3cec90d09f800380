// The search for sound laws in the given number of word pairs.
#include <benchmark/benchmark.h>

#include <algorithm>

#include "etymon/tasks/laws/findings.hpp"
#include "etymon/tasks/laws/search.hpp"
#include "words.hpp"

namespace etymon::bench {
namespace {

using namespace laws;

// Even sounds are consonants. Sound 0 becomes 2 before a vowel, and one sound in ten changes at random.
AlignedSets planted_words(int count) {
    const WordPairs words = related_words(count);
    Random random(1);
    std::vector<int> sounds, columns, lengths, languages, sets;
    for (int w = 0; w < 2 * count; ++w) {
        const Word word = words.source[w / 2];
        lengths.push_back(static_cast<int>(word.size())), languages.push_back(w % 2), sets.push_back(w / 2);
        for (int k = 0; k < std::ssize(word); ++k) {
            const Sound regular = word[k] == 0 && sound_at(word, k + 1) % 2 == 1 ? 2 : word[k];
            sounds.push_back(w % 2 == 0 ? word[k] : random.below(10) == 0 ? random.below(kSounds) : regular);
            columns.push_back(k);
        }
    }
    return AlignedSets::from_columns({sounds, lengths, languages, sets, sets, 2}, columns);
}

void law_search(benchmark::State& state) {
    const AlignedSets aligned = planted_words(static_cast<int>(state.range(0)));
    std::vector<NaturalClass> classes{{{}, 3}, {{}, 3}, {{kEdge}, 3}};
    for (Sound sound = 0; sound < kSounds; ++sound) {
        classes[sound % 2].sounds.push_back(sound);
        classes.push_back({{sound}, 7});
        classes.push_back({{sound, (sound + 2) % kSounds, (sound + 6) % kSounds}, 7});
    }
    const SoundTable table = plain_prior().sounds();
    const Phonology phonology(table, classes, table.features(), {});

    std::vector<Finding> found;
    for (auto _ : state) {
        const Evidence evidence(aligned, 0, 1, phonology);
        found = findings(evidence, find_laws(evidence, [] {}));
    }
    const auto planted = [](const Finding& law) {
        return law.conditions == Conditions{{Position::after, {1}}} && law.clauses[0].result[0] == 2;
    };
    if (std::ranges::none_of(found, planted)) state.SkipWithError("the planted law was not found");
}
BENCHMARK(law_search)->Arg(500)->Arg(5000)->Arg(50000)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace etymon::bench
