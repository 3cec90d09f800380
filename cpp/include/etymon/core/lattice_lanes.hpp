// The lattice in vector lanes, with a pair of words in each. Fill it for the longest words: no cell of a shorter pair
// depends on those beyond it.
#pragma once

#include "etymon/core/lanes.hpp"
#include "etymon/core/lattice.hpp"

namespace etymon {

// As SumProbability.
struct SumInLanes {
    using Value = Lanes<double>;
    static constexpr double start = 1, none = 0;
    static Value extend(const Value& path, const Value& step) { return path * step; }
    static Value merge(const Value& a, const Value& b, const Value& c) { return a + b + c; }
};

// As MaxScore.
struct MaxScoreInLanes {
    static constexpr float start = 0, none = -std::numeric_limits<float>::infinity();
    static Floats extend(const Floats& path, const Floats& step) { return path + step; }
    static Floats merge(const Floats& a, const Floats& b, const Floats& c) { return greater_of(greater_of(a, b), c); }
};

// For each move, 1 in the lanes that make it and 0 in the others.
struct MovesInLanes {
    Floats match, deletion, insertion;
};

class BestPaths : public LatticeOf<Floats> {
public:
    // Finds the best path of each lane's words, whose lengths are `rows` and `columns`, at most n and m. Then calls
    // visit(i, j, the moves that arrive at that cell) for each cell but the first, backwards. Ties go to the first
    // Move.
    template <class Steps, class Visit>
    void walk_back(int n, int m, Floats rows, Floats columns, const Steps& steps, Visit&& visit) {
        fill<MaxScoreInLanes>(n, m, steps);
        for (int i = n; i >= 0; --i) {
            for (int j = m; j >= (i == 0); --j) {
                Floats here = where_equal(rows, static_cast<float>(i), where_equal(columns, static_cast<float>(j), 1));
                MovesInLanes moves;
                if (i > 0 && j > 0) {
                    moves.match = where_equal(at(i - 1, j - 1) + steps.match(i - 1, j - 1), at(i, j), here);
                    moves.deletion = where_equal(at(i - 1, j) + steps.deletion(i - 1, j), at(i, j), here - moves.match);
                } else if (j == 0) {
                    moves.deletion = here;
                }
                moves.insertion = here - moves.match - moves.deletion;
                rows = rows - (moves.match + moves.deletion);
                columns = columns - (here - moves.deletion);
                visit(i, j, moves);
            }
        }
    }
};

} // namespace etymon
