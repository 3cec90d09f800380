// All that the aligned sets tell about one target language. Each part is trained when it is first asked for.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "etymon/models/phonotactics.hpp"
#include "etymon/models/witnesses.hpp"
#include "etymon/tasks/predict/precedents.hpp"
#include "etymon/tasks/predict/regression.hpp"
#include "etymon/tasks/predict/transducer.hpp"

namespace etymon::predict {

// The aligned sets as they are and with every word reversed, and how close their languages are.
struct TrainingSets {
    TrainingSets(const AlignedSets& sets, const SoundTable& table)
        : forward(sets), backward(sets.reversed()), closeness(sets, table) {}
    AlignedSets forward, backward;
    Closeness closeness;
};

// Threads may share it.
class Target {
public:
    // The phonotactics' probabilities of the next letter by: the last sound; the last three; the whole beginning; the
    // types of the last three and the number of vowels; and the last vowel.
    enum View : std::int8_t { kBigram, kFourGram, kBeginning, kShape, kHarmony, kViews };
    using Views = std::array<std::vector<float>, kViews>;

    // The sets must outlive it.
    Target(const TrainingSets& sets, bool reversed, int language, const SoundPrior& prior);

    const Corpus& corpus() const { return sets_.corpus(); }
    const Closeness& closeness() const { return closeness_; }
    const WitnessChoice& witnesses() const { return witnesses_; }
    int language() const { return language_; }
    bool reversed() const { return reversed_; }
    const Inventory& inventory() const { return phonotactics_.inventory(); }

    // Trains what these witnesses need. Without `wait` it passes over what another thread is training, so that threads
    // share the work. All that follows may be asked only after a call that waited.
    void train(std::span<const Witness> witnesses, bool wait);
    const Precedents& precedents() const { return precedents_; }
    const Regression& regression() const { return regression_; }
    const Transducer& transducer(int source) const { return *parts_[source].transducer; }

    // For an inventory that begins with the language's own letters; the others get a small share.
    Setting setting(Inventory inventory, const SoundPrior& prior) const;
    void expect(Word before, const Setting& setting, Views& views) const;
    // How many words begin with `before` and then the letter.
    float words_beginning(Word before, int letter, const SoundTable& table) const {
        return phonotactics_.after(before, History::all, table).count(letter);
    }
    // How much the whole beginning of a word tells beyond its last sound.
    float repetition() const { return repetition_.mean(); }

private:
    // One for each source language. That of the language itself stands for the regression and the pooled counts.
    struct Part {
        std::mutex training;
        std::atomic<bool> trained = false;
        std::unique_ptr<const Transducer> transducer;
    };

    void learn_phonotactics(const SoundTable& table);
    void learn_from_all();
    void learn_from(int source);
    void add_examples(Word word, std::span<const AlignedPair> pairs, std::vector<Regression::Example>& examples) const;

    const AlignedSets& sets_;
    const Closeness& closeness_;
    SoundPrior prior_;
    WitnessChoice witnesses_;
    bool reversed_;
    int language_;
    Phonotactics phonotactics_;
    Gain repetition_;
    Precedents precedents_;
    Regression regression_;
    ReflexModel pooled_;
    std::vector<Part> parts_;
};

} // namespace etymon::predict
