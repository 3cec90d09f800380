// Alignment scores from a fixed table of sound distances: feature-based edit distances and ALINE (thesis 2.1.2).
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "etymon/core/corpus.hpp"
#include "etymon/core/lattice.hpp"

namespace etymon {

// With d for `distances` and v for `penalties`:
//     p : -      gap
//     p : q      match - d(p, q) - v(p) - v(q)
//     p : q r    merge - d(p, q) - d(p, r) - v(p) - max(v(q), v(r)), unless q or r is p
// An edit distance is the negative score under match = 0, v = 0 and no merge.
struct Scoring {
    std::vector<double> distances; // sounds x sounds, row-major
    std::vector<double> penalties; // one a sound
    double gap = 0, match = 0;
    std::optional<double> merge; // without it there is no compression or expansion
    bool local = false;
};

struct ScoredPath {
    double score = 0;
    Cell start{};
    Path path;
};

// Immutable, so threads may share it. Throws std::invalid_argument for anything out of range.
class WordScorer {
public:
    WordScorer(Words words, Scoring scoring);

    // The best scores of words rows[r] and columns[c], row-major.
    std::vector<double> scores(std::span<const int> rows, std::span<const int> columns) const;
    // The score of each word against itself.
    std::vector<double> own_scores() const;
    ScoredPath align(int source, int target) const;

private:
    void check(int word) const;
    double score(int source, int target, Lattice& lattice) const;

    Words words_;
    Scoring scoring_;
};

} // namespace etymon
