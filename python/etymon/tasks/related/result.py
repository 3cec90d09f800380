"""The result of `find_families`: the families, and the tests that they rest on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from etymon.phylo.matrix import listed
from etymon.results import Provenance, Row, Tabular
from etymon.wordlist import Word

LEVEL = 0.01
"""How often a wordlist of unrelated languages may get a family, however many languages it has."""
COLUMNS = ("first", "second", "meanings", "p", "adjusted p", "related", "words")

Groups: TypeAlias = tuple[tuple[str, ...], ...]


class AlikePair(NamedTuple):
    """Two words of one meaning, or of one cognate set, and the bits that they add to the evidence."""

    first: Word
    second: Word
    meaning: str
    bits: float

    def __str__(self) -> str:
        return f"{''.join(self.first.segments)} ~ {''.join(self.second.segments)} ‘{self.meaning}’"


@dataclass(frozen=True, repr=False)
class Kinship:
    """One test, of two languages or of two groups of languages.

    Attributes:
        meanings: How many concepts both sides have; in a dictionary, how many cognate sets.
        bits: ``-log2 p``, which holds p-values too small for a float.
        tests: The number of tests that it is one of.
        words: The pairs that speak for kinship, the best first.
    """

    first: tuple[str, ...]
    second: tuple[str, ...]
    meanings: int
    bits: float
    tests: int
    words: tuple[AlikePair, ...]

    def __repr__(self) -> str:
        return f"<Kinship of {' + '.join(self.first)} and {' + '.join(self.second)}: p = {self.p:.2g}>"

    @property
    def p(self) -> float:
        """The share of the shuffles of the meanings that make the words at least as alike."""
        return max(float(2**-self.bits), 1e-300)

    @property
    def adjusted(self) -> float:
        """`p` with the number of tests allowed for (Bonferroni)."""
        return min(self.p * self.tests, 1.0)

    @property
    def related(self) -> bool:
        return self.adjusted <= LEVEL

    def row(self, examples: int = 3) -> Row:
        sides = " + ".join(self.first), " + ".join(self.second)
        words = ", ".join(map(str, self.words[:examples]))
        return dict(zip(COLUMNS, (*sides, self.meanings, self.p, self.adjusted, self.related, words), strict=True))


@dataclass(frozen=True, repr=False)
class Families(Tabular):
    """The languages grouped by kinship. Its rows are the `pairs` if some were asked for, and otherwise the `links`.

    Attributes:
        families: Every language once, the largest family first. An isolate is a family of one.
        shown: The same by the likeness of the words alone, where judged sets join more or named families less.
        links: The tests that joined two groups of `shown`, and then the best test of each that stayed apart.
        pairs: The tests that were asked for.
    """

    families: Groups
    shown: Groups
    links: tuple[Kinship, ...]
    pairs: tuple[Kinship, ...]
    notes: tuple[str, ...]
    provenance: Provenance

    def __repr__(self) -> str:
        return f"<Families: {', '.join(str(len(family)) for family in self.families)} languages>"

    def together(self, *languages: str) -> bool:
        """Whether these languages are all of one family."""
        return together(self.families, *languages)

    def rows(self) -> list[Row]:
        return [test.row() for test in self.pairs or self.links]


def together(families: Groups, *languages: str) -> bool:
    return any(set(family).issuperset(languages) for family in families)


def described(families: Sequence[Sequence[str]]) -> str:
    """Such as ``2 families, (A, B) and (C, D), and the isolate E``."""
    groups = [f"({listed(family)})" for family in families if len(family) > 1]
    isolates = [family[0] for family in families if len(family) == 1]
    parts = [f"the famil{'y' if len(groups) == 1 else 'ies'} {listed(groups)}"] if groups else []
    parts += [f"the isolate{'s' * (len(isolates) > 1)} {listed(isolates)}"] if isolates else []
    return " and ".join(parts)
