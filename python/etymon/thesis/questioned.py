"""The thesis's experiment (4.6): do the word pairs that the source questions fit a pair model worse than the rest?"""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple, Unpack

import numpy as np

from etymon.models.training import ModelKeywords, ModelOptions, Trainer, spelt_out
from etymon.recipes import recorded
from etymon.results import Provenance, Row, Tabular
from etymon.wordlist import Word, Wordlist


class RankedPair(NamedTuple):
    """Two cognate words, and their normalised compression distance under a model of all the other pairs."""

    source: Word
    target: Word
    ncd: float

    @property
    def questioned(self) -> bool:
        """Whether a word has a mark, unless both have the same indexed one, which questions them only together."""
        first, second = self.source.form.doubt, self.target.form.doubt
        return first != second or first == "?"


@dataclass(frozen=True, repr=False)
class PairRanking(Tabular):
    """The word pairs of two languages, the closest first."""

    source: str
    target: str
    pairs: tuple[RankedPair, ...]
    provenance: Provenance

    def __repr__(self) -> str:
        return f"<PairRanking {self.source} : {self.target}, {len(self.pairs)} word pairs>"

    @cached_property
    def curve(self) -> tuple[float, ...]:
        """The number of questioned pairs among the first 0, 1, 2, ... pairs. Equally distant pairs share theirs."""
        counts = [0.0]
        for _, tied in groupby(self.pairs, lambda pair: round(pair.ncd, 9)):
            marks, before = [pair.questioned for pair in tied], counts[-1]
            counts += [before + sum(marks) * k / len(marks) for k in range(1, len(marks) + 1)]
        return tuple(counts)

    @property
    def area(self) -> float | None:
        """The area under `curve` in the unit square, or None if no pair is questioned.

        It is 0.5 by chance, and less if the questioned pairs gather among the distant ones.
        """
        questioned = self.curve[-1]
        return (sum(self.curve) - questioned / 2) / (questioned * len(self.pairs)) if questioned else None

    def rows(self) -> list[Row]:
        return [
            {
                "RANK": rank,
                "NCD": round(pair.ncd, 4),
                "SET": pair.source.set,
                "SOURCE_ID": pair.source.form.id,
                "TARGET_ID": pair.target.form.id,
                "SOURCE": " ".join(pair.source.segments),
                "TARGET": " ".join(pair.target.segments),
                "QUESTIONED": pair.questioned,
                "CUMULATIVE": round(self.curve[rank], 4),
            }
            for rank, pair in enumerate(self.pairs, 1)
        ]


@recorded
@spelt_out
def rank_pairs(
    wordlist: Wordlist,
    source: str,
    target: str,
    **keywords: Unpack[ModelKeywords],
) -> PairRanking:
    """Rank two languages' cognates by their NCD, each pair left out of the counts. See `ModelOptions`."""
    options = ModelOptions(**keywords)
    words = wordlist.cognate_words(source, target)
    distances = Trainer(wordlist, options).word_ncds(wordlist.language_id(source), wordlist.language_id(target))
    pairs = tuple(
        RankedPair(words[k][0], words[k][1], float(distances[k])) for k in np.argsort(distances, kind="stable")
    )
    return PairRanking(source, target, pairs, options.provenance())
