"""What the other words say of a pair: those of its concept, and those of its two languages."""

from collections.abc import Iterator

import numpy as np

from etymon import _core
from etymon.tasks.cognates.candidates import Concept, Floats, Ints, probability

AGREEMENT_FEATURES = _core.FeatureNames(
    [
        *("log_odds", "shared_kin", "commonness"),  # Agreement._kin
        *("retention", "stability", "near_kin"),  # Agreement._spread
        *("synonyms", "better_synonym", "same_language"),  # Agreement._synonyms
    ]
)

_SURE = 7.0  # log odds; more than this says nothing new
_RETENTION_STRENGTH = 2.0  # the weight of the family's share of cognates in a language pair's, in word pairs


class Agreement:
    """The setting of each pair, given log odds for all pairs. The words of a concept must come language by language."""

    def __init__(self, languages: Ints, language_pairs: Ints, log_odds: Floats) -> None:
        self._languages = languages
        self._log_odds = np.clip(log_odds, -_SURE, _SURE)
        self._chances = chances = probability(self._log_odds)
        prior = _RETENTION_STRENGTH * chances.mean(dtype=np.float64)
        cognates = (np.bincount(language_pairs, chances) + prior).astype(np.float32)
        others = (np.bincount(language_pairs) - 1 + _RETENTION_STRENGTH).astype(np.float32)
        self._retention = np.clip((cognates[language_pairs] - chances) / others[language_pairs], 1e-3, 1 - 1e-3)

    def clues(self, concept: Concept) -> Floats:
        """A row for each pair of a concept that has some."""
        return np.array([*self._kin(concept), *self._spread(concept), *self._synonyms(concept)], np.float32).T

    def _kin(self, concept: Concept) -> Iterator[Floats]:
        """The pair's own odds, and what third words say."""
        a, b, chance = concept.first, concept.second, self._chances[concept.pairs]
        chances = concept.square(self._chances)
        kin = chances.sum(axis=1)
        yield self._log_odds[concept.pairs]
        yield ((chances @ chances)[a, b] + chance) / (np.minimum(kin[a], kin[b]) - chance + 1)
        yield (np.maximum(kin[a], kin[b]) - chance) / concept.size  # how common the commoner word is

    def _spread(self, concept: Concept) -> Iterator[Floats]:
        """How much the languages share, and whether each word has kin in the languages closest to its own."""
        a, b, retention = concept.first, concept.second, self._retention[concept.pairs]
        yield np.log(retention / (1 - retention))
        yield np.full(len(a), (self._chances[concept.pairs] - retention).mean())  # how stable the concept is
        languages = self._languages[concept.words]
        foreign = languages[:, None] != languages
        closeness = np.square(np.square(concept.square(self._retention))) * foreign
        near = (concept.square(self._chances) * closeness).sum(axis=1) / (closeness.sum(axis=1) + 1e-3)
        yield np.minimum(near[a], near[b])

    def _synonyms(self, concept: Concept) -> Iterator[Floats]:
        """Whether the two languages have other words for the concept, and how much better one of them fits."""
        a, b = concept.first, concept.second
        opens = np.diff(self._languages[concept.words], prepend=-1) != 0
        language = np.cumsum(opens) - 1
        synonyms = np.bincount(language)[language].astype(np.float32)
        log_odds = concept.square(self._log_odds)
        np.fill_diagonal(log_odds, -_SURE)
        best = np.maximum.reduceat(log_odds, np.flatnonzero(opens), axis=1)
        yield np.log(synonyms[a] * synonyms[b])
        yield np.maximum(best[a, language[b]], best[b, language[a]]) - self._log_odds[concept.pairs]
        yield (language[a] == language[b]).astype(np.float32)
