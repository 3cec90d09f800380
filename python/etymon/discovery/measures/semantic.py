"""COGIT: ALINE joined with the similarity of two English glosses, on the nine levels of table 5 (thesis 2.1.3)."""

from collections.abc import Callable, Collection, Hashable, Sequence
from typing import NamedTuple, Protocol

import numpy as np
import regex

from etymon.discovery.measures.words import Ids, Link, Matrix, Scorer, SharedKeys
from etymon.numbering import Numbering
from etymon.phonetics import normalize


class Thesaurus(Protocol):
    """What COGIT asks of WordNet. Terms are in lower case, and senses are the ids of noun synsets."""

    def noun(self, word: str) -> str | None:
        """The dictionary form of a word, or None if it is known and is no noun."""

    def senses(self, term: str) -> frozenset[int]: ...

    def hypernyms(self, term: str) -> frozenset[int]:
        """The senses that one of the term's is a kind of, at any remove."""

    def wholes(self, term: str) -> frozenset[int]:
        """The senses that one of the term's is directly a part, a member or the substance of."""


class Level(NamedTuple):
    unit: str
    relation: str
    score: float

    @property
    def name(self) -> str:
        return f"{self.unit} {self.relation}"


LEVELS = (
    Level("gloss", "identity", 1.0),
    Level("gloss", "synonymy", 0.7),
    Level("keyword", "identity", 0.5),
    Level("gloss", "hypernymy", 0.5),
    Level("keyword", "synonymy", 0.35),
    Level("keyword", "hypernymy", 0.25),
    Level("gloss", "meronymy", 0.1),
    Level("keyword", "meronymy", 0.05),
    Level("none", "detected", 0.0),
)
WORDNET_LEVELS = tuple(level.name for level in LEVELS[:-1] if level.relation != "identity")

_WORD = regex.compile(r"\w[\w'-]*")
_STOP_WORDS = regex.compile(
    r"\b(?:(?:kind|sort|type|species) of|an?|the|to|of|in|on|at|for|with|by|from|and|be|is|its|my|your|his|her|our"
    r"|their|one's|someone|something|some|such|many|very|small|little|big|large|etc|esp|sp)\b(?!')"
)


def _phrases(gloss: str) -> set[str]:
    """Each meaning that a gloss lists, less brackets and stop words; of stop words alone, the last stays."""
    text = normalize(gloss).lower().replace("’", "'")
    text = regex.sub(r"\([^()]*\)|\[[^\[\]]*\]", " ", text).strip() or text
    found = set()
    for phrase in regex.split(r"[,;/]|\sor\s", text.replace("_", " ")):
        found.add(" ".join(_WORD.findall(_STOP_WORDS.sub(" ", phrase)) or _WORD.findall(phrase)[-1:]))
    return found - {""}


class Cogit(Scorer):
    """(1 − α) × phonetic similarity + α × the score of the first level that holds between the glosses."""

    def __init__(self, phonetic: Scorer, glosses: Sequence[str], wordnet: Thesaurus | None, weight: float) -> None:
        self._phonetic, self._weight = phonetic, weight
        ids = Numbering[str]()
        self._gloss_of = ids.of(glosses).astype(np.intp)
        phrases = [_phrases(gloss) for gloss in ids]
        keywords = [{word for phrase in own for word in phrase.split()} for own in phrases]
        if wordnet:
            keywords = [set(filter(None, map(wordnet.noun, own))) for own in keywords]
        terms = {"gloss": phrases, "keyword": keywords}

        def keys(unit: str, related: Callable[[str], Collection[Hashable]]) -> list[set[Hashable]]:
            return [{key for term in own for key in related(term)} for own in terms[unit]]

        self._tests: dict[int, SharedKeys] = {}
        for rank, (unit, relation, _) in enumerate(LEVELS[:-1]):
            if relation == "identity":
                self._tests[rank] = SharedKeys(terms[unit], terms[unit])
            elif wordnet:
                related = {"synonymy": wordnet.senses, "hypernymy": wordnet.hypernyms, "meronymy": wordnet.wholes}
                self._tests[rank] = SharedKeys(keys(unit, related[relation]), keys(unit, wordnet.senses))

    def ranks(self, rows: Ids, columns: Ids) -> Ids:
        """For each pair of words, the index in `LEVELS` of the first level that holds, in either direction."""
        left, row_of = np.unique(self._gloss_of[rows], return_inverse=True)
        right, column_of = np.unique(self._gloss_of[columns], return_inverse=True)
        ranks = np.full((len(left), len(right)), len(LEVELS) - 1)
        for rank, test in reversed(self._tests.items()):
            ranks[test.counts(left, right) > 0] = rank
            if LEVELS[rank].relation in ("hypernymy", "meronymy"):
                ranks[test.counts(right, left).T > 0] = rank
        return ranks[np.ix_(row_of, column_of)]

    def block(self, rows: Ids, columns: Ids) -> Matrix:
        semantic: Matrix = np.array([level.score for level in LEVELS])[self.ranks(rows, columns)]
        return (1 - self._weight) * self._phonetic.block(rows, columns) + self._weight * semantic

    def alignment(self, source: int, target: int) -> tuple[Link, ...]:
        return self._phonetic.alignment(source, target)
