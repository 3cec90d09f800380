"""How well each word fits its cognates, in bits. `bench/tables/doubts.py` judges the constants."""

from collections.abc import Mapping
from itertools import chain
from types import MappingProxyType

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


def word_fits(
    alignments: Alignments,
    constants: Mapping[str, float] = CONSTANTS,
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[_core.WordFit]:
    """The second fit of each word that has a cognate, in which each word counts as far as it fitted the first time."""
    encoded = alignments.wordlist.encoded
    fits = _core.WordFits(alignments.core, alignments.prior.core, _core.DoubtOptions(**constants))

    def judged(done: int, trust: NDArray[np.float32]) -> list[_core.WordFit]:
        report = progress and (lambda k, total: progress(done * total + k, 2 * total))
        languages = range(len(encoded.languages))
        return list(chain(*run_all(lambda language: fits.of(language, trust), languages, jobs=jobs, progress=report)))

    first, trust = judged(0, np.empty(0, np.float32)), np.ones(len(encoded.words), np.float32)
    odds = _WRONG_ODDS * np.exp2([fit.bits for fit in first])
    trust[[fit.word for fit in first]] = np.maximum(1 / (1 + odds), _LEAST_TRUST)
    return judged(1, trust)
