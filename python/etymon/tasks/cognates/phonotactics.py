"""The null model: how well each language's own sequences of sounds predict a word, with no cognate to look at."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from etymon import _core

ORDER = 3  # sounds of context
BACKOFF = 20.0  # the weight of the shorter context, in observations
_INVENTORY = 30  # the sounds over which a language's first observations are spread
_EVEN_STRENGTH = 5  # the weight of even frequencies in the family's, in concepts
_MOST_PREDICTABLE = 0.95


class Phonotactics(NamedTuple):
    """What the null model says of the words of a corpus.

    Attributes:
        predictability: For each sound of each word, (p - f) / (1 - f) or else 0, where p is its probability among
            its neighbours and f its frequency in the language. It is high in affixes.
        frequencies: Of each sound in the family. Cognates repeat their sounds, so few concepts say little of them.
        bits: The code length of each word.
    """

    predictability: NDArray[np.float64]
    frequencies: NDArray[np.float64]
    bits: NDArray[np.float64]


def phonotactics(corpus: _core.Corpus) -> Phonotactics:
    """Read each word forwards and backwards with its language's n-grams, leaving each sound out of its own counts."""
    sounds, lengths, edge = corpus.sounds.astype(np.int64), corpus.lengths, corpus.sound_count
    words = np.repeat(np.arange(len(lengths)), lengths)
    places = np.arange(len(sounds)) - (np.cumsum(lengths) - lengths)[words]
    languages = corpus.languages[words].astype(np.int64)

    def others(keys: NDArray[np.int64]) -> NDArray[np.int64]:
        _, kinds, counts = np.unique(keys, return_inverse=True, return_counts=True)
        return counts[kinds] - 1

    frequency = (others(languages * edge + sounds) + 1) / (others(languages) + _INVENTORY)

    def reading(direction: int) -> NDArray[np.float64]:
        probability, context = frequency, languages
        for step in range(direction, direction * (ORDER + 1), direction):
            inside = (places + step >= 0) & (places + step < lengths[words])
            context = context * (edge + 1) + np.where(inside, np.roll(sounds, -step), edge)  # below 2^63 at the limits
            probability = (others(context * edge + sounds) + BACKOFF * probability) / (others(context) + BACKOFF)
        return probability

    forwards, backwards = reading(-1), reading(1)
    gain = ((forwards + backwards) / 2 - frequency) / (1 - frequency)
    bits = np.bincount(words, -np.log2(forwards * backwards) / 2).astype(np.float64)
    trust = corpus.concept_count / (corpus.concept_count + _EVEN_STRENGTH)
    frequencies = trust * np.bincount(sounds) / len(sounds) + (1 - trust) / max(corpus.sound_count, _INVENTORY)
    return Phonotactics(np.clip(gain, 0, _MOST_PREDICTABLE), frequencies, bits)
