// The evidence that two words are cognate.
#include "bindings.hpp"
#include "etymon/models/network.hpp"
#include "etymon/tasks/cognates/comparison.hpp"

namespace etymon::bindings {
namespace {

auto clues(const WordComparer& comparer, const Integers& first, const Integers& second, const Array<double>& weights) {
    const std::vector<double> own = to_vector(weights);
    std::vector<float> values;
    {
        const py::gil_scoped_release release;
        values = comparer.clues({first, second, own});
    }
    return to_matrix(values, kClueCount);
}

} // namespace

void bind_cognates(py::module_& module) {
    module.attr("COMPARISON_FEATURES") = FeatureNames{{}, {kClueNames.begin(), kClueNames.end()}};
    py::class_<NullModel, std::shared_ptr<NullModel>>(module, "NullModel",
                                                      "What each language's phonotactics say of its words.")
        .def(py::init<const Corpus&, const SoundPrior&>(), "corpus"_a, "prior"_a);
    py::class_<WordComparer>(module, "WordComparer", "Measures the evidence that words are cognate. It is immutable.")
        .def(py::init<std::shared_ptr<NullModel>, const FamilyModel&>(), "null"_a, "family"_a)
        .def("clues", &clues, "first"_a, "second"_a, "weights"_a,
             "A row for each pair of words. Adjacent pairs of two languages share their counts, by these weights.");
}

} // namespace etymon::bindings
