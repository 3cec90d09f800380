// The table of sounds, and aligned sets.
#include "etymon/core/sounds.hpp"
#include "bindings.hpp"
#include "etymon/core/aligned_sets.hpp"

namespace etymon::bindings {
namespace {

py::tuple remade(const py::object& self, std::initializer_list<const char*> fields) {
    py::list arguments;
    for (const char* field : fields) arguments.append(self.attr(field));
    return py::make_tuple(py::type::of(self), py::tuple(arguments));
}

SetAlignment make_alignment(std::vector<std::vector<Sound>> rows, std::vector<int> row_of,
                            std::vector<double> confidence) {
    for (const double value : confidence) require(value >= 0 && value <= 1.001, "a confidence must be from 0 to 1");
    return {std::move(rows), std::move(row_of), std::move(confidence)};
}

} // namespace

void bind_sounds(py::module_& module) {
    py::class_<FeatureMatrix>(module, "FeatureMatrix", "The discrete features of sounds.")
        .def(py::init<const Integers&, int>(), "values"_a, "features"_a,
             "One row of `features` values for each sound, end to end. Feature 0 is the type; -1 is no value.");

    py::class_<SoundTable>(module, "SoundTable", "The type, class, base letter and features of each sound.")
        .def(py::init<const FeatureMatrix&, const Integers&, const Integers&, Sound>(), "features"_a, "classes"_a,
             "bases"_a, "word_break"_a = kGap);

    py::class_<SetAlignment>(module, "SetAlignment", "The multiple alignment of one cognate set. It can be pickled.")
        .def(py::init(&make_alignment), "rows"_a, "row_of"_a, "confidence"_a)
        .def_readonly("rows", &SetAlignment::rows, "The different rows, with -1 for a gap.")
        .def_readonly("row_of", &SetAlignment::row_of, "The row of each word of the set, in the corpus's order.")
        .def_readonly("confidence", &SetAlignment::confidence, "From 0 to 1, for each column.")
        .def("__reduce__", [](const py::object& self) { return remade(self, {"rows", "row_of", "confidence"}); });

    py::class_<AlignedSets>(module, "AlignedSets", "A corpus with each of its sets aligned. It is immutable.")
        .def(py::init<const Corpus&, std::vector<SetAlignment>>(), "corpus"_a, "sets"_a)
        .def(py::init([](const Corpus& corpus, const Integers& columns) {
                 return AlignedSets::from_columns(corpus, columns);
             }),
             "corpus"_a, "columns"_a,
             "`columns` gives each sound of the corpus its column in the alignment of its set.")
        .def_property_readonly("columns", [](const AlignedSets& sets) { return to_array(sets.columns()); });
}

} // namespace etymon::bindings
