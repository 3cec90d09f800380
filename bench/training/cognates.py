"""Fitting the three networks of the cognate detector to wordlists with gold sets.

Each step's network is fitted to features made by the earlier steps, with networks that had not seen that family.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

import etymon
from etymon import _core
from etymon.models.network import network_text
from etymon.numbering import numbered
from etymon.tasks.cognates import methods
from etymon.tasks.cognates.calibration import FEATURES, WEIGHT_FILES, Calibration, fitted_calibration
from etymon.tasks.cognates.candidates import Floats, Ints, probability
from etymon.tasks.cognates.units import Units
from etymon.tasks.evaluate.cognates import cluster_scores
from training import trainer
from training.data import family, files, read
from training.trainer import Examples, Settings

SETTINGS = Settings(steps=2000, batch=512, rate=0.02, hidden=12, penalty=1e-3, standardise=True)
PAIRS_A_WORDLIST, PAIRS_A_PART = 15_000, 1500
# Those of the wordlists for trees that are fitted to. With all of them, families that are left out do worse.
OF_TREES = ("felekesemitic", "iecor", "robinsonap", "savelyevturkic", "uralex")
# The languages and concepts of the parts of a wordlist that are learned from too, so that small data is calibrated.
PARTS = ((2, 1000), (2, 40), (4, 1000), (5, 15), (12, 30), (40, 6), (40, 2), (100, 1))


class Gold:
    """A wordlist with gold sets, and the log odds of its pairs on their way through the detector's steps."""

    def __init__(self, name: str, wordlist: etymon.Wordlist) -> None:
        self.family = family(name)
        blind = replace(wordlist, forms=tuple(form._replace(loan=False) for form in wordlist.forms))
        self.units = Units(blind, partial=False, keep=False)
        forms = (wordlist.forms[unit.form] for unit in self.units.compared)
        self.labels = numbered([tuple(membership.set for membership in form.sets) or form.id for form in forms])
        self.log_odds = np.empty(0, np.float32)

    def b_cubed(self, found: Ints) -> float:
        return cluster_scores(self.labels.tolist(), found.tolist())["b_cubed_f"]

    def features(self, step: str) -> Floats:
        detector = methods.detector_for(self.units)
        run: Callable[..., Floats] = getattr(detector, step)
        return run(np.asarray) if step == "resemblance" else run(self.log_odds, np.asarray)

    def sample(self, features: Floats, pairs: int) -> Examples:
        """B-cubed weighs words, not pairs: a pair is drawn by 1 over the size of its concept."""
        candidates = self.units.candidates
        shares = 1 / np.repeat(np.diff(candidates.word_starts), np.diff(candidates.pair_starts))
        drawn = np.random.default_rng(1).choice(len(candidates), pairs, p=shares / shares.sum())
        first, second = self.labels[candidates.first[drawn]], self.labels[candidates.second[drawn]]
        return Examples.yes_or_no(features[drawn], first == second)


def wordlists(data: Path) -> dict[str, etymon.Wordlist]:
    paths = files(data, "cognates/*.tsv", *(f"trees/{name}.tsv" for name in OF_TREES))
    return {name: read(path) for name, path in paths.items()}


def parts(name: str, wordlist: etymon.Wordlist) -> Iterator[Gold]:
    random = np.random.default_rng(1)
    concepts = sorted({form.concept for form in wordlist.forms})
    for languages, meanings in PARTS:
        chosen = {*random.permutation(wordlist.languages)[:languages]}
        asked = {*random.permutation(concepts)[:meanings]}
        forms = tuple(form for form in wordlist.forms if form.language in chosen and form.concept in asked)
        if len((part := Gold(name, replace(wordlist, forms=forms))).units.candidates):
            yield part


def fit_step(step: str, names: _core.FeatureNames, pairs: dict[Gold, int]) -> _core.Network:
    """Take each wordlist through a step fitted without its family, and return the step fitted to all."""
    features = {gold: gold.features(step) for gold in pairs}
    samples = {gold: gold.sample(features[gold], count) for gold, count in pairs.items()}

    def fit(without: str) -> _core.Network:
        examples = Examples.joined(sample for gold, sample in samples.items() if gold.family != without)
        return trainer.fit(names, examples, SETTINGS)

    for left_out in {gold.family for gold in pairs}:
        network = fit(left_out)
        for gold in (gold for gold in pairs if gold.family == left_out):
            gold.log_odds = network.scores(features[gold])
    return fit("")


@cache
def fit(data: Path) -> tuple[Calibration, dict[str, float]]:
    """The networks, and the B-cubed F of each wordlist with its family left out."""
    given = wordlists(data)
    whole = {name: Gold(name, wordlist) for name, wordlist in given.items()}
    pairs = dict.fromkeys(whole.values(), PAIRS_A_WORDLIST)
    pairs |= {part: PAIRS_A_PART for name, wordlist in given.items() for part in parts(name, wordlist)}
    steps = zip(Calibration._fields, FEATURES, strict=True)
    calibration = Calibration(*(fit_step(step, names, pairs) for step, names in steps))
    threshold = methods.THRESHOLDS[methods.MDL]
    found = {gold: methods.grouped(gold.units, probability(gold.log_odds), threshold) for gold in whole.values()}
    return calibration, {name: gold.b_cubed(found[gold].labels) for name, gold in whole.items()}


def refit(data: Path) -> None:
    for path, network in zip(WEIGHT_FILES, fit(data)[0], strict=True):
        path.write_text(network_text(network, wordlists(data)), "utf-8")
    fitted_calibration.cache_clear()
