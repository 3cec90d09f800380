// Taking the given number of words through 50 rules.
#include <benchmark/benchmark.h>

#include "etymon/tasks/derive/cascade.hpp"
#include "words.hpp"

namespace etymon::bench {
namespace {

// Even sounds are consonants. Each rule turns a sound into the last one of its type, in one of five environments.
derive::Cascade fifty_rules() {
    std::vector<Slot> slots;
    Element consonant, vowel;
    for (Sound sound = 0; sound < kSounds + 2; ++sound) {
        slots.push_back(sound % 2 == 0 ? Slot::obstruent : Slot::short_nucleus);
        (sound % 2 == 0 ? consonant : vowel).sounds.insert(sound);
    }
    const Element edge{.sounds = {kGap}}, consonants{.sounds = consonant.sounds, .repeat = Repeat::any};
    const Element stressed{.sounds = vowel.sounds, .with = mark::stressed};
    const std::vector<Frame> frames{{.after = {edge}},
                                    {{vowel}, {vowel}},
                                    {.after = {consonants, {.sounds = {1}}}},
                                    {.before = {stressed, consonants}},
                                    {{edge}, {consonant}}};
    std::vector<derive::Step> steps{{.stress = Stress::latin}};
    for (int k = 0; k < 50; ++k) {
        const std::vector<Sound> source{k % kSounds}, result{kSounds + k % 2};
        steps.push_back({.rules = {{{replacement(source, result)}, {{frames[k % frames.size()]}}}}});
    }
    return {Syllabifier(slots), steps};
}

void derive_words(benchmark::State& state) {
    const Words words = related_words(static_cast<int>(state.range(0))).source;
    const derive::Entrants entrants{words, std::vector<Marks>(words.sounds().size()), std::vector<int>(words.size())};
    const derive::Cascade cascade = fifty_rules();
    derive::Derived derived;
    for (auto _ : state) derived = cascade.derive(entrants);

    int ending = 0; // in sound 0, which the first rule changes
    for (int w = 0; w < words.size(); ++w) ending += words[w].back() == 0 ? 1 : 0;
    if (derived.changed[1] != ending) state.SkipWithError("the first rule changed other words");
    state.SetItemsProcessed(state.iterations() * words.size());
}
BENCHMARK(derive_words)->Arg(1000)->Arg(100000)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace etymon::bench
