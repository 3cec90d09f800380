// How well each word fits its cognates.
#include "etymon/tasks/doubts/doubts.hpp"
#include "bindings.hpp"

namespace etymon::bindings {
namespace {

std::vector<std::tuple<Sound, Sound, double>> steps_of(const WordFit& fit) {
    std::vector<std::tuple<Sound, Sound, double>> steps;
    steps.reserve(fit.steps.size());
    for (const FitStep& step : fit.steps) steps.emplace_back(step.found, step.expected, step.surprise);
    return steps;
}

std::vector<WordFit> fits_of(const WordFits& fits, int language, const Array<float>& trust) {
    const std::vector<float> own = to_vector(trust);
    const py::gil_scoped_release release;
    return fits.of(language, own);
}

} // namespace

void bind_doubts(py::module_& module) {
    py::class_<WordFit>(module, "WordFit", "How well one word fits its cognates.")
        .def_readonly("word", &WordFit::word)
        .def_readonly("bits", &WordFit::bits, "The word's cost given its cognates, less its cost alone.")
        .def_property_readonly("steps", &steps_of, "The sound found, the sound expected and the surprise in bits.");

    py::class_<DoubtOptions>(module, "DoubtOptions", "The constants of the codes that judge a word.")
        .def(py::init<float, float, float, float, float, float, float>(), "noise"_a, "shared_error"_a,
             "pooled_strength"_a, "source_strength"_a, "place_strength"_a, "gap_strength"_a, "bigram_strength"_a);

    py::class_<WordFits>(module, "WordFits", "Codes each word from its cognates, with its set left out of the counts.")
        .def(py::init<const AlignedSets&, const SoundPrior&, const DoubtOptions&>(), "sets"_a, "prior"_a, "options"_a)
        .def("of", &fits_of, "language"_a, "trust"_a,
             "The fit of each word of a language that has a cognate. `trust` weighs each word as a witness; if it is "
             "empty, "
             "all count fully and no steps are given.");
}

} // namespace etymon::bindings
