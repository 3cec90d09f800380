// Pair models of all kinds: their searches, and what a fitted one can do.
#include "etymon/thesis/pair_model.hpp"
#include "bindings.hpp"
#include "etymon/thesis/context/description.hpp"

namespace etymon::bindings {
namespace {

constexpr int kLongestGuess = 5 * kMaxWordLength;

using Shared = Locked<PairModel>;
using Trees = std::vector<std::vector<context_model::PlainQuestion>>;

std::unique_ptr<Shared> symbol_model(const WordPairs& pairs, const Integers& moves, SymbolModel model, Code code) {
    const py::gil_scoped_release release;
    return std::make_unique<Shared>(PairModel::counting(SymbolAligner(pairs, model, code), moves));
}

std::unique_ptr<Shared> context_model(const WordPairs& pairs, const Integers& moves, const FeatureMatrix& features,
                                      context_model::Contexts contexts, Code code, const std::optional<Trees>& trees) {
    const py::gil_scoped_release release;
    context_model::Aligner aligner(Renumbered(pairs), features, contexts, code);
    if (trees) context_model::plant(aligner, *trees);
    PairModel model = PairModel::counting(std::move(aligner), moves);
    if (!trees) std::get<context_model::Aligner>(model.aligner()).regrow(model.paths(), false);
    return std::make_unique<Shared>(std::move(model));
}

auto as_arrays(const Columns& columns) { return std::pair(to_matrix(columns.sounds, 2), to_array(columns.lengths)); }

std::vector<context_model::TreeDescription> trees_of(PairModel& model) {
    auto* aligner = std::get_if<context_model::Aligner>(&model.aligner());
    return aligner != nullptr ? context_model::describe(*aligner, model.paths())
                              : std::vector<context_model::TreeDescription>{};
}

py::typing::Dict<py::str, py::float_> parts(Shared& shared) {
    const auto [symbols, bits] = shared.use([](PairModel& model) {
        if (const auto* aligner = std::get_if<SymbolAligner>(&model.aligner())) {
            const CostParts cost = aligner->counts().parts();
            return std::pair(true, std::array{cost.codebook, cost.kinds, cost.events});
        }
        const context_model::CostParts cost = std::get<context_model::Aligner>(model.aligner()).parts();
        return std::pair(false, std::array{cost.trees, cost.source, cost.target});
    });
    return symbols ? py::dict("codebook"_a = bits[0], "kinds"_a = bits[1], "events"_a = bits[2])
                   : py::dict("trees"_a = bits[0], "source"_a = bits[1], "target"_a = bits[2]);
}

std::vector<std::vector<Sound>> lists_of(const Words& words) {
    std::vector<std::vector<Sound>> lists(words.size());
    for (int w = 0; w < words.size(); ++w) lists[w].assign(words[w].begin(), words[w].end());
    return lists;
}

void bind_guesses(py::module_& module) {
    py::class_<Guesses>(module, "Guesses", "Guessed words, which may be empty, beside the true ones.")
        .def(py::init([](const std::vector<Integers>& guessed, const std::vector<Integers>& truth) {
                 require(guessed.size() == truth.size(), "there must be a true word for each guess");
                 return Guesses{to_words(guessed, kLongestGuess), to_words(truth, kLongestGuess)};
             }),
             "guessed"_a, "truth"_a)
        .def_property_readonly("words", [](const Guesses& guesses) { return lists_of(guesses.guessed); })
        .def(
            "errors",
            [](const Guesses& guesses, const FeatureMatrix& features) {
                return to_matrix(guesses.errors(features), 3);
            },
            "features"_a, "A row for each word: the edit distance, that by features, and the true length.");
}

void bind_model(py::module_& module) {
    py::class_<Shared>(module, "PairModel",
                       "A fitted model of a language pair. It is made by a search, or from given alignments: their "
                       "`moves` end to end, 0 for a match, 1 for a deletion and 2 for an insertion.")
        .def(py::init(&symbol_model), "pairs"_a, "moves"_a, "model"_a, "code"_a)
        .def(py::init(&context_model), "pairs"_a, "moves"_a, "features"_a, "contexts"_a, "code"_a,
             "trees"_a = py::none(), "Without `trees`, the questions of each one breadth first, they are grown.")
        .def("__len__", [](Shared& shared) { return shared.use([](auto& model) { return model.paths().size(); }); })
        .def_property_readonly("bits", [](Shared& shared) { return shared.use(std::mem_fn(&PairModel::bits)); })
        .def_property_readonly("parts", &parts, "`bits` split by what they describe.")
        .def(
            "alignments", [](Shared& shared) { return as_arrays(shared.use(std::mem_fn(&PairModel::alignments))); },
            "The columns of all alignments, one (source, target) row each, and the number of columns of each pair.")
        .def(
            "trees", [](Shared& shared) { return shared.use(trees_of); },
            "The decision trees, as context/description.hpp lays them out; none for a symbol model.")
        .def(
            "align",
            [](Shared& shared, const WordPairs& pairs) {
                const auto [columns, bits] = shared.use([&](auto& model) { return model.align(pairs); });
                return std::pair(as_arrays(columns), to_array(bits));
            },
            "pairs"_a, "The cheapest alignments of new words, and the bits that each pair alone would add.")
        .def(
            "impute",
            [](Shared& shared, const std::vector<Integers>& sources) {
                const Words words = to_words(sources);
                return lists_of(shared.use([&](auto& model) { return model.impute(words); }));
            },
            "sources"_a, "Guess the target word of each source word.")
        .def(
            "left_out_bits",
            [](Shared& shared, int first, int last) {
                return to_array(shared.use([&](auto& model) { return model.left_out_bits(first, last); }));
            },
            "first"_a, "last"_a, "The bits of the model's own pairs in a range, each taken out and realigned.")
        .def(
            "impute_left_out",
            [](Shared& shared, int first, int last) {
                return shared.use([&](auto& model) { return model.impute_left_out(first, last); });
            },
            "first"_a, "last"_a, "Guess the target words of the model's own pairs in a range, each taken out.");
}

template <class Search>
auto bind_search(py::module_& module, const char* name, const char* doc) {
    const auto advance = [](Locked<Search>& shared, long long work) {
        return shared.use([&](Search& search) { return search.advance(work); });
    };
    const auto fitted = [](Locked<Search>& shared) {
        return shared.use([](Search& search) { return std::make_unique<Shared>(search.model(), search.paths()); });
    };
    return py::class_<Locked<Search>>(module, name, doc)
        .def("advance", advance, "work"_a = 100'000,
             "Sweep until about `work` pairs of short words are realigned, and return whether the search is over.")
        .def_property_readonly(
            "bits",
            [](Locked<Search>& shared) { return shared.use([](Search& search) { return search.model().bits(); }); })
        .def("fitted", fitted, "A copy of the model as it stands.");
}

} // namespace

void bind_pair_model(py::module_& module) {
    py::native_enum<context_model::Contexts>(module, "Contexts", "enum.Enum", "What the context model's trees may ask.")
        .value("full", context_model::Contexts::full)
        .value("thesis", context_model::Contexts::thesis)
        .finalize();
    bind_guesses(module);
    bind_model(module);

    bind_search<SymbolSearch>(module, "SymbolSearch", "The search for a symbol model's cheapest alignments.")
        .def(py::init([](const WordPairs& pairs, SymbolModel model, Code code, const SearchOptions& options) {
                 const py::gil_scoped_release release;
                 return std::make_unique<Locked<SymbolSearch>>(SymbolAligner(pairs, model, code), options);
             }),
             "pairs"_a, "model"_a, "code"_a, "options"_a);
    bind_search<context_model::Search>(module, "ContextSearch",
                                       "The search for the context model's trees and alignments.")
        .def(py::init([](const WordPairs& pairs, const FeatureMatrix& features, context_model::Contexts contexts,
                         Code code, const SearchOptions& options) {
                 const py::gil_scoped_release release;
                 return std::make_unique<Locked<context_model::Search>>(pairs, features, contexts, code, options);
             }),
             "pairs"_a, "features"_a, "contexts"_a, "code"_a, "options"_a)
        .def(py::init([](Locked<SymbolSearch>& start, const FeatureMatrix& features, context_model::Contexts contexts,
                         Code code) {
                 return start.use([&](const SymbolSearch& search) {
                     return std::make_unique<Locked<context_model::Search>>(search, features, contexts, code);
                 });
             }),
             "start"_a, "features"_a, "contexts"_a, "code"_a, "From a search of the kinds model, which may be over.");

    module.def(
        "with_itself",
        [](const WordPairs& pairs, bool target) {
            const Words& words = target ? pairs.target : pairs.source;
            return std::pair(WordPairs{words, words}, to_array(std::vector<int>(words.sounds().size())));
        },
        "pairs"_a, "target"_a, "The words of one side, each paired with itself, and the moves that align them.");
}

} // namespace etymon::bindings
