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

void bind(py::module_& module) {
    py::class_<WordFit>(module, "WordFit", "How well one word fits its cognates.")
        .def_readonly("word", &WordFit::word)
        .def_readonly("bits", &WordFit::bits, "The word's cost given its cognates, less its cost alone.")
        .def_property_readonly("steps", &steps_of, "The sound found, the sound expected and the surprise in bits.");

    py::class_<Doubting>(module, "Doubting", "The constants of the codes that judge a word.")
        .def(py::init<double, double, double, double, double, double, double, double, double, double, double, double,
                      double>(),
             "closeness_power"_a, "prefix"_a, "longer_prefix"_a, "insertion"_a, "suffix"_a, "truncation"_a, "noise"_a,
             "prior_strength"_a, "pooled_strength"_a, "sound_strength"_a, "gap_strength"_a, "bigram_strength"_a,
             "insertion_strength"_a);

    py::class_<FitJudge>(module, "FitJudge", "Codes each word from its cognates, with its set left out of the counts.")
        .def(py::init<const Corpus&, const SoundPrior&, std::vector<SetAlignment>, std::vector<double>,
                      const Doubting&>(),
             "corpus"_a, "prior"_a, "alignments"_a, "trust"_a, "constants"_a, "`trust` weighs each word as a witness.")
        .def("judge", &FitJudge::judge, "language"_a, WithoutGil(),
             "The fit of each word of a language that has a cognate.");
}

const Topic topic(11, bind);

} // namespace
} // namespace etymon::bindings
