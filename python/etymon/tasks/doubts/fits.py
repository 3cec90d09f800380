"""How well each word fits its cognates, in bits. `bench/tables/doubts.py` judges the constants."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from etymon import _core
from etymon.parallel import run_all
from etymon.results import Progress
from etymon.tasks.align import Alignments

# The arguments of `_core.DoubtOptions`.
CONSTANTS = MappingProxyType(
    {
        "noise": 0.01,
        "shared_error": 3.0,
        "pooled_strength": 10.0,
        "source_strength": 20.0,
        "place_strength": 15.0,
        "gap_strength": 6.0,
        "bigram_strength": 12.0,
    }
)

_WRONG_ODDS = 0.25  # that a word is no cognate, before it is seen: it decides how far a poor fit lowers its trust
_LEAST_TRUST = 0.02
_OFFENCE_BITS = 0.8


class Fits(NamedTuple):
    """The `bits` of each of the `words` that have a cognate: its cost given its cognates, less its cost alone.

    Attributes:
        offences: A row for each irregular sound: the word, the place in it, the sound found and the one expected.
        surprises: Their bits.
    """

    words: NDArray[np.int32]
    bits: NDArray[np.float64]
    offences: NDArray[np.int32]
    surprises: NDArray[np.float64]


def word_fits(
    alignments: Alignments,
    constants: Mapping[str, float] = CONSTANTS,
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Fits:
    """The second fit of each word that has a cognate, in which each word counts as far as it fitted the first time."""
    encoded = alignments.wordlist.encoded
    fits = _core.WordFits(alignments.core, alignments.prior.core, _core.DoubtOptions(**constants))

    def judged(done: int, trust: NDArray[np.float32]) -> Fits:
        report = progress and (lambda k, total: progress(done * total + k, 2 * total))
        languages = range(len(encoded.languages))
        found = run_all(lambda k: fits.of(k, trust, _OFFENCE_BITS), languages, jobs=jobs, progress=report)
        return Fits(*map(np.concatenate, zip(*found, strict=True)))

    first, trust = judged(0, np.empty(0, np.float32)), np.ones(len(encoded.words), np.float32)
    trust[first.words] = np.maximum(1 / (1 + _WRONG_ODDS * np.exp2(first.bits)), _LEAST_TRUST)
    return judged(1, trust)
