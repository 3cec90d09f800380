"""The phonetic prior: how readily any two sounds answer to one another, before a family's words are counted."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from types import MappingProxyType
from weakref import WeakValueDictionary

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

    def tempered(self, power: float) -> "SoundPrior":
        """The prior with all odds raised to a power: below 1 it is less sure."""
        tables = self.match, self.gap, self.role_match, self.role_gap, self.runs
        return SoundPrior(self.sounds, *(power * table for table in tables))

    @cached_property
    def core(self) -> _core.SoundPrior:
        return _core.SoundPrior(self.sounds.core, self.match, self.gap, self.role_match, self.role_gap, self.runs)


_IN_USE = WeakValueDictionary[int, SoundPrior]()
"""The fitted priors that something still holds, by the identity of their table of sounds, which they keep alive."""


@cache
def fitted_weights() -> Mapping[str, float]:
    """The weight of each term by its name. A term that is not listed weighs nothing."""
    lines = (line.split("\t") for line in WEIGHTS_FILE.read_text("utf-8").splitlines() if not line.startswith("#"))
    return MappingProxyType({name: float(weight) for name, weight in lines})


def sound_prior(sounds: SoundTable, weights: Mapping[str, float] | None = None) -> SoundPrior:
    """The prior for these sounds, such as ``wordlist.sound_table``, from `weights` or else the fitted ones."""
    if weights is not None:
        return SoundPrior(sounds, *_sound_tables(sounds, weights), *_role_tables(weights))
    prior = _IN_USE.get(id(sounds))
    if prior is None:
        prior = _IN_USE[id(sounds)] = SoundPrior(
            sounds, *_sound_tables(sounds, fitted_weights()), *_fitted_role_tables()
        )
    return prior


def _sound_tables(sounds: SoundTable, weights: Mapping[str, float]) -> list[NDArray[np.float64]]:
    return [_table(parts(sounds.phonetics), weights) for parts in (terms.match_terms, terms.gap_terms)]


def _table(parts: Iterable[terms.PriorTerm], weights: Mapping[str, float]) -> NDArray[np.float64]:
    """Summed in single precision, which halves the time for a large inventory."""
    summands = (
        term.spread(np.array([weights.get(name, 0.0) for name in term.names], np.float32).take(term.ids) * term.value)
        for term in parts
    )
    total = next(summands)
    for summand in summands:
        total += summand
    return np.asarray(total, np.float64)


def _role_tables(weights: Mapping[str, float]) -> list[NDArray[np.float64]]:
    return [_table(parts(), weights) for parts in (terms.role_match_terms, terms.role_gap_terms, terms.run_terms)]


@cache
def _fitted_role_tables() -> list[NDArray[np.float64]]:
    return _role_tables(fitted_weights())
