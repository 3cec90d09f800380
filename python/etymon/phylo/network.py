"""NeighborNet: the splits of a circular order that best add up to the distances."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from etymon import _core
from etymon.phylo.matrix import DistanceMatrix, check_size
from etymon.phylo.split_weights import split_weights
from etymon.recipes import recorded
from etymon.results import Provenance, Row, Tabular

MAX_NETWORK_LANGUAGES = 3000


class Split(NamedTuple):
    """``names[start:stop]`` of a network against the other languages, among which is always the last."""

    start: int
    stop: int
    weight: float


@dataclass(frozen=True, eq=False, repr=False)
class Network(Tabular):
    """A circular split network.

    Attributes:
        distances: What was fitted, with the languages in circular order.
        splits: The heaviest first. The distance of two languages is about the weight of the splits that part them.
        fit: The least-squares fit in percent, ``100 (1 - sum (d - fitted)² / sum d²)``.
        notes: What was estimated or left out.
    """

    distances: DistanceMatrix
    splits: tuple[Split, ...]
    fit: float
    provenance: Provenance = field(default_factory=Provenance)
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"<Network: {len(self.names)} languages, {len(self.splits)} splits, fit {self.fit:.2f}%>"

    @property
    def names(self) -> tuple[str, ...]:
        """The languages in circular order."""
        return self.distances.names

    def languages(self, split: Split) -> tuple[str, ...]:
        """The smaller side of a split."""
        inside = self.names[split.start : split.stop]
        return inside if 2 * len(inside) <= len(self.names) else self.names[split.stop :] + self.names[: split.start]

    def rows(self) -> list[Row]:
        """One row for each split, with its smaller side."""
        sides = ((split.weight, self.languages(split)) for split in self.splits)
        return [{"weight": weight, "size": len(side), "languages": ", ".join(side)} for weight, side in sides]


def check_network_size(languages: int) -> None:
    check_size(languages, MAX_NETWORK_LANGUAGES, "a network")


@recorded
def neighbor_net(matrix: DistanceMatrix) -> Network:
    """The NeighborNet of a distance matrix (Bryant and Moulton 2004); missing distances are treated as for trees."""
    check_network_size(len(matrix))
    complete = matrix.complete()
    ordering = _core.CircularOrder(complete.values)
    while not ordering.advance():
        pass
    # With the most central language last, few splits overlap, and their weights are quickest to find.
    order = ordering.order
    order = np.roll(order, -1 - order.index(int(complete.values.sum(1).argmin()))).tolist()
    ordered = complete.select([complete.names[i] for i in order])
    weights, misfit, optimal = split_weights(ordered.values)
    stops, starts = np.nonzero(weights)
    splits = map(Split, starts.tolist(), stops.tolist(), weights[stops, starts].tolist())
    short = "The distances call for more splits than can be weighed exactly; the fit given is that of those found."
    return Network(
        ordered,
        tuple(sorted(splits, key=lambda split: -split.weight)),
        100 * (1 - misfit),
        replace(matrix.provenance, options={**matrix.provenance.options, "method": "neighbornet"}),
        complete.notes if optimal else (*complete.notes, short),
    )
