"""Measures that only ask whether two symbols are the same (thesis 2.1.1)."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import regex

from etymon.discovery.measures.words import Ids, Matrix, Scorer, SharedKeys, Words
from etymon.numbering import Numbering
from etymon.phonetics import normalize

_SIMARD_PREFIX = 4


def letters(text: str) -> tuple[str, ...]:
    """A spelled word in lower case, each letter with its marks."""
    return tuple(regex.findall(r"\X\p{Lm}*", normalize(text.lower())))


def _simard_key(word: Sequence[str]) -> tuple[str, ...] | None:
    """Two tokens are cognate if they have the same key. A short word has none."""
    if regex.search(r"\d|^[\p{P}\p{S}]+$", "".join(word)):
        return ("", *word)
    return tuple(word[:_SIMARD_PREFIX]) if len(word) >= _SIMARD_PREFIX else None


def cognateness(first: str, second: str) -> float:
    """Simard's γ = c / ((n + m) / 2) for two sentences of n and m tokens that hold c pairs of cognates."""
    a, b = (
        Counter(_simard_key(letters(token)) for token in regex.findall(r"\w+|\S", normalize(sentence)))
        for sentence in (first, second)
    )
    pairs = sum(count for key, count in (a & b).items() if key)
    return 2 * pairs / (a.total() + b.total()) if pairs else 0.0


class Simard(Scorer):
    """1 for words that begin with the same four symbols, and for identical numbers or punctuation; otherwise 0."""

    def __init__(self, words: Words) -> None:
        self._keys = Numbering[tuple[str, ...] | None]({None: 0}).of(map(_simard_key, words.segments))

    def block(self, rows: Ids, columns: Ids) -> Matrix:
        keys = self._keys[rows, None]
        return np.where((keys == self._keys[columns]) & (keys > 0), 1.0, 0.0)


class Dice(Scorer):
    """2 |X ∩ Y| / (|X| + |Y|) over sets of bigrams. A word of one symbol has that symbol as its only member."""

    def __init__(self, words: Words) -> None:
        bigrams = [set(pairwise(word)) or {(word[0], -1)} for word in words.encoded]
        self._sizes = np.array([len(own) for own in bigrams], np.float64)
        self._shared = SharedKeys(bigrams, bigrams)

    def block(self, rows: Ids, columns: Ids) -> Matrix:
        return 2 * self._shared.counts(rows, columns) / (self._sizes[rows, None] + self._sizes[columns])


class EditRatio(Scorer):
    """The longest common subsequence over the longer length, or else 1 less the Levenshtein distance over it."""

    def __init__(self, words: Words, *, subsequence: bool) -> None:
        self._strings = np.array(["".join(map(chr, word)) for word in words.encoded], object)
        self._subsequence = subsequence

    def block(self, rows: Ids, columns: Ids) -> Matrix:
        from rapidfuzz.distance import LCSseq, Levenshtein
        from rapidfuzz.process import cdist

        ratio = LCSseq.normalized_similarity if self._subsequence else Levenshtein.normalized_similarity
        return np.asarray(cdist(self._strings[rows], self._strings[columns], scorer=ratio, dtype=np.float64))
