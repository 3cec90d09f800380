"""From measured pairs to a matrix: pairs with little or no overlap are estimated from the others, and reported."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from etymon.phylo import DistanceMatrix
from etymon.phylo.matrix import Floats, Remark
from etymon.tasks.distances.pairs import Measured, Pairs

_LEAST_TO_RESAMPLE = 10  # resamples of fewer words are so alike that any branch seems sure


def assemble(names: tuple[str, ...], measured: Measured, min_overlap: int, isolates: Collection[str]) -> DistanceMatrix:
    """The matrix, with its resamples.

    A pair is thin if its overlap is under `min_overlap`, and under half the best that each of its languages has
    with any other. A thin pair is estimated, unless nothing else links its languages.
    """
    pairs, overlaps = measured.pairs, measured.overlaps
    best = _square(len(names), pairs, overlaps).max(1)
    thin = (overlaps < min_overlap) & (2 * overlaps < best[pairs].min(1))
    matrix = _estimated(names, pairs, measured.distances, thin)
    linked, related = ~np.isnan(matrix.values), _square(len(names), pairs, measured.cognates).any(1)
    apart = [names[i] for i in np.flatnonzero(~linked[linked.sum(1).argmax()])]
    alone = [names[i] for i in np.flatnonzero(~related & (best > 0)) if names[i] not in isolates]
    scant = [names[i] for i in np.flatnonzero((best > 0) & (best < min_overlap))]
    matrix = matrix.with_remarks(
        Remark.on(apart, "No overlap links {} to the rest, so those distances are missing."),
        Remark.on(alone, "Cannot be placed by evidence, for want of any cognate in another language: {}."),
        Remark.on(scant, f"Uncertain, for each comparison rests on fewer than {min_overlap} words: {{}}."),
    )
    if measured.resampled.size and best.max() < _LEAST_TO_RESAMPLE:
        note = f"No support values, since no two languages are compared on {_LEAST_TO_RESAMPLE} words."
        return replace(matrix, notes=(*matrix.notes, note))
    return replace(matrix, resamples=_Resamples(names, measured, thin))


@dataclass(frozen=True, eq=False)
class _Resamples:
    """Makes each resample's matrix when it is asked for."""

    names: tuple[str, ...]
    measured: Measured
    thin: NDArray[np.bool_]

    def __len__(self) -> int:
        return int(self.measured.resampled.shape[1])

    def __getitem__(self, sample: int) -> DistanceMatrix:
        values = self.measured.resampled[:, sample].astype(np.float64)
        values = np.where(np.isnan(values), self.measured.distances, values)  # none of the pair's words was drawn
        return _estimated(self.names, self.measured.pairs, values, self.thin)


def _estimated(names: Sequence[str], pairs: Pairs, distances: Floats, thin: NDArray[np.bool_]) -> DistanceMatrix:
    values = _square(len(names), pairs, np.where(thin, np.nan, distances))
    unlinked = np.isnan((matrix := DistanceMatrix(tuple(names), values).estimated()).values)
    if not unlinked.any():
        return matrix
    return DistanceMatrix(tuple(names), np.where(unlinked, _square(len(names), pairs, distances), values)).estimated()


def _square(count: int, pairs: Pairs, values: Floats) -> Floats:
    """A pair that is listed one way only holds for both."""
    square, (first, second) = np.zeros(count * count), pairs.T
    square[second * count + first] = values
    square[first * count + second] = values
    return square.reshape(count, count)
