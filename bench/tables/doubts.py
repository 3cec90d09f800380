"""One word in 20 is swapped for another of its language: the share of swapped words among as many top suspects.

Left out, each constant is tried at half and at twice its value, and the changes that gain on other families are made.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from statistics import mean

import numpy as np

import etymon
from etymon.tasks.doubts.fits import CONSTANTS, word_fits
from tables import Table
from training.data import family, files, read

FACTORS = (0.5, 2.0)
MARGIN = 0.003  # what a value must gain in the mean precision to replace the package's
SWAPPED = 0.05
SMALLEST_SET = 3  # in a set of two, nothing tells which word is at fault


class Planted:
    """A wordlist with swapped words, aligned, and the precision with each value tried."""

    def __init__(self, path: Path) -> None:
        self.name, self.family = path.stem, family(path.stem)
        wordlist, rng = read(path), np.random.default_rng(0)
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

    @cached_property
    def tried(self) -> dict[tuple[str, float], float]:
        changes = [(name, value * factor) for name, value in CONSTANTS.items() for factor in FACTORS]
        return {(name, value): self.precision({name: value}) for name, value in changes}

    def precision(self, changes: Mapping[str, float]) -> float:
        words = self.alignments.wordlist.encoded.words
        fits = word_fits(self.alignments, {**CONSTANTS, **changes})
        bits = {words[w].form.id: own for w, own in zip(fits.words, fits.bits, strict=True)}
        eligible = np.flatnonzero(self.eligible)
        ranked = eligible[np.argsort([-bits[self.ids[w]] for w in eligible], kind="stable")]
        return float(self.swapped[ranked[: self.swapped.sum()]].mean())


def choose(lists: Sequence[Planted]) -> dict[str, float]:
    """The changes that gain on these wordlists."""
    gains = {change: mean(one.tried[change] - one.shipped for one in lists) for change in lists[0].tried}
    return dict(change for change in sorted(gains, key=gains.__getitem__) if gains[change] > MARGIN)


def tables(data: Path, left_out: bool) -> Iterator[Table]:
    lists = [Planted(path) for path in files(data, "doubts/*.tsv", "cognates/*.tsv").values()]
    rows = []
    for one in lists:
        others = [one.precision(choose([other for other in lists if other.family != one.family]))] if left_out else []
        rows.append([one.name, one.shipped, *others])
    yield Table(["Wordlist", "Precision", *["Left out"] * left_out], rows)
    if left_out:
        yield Table(["A change that gains on all", "Value"], list(choose(lists).items()), means=False)
