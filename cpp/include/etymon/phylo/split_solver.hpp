// Least-squares weights for a set of circular splits.
//
// A split is the interval [start, stop) of n languages in a line. Two splits of sizes a and b that overlap in c
// languages both part  G = ab + c (n - 2a - 2b + 2c)  pairs: a rank-one matrix plus one that is zero for disjoint
// intervals. With the splits sorted by `stop`, the second has no zero between a row's first entry and the diagonal, and
// so G = L L' with  L = a f' + M  below the diagonal, where f = inverse(L) a and M is as sparse as the overlaps.
#pragma once

#include <span>
#include <vector>

namespace etymon {

class SplitSolver {
public:
    // Throws std::invalid_argument unless 0 <= start < stop < languages, and the splits rise by (stop, start).
    SplitSolver(std::span<const int> starts, std::span<const int> stops, int languages);

    // The multiplications that factoring takes, to within a small factor.
    double work() const { return work_; }

    // Factors for about a tenth of a second; returns whether that is done.
    bool advance();

    // The x with G x = values. Factors what is left first.
    std::vector<double> solve(std::span<const double> values);

private:
    struct Split {
        int start, stop;
        int first; // the first split that overlaps this one
        double size() const { return stop - start; }
    };

    void factor_row(int row);
    // Forward substitution for entry k, given earlier entries x from column `first` on and their product with f.
    double substitute(int k, double value, const double* x, int first, double along_f) const;

    int languages_;
    std::vector<Split> splits_;
    std::vector<std::vector<double>> m_; // each row from its column `first`
    std::vector<double> f_, diagonal_;
    double f_squared_ = 0, work_ = 0;
};

} // namespace etymon
