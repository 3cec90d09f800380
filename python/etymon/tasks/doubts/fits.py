"""How well each word fits its cognates, in bits. `bench/tables/doubts.py` judges the constants."""

from collections.abc import Mapping
from itertools import chain
from types import MappingProxyType

import numpy as np

from etymon import _core
from etymon.parallel import run_all
from etymon.results import Progress
from etymon.tasks.align import Alignments

# The arguments of `_core.Doubting`.
CONSTANTS = MappingProxyType(
    {
        "closeness_power": 4.0,
        "prefix": 0.06,
        "longer_prefix": 0.3,
        "insertion": 0.1,
        "suffix": 0.35,
        "truncation": 0.8,
        "noise": 0.002,
        "prior_strength": 10.0,
        "pooled_strength": 20.0,
        "sound_strength": 15.0,
        "gap_strength": 6.0,
        "bigram_strength": 12.0,
        "insertion_strength": 8.0,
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
    trust, doubting = np.ones(len(encoded.words)), _core.Doubting(**constants)

    def judged(done: int) -> list[_core.WordFit]:
        judge = _core.FitJudge(encoded.corpus, alignments.prior.core, alignments.encoded, trust.tolist(), doubting)
        report = progress and (lambda k, total: progress(done * total + k, 2 * total))
        return list(chain(*run_all(judge.judge, range(len(encoded.languages)), jobs=jobs, progress=report)))

    first = judged(0)
    odds = _WRONG_ODDS * np.exp2([fit.bits for fit in first])
    trust[[fit.word for fit in first]] = np.maximum(1 / (1 + odds), _LEAST_TRUST)
    return judged(1)
