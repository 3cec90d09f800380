"""B-cubed F of the sets that the classic measures give. Left out, a wordlist takes the others' best threshold."""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean

import numpy as np

import etymon
from etymon.tasks.cognates import classic, methods
from tables import Table
from training.cognates import Gold
from training.data import files, read

THRESHOLDS = [step / 20 for step in range(2, 20)]


def scores(gold: Gold, method: str, thresholds: list[float]) -> list[float]:
    scorer = classic.scorer_for(gold.units, etymon.Measure(method))
    similarities = classic.similarities(gold.units, scorer)
    groups = ((methods.grouped(gold.units, similarities, threshold), threshold) for threshold in thresholds)
    return [gold.b_cubed(classic.across_meanings(gold.units, scorer, *group).labels) for group in groups]


def tables(data: Path, left_out: bool) -> Iterator[Table]:
    golds = {name: Gold(name, read(path)) for name, path in files(data, "cognates/*.tsv").items()}
    rows = []
    for method in (method for method in methods.THRESHOLDS if method != methods.MDL):
        tried = [methods.THRESHOLDS[method], *THRESHOLDS * left_out]
        found = np.array([scores(gold, method, tried) for gold in golds.values()])
        total = found.sum(axis=0)
        others = [mean(row[(total - row).argmax()] for row in found), str(tried[total.argmax()])]
        rows.append([f"`{method}`", *found[:, 0], found[:, 0].mean(), *others * left_out])
    yield Table(["Method", *golds, "Mean", *["Left out", "Best threshold"] * left_out], rows, means=False)
