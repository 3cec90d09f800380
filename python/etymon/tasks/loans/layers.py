"""Grouping each language's loans into layers: by donor, and then by how they treat the donor's sounds.

Loans of different ages have passed through different changes, so their correspondences go together in the words. A
layer is parted if two tables of correspondences code its loans in fewer bits than one, with the parting paid for.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

import numpy as np

from etymon import _core
from etymon.numbering import numbered
from etymon.tasks.loans.matches import Values
from etymon.tasks.loans.result import Layer, Loan
from etymon.wordlist import GAP

Columns = Sequence[tuple[str, str]]
"""A loan aligned with its source: the donor's sounds, each with the borrower's."""

_LEAST_LOANS = 5  # in each part of a parted layer
_SEEDS, _ROUNDS = 6, 5
_MARGIN = 8  # the bits that a parting must save, for having been the best of several
_PRIOR = 0.5  # added to each count
_CODE = _core.Code.nml
_MARKS, _LEAST_EXAMPLES = 4, 3


class Placed(NamedTuple):
    """A word's verdict, with what places it in a layer. Loans of one `origin` may share a layer."""

    loan: Loan
    origin: str = ""
    columns: Columns = ()


def layers_of(listed: Sequence[Placed], languages: Sequence[str]) -> list[Layer]:
    """The layers of these loans, which come the likeliest first. The loans in them have their layer's number."""
    origins: dict[str, dict[str, list[int]]] = {name: defaultdict(list) for name in languages}
    for k, (loan, origin, _) in enumerate(listed):
        origins[loan.form.language][origin].append(k)
    layers, columns = [], [[column for column in one.columns if column[0] != GAP] for one in listed]
    for language, groups in origins.items():
        parts = [part for group in groups.values() for part in parted(group, columns)]
        for number, part in enumerate(sorted(parts, key=lambda part: (-len(part), part)), 1):
            loans = tuple(listed[k].loan._replace(layer=number) for k in part)
            donor = Counter(loan.donor for loan in loans).most_common(1)[0][0]
            layers.append(Layer(language, number, donor, _marks([columns[k] for k in part]), loans))
    return layers


def parted(places: list[int], columns: Sequence[Columns]) -> Iterator[list[int]]:
    """These places among `columns`, in as many parts as pay."""
    second = _best_parting([columns[k] for k in places]) if len(places) >= 2 * _LEAST_LOANS else None
    if second is None:
        yield places
        return
    for side in (False, True):
        yield from parted([k for k, own in zip(places, second, strict=True) if own == side], columns)


def _best_parting(words: Sequence[Columns]) -> Values | None:
    """Each try starts from the words with one of the commonest minor reflexes, and moves words to where they fit."""
    kinds = sorted({column for word in words for column in word})
    if not kinds:
        return None
    sources, places = numbered([source for source, _ in kinds]), {kind: k for k, kind in enumerate(kinds)}
    counts = np.array([np.bincount(np.array([places[c] for c in word], int), minlength=len(kinds)) for word in words])

    def chances(own: Values) -> Values:
        return np.asarray((own + _PRIOR) / np.bincount(sources, own + _PRIOR)[sources])

    def bits(own: Values) -> float:
        tables = np.split(own.astype(np.int32), np.flatnonzero(np.diff(sources)) + 1)
        return sum(_core.count_bits(table, _CODE) for table in tables if len(table) > 1)

    def cost_of(second: Values) -> float:
        sides = _core.count_bits(np.bincount(second).astype(np.int32), _CODE)
        return sides + bits(counts[second].sum(axis=0)) + bits(counts[~second].sum(axis=0))

    totals = counts.sum(axis=0)
    minor = totals * (chances(totals) <= 0.5)
    best, least = None, bits(totals) - _MARGIN
    for seed in np.argsort(-minor, kind="stable")[:_SEEDS]:
        second = counts[:, seed] > 0
        for _ in range(_ROUNDS):
            ratios = np.log(chances(counts[second].sum(axis=0)) / chances(counts[~second].sum(axis=0)))
            second = counts @ ratios + log((second.sum() + 1) / ((~second).sum() + 1)) > 0
        if _LEAST_LOANS <= second.sum() <= len(words) - _LEAST_LOANS and (cost := cost_of(second)) < least:
            best, least = second, cost
    return best


def _marks(words: Sequence[Columns]) -> tuple[str, ...]:
    """The commonest substitutions that hold for most cases of their sound."""
    counts = Counter(column for word in words for column in word)
    totals = Counter(source for word in words for source, _ in word)
    found = sorted((-n, a, b) for (a, b), n in counts.items() if a != b and n >= _LEAST_EXAMPLES and 2 * n > totals[a])
    return tuple(f"{a} > {'∅' if b == GAP else b}" for _, a, b in found[:_MARKS])
