"""Fitting the family model's weights and constants to gold alignments.

The weights are those of a conditional random field. The core's lattice gives its gradient, as expected counts.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from statistics import mean

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse

from etymon import _core
from etymon.tasks.align import terms
from etymon.tasks.align.family import LEARNING, learn, learning
from etymon.tasks.align.prior import WEIGHTS_FILE, SoundPrior, fitted_weights, sound_prior
from training.data import files
from training.gold_alignments import Gold

# How far a weight is expected to lie from START: the standard deviation, by the part of its name before "=".
SPREAD = 0.6
SPREADS = {
    **dict.fromkeys(("roles", "kinds after", "kinds before"), 0.25),
    **dict.fromkeys(("gap role", "gap after", "gap before", "gap of", "gap kind", "gaps in"), 0.25),
    **dict.fromkeys(("before", "gap in", "classes", "manners", "weights", "gap class"), 0.3),
}
# The values tried for each constant. The first stands unless another gains MARGIN in the mean perfect share.
CONSTANTS = {
    "constant=class power": (1.0, 0.7, 0.4),
    "constant=class strength": (0.3, 1.0),
    "constant=sound power": (0.6, 0.3),
    "constant=gap power": (0.3, 0.0, 0.6),
    "constant=gap weight": (0.6, 0.45, 0.75),
    "constant=column bonus": (0.25, 0.1, 0.4),
}
MARGIN = 0.002
FAMILY_SETS = 50
ITERATIONS = 40
SMALLEST_WEIGHT = 0.005

# What is believed without gold. It decides what the gold has too little of: boundaries, unknown symbols, rare changes.
START = {
    "identical": 1.0,
    "consonants same class": 1.5,
    "vowels same class": 0.5,
    "unknown same base": 2.0,
    "place apart": -1.0,
    "sonority apart": -1.0,
    **{f"path={name}": 1.0 for name in terms.PATHS},
    "path=lenition": 1.5,
    "gap": -1.5,
    "types=vowel : vowel": 1.0,
    "gap at=seam : middle": -6.0,
    "types=consonant : vowel": -3.0,
    "types=tone : tone": 2.0,
    "types=boundary : boundary": 2.0,
    "types=consonant : unknown": -1.0,
    "types=unknown : vowel": -1.0,
    "types=boundary : tone": -12.0,
    **{f"types=boundary : {other}": -12.0 for other in ("consonant", "unknown", "vowel")},
    **{f"types={pair}": -12.0 for pair in ("consonant : tone", "tone : unknown", "tone : vowel")},
}


class Design:
    """A family's five tables, end to end, as a linear function of the weights."""

    def __init__(self, gold: Gold, ids: dict[str, int]) -> None:
        """`ids` numbers the weights, and gains those that this family is the first to use."""
        self.gold = gold
        corpus = gold.corpus
        in_set = np.zeros((corpus.set_count, len(gold.sounds.texts)), np.float32)
        in_set[np.repeat(corpus.sets, corpus.lengths), corpus.sounds] = 1
        groups = (
            (terms.match_terms(gold.sounds.phonetics), in_set.T @ in_set > 0),  # other sounds never meet
            (terms.gap_terms(gold.sounds.phonetics), True),
            (terms.role_match_terms(), True),
            (terms.role_gap_terms(), True),
            (terms.run_terms(), True),
        )
        self.shapes: list[tuple[int, ...]] = []
        size, entries = 0, []
        for group, used in groups:
            for term in group:
                columns = np.array([ids.setdefault(name, len(ids)) for name in term.names])[term.ids]
                columns, values = np.broadcast_arrays(term.spread(columns), term.spread(term.value) * used)
                cells = np.flatnonzero(values)
                entries.append((values.ravel()[cells].astype(float), cells + size, columns.ravel()[cells]))
            self.shapes.append(values.shape)
            size += values.size
        values, rows, columns = (np.concatenate(part) for part in zip(*entries, strict=True))
        self.matrix = sparse.csr_array((values, (rows, columns)), shape=(size, len(ids)))

    def likelihood(self, weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        """The log probability of the gold, and its gradient by the cells of the tables."""
        cells = (self.matrix @ weights[: self.matrix.shape[1]]).clip(-50, 50)
        parts = np.split(cells, np.cumsum([np.prod(shape) for shape in self.shapes])[:-1])
        prior = SoundPrior(self.gold.sounds, *map(np.reshape, parts, self.shapes))
        model = _core.FamilyModel(self.gold.corpus, prior.core, self.gold.columns, LEARNING)
        value, gradient = model.fixed_likelihood()
        return value, np.concatenate([table.ravel() for table in gradient])


def fit_weights(designs: Sequence[Design], names: Sequence[str]) -> dict[str, float]:
    """The weights of a conditional random field. Every family counts as FAMILY_SETS sets."""
    shares = [FAMILY_SETS / design.gold.corpus.set_count for design in designs]
    start = np.array([START.get(name, 0.0) for name in names])
    penalty = np.array([SPREADS.get(name.partition("=")[0], SPREAD) ** -2.0 for name in names])
    curvature = penalty.copy()  # roughly; it evens out the optimiser's steps
    for design, share in zip(designs, shares, strict=True):
        curvature[: design.matrix.shape[1]] += share * 0.3 * (np.abs(design.likelihood(start)[1]) @ design.matrix)
    scale = curvature**-0.5

    def cost(steps: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        change = steps * scale
        total, slope = float(penalty @ change**2) / 2, penalty * change
        for design, share in zip(designs, shares, strict=True):
            value, gradient = design.likelihood(start + change)
            total -= share * value
            slope[: design.matrix.shape[1]] -= share * (gradient @ design.matrix)
        return total, slope * scale

    found = optimize.minimize(cost, np.zeros(len(names)), jac=True, method="L-BFGS-B", options={"maxiter": ITERATIONS})
    weights = zip(names, (start + found.x * scale).tolist(), strict=True)
    return {name: round(weight, 3) for name, weight in sorted(weights) if abs(weight) >= SMALLEST_WEIGHT}


def judge(gold: Gold, weights: Mapping[str, float]) -> float:
    """The perfect share of `etymon align` with these weights."""
    model = _core.FamilyModel(gold.corpus, sound_prior(gold.sounds, weights).core, [], learning(weights))
    return gold.perfect(learn(model, gold.corpus).align(0, gold.corpus.set_count))


def choose_constants(families: Sequence[Gold], weights: Mapping[str, float]) -> dict[str, float]:
    """`weights` with the constants that align these families best, tried one at a time."""

    def score(candidate: Mapping[str, float]) -> float:
        return mean(judge(gold, candidate) for gold in families)

    chosen = {**weights, **{name: values[0] for name, values in CONSTANTS.items()}}
    best = score(chosen)
    for name, values in CONSTANTS.items():
        for value in values[1:]:
            if (found := score(chosen | {name: value})) > best + MARGIN:
                chosen[name], best = value, found
    return chosen


@cache
def designs(data: Path) -> tuple[list[Design], list[str]]:
    """One for each family, and the names of the weights."""
    ids = {name: k for k, name in enumerate(START)}
    return [Design(Gold.read(path), ids) for path in files(data, "alignment/*.tsv").values()], list(ids)


def fit(data: Path, without: str = "") -> dict[str, float]:
    families, names = designs(data)
    used = [design for design in families if design.gold.name != without]
    return choose_constants([design.gold for design in used], fit_weights(used, names))


def refit(data: Path) -> None:
    names = ", ".join(design.gold.name for design in designs(data)[0])
    lines = (f"{name}\t{value}\n" for name, value in fit(data).items())
    WEIGHTS_FILE.write_text(f"# Fitted by bench/refit.py to the gold alignments of {names}.\n{''.join(lines)}", "utf-8")
    fitted_weights.cache_clear()
