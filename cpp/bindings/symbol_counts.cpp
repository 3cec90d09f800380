// The counts of the baseline, codebook and kinds models.
#include "etymon/thesis/symbol_counts.hpp"
#include "bindings.hpp"

namespace etymon::bindings {
namespace {

void check_event(const SymbolCounts& counts, Sound source, Sound target) {
    require_range(source, kGap, counts.source_sounds() - 1, "the source sound");
    require_range(target, kGap, counts.target_sounds() - 1, "the target sound");
}

void add(SymbolCounts& counts, Sound source, Sound target, int change) {
    check_event(counts, source, target);
    require_range(change, -counts.count(source, target), 1'000'000'000 - counts.total(), "the change");
    counts.add(source, target, change);
}

double step_bits(const SymbolCounts& counts, Sound source, Sound target) {
    check_event(counts, source, target);
    return counts.step_bits(source, target);
}

} // namespace

void bind_symbol_counts(py::module_& module) {
    py::native_enum<SymbolModel>(module, "SymbolModel", "enum.Enum", "How the events of a symbol model are coded.")
        .value("baseline", SymbolModel::baseline)
        .value("codebook", SymbolModel::codebook)
        .value("kinds", SymbolModel::kinds)
        .finalize();

    py::class_<SymbolCounts>(module, "SymbolCounts",
                             "A count matrix and its cost. An event is a source and a target sound, either of which "
                             "may be the gap; two gaps are the word end.")
        .def(py::init<int, int, SymbolModel, Code>(), "source_sounds"_a, "target_sounds"_a, "model"_a, "code"_a)
        .def("add", &add, "source"_a, "target"_a, "change"_a = 1, "Count an event in, or out if `change` is negative.")
        .def("step_bits", &step_bits, "source"_a, "target"_a, "The change in `bits` if the event were added.")
        .def_property_readonly("bits", [](const SymbolCounts& counts) { return counts.parts().total(); })
        .def_property_readonly(
            "matrix", [](const SymbolCounts& counts) { return to_matrix(counts.matrix(), counts.target_sounds() + 1); },
            "A copy of the counts, with the gap in the first row and column.");
}

} // namespace etymon::bindings
