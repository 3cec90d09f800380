// What two languages share.
#include "etymon/tasks/distances/lexicons.hpp"

#include "bindings.hpp"

namespace etymon::bindings {
namespace {

Lexicons make_lexicons(const Corpus& corpus, const Integers& units, const Integers& bases, const Integers& classes,
                       const Integers& types, const Integers& vowels) {
    const std::size_t count = bases.values.size();
    require(classes.values.size() == count && types.values.size() == count && vowels.values.size() == count,
            "each sound needs a base, a class, a type and a mark for vowels");
    std::vector<SoundLabels> kinds(count);
    for (std::size_t s = 0; s < count; ++s)
        kinds[s] = {bases.values[s], classes.values[s], types.values[s], vowels.values[s] != 0};
    return {corpus, units, kinds};
}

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

void bind(py::module_& module) {
    py::class_<Lexicons>(module, "Lexicons", "The languages' words by unit: by concept, or by cognate set.")
        .def(py::init(&make_lexicons), "corpus"_a, "units"_a, "bases"_a, "classes"_a, "types"_a, "vowels"_a,
             "`units` has an entry for each word, -1 to leave it out; the others have one for each sound.")
        .def("tally", &tally, "firsts"_a, "seconds"_a, "weights"_a, "sounds"_a,
             "Weighted sums over units, as [pair, tally, sample]. The tallies: units of the first language, of the "
             "second, of both, with a cognate; the share of sets retained; and, with `sounds`, the share of the "
             "cognates' bits that is lost.");
}

const Topic topic(10, bind);

} // namespace
} // namespace etymon::bindings
