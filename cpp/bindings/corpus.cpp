// Words as integers.
#include "bindings.hpp"

namespace etymon::bindings {
namespace {

Corpus make_corpus(const Integers& sounds, const Integers& lengths, const Integers& languages, const Integers& sets,
                   const Integers& concepts, int language_count) {
    return {sounds, lengths, languages, sets, concepts, language_count};
}

template <class Get>
py::array_t<int> per_word(const Corpus& corpus, Get get) {
    std::vector<int> values(corpus.size());
    for (int w = 0; w < corpus.size(); ++w) values[w] = std::invoke(get, corpus, w);
    return to_array(values);
}

py::array_t<int> lengths_of(const Corpus& corpus) {
    return per_word(corpus, [](const Corpus& c, int w) { return static_cast<int>(c.word(w).size()); });
}

py::array_t<int> cognates(const Corpus& corpus, int source, int target) {
    std::vector<int> ids;
    for (const auto& [s, t] : corpus.cognates(source, target)) ids.insert(ids.end(), {s, t});
    return to_matrix(ids, 2);
}

WordPairs make_pairs(const std::vector<Integers>& sources, const std::vector<Integers>& targets) {
    require(sources.size() == targets.size(), "there must be as many target words as source words");
    WordPairs pairs{to_words(sources), to_words(targets)};
    for (int w = 0; w < pairs.size(); ++w) {
        check_word(pairs.source[w]);
        check_word(pairs.target[w]);
    }
    return pairs;
}

} // namespace

void bind_corpus(py::module_& module) {
    module.attr("GAP") = kGap;
    module.attr("MAX_WORD_LENGTH") = kMaxWordLength;
    module.attr("MAX_SOUNDS") = kMaxSounds;
    module.attr("MAX_LANGUAGES") = kMaxLanguages;
    module.attr("MAX_WORDS") = kMaxWords;

    py::class_<WordPairs>(module, "WordPairs", "The cognate word pairs that a pair model is trained on.")
        .def(py::init(&make_pairs), "sources"_a, "targets"_a, "Each word is a sequence of sound ids.")
        .def("__len__", by_reference(&WordPairs::size));

    py::class_<Corpus>(module, "Corpus", "A wordlist as integers. It is immutable, and can be pickled.")
        .def(py::init(&make_corpus), "sounds"_a, "lengths"_a, "languages"_a, "sets"_a, "concepts"_a, "language_count"_a,
             "`sounds` holds all words end to end; the other arrays have one entry a word, with -1 for no set or "
             "no concept.")
        .def("__len__", by_reference(&Corpus::size))
        .def_property_readonly("sound_count", by_reference(&Corpus::sound_count))
        .def_property_readonly("language_count", by_reference(&Corpus::language_count))
        .def_property_readonly("set_count", by_reference(&Corpus::set_count))
        .def_property_readonly("concept_count", by_reference(&Corpus::concept_count))
        .def_property_readonly("sounds", [](const Corpus& c) { return to_array(c.words().sounds()); })
        .def_property_readonly("lengths", &lengths_of)
        .def_property_readonly("languages", [](const Corpus& c) { return per_word(c, &Corpus::language); })
        .def_property_readonly("sets", [](const Corpus& c) { return per_word(c, &Corpus::set); })
        .def_property_readonly("concepts", [](const Corpus& c) { return per_word(c, &Corpus::meaning); })
        .def("cognates", &cognates, "source"_a, "target"_a,
             "The ids of two languages' cognate words, one pair a row. Where a set has several words of a language, "
             "each is paired with the other language's nearest by edit distance.")
        .def("word_pairs", &Corpus::word_pairs, "source"_a, "target"_a, "The words that `cognates` lists.")
        .def("__reduce__", [](const py::object& self) -> py::tuple {
            return py::make_tuple(py::type::of(self),
                                  py::make_tuple(self.attr("sounds"), self.attr("lengths"), self.attr("languages"),
                                                 self.attr("sets"), self.attr("concepts"),
                                                 self.attr("language_count")));
        });
}

} // namespace etymon::bindings
