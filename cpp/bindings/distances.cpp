// What two languages share.
#include "etymon/tasks/distances/lexicons.hpp"

#include "bindings.hpp"

namespace etymon::bindings {
namespace {

py::array_t<double> tally(const Lexicons& lexicons, const Integers& firsts, const Integers& seconds,
                          const Array<double>& weights, bool sounds) {
    require(weights.ndim() == 2, "the weights must have a row for each unit and a column for each sample");
    const int samples = require_range(weights.shape(1), 1, 100'000, "the number of samples");
    const auto values = view(weights);
    std::vector<double> sums;
    {
        const py::gil_scoped_release release;
        sums = lexicons.tally(firsts, seconds, values, samples, sounds);
    }
    return py::array_t<double>({std::ssize(firsts.values), py::ssize_t{kTallies}, py::ssize_t{samples}}, sums.data());
}

} // namespace

void bind_distances(py::module_& module) {
    py::class_<Lexicons>(module, "Lexicons", "The languages' words by unit: by concept, or by cognate set.")
        .def(py::init<const Corpus&, const Integers&, const SoundTable&, const Integers&>(), "corpus"_a, "units"_a,
             "sounds"_a, "fixed"_a,
             "`units` has an entry for each word, -1 to leave it out. `fixed` is as for FamilyModel.")
        .def("tally", &tally, "firsts"_a, "seconds"_a, "weights"_a, "sounds"_a,
             "Weighted sums over units, as [pair, tally, sample]. The tallies: units of the first language, of the "
             "second, of both, with a cognate; the share of sets retained; and, with `sounds`, the share of the "
             "cognates' bits that is lost.");
}

} // namespace etymon::bindings
