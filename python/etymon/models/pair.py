"""`fit`: the alignments, correspondences and cost of one language pair."""

import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Unpack

from etymon.models.fitted import PairModel
from etymon.models.training import ModelKeywords, ModelOptions, Trainer, spelt_out
from etymon.recipes import recorded
from etymon.results import Provenance, Row, Tabular
from etymon.wordlist import Word, Wordlist


class PairAlignment(NamedTuple):
    """Two cognate words as rows of one length, with ``-`` for a gap."""

    source: tuple[str, ...]
    target: tuple[str, ...]
    source_word: Word
    target_word: Word


class Correspondence(NamedTuple):
    """How many columns pair a source sound with a target sound; either may be the gap."""

    source: str
    target: str
    columns: int


@dataclass(frozen=True, repr=False)
class PairFit(Tabular):
    """A fitted model of two languages. Its rows are the alignments.

    Attributes:
        bits: The length of the code for all the word pairs.
        parts: `bits` split by what they describe.
        seconds: The wall time of training, on one thread.
        model: What was learned: its trees, and the means to align, score and impute new words.
    """

    source: str
    target: str
    bits: float
    parts: Mapping[str, float]
    seconds: float
    alignments: tuple[PairAlignment, ...]
    model: PairModel
    provenance: Provenance

    def __repr__(self) -> str:
        return f"<PairFit {self.source} : {self.target}, {len(self.alignments)} word pairs in {self.bits:.1f} bits>"

    @cached_property
    def correspondences(self) -> tuple[Correspondence, ...]:
        """The correspondence table, the most frequent first."""
        counts = Counter(column for pair in self.alignments for column in zip(pair.source, pair.target, strict=True))
        return tuple(Correspondence(*column, n) for column, n in sorted(counts.items(), key=lambda c: (-c[1], c[0])))

    def rows(self) -> list[Row]:
        return [
            {
                "set": pair.source_word.set,
                "source_id": pair.source_word.form.id,
                "target_id": pair.target_word.form.id,
                "source": " ".join(pair.source),
                "target": " ".join(pair.target),
            }
            for pair in self.alignments
        ]


@recorded
@spelt_out
def fit(
    wordlist: Wordlist,
    source: str,
    target: str,
    **keywords: Unpack[ModelKeywords],
) -> PairFit:
    """Find the alignments of two languages' cognates that have the shortest code. See `ModelOptions`."""
    options = ModelOptions(**keywords)
    trainer, words = Trainer(wordlist, options), wordlist.cognate_words(source, target)
    start = time.perf_counter()
    found = trainer.train(wordlist.language_id(source), wordlist.language_id(target))
    seconds = time.perf_counter() - start

    rows = trainer.alphabet.spelt(*found.alignments())
    alignments = tuple(PairAlignment(*row, *pair) for row, pair in zip(rows, words, strict=True))
    fitted = PairModel(source, target, options, trainer.alphabet, found, options.provenance())
    return PairFit(source, target, found.bits, found.parts, seconds, alignments, fitted, fitted.provenance)
