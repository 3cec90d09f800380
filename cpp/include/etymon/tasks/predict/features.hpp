// The features of each next sound of a predicted word, from all the cognates of its query.
#pragma once

#include <memory>
#include <vector>

#include "etymon/models/network.hpp"
#include "etymon/tasks/predict/target.hpp"

namespace etymon::predict {

// The inputs of the network that weighs next sounds.
const FeatureNames& sound_features();
// These names, followed by those of Source::traits.
std::vector<std::string> with_traits(std::vector<std::string> names);

// The edit distance over the length of the longer word.
float word_error(Word a, Word b, Lattice& lattice);

struct Cognate {
    int language;
    std::vector<Sound> word;
};
using Query = std::vector<Cognate>;

// Those that WitnessChoice picks among the cognates whose languages share a set with the target, by their places.
std::vector<Witness> witnesses_of(const Target& target, const Query& query, const SoundTable& table);

// A cognate that is a witness.
struct Source {
    int index; // in the query
    int language;
    Word word;
    const Transducer* transducer;
    Automaton automaton;
    float weight, trusted;       // as a witness, and by that times the regression's trust; each sums to 1
    std::array<float, 8> traits; // of its language and of its word among the others
    // By place and letter: the features of the two sounds. They are worked out when first needed.
    struct Link {
        float source_given_reflex, pair_columns, source_columns, likeness;
    };
    std::vector<Link> links = {};
    std::vector<std::uint8_t> linked = {};
};

// The beginning of a predicted word, or a whole one.
struct Hypothesis {
    struct Progress {
        Cursor cursor;
        float log_probability = 0, recent = 0; // of the hypothesis given this witness, and of its last sounds
    };
    std::vector<Sound> word;
    std::array<Progress, kMaxWitnesses> by_witness;
    float log_probability = 0;
    // The cursors point into these.
    std::unique_ptr<ByMove[]> rows;
    std::unique_ptr<Cursor::Chances[]> chances;
};

class FeatureExtractor {
public:
    // With the witnesses of `witnesses_of`. The other arguments must outlive the features.
    FeatureExtractor(Target& target, const Query& query, const SoundPrior& prior, std::span<const Witness> chosen);

    const Target& target() const { return target_; }
    const SoundTable& sounds() const { return setting_.prior.sounds(); }
    std::span<const Source> witnesses() const { return witnesses_; }
    const Inventory& inventory() const { return setting_.reflexes.inventory(); }

    Hypothesis start() const;
    Hypothesis extended(const Hypothesis& hypothesis, int letter, float log_probability) const;
    // The few letters worth weighing after a hypothesis; their features go to `choice`.
    std::vector<int> next_sounds(const Hypothesis& hypothesis, Choice& choice);
    // The plain probability of every letter after that hypothesis: a weighted mean over the witnesses. It fills whole
    // vector lanes.
    std::span<const float> mixture() const { return mixture_; }

private:
    void give_room(Hypothesis& hypothesis) const;
    std::vector<int> shortlist(const Hypothesis& hypothesis);
    const Source::Link& link(Source& witness, int place, int letter) const;
    void describe_witness(const Hypothesis& hypothesis, int w, std::span<const int> letters, float* features);

    const Target& target_;
    Setting setting_;
    std::vector<Source> witnesses_;
    Precedents::Cache compared_;
    // Of the hypothesis last given to next_sounds:
    Target::Views phonotactics_;
    std::vector<float> mixture_, expected_, recalled_; // the last two have a row like the first for each witness
    Regression::Verdict verdict_;
};

} // namespace etymon::predict
