// All that the aligned sets tell about one target language. A pair of languages is trained when it is first asked for.
#pragma once

#include <map>

#include <vector>

#include "etymon/tasks/predict/phonotactics.hpp"
#include "etymon/tasks/predict/precedents.hpp"
#include "etymon/tasks/predict/regression.hpp"
#include "etymon/tasks/predict/transducer.hpp"

namespace etymon::prediction {

inline constexpr int kMaxWitnesses = 12; // cognates that one word is predicted from

// How well a source language predicts the target.
struct Kinship {
    int pairs = 0;
    float cost = 0; // nats a column, with each column left out of the counts in turn

    float weight() const { return 1 / (cost * cost * cost); }
};

class Target {
public:
    // The sets must outlive it.
    Target(const AlignedSets& sets, int language, const Phonetics& phonetics);

    const Corpus& corpus() const { return sets_.corpus(); }
    bool mirrored() const { return sets_.is_mirrored(); }
    const Phonotactics& phonotactics() const { return phonotactics_; }
    const Precedents& precedents() const { return precedents_; }
    const Regression& regression() const { return regression_; }
    const ContextCounts& pooled() const { return pooled_; }
    const Kinship& kinship(int source) const { return kinships_[source]; }
    const Transducer& transducer(int source, const Phonetics& phonetics);

private:
    const AlignedSets& sets_;
    int language_;
    Phonotactics phonotactics_;
    Precedents precedents_;
    Regression regression_;
    ContextCounts pooled_;
    std::vector<Kinship> kinships_;
    std::map<int, Transducer> transducers_;
};

} // namespace etymon::prediction
