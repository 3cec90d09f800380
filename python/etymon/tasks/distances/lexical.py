"""The default distance and shared cognates, which both come from counts over concepts."""

from functools import cached_property

import numpy as np

from etymon import _core
from etymon.phylo.matrix import Floats
from etymon.tasks.align.fixed import FIXED_COLUMN, fixed_alignments
from etymon.tasks.distances.pairs import Pairs
from etymon.tasks.distances.units import SamplingUnits
from etymon.wordlist import Wordlist

_TALLIES_PER_BATCH = 100_000  # pairs times samples


class LexicalMeasure:
    """``-ln r + s`` with `sounds`, and otherwise one less the share of concepts with a cognate.

    ``r`` is the share of words that two languages retain in common, and ``s`` the share of a retained word's bits
    that its cognate does not save. Both terms count information lost, in words: the logarithm corrects for words
    that were replaced more than once.
    """

    symmetric = True
    min_overlap = 20

    def __init__(self, wordlist: Wordlist, units: SamplingUnits, *, sounds: bool) -> None:
        self.units, self.sounds = units, sounds
        self.batch = max(1, min(1000, _TALLIES_PER_BATCH // units.samples, 200_000 // units.count))
        self._corpus, self._table = wordlist.encoded.corpus, wordlist.sound_table
        self._fixed = fixed_alignments(wordlist, FIXED_COLUMN if sounds else None).columns

    @cached_property
    def _lexicons(self) -> _core.Lexicons:
        """Made on first use, which is after the measure is pickled."""
        return _core.Lexicons(self._corpus, self.units.of_words, self._table.core, self._fixed)

    def __call__(self, pairs: Pairs) -> Floats:
        tallies = self._lexicons.tally(pairs[:, 0], pairs[:, 1], self.units.weights, self.sounds)
        first, second, both, cognate, retained, lost = tallies.transpose(1, 0, 2)
        if self.units.concepts:
            overlap = compared = both
        else:  # a missing word may be lost or unrecorded; a language's coverage then moves only its own branch
            overlap, compared = np.minimum(first, second) * (cognate > 0), np.sqrt(first * second)
        if self.sounds:
            # Half a word on each side makes the logarithm finite and, to first order, unbiased.
            distances = np.log((compared + 0.5) / (retained + 0.5))
            distances += np.divide(lost, cognate, out=np.ones_like(lost), where=cognate > 0)
        else:
            distances = 1 - cognate / np.maximum(compared, 1)
        return np.column_stack([overlap[:, 0], cognate[:, 0], np.where(overlap > 0, distances, np.nan)])
