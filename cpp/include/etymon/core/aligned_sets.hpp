// The one type for aligned cognate sets: a corpus, and a multiple alignment of each of its sets.
#pragma once

#include <vector>

#include "etymon/core/lattice.hpp"

namespace etymon {

inline constexpr int kMaxSetSounds = 30'000; // in the different words of one set

struct SetAlignment {
    std::vector<std::vector<Sound>> rows; // the different ones, with kGap
    std::vector<int> row_of;              // for each of Corpus::words_of_set
    // For each column: the mean, over the pairs of rows with a sound in it, of the probability of that pair's step.
    std::vector<double> confidence;
};

// Two cognates, by their ids in the corpus, and how they are aligned.
struct AlignedPair {
    int source, target;
    Path path;
};

// The alignment that two rows of one length imply.
Path path_of(Word source_row, Word target_row);

// Immutable, so threads may share it. Throws std::invalid_argument unless the alignments are those of the corpus.
class AlignedSets {
public:
    AlignedSets(Corpus corpus, std::vector<SetAlignment> sets);
    // `columns` gives each sound of the corpus its column in its set; they rise within a word. Confidence is 1.
    static AlignedSets from_columns(Corpus corpus, std::span<const int> columns);

    const Corpus& corpus() const { return corpus_; }
    const SetAlignment& set(int set) const { return sets_[set]; }
    // Which of its set's different rows a word has. The word must be in a set.
    int row_id(int word) const { return row_ids_[word]; }
    // A word in no set is its own row.
    Word row(int word) const {
        return corpus_.set(word) < 0 ? corpus_.word(word) : Word(sets_[corpus_.set(word)].rows[row_ids_[word]]);
    }
    // As `from_columns` takes them.
    std::vector<int> columns() const;

    // The words that Corpus::cognates pairs.
    std::vector<AlignedPair> pairs(int source, int target) const;
    // The same sets with every word backwards.
    AlignedSets reversed() const;

private:
    Corpus corpus_;
    std::vector<SetAlignment> sets_;
    std::vector<int> row_ids_;
};

} // namespace etymon
