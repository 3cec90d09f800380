"""The result of a comparison with gold data."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from etymon.results import Provenance, Row, Tabular


class Scored(NamedTuple):
    """The measures of one method, or of one language's words, and the number of things that they were taken on."""

    name: str
    items: int
    measures: Mapping[str, float]


@dataclass(frozen=True)
class GoldScores(Tabular):
    """``scores["perfect"]`` is a measure of the last row, which for words is that of all languages together.

    Attributes:
        subject: What a row is about: a ``method`` or a ``language``.
        unit: What was counted: ``word_pairs`` or ``words``.
    """

    subject: str
    unit: str
    scored: tuple[Scored, ...]
    notes: tuple[str, ...]
    provenance: Provenance

    def __getitem__(self, measure: str) -> float:
        return self.scored[-1].measures[measure]

    def rows(self) -> list[Row]:
        return [{self.subject: name, self.unit: items, **measures} for name, items, measures in self.scored]


def f_scores(name: str, precision: float, recall: float) -> dict[str, float]:
    """Precision, recall and their harmonic mean, under one name."""
    f = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
    return {f"{name}_precision": precision, f"{name}_recall": recall, f"{name}_f": f}
