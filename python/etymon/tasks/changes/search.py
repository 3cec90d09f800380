"""The core's search over plain pairs of words, and its findings in the user's terms."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from etymon import _core
from etymon.errors import known
from etymon.phonetics import SoundTable
from etymon.results import Provenance
from etymon.rules import Definition, Rule, Rules, compile_rules, syllabifier, without_stress
from etymon.rules.phonology import Phonology, in_chart_order
from etymon.tasks.align.prior import sound_prior
from etymon.tasks.changes.file import rule_file
from etymon.tasks.changes.result import Change, Changes, Etymology, Ordering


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
        self._ids = {text: self._table.ids[without_stress(text)[0]] for text in table.texts}
        self._stresses = {text: without_stress(text)[1] for text in table.texts}

    def encode(self, pairs: Sequence[Pair]) -> _core.WordPairs:
        """The pairs by the ids of `table`, without their stress."""
        number = self._ids.__getitem__
        return _core.WordPairs(*([list(map(number, pair[side])) for pair in pairs] for side in (0, 1)))

    @property
    def table(self) -> SoundTable:
        return self._table

    def find(
        self, pairs: Sequence[Pair], ancestor: str, daughter: str, options: SearchOptions | None = None
    ) -> Changes:
        """The changes that derive these words. Their order plays no part, and kinship is taken for granted."""
        options = options or SearchOptions()
        patterns = _core.Stress.__members__
        pattern = None if options.stress is None else patterns[known(options.stress, patterns, "pattern of stress")]
        marked = any(self._stresses.values())
        written = [self._stresses[sound] for pair in pairs for sound in pair.ancestor] if marked else []
        given = [(step.rules, step.direction, step.stress) for step in self._given.steps]
        account = self._code.search(
            self.encode(pairs),
            written,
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
        lines = [next(given).statement if one.given else self._phonology.speller.rule(one.rule) for one in entries]
        places = [place for place, line in enumerate(lines) if isinstance(line, Rule)]
        numbers = {place: number for number, place in enumerate(places, 1)}

        fates, words = account.words, []
        by_number: dict[int, list[Etymology]] = {}
        for pair, number in zip(pairs, account.word_of, strict=True):
            derived, faults, inherited, skipped = fates[number]
            sounds = tuple(pair.ancestor), tuple(pair.attested), self._texts(derived)
            late = tuple(numbers[place] for place in skipped if place in numbers)
            words.append(Etymology(pair.set, pair.gloss, *sounds, not faults, inherited, late))
            by_number.setdefault(number, []).append(words[-1])

        def listed(found: Iterable[int]) -> tuple[Etymology, ...]:
            return tuple(word for number in found for word in sorted(by_number[number]))

        changes = {
            place: Change(
                numbers[place],
                line,
                self._phonology.description(entry.conditions, entry.rule),
                entry.morphology,
                entry.given,
                entry.bits,
                listed(entry.examples),
                listed(entry.exceptions),
            )
            for place, (line, entry) in enumerate(zip(lines, entries, strict=True))
            if isinstance(line, Rule)
        }
        orderings = tuple(
            Ordering(numbers[earlier], numbers[later], min(by_number[word]), self._texts(otherwise))
            for earlier, later, word, otherwise in account.orderings
            if earlier in numbers and later in numbers
        )
        stressed = any(mark in str(change.rule) for change in changes.values() for mark in ("stressed", "tonic"))
        stress = account.stress.name if stressed and account.stress is not _core.Stress.none else ""
        found = Changes(
            ancestor, daughter, self._start, tuple(changes.values()), orderings, tuple(words), stress, (), Provenance()
        )
        statements = rule_file(found, [changes.get(place) for place in range(len(lines))], self._start)
        return replace(found, rules=self._phonology.speller.rules(statements))

    def _texts(self, sounds: Iterable[int]) -> tuple[str, ...]:
        return tuple(map(self._table.texts.__getitem__, sounds))
