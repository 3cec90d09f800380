// The type of rule, and the syllables that it can ask about.
#include "etymon/models/rule.hpp"

#include "bindings.hpp"

namespace etymon::bindings {
namespace {

using Elements = std::vector<Element>;

Element make_element(const Integers& sounds, Marks with, Marks without, Repeat repeat, bool syllable_edge,
                     std::vector<Elements> options) {
    Element made{SoundSet(sounds.values), with, without, repeat, syllable_edge, std::move(options)};
    if (!made.options.empty()) check_rule({.where = {{Frame{.after = {made}}}}}, kMaxSounds); // bounds the depth
    return made;
}

void bind_enums(py::module_& module) {
    py::native_enum<Slot>(module, "Slot", "enum.Enum", "The part that a sound plays in a syllable.")
        .value("consonant", Slot::consonant)
        .value("obstruent", Slot::obstruent)
        .value("liquid", Slot::liquid)
        .value("geminate", Slot::geminate)
        .value("short_nucleus", Slot::short_nucleus)
        .value("long_nucleus", Slot::long_nucleus)
        .value("tone", Slot::tone)
        .value("morpheme_break", Slot::morpheme_break)
        .value("word_break", Slot::word_break)
        .finalize();
    py::native_enum<Stress>(module, "Stress", "enum.Enum", "A fixed pattern of stress.")
        .value("none", Stress::none)
        .value("first", Stress::first)
        .value("second", Stress::second)
        .value("last", Stress::last)
        .value("penultimate", Stress::penultimate)
        .value("antepenultimate", Stress::antepenultimate)
        .value("latin", Stress::latin)
        .finalize();
    py::native_enum<Repeat>(module, "Repeat", "enum.Enum", "How often an element of an environment occurs.")
        .value("once", Repeat::once)
        .value("optional", Repeat::optional)
        .value("any", Repeat::any)
        .finalize();
    py::native_enum<Piece::Accent>(module, "Accent", "enum.Enum", "What a rule does to the stress of a sound.")
        .value("kept", Piece::Accent::kept)
        .value("stressed", Piece::Accent::stressed)
        .value("unstressed", Piece::Accent::unstressed)
        .finalize();
    py::native_enum<Direction>(module, "Direction", "enum.Enum", "The order in which a rule takes a word's places.")
        .value("at_once", Direction::at_once)
        .value("rightward", Direction::rightward)
        .value("leftward", Direction::leftward)
        .finalize();
}

} // namespace

void bind_rule(py::module_& module) {
    bind_enums(module);
    module.attr("MARKS") = std::map<std::string, int>{{"stressed", mark::stressed},
                                                      {"half-stressed", mark::half_stressed},
                                                      {"checked", mark::closed},
                                                      {"heavy", mark::heavy},
                                                      {"first-syllable", mark::initial},
                                                      {"last-syllable", mark::final},
                                                      {"pretonic", mark::pretonic},
                                                      {"posttonic", mark::posttonic},
                                                      {"onset", mark::onset},
                                                      {"coda", mark::coda},
                                                      {"syllable-initial", mark::starts_syllable}};
    module.attr("MAX_RULE_LENGTH") = kLongestSource;
    module.attr("MAX_GROUP_DEPTH") = kDeepestGroup;
    module.attr("MAX_REPEAT_DEPTH") = kDeepestRepeat;

    py::class_<Syllabifier>(module, "Syllabifier", "Finds the syllables of words, from the slot of each sound.")
        .def(py::init<std::vector<Slot>>(), "slots"_a);
    py::class_<Element> element(module, "Element", "One place of a pattern. The gap stands for the edge of the word.");
    element
        .def(py::init(&make_element), "sounds"_a, "marks"_a = 0, "without"_a = 0, "repeat"_a = Repeat::once,
             "syllable_edge"_a = false, "options"_a = std::vector<Elements>{})
        .def_property_readonly("sounds", [](const Element& self) { return self.sounds.members(); })
        .def_readonly("marks", &Element::with)
        .def_readonly("without", &Element::without)
        .def_readonly("repeat", &Element::repeat)
        .def_readonly("syllable_edge", &Element::syllable_edge)
        .def_readonly("options", &Element::options);
    py::class_<Frame>(module, "Frame", "What stands before a place and after it, in spoken order.")
        .def(py::init<Elements, Elements>(), "before"_a, "after"_a)
        .def_readonly("before", &Frame::before)
        .def_readonly("after", &Frame::after);
    py::class_<Piece>(module, "Piece", "A sound of a result. The gap copies the sound at `place` in the source.")
        .def(py::init<Sound, int, Piece::Accent>(), "sound"_a, "place"_a = Piece::kInOrder,
             "accent"_a = Piece::Accent::kept)
        .def_readonly("sound", &Piece::sound)
        .def_readonly("place", &Piece::from)
        .def_readonly("accent", &Piece::accent);
    py::class_<Replacement>(module, "Replacement", "Some sounds, and what they become.")
        .def(py::init<Elements, std::vector<Piece>>(), "source"_a, "result"_a)
        .def_readonly("source", &Replacement::source)
        .def_readonly("result", &Replacement::result);
    py::class_<Rule>(module, "Rule", "A sound change. An environment is a list of frames that must all hold.")
        .def(py::init<std::vector<Replacement>, std::vector<Environment>, std::vector<Environment>>(), "replacements"_a,
             "where"_a, "unless"_a)
        .def_readonly("replacements", &Rule::replacements)
        .def_readonly("where", &Rule::where)
        .def_readonly("unless", &Rule::unless);
}

} // namespace etymon::bindings
