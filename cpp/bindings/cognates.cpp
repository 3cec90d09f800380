// The evidence that two words are cognate.
#include "bindings.hpp"
#include "etymon/models/network.hpp"
#include "etymon/tasks/cognates/comparison.hpp"
#include "etymon/tasks/cognates/concepts.hpp"

namespace etymon::bindings {
namespace {

auto clues(const WordComparer& comparer, const Integers& first, const Integers& second, const Array<double>& weights) {
    const std::vector<double> own = to_vector(weights);
    py::array_t<float> values({std::ssize(first.values), py::ssize_t{kClueCount}});
    const std::span room(values.mutable_data(), values.size());
    {
        const py::gil_scoped_release release;
        comparer.find_clues({first, second, own}, room);
    }
    return values;
}

auto agreement(const Integers& sizes, const Integers& languages, const Array<float>& log_odds,
               const Array<float>& chances, const Array<float>& retention) {
    std::vector<float> rows;
    {
        const py::gil_scoped_release release;
        rows = agreement_clues(sizes, languages, {view(log_odds), view(chances), view(retention)});
    }
    return to_matrix(rows, kAgreementNames.size());
}

auto groups(const Integers& sizes, const Array<float>& chances, const Integers& kept, double threshold) {
    const std::vector<float> own = to_vector(chances);
    WordGroups found;
    {
        const py::gil_scoped_release release;
        found = group_words(sizes, own, kept, threshold);
    }
    return std::pair(to_array(found.labels), to_array(found.confidence));
}

} // namespace

void bind_cognates(py::module_& module) {
    module.attr("COMPARISON_FEATURES") = FeatureNames{{}, {kClueNames.begin(), kClueNames.end()}};
    py::class_<NullModel, std::shared_ptr<NullModel>>(module, "NullModel",
                                                      "What each language's phonotactics say of its words.")
        .def(py::init([](const Corpus& corpus, const SoundPrior& prior) {
                 const py::gil_scoped_release release;
                 return std::make_shared<NullModel>(corpus, prior);
             }),
             "corpus"_a, "prior"_a);
    py::class_<WordComparer>(module, "WordComparer", "Measures the evidence that words are cognate. It is immutable.")
        .def(py::init([](std::shared_ptr<NullModel> null, const FamilyModel& family) {
                 const py::gil_scoped_release release;
                 return std::make_unique<WordComparer>(std::move(null), family);
             }),
             "null"_a, "family"_a)
        .def("clues", &clues, "first"_a, "second"_a, "weights"_a,
             "A row for each pair of words. Adjacent pairs of two languages share their counts, by these weights.");
    module.attr("MAX_CONCEPT_WORDS") = kMaxConceptWords;
    module.attr("AGREEMENT_FEATURES") = FeatureNames{{}, {kAgreementNames.begin(), kAgreementNames.end()}};
    module.def("agreement_clues", &agreement, "sizes"_a, "languages"_a, "log_odds"_a, "chances"_a, "retention"_a,
               "A row for each pair of words of concepts of these sizes: what the other words say of it.");
    module.def("group_words", &groups, "sizes"_a, "chances"_a, "kept"_a, "threshold"_a,
               "The label and the confidence of each word of concepts of these sizes, by average linkage.");
}

} // namespace etymon::bindings
