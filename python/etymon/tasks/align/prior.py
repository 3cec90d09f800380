"""The phonetic prior: how readily any two sounds answer to one another, before a family's words are counted."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from types import MappingProxyType

import numpy as np
from numpy.typing import NDArray

from etymon import _core
from etymon.phonetics import SoundTable
from etymon.results import Derived
from etymon.tasks.align import terms

WEIGHTS_FILE = Path(__file__).parent / "data" / "weights.tsv"


@dataclass(frozen=True, eq=False)
class SoundPrior(Derived):
    """Log weights in nats, by the places of sounds in `sounds`; only differences between alignments have meaning.

    Attributes:
        match: The weight of a : b, symmetric. ``match[a, b] - (match[a, a] + match[b, b]) / 2`` is a plain likeness,
            0 for equal sounds and negative for others.
        gap: The weight of a : -.
        role_match: What the neighbours of two matched sounds add. Likewise `role_gap`.
        runs: What a gap gains after another gap.
    """

    sounds: SoundTable
    match: NDArray[np.float64]
    gap: NDArray[np.float64]
    role_match: NDArray[np.float64]
    role_gap: NDArray[np.float64]
    runs: NDArray[np.float64]

    @cached_property
    def core(self) -> _core.SoundPrior:
        return _core.SoundPrior(self.sounds.core, self.match, self.gap, self.role_match, self.role_gap, self.runs)


@cache
def fitted_weights() -> Mapping[str, float]:
    """The weight of each term by its name. A term that is not listed weighs nothing."""
    lines = (line.split("\t") for line in WEIGHTS_FILE.read_text("utf-8").splitlines() if not line.startswith("#"))
    return MappingProxyType({name: float(weight) for name, weight in lines})


def sound_prior(sounds: SoundTable, weights: Mapping[str, float] | None = None) -> SoundPrior:
    """The prior for these sounds, such as ``wordlist.sound_table``, from `weights` or else the fitted ones."""
    known = fitted_weights() if weights is None else weights

    def table(parts: Iterable[terms.Term]) -> NDArray[np.float64]:
        summands = (np.array([known.get(name, 0.0) for name in t.names])[t.ids] * t.value for t in parts)
        total: NDArray[np.float64] = next(summands)
        for summand in summands:
            total += summand
        return total

    return SoundPrior(
        sounds,
        table(terms.match_terms(sounds.phonetics)),
        table(terms.gap_terms(sounds.phonetics)),
        table(terms.role_match_terms()),
        table(terms.role_gap_terms()),
        table(terms.run_terms()),
    )
