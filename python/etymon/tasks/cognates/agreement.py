"""What the other words say of a pair: those of its concept, and those of its two languages."""

import numpy as np

from etymon import _core
from etymon.tasks.cognates.candidates import Candidates, Floats, Ints, probability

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
        retention = (cognates.take(language_pairs) - chances) / others.take(language_pairs)
        self._retention = np.clip(retention, 1e-3, 1 - 1e-3)

    def clues(self, candidates: Candidates, batch: range) -> Floats:
        """A row for each pair of a run of concepts."""
        sizes, words, pairs = candidates.extent(batch)
        values = self._log_odds, self._chances, self._retention
        return _core.agreement_clues(sizes, self._languages[words], *(own[pairs] for own in values))
