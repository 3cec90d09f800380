// How well each word fits its cognates.
#include "etymon/tasks/doubts/doubts.hpp"
#include "bindings.hpp"

namespace etymon::bindings {
namespace {

auto fits_of(const WordFits& fits, int language, const Array<float>& trust, double least) {
    const std::vector<float> own = to_vector(trust);
    std::vector<int> words, steps;
    std::vector<double> bits, surprises;
    {
        const py::gil_scoped_release release;
        for (const WordFit& fit : fits.of(language, own)) {
            words.push_back(fit.word), bits.push_back(fit.bits);
            for (int place = 0; const auto& [found, expected, surprise] : fit.steps) {
                if (surprise >= least) {
                    steps.insert(steps.end(), {fit.word, place, found, expected});
                    surprises.push_back(surprise);
                }
                place += found != kGap;
            }
        }
    }
    return std::tuple(to_array(words), to_array(bits), to_matrix(steps, 4), to_array(surprises));
}

} // namespace

void bind_doubts(py::module_& module) {
    py::class_<DoubtOptions>(module, "DoubtOptions", "The constants of the codes that judge a word.")
        .def(py::init<float, float, float, float, float, float, float>(), "noise"_a, "shared_error"_a,
             "pooled_strength"_a, "source_strength"_a, "place_strength"_a, "gap_strength"_a, "bigram_strength"_a);

    py::class_<WordFits>(module, "WordFits", "Codes each word from its cognates, with its set left out of the counts.")
        .def(py::init([](const AlignedSets& sets, const SoundPrior& prior, const DoubtOptions& options) {
                 const py::gil_scoped_release release;
                 return std::make_unique<WordFits>(sets, prior, options);
             }),
             "sets"_a, "prior"_a, "options"_a)
        .def("of", &fits_of, "language"_a, "trust"_a, "least"_a,
             "The words of a language that have a cognate, and for each its cost given its cognates less its cost "
             "alone. Then the steps that surprise by `least` bits: the word, the place in it, the sounds found and "
             "expected; and their bits. `trust` weighs each word as a witness; if it is empty, all count fully and no "
             "steps are given.");
}

} // namespace etymon::bindings
