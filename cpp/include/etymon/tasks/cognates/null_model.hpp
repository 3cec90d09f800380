// The null model of cognacy: how well each language's own phonotactics predict a word, with no cognate to look at.
#pragma once

#include <vector>

#include "etymon/models/prior.hpp"

namespace etymon {

// Each word is read forwards and backwards, and left out of the counts meanwhile. Immutable, so threads may share it.
class NullModel {
public:
    // Of one word. A sound counts for 1 less its predictability.
    struct Shape {
        double bits = 0, sounds = 0, consonants = 0;
        int syllables = 0;
    };

    NullModel(Corpus corpus, const SoundPrior& prior);

    const Corpus& corpus() const { return corpus_; }
    SoundType kind(Sound sound) const { return kinds_[sound]; }
    const Shape& shape(int w) const { return shapes_[w]; }
    // For each sound of a word, (p - f) / (1 - f) or else 0, where p is its probability among its neighbours and f its
    // frequency in the language. It is high in affixes.
    const double* predictability(int w) const { return &predictability_[corpus_.start(w)]; }
    // Of each sound in the family. Cognates repeat their sounds, so few concepts say little of them.
    std::span<const double> frequencies() const { return frequencies_; }

private:
    void read(int language, const SoundTable& table, const Corpus& reversed);

    Corpus corpus_;
    std::vector<SoundType> kinds_;
    std::vector<Shape> shapes_;
    std::vector<double> predictability_, frequencies_;
};

} // namespace etymon
