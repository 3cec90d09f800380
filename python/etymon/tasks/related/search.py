"""Joining languages into families: first by tests of two languages, then by tests of whole groups."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from etymon.parallel import Runner
from etymon.results import Progress
from etymon.tasks.related.lexicon import Vocabularies
from etymon.tasks.related.result import Groups, Kinship

TRIES = 3
"""A language or a group is given up after failing with this many of its most promising partners."""
SPEAKERS = 4
"""The languages that speak for a group."""


def in_order(groups: Iterable[Iterable[str]]) -> Groups:
    """Each by name, and the largest first."""
    return tuple(sorted((tuple(sorted(group)) for group in groups), key=lambda group: (-len(group), group)))


def pair_tests(sides: int, languages: int) -> int:
    """The tests to allow for. Half the level is for pairs of languages and half for groups, if there can be any."""
    return sides * (sides - 1) // (2 if languages == 2 else 1)


class FamilySearch:
    """Each round allows for every pair that it could test, and so the choice of pairs flatters no p-value.

    Attributes:
        made: All tests so far.
    """

    def __init__(self, lexicon: Vocabularies, start: Groups, runner: Runner, progress: Progress | None = None) -> None:
        self._lexicon, self._runner, self._progress = lexicon, runner, progress
        self._ids = {name: k for k, name in enumerate(lexicon.languages)}
        self._labels = np.zeros(len(self._ids), int)
        for label, group in enumerate(start):
            self._labels[[self._ids[name] for name in group]] = label
        self.made: list[Kinship] = []
        self._links: list[Kinship] = []
        self._round([[k] for k in range(len(self._ids))])
        before = len(self._ids)
        while 1 < len(groups := self.families) < before:
            before = len(groups)
            self._round([self._speakers([self._ids[name] for name in group]) for group in groups])

    @property
    def families(self) -> Groups:
        groups: dict[int, list[str]] = {}
        for name, label in zip(self._ids, self._labels.tolist(), strict=True):
            groups.setdefault(label, []).append(name)
        return in_order(groups.values())

    @property
    def links(self) -> tuple[Kinship, ...]:
        """The tests that joined two groups, and the best of each group that stayed apart; the surest first."""
        best: dict[int, Kinship] = {}
        for test in sorted(self.made, key=lambda test: test.p * test.tests):
            if self._label(test.first) != self._label(test.second):
                best.setdefault(self._label(test.first), test)
                best.setdefault(self._label(test.second), test)
        return tuple(sorted(dict.fromkeys([*self._links, *best.values()]), key=lambda test: test.p * test.tests))

    def _label(self, side: Sequence[str]) -> int:
        return int(self._labels[self._ids[side[0]]])

    def _speakers(self, group: list[int]) -> list[int]:
        """The language with most words, and then each time the one that adds most: full, and unlike those chosen."""
        sizes, promise = self._lexicon.sizes, self._lexicon.promise
        chosen = [max(group, key=sizes.__getitem__)]
        while len(chosen) < min(SPEAKERS, len(group)):
            rest = (k for k in group if k not in chosen)
            chosen.append(max(rest, key=lambda k: sizes[k] * (1 - promise[k, chosen].max() / max(promise[k, k], 1))))
        return sorted(chosen)

    def _round(self, sides: list[list[int]]) -> None:
        """In waves: each family tests the most promising pair of sides that could join it to another."""
        names, leaders = self._lexicon.languages, [side[0] for side in sides]
        tests = pair_tests(len(sides), len(names))
        promise = np.array([self._lexicon.promise[side].mean(0) for side in sides])
        promise = np.array([promise[:, side].mean(1) for side in sides])
        failures = Counter[int]()
        while True:
            labels = self._labels[leaders]
            promise[labels[:, None] == labels] = -np.inf
            partners, best = promise.argmax(1), promise.max(1)
            chosen: dict[int, tuple[int, int]] = {}
            for k in np.argsort(-best, kind="stable").tolist():
                if best[k] > -np.inf and failures[labels[k]] < TRIES * (1 + ((labels == labels[k]).sum() > 1)):
                    chosen.setdefault(labels[k], (min(k, partners[k]), max(k, partners[k])))
            if not (pairs := sorted(set(chosen.values()))):
                return
            named = [[[names[k] for k in sides[side]] for side in pair] for pair in pairs]
            made = self._lexicon.test_all(named, tests, self._runner)
            self.made += made
            for (a, b), test in sorted(zip(pairs, made, strict=True), key=lambda entry: -entry[1].bits):
                promise[a, b] = promise[b, a] = -np.inf
                kept, merged = self._label(test.first), self._label(test.second)
                if test.related and kept != merged:
                    self._labels[self._labels == merged] = kept
                    self._links.append(test)
                    failures[kept] = 0
                elif kept != merged:
                    failures.update(label for label in (kept, merged) if chosen.get(label) == (a, b))
            if self._progress:
                self._progress(len(self._links), len(names))
