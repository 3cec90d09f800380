"""`compile_rules`: a file's statements as the core's rules, over the sounds of some data and those that they make.

Lists, numbered classes and changes of features are spelled out here, so that the core sees only sets of sounds.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, product
from typing import NamedTuple

from etymon import _core
from etymon.errors import blaming
from etymon.phonetics import SoundTable, segment
from etymon.rules import rule as syntax
from etymon.rules.features import BUILT_IN, TYPE_SYMBOLS, own_name, signed
from etymon.rules.patterns import AGREEING, MOST_WORK, Binding, Elements, Patterns, Variable, is_single, merged
from etymon.rules.rule import Rule, Rules, Term, Terms, all_terms, mistake
from etymon.rules.shifting import shifted
from etymon.rules.syllables import without_stress

_MOST_WORK_IN_ALL = 10 * MOST_WORK


class CompiledLine(NamedTuple):
    """A line that changes words, as the core takes it.

    Attributes:
        rules: They act as one. Most lines make a single one, and a line of stress none.
        absent: The sounds that it names, and that neither the data nor an earlier rule has.
        unshifted: The sounds that it leaves alone because none has the features that it asks for.
    """

    statement: Rule | syntax.Stress
    rules: list[_core.Rule]
    direction: _core.Direction = _core.Direction.at_once
    stress: _core.Stress | None = None
    absent: tuple[str, ...] = ()
    unshifted: tuple[str, ...] = ()


class Compiled(NamedTuple):
    """`table` starts with the sounds that were given. A stage and an entry each have the number of their first step."""

    table: SoundTable
    steps: list[CompiledLine]
    stages: dict[str, int]
    entries: list[tuple[syntax.Entry, int]]


def compile_rules(rules: Rules, table: SoundTable) -> Compiled:
    """The rules for words of these sounds, which bear no stress marks (see `without_stress`)."""
    patterns = Patterns(table)
    steps: list[CompiledLine] = []
    stages: dict[str, int] = {}
    entries = []
    work = 0
    for statement in rules.statements:
        with blaming(rules.source or "rules", statement.line):
            patterns.work, work = 0, work + patterns.work
            if work > _MOST_WORK_IN_ALL:
                raise mistake(0, "the rules have too many cases in all", "use fewer lists and numbered classes")
            match statement:
                case Rule():
                    steps.append(_step(statement, patterns))
                case syntax.Stress():
                    steps.append(CompiledLine(statement, [], stress=_core.Stress[statement.pattern]))
                case syntax.Definition():
                    patterns.definitions[statement.name] = patterns.resolved(statement.term)
                case syntax.Sounds():
                    patterns.alphabet.declared.update(statement.sounds)
                case syntax.Entry():
                    entries.append((statement, len(steps)))
                case syntax.StageName():
                    if statement.name in stages:
                        raise mistake(0, f"two stages are named {statement.name!r}", "rename one")
                    stages[statement.name] = len(steps)
    return Compiled(table.extended(patterns.alphabet.texts), steps, stages, entries)


def _step(rule: Rule, patterns: Patterns) -> CompiledLine:
    while True:  # a rule with a direction also sees the sounds that it makes
        patterns.absent, size = [], len(patterns.alphabet.ids)
        expansion = _Expansion(rule, patterns)
        made = list(expansion.rules())
        if not rule.direction or size == len(patterns.alphabet.ids):
            direction = _core.Direction[syntax.DIRECTIONS.get(rule.direction, "at_once")]
            absent, unshifted = (tuple(dict.fromkeys(own)) for own in (patterns.absent, expansion.unshifted))
            return CompiledLine(rule, made, direction, None, absent, unshifted)


class _Part(NamedTuple):
    """A term of a result: it copies the source's term `copied`, or takes the member that is chosen of `paired`."""

    term: Term
    copied: int | None = None
    paired: int | None = None


class _Expansion:
    """The cases of one rule."""

    def __init__(self, rule: Rule, patterns: Patterns) -> None:
        def resolved(terms: Terms) -> Terms:
            return tuple(map(patterns.resolved, terms))

        self.patterns, self.unshifted = patterns, list[str]()
        self.source, self.result = resolved(rule.source), resolved(rule.result)
        self.where, self.unless = (
            [[syntax.Frame(*map(resolved, frame)) for frame in environment] for environment in own]
            for own in (rule.where, rule.unless)
        )
        for term in all_terms(self.source + self.result):
            if term.kind == "sign" and term.text != "+":
                raise mistake(term.column, f"{term.text} is no sound", "put it in the environment, after /")
            if term.repeat == "any":
                remedy = "repeat the rule with (left to right) or (right to left)"
                raise mistake(term.column, "only an environment can repeat an element", remedy)
        self.agrees = any(name[0] in AGREEING for term in self.result for name in term.features)
        self.sounds = patterns.alphabet.texts

    def rules(self) -> Iterator[_core.Rule]:
        domains = self._domains()
        self.patterns.spend(math.prod(map(len, domains.values())), 0)
        for values in product(*domains.values()):
            binding = dict(zip(domains, values, strict=True))
            cases = [case for sides in self._sides() for case in self._replacements(*sides, binding)]
            cases.sort(key=lambda case: -len(case[0]))  # the longest source first
            where, unless = (
                [[self.patterns.frame(frame, binding) for frame in environment] for environment in own]
                for own in (self.where, self.unless)
            )
            if cases:
                yield _core.Rule([_core.Replacement(*case) for case in cases], where, unless)

    def _sides(self) -> Iterator[tuple[Terms, Terms]]:
        """Two whole lists of one length are so many changes."""
        lists = [side[0] for side in (self.source, self.result) if len(side) == 1 and not side[0].text]
        if len(lists) == 2 and len(lists[0].options) == len(lists[1].options) > 1 and not any(map(_is_marked, lists)):
            yield from zip(lists[0].options, lists[1].options, strict=True)
        else:
            yield self.source, self.result

    def _domains(self) -> dict[Variable, list[str]]:
        """The values of each variable that ties two places together."""
        frames = chain.from_iterable(self.where + self.unless)
        around = tuple(term for frame in frames for term in chain(*frame))
        needed: set[Variable] = set()
        for source, result in self._sides():
            counts = Counter(variable for term in all_terms(source + around) for variable in _variables(term))
            needed |= {variable for variable, count in counts.items() if count > 1}
            for term in all_terms(result):
                for variable in _variables(term):
                    if variable not in counts:
                        name, remedy = variable[0] + str(variable[1] or ""), "use it before the arrow or after the /"
                        raise mistake(term.column, f"{name} stands for nothing", remedy)
                    needed |= {variable} - set(map(_key, source))
        domains: dict[Variable, list[str]] = {}
        for term in all_terms(self.source + around):
            for variable in (one for one in _variables(term) if one in needed and one not in domains):
                if variable[1]:
                    choices = self.patterns.choices(replace(term, features=()), {})
                    if any(len(choice) != 1 or not is_single(choice[0]) for choice in choices):
                        raise mistake(term.column, "a numbered class must hold single sounds", "remove the number")
                    ids = {sound for choice in choices for sound in choice[0].sounds} - {_core.GAP}
                    domains[variable] = [self.sounds[sound] for sound in sorted(ids)]
                else:
                    feature, rows = variable[0][1:], map(self.patterns.features.__getitem__, self.sounds)
                    domains[variable] = sorted({row[feature] for row in rows if feature in row})
        return domains

    def _parts(self, source: Terms, result: Terms, binding: Binding) -> list[_Part]:
        """What each term of a result refers to."""
        parts: list[_Part] = []
        for k, term in enumerate(result):
            named = term.kind in ("class", "group") and bool(term.text or term.index)
            same = [i for i, one in enumerate(source) if one.kind == term.kind and _key(one) == _key(term)] * named
            peers = [i for i, one in enumerate(result) if one.kind == term.kind and _key(one) == _key(term)]
            if term.repeat != "once":
                raise mistake(term.column, "a result cannot be optional", "remove the parentheses")
            if same and (term.index or len(same) in (1, len(peers))):
                parts.append(_Part(term, copied=same[peers.index(k) if len(same) == len(peers) else 0]))
            elif same:
                remedy = f"number the classes, as in {term.text}1 {term.text}2 > {term.text}2"
                raise mistake(term.column, f"it is not clear which {term.text} is meant", remedy)
            elif term.index and _key(term) in binding:
                parts.append(_Part(replace(term, kind="quoted", text=binding[_key(term)])))
            elif term.kind == "group":
                taken = {part.paired for part in parts}
                lists = [i for i, one in enumerate(source) if len(one.options) == len(term.options)]
                if not lists:
                    cause = f"this list of {len(term.options)} has no list as long before the arrow"
                    raise mistake(term.column, cause, "give one result for each sound, in order, or one for all")
                parts.append(_Part(term, paired=next((i for i in lists if i not in taken), lists[-1])))
            elif term.kind == "class":
                if not term.features or term.index or len(source) not in (1, len(result)):
                    remedy = "name a sound, or number a class as in ∅ > V1 / V1 C _"
                    raise mistake(term.column, f"it is not clear which sound {term} is", remedy)
                parts.append(_Part(term, copied=min(k, len(source) - 1)))
            else:
                parts.append(_Part(term))
        return parts

    def _replacements(
        self, source: Terms, result: Terms, binding: Binding
    ) -> Iterator[tuple[Elements, list[_core.Piece]]]:
        parts = self._parts(source, result, binding)
        choices = [self._choices(term, k, parts, binding) for k, term in enumerate(source)]
        column = (source + result or (Term("sign"),))[0].column
        self.patterns.spend(math.prod(map(len, choices)) * (len(source) + len(result)), column)
        for chosen in product(*choices):
            elements = [element for _, own in chosen for element in own]
            pieces = []
            for term, copied, paired in parts:
                if copied is not None:
                    start = sum(len(own) for _, own in chosen[:copied])
                    changes = self._changes(term, source[copied], binding)
                    for place, element in enumerate(chosen[copied][1], start):
                        sound = self.sounds[element.sounds[0]] if _of_sounds(changes) else None
                        pieces.append(self._piece(sound, changes, place))
                else:
                    for one in (term,) if paired is None else term.options[chosen[paired][0]]:
                        pieces += self._written(
                            one, self._changes(term, None, binding) if one is not term else (), binding
                        )
            if max(len(elements), len(pieces)) > _core.MAX_RULE_LENGTH:
                raise mistake(column, f"a side has over {_core.MAX_RULE_LENGTH} sounds", "write the rule as several")
            if source and not elements:
                raise mistake(column, "all of the source is optional", "write an insertion as a rule of its own")
            yield elements, pieces

    def _choices(self, term: Term, k: int, parts: Sequence[_Part], binding: Binding) -> list[tuple[int, Elements]]:
        """What the source's term `k` can be, each with the number of its member if a list of the result needs that."""
        if any(part.paired == k for part in parts):
            members = [replace(term, options=(option,)) for option in term.options]
            found = [(n, own) for n, one in enumerate(members) for own in merged(self.patterns.choices(one, binding))]
        else:
            found = [(0, own) for own in merged(self.patterns.choices(term, binding))]
        found = [(n, flat) for n, own in found for flat in self._flat(own, term.column)]
        found = [(n, own) for n, own in found if all(element.sounds for element in own)]
        if any(part.copied == k and _of_sounds(self._changes(part.term, term, binding)) for part in parts):
            self.patterns.spend(sum(math.prod(len(one.sounds) for one in own) for _, own in found), term.column)
            found = [(n, list(single)) for n, own in found for single in product(*map(_one_by_one, own))]
        return found + [(0, [])] * (term.repeat == "optional")

    def _flat(self, elements: Elements, column: int) -> list[Elements]:
        """The sequences of single sounds that some elements can be."""
        choices = []
        for element in elements:
            own = [flat for option in element.options for flat in self._flat(option, column)]
            own = own or [[_core.Element(element.sounds, element.marks, element.without)]]
            choices.append(own + [[]] * (element.repeat is _core.Repeat.optional))
        self.patterns.spend(math.prod(map(len, choices)) * len(elements), column)
        return [list(chain(*chosen)) for chosen in product(*choices)]

    @staticmethod
    def _changes(term: Term, copied: Term | None, binding: Binding) -> tuple[str, ...]:
        """The features that a term of a result sets. Those that only repeat the source's set nothing."""
        names = []
        for name in term.features:
            if name[0] in AGREEING:
                names.append(own_name(name[1:], binding[name, 0]))
            elif not copied or name not in copied.features:
                names.append(name)
            if signed(name)[0] in _core.MARKS and signed(name)[0] != "stressed" and names[-1:] == [name]:
                raise mistake(term.column, f"{name} follows from the word, and cannot be set", "remove it")
        if copied and _key(copied) == _key(term):
            dropped = (name for name in copied.features if name in syntax.DIACRITICS and name not in term.features)
            names += [f"-{name}" for name in dropped]
        if term.kind == "class" and term.text in ("C", "V") and copied and copied.text != term.text:
            names.append(TYPE_SYMBOLS[term.text][0])
        return tuple(names)

    def _written(self, term: Term, outer: Sequence[str], binding: Binding) -> list[_core.Piece]:
        """The pieces of a result's own sounds."""
        if term.kind in ("class", "group") or term.repeat != "once":
            raise mistake(term.column, "a list after the arrow can hold only sounds", "give the change its own rule")
        if term.kind != "letters":
            return [self._piece(term.text, (*outer, *self._changes(term, None, binding)))]
        alphabet = self.patterns.alphabet
        sounds = alphabet.sounds(without_stress(term.text)[0])
        if not sounds:
            raise mistake(term.column, f"{term.text} is no sound", "write it on a vowel, or use [stressed]")
        written = segment(term.text, alphabet.transcription)
        stressed = {without_stress(sound)[0] for sound in written if "ˈ" in sound}
        names = [("stressed",) * any(sound.startswith(one) for one in stressed) for sound in sounds]
        names[-1] += (*outer, *self._changes(term, None, binding))
        return list(map(self._piece, sounds, names))

    def _piece(self, sound: str | None, changes: Sequence[str], place: int = -1) -> _core.Piece:
        """`sound` with these features; for None, a copy of the source's sound at `place`."""
        stress = [wanted for name, wanted in map(signed, changes) if name == "stressed"]
        accent = _core.Accent.kept if not stress else _core.Accent.stressed if stress[-1] else _core.Accent.unstressed
        if sound is None:
            return _core.Piece(_core.GAP, place, accent)
        if names := _of_sounds(changes):
            self.patterns.spend(len(BUILT_IN), 0)
            if (other := shifted(sound, names, self.patterns.features)) is None and not self.agrees:
                self.unshifted.append(sound)
            sound = self.patterns.as_in_data(other or sound)
        return _core.Piece(self.patterns.alphabet.add(sound), place, accent)


def _key(term: Term) -> Variable:
    return term.text, term.index


def _is_marked(term: Term) -> bool:
    return bool(term.features or term.index) or term.repeat != "once"


def _variables(term: Term) -> list[Variable]:
    return [_key(term)] * bool(term.index) + [(name, 0) for name in term.features if name[0] in AGREEING]


def _of_sounds(names: Sequence[str]) -> list[str]:
    """The features that make another sound, which stress does not."""
    return [name for name in names if signed(name)[0] not in _core.MARKS]


def _one_by_one(element: _core.Element) -> Elements:
    return [_core.Element([sound], element.marks, element.without) for sound in element.sounds if sound != _core.GAP]
