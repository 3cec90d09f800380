// From conditions on positions to the patterns of a rule.
#include "etymon/models/sound_law.hpp"

#include <algorithm>

namespace etymon {
namespace {

// The pattern of a condition, read outward from the sound.
std::vector<Element> outward(const Phonology& phonology, const Condition& condition) {
    Element named;
    for (const int number : condition.classes) named.sounds.insert(phonology.classes().sounds(number));
    if (condition.position <= Position::after) return {named};
    const Element vowel{.sounds = phonology.all(SoundType::vowel)};
    const Element consonants{.sounds = phonology.all(SoundType::consonant), .repeat = Repeat::any};
    const Element anything{.sounds = phonology.segments(), .repeat = Repeat::any};
    const Element in_syllable{.sounds = anything.sounds, .without = mark::starts_syllable, .repeat = Repeat::any};
    switch (condition.position) {
    case Position::second_before:
    case Position::second_after:
        return {{.sounds = anything.sounds}, named};
    case Position::vowel_before:
    case Position::vowel_after:
        return {consonants, named};
    case Position::second_vowel_before:
    case Position::second_vowel_after:
        return {consonants, vowel, consonants, named};
    case Position::consonant_before:
    case Position::consonant_after:
        return {{.sounds = vowel.sounds, .repeat = Repeat::any}, named};
    case Position::anywhere_before:
    case Position::anywhere_after:
        return {anything, named};
    case Position::tone:
        return {in_syllable, named, {.syllable_edge = true}};
    case Position::onset:
        return {{.without = mark::starts_syllable, .syllable_edge = true}, in_syllable, named, {.syllable_edge = true}};
    default:
        return {named};
    }
}

// Adds a condition to the last frame if that has room for it, and else to a new one.
void add(Environment& environment, const Phonology& phonology, const Condition& condition, bool follows_neighbour) {
    const bool left = looks_left(condition.position);
    std::vector<Element> pattern = outward(phonology, condition);
    const auto side = [&]() -> auto& { return left ? environment.back().before : environment.back().after; };
    if (follows_neighbour) {
        side().insert(left ? side().begin() : side().end(), pattern.back());
        return;
    }
    if (environment.empty() || !side().empty()) environment.emplace_back();
    if (left) std::ranges::reverse(pattern);
    side() = std::move(pattern);
}

} // namespace

Rule rule_of(const Phonology& phonology, const SoundLaw& law) {
    Rule rule;
    Environment where;
    SyllableClass syllable{};
    for (const Condition& condition : law.conditions) {
        if (condition.position == Position::syllable) {
            syllable = kSyllableClasses[condition.classes[0]];
        } else if (condition.negated) {
            add(rule.unless.emplace_back(), phonology, condition, false);
        } else {
            const auto is_neighbour = [&](const Condition& other) {
                return !other.negated && other.position <= Position::after &&
                       Neighbourhood::index(other.position) + 2 == Neighbourhood::index(condition.position);
            };
            add(where, phonology, condition, std::ranges::any_of(law.conditions, is_neighbour));
        }
    }
    if (!where.empty()) rule.where.push_back(std::move(where));
    for (const auto& [source, result] : law.mappings)
        rule.replacements.push_back(replacement(source, result, syllable.with, syllable.without));
    return rule;
}

} // namespace etymon
