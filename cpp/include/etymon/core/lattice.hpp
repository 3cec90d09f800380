// The one alignment recursion: best path, sampled path and posteriors, for any step weights.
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

// The recursion itself. Reuse one lattice for many word pairs: it keeps its memory.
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
        // A cell on the edge has one arrival, which most rules would only hand back.
        const auto edge = [&](double deletion, double insertion, double arrival) -> Value {
            if constexpr (std::same_as<Value, double> && !requires { Rule::local; })
                return arrival;
            else
                return rule.merge(Rule::none, deletion, insertion);
        };
        Value* row = cells_.data();
        Value left = row[0] = Rule::start;
        for (int j = 0; j < m; ++j) {
            const double arrival = Rule::extend(left, steps.insertion(0, j));
            row[j + 1] = left = edge(Rule::none, arrival, arrival);
        }
        for (int i = 0; i < n; ++i) {
            const Value* above = row;
            row += width;
            const double arrival = Rule::extend(above[0], steps.deletion(i, 0));
            row[0] = left = edge(arrival, Rule::none, arrival);
            for (int j = 0; j < m; ++j) {
                double diagonal = Rule::extend(above[j], steps.match(i, j));
                if constexpr (TwoToOne<Steps>) {
                    diagonal = rule.merge(
                        diagonal, i > 0 ? Rule::extend(above[j - width], steps.compression(i - 1, j)) : Rule::none,
                        j > 0 ? Rule::extend(above[j - 1], steps.expansion(i, j - 1)) : Rule::none);
                }
                row[j + 1] = left = rule.merge(diagonal, Rule::extend(above[j + 1], steps.deletion(i, j + 1)),
                                               Rule::extend(left, steps.insertion(i + 1, j)));
            }
        }
        return left;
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

    // After fill<SumProbability> with a positive total: calls visit(move, i, j, probability) for every move that
    // leaves every cell. The backward sums are the same recursion on the mirrored words.
    template <class Steps, class Visit>
        requires(!TwoToOne<Steps>)
    void posteriors(const Steps& steps, Visit&& visit) {
        const int n = n_, m = m_;
        const StepsOf mirrored{[&](int i, int j) { return steps.match(n - 1 - i, m - 1 - j); },
                               [&](int i, int j) { return steps.deletion(n - 1 - i, m - j); },
                               [&](int i, int j) { return steps.insertion(n - i, m - 1 - j); }};
        const double scale = 1 / backward_.fill<SumProbability>(n, m, mirrored);
        const auto after = [&](int i, int j) { return backward_.at(n - i, m - j); };
        for (int i = 0; i <= n; ++i) {
            for (int j = 0; j <= m; ++j) {
                const double before = at(i, j) * scale;
                if (i < n && j < m) visit(Move::match, i, j, before * steps.match(i, j) * after(i + 1, j + 1));
                if (i < n) visit(Move::deletion, i, j, before * steps.deletion(i, j) * after(i + 1, j));
                if (j < m) visit(Move::insertion, i, j, before * steps.insertion(i, j) * after(i, j + 1));
            }
        }
    }

private:
    // Walks back from a cell. choose(arrivals by Move, the cell's value) gives the move, or -1 to stop.
    template <class Rule, class Steps, class Choose>
    Cell back(const Steps& steps, Cell end, Path& path, Choose&& choose) const {
        path.clear();
        auto [i, j] = end;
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
            path.push_back(move);
            i -= source_step(move);
            j -= target_step(move);
        }
        std::ranges::reverse(path);
        return {i, j};
    }

    LatticeOf<double> backward_;
};

// Levenshtein distance.
inline int edit_distance(Word a, Word b, Lattice& lattice) {
    const auto one = [](int, int) { return 1.0; };
    const StepsOf steps{[&](int i, int j) { return a[i] == b[j] ? 0.0 : 1.0; }, one, one};
    return static_cast<int>(lattice.fill<MinCost>(static_cast<int>(a.size()), static_cast<int>(b.size()), steps));
}

} // namespace etymon
