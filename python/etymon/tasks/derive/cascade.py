"""A file of rules made ready for the core, with words going in and coming out as text."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

import numpy as np

from etymon import _core
from etymon.errors import InputError, known
from etymon.phonetics import SoundTable
from etymon.rules import Rules, compile_rules, syllabifier, with_stress, without_stress
from etymon.wordlist import Wordlist

Sounds = tuple[str, ...]

_CHUNK = 10_000  # words in one call of the core, so that Ctrl-C is heard


class Fault(NamedTuple):
    """A wrong place of the word number `word`. Its sounds are parted by spaces, and `step` is -1 for none."""

    word: int
    ancestor: str
    derived: str
    attested: str
    step: int


class Cascade:
    """The rules down to the stage `stop`, for words made of `sounds`, which are read as `wordlist` reads them."""

    def __init__(self, rules: Rules, wordlist: Wordlist, sounds: Iterable[str], stop: str | None = None) -> None:
        split = {sound: without_stress(sound) for sound in sorted(sounds)}
        table = SoundTable((), wordlist.transcription, wordlist.features).extended([bare for bare, _ in split.values()])
        if len(table.texts) > _core.MAX_SOUNDS:
            cause = f"the data has {len(table.texts)} different sounds, and the limit is {_core.MAX_SOUNDS}"
            raise InputError(cause, "check that the words are split into single sounds", wordlist.source)
        self.source = rules.source or "rules"
        self.table, self.steps, self.stages, self.entries = compile_rules(rules, table)
        if stop is not None:
            self.steps = self.steps[: self.stage(stop)]
        # A sound and its stress as one number, for both ways.
        self._texts = [with_stress(text, marks) for text in self.table.texts for marks in range(4)]
        self._numbers = {text: k for k, text in reversed(list(enumerate(self._texts)))}
        self._numbers |= {sound: 4 * self.table.ids[bare] + marks for sound, (bare, marks) in split.items()}
        self._stressed = {sound for sound, (_, marks) in split.items() if marks}
        steps = [(step.rules, step.direction, step.stress) for step in self.steps]
        self._core = _core.Cascade(syllabifier(self.table), steps)

    def stage(self, name: str) -> int:
        """The number of the first step after a stage."""
        if not self.stages:
            raise InputError(f"there is no stage {name!r}", f"add the line 'stage: {name}'", self.source)
        return self.stages[known(name, self.stages, "stage", self.source)]

    def _entrants(self, words: Sequence[Sounds], firsts: Sequence[int]) -> _core.Entrants:
        numbers = np.fromiter(map(self._numbers.__getitem__, chain.from_iterable(words)), np.int32)
        return _core.Entrants(numbers >> 2, numbers & 3, list(map(len, words)), firsts)

    def derive(self, words: Sequence[Sounds], firsts: Sequence[int]) -> tuple[list[Sounds], list[int]]:
        """The derived words, and how many each step changed. Stress is written where the ancestor's word has it."""
        derived: list[Sounds] = []
        counts = np.zeros(len(self.steps), np.int64)
        for start in range(0, len(words), _CHUNK):
            own = words[start : start + _CHUNK]
            sounds, stress, lengths, changed, stopped = self._core.derive(
                self._entrants(own, firsts[start : start + _CHUNK])
            )
            if stopped:
                cause = f"this rule makes {''.join(own[stopped[0]])} longer than {_core.MAX_WORD_LENGTH} sounds"
                line = self.steps[stopped[1]].statement.line
                raise InputError(cause, "narrow its environment, or that of an insertion above", self.source, line)
            written = np.repeat([not self._stressed.isdisjoint(word) for word in own], lengths) if self._stressed else 0
            texts = tuple(map(self._texts.__getitem__, (4 * sounds + stress * written).tolist()))
            derived += [texts[a:b] for a, b in pairwise(accumulate(lengths, initial=0))]
            counts += np.array(changed, np.int64)
        return derived, counts.tolist()

    def trace(self, word: Sounds, first: int) -> list[tuple[int, Sounds]]:
        """The word with its stress as it enters, at step -1, and after each step that changes it."""
        return [
            (step, tuple(self._texts[4 * sound + (own & 3)] for sound, own in zip(sounds, marks, strict=True)))
            for step, sounds, marks in self._core.trace(self._entrants([word], [first]))[0]
        ]

    def faults(self, words: Sequence[Sounds], firsts: Sequence[int], attested: Sequence[Sounds]) -> Iterator[Fault]:
        """Where the words come out unlike `attested`, which have no breaks."""
        features = _core.FeatureMatrix(self.table.features.matrix.ravel(), len(self.table.features.names))
        for start in range(0, len(words), _CHUNK):
            own = slice(start, start + _CHUNK)
            sounds = [self._numbers[sound] >> 2 for word in attested[own] for sound in word]
            entrants, lengths = self._entrants(words[own], firsts[own]), list(map(len, attested[own]))
            for word, old, derived, wanted, step in self._core.faults(entrants, sounds, lengths, features):
                yield Fault(start + word, self._spaced(old), self._spaced(derived), self._spaced(wanted), step)

    def _spaced(self, sounds: Iterable[int]) -> str:
        return " ".join(self.table.texts[sound] for sound in sounds)
