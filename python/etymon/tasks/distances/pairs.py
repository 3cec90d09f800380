"""Running a measure over all pairs of languages: in batches, on threads or a cluster, and resumably."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from etymon.parallel import Runner
from etymon.phylo.matrix import Floats
from etymon.results import Progress

Pairs: TypeAlias = NDArray[np.intp]
"""A row for each pair of languages: the ids of its source and its target."""

_LEAST_BATCHES = 64  # so that a small family keeps all threads busy


class PairMeasure(Protocol):
    """All that a worker needs. It can be pickled, and threads can share it."""

    symmetric: bool
    batch: int
    """The pairs that take about a twentieth of a second."""
    min_overlap: int

    def __call__(self, pairs: Pairs) -> Floats:
        """A row for each pair: its overlap, its cognates, and its distance in each sample."""


class Measured(NamedTuple):
    """One row for each pair; `resampled` has a column for each resample."""

    pairs: Pairs
    overlaps: Floats
    cognates: Floats
    distances: Floats
    resampled: NDArray[np.float32]


def measure_pairs(
    measure: PairMeasure, names: Sequence[str], samples: int, runner: Runner, progress: Progress | None
) -> Measured:
    """Measure each pair once, with the first in order of name as its source, or in both directions."""
    by_name = np.array(sorted(range(len(names)), key=names.__getitem__))
    pairs = by_name[np.column_stack(np.triu_indices(len(names), 1))]
    if not measure.symmetric:
        pairs = np.vstack([pairs, pairs[:, ::-1]])
    size = max(1, min(measure.batch, len(pairs) // _LEAST_BATCHES))
    spans = [slice(start, start + size) for start in range(0, len(pairs), size)]
    firsts, resampled = np.empty((len(pairs), 3)), np.empty((len(pairs), samples - 1), np.float32, "F")
    for batch, rows in runner.arrays(measure, [pairs[span] for span in spans], (measure, tuple(names), size), progress):
        firsts[spans[batch]], resampled[spans[batch]] = rows[:, :3], rows[:, 3:]
    return Measured(pairs, firsts[:, 0], firsts[:, 1], firsts[:, 2], resampled)
