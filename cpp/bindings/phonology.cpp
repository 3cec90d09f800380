// What the searches for sound laws know of the sounds, and the conditions that they find.
#include "bindings.hpp"
#include "etymon/models/sound_law.hpp"

namespace etymon::bindings {
namespace {

Phonology make_phonology(const SoundTable& table, const std::vector<std::pair<Integers, double>>& classes,
                         const FeatureMatrix& broad, const Integers& weak) {
    std::vector<NaturalClass> named;
    named.reserve(classes.size());
    for (const auto& [sounds, bits] : classes) named.push_back({sounds.values, bits});
    return {table, named, broad, weak};
}

} // namespace

void bind_phonology(py::module_& module) {
    py::native_enum<Position>(module, "Position", "enum.Enum", "Where a condition of a sound law looks.")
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
        .value("tone", Position::tone)
        .value("onset", Position::onset)
        .value("syllable", Position::syllable)
        .value("anywhere_before", Position::anywhere_before)
        .value("anywhere_after", Position::anywhere_after)
        .finalize();

    py::class_<Phonology>(module, "Phonology", "The natural classes of some sounds. It is immutable.")
        .def(py::init(&make_phonology), "table"_a, "classes"_a, "broad"_a, "weak"_a,
             "Each class has its sounds, with the gap for the edge of the word, and its cost in bits; the cheapest "
             "come first. Changes are parallel by the `broad` features. `weak` are the glides and glottals.");
    py::class_<Condition>(module, "Condition", "The sound at a position is of one of the classes, or of none.")
        .def_readonly("position", &Condition::position)
        .def_readonly("classes", &Condition::classes)
        .def_readonly("negated", &Condition::negated);
}

} // namespace etymon::bindings
