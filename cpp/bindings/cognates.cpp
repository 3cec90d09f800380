// The evidence that two words are cognate.
#include "bindings.hpp"
#include "etymon/models/network.hpp"
#include "etymon/tasks/cognates/comparison.hpp"

namespace etymon::bindings {
namespace {

WordComparer make_comparer(const Corpus& corpus, const SoundPrior& prior, const Array<double>& predictability,
                           const Array<double>& frequencies, const Array<double>& bits, const Array<double>& odds,
                           const Array<double>& loss) {
    return {corpus,
            prior,
            {to_vector(predictability), to_vector(frequencies), to_vector(bits)},
            {to_vector(odds), to_vector(loss)}};
}

auto clues(const WordComparer& comparer, const Integers& first, const Integers& second, const Array<double>& weights) {
    const std::vector<double> own = to_vector(weights);
    std::vector<float> values;
    {
        const py::gil_scoped_release release;
        values = comparer.clues({first, second, own});
    }
    return to_matrix(values, kClueCount);
}

void bind(py::module_& module) {
    module.attr("COMPARISON_FEATURES") = FeatureNames{{}, {kClueNames.begin(), kClueNames.end()}};
    py::class_<WordComparer>(module, "WordComparer", "Measures the evidence that words are cognate. It is immutable.")
        .def(py::init(&make_comparer), "corpus"_a, "prior"_a, "predictability"_a, "frequencies"_a, "bits"_a, "odds"_a,
             "loss"_a)
        .def("clues", &clues, "first"_a, "second"_a, "weights"_a,
             "A row for each pair of words. Adjacent pairs of two languages share their counts, by these weights.");
}

const Topic topic(40, bind);

} // namespace
} // namespace etymon::bindings
