// The phonetic prior, the family model, multiple alignment and correspondence patterns.
#include "bindings.hpp"
#include "etymon/tasks/align/multiple.hpp"
#include "etymon/tasks/align/patterns.hpp"

namespace etymon::bindings {
namespace {

SoundPrior make_prior(const SoundTable& sounds, const Array<double>& match, const Array<double>& gap,
                      const Array<double>& role_match, const Array<double>& role_gap, const Array<double>& runs) {
    StepTables weights{to_vector(match), to_vector(gap), to_vector(role_match), to_vector(role_gap), to_vector(runs)};
    const py::gil_scoped_release release;
    return {sounds, std::move(weights)};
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

auto patterns(const AlignedSets& aligned, const Integers& languages, const Integers& sounds, const Integers& sets) {
    std::vector<int> sizes, reflexes, sites;
    {
        const py::gil_scoped_release release;
        for (const CorrespondencePattern& pattern : find_patterns(aligned, {languages, sounds, sets})) {
            sizes.insert(sizes.end(),
                         {static_cast<int>(pattern.reflexes.size()), static_cast<int>(pattern.sites.size())});
            for (const auto& [language, sound, support] : pattern.reflexes)
                reflexes.insert(reflexes.end(), {language, sound, support});
            for (const auto& [set, column] : pattern.sites) sites.insert(sites.end(), {set, column});
        }
    }
    return std::tuple(to_matrix(sizes, 2), to_matrix(reflexes, 3), to_matrix(sites, 2));
}

} // namespace

void bind_family(py::module_& module) {
    module.attr("MAX_FIXED_COLUMNS") = kMaxFixedColumns;
    module.attr("MAX_SET_SOUNDS") = kMaxSetSounds;

    py::class_<SoundPrior>(module, "SoundPrior", "The log weights of alignment steps, before any counting.")
        .def(py::init(&make_prior), "sounds"_a, "match"_a, "gap"_a, "role_match"_a, "role_gap"_a, "runs"_a,
             "For S sounds, the tables are S x S, S, 64 x 64, 64 x 16 and 16 x 2.");

    py::class_<Learning>(module, "Learning", "How far a family's counts move the prior, and how pairs are joined.")
        .def(py::init<double, double, double, double, double, double, double, double, double>(), "class_power"_a,
             "class_strength"_a, "sound_power"_a, "sound_strength"_a, "gap_power"_a, "gap_strength"_a, "fixed_weight"_a,
             "gap_weight"_a, "column_bonus"_a);

    const py::class_<FamilyCounts> counts(module, "FamilyCounts", "The expected steps in a run of sets.");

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
            "pooled_counts",
            [](const FamilyModel& model) { return to_matrix(model.pooled_counts(), model.family().prior.size() + 1); },
            "How often two sounds answer to one another, a set counting once. The last row and column are the gap.")
        .def("fixed_likelihood", &fixed_likelihood,
             "The log probability of the fixed alignments, and its gradient by the prior's five tables.");

    module.def("find_patterns", &patterns, "aligned"_a, "languages"_a, "sounds"_a, "sets"_a,
               "Given the alphabetical rank of each name, with the gap's after the sounds': the numbers of each "
               "pattern's reflexes and sites, then all reflexes (language, sound, support) and sites (set, column).");
}

} // namespace etymon::bindings
