"""The edit distance of predicted words over the longer length; and how often they are right, by their probability."""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

import etymon
from etymon.tasks.predict.training_data import TrainingData
from etymon.tasks.predict.weights import PredictionNetworks, fitted_networks
from tables import Table
from training.data import family, files, folds, read
from training.prediction import fit

FOLDS = 3
SHARES = {"0.10": "10% withheld", "0.50": "50% withheld"}
BINS = (0.1, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95)


class Outcome(NamedTuple):
    language: str
    error: float
    probability: float


def outcomes(folder: Path, share: str, networks: PredictionNetworks) -> list[Outcome]:
    training, test, solutions = (read(folder / f"{part}-{share}.tsv") for part in ("training", "test", "solutions"))
    truths = {(form.sets[0].set, form.language): form.segments for form in solutions.forms}
    predictor = etymon.Predictor(TrainingData.of(etymon.align(training)), networks=networks)
    return [
        Outcome(p.language, Levenshtein.normalized_distance(p.segments, truths[p.set, p.language]), p.probability or 0)
        for p in predictor.fill(test, cells=truths)
    ]


def error(found: list[Outcome]) -> float:
    """Each language counts alike."""
    return mean(mean(o.error for o in found if o.language == name) for name in {o.language for o in found})


def calibration(found: list[Outcome]) -> list[list[float]]:
    """For each bin, the mean probability given and the share of right answers."""
    given, right = np.array([(outcome.probability, outcome.error == 0) for outcome in found]).T
    bins = np.digitize(given, BINS)
    return [[values[bins == k].mean() for k in np.unique(bins)] for values in (given, right)]


def tables(data: Path, left_out: bool) -> Iterator[Table]:
    folders = files(data, "reflexes/*")
    weights = {"": dict.fromkeys(folders, fitted_networks())}
    if left_out:
        fits = [(fold, fit(data, fold)) for fold in folds(folders, FOLDS)]
        weights[", left out"] = {name: own for fold, own in fits for name in folders if family(name) in fold}
    columns = {
        label + kind: [outcomes(folder, share, networks[name]) for name, folder in folders.items()]
        for share, label in SHARES.items()
        for kind, networks in weights.items()
    }
    yield Table(["Data", *columns], list(zip(folders, *(map(error, own) for own in columns.values()), strict=True)))
    for label in (label + [*weights][-1] for label in SHARES.values()):
        pooled = [outcome for own in columns[label] for outcome in own]
        given, right = ([f"{value:.2f}" for value in row] for row in calibration(pooled))
        yield Table(["Given", *given], [[label, *right]], means=False)
