// Predicting words from their cognates.
#include "bindings.hpp"
#include "etymon/tasks/predict/predictor.hpp"

namespace etymon::bindings {
namespace for_predict {

using namespace predict;
using Queries = std::vector<std::vector<std::pair<int, Integers>>>;
using Candidates = std::vector<std::pair<std::vector<Sound>, double>>;
using Supports = std::array<std::vector<int>, 4>;

// Calls visit(the query's place, the query) for each query, without the GIL.
template <class Visit>
void for_each_query(const Queries& queries, Visit&& visit) {
    const py::gil_scoped_release release;
    for (std::size_t q = 0; q < queries.size(); ++q) {
        Query query;
        for (const auto& [language, word] : queries[q]) query.push_back({language, word.values});
        visit(q, query);
    }
}

auto answers(Predictor& predictor, const Queries& queries, const SoundPrior& prior, const Network& sound_network,
             const Network& word_network) {
    std::vector<std::pair<Candidates, Supports>> found(queries.size());
    for_each_query(queries, [&](std::size_t q, const Query& query) {
        const Answer answer = predictor.predict(query, prior, sound_network, word_network);
        for (const auto& [word, probability] : answer.candidates) found[q].first.emplace_back(word, probability);
        auto& [cognates, sounds, columns, out_of] = found[q].second;
        for (const Support& support : answer.support) {
            cognates.push_back(support.cognate);
            sounds.push_back(support.sound);
            columns.push_back(support.columns);
            out_of.push_back(support.out_of);
        }
    });
    return found;
}

Batch examples(Predictor& predictor, const Queries& queries, const std::vector<Integers>& truths,
               const SoundPrior& prior, std::optional<const Network*> given) {
    const Network* sounds = given.value_or(nullptr);
    require(truths.size() == queries.size(), "each query needs its true word");
    Batch batch;
    for_each_query(queries, [&](std::size_t q, const Query& query) {
        if (sounds != nullptr) return predictor.word_examples(query, truths[q], prior, *sounds, batch);
        predictor.sound_examples(query, truths[q], prior, batch);
    });
    return batch;
}

} // namespace for_predict

void bind_predict(py::module_& module) {
    using namespace for_predict;
    py::class_<TrainingSets, std::shared_ptr<TrainingSets>>(module, "TrainingSets",
                                                            "Aligned sets, made ready for prediction.")
        .def(py::init([](const AlignedSets& sets, const SoundTable& table) {
                 const py::gil_scoped_release release;
                 return std::make_shared<TrainingSets>(sets, table);
             }),
             "sets"_a, "sounds"_a);

    module.attr("SOUND_FEATURES") = sound_features();
    module.attr("WORD_FEATURES") = word_features();

    py::class_<Predictor>(module, "LanguagePredictor", "Predicts the words of one language. Threads may share it.")
        .def(py::init([](std::shared_ptr<TrainingSets> sets, int language, const SoundPrior& prior) {
                 const py::gil_scoped_release release;
                 return std::make_unique<Predictor>(std::move(sets), language, prior);
             }),
             "sets"_a, "language"_a, "prior"_a)
        .def("answers", &answers, "queries"_a, "prior"_a, "sounds"_a, "words"_a,
             "A query lists (language, word). Its answer lists (word, probability), and then, for each cognate used "
             "and each sound of the first word: the cognates' places in the query, their sounds, the columns with both "
             "sounds, and the columns with theirs.")
        .def("examples", &examples, "queries"_a, "truths"_a, "prior"_a, "sounds"_a = py::none(),
             "Choices of a next sound or, given the network for sounds, of a whole word, to fit weights on.");
}

} // namespace etymon::bindings
