"""How much noise a tree endures, alone and after averaging matrices (thesis section 4.3)."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from etymon.errors import InputError
from etymon.parallel import run_all
from etymon.phylo.comparison import inner_splits, split_distance
from etymon.phylo.joining import DEFAULT_METHOD, Method, joined
from etymon.phylo.matrix import MAX_DISTANCE, DistanceMatrix
from etymon.phylo.rooting import pruned
from etymon.phylo.tree import Tree
from etymon.recipes import recorded
from etymon.results import DEFAULT_SEED, Progress, Provenance, Row, Tabular, task_seed

LEAST_LANGUAGES = 5


class NoiseLevel(NamedTuple):
    """Mean split distances to the noise-free tree, with their standard errors, for noise of deviation `sigma`."""

    sigma: float
    perturbed: float
    perturbed_error: float
    averaged: float
    averaged_error: float


@dataclass(frozen=True)
class NoiseExperiment(Tabular):
    """The data of the thesis's figure 13."""

    levels: tuple[NoiseLevel, ...]
    languages: int
    provenance: Provenance = field(default_factory=Provenance)
    notes: tuple[str, ...] = ()

    def rows(self) -> list[Row]:
        return [level._asdict() for level in self.levels]


@recorded
def noise_experiment(
    matrix: DistanceMatrix,
    *,
    sigmas: Sequence[float] | None = None,
    repeats: int = 100,
    method: Method = DEFAULT_METHOD,
    seed: int = DEFAULT_SEED,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> NoiseExperiment:
    """Compare the tree of a matrix with the trees of noisy copies, and with the tree of their average.

    There is one copy for each of the n languages, without that language and with normal noise on every distance.
    Each repeat builds the tree of one copy, in turn. A distance is in n - 2 copies, so the average has noise of
    deviation ``sigma / sqrt(n - 2)``, which is drawn directly.

    Args:
        sigmas: By default eleven levels up to a quarter of the mean distance, as the thesis's 0.2 is of its NCD.
    """
    complete = matrix.complete()
    names, count = complete.names, len(complete)
    if count < LEAST_LANGUAGES:
        raise InputError(f"the noise experiment has {count} languages", f"give at least {LEAST_LANGUAGES}")
    if sigmas is None:
        sigmas = np.linspace(0, float(f"{complete.values.sum() / (count * (count - 1)) / 4:.1g}"), 11).tolist()
    if repeats < 1 or not len(sigmas) or not all(0 <= sigma <= MAX_DISTANCE for sigma in sigmas):
        raise InputError("there is nothing to try", "give at least one repeat, and deviations from 0 up")
    gold = joined(complete, method)

    def trial(task: tuple[float, int]) -> tuple[float, float]:
        sigma, repeat = task
        random = np.random.default_rng(task_seed(seed, "noise", str(repeat)))

        def error(clean: DistanceMatrix, reference: Tree, deviation: float) -> float:
            noise = np.triu(random.normal(0, deviation, clean.values.shape), 1)
            noisy = DistanceMatrix(clean.names, np.maximum(clean.values + noise + noise.T, 0))
            return split_distance(inner_splits(joined(noisy, method)), inner_splits(reference))

        left_out = repeat * count // repeats
        rest = names[:left_out] + names[left_out + 1 :]
        perturbed = error(complete.select(rest), pruned(gold, rest), sigma)
        return perturbed, error(complete, gold, sigma / (count - 2) ** 0.5)

    tasks = [(sigma, repeat) for sigma in sigmas for repeat in range(repeats)]
    errors = np.reshape(run_all(trial, tasks, jobs=jobs, progress=progress), (len(sigmas), repeats, 2))
    means, spreads = errors.mean(1).tolist(), (errors.std(1) / max(repeats - 1, 1) ** 0.5).tolist()
    levels = (NoiseLevel(float(s), m[0], e[0], m[1], e[1]) for s, m, e in zip(sigmas, means, spreads, strict=True))
    options = {**matrix.provenance.options, "method": method, "repeats": repeats}
    return NoiseExperiment(tuple(levels), count, Provenance(options, seed), complete.notes)
