// Prediction: training one target language, and answering one query.
#include <benchmark/benchmark.h>

#include "etymon/tasks/predict/predictor.hpp"
#include "words.hpp"

namespace etymon::bench {
namespace {

using namespace predict;

constexpr int kLanguages = 8, kHidden = 32;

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
    return std::make_shared<TrainingSets>(
        AlignedSets::from_columns({sounds, lengths, languages, sets, sets, kLanguages}, columns),
        plain_prior().sounds());
}

// A network that passes on one feature of its options.
Network passing(const FeatureNames& features, const std::string& name, float weight) {
    const auto& [rows, own] = features;
    Network::Layers layers{std::vector<float>((rows.size() + 1) * (Network::kPooled + Network::kHeads)),
                           std::vector<float>((Network::kPooled + own.size() + 1) * kHidden),
                           std::vector<float>(kHidden + own.size() + 1)};
    layers[2][kHidden + (std::ranges::find(own, name) - own.begin())] = weight;
    return {features, layers};
}

void train_target(benchmark::State& state) {
    const int count = static_cast<int>(state.range(0));
    const auto sets = family(related_words(count).source, count);
    const SoundPrior prior = plain_prior();
    for (auto _ : state) Target(*sets, false, 0, prior).train({}, true);
}
BENCHMARK(train_target)->Arg(100)->Arg(1000)->Arg(10'000)->Unit(benchmark::kMillisecond);

void predict_word(benchmark::State& state) {
    const int count = static_cast<int>(state.range(0));
    const Words roots = related_words(count + 1).source;
    const SoundPrior prior = plain_prior();
    const Network sounds = passing(sound_features(), "log_mixture", 3),
                  words = passing(word_features(), "log_probability", 1);
    Predictor predictor(family(roots, count), 0, prior);
    Query query;
    for (int language = 1; language < kLanguages; ++language)
        query.push_back({language, spoken(roots[count], language)});
    const Answer answer = predictor.predict(query, prior, sounds, words);
    if (answer.candidates[0].word != spoken(roots[count], 0)) state.SkipWithError("the regular reflex was not found");
    for (auto _ : state) benchmark::DoNotOptimize(predictor.predict(query, prior, sounds, words));
}
BENCHMARK(predict_word)->Arg(100)->Arg(1000)->Arg(10'000)->Unit(benchmark::kMicrosecond);

} // namespace
} // namespace etymon::bench
