// Prediction: training one target language, and answering one query.
#include <benchmark/benchmark.h>

#include "etymon/tasks/predict/predictor.hpp"
#include "words.hpp"

namespace etymon::bench {
namespace {

using namespace prediction;

constexpr int kLanguages = 8;

// Language k says each sound k places further on, so every answer is known.
std::vector<Sound> spoken(Word word, int language) {
    std::vector<Sound> shifted;
    for (const Sound sound : word) shifted.push_back((sound + language) % kSounds);
    return shifted;
}

std::shared_ptr<const TrainingSets> family(const Words& roots, int count) {
    std::vector<int> sounds, columns, lengths, languages, sets;
    for (int set = 0; set < count; ++set) {
        for (int language = 0; language < kLanguages; ++language) {
            int column = 0;
            for (const Sound sound : spoken(roots[set], language)) {
                sounds.push_back(sound);
                columns.push_back(column++);
            }
            lengths.push_back(column);
            languages.push_back(language);
            sets.push_back(set);
        }
    }
    return std::make_shared<TrainingSets>(Corpus(sounds, lengths, languages, sets, sets, kLanguages), columns);
}

Phonetics plain_phonetics() {
    const std::vector<int> zeros(kSounds);
    return {zeros, zeros, std::vector<float>(std::size_t{kSounds} * kSounds, 0.5F), {kSounds, std::vector{1}}};
}

// Networks that pass on one feature each: the mixture's log probability of a sound, and the log probability of a word.
Judges plain_judges() {
    constexpr int kMixture = Phonotactics::kViews + 2 * Precedents::kFeatures + 3; // as Panel::next_sounds lists them
    const auto passing = [](int witness_features, int option_features, int feature, float weight) {
        std::vector<float> weights;
        for (const auto& [inputs, outputs] : Network::shapes(witness_features, option_features))
            weights.resize(weights.size() + static_cast<std::size_t>(inputs) * outputs);
        weights[weights.size() - option_features + feature] = weight;
        return weights;
    };
    return {passing(kSoundWitnessFeatures, kSoundOptionFeatures, kMixture, 3),
            passing(kWordWitnessFeatures, kWordOptionFeatures, 0, 1)};
}

void train_target(benchmark::State& state) {
    const int count = static_cast<int>(state.range(0));
    const auto sets = family(related_words(count).source, count);
    const Phonetics phonetics = plain_phonetics();
    for (auto _ : state) benchmark::DoNotOptimize(Predictor(sets, 0, phonetics));
}
BENCHMARK(train_target)->Arg(100)->Arg(1000)->Arg(10'000)->Unit(benchmark::kMillisecond);

void predict_word(benchmark::State& state) {
    const int count = static_cast<int>(state.range(0));
    const Words roots = related_words(count + 1).source;
    const Phonetics phonetics = plain_phonetics();
    const Judges judges = plain_judges();
    Predictor predictor(family(roots, count), 0, phonetics);
    Query query;
    for (int language = 1; language < kLanguages; ++language)
        query.push_back({language, spoken(roots[count], language)});
    const Answer answer = predictor.predict(query, phonetics, judges);
    if (answer.candidates[0].word != spoken(roots[count], 0)) state.SkipWithError("the regular reflex was not found");
    for (auto _ : state) benchmark::DoNotOptimize(predictor.predict(query, phonetics, judges));
}
BENCHMARK(predict_word)->Arg(100)->Arg(1000)->Arg(10'000)->Unit(benchmark::kMicrosecond);

} // namespace
} // namespace etymon::bench
