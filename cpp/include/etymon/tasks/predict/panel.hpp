// The cognates of one query, heard together: the features of each next sound.
#pragma once

#include <vector>

#include "etymon/models/network.hpp"
#include "etymon/tasks/predict/target.hpp"

namespace etymon::prediction {

// The inputs of the network that weighs next sounds.
const FeatureNames& sound_features();
// These names, followed by those of Witness::traits.
std::vector<std::string> with_traits(std::vector<std::string> names);

// The edit distance over the length of the longer word.
float word_error(Word a, Word b, Lattice& lattice);

struct Cognate {
    int language;
    std::vector<Sound> word;
};
using Query = std::vector<Cognate>;

// A cognate that is used.
struct Witness {
    int index; // in the query
    int language;
    Word word;
    const Transducer* transducer;
    Reading reading;
    float weight, trusted;       // by its language's kinship, and by that times the regression's trust; each sums to 1
    std::array<float, 8> traits; // of its language and of its word among the others
};

// The beginning of a predicted word, or a whole one.
struct Draft {
    struct Progress {
        Cursor cursor;
        float log_probability = 0, recent = 0; // of the draft given this witness, and of its last sounds
    };
    std::vector<Sound> word;
    std::vector<Progress> by_witness;
    float log_probability = 0;
};

class Panel {
public:
    // Takes the kMaxWitnesses cognates whose languages predict the target best, of those that share a set with it.
    // The arguments must outlive the panel.
    Panel(Target& target, const Query& query, const Phonetics& phonetics);

    const Target& target() const { return target_; }
    std::span<const Witness> witnesses() const { return witnesses_; }
    const Alphabet& alphabet() const { return setting_.alphabet; }

    Draft start() const;
    Draft extended(const Draft& draft, int letter, float log_probability) const;
    // The few letters worth weighing after a draft; their features go to `choice`.
    std::vector<int> next_sounds(const Draft& draft, Choice& choice);
    // The plain probability of every letter after that draft: a weighted mean over the witnesses.
    std::span<const float> mixture() const { return mixture_; }

private:
    std::vector<int> shortlist(const Draft& draft);
    void describe_witness(const Draft& draft, int w, int letter, std::vector<float>& features) const;

    const Target& target_;
    Setting setting_;
    std::vector<Witness> witnesses_;
    // Of the draft last given to next_sounds:
    Phonotactics::Views phonotactics_;
    std::vector<std::vector<float>> expected_, recalled_;
    std::vector<float> mixture_, agreement_;
    Regression::Verdict verdict_;
};

} // namespace etymon::prediction
