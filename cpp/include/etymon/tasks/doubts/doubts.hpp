// How many bits its cognates save in coding each word, with the word's set left out of all counts.
#pragma once

#include <array>
#include <vector>

#include "etymon/models/prior.hpp"
#include "etymon/models/witnesses.hpp"

namespace etymon {

// One column of a word's best alignment with what its cognates predict. Either sound may be kGap.
struct FitStep {
    Sound found, expected;
    double surprise; // log2 P(expected) / P(found)
};

struct WordFit {
    int word;
    double bits; // log2 P(word | its language alone) / P(word | its cognates): above 0, the cognates are no help
    std::vector<FitStep> steps;
};

// The constants of the two codes. The strengths are those of Smoothing.
struct DoubtOptions {
    float noise;        // the share of sounds that owe nothing to their column
    float shared_error; // the bits that it costs to suppose that a word's close relatives are wrong with it
    // Of the counts of all sources together, of those of one source, and of those by the place in the word.
    float pooled_strength, source_strength, place_strength;
    float gap_strength, bigram_strength;
};

// Immutable, so threads may share it.
class WordFits {
public:
    WordFits(AlignedSets sets, SoundPrior prior, const DoubtOptions& options);

    // The fit of each word of a language that has a cognate. `trust` has a share from 0.001 to 1 for each word: its
    // weight as a witness and in the counts. Without it all count fully, and only the bits are given.
    std::vector<WordFit> of(int language, std::span<const float> trust) const;

private:
    class Language;
    // A sound of a word, or its end, with the numbers of its contexts at two levels. Those of replacement count through
    // all languages, and those of gaps within the word's own.
    struct Place {
        std::array<int, 2> replacement;
        std::array<std::uint16_t, 2> insert, drop;
        std::int16_t sound;
        std::uint16_t column;
    };
    void number_contexts();
    std::span<const Place> places(int w) const {
        return {&places_[sets_.corpus().start(w) + w], sets_.corpus().word(w).size() + 1};
    }

    AlignedSets sets_;
    SoundPrior prior_;
    DoubtOptions options_;
    Closeness closeness_;
    std::vector<Place> places_;
    std::vector<int> gap_contexts_;             // how many each language has
    std::vector<std::vector<Witness>> members_; // of each set, shuffled
};

} // namespace etymon
