// All that the aligned sets tell about one target language. A pair of languages is trained when it is first asked for.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "etymon/prediction/phonotactics.hpp"
#include "etymon/prediction/precedents.hpp"
#include "etymon/prediction/transducer.hpp"

namespace etymon::prediction {

// How well a source language predicts the target.
struct Kinship {
    int pairs = 0;
    float cost = 0; // nats a column, with each column left out of the counts in turn
};

class Target {
public:
    Target(std::shared_ptr<const AlignedSets> sets, int language, const Phonetics& phonetics);

    const Corpus& corpus() const { return sets_->corpus(); }
    const Phonotactics& phonotactics() const { return phonotactics_; }
    const Precedents& precedents() const { return precedents_; }
    const ContextCounts& pooled() const { return pooled_; }
    const Kinship& kinship(int source) const { return kinships_[source]; }
    const Transducer& transducer(int source, const Phonetics& phonetics);

private:
    std::shared_ptr<const AlignedSets> sets_;
    int language_;
    Phonotactics phonotactics_;
    Precedents precedents_;
    ContextCounts pooled_;
    std::vector<Kinship> kinships_;
    std::map<int, Transducer> transducers_;
};

} // namespace etymon::prediction
