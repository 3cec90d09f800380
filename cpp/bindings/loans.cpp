// What the sounds of a word say of its being a loan.
#include "bindings.hpp"
#include "etymon/tasks/doubts/doubts.hpp"
#include "etymon/tasks/loans/copies.hpp"
#include "etymon/tasks/loans/matches.hpp"
#include "etymon/tasks/loans/shapes.hpp"

namespace etymon::bindings {
namespace {

template <class Work>
auto without_gil(Work work) {
    const py::gil_scoped_release release;
    return work();
}

auto costs(const Copies& copies, const Integers& words, const Integers& sources) {
    return to_array(without_gil([&] { return copies.costs(words, sources); }));
}

auto nearest(const Copies& copies, const Integers& words, int donor) {
    return to_array(without_gil([&] { return copies.nearest(words, donor); }));
}

auto shapes(const Corpus& corpus, const SoundTable& table, const Array<float>& shares, int jobs) {
    const std::vector<float> own = to_vector(shares);
    return to_matrix(without_gil([&] { return foreign_shapes(corpus, table, own, jobs); }), 2);
}

auto matches(const Corpus& corpus, const Array<float>& strengths, float least) {
    const WordMatches found = without_gil([&, own = view(strengths)] { return best_matches(corpus, own, least); });
    return std::tuple(to_array(found.words), to_array(found.sources), to_array(found.pairs));
}

auto places(const Integers& groups, const Array<double>& values, int count, int most) {
    return to_matrix(without_gil([&, own = view(values)] { return best_places(groups, own, count, most); }), most);
}

auto departures(const WordFits& fits, int language, const Array<float>& trust, double least) {
    const std::vector<float> own = to_vector(trust);
    std::vector<double> rows;
    for (const WordFit& fit : without_gil([&] { return fits.of(language, own); }))
        for (std::size_t k = 0; k < fit.steps.size(); ++k)
            if (const auto& [found, expected, bits] = fit.steps[k]; bits >= least) {
                const int place = k == 0 ? -1 : static_cast<int>(k + 1 == fit.steps.size());
                rows.insert(rows.end(), {1.0 * fit.word, 1.0 * found, 1.0 * expected, 1.0 * place, bits});
            }
    return to_matrix(rows, 5);
}

} // namespace

void bind_loans(py::module_& module) {
    py::class_<Copies>(module, "Copies", "Takes words for copies of other languages' words. It is immutable.")
        .def(py::init<const Corpus&, const SoundPrior&>(), "corpus"_a, "prior"_a)
        .def("costs", &costs, "words"_a, "sources"_a, "The bits of the changes that make each word from its source.")
        .def("columns", &Copies::columns, "word"_a, "source"_a, "The aligned sounds of the source and the word.")
        .def("nearest", &nearest, "words"_a, "donor"_a, "Each word's cheapest source in the donor language, or -1.");
    module.def("best_matches", &matches, "corpus"_a, "strengths"_a, "least"_a,
               "Each word's strongest pair with each other language: the word, the other word, and the pair's place.");
    module.def("best_places", &places, "groups"_a, "values"_a, "count"_a, "most"_a,
               "A row for each group with the places of its greatest values, filled up with -1.");
    module.def("departures", &departures, "fits"_a, "language"_a, "trust"_a, "least"_a,
               "The steps of `WordFits.of` that surprise by `least` bits: the word, the sounds found and expected, the "
               "place (-1 first, 1 last) and the bits.");
    module.def("foreign_shapes", &shapes, "corpus"_a, "sounds"_a, "shares"_a, "jobs"_a = 1,
               "For each word its bits as a native word, and those saved as a loan. `shares` say which are loans.");
}

} // namespace etymon::bindings
