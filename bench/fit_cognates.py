"""Fit the cognate detector's calibration to wordlists with gold sets, and score it with each family left out.

    python bench/fit_cognates.py FOLDER... [--family NAME,NAME]... [--write]

Each step's network is fitted to clues made by the earlier steps, which had not seen that family either.
"""

import argparse
import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from statistics import mean

import numpy as np
from cognates import b_cubed, gold_labels, read_folders

import etymon
from etymon.tasks.cognates import methods
from etymon.tasks.cognates.calibration import CALIBRATION_FILE, Calibration, Network, probability
from etymon.tasks.cognates.candidates import Floats
from etymon.tasks.cognates.detector import Judge
from etymon.tasks.cognates.units import Units

HIDDEN = 12
DECAY = 1e-3
STEPS, BATCH, RATE = 3000, 512, 0.02
PAIRS_A_WORDLIST, PAIRS_A_PART = 15_000, 1500


class Example:
    """A wordlist with gold sets, on its way through the detector's steps."""

    def __init__(self, wordlist: etymon.Wordlist, family: str, pairs: int) -> None:
        self.family = family
        self.units = Units(wordlist, partial=False, keep=False)
        self.gold = gold_labels(self.units)
        self.detector = methods.detector_for(self.units, jobs=1)
        candidates = self.units.candidates
        # B-cubed weighs words, not pairs: a pair counts by 1 over the size of its concept.
        sizes = np.diff(candidates.word_starts)
        shares = 1 / np.repeat(sizes, np.diff(candidates.pair_starts))
        self.sample = np.random.default_rng(1).choice(len(candidates), pairs, p=shares / shares.sum())
        self.cognate = (self.gold[candidates.first] == self.gold[candidates.second])[self.sample].astype(np.float32)
        self.log_odds = np.empty(0, np.float32)

    def clues(self, step: str) -> Floats:
        if step == "resemblance":
            return self.detector.resemblance(np.asarray)
        run: Callable[[Floats, Judge], Floats] = getattr(self.detector, step)
        return run(self.log_odds, np.asarray)

    def score(self) -> float:
        groups = methods.grouped(self.units, probability(self.log_odds), methods.THRESHOLDS[methods.MDL])
        return b_cubed(self.gold, groups.labels)


def parts(wordlist: etymon.Wordlist) -> Iterator[etymon.Wordlist]:
    """The wordlist with few languages or few concepts, so that small data is calibrated too."""
    random = np.random.default_rng(1)
    concepts = sorted({form.concept for form in wordlist.forms})
    for languages, meanings in ((2, 1000), (2, 40), (4, 1000), (5, 15), (12, 30), (40, 6), (40, 2), (100, 1)):
        chosen = {*random.permutation(wordlist.languages)[:languages]}
        asked = {*random.permutation(concepts)[:meanings]}
        yield replace(wordlist, forms=tuple(f for f in wordlist.forms if f.language in chosen and f.concept in asked))


def train(clues: Floats, cognate: Floats) -> Network:
    """Minimise the code length of the judgements, with weight decay, by Adam on standardised clues."""
    random = np.random.default_rng(1)
    order = random.permutation(len(clues))
    centre, spread = clues.mean(axis=0), clues.std(axis=0) + 1e-3
    inputs, targets, width = ((clues - centre) / spread)[order], cognate[order], clues.shape[1]
    starts = (random.normal(0, width**-0.5, (width, HIDDEN)), np.zeros(HIDDEN), random.normal(0, 0.1, HIDDEN))
    net = Network(*(part.astype(np.float32) for part in (*starts, np.zeros(width), np.zeros(1))))
    means, squares = ([np.zeros_like(part) for part in net] for _ in range(2))
    for step in range(STEPS):
        start = step * BATCH % (len(inputs) - BATCH)
        x = inputs[start : start + BATCH]
        error = (probability(net.judge(x)) - targets[start : start + BATCH]) / BATCH
        hidden = np.maximum(x @ net.inner + net.inner_bias, 0)
        back = error[:, None] * net.outer * (hidden > 0)
        slopes = (
            x.T @ back + DECAY * net.inner,
            back.sum(axis=0),
            error @ hidden + DECAY * net.outer,
            error @ x + DECAY * net.direct,
            error.sum(keepdims=True),
        )
        for part, slope, average, square in zip(net, slopes, means, squares, strict=True):
            average += 0.1 * (slope - average)
            square += 0.01 * (slope**2 - square)
            part -= RATE * (1 - step / STEPS) * average / (np.sqrt(square) + 1e-6)
    inner, direct = net.inner / spread[:, None], net.direct / spread
    return Network(inner, net.inner_bias - centre @ inner, net.outer, direct, net.bias - centre @ direct)


def fit_step(step: str, examples: list[Example]) -> Network:
    """Take each example through a step fitted without its family, and return the step fitted to all."""
    clues = {example: example.clues(step) for example in examples}

    def without(family: str) -> Network:
        others = [example for example in examples if example.family != family]
        rows = np.concatenate([clues[example][example.sample] for example in others])
        return train(rows, np.concatenate([example.cognate for example in others]))

    networks = {family: without(family) for family in {example.family for example in examples}}
    for example in examples:
        example.log_odds = networks[example.family].judge(clues[example])
    return without("")


def write(calibration: Calibration, names: list[str]) -> None:
    lines = [f'"fitted to": {json.dumps(names)}']
    for step, network in calibration._asdict().items():
        rounded = {name: part.astype(float).round(5).tolist() for name, part in network._asdict().items()}
        lines.append(f'"{step}": {json.dumps(rounded)}')
    CALIBRATION_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--family", action="append", default=[], help="wordlists that are left out together")
    parser.add_argument("--write", action="store_true", help="replace the package's calibration")
    arguments = parser.parse_args()
    wordlists = read_folders(arguments.folders)
    families = {name: family for family in arguments.family for name in family.split(",")}
    whole = {name: Example(data, families.get(name, name), PAIRS_A_WORDLIST) for name, data in wordlists.items()}
    small = [Example(part, whole[name].family, PAIRS_A_PART) for name in whole for part in parts(wordlists[name])]
    calibration = Calibration(*(fit_step(step, [*whole.values(), *small]) for step in Calibration._fields))
    scores = {name: example.score() for name, example in whole.items()}
    scores |= {"mean": mean(scores.values()), "mean of small parts": mean(example.score() for example in small)}
    for name, value in scores.items():
        print(f"{name:24}{value:.4f}")
    if arguments.write:
        write(calibration, list(wordlists))


if __name__ == "__main__":
    main()
