"""The candidates for cognacy: every two words of one concept."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from etymon import _core
from etymon.errors import InputError
from etymon.wordlist import Wordlist

Ints: TypeAlias = NDArray[np.int32]
Floats: TypeAlias = NDArray[np.float32]

MAX_CONCEPT_WORDS = _core.MAX_CONCEPT_WORDS
MAX_PAIRS = 25_000_000
_PAIRS_A_TASK = 30_000


@dataclass(frozen=True)
class Concept:
    """Where a concept's words and pairs lie among all, and the two words of each pair, counted within the concept."""

    words: slice
    pairs: slice
    first: Ints
    second: Ints

    @property
    def size(self) -> int:
        return int(self.words.stop - self.words.start)

    def square(self, values: Floats) -> Floats:
        """The concept's share of a value for each pair, as a symmetric matrix with 0 on the diagonal."""
        matrix = np.zeros((self.size, self.size), np.float32)
        matrix[self.first, self.second] = matrix[self.second, self.first] = values[self.pairs]
        return matrix


class Candidates:
    """Pair ``k`` is the words ``first[k] < second[k]``. The words must come concept by concept."""

    def __init__(self, concepts: Ints) -> None:
        self.word_starts = np.flatnonzero(np.diff(concepts, prepend=-1, append=-1))
        sizes = np.diff(self.word_starts)
        self.pair_starts = np.append(0, np.cumsum(sizes * (sizes - 1) // 2))
        words = np.arange(len(concepts), dtype=np.int32)
        later = np.repeat(self.word_starts[1:], sizes) - 1 - words
        self.first: Ints = np.repeat(words, later)
        shifts = (np.cumsum(later) - later - words - 1).astype(np.int32)
        self.second: Ints = np.arange(len(self.first), dtype=np.int32) - np.repeat(shifts, later)

    def __reduce__(self) -> tuple[type["Candidates"], tuple[Ints]]:
        sizes = np.diff(self.word_starts)
        return Candidates, (np.repeat(np.arange(len(sizes), dtype=np.int32), sizes),)

    def __len__(self) -> int:
        return len(self.first)

    @cached_property
    def batches(self) -> list[range]:
        """Runs of concepts, each a small part of a second's work."""
        starts = np.flatnonzero(np.diff(self.pair_starts[:-1] // _PAIRS_A_TASK, prepend=-1)).tolist()
        return [range(*run) for run in pairwise([*starts, len(self.pair_starts) - 1])]

    def extent(self, batch: range) -> tuple[NDArray[np.intp], slice, slice]:
        """The number of words of each of a run of concepts, and where their words and their pairs lie."""
        words, pairs = (starts[batch.start : batch.stop + 1] for starts in (self.word_starts, self.pair_starts))
        return np.diff(words), slice(words[0], words[-1]), slice(pairs[0], pairs[-1])

    def concepts(self, batch: range) -> Iterator[Concept]:
        for k in batch:
            words, pairs = (slice(*starts[k : k + 2].tolist()) for starts in (self.word_starts, self.pair_starts))
            yield Concept(words, pairs, self.first[pairs] - words.start, self.second[pairs] - words.start)


def probability(log_odds: Floats) -> Floats:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2, np.float32)


def size_error(wordlist: Wordlist, sizes: Iterable[tuple[str, int]]) -> InputError | None:
    """The refusal of concepts, given with their numbers of words, whose pairs would not fit in memory."""
    pairs = 0
    for concept, size in sizes:
        if size > MAX_CONCEPT_WORDS:
            cause = f"the concept {concept!r} has {size:,} words, and the limit is {MAX_CONCEPT_WORDS:,}"
            return InputError(cause, "check the column of concepts, or take fewer languages", wordlist.source)
        pairs += size * (size - 1) // 2
    if pairs > MAX_PAIRS:
        cause = f"the concepts hold {pairs:,} pairs of words, and the limit is {MAX_PAIRS:,}"
        return InputError(cause, "take fewer languages or concepts at a time", wordlist.source)
    return None
