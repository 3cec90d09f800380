"""Correspondence patterns: groups of columns in which no language has two different sounds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from etymon import _core
from etymon.wordlist import GAP, Encoded


class Site(NamedTuple):
    """A column of a set's alignment, counted from 0, and the sound or gap of each language that has a word there."""

    set: str
    column: int
    attested: Mapping[str, str]


@dataclass(frozen=True)
class Pattern:
    """The sounds that answer to one another across the family.

    Attributes:
        reflexes: The sound or gap of each language that at least one site attests.
        support: For each of these languages, the number of sites that attest it.
    """

    reflexes: Mapping[str, str]
    support: Mapping[str, int]
    sites: tuple[Site, ...]

    @property
    def sets(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(site.set for site in self.sites))

    def inferred(self, site: Site) -> dict[str, str]:
        """What the pattern's other sites lead one to expect in the languages that have no word at this one."""
        return {language: sound for language, sound in self.reflexes.items() if language not in site.attested}


class EncodedPatterns(NamedTuple):
    """All patterns end to end, the commonest first.

    Attributes:
        sizes: For each pattern, how many of the `reflexes` and of the `sites` are its own.
        reflexes: Rows of a language, its sound or the gap, and the number of sites that attest it.
        sites: Rows of a set and a column.
    """

    sizes: NDArray[np.int32]
    reflexes: NDArray[np.int32]
    sites: NDArray[np.int32]

    def parts(self) -> Iterator[tuple[slice, slice]]:
        """The rows of each pattern in `reflexes` and in `sites`."""
        for first, last in pairwise([[0, 0], *np.cumsum(self.sizes, axis=0).tolist()]):
            yield slice(first[0], last[0]), slice(first[1], last[1])


def find_patterns(aligned: _core.AlignedSets, encoded: Encoded) -> EncodedPatterns:
    """Group the sites with a sound in two languages or more. Names break ties, so the order of rows does not matter."""

    def ranks(names: Sequence[str]) -> NDArray[np.intp]:
        return np.argsort(sorted(range(len(names)), key=names.__getitem__))

    names = encoded.languages, (*encoded.sounds, GAP), encoded.sets
    return EncodedPatterns(*_core.find_patterns(aligned, *map(ranks, names)))
