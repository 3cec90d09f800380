"""An environment in words."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from etymon import _core
from etymon.rules.classes import NaturalClass
from etymon.rules.rule import EDGE

Position = _core.Position
Conditions: TypeAlias = Mapping[Position, Sequence[NaturalClass]]
"""For each position, the classes of which one must stand there."""

# For each position: its words for a class, and for the edge of the word.
_WORDS = {
    Position.before: ("after {}", "initially"),
    Position.after: ("before {}", "finally"),
    Position.second_before: ("with {} two sounds earlier", "as the second sound"),
    Position.second_after: ("with {} two sounds later", "as the last sound but one"),
    Position.vowel_before: ("when the preceding vowel is {}", "before the first vowel"),
    Position.vowel_after: ("when the next vowel is {}", "past the last vowel"),
    Position.second_vowel_before: ("with {} two vowels earlier", "past just one vowel"),
    Position.second_vowel_after: ("with {} two vowels later", "with just one vowel to come"),
    Position.consonant_before: ("when the preceding consonant is {}", ""),
    Position.consonant_after: ("when the next consonant is {}", ""),
    Position.tone: ("under {}", ""),
    Position.onset: ("in a syllable that starts with {}", ""),
    Position.anywhere_before: ("with {} earlier in the word", ""),
    Position.anywhere_after: ("with {} later in the word", ""),
}
_CHAINS = (
    (Position.before, Position.second_before, "that follows"),
    (Position.after, Position.second_after, "followed by"),
)
_ANY = {
    Position.vowel_before: "past the first vowel",
    Position.vowel_after: "before the last vowel",
    Position.second_vowel_before: "past two vowels or more",
    Position.second_vowel_after: "with two vowels or more to come",
    Position.consonant_before: "past the first consonant",
    Position.consonant_after: "before the last consonant",
}
_OF_VOWELS = {
    Position.vowel_before: ("in the first syllable", "in a later syllable"),
    Position.vowel_after: ("in the last syllable", "in a non-final syllable"),
}


def _listed(names: list[str]) -> str:
    """Alternatives in words."""
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} or {names[-1]}"


def prose(conditions: Conditions, *, vowel: bool) -> str:
    """Such as ``initially before a back vowel``; the vowels of other syllables are told differently of a `vowel`."""
    symbols = {position: [c.symbol for c in classes] for position, classes in conditions.items()}
    phrases: dict[Position, str] = {}
    for position in (position for position in Position if position in conditions):
        template, at_edge = _WORDS[position]
        names = [c.prose for c in conditions[position] if c.symbol != EDGE]
        options = [template.format(_listed(names))] if names else []
        if symbols[position] in (["V"], ["C"]) and position in _ANY:
            options = [_ANY[position]]
        if position in _OF_VOWELS and vowel:
            at_edge, inside = _OF_VOWELS[position]
            options = [inside] if symbols[position] == ["V"] else options
        phrases[position] = " or ".join([at_edge] * (EDGE in symbols[position]) + options)
    plain = {position for position in conditions if EDGE not in symbols[position]}
    for near, far, link in _CHAINS:
        if {near, far} <= plain:
            phrases[near] += f" {link} {_listed([c.prose for c in conditions[far]])}"
            del phrases[far]
    if Position.after in plain and phrases.get(Position.before) == "initially":
        phrases[Position.before] += " " + phrases.pop(Position.after)
    if (phrases.get(Position.before), phrases.get(Position.after)) == ("after a vowel", "before a vowel"):
        phrases[Position.before] = "between vowels"
        del phrases[Position.after]
    if phrases.get(Position.after) == "finally" and Position.before in plain:
        phrases[Position.before] = f"{phrases.pop(Position.after)} {phrases[Position.before]}"
    return ", ".join(phrases.values())
