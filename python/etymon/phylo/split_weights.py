"""Non-negative least-squares weights of the splits of a circular order, without their design matrix.

With the languages in that order, ``weights[stop, start]`` belongs to the split of ``range(start, stop)`` from the rest;
the last language is always among the rest. Distances and their sums across splits come from cumulative sums in O(n²),
and an active-set method solves exactly for the few splits that have weight.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from etymon import _core
from etymon.phylo.matrix import Floats

Cells: TypeAlias = NDArray[np.intp]  # rising places in the flattened weights

_ROUNDING = 1e-5  # a relative misfit that the decimals of a file can cause
_CUTOFF = 1.01e-6  # the weight that rounding to six decimals can give a split
_FLAT = 1e-13  # a slope this small, relative to the largest sum of distances, is rounding error
_WORK = 150  # the multiplications allowed, over n³: far more than noisy trees need
_WORK_BOUNDS = 2e10, 2e11


class SplitWeights(NamedTuple):
    weights: Floats
    misfit: float  # the sum of squared residuals over that of squared distances
    optimal: bool


def split_weights(distances: Floats) -> SplitWeights:
    """The weights that fit best. Only distances that need tens of thousands of splits stop short of optimal."""
    total = float(np.square(distances).sum()) or 1.0
    exact = _exact_weights(distances)
    exact[exact <= max(-2 * exact.min(), min(_CUTOFF, _ROUNDING * distances.max()), _FLAT * distances.max())] = 0
    exact_misfit = float(np.square(distances - path_lengths(exact)).sum()) / total
    if exact_misfit <= _ROUNDING**2:
        return SplitWeights(exact, exact_misfit, True)
    search = _ActiveSet(distances)
    while search.work_left > 0 and search.improve():
        pass
    found = SplitWeights(search.weights, search.squares / total, search.work_left > 0)
    return found if found.misfit <= exact_misfit else SplitWeights(exact, exact_misfit, False)


def path_lengths(weights: Floats) -> Floats:
    """The distances that splits imply: two languages are parted by the splits with just one end between them."""
    lengths = _across(weights + weights.T)
    return lengths + lengths.T


def _sums_across(distances: Floats) -> Floats:
    """For each split, the sum of the distances from its languages to the rest."""
    return _across(np.pad(distances, (1, 0)))[:-1, :-1]


def _across(matrix: Floats) -> Floats:
    """For i > j, the sum of a symmetric matrix over the rows in (j, i] and the columns outside it."""
    corner = matrix.cumsum(1).cumsum(0)
    rows, square = corner[:, -1].copy(), corner.diagonal().copy()
    corner *= 2
    corner += (rows - square)[:, None]
    corner -= rows + square
    return np.tril(corner, -1)


def _exact_weights(distances: Floats) -> Floats:
    """The weights, of either sign, that give the distances exactly (Chepoi and Fichet 1998)."""
    steps = distances - np.roll(distances, 1, axis=0)
    return np.tril(steps - np.roll(steps, 1, axis=1), -1) / 2


class _ActiveSet:
    """Lawson and Hanson's method, with many splits entering and leaving at a time."""

    def __init__(self, distances: Floats) -> None:
        self.distances, self.size = distances, len(distances)
        self.sums = _sums_across(distances)
        self.weights, self.residuals, self.squares = np.zeros_like(distances), distances, float("inf")
        self.work_left = float(np.clip(_WORK * self.size**3, *_WORK_BOUNDS))
        alone = np.arange(1, self.size) * (self.size + 1) - 1
        self._accept(*self._drop_negative(np.union1d(alone, [(self.size - 1) * self.size])))

    def improve(self) -> bool:
        """Let in the splits where the misfit falls most steeply; false if there are none."""
        entering = self._peaks(_sums_across(self.residuals))
        cells = np.union1d(np.flatnonzero(self.weights), entering)
        return len(entering) > 0 and (
            self._accept(*self._drop_negative(cells)) or self._accept(*self._step_back(cells))
        )

    def _peaks(self, slopes: Floats) -> Cells:
        """The unused splits with a greater slope than their neighbours, which would do nearly the same work."""
        slopes[self.weights > 0] = 0
        highest = np.pad(slopes, 1)
        highest = np.maximum(np.maximum(highest[:-2], highest[2:]), highest[1:-1])
        highest = np.maximum(np.maximum(highest[:, :-2], highest[:, 2:]), highest[:, 1:-1])
        cells = np.flatnonzero((slopes >= highest) & (slopes > _FLAT * self.sums.max()))
        sizes = cells // self.size - cells % self.size
        gains = np.square(slopes.flat[cells]) / (sizes * (self.size - sizes))
        return cells[np.argsort(-gains, kind="stable")[: self.size]]

    def _solve(self, cells: Cells) -> Floats:
        solver = _core.SplitSolver(cells % self.size, cells // self.size, self.size)
        self.work_left -= solver.work
        while not solver.advance():
            pass
        return solver.solve(self.sums.flat[cells])

    def _drop_negative(self, cells: Cells) -> tuple[Cells, Floats]:
        """Quick, and nearly always an improvement."""
        while ((values := self._solve(cells)) <= 0).any():
            cells = cells[values > 0]
        return cells, values

    def _step_back(self, cells: Cells) -> tuple[Cells, Floats]:
        """Slow and sure: go towards each solution only until a weight reaches zero."""
        current = self.weights.flat[cells]
        while (falling := (values := self._solve(cells)) <= 0).any() and self.work_left > 0:
            reach = np.where(falling, current / np.maximum(current - values, np.finfo(float).tiny), np.inf)
            stay = reach > reach.min()
            cells, current = cells[stay], (current + reach.min() * (values - current))[stay]
        return cells, current if falling.any() else values

    def _accept(self, cells: Cells, values: Floats) -> bool:
        weights = np.zeros_like(self.weights)
        weights.flat[cells] = np.maximum(values, 0)
        residuals = self.distances - path_lengths(weights)
        if (squares := float(np.square(residuals).sum())) >= self.squares:
            return False
        self.weights, self.residuals, self.squares = weights, residuals, squares
        return True
