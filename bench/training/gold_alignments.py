"""Wordlists with gold alignments, and the share of word pairs that an alignment gets as the gold has them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import etymon
from etymon import _core
from etymon.phonetics import SoundTable
from etymon.tasks.align.fixed import fixed_alignments


@dataclass(frozen=True)
class Gold:
    """One family.

    Attributes:
        columns: The gold column of each sound of the corpus.
        sets: For each set and each different gold row: the place of a word that has it, and the row.
    """

    name: str
    corpus: _core.Corpus
    sounds: SoundTable
    columns: NDArray[np.int32]
    sets: list[tuple[list[int], NDArray[np.int32]]]

    @classmethod
    def read(cls, path: Path) -> "Gold":
        """The family of a file, with each different row of a set once."""
        wordlist = etymon.read(path)
        column = wordlist.columns.index(wordlist.roles["alignment"])
        different = {(form.sets, form.cells[column]): form for form in wordlist.forms}
        wordlist = replace(wordlist, forms=tuple(different.values()))
        corpus, columns = wordlist.encoded.corpus, fixed_alignments(wordlist, "ALIGNMENT").columns
        cuts = np.cumsum(corpus.lengths)[:-1]
        members: list[list[tuple[tuple[int, int], ...]]] = [[] for _ in range(corpus.set_count)]
        for s, places, word in zip(corpus.sets, np.split(columns, cuts), np.split(corpus.sounds, cuts), strict=True):
            members[s].append(tuple(zip(places.tolist(), word.tolist(), strict=True)))
        sets = []
        for words in members:
            first = {word: k for k, word in reversed(list(enumerate(words)))}
            rows = np.full((len(first), 1 + max(word[-1][0] for word in first)), _core.GAP, np.int32)
            for row, cells in zip(rows, first, strict=True):
                row[[place for place, _ in cells]] = [sound for _, sound in cells]
            sets.append((list(first.values()), rows))
        return cls(path.stem, corpus, wordlist.sound_table, columns, sets)

    def perfect(self, found: Sequence[_core.SetAlignment]) -> float:
        """The share of pairs of different words whose matches are exactly those of the gold."""
        right = total = 0
        for (words, gold), alignment in zip(self.sets, found, strict=True):
            variants = np.array(alignment.row_of)[words]
            agree = (_partners(gold) == _partners(np.array(alignment.rows)[variants])).all(axis=2)
            different = np.not_equal.outer(variants, variants)
            right, total = right + int((agree & different).sum()), total + int(different.sum())
        return right / total


def _partners(rows: NDArray[np.int32]) -> NDArray[np.intp]:
    """At [y, x, i]: the place in word y of the sound that answers to sound i of word x, or -1."""
    filled = rows != _core.GAP
    places = np.where(filled, filled.cumsum(axis=1) - 1, -1)
    lengths = filled.sum(axis=1)
    columns = np.argsort(~filled, axis=1, kind="stable")[:, : lengths.max()]
    return np.where(np.arange(lengths.max()) < lengths[:, None], places[:, columns], -1)
