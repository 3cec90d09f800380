"""Distances between languages: averaging them, and estimating those that are missing."""

from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from etymon import _core
from etymon.errors import InputError, known
from etymon.recipes import digest_of, recorded
from etymon.results import Provenance, Row, Tabular

Floats: TypeAlias = NDArray[np.float64]

MAX_DISTANCE = 1e12
MAX_MATRIX_LANGUAGES = 5000
"""Memory grows with the square: the tree of so many takes about 2 GB."""
_LISTED = 10


def check_size(languages: int, most: int = MAX_MATRIX_LANGUAGES, what: str = "a distance matrix or its tree") -> None:
    """Refuse too many languages, before any work is spent on them."""
    if languages > most:
        cause = f"{what} holds at most {most:,} languages, and there are {languages:,}"
        raise InputError(cause, "choose some of them, such as one family")


def check_names(names: Sequence[str]) -> None:
    """Refuse names that do not tell languages apart."""
    if not 1 <= len(names) <= _core.MAX_LANGUAGES:
        raise InputError(f"there are {len(names)} languages", f"give 1 to {_core.MAX_LANGUAGES}")
    for name, count in () if all(names) and len({*names}) == len(names) else Counter(names).items():
        if count > 1 or not name:
            cause = f"{name!r} names {count} languages" if name else "a language has no name"
            raise InputError(cause, "give each language a name of its own")


def listed(names: Sequence[str], total: int = 0) -> str:
    """The first few names, for a note."""
    more = (total or len(names)) - _LISTED
    return ", ".join(names[:_LISTED]) + (f" and {more} more" if more > 0 else "")


class Remark(NamedTuple):
    """A note on some groups of languages, which can be made again for fewer. `write` gives "" if none is then due."""

    write: Callable[[Sequence[Sequence[str]]], str]
    groups: Sequence[Sequence[str]]

    @classmethod
    def on(cls, names: Sequence[str], template: str) -> "Remark":
        """The template has ``{}`` for the list of names."""
        return cls(partial(_filled_in, template), [names] if names else [])

    @property
    def text(self) -> str:
        return self.write(self.groups)

    def among(self, kept: Container[str]) -> "Remark":
        return self._replace(groups=[own for group in self.groups if (own := [name for name in group if name in kept])])


def _filled_in(template: str, groups: Sequence[Sequence[str]]) -> str:
    return template.format(listed(groups[0])) if groups else ""


class Resamples(Protocol):
    """The same distances, measured on data that was drawn anew."""

    def __len__(self) -> int: ...

    def __getitem__(self, sample: int, /) -> "DistanceMatrix": ...


@dataclass(frozen=True, eq=False, repr=False)
class DistanceMatrix(Tabular):
    """Distances between languages.

    Attributes:
        values: ``values[i, j]`` is the distance from ``names[i]`` to ``names[j]``. It may differ from
            ``values[j, i]``, and is NaN where it is missing.
        notes: What was estimated or left out.
        resamples: What the support values of a tree come from.
        estimates: Which of the values were estimated from the others, if any.
        families: The groups within which kinship is shown or judged, if there are several. A tree keeps them apart.
        erosion: How much of its words each language has lost by mergers and losses of sounds, as evidence of the root.
        remarks: What some of the notes were made from.
    """

    names: tuple[str, ...]
    values: Floats
    provenance: Provenance = field(default_factory=Provenance)
    notes: tuple[str, ...] = ()
    resamples: Resamples = ()
    estimates: NDArray[np.bool_] | None = None
    families: tuple[tuple[str, ...], ...] = ()
    erosion: Mapping[str, float] = field(default_factory=dict)
    remarks: tuple[Remark, ...] = ()

    def __post_init__(self) -> None:
        check_size(len(self.names))
        values = np.array(self.values, dtype=np.float64)
        values.flags.writeable = False
        object.__setattr__(self, "names", tuple(self.names))
        object.__setattr__(self, "values", values)
        check_names(self.names)
        if values.shape != (len(self), len(self)):
            cause = f"{len(self)} languages have distances of shape {values.shape}"
            raise InputError(cause, "give one row and one column for each language")
        if (too_far := abs(values) > MAX_DISTANCE).any():
            i, j = np.argwhere(too_far)[0]
            cause = f"the distance from {self.names[i]!r} to {self.names[j]!r} is {values[i, j]}"
            raise InputError(cause, f"give at most {MAX_DISTANCE:g}, or leave it missing")

    def __len__(self) -> int:
        return len(self.names)

    def __repr__(self) -> str:
        return f"<DistanceMatrix: {len(self)} languages>"

    @property
    def digest(self) -> str:
        """A hash of the names and distances."""
        return digest_of(*self.names, self.values.tobytes())

    def __getitem__(self, pair: tuple[str, str]) -> float:
        source, target = (self.names.index(known(name, self.names, "language")) for name in pair)
        return float(self.values[source, target])

    def rows(self) -> list[Row]:
        """One row for each ordered pair; a missing distance is None."""
        marks = np.zeros(self.values.shape, bool) if self.estimates is None else self.estimates
        return [
            {"source": source, "target": target, "distance": None if value != value else value, "estimated": mark}
            for i, source in enumerate(self.names)
            for target, value, mark in zip(self.names, self.values[i].tolist(), marks[i].tolist(), strict=True)
            if source != target
        ]

    def select(self, names: Sequence[str]) -> "DistanceMatrix":
        """The distances among some of the languages, in the order given. The notes speak of these alone."""
        places = {name: i for i, name in enumerate(self.names)}
        chosen = [places[name if name in places else known(name, places, "language")] for name in names]
        if chosen == list(range(len(self))):
            return self
        cells = np.ix_(chosen, chosen)
        estimates = None if self.estimates is None else self.estimates[cells]
        values = self.values.take(chosen, 0).take(chosen, 1)
        part = replace(self, names=tuple(names), values=values, estimates=estimates)
        if len(part) == len(self) or not self.notes:
            return part
        remarks = tuple(remark.among(set(names)) for remark in self.remarks)
        old = *self._notes_on_estimates(), *(remark.text for remark in self.remarks)
        remade = dict(zip(old, (*part._notes_on_estimates(), *(remark.text for remark in remarks)), strict=True))
        return replace(
            part, notes=tuple(filter(None, (remade.get(note, note) for note in self.notes))), remarks=remarks
        )

    def with_remarks(self, *remarks: Remark) -> "DistanceMatrix":
        """With a further note for each that has something to say."""
        notes = filter(None, (remark.text for remark in remarks))
        return replace(self, notes=(*self.notes, *notes), remarks=(*self.remarks, *remarks))

    def symmetric(self) -> "DistanceMatrix":
        """The mean of the two directions, or the one that is known; nothing below 0, and 0 on the diagonal."""
        if (self.values == self.values.T).all() and self.values.min() >= 0 and not self.values.trace():
            return self
        there = np.where(np.isnan(self.values), self.values.T, self.values)
        values = np.maximum((there + there.T) / 2, 0)
        np.fill_diagonal(values, 0)
        return replace(self, values=values)

    def estimated(self) -> "DistanceMatrix":
        """The same languages, with each missing distance estimated if a chain of measured pairs links the two."""
        if not np.isnan(self.values).any():
            return self
        values = self.symmetric().values
        missing, left = np.isnan(values), 0
        while left != (left := int(np.isnan(values).sum())):
            values = _core.estimate_missing(values)
        matrix = replace(self, values=np.where(np.isnan(self.values), values, self.values))
        if not (filled := missing & ~np.isnan(values)).any():
            return matrix
        matrix = replace(matrix, estimates=filled)
        return replace(matrix, notes=(*self.notes, *filter(None, matrix._notes_on_estimates())))

    def _notes_on_estimates(self) -> tuple[str, str]:
        """Either may be empty."""
        if self.estimates is None or not len(pairs := np.argwhere(np.triu(self.estimates))):
            return "", ""
        some = listed([f"{self.names[i]} – {self.names[j]}" for i, j in pairs[:_LISTED]], len(pairs))
        weak = [self.names[i] for i in np.flatnonzero(2 * self.estimates.sum(1) >= len(self))]
        return (
            f"Estimated from the other distances, for too little or no overlap: {some}.",
            f"Most distances of {listed(weak)} are estimates, so their place is uncertain." * bool(weak),
        )

    def complete(self) -> "DistanceMatrix":
        """What trees and networks are built on: symmetric, estimated, sorted by name, less those with no place."""
        matrix = self.symmetric().estimated()
        linked = ~np.isnan(matrix.values)
        group = linked[max(range(len(self)), key=lambda i: (linked[i].sum(), self.names[i]))]
        if group.sum() < 2:
            raise InputError("no two languages have a distance", "give at least two languages that share some words")
        if lost := [name for name, placed in zip(self.names, group, strict=True) if not placed]:
            note = f"Cannot be placed, for no measured distance links them to the rest: {', '.join(lost)}."
            matrix = replace(matrix, notes=(*matrix.notes, note))
        return replace(matrix.select(sorted(set(self.names) - set(lost))), notes=matrix.notes)


@recorded
def average_distances(matrices: Sequence[DistanceMatrix]) -> DistanceMatrix:
    """The mean of each distance over the matrices that have it. They may cover different languages."""
    names = tuple(dict.fromkeys(name for matrix in matrices for name in matrix.names))
    check_size(len(names))
    check_names(names)
    places = {name: i for i, name in enumerate(names)}
    sums, counts = np.zeros((2, len(names), len(names)))
    for matrix in matrices:
        rows = [places[name] for name in matrix.names]
        sums[np.ix_(rows, rows)] += np.nan_to_num(matrix.values)
        counts[np.ix_(rows, rows)] += ~np.isnan(matrix.values)
    means = np.divide(sums, counts, out=np.full_like(sums, np.nan), where=counts > 0)
    return DistanceMatrix(names, means, Provenance({"matrices": len(matrices)}))
