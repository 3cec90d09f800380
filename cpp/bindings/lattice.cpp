// The alignment lattice, over step costs that the caller gives.
#include "bindings.hpp"
#include "etymon/core/posteriors.hpp"

namespace etymon::bindings {
namespace {

class CostLattice {
public:
    CostLattice(const Array<double>& match, const Array<double>& deletion, const Array<double>& insertion) {
        require(match.ndim() == 2, "match must be a table");
        n_ = require_range(match.shape(0), 0, kMaxWordLength, "the source's length");
        m_ = require_range(match.shape(1), 0, kMaxWordLength, "the target's length");
        const auto shaped = [](const Array<double>& costs, int sounds, int rows, int columns) {
            return costs.ndim() == 2 ? costs.shape(0) == rows && costs.shape(1) == columns
                                     : costs.ndim() == 1 && costs.size() == sounds;
        };
        require(shaped(deletion, n_, n_, m_ + 1) && shaped(insertion, m_, n_ + 1, m_),
                "match needs a row for each deleted sound and a column for each inserted one");
        for (int k = 0; k < n_ * m_; ++k) add(match.data()[k]);
        for (int k = 0; k < n_ * (m_ + 1); ++k) add(deletion.data()[deletion.ndim() == 2 ? k : k / (m_ + 1)]);
        for (int k = 0; k < (n_ + 1) * m_; ++k) add(insertion.data()[insertion.ndim() == 2 ? k : k % m_]);
    }

    auto best() const {
        Path path;
        const double bits = Lattice().best<MinCost>(n_, m_, steps(costs_), path);
        return std::pair(bits, positions(path));
    }
    double bits() const {
        Lattice lattice;
        return -std::log2(sum(lattice));
    }
    auto sample(std::uint64_t seed) const {
        Lattice lattice;
        Random random(seed);
        Path path;
        sum(lattice);
        lattice.sample(steps(weights_), random, path);
        return positions(path);
    }
    auto posteriors() const {
        bits(); // refuses sums that are out of range
        const Steps given = steps(weights_);
        Posteriors lattice;
        lattice.resize(n_, m_);
        for (int i = 0; i <= n_; ++i) {
            for (int j = 0; j <= m_; ++j)
                lattice.weights(i, j) = {i < n_ && j < m_ ? given.match(i, j) : 0, i < n_ ? given.deletion(i, j) : 0,
                                         j < m_ ? given.insertion(i, j) : 0};
        }
        lattice.sum();
        std::vector<double> shares((n_ + 1) * (m_ + 1));
        lattice.for_each([&](Move move, int i, int j, const StepShare& share) {
            shares[(move == Move::insertion ? n_ : i) * (m_ + 1) + (move == Move::deletion ? m_ : j)] += share.all;
        });
        return to_matrix(shares, m_ + 1);
    }

private:
    struct Steps {
        const double* values;
        int n, m;
        double match(int i, int j) const { return values[i * m + j]; }
        double deletion(int i, int j) const { return values[n * m + i * (m + 1) + j]; }
        double insertion(int i, int j) const { return values[n * m + n * (m + 1) + i * m + j]; }
    };
    Steps steps(const std::vector<double>& values) const { return {values.data(), n_, m_}; }

    void add(double bits) {
        require(std::abs(bits) <= 1e9, "a cost must be a number from -1e9 to 1e9");
        costs_.push_back(bits);
        weights_.push_back(std::exp2(-bits));
    }

    double sum(Lattice& lattice) const {
        const double total = lattice.fill<SumProbability>(n_, m_, steps(weights_));
        require(std::isnormal(total), "the paths cost past 1,000 bits either way, too much to sum as probabilities");
        return total;
    }

    static py::array_t<int> positions(const Path& path) {
        std::vector<int> rows;
        walk(path, [&](Move move, int i, int j) {
            rows.insert(rows.end(), {move == Move::insertion ? kGap : i, move == Move::deletion ? kGap : j});
        });
        return to_matrix(rows, 2);
    }

    int n_ = 0, m_ = 0;
    std::vector<double> costs_, weights_; // match, deletion and insertion, end to end
};

} // namespace

void bind_lattice(py::module_& module) {
    py::class_<CostLattice>(module, "Lattice",
                            "All alignments of two words. An alignment is one (source position, target position) row "
                            "a column, with -1 for a gap.")
        .def(py::init<const Array<double>&, const Array<double>&, const Array<double>&>(), "match"_a, "deletion"_a,
             "insertion"_a,
             "Costs in bits, of shapes (n, m), (n,) and (m,). Gaps whose cost depends on the place in the other word "
             "have shapes (n, m + 1) and (n + 1, m).")
        .def("best", by_reference(&CostLattice::best), "The cheapest alignment's cost, and the alignment.")
        .def("bits", by_reference(&CostLattice::bits), "-log2 of the summed probability of all alignments.")
        .def("sample", &CostLattice::sample, "seed"_a, "An alignment drawn in proportion to its probability.")
        .def("posteriors", by_reference(&CostLattice::posteriors),
             "The probability of each column, shape (n + 1, m + 1); index -1 is the gap.");
}

} // namespace etymon::bindings
