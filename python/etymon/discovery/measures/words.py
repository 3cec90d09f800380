"""What the measures share: words as integers, and the two things that a measure can be asked."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from etymon import _core
from etymon.errors import InputError
from etymon.numbering import Numbering
from etymon.phonetics import Sound

Ids: TypeAlias = NDArray[np.intp]
Matrix: TypeAlias = NDArray[np.float64]
Phonetics: TypeAlias = Callable[[str], Sound]
"""What a segment sounds like, such as `Wordlist.describe`."""


class Link(NamedTuple):
    """The sounds of two words that answer each other: one to one, one to none, or one to two."""

    source: tuple[str, ...]
    target: tuple[str, ...]


class Words:
    """Segmented words, and the same as indices into `sounds`."""

    def __init__(self, segments: Sequence[Sequence[str]]) -> None:
        self.segments = [tuple(word) for word in segments]
        self.lengths = np.array([len(word) for word in self.segments], np.intp)
        for word in self.segments:
            if not 1 <= len(word) <= _core.MAX_WORD_LENGTH:
                cause = f"the word {''.join(word[:20])!r} has {len(word)} segments"
                raise InputError(cause, f"a word needs 1 to {_core.MAX_WORD_LENGTH}")
        ids = Numbering[str]()
        self.encoded = [[ids[sound] for sound in word] for word in self.segments]
        self.sounds = tuple(ids)
        if len(ids) > _core.MAX_SOUNDS:
            cause = f"the words have {len(ids)} different sounds, and the limit is {_core.MAX_SOUNDS}"
            raise InputError(cause, "check that they are split into single sounds")


class Scorer(ABC):
    """One measure, prepared for a list of words."""

    @abstractmethod
    def block(self, rows: Ids, columns: Ids) -> Matrix:
        """The similarity, in [0, 1], of each word of `rows` to each word of `columns`."""

    def alignment(self, source: int, target: int) -> tuple[Link, ...]:
        """The columns behind a similarity; none for a measure that does not align."""
        return ()


class SharedKeys:
    """Counts the keys that the `left` set of one item shares with the `right` set of another."""

    def __init__(self, left: Sequence[Collection[Hashable]], right: Sequence[Collection[Hashable]]) -> None:
        from scipy.sparse import csr_array

        ids = {key: k for k, key in enumerate({key for keys in (*left, *right) for key in keys})}

        def incidence(sets: Sequence[Collection[Hashable]]) -> Any:
            members = np.array([ids[key] for keys in sets for key in keys], np.intp)
            starts = np.cumsum([0, *map(len, sets)])
            return csr_array((np.ones(len(members)), members, starts), shape=(len(sets), len(ids) + 1))

        self._left, self._right = incidence(left), incidence(right)

    def counts(self, rows: Ids, columns: Ids) -> Matrix:
        return np.asarray((self._left[rows] @ self._right[columns].T).toarray())
