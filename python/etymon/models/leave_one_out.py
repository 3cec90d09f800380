"""Scoring and imputing a model's own word pairs, each in turn taken out of the counts (thesis 4.4 and 4.5)."""

import numpy as np
from numpy.typing import NDArray

from etymon import _core

_CHUNK = 200  # word pairs in one call of the core, so that Ctrl-C is heard


def chunks(count: int) -> list[tuple[int, int]]:
    """Ranges of word pairs that are short enough for one call of the core."""
    return [(first, min(first + _CHUNK, count)) for first in range(0, count, _CHUNK)]


def word_bits(model: _core.PairModel) -> NDArray[np.float64]:
    """The cost of each pair's best alignment, given all the others. Their sum is the leave-one-out score."""
    return np.concatenate([model.left_out_bits(*chunk) for chunk in chunks(len(model))])


def guesses(model: _core.PairModel) -> list[_core.Guesses]:
    """Each target word as the model guesses it from the source word and all the other pairs."""
    return [model.impute_left_out(*chunk) for chunk in chunks(len(model))]
