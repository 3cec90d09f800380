"""Measures that align two words by the features of their sounds (thesis 2.1.2)."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from types import MappingProxyType

import numpy as np

from etymon import _core
from etymon.discovery.measures.vectors import distance_table, euclidean, manhattan, pearson, vectors
from etymon.discovery.measures.words import Ids, Link, Matrix, Phonetics, Scorer, Words
from etymon.phonetics import Sound, describe

_KESSLER = (
    "syllabic", "place", "manner", "voice", "nasal", "lateral", "aspirated", "palatalized", "high", "back", "round",
    "long",
)  # fmt: skip
_NERBONNE_HEERINGA = (*_KESSLER, "sonority", "sibilant")
_METRICS: dict[str, tuple[tuple[str, ...], Callable[[Matrix], Matrix]]] = {
    "kessler": (_KESSLER, lambda rows: manhattan(rows) / len(_KESSLER)),
    "manhattan": (_NERBONNE_HEERINGA, manhattan),
    "euclidean": (_NERBONNE_HEERINGA, euclidean),
    "pearson": (_NERBONNE_HEERINGA, pearson),
}
_COMMON_SOUNDS = "pbtdkgmnszhlrwjieaou"

# Table 3.
SALIENCES: Mapping[str, float] = MappingProxyType(
    {
        "syllabic": 5, "place": 40, "manner": 50, "voice": 10, "nasal": 10, "retroflex": 10, "lateral": 10,
        "aspirated": 5, "long": 1, "high": 5, "back": 5, "round": 5,
    }
)  # fmt: skip
_OF_VOWELS = ("syllabic", "nasal", "retroflex", "high", "back", "round", "long")
_OF_CONSONANTS = ("syllabic", "nasal", "retroflex", "manner", "place", "voice", "lateral", "aspirated")
_GLIDES = {"palatal": "i", "labio-palatal": "y", "velar": "ɯ", "labio-velar": "u"}
_ALINE_GAP, _ALINE_MATCH, _ALINE_MERGE, _ALINE_VOWEL = -10.0, 35.0, 45.0, 10.0


class _Aligned(Scorer):
    def __init__(self, words: Words, core: _core.WordScorer) -> None:
        self._words, self._core = words, core

    def alignment(self, source: int, target: int) -> tuple[Link, ...]:
        a, b = self._words.segments[source], self._words.segments[target]
        return tuple(Link(a[i:k], b[j:m]) for i, k, j, m in self._core.align(source, target)[1])


@cache
def gap_cost(metric: str) -> float:
    """Half the mean distance of two common sounds, so that a loss and a gain cost one average substitution."""
    features, distances = _METRICS[metric]
    table = distances(vectors([describe(sound) for sound in _COMMON_SOUNDS], features))
    return float(table.sum()) / (len(table) * (len(table) - 1)) / 2


class FeatureEdits(_Aligned):
    """1 less the edit distance over its greatest value, the cost of losing one word and gaining the other."""

    def __init__(self, words: Words, phonetics: Phonetics, metric: str) -> None:
        features, distances = _METRICS[metric]
        self._gap = gap_cost(metric)
        table = distance_table(
            list(map(phonetics, words.sounds)),
            lambda spoken: distances(vectors(spoken, features)),
            same_type=self._gap,
            other_type=3 * self._gap,
        )
        core = _core.WordScorer(words.encoded, table, [0] * len(table), -self._gap, match=0, merge=None, local=False)
        super().__init__(words, core)

    def block(self, rows: Ids, columns: Ids) -> Matrix:
        greatest = self._gap * (self._words.lengths[rows, None] + self._words.lengths[columns])
        return np.clip(1 + self._core.scores(rows, columns) / greatest, 0.0, 1.0)


class ScoreRatio(_Aligned):
    """The best alignment's score over the greater of the two words' scores against themselves."""

    def __init__(self, words: Words, core: _core.WordScorer) -> None:
        super().__init__(words, core)
        self._own = core.own_scores()

    def block(self, rows: Ids, columns: Ids) -> Matrix:
        greatest = np.maximum(self._own[rows, None], self._own[columns])
        return np.clip(self._core.scores(rows, columns) / greatest, 0.0, 1.0)


def substring(words: Words) -> ScoreRatio:
    """Local alignment with the scores of figure 1: 5 for the same symbol, -5 for another and -1 for a gap."""
    table = 10 * (1 - np.eye(len(words.sounds)))
    return ScoreRatio(words, _core.WordScorer(words.encoded, table, [0] * len(table), -1, 5, merge=None, local=True))


def _glide_as_vowel(sound: Sound) -> Sound:
    """To ALINE, w and j are high vowels that are not syllabic."""
    if sound.manner != "approximant" or sound.place not in _GLIDES:
        return sound
    return replace(describe(_GLIDES[sound.place]), qualities=sound.qualities | {"non-syllabic"})


def aline(words: Words, phonetics: Phonetics, saliences: Mapping[str, float], *, local: bool) -> ScoreRatio:
    """Kondrak's ALINE. Two vowels are compared on the features of vowels, any other pair on those of consonants."""
    weights = {**SALIENCES, **saliences}

    def weighted(spoken: Sequence[Sound]) -> Matrix:
        as_vowels, as_consonants = (
            manhattan(vectors(spoken, features) * [weights[feature] for feature in features])
            for features in (_OF_VOWELS, _OF_CONSONANTS)
        )
        vowel = np.array([sound.type == "vowel" for sound in spoken], bool)
        return np.where(vowel[:, None] & vowel, as_vowels, as_consonants)

    sounds = [_glide_as_vowel(phonetics(sound)) for sound in words.sounds]
    penalties = [0 if sound.type == "consonant" else _ALINE_VOWEL for sound in sounds]
    # Two different tones score 0 together, and a tone against a sound scores less than two gaps.
    table = distance_table(sounds, weighted, same_type=_ALINE_MATCH - 2 * _ALINE_VOWEL, other_type=2 * _ALINE_MERGE)
    core = _core.WordScorer(words.encoded, table, penalties, _ALINE_GAP, _ALINE_MATCH, _ALINE_MERGE, local)
    return ScoreRatio(words, core)
