// The one alignment recursion, for any step weights: the best path, the sum of all, and a sampled one.
//
// Cell (i, j) stands for the first i source and j target sounds. A `Steps` type gives the weight of each move that
// leaves a cell:
//
//     match(i, j)        source[i] : target[j]
//     deletion(i, j)     source[i] : -              (j may be the target's length)
//     insertion(i, j)    - : target[j]              (i may be the source's length)
//     compression(i, j)  source[i], source[i + 1] : target[j]      optional, together with
//     expansion(i, j)    source[i] : target[j], target[j + 1]
//
// A `Rule` says how weights combine along a path (`extend`) and where paths meet (`merge`, which takes the arrivals
// by a match, a deletion and an insertion). A cell holds one number, unless a move's weight depends on the move before
// it: such a rule keeps the arrivals apart in a type of its own, and fills a `LatticeOf` that type.
// lattice_lanes.hpp has rules for eight pairs of words at once.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <vector>

#include "etymon/core/corpus.hpp"
#include "etymon/core/random.hpp"

namespace etymon {

enum class Move : std::uint8_t { match, deletion, insertion, compression, expansion };
using Path = std::vector<Move>;

constexpr int source_step(Move move) { return (0x12011 >> 4 * static_cast<int>(move)) & 3; }
constexpr int target_step(Move move) { return (0x21101 >> 4 * static_cast<int>(move)) & 3; }

// Calls visit(move, i, j) with the cell that each move leaves.
template <class Visit>
void walk(std::span<const Move> path, Visit&& visit) {
    int i = 0, j = 0;
    for (const Move move : path) {
        visit(move, i, j);
        i += source_step(move);
        j += target_step(move);
    }
}

// Calls visit(source sound or kGap, target sound or kGap) for each column of a path of one-to-one moves.
template <class Visit>
void for_each_column(std::span<const Move> path, Word source, Word target, Visit&& visit) {
    walk(path, [&](Move move, int i, int j) {
        visit(move == Move::insertion ? kGap : source[i], move == Move::deletion ? kGap : target[j]);
    });
}

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

// The cheapest path: weights are costs.
struct MinCost {
    static constexpr double start = 0, none = kInfinity;
    static double extend(double path, double step) { return path + step; }
    static double merge(double a, double b, double c) { return std::min(std::min(a, b), c); }
};

// The best path: weights are scores.
struct MaxScore {
    static constexpr double start = 0, none = -kInfinity;
    static double extend(double path, double step) { return path + step; }
    static double merge(double a, double b, double c) { return std::max(std::max(a, b), c); }
};

// The best stretch (local alignment): a path may begin at any cell, and ends at Lattice::best_cell().
struct LocalScore : MaxScore {
    static constexpr bool local = true;
    static double merge(double a, double b, double c) { return std::max(std::max(std::max(a, b), 0.0), c); }
};

// All paths: weights are probabilities or odds. Long words can underflow to 0, so callers check the total.
struct SumProbability {
    static constexpr double start = 1, none = 0;
    static double extend(double path, double step) { return path * step; }
    static double merge(double a, double b, double c) { return a + b + c; }
};

// The likeliest path: weights are probabilities or odds.
struct BestProbability : SumProbability {
    static double merge(double a, double b, double c) { return std::max(std::max(a, b), c); }
};

// A number for each one-to-one move.
struct ByMove {
    double match, deletion, insertion;
    double sum() const { return match + deletion + insertion; }
    ByMove operator*(double factor) const { return {match * factor, deletion * factor, insertion * factor}; }
};

// All paths, kept apart by their last move. A step is one weight, a weight after each move, or a Gap.
struct SumByLastMove {
    // A weight, and its factors after a deletion and after an insertion.
    struct Gap {
        double weight, after_deletion, after_insertion;
    };
    static constexpr ByMove start{1, 0, 0};
    static constexpr double none = 0;
    static double extend(const ByMove& paths, double step) { return paths.sum() * step; }
    static double extend(const ByMove& paths, const ByMove& step) {
        return paths.match * step.match + paths.deletion * step.deletion + paths.insertion * step.insertion;
    }
    static double extend(const ByMove& paths, const Gap& gap) {
        return (paths.match + paths.deletion * gap.after_deletion + paths.insertion * gap.after_insertion) * gap.weight;
    }
    static ByMove merge(double match, double deletion, double insertion) { return {match, deletion, insertion}; }
};

template <class Steps>
concept TwoToOne = requires(const Steps& steps) { steps.compression(0, 0), steps.expansion(0, 0); };

// Steps from three callables of (i, j).
template <class Match, class Deletion, class Insertion>
struct StepsOf {
    Match match;
    Deletion deletion;
    Insertion insertion;
};
template <class Match, class Deletion, class Insertion>
StepsOf(Match, Deletion, Insertion) -> StepsOf<Match, Deletion, Insertion>;

struct Cell {
    int i, j;
};

// A cell on the edge has one arrival, which most rules would only hand back.
template <class Value, class Rule, class Arrival>
Value edge_cell(const Rule& rule, const auto& deletion, const auto& insertion, const Arrival& arrival) {
    if constexpr (std::same_as<Value, Arrival> && !requires { Rule::local; })
        return arrival;
    else
        return rule.merge(Rule::none, deletion, insertion);
}

// The recursion itself, a row at a time, for a caller that chooses the source word as it goes.
template <class Rule, class Value, class Steps>
void fill_first_row(std::span<Value> row, const Steps& steps, Rule rule = {}) {
    Value left = row[0] = Value(Rule::start);
    for (int j = 0; j + 1 < std::ssize(row); ++j) {
        const auto arrival = Rule::extend(left, steps.insertion(0, j));
        row[j + 1] = left = edge_cell<Value>(rule, Rule::none, arrival, arrival);
    }
}

// Row i + 1 from row i. For TwoToOne steps, row i - 1 must lie just before that.
template <class Rule, class Value, class Steps>
inline void fill_row(const Value* above, std::span<Value> row, int i, const Steps& steps, Rule rule = {}) {
    const int width = static_cast<int>(row.size());
    const auto arrival = Rule::extend(above[0], steps.deletion(i, 0));
    Value left = row[0] = edge_cell<Value>(rule, arrival, Rule::none, arrival);
    for (int j = 0; j + 1 < width; ++j) {
        auto diagonal = Rule::extend(above[j], steps.match(i, j));
        if constexpr (TwoToOne<Steps>) {
            diagonal =
                rule.merge(diagonal, i > 0 ? Rule::extend(above[j - width], steps.compression(i - 1, j)) : Rule::none,
                           j > 0 ? Rule::extend(above[j - 1], steps.expansion(i, j - 1)) : Rule::none);
        }
        row[j + 1] = left = rule.merge(diagonal, Rule::extend(above[j + 1], steps.deletion(i, j + 1)),
                                       Rule::extend(left, steps.insertion(i + 1, j)));
    }
}

// All rows. Reuse one lattice for many word pairs: it keeps its memory.
template <class Value>
class LatticeOf {
public:
    // Fills the cells for n source and m target sounds, and returns the last one.
    template <class Rule, class Steps>
    Value fill(int n, int m, const Steps& steps, Rule rule = {}) {
        n_ = n;
        m_ = m;
        const int width = m + 1;
        if (std::ssize(cells_) < (n + 1) * width) cells_.resize((n + 1) * width);
        Value* row = cells_.data();
        fill_first_row(std::span(row, width), steps, rule);
        for (int i = 0; i < n; ++i, row += width) fill_row(row, std::span(row + width, width), i, steps, rule);
        return row[m];
    }

    const Value& at(int i, int j) const { return cells_[i * (m_ + 1) + j]; }

protected:
    std::vector<Value> cells_;
    int n_ = 0, m_ = 0;
};

// With one number in a cell, paths can be traced and drawn.
class Lattice : public LatticeOf<double> {
public:
    Cell best_cell() const {
        const auto cells = std::span(cells_).first((n_ + 1) * (m_ + 1));
        const int best = static_cast<int>(std::ranges::max_element(cells) - cells.begin());
        return {best / (m_ + 1), best % (m_ + 1)};
    }

    // After a fill whose rule picks one arrival at each cell: the path picked. Ties go to the first Move.
    // Returns the cell where the path begins, which is (0, 0) unless the rule is local.
    template <class Rule, class Steps>
    Cell trace(const Steps& steps, Path& path) const {
        constexpr bool local = requires { Rule::local; };
        return back<Rule>(steps, local ? best_cell() : Cell{n_, m_}, path, [](const auto& arrivals, double cell) {
            if (local && cell <= 0) return -1;
            return static_cast<int>(std::ranges::find(arrivals, cell) - arrivals.begin());
        });
    }

    // The best path and its weight.
    template <class Rule, class Steps>
    double best(int n, int m, const Steps& steps, Path& path) {
        const double weight = fill<Rule>(n, m, steps);
        trace<Rule>(steps, path);
        return weight;
    }

    // After fill<SumProbability> with a positive total: draws a path in proportion to its weight, and returns the
    // share of the total that it has.
    template <class Steps>
    double sample(const Steps& steps, Random& random, Path& path) const {
        double share = 1;
        back<SumProbability>(steps, {n_, m_}, path, [&](const auto& arrivals, double cell) {
            double rest = random.uniform() * cell;
            int move = 0;
            while (move + 1 < std::ssize(arrivals) && (rest -= arrivals[move]) >= 0) ++move;
            share *= arrivals[move] / cell;
            return move;
        });
        return share;
    }

private:
    // Walks back from a cell. choose(arrivals by Move, the cell's value) gives the move, or -1 to stop.
    template <class Rule, class Steps, class Choose>
    Cell back(const Steps& steps, Cell end, Path& path, Choose&& choose) const {
        auto [i, j] = end;
        path.resize(i + j); // filled from its end
        Move* first = path.data() + path.size();
        while (i > 0 || j > 0) {
            std::array<double, TwoToOne<Steps> ? 5 : 3> arrivals;
            arrivals[0] = i > 0 && j > 0 ? Rule::extend(at(i - 1, j - 1), steps.match(i - 1, j - 1)) : Rule::none;
            arrivals[1] = i > 0 ? Rule::extend(at(i - 1, j), steps.deletion(i - 1, j)) : Rule::none;
            arrivals[2] = j > 0 ? Rule::extend(at(i, j - 1), steps.insertion(i, j - 1)) : Rule::none;
            if constexpr (TwoToOne<Steps>) {
                arrivals[3] =
                    i > 1 && j > 0 ? Rule::extend(at(i - 2, j - 1), steps.compression(i - 2, j - 1)) : Rule::none;
                arrivals[4] =
                    i > 0 && j > 1 ? Rule::extend(at(i - 1, j - 2), steps.expansion(i - 1, j - 2)) : Rule::none;
            }
            const int choice = choose(arrivals, at(i, j));
            if (choice < 0) break;
            auto move = static_cast<Move>(choice);
            // Rounding, infinities and NaN can pick no move or an impossible one; the path must stay inside.
            if (choice >= std::ssize(arrivals) || source_step(move) > i || target_step(move) > j)
                move = i > 0 ? Move::deletion : Move::insertion;
            *--first = move;
            i -= source_step(move);
            j -= target_step(move);
        }
        path.erase(path.begin(), path.begin() + (first - path.data()));
        return {i, j};
    }
};

// Levenshtein distance.
int edit_distance(Word a, Word b, Lattice& lattice);

} // namespace etymon
