"""The sounds that the ids of a pair model stand for, and their features."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from etymon import _core
from etymon.phonetics import CustomFeatures, FeatureTable, Schema, Transcription, feature_table
from etymon.wordlist import GAP, Wordlist

Segments: TypeAlias = tuple[str, ...]


class Alphabet:
    """Sounds in the order of their ids. Their features are worked out on first use, unless `table` gives them."""

    def __init__(
        self,
        sounds: Segments,
        transcription: Transcription,
        schema: Schema,
        custom: CustomFeatures,
        table: FeatureTable | None = None,
    ) -> None:
        self.sounds, self.transcription, self.schema, self.custom = sounds, transcription, schema, custom
        self._table, self._ids = table, {sound: k for k, sound in enumerate(sounds)}

    @classmethod
    def of(cls, wordlist: Wordlist, schema: Schema) -> Self:
        return cls(wordlist.encoded.sounds, wordlist.transcription, schema, wordlist.features)

    def _features_of(self, sounds: Iterable[str]) -> FeatureTable:
        return feature_table(sounds, self.transcription, schema=self.schema, custom=self.custom)

    @property
    def table(self) -> FeatureTable:
        if self._table is None:
            self._table = self._features_of(self.sounds)
        return self._table

    def matrix(self) -> _core.FeatureMatrix:
        return _core.FeatureMatrix(self.table.matrix.ravel(), len(self.table.names))

    def nearest(self, sounds: Sequence[str], known: Sequence[str]) -> dict[str, str]:
        """For each sound, the known one of its type, if there is any, that differs least in its features."""
        matrix = self._features_of([*known, *sounds]).matrix
        weights = 2.0 - np.arange(matrix.shape[1]) / matrix.shape[1]  # manner and height come first, and weigh most
        weights[0] = weights.sum()
        return {
            sound: known[int(((matrix[: len(known)] != row) @ weights).argmin())]
            for sound, row in zip(sounds, matrix[len(known) :], strict=True)
        }

    def ids(self, word: Iterable[str]) -> list[int]:
        return [self._ids[sound] for sound in word]

    def word(self, ids: Iterable[int]) -> Segments:
        return tuple(self.sounds[sound] for sound in ids)

    def errors(self, guesses: Iterable[Segments], truths: Iterable[Segments]) -> NDArray[np.float64]:
        """A row for each guess: its edit distance from the true word, that by features, and the true length."""
        return _core.Guesses(list(map(self.ids, guesses)), list(map(self.ids, truths))).errors(self.matrix())

    def spelt(self, columns: NDArray[np.int32], lengths: NDArray[np.int32]) -> list[tuple[Segments, Segments]]:
        """The two rows of each of the core's alignments."""
        names = (*self.sounds, GAP)  # the gap's id is -1
        upper, lower = (tuple(names[sound] for sound in row) for row in columns.T.tolist())
        return [(upper[a:b], lower[a:b]) for a, b in pairwise(accumulate(lengths.tolist(), initial=0))]
