// Alignment scores from a fixed table of sound distances.
#include "etymon/thesis/word_scorer.hpp"

#include "bindings.hpp"

namespace etymon::bindings {
namespace {

WordScorer make_scorer(const std::vector<std::vector<Sound>>& given, const Array<double>& distances,
                       const std::vector<double>& penalties, double gap, double match, std::optional<double> merge,
                       bool local) {
    return {to_words(given), {to_vector(distances), penalties, gap, match, merge, local}};
}

py::array_t<double> word_scores(const WordScorer& scorer, const Integers& rows, const Integers& columns) {
    std::vector<double> values;
    {
        const py::gil_scoped_release release;
        values = scorer.scores(rows, columns);
    }
    return py::array_t<double>({std::ssize(rows.values), std::ssize(columns.values)}, values.data());
}

std::pair<double, std::vector<std::array<int, 4>>> align(const WordScorer& scorer, int source, int target) {
    const ScoredPath best = scorer.align(source, target);
    std::vector<std::array<int, 4>> columns;
    walk(best.path, [&](Move move, int i, int j) {
        const int s = best.start.i + i, t = best.start.j + j;
        columns.push_back({s, s + source_step(move), t, t + target_step(move)});
    });
    return {best.score, columns};
}

} // namespace

void bind_word_scorer(py::module_& module) {
    py::class_<WordScorer>(module, "WordScorer", "Best alignment scores of words under fixed distances of sounds.")
        .def(py::init(&make_scorer), "words"_a, "distances"_a, "penalties"_a, "gap"_a, "match"_a, "merge"_a, "local"_a,
             "Two sounds score `match` less their distance and penalties; one against two likewise from `merge`.")
        .def("scores", &word_scores, "rows"_a, "columns"_a,
             "The score of each word of `rows` against each of `columns`.")
        .def(
            "own_scores", [](const WordScorer& scorer) { return to_array(scorer.own_scores()); },
            "The score of each word against itself.")
        .def("align", &align, "source"_a, "target"_a,
             "The best score, and each column as the start and stop in the source and in the target.");
}

} // namespace etymon::bindings
