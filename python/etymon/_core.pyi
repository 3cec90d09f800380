"""
The C++ core of etymon. Sounds, languages and sets are integers from 0; a gap is -1; costs are in bits. Anything out of range raises ValueError.
"""

from __future__ import annotations

import collections.abc
import typing

import numpy
import numpy.typing

__all__: list[str] = [
    "Corpus",
    "GAP",
    "Joining",
    "MAX_LANGUAGES",
    "MAX_SOUNDS",
    "MAX_WORDS",
    "MAX_WORD_LENGTH",
    "WordPairs",
    "estimate_missing",
]

class WordPairs:
    """
    The cognate word pairs that a pair model is trained on.
    """
    def __init__(
        self,
        sources: collections.abc.Sequence[numpy.typing.ArrayLike],
        targets: collections.abc.Sequence[numpy.typing.ArrayLike],
    ) -> None:
        """
        Each word is a sequence of sound ids.
        """
    def __len__(self) -> int: ...

class Corpus:
    """
    A wordlist as integers. It is immutable, and can be pickled.
    """
    def __init__(
        self,
        sounds: numpy.typing.ArrayLike,
        lengths: numpy.typing.ArrayLike,
        languages: numpy.typing.ArrayLike,
        sets: numpy.typing.ArrayLike,
        concepts: numpy.typing.ArrayLike,
        language_count: typing.SupportsInt | typing.SupportsIndex,
    ) -> None:
        """
        `sounds` holds all words end to end; the other arrays have one entry a word, with -1 for no set or no concept.
        """
    def __len__(self) -> int: ...
    def __reduce__(self) -> tuple: ...
    def cognates(
        self, source: typing.SupportsInt | typing.SupportsIndex, target: typing.SupportsInt | typing.SupportsIndex
    ) -> numpy.typing.NDArray[numpy.int32]:
        """
        The ids of two languages' cognate words, one pair a row. Where a set has several words of a language, each is paired with the other language's nearest by edit distance.
        """
    def word_pairs(
        self, source: typing.SupportsInt | typing.SupportsIndex, target: typing.SupportsInt | typing.SupportsIndex
    ) -> WordPairs:
        """
        The words that `cognates` lists.
        """
    @property
    def concept_count(self) -> int: ...
    @property
    def concepts(self) -> numpy.typing.NDArray[numpy.int32]: ...
    @property
    def language_count(self) -> int: ...
    @property
    def languages(self) -> numpy.typing.NDArray[numpy.int32]: ...
    @property
    def lengths(self) -> numpy.typing.NDArray[numpy.int32]: ...
    @property
    def set_count(self) -> int: ...
    @property
    def sets(self) -> numpy.typing.NDArray[numpy.int32]: ...
    @property
    def sound_count(self) -> int: ...
    @property
    def sounds(self) -> numpy.typing.NDArray[numpy.int32]: ...

class Joining:
    """
    A binary tree in the making. The languages are its first nodes, the root last.
    """
    def __init__(self, distances: typing.Annotated[numpy.typing.ArrayLike, numpy.float64], method: str) -> None: ...
    def advance(self) -> bool:
        """
        Join for about a tenth of a second, and say whether the tree is whole.
        """
    @property
    def lengths(self) -> list[float]: ...
    @property
    def parents(self) -> list[int]: ...

def estimate_missing(
    distances: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
) -> numpy.typing.NDArray[numpy.float64]:
    """
    Fill in each NaN of a symmetric matrix for which a third language is measured against both.
    """

GAP: int = -1
MAX_LANGUAGES: int = 20000
MAX_SOUNDS: int = 4000
MAX_WORDS: int = 5000000
MAX_WORD_LENGTH: int = 100
