// The phonetic prior, the family model and multiple alignment.
#include "bindings.hpp"
#include "etymon/tasks/align/multiple.hpp"

namespace etymon::bindings {
namespace {

std::vector<double> copy(const Array<double>& array) { return {array.data(), array.data() + array.size()}; }

SoundPrior make_prior(const Integers& kinds, const Integers& classes, const Array<double>& match,
                      const Array<double>& gap, const Array<double>& role_match, const Array<double>& role_gap,
                      const Array<double>& runs) {
    return {kinds, classes, {copy(match), copy(gap), copy(role_match), copy(role_gap), copy(runs)}};
}

FamilyModel make_model(const Corpus& corpus, const SoundPrior& prior, const Integers& fixed, const Learning& learning) {
    const py::gil_scoped_release release;
    return FamilyModel(std::make_shared<const Family>(corpus, prior, fixed, learning));
}

std::pair<double, std::vector<py::array_t<double>>> fixed_likelihood(const FamilyModel& model) {
    StepTables gradient;
    const double likelihood = [&] {
        const py::gil_scoped_release release;
        return model.fixed_likelihood(gradient);
    }();
    return {likelihood,
            {to_matrix(gradient.match, std::ssize(gradient.gap)), to_array(gradient.gap),
             to_matrix(gradient.role_match, kRoles), to_matrix(gradient.role_gap, kCuts), to_matrix(gradient.runs, 2)}};
}

void bind(py::module_& module) {
    module.attr("MAX_FIXED_COLUMNS") = kMaxFixedColumns;
    module.attr("MAX_SET_SOUNDS") = kMaxSetSounds;

    py::class_<SoundPrior>(module, "SoundPrior", "The log weights of alignment steps, before any counting.")
        .def(py::init(&make_prior), "kinds"_a, "classes"_a, "match"_a, "gap"_a, "role_match"_a, "role_gap"_a, "runs"_a,
             "Kinds are consonant, vowel, tone and boundary. The tables are S x S, S, 64 x 64, 64 x 16 and 16 x 2.");

    py::class_<Learning>(module, "Learning", "How far a family's counts move the prior, and how pairs are joined.")
        .def(py::init<double, double, double, double, double, double, double, double, double>(), "class_power"_a,
             "class_strength"_a, "sound_power"_a, "sound_strength"_a, "gap_power"_a, "gap_strength"_a, "fixed_weight"_a,
             "gap_weight"_a, "column_bonus"_a);

    const py::class_<FamilyCounts> counts(module, "FamilyCounts", "The expected steps in a run of sets.");

    py::class_<SetAlignment>(module, "SetAlignment", "The multiple alignment of one cognate set.")
        .def_readonly("rows", &SetAlignment::rows, "The different rows, with -1 for a gap.")
        .def_readonly("row_of", &SetAlignment::row_of, "The row of each word of the set, in the corpus's order.")
        .def_readonly("confidence", &SetAlignment::confidence, "From 0 to 1, for each column.");

    py::class_<FamilyModel>(module, "FamilyModel", "The prior, corrected by a family's counts. It is immutable.")
        .def(py::init(&make_model), "corpus"_a, "prior"_a, "fixed"_a, "learning"_a,
             "The prior alone. `fixed` is empty, or gives each sound of the corpus its fixed column or -1.")
        .def("count", &FamilyModel::count, "first"_a, "last"_a, WithoutGil(), "Count the sets in range(first, last).")
        .def(
            "learned",
            [](const FamilyModel& model, const std::vector<FamilyCounts>& parts) { return model.learned(parts); },
            "parts"_a, WithoutGil(), "The model of these counts, which cover all sets in order.")
        .def("align", &align_sets, "first"_a, "last"_a, WithoutGil(), "Align the sets in range(first, last).")
        .def(
            "correspondences",
            [](const FamilyModel& model) {
                return to_matrix(model.correspondences(), model.family().prior.size() + 1);
            },
            "How often two sounds answer to one another, a set counting once. The last row and column are the gap.")
        .def("fixed_likelihood", &fixed_likelihood,
             "The log probability of the fixed alignments, and its gradient by the prior's five tables.");
}

const Topic topic(10, bind);

} // namespace
} // namespace etymon::bindings
