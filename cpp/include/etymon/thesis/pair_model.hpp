// A fitted model of a language pair, of any kind: it aligns, scores and imputes new words, and its own when left out.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "etymon/thesis/context/model.hpp"
#include "etymon/thesis/symbol_model.hpp"

namespace etymon {

// Guessed words, which may be empty, beside the true ones.
struct Guesses {
    Words guessed, truth;

    // For each word: the edit distance, that with substitutions priced by features, and the true length.
    std::vector<double> errors(const FeatureMatrix& features) const;
};

// Alignments end to end: a source and a target sound for each column, either of which may be kGap.
struct Columns {
    std::vector<Sound> sounds;
    std::vector<int> lengths; // in columns
};

// Words come and go in the caller's ids. A sound that the model's side does not have throws std::invalid_argument.
class PairModel {
public:
    using Aligner = std::variant<SymbolAligner, context_model::Aligner>;

    // The aligner has counted the paths.
    PairModel(Aligner aligner, std::vector<Path> paths) : aligner_(std::move(aligner)), paths_(std::move(paths)) {}
    // Counts the given alignments: the Moves of all word pairs, end to end.
    static PairModel counting(Aligner aligner, std::span<const int> moves);

    Aligner& aligner() { return aligner_; }
    const std::vector<Path>& paths() const { return paths_; }
    double bits() const;
    Columns alignments() const;

    // The cheapest alignment of each pair, and what that pair alone would add to the total.
    std::pair<Columns, std::vector<double>> align(const WordPairs& pairs);
    Words impute(const Words& sources);

    // The same for the model's own pairs from `first` up to `last`, each in turn taken out of the counts.
    std::vector<double> left_out_bits(int first, int last);
    Guesses impute_left_out(int first, int last);

private:
    const Renumbered& numbering() const;
    void append(Columns& columns, Word source, Word target, const Path& path) const;
    template <class Visit>
    void leave_each_out(int first, int last, Visit visit);

    Aligner aligner_;
    std::vector<Path> paths_;
};

} // namespace etymon
