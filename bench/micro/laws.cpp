// The search for sound laws in the given number of word pairs.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <numeric>

#include "etymon/tasks/laws/findings.hpp"
#include "words.hpp"

namespace etymon::bench {
namespace {

using namespace laws;

// Even sounds are consonants. Sound 0 becomes 2 before a vowel, and one sound in ten changes at random.
void law_search(benchmark::State& state) {
    const WordPairs words = related_words(static_cast<int>(state.range(0)));
    Random random(1);
    std::vector<Sound> source, target;
    std::vector<int> lengths, sets(words.size());
    std::iota(sets.begin(), sets.end(), 0);
    for (int w = 0; w < words.size(); ++w) {
        const Word word = words.source[w];
        lengths.push_back(static_cast<int>(word.size()));
        for (std::size_t k = 0; k < word.size(); ++k) {
            const bool shifted = word[k] == 0 && k + 1 < word.size() && word[k + 1] % 2 == 1;
            source.push_back(word[k]);
            target.push_back(random.below(10) == 0 ? random.below(kSounds) : shifted ? 2 : word[k]);
        }
    }
    std::vector<Phone> phones;
    std::vector<NaturalClass> classes{{{}, 3}, {{}, 3}, {{kGap}, 3}};
    for (Sound sound = 0; sound < kSounds; ++sound) {
        phones.push_back({sound % 2 == 0 ? Role::consonant : Role::vowel, sound / 4, {sound % 3, sound % 5}});
        classes[sound % 2].sounds.push_back(sound);
        classes.push_back({{sound}, 7});
        classes.push_back({{sound, (sound + 2) % kSounds, (sound + 6) % kSounds}, 8});
    }

    const Alignments alignments(source, target, lengths, sets, kSounds);
    std::vector<Finding> found;
    for (auto _ : state) {
        GrammarSearch search(alignments, phones, classes);
        while (!search.advance()) {
        }
        found = findings(alignments, search);
    }
    const auto planted = [](const Finding& law) {
        return law.conditions == decltype(law.conditions){{Position::after, {1}}} && law.rules[0].target[0] == 2;
    };
    if (std::ranges::none_of(found, planted)) state.SkipWithError("the planted law was not found");
}
BENCHMARK(law_search)->Arg(500)->Arg(5000)->Arg(50000)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace etymon::bench
