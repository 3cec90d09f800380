"""Correspondence patterns: groups of columns in which no language has two different sounds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from etymon.wordlist import GAP

_CANDIDATES = 16  # of the patterns that a column fits, the earliest are compared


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


def find_patterns(sites: Iterable[Site]) -> tuple[Pattern, ...]:
    """Group the sites with a sound in two languages or more, the fullest first. The commonest pattern leads.

    A site joins the pattern with which it shares most sounds, among those that it contradicts nowhere. Of equally
    full sites, those with the commonest sounds come first, so that the order of the sets does not matter.
    """
    reflexes: list[dict[str, str]] = []
    members: list[list[Site]] = []
    # Sets of patterns, as bits.
    with_language: defaultdict[str, int] = defaultdict(int)
    with_reflex: defaultdict[tuple[str, str], int] = defaultdict(int)
    usable = [(order, site) for order, site in enumerate(sites) if sum(s != GAP for s in site.attested.values()) > 1]
    orders = {(site.set, site.column): order for order, site in usable}
    uses = Counter(reflex for _, site in usable for reflex in site.attested.items())

    def rank(site: Site) -> tuple[int, int, list[tuple[str, str]], str, int]:
        own = sorted(site.attested.items())
        return -len(own), -sum(map(uses.__getitem__, own)), own, site.set, site.column

    for site in sorted((site for _, site in usable), key=rank):
        once = twice = contradicted = 0
        for reflex in site.attested.items():
            agreeing = with_reflex[reflex]
            contradicted |= with_language[reflex[0]] ^ agreeing
            if reflex[1] != GAP:
                twice |= once & agreeing
                once |= agreeing
        candidates = islice(_bits(twice & ~contradicted or once & ~contradicted), _CANDIDATES)
        fits = {k: (len(reflexes[k].keys() & site.attested.keys()), len(members[k])) for k in candidates}
        best = max(fits, key=fits.__getitem__, default=len(members))
        if not fits:
            reflexes.append({})
            members.append([])
        members[best].append(site)
        for reflex in site.attested.items():
            if reflex[0] not in reflexes[best]:
                reflexes[best][reflex[0]] = reflex[1]
                with_language[reflex[0]] |= 1 << best
                with_reflex[reflex] |= 1 << best
    patterns = (
        Pattern(
            sounds,
            dict(Counter(language for site in group for language in site.attested)),
            tuple(sorted(group, key=lambda site: orders[site.set, site.column])),
        )
        for sounds, group in zip(reflexes, members, strict=True)
    )
    return tuple(sorted(patterns, key=lambda pattern: -len(pattern.sites)))


def _bits(number: int) -> Iterator[int]:
    while number:
        yield (number & -number).bit_length() - 1
        number &= number - 1
