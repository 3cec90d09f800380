"""What the other words say of a pair: those of its concept, and those of its two languages."""

import numpy as np

from etymon.discovery.calibration import probability
from etymon.discovery.candidates import Concept, Floats, Ints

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
        a, b = concept.first, concept.second
        own, chance, retention = (values[concept.pairs] for values in (self._log_odds, self._chances, self._retention))
        chances = concept.square(self._chances)
        kin = chances.sum(axis=1)
        sure = np.square(np.square(chances))

        languages = self._languages[concept.words]
        opens = np.diff(languages, prepend=-1) != 0
        language = np.cumsum(opens) - 1
        synonyms = np.bincount(language)[language]
        log_odds = concept.square(self._log_odds)
        np.fill_diagonal(log_odds, -_SURE)
        best = np.maximum.reduceat(log_odds, np.flatnonzero(opens), axis=1)

        columns = (
            own,
            np.log(retention / (1 - retention)),  # how much else the two languages share
            np.full(len(a), (chance - retention).mean()),  # how stable the concept is
            ((chances @ chances)[a, b] + chance) / (np.minimum(kin[a], kin[b]) - chance + 1),  # kin in common
            (np.maximum(kin[a], kin[b]) - chance) / concept.size,  # how widespread the commoner word is
            np.minimum(np.sqrt(np.sqrt((sure @ sure)[a, b])), 1),  # the best link through a third word
            np.log(synonyms[a] * synonyms[b]),
            np.maximum(best[a, language[b]], best[b, language[a]]) - own,  # how much better a synonym fits
            language[a] == language[b],
        )
        return np.array(columns, np.float32).T
