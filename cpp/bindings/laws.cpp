// The search for sound laws.
#include "bindings.hpp"
#include "etymon/tasks/laws/findings.hpp"
#include "etymon/tasks/laws/kinship.hpp"

namespace etymon::bindings {
namespace {

using namespace laws;

struct LawSearch {
    LawSearch(const Alignments& given, const std::vector<Phone>& phones, const std::vector<NaturalClass>& classes)
        : alignments(given), kinship(kinship_bits(given, phones)), search(given, phones, classes) {}

    Alignments alignments;
    double kinship;
    GrammarSearch search;
};
using Shared = Locked<LawSearch>;

std::unique_ptr<Shared> make_search(const Integers& source, const Integers& target, const Integers& lengths,
                                    const Integers& sets, const std::vector<std::tuple<Role, int, Integers>>& sounds,
                                    const std::vector<std::pair<std::vector<int>, double>>& classes) {
    const py::gil_scoped_release release;
    std::vector<Phone> phones;
    for (const auto& [role, kin, features] : sounds) {
        phones.push_back({role, kin, features.values});
        require(features.values.size() == phones[0].features.size(), "all sounds must have as many features");
    }
    std::vector<NaturalClass> named;
    named.reserve(classes.size());
    for (const auto& [members, bits] : classes) named.push_back({members, bits});
    const int sound_count = require_range(std::ssize(phones), 1, kMaxSounds, "the number of sounds");
    return std::make_unique<Shared>(Alignments(source, target, lengths, sets, sound_count), phones, named);
}

// A few tasks a call, since most take microseconds.
bool advance(LawSearch& state) {
    std::size_t sites = 1;
    for (const Subject& subject : state.search.evidence().subjects) sites += subject.sites.size();
    for (std::size_t task = 0; task <= 250'000 / sites; ++task)
        if (state.search.advance()) return true;
    return false;
}

std::vector<std::tuple<int, int, int>> places(const std::vector<Site>& sites) {
    std::vector<std::tuple<int, int, int>> found;
    found.reserve(sites.size());
    for (const Site& site : sites) found.emplace_back(site.pair, site.start, site.stop);
    return found;
}

void bind(py::module_& module) {
    py::native_enum<Role>(module, "SoundRole", "enum.Enum", "The part that a segment plays in an environment.")
        .value("consonant", Role::consonant)
        .value("vowel", Role::vowel)
        .value("tone", Role::tone)
        .value("word_break", Role::word_break)
        .value("morpheme_break", Role::morpheme_break)
        .value("other", Role::other)
        .finalize();
    py::native_enum<Position>(module, "LawPosition", "enum.Enum", "Where a condition of a sound law looks.")
        .value("before", Position::before)
        .value("after", Position::after)
        .value("second_before", Position::second_before)
        .value("second_after", Position::second_after)
        .value("vowel_before", Position::vowel_before)
        .value("vowel_after", Position::vowel_after)
        .value("second_vowel_before", Position::second_vowel_before)
        .value("second_vowel_after", Position::second_vowel_after)
        .value("consonant_before", Position::consonant_before)
        .value("consonant_after", Position::consonant_after)
        .value("anywhere_before", Position::anywhere_before)
        .value("anywhere_after", Position::anywhere_after)
        .value("tone", Position::tone)
        .value("onset", Position::onset)
        .finalize();

    py::class_<Rule>(module, "LawRule", "What a law says of one sound. A site is a word pair and a range of columns.")
        .def_readonly("source", &Rule::source)
        .def_readonly("target", &Rule::target)
        .def_property_readonly("examples", [](const Rule& rule) { return places(rule.examples); })
        .def_property_readonly("exceptions", [](const Rule& rule) { return places(rule.exceptions); });
    py::class_<Finding>(module, "LawFinding", "A law, or a sound's reflex outside all laws.")
        .def_readonly("conditions", &Finding::conditions)
        .def_readonly("rules", &Finding::rules)
        .def_readonly("parts", &Finding::parts)
        .def_readonly("elsewhere", &Finding::elsewhere)
        .def_readonly("after", &Finding::after)
        .def_readonly("spared", &Finding::spared)
        .def_readonly("bits", &Finding::bits);

    py::class_<Shared>(module, "LawSearch", "The search for the sound laws of one language pair.")
        .def(py::init(&make_search), "source"_a, "target"_a, "lengths"_a, "sets"_a, "sounds"_a, "classes"_a,
             "The aligned rows lie end to end. Each sound has a role, a broad class and features; each natural class "
             "has its sounds, with the gap for the edge of the word, and its cost in bits.")
        .def(
            "advance", [](Shared& self) { return self.use(advance); }, "Search on for a moment; true when done.")
        .def_property_readonly("kinship", [](Shared& self) { return self.use([](LawSearch& s) { return s.kinship; }); })
        .def_property_readonly(
            "bits", [](Shared& self) { return self.use([](LawSearch& s) { return s.search.grammar().bits(); }); })
        .def("findings",
             [](Shared& self) { return self.use([](LawSearch& s) { return findings(s.alignments, s.search); }); });
}

const Topic topic(2, bind);

} // namespace
} // namespace etymon::bindings
