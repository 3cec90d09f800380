#include "etymon/tasks/cognates/null_model.hpp"

#include "etymon/models/phonotactics.hpp"

namespace etymon {
namespace {

constexpr double kEvenStrength = 5; // the weight of even frequencies in the family's, in concepts
constexpr double kMostPredictable = 0.95;
constexpr std::array<Phonotactics::Level, 4> kLevels{{{History::nothing, {kUsualInventory}},
                                                      {History::last, {20}},
                                                      {History::last_two, {20}},
                                                      {History::last_three, {20}}}};

} // namespace

NullModel::NullModel(Corpus corpus, const SoundPrior& prior)
    : corpus_(std::move(corpus)), shapes_(corpus_.size()), predictability_(corpus_.words().sounds().size()) {
    prior.sounds().check(corpus_);
    for (Sound sound = 0; sound < prior.size(); ++sound) kinds_.push_back(prior.kind(sound));
    const double trust = corpus_.concept_count() / (corpus_.concept_count() + kEvenStrength);
    frequencies_.assign(prior.size(), (1 - trust) / std::max(prior.size(), kUsualInventory));
    for (const Sound sound : corpus_.words().sounds())
        frequencies_[sound] += trust / static_cast<double>(predictability_.size());
    Corpus reversed = corpus_;
    reversed.reverse_words();
    for (int language = 0; language < corpus_.language_count(); ++language) read(language, prior.sounds(), reversed);
}

void NullModel::read(int language, const SoundTable& table, const Corpus& reversed) {
    const Inventory inventory(corpus_, language);
    Phonotactics forward(inventory, kLevels), backward(inventory, kLevels);
    const auto count = [&](int w, float weight) {
        forward.add(corpus_.word(w), table, weight);
        backward.add(reversed.word(w), table, weight);
    };
    for (const int w : corpus_.words_of_language(language)) count(w, 1);
    std::vector<float> ahead, behind;
    for (const int w : corpus_.words_of_language(language)) {
        const Word word = corpus_.word(w);
        count(w, -1);
        forward.probabilities(word, table, ahead);
        backward.probabilities(reversed.word(w), table, behind);
        const Counts::Row all = forward.after({}, History::nothing, table);
        Shape& shape = shapes_[w];
        for (std::size_t i = 0; i < word.size(); ++i) {
            const double before = ahead[i], after = behind[word.size() - 1 - i];
            const double frequency =
                all.probability(inventory.letter(word[i]), 1.0F / kUsualInventory, kLevels[0].smoothing);
            const double gain = std::clamp(((before + after) / 2 - frequency) / (1 - frequency), 0.0, kMostPredictable);
            predictability_[corpus_.start(w) + i] = gain;
            shape.bits -= std::log2(before * after) / 2;
            shape.sounds += 1 - gain;
            if (kind(word[i]) == SoundType::consonant) shape.consonants += 1 - gain;
            if (kind(word[i]) == SoundType::vowel && (i == 0 || kind(word[i - 1]) != SoundType::vowel))
                ++shape.syllables;
        }
        count(w, 1);
    }
}

} // namespace etymon
