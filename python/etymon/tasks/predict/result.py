"""Predicted words, their probabilities and the correspondences behind them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from etymon.results import Provenance, Row, Tabular

NO_COGNATE = "the set has no word in another language"
NO_USABLE_COGNATE = "no language with a word in the set shares a set with this language in the data"
UNKNOWN_LANGUAGE = "the data has no such language"

COLUMNS = ("set", "gloss", "language", "word", "probability", "alternatives", "note")
ALTERNATIVES_SHOWN = 3


class Cognate(NamedTuple):
    """An attested word of the set."""

    language: str
    segments: tuple[str, ...]


class Candidate(NamedTuple):
    """A whole word, and the probability that it is exactly right."""

    segments: tuple[str, ...]
    probability: float


class Support(NamedTuple):
    """What one cognate has in the place of a predicted sound: a sound, or the gap.

    In the data, that language has this `sound` in `out_of` columns, and the predicted sound answers to it in `columns`.
    """

    language: str
    sound: str
    columns: int
    out_of: int

    def __str__(self) -> str:
        return f"{self.language} {self.sound} {self.columns}/{self.out_of}"


@dataclass(frozen=True)
class Prediction(Tabular):
    """The word expected of one language in one cognate set.

    Attributes:
        candidates: The answer, which is the word with the least expected error, and then the others by probability.
            What their probabilities leave of 1 is the chance that none is right. Empty if there is no answer.
        support: For each sound of the answer, an entry for each of `cognates`.
        cognates: The words that were used, those of the most telling languages first.
        note: Why there is no answer, or which cognates could not be used.
    """

    language: str
    candidates: tuple[Candidate, ...] = ()
    support: tuple[tuple[Support, ...], ...] = ()
    cognates: tuple[Cognate, ...] = ()
    note: str = ""
    set: str = ""
    gloss: str = ""

    @property
    def segments(self) -> tuple[str, ...]:
        """The answer; empty if there is none."""
        return self.candidates[0].segments if self.candidates else ()

    @property
    def probability(self) -> float | None:
        return self.candidates[0].probability if self.candidates else None

    def rows(self) -> list[Row]:
        return [{"word": " ".join(segments), "probability": probability} for segments, probability in self.candidates]


@dataclass(frozen=True, eq=False, repr=False)
class Predictions(Tabular):
    """One `Prediction` for each cell that was asked for, answered or not."""

    predictions: tuple[Prediction, ...]
    provenance: Provenance

    def __repr__(self) -> str:
        return f"<Predictions: {len(self.answers)} of {len(self)} cells answered>"

    def __len__(self) -> int:
        return len(self.predictions)

    def __iter__(self) -> Iterator[Prediction]:
        return iter(self.predictions)

    def __getitem__(self, index: int) -> Prediction:
        return self.predictions[index]

    @property
    def answers(self) -> dict[tuple[str, str], tuple[str, ...]]:
        """The predicted segments by (set, language), as `io.write_wordlist` takes them."""
        return {(found.set, found.language): found.segments for found in self if found.candidates}

    def rows(self) -> list[Row]:
        def others(found: Prediction) -> str:
            return ", ".join(f"{' '.join(word)} ({p:.2f})" for word, p in found.candidates[1 : 1 + ALTERNATIVES_SHOWN])

        return [
            dict(
                zip(
                    COLUMNS,
                    (p.set, p.gloss, p.language, " ".join(p.segments), p.probability, others(p), p.note),
                    strict=True,
                )
            )
            for p in self
        ]
