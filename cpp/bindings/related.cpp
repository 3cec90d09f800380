// The test of kinship.
#include "bindings.hpp"
#include "etymon/tasks/related/kinship.hpp"
#include "etymon/tasks/related/shuffles.hpp"

namespace etymon::bindings {
namespace {

auto test(const KinshipTest& self, const Integers& firsts, const Integers& seconds, std::uint64_t seed) {
    const Verdict verdict = self.test(firsts, seconds, seed);
    std::vector<std::tuple<int, int, double>> matches;
    matches.reserve(verdict.matches.size());
    for (const auto& [first, second, bits] : verdict.matches) matches.emplace_back(first, second, bits);
    return std::tuple(verdict.surprise, verdict.meanings, matches);
}

double surprise(const Array<double>& scores, std::uint64_t seed) {
    require(scores.ndim() == 2 && scores.shape(0) == scores.shape(1), "the scores must be a square table");
    const PairingScores table{require_range(scores.shape(0), 1, 1000, "the number of rows"), to_vector(scores)};
    for (const double score : table.values) require(std::abs(score) <= 20, "a score must be a number from -20 to 20");
    const py::gil_scoped_release release;
    Random random(seed);
    return surprise_of_diagonals({&table, 1}, random);
}

} // namespace

void bind_related(py::module_& module) {
    py::class_<KinshipTest>(module, "KinshipTest", "The permutation test on a corpus's concepts. It is immutable.")
        .def(py::init<const Corpus&, const SoundPrior&>(), "corpus"_a, "prior"_a)
        .def("test", &test, "firsts"_a, "seconds"_a, "seed"_a, WithoutGil(),
             "Of two groups of languages: -log2 of the p-value, the number of meanings compared, and the two words "
             "and the bits of each meaning that adds to the statistic.");
    module.def("surprise_of_diagonal", &surprise, "scores"_a, "seed"_a,
               "-log2 of the share of the pairings of rows with columns whose sum is at least the diagonal's.");
}

} // namespace etymon::bindings
