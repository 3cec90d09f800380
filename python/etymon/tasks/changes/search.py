"""The core's search over plain pairs of words, and its findings in the user's terms."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from etymon import _core
from etymon.errors import known
from etymon.phonetics import SoundTable
from etymon.results import Provenance
from etymon.rules import Definition, Rule, Rules, compile_rules, syllabifier, without_stress
from etymon.rules.compiling import CompiledLine
from etymon.rules.phonology import Phonology, in_chart_order
from etymon.tasks.align.prior import sound_prior
from etymon.tasks.changes.file import rule_file
from etymon.tasks.changes.result import Change, Changes, Etymology, Ordering

Sounds = tuple[str, ...]
_Mappings = tuple[tuple[Sounds, Sounds], ...]
_SYLLABLE = _core.Position.syllable.value
_etymology = partial(tuple.__new__, Etymology)  # as `_make`, without a call of Python for each word


class _WrittenChange(NamedTuple):
    rule: Rule
    description: str
    mappings: _Mappings


class Pair(NamedTuple):
    """An ancestor's word and its descendant, as sounds."""

    ancestor: Sequence[str]
    attested: Sequence[str]
    set: str = ""
    gloss: str = ""


@dataclass(frozen=True)
class SearchOptions:
    """How far the search goes.

    Attributes:
        stress: The ancestor's pattern, or ``none``; by default as it is written, or else the likeliest.
        strata: Whether words may be found to have come late.
        affixes: Whether whole affixes may be added, dropped and replaced.
        thorough: If not, changes are revised once and never moved, in a fraction of the time.
        one_change: Add only the change that mends most.
        add: If not, nothing is added, and the rules of the start are only judged.
    """

    stress: str | None = None
    strata: bool = True
    affixes: bool = True
    thorough: bool = True
    one_change: bool = False
    add: bool = True


QUICK = SearchOptions("none", strata=False, affixes=False, thorough=False)
"""For the many branches of a tree."""


class ChangeFinder:
    """Finds changes among words of the sounds of `table`, keeping the rules of `start`. Threads can share it."""

    def __init__(self, table: SoundTable, start: Rules | None = None) -> None:
        bare = replace(table, texts=tuple(sorted({without_stress(text)[0] for text in table.texts})))
        self._start = start or Rules(())
        self._given = compile_rules(self._start, in_chart_order(bare))
        self._table = self._given.table
        taken = [one.name for one in self._start.statements if isinstance(one, Definition)]
        self._phonology = Phonology(self._table, taken=taken)
        self._code = _core.ChangeCode(self._phonology.core, syllabifier(self._table), sound_prior(self._table).core)
        split = {text: without_stress(text) for text in table.texts}
        self._numbers = {text: 4 * self._table.ids[bare] + marks for text, (bare, marks) in split.items()}
        # The branches of a tree have many sides of rules in common, and many environments.
        self._sides: dict[object, tuple[Rule, _Mappings, bool]] = {}
        self._environments: dict[object, tuple[Rule, str]] = {}
        self._lines: dict[object, _WrittenChange] = {}

    def find(
        self, pairs: Sequence[Pair], ancestor: str, daughter: str, options: SearchOptions | None = None
    ) -> Changes:
        """The changes that derive these words. Their order plays no part, and kinship is taken for granted."""
        options = options or SearchOptions()
        patterns = _core.Stress.__members__
        pattern = None if options.stress is None else patterns[known(options.stress, patterns, "pattern of stress")]
        words = [word for pair in pairs for word in pair[:2]]
        sounds = np.fromiter(map(self._numbers.__getitem__, chain.from_iterable(words)), np.int32)
        given = [(step.rules, step.direction, step.stress) for step in self._given.steps]
        account = self._code.search(
            sounds,
            np.fromiter(map(len, words), np.int32),
            given,
            pattern,
            options.strata,
            options.affixes,
            options.thorough,
            options.add,
            options.one_change,
        )
        return self._read(account, pairs, ancestor, daughter)

    def _read(self, account: _core.ChangeAccount, pairs: Sequence[Pair], ancestor: str, daughter: str) -> Changes:
        entries, given = account.changes, iter(self._given.steps)
        lines = [self._kept(next(given)) if entry.given else self._written(entry) for entry in entries]
        places = [place for place, line in enumerate(lines) if line]
        numbers = {place: number for number, place in enumerate(places, 1)}

        derived, *fates = account.fates(self._table.texts, [numbers.get(place, 0) for place in range(len(lines))])
        old, new, sets, glosses = zip(*pairs, strict=True) if pairs else ((),) * 4
        old, new = tuple(map(tuple, old)), tuple(map(tuple, new))
        derived = [word if word == own else own for word, own in zip(new, derived, strict=True)]  # to save memory
        words = tuple(map(_etymology, zip(sets, glosses, old, new, derived, *fates, strict=True)))
        by_number: defaultdict[int, list[Etymology]] = defaultdict(list)
        for word, number in zip(words, account.word_of, strict=True) if lines else ():
            by_number[number].append(word)

        def listed(found: Iterable[int]) -> tuple[Etymology, ...]:
            return tuple(chain.from_iterable(map(sorted, map(by_number.__getitem__, found))))

        changes = {
            place: Change(
                numbers[place],
                line.rule,
                line.description,
                entry.morphology,
                entry.given,
                entry.bits,
                listed(entry.examples),
                listed(entry.exceptions),
                line.mappings,
            )
            for place, (line, entry) in enumerate(zip(lines, entries, strict=True))
            if line
        }
        orderings = tuple(
            Ordering(numbers[earlier], numbers[later], min(by_number[word]), self._texts(otherwise))
            for earlier, later, word, otherwise in account.orderings
            if earlier in numbers and later in numbers
        )
        stressed = (mark in str(change.rule) for change in changes.values() for mark in ("stressed", "tonic"))
        stress = account.stress.name if account.stress is not _core.Stress.none and any(stressed) else ""
        found = Changes(
            ancestor, daughter, self._start, tuple(changes.values()), orderings, words, stress, (), Provenance()
        )
        statements = rule_file(found, [changes.get(place) for place in range(len(lines))], self._start)
        return replace(found, rules=self._phonology.speller.rules(statements))

    def _written(self, entry: _core.FoundChange) -> _WrittenChange:
        """A change that was found, in the notation and in words."""
        mappings, conditions = entry.mappings, entry.conditions_key
        if (line := self._lines.get((mappings, conditions))) is not None:
            return line
        speller, phonetics = self._phonology.speller, self._table.phonetics
        key = mappings, tuple(one for one in conditions if one[0] == _SYLLABLE)
        if (sides := self._sides.get(key)) is None:
            spelt = tuple((self._texts(source), self._texts(result)) for source, result in mappings)
            vowel = {phonetics[sound].type for source, _ in mappings for sound in source} == {"vowel"}
            sides = self._sides[key] = Rule(*speller.sides(entry.rule.replacements)), spelt, vowel
        rule, spelt, vowel = sides
        if (around := self._environments.get((conditions, vowel))) is None:
            where, unless = (tuple(map(speller.environment, own)) for own in (entry.rule.where, entry.rule.unless))
            description = self._phonology.description(entry.conditions, entry.rule)
            around = self._environments[conditions, vowel] = Rule((), (), where, unless), description
        line = _WrittenChange(Rule(rule.source, rule.result, around[0].where, around[0].unless), around[1], spelt)
        return self._lines.setdefault((mappings, conditions), line)

    def _kept(self, step: CompiledLine) -> _WrittenChange | None:
        """One of the user's own, unless it is a line of stress."""
        if not isinstance(step.statement, Rule):
            return None
        texts, mappings = self._table.texts, dict[tuple[Sounds, Sounds], None]()
        for one in (one for rule in step.rules for one in rule.replacements):
            result = tuple(texts[piece.sound] if piece.sound >= 0 else "" for piece in one.result)
            places = [[texts[sound] for sound in element.sounds if sound >= 0] for element in one.source]
            sources = [(sound,) for sound in places[0]] if len(places) == 1 else [tuple(map(" ".join, places))]
            mappings |= dict.fromkeys((source, result) for source in sources)
        return _WrittenChange(step.statement, "", tuple(mappings))

    def _texts(self, sounds: Iterable[int]) -> tuple[str, ...]:
        return tuple(map(self._table.texts.__getitem__, sounds))
