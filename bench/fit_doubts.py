"""Tune the constants of `etymon doubts` on planted swaps, and judge them on each family left out in turn.

    python bench/fit_doubts.py FOLDER... [--family NAME,NAME]...

Each FOLDER holds LingPy wordlists with whole-word cognate sets. One word in 20 is swapped for another word of its
language; the score is the share of swapped words among as many top suspects. Each constant is tried at half and at
twice the package's value, on its own.
"""

import argparse
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean

import numpy as np

import etymon
from etymon.tasks.doubts.fits import CONSTANTS, word_fits

FACTORS = (0.5, 2.0)
MARGIN = 0.003  # what a value must gain in the mean precision to replace the package's
SWAPPED = 0.05
SMALLEST_SET = 3  # in a set of two, nothing tells which word is at fault


class Planted:
    """A wordlist with swapped words, aligned, and the precision with each value tried."""

    def __init__(self, path: Path, family: str, seed: int) -> None:
        self.name, self.family = path.stem, family
        wordlist, rng = etymon.read(path), np.random.default_rng(seed)
        words, corpus = wordlist.encoded.words, wordlist.encoded.corpus
        sets, languages = corpus.sets, corpus.languages
        self.eligible = (sets >= 0) & (np.bincount(sets + 1)[sets + 1] >= SMALLEST_SET)
        self.swapped = np.zeros_like(self.eligible)
        self.swapped[rng.choice(np.flatnonzero(self.eligible), int(SWAPPED * self.eligible.sum()), replace=False)] = 1
        forms = [word.form for word in words]
        for w in np.flatnonzero(self.swapped):
            other = words[rng.choice(np.flatnonzero((languages == languages[w]) & (sets != sets[w])))]
            forms[w] = forms[w]._replace(segments=other.segments)
        self.alignments = etymon.align(replace(wordlist, forms=tuple(forms)), fixed=None)
        self.ids = [form.id for form in forms]
        self.shipped = self.precision({})
        changes = [(name, value * factor) for name, value in CONSTANTS.items() for factor in FACTORS]
        self.tried = {(name, value): self.precision({name: value}) for name, value in changes}

    def precision(self, changes: Mapping[str, float]) -> float:
        words = self.alignments.wordlist.encoded.words
        bits = {words[fit.word].form.id: fit.bits for fit in word_fits(self.alignments, {**CONSTANTS, **changes})}
        eligible = np.flatnonzero(self.eligible)
        ranked = eligible[np.argsort([-bits[self.ids[w]] for w in eligible], kind="stable")]
        return float(self.swapped[ranked[: self.swapped.sum()]].mean())


def choose(lists: Sequence[Planted]) -> dict[str, float]:
    """The changes that gain on these wordlists."""
    gains = {change: mean(one.tried[change] - one.shipped for one in lists) for change in lists[0].tried}
    return dict(change for change in sorted(gains, key=gains.__getitem__) if gains[change] > MARGIN)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--family", action="append", default=[], help="the wordlists of one family, by name")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    families = {name: names for names in arguments.family for name in names.split(",")}
    paths = [path for folder in arguments.folders for path in sorted(folder.glob("*.tsv"))]
    lists = [Planted(path, families.get(path.stem, path.stem), arguments.seed) for path in paths]
    print("Changes that gain on all families:", choose(lists) or "none")
    print(f"{'wordlist':24} shipped left out")
    scores = []
    for one in lists:
        changes = choose([other for other in lists if other.family != one.family])
        scores.append((one.shipped, one.precision(changes)))
        print(f"{one.name:24}", *(f"{score:7.4f}" for score in scores[-1]), changes or "", flush=True)
    print(f"{'mean':24}", *(f"{mean(column):7.4f}" for column in zip(*scores, strict=True)))


if __name__ == "__main__":
    main()
