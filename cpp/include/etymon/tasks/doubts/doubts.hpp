// How many bits its cognates save in coding each word, with the word's set left out of all counts.
#pragma once

#include <vector>

#include "etymon/tasks/align/multiple.hpp"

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

// The constants of the two codes.
struct Doubting {
    double closeness_power; // a witness weighs its language's likeness to this power
    // The probability of a sound that the cognates lack: at the start, after such a sound, inside, at the end.
    double prefix, longer_prefix, insertion, suffix;
    double truncation; // the power of P(gap) after a word's end, since endings are lost whole
    double noise;      // the share of sounds that owe nothing to their column
    // Each level of a back-off gives (count + k P(level below)) / (total + k). These are the k.
    double prior_strength, pooled_strength, sound_strength, gap_strength, bigram_strength, insertion_strength;
};

// Immutable, so threads may share it.
class FitJudge {
public:
    // `trust` has a share from 0.001 to 1 for each word: its weight as a witness and in the counts. Throws
    // std::invalid_argument unless `alignments` are those of the corpus's sets.
    FitJudge(Corpus corpus, SoundPrior prior, std::vector<SetAlignment> alignments, std::vector<double> trust,
             const Doubting& constants);

    // The fit of each word of a language that has a cognate.
    std::vector<WordFit> judge(int language) const;

private:
    friend class LanguageJudge;
    Word row(int word) const { return alignments_[corpus_.set(word)].rows[row_of_[word]]; }

    Corpus corpus_;
    SoundPrior prior_;
    std::vector<SetAlignment> alignments_;
    std::vector<double> trust_;
    Doubting constants_;
    std::vector<int> row_of_;
    std::vector<std::vector<int>> classed_rows_; // for each set, its rows end to end as `likeness` takes them
};

} // namespace etymon
