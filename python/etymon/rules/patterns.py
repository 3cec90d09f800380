"""The terms of a source or an environment as the core's elements, over the sounds known so far."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeAlias

from etymon import _core
from etymon.errors import InputError, known
from etymon.phonetics import Sound, SoundTable, segment
from etymon.phonetics.features import describe_with
from etymon.phonetics.segmentation import WORD_BREAK
from etymon.rules import rule as syntax
from etymon.rules.features import TYPE_SYMBOLS, Features, has, signed
from etymon.rules.letters import KnownSounds
from etymon.rules.rule import Term, Terms, mistake
from etymon.rules.syllables import without_stress

Variable: TypeAlias = tuple[str, int]
"""A class and its index, as in ``C₁``; or a feature that must agree, as in ``αplace``, and 0."""
Binding: TypeAlias = Mapping[Variable, str]
Elements: TypeAlias = list[_core.Element]

AGREEING = "αβγ@"
MOST_WORK = 200_000  # terms looked at for one rule


class Patterns:
    """Keeps the classes that are defined so far, and notes the sounds that a rule names and nothing has made."""

    def __init__(self, table: SoundTable) -> None:
        self.alphabet, self.features = KnownSounds(table), Features(table)
        self.features.load(table.texts)
        self.definitions: dict[str, Term] = {}
        self.absent: list[str] = []
        self.work = 0
        self._members: dict[tuple[object, ...], set[int]] = {}

    def spend(self, work: int, column: int) -> None:
        self.work += work
        if self.work > MOST_WORK:
            raise mistake(column, "the rule has too many cases", "use fewer lists and numbered classes in one rule")

    def resolved(self, term: Term, depth: int = 0) -> Term:
        """The term with each defined class as a group that keeps the name, and with its features checked."""
        self.spend(1, term.column)
        if depth >= _core.MAX_GROUP_DEPTH:
            raise mistake(term.column, "the classes lie too deep within each other", "list the sounds")
        for name in term.features:
            self._check(name, term.column)
        options = term.options
        if (
            [*map(len, options)] == [1]
            and (run := options[0][0]).kind == "letters"
            and run == Term("letters", run.text)
        ):
            sounds = self.alphabet.sounds(run.text)  # {aeiou} lists five
            options = tuple((replace(run, kind="quoted", text=one),) for one in sounds) if sounds[1:] else options
        if term.kind == "class" and (defined := self.definitions.get(term.text)):
            plain = defined.kind == "group" and defined.repeat == "once" and not defined.features
            options = defined.options if plain else ((defined,),)
            self._measure(options, depth + 1, term.column)
            return replace(term, kind="group", options=options)
        if term.kind == "class" and term.text and term.text not in TYPE_SYMBOLS:
            raise mistake(term.column, f"there is no class {term.text!r}", "define it above")
        if term.kind == "letters" and "A" <= term.text[0] <= "Z":
            sound = term.text in self.alphabet.declared or any(term.text[0] in one for one in self.alphabet.ids)
            if not sound:
                remedy = f'define it above, as in {term.text[0]} = p, t, k; or write "{term.text}" for a new sound'
                raise mistake(term.column, f"there is no class or sound {term.text!r}", remedy)
        return replace(term, options=tuple(tuple(self.resolved(one, depth + 1) for one in own) for own in options))

    def _measure(self, options: Sequence[Terms], depth: int, column: int) -> None:
        for term in (term for option in options for term in option):
            self.spend(1, column)
            if depth >= _core.MAX_GROUP_DEPTH:
                raise mistake(column, "the classes lie too deep within each other", "list the sounds")
            self._measure(term.options, depth + 1, column)

    def _check(self, name: str, column: int) -> None:
        try:
            if name[0] in AGREEING:
                known(name[1:], sorted(self.features.features), "feature")
            else:
                known(signed(name)[0], sorted(self.features.names), "feature")
        except InputError as error:
            raise mistake(column, error.cause, f"{error.remedy}; a list of sounds goes in braces") from None

    def as_in_data(self, sound: str) -> str:
        """A sound of the chart as the data writes it, such as ``č`` for ``tʃ``."""
        table = self.features.table
        if sound in self.alphabet.ids:
            return sound
        wanted = describe_with(sound, table.transcription, table.custom)
        return self._spellings.get(replace(wanted, text=""), sound)

    @cached_property
    def _spellings(self) -> dict[Sound, str]:
        """The first text of each of the data's sounds."""
        return {replace(one, text=""): one.text for one in reversed(self.features.table.phonetics)}

    def members(self, types: Sequence[str], names: Sequence[str], binding: Binding) -> set[int]:
        """The known sounds of these types, or of any, with these features. Marks are left aside."""
        agreeing = tuple((name[1:], binding.get((name, 0))) for name in names if name[0] in AGREEING)
        names = tuple(name for name in names if name[0] not in AGREEING and signed(name)[0] not in _core.MARKS)
        key = (tuple(types), names, agreeing, len(self.alphabet.ids))
        if key not in self._members:
            self._members[key] = {
                k
                for sound, k in self.alphabet.ids.items()
                for values in [self.features[sound]]
                if (not types or values["type"] in types)
                and all(has(values, name) for name in names)
                and all(value in (None, values.get(feature, "")) for feature, value in agreeing)
            }
        return self._members[key]

    def choices(self, term: Term, binding: Binding, outer: Sequence[Term] = ()) -> list[Elements]:
        """The sequences of elements that a term can be, its own repetition aside.

        The features and index of the `outer` groups that it ends bear on it too.
        """
        self.spend(1, term.column)
        outer = [*outer, term]
        if term.kind == "group":
            found = []
            for option in term.options:
                if len(option) == 1 and option[0].repeat == "once":
                    found += self.choices(option[0], binding, outer)
                else:
                    last = self.element(option[-1], binding, outer) if option else []
                    found.append([*self.sequence(option[:-1], binding), *last])
            return found
        if term.kind == "class":
            types = TYPE_SYMBOLS[term.text or "X"]
            return [[self._narrowed(self.members(types, (), binding), outer, binding)]]
        if term.kind == "sign" and term.text != "+":
            return [self._sign(term)]
        ids = self.alphabet.ids
        letters, stressed = term.text, 0
        if term.kind == "letters":
            stresses = [without_stress(sound)[1] for sound in segment(letters, self.alphabet.transcription)]
            letters, stressed = without_stress(letters)[0], max(stresses, default=0)
            readings = self.alphabet.readings(letters)
        else:
            readings = [(letters,)] * (letters in ids)
        if not readings:
            self.absent += [sound for sound in self.alphabet.sounds(letters) if sound not in ids] or [letters]
            return [[_core.Element([])]]
        found = []
        for reading in readings:
            vowel = next((k for k, sound in enumerate(reading) if self.features[sound]["type"] == "vowel"), -1)
            found.append(
                [
                    self._narrowed(
                        {_core.GAP if sound == WORD_BREAK else ids[sound]},
                        outer if k == (vowel if vowel >= 0 and _only_marks(outer) else len(reading) - 1) else (),
                        binding,
                        stressed * (k == vowel),
                    )
                    for k, sound in enumerate(reading)
                ]
            )
        return found

    def _narrowed(self, sounds: set[int], terms: Sequence[Term], binding: Binding, marks: int = 0) -> _core.Element:
        without = 0
        for term in terms:
            if term.features:
                sounds = sounds & self.members((), term.features, binding)
            if term.index and (term.text, term.index) in binding:
                sounds = sounds & {self.alphabet.ids[binding[term.text, term.index]]}
            for name, wanted in map(signed, term.features):
                marks |= _core.MARKS.get(name, 0) * wanted
                without |= _core.MARKS.get(name, 0) * (not wanted)
        return _core.Element(list(sounds), marks, without)

    def _sign(self, term: Term, without: int = 0) -> Elements:
        if term.text == syntax.EDGE:
            return [_core.Element([_core.GAP])]
        if term.text == syntax.ANYTHING:
            return [_core.Element(list(self.members(TYPE_SYMBOLS["X"], (), {})), 0, without, _core.Repeat.any)]
        return [_core.Element([], syllable_edge=True)]

    def element(self, term: Term, binding: Binding, outer: Sequence[Term] = ()) -> Elements:
        """A term of an environment."""
        if term.kind == "letters" and term.repeat == "any" and len(sounds := self.alphabet.sounds(term.text)) > 1:
            *head, last = (Term("quoted", sound, column=term.column) for sound in sounds)  # ab* repeats b alone
            return self.sequence((*head, replace(last, features=term.features, repeat="any")), binding)
        choices, repeat = merged(self.choices(term, binding, outer)), _core.Repeat[term.repeat]
        if len(choices) == 1 and repeat is _core.Repeat.once:
            return choices[0]
        if len(choices) == 1 and len(choices[0]) == 1 and is_single(only := choices[0][0]):
            return [_core.Element(only.sounds, only.marks, only.without, repeat)]
        try:
            return [_core.Element([], repeat=repeat, options=choices)]
        except ValueError as error:
            raise mistake(term.column, str(error), "write the rule as several") from None

    def sequence(self, terms: Terms, binding: Binding) -> Elements:
        return [element for term in terms for element in self.element(term, binding)]

    def frame(self, frame: syntax.Frame, binding: Binding) -> _core.Frame:
        """After ``σ[`` and before ``]σ``, ``…`` stays within the syllable."""
        starts = _core.MARKS["syllable-initial"]
        sides = []
        for terms, bracket in ((frame.before, syntax.SYLLABLE_START), (frame.after, syntax.SYLLABLE_END)):
            signs = [term.text if term.kind == "sign" else "" for term in terms]
            within = bracket in signs and syntax.ANYTHING in signs
            side = []
            for term, sign in zip(terms, signs, strict=True):
                side += self._sign(term, starts) if within and sign == syntax.ANYTHING else self.element(term, binding)
            if within and bracket == syntax.SYLLABLE_START:
                side.append(_core.Element([], without=starts, syllable_edge=True))
            sides.append(side)
        return _core.Frame(*sides)


def _only_marks(terms: Sequence[Term]) -> bool:
    return all(signed(name)[0] in _core.MARKS for term in terms for name in term.features)


def is_single(element: _core.Element) -> bool:
    """Whether an element is just one sound."""
    return element.repeat is _core.Repeat.once and not element.syllable_edge and not element.options


def merged(choices: list[Elements]) -> list[Elements]:
    """The same choices, with single sounds of equal marks as one set."""
    sets: dict[tuple[int, int], list[int]] = {}
    others = []
    for choice in choices:
        if len(choice) == 1 and is_single(choice[0]):
            sets.setdefault((choice[0].marks, choice[0].without), []).extend(choice[0].sounds)
        else:
            others.append(choice)
    return others + [[_core.Element(sounds, *marks)] for marks, sounds in sets.items()]
