"""Fit the weights of the phonetic prior to gold alignments, and judge them on each family left out in turn.

    python bench/fit_prior.py FOLDER [--judge] [--write]

FOLDER holds one LingPy wordlist for each family, with a gold ALIGNMENT column.
"""

import argparse
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import mean

import numpy as np
from gold_alignments import Gold
from numpy.typing import NDArray
from scipy import optimize, sparse

from etymon import _core
from etymon.alignment import terms
from etymon.alignment.family import LEARNING, learn
from etymon.alignment.prior import WEIGHTS_FILE, SoundPrior, sound_prior

PENALTY = 0.5  # on half the squared distance of the weights from START, against the log probability of a set
ITERATIONS = 150
SMALLEST_WEIGHT = 0.005

# What is believed without gold. It decides what the gold has too little of: boundaries and unknown symbols.
START = {
    "identical": 1.0,
    "consonants same class": 1.5,
    "vowels same class": 0.5,
    "unknown same base": 2.0,
    "place apart": -1.0,
    "sonority apart": -1.0,
    "gap": -1.5,
    "types consonant : vowel": -3.0,
    "types tone : tone": 2.0,
    "types boundary : boundary": 2.0,
    "types consonant : unknown": -1.0,
    "types unknown : vowel": -1.0,
    "types boundary : tone": -12.0,
    **{f"types boundary : {other}": -12.0 for other in ("consonant", "unknown", "vowel")},
    **{f"types {pair}": -12.0 for pair in ("consonant : tone", "tone : unknown", "tone : vowel")},
}


class Design:
    """A family's four tables, end to end, as a linear function of the weights."""

    def __init__(self, gold: Gold, ids: dict[str, int]) -> None:
        self.gold = gold
        groups = (
            terms.match_terms(gold.sounds),
            terms.gap_terms(gold.sounds),
            terms.role_match_terms(),
            terms.role_gap_terms(),
        )
        self.shapes: list[tuple[int, ...]] = []
        self.size = 0
        entries = []
        for group in groups:
            for term in group:
                columns = np.array([ids.setdefault(name, len(ids)) for name in term.names])[term.ids]
                columns, values = np.broadcast_arrays(columns, term.value)
                cells = np.flatnonzero(values)
                entries.append((values.ravel()[cells].astype(float), cells + self.size, columns.ravel()[cells]))
            self.shapes.append(values.shape)
            self.size += values.size
        self.entries = [np.concatenate(part) for part in zip(*entries, strict=True)]

    def matrix(self, weights: int) -> sparse.csr_array:
        values, rows, columns = self.entries
        return sparse.csr_array((values, (rows, columns)), shape=(self.size, weights))

    def likelihood(self, cells: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        """The log probability of the gold under these tables, and its gradient."""
        parts = np.split(cells.clip(-50, 50), np.cumsum([np.prod(shape) for shape in self.shapes])[:-1])
        prior = SoundPrior(self.gold.sounds, *map(np.reshape, parts, self.shapes))
        value, gradient = _core.FamilyModel(
            self.gold.corpus, prior.core, self.gold.columns, LEARNING
        ).fixed_likelihood()
        return value, np.concatenate([table.ravel() for table in gradient])


def fit(families: Sequence[Gold]) -> dict[str, float]:
    """The weights of a conditional random field. A family counts as the square root of its number of sets."""
    ids = {name: k for k, name in enumerate(START)}
    designs = [Design(gold, ids) for gold in families]
    matrices = [design.matrix(len(ids)) for design in designs]
    shares = [10 / gold.corpus.set_count**0.5 for gold in families]
    start = np.array([START.get(name, 0.0) for name in ids])

    def cost(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        total, slope = PENALTY / 2 * float(((weights - start) ** 2).sum()), PENALTY * (weights - start)
        for design, matrix, share in zip(designs, matrices, shares, strict=True):
            value, gradient = design.likelihood(matrix @ weights)
            total, slope = total - share * value, slope - share * (gradient @ matrix)
        return total, slope

    found = optimize.minimize(cost, start, jac=True, method="L-BFGS-B", options={"maxiter": ITERATIONS}).x
    return {name: round(float(found[k]), 3) for name, k in sorted(ids.items()) if abs(found[k]) >= SMALLEST_WEIGHT}


def judge(gold: Gold, weights: Mapping[str, float]) -> float:
    """The perfect share of `etymon align` with these weights."""
    model = _core.FamilyModel(gold.corpus, sound_prior(gold.sounds, weights).core, [], LEARNING)
    return gold.perfect(learn(model, gold.corpus).align(0, gold.corpus.set_count))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--judge", action="store_true", help="also fit without each family, and score that family")
    parser.add_argument("--write", action="store_true", help="replace the package's weights")
    arguments = parser.parse_args()
    families = [Gold.read(path) for path in sorted(arguments.folder.glob("*.tsv"))]
    weights = fit(families)
    if arguments.write:
        head = f"# Fitted by bench/fit_prior.py to the gold alignments of {', '.join(g.name for g in families)}.\n"
        WEIGHTS_FILE.write_text(head + "".join(f"{name}\t{value}\n" for name, value in weights.items()), "utf-8")
    print(f"{'family':24}  fitted" + "  left out" * arguments.judge)
    scores = []
    for gold in families:
        left_out = [fit([other for other in families if other is not gold])] if arguments.judge else []
        scores.append([judge(gold, candidate) for candidate in (weights, *left_out)])
        print(f"{gold.name:24}", *(f"{score:7.4f}" for score in scores[-1]), flush=True)
    print(f"{'mean':24}", *(f"{mean(column):7.4f}" for column in zip(*scores, strict=True)))


if __name__ == "__main__":
    main()
