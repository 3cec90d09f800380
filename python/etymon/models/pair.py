"""`fit`: the alignments, correspondences and cost of one language pair."""

import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from etymon.errors import InputError
from etymon.models.training import Code, Model, ModelOptions, Search, Trainer
from etymon.results import DEFAULT_SEED, Provenance, Row, Tabular
from etymon.wordlist import GAP, Word, Wordlist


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
    """

    source: str
    target: str
    bits: float
    parts: Mapping[str, float]
    seconds: float
    alignments: tuple[PairAlignment, ...]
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


def fit(
    wordlist: Wordlist,
    source: str,
    target: str,
    *,
    model: Model = "kinds",
    code: Code = "prequential",
    search: Search = "fast",
    restarts: int | None = None,
    seed: int = DEFAULT_SEED,
) -> PairFit:
    """Find the alignments of two languages' cognates that have the shortest code. See `ModelOptions`."""
    options = ModelOptions(model=model, code=code, search=search, restarts=restarts, seed=seed)
    languages = wordlist.language_id(source), wordlist.language_id(target)
    trainer, encoded = Trainer(wordlist, options), wordlist.encoded
    ids = encoded.corpus.cognates(*languages).tolist()
    if not ids:
        raise InputError(f"{source} and {target} share no cognate set", "choose another pair", wordlist.source)

    start = time.perf_counter()
    found = trainer.train(*languages, encoded.corpus.word_pairs(*languages))
    seconds = time.perf_counter() - start

    columns, lengths = found.alignments()
    names = (*encoded.sounds, GAP)  # the gap's id is -1
    upper, lower = (tuple(names[sound] for sound in row) for row in columns.T.tolist())
    alignments = tuple(
        PairAlignment(upper[a:b], lower[a:b], encoded.words[s], encoded.words[t])
        for (a, b), (s, t) in zip(pairwise(accumulate(lengths.tolist(), initial=0)), ids, strict=True)
    )
    return PairFit(source, target, found.bits, found.counts.parts, seconds, alignments, options.provenance())
