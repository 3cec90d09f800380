"""The default distance and shared cognates, which both come from counts over concepts."""

from functools import cached_property

import numpy as np

from etymon import _core
from etymon.phylo.matrix import Floats
from etymon.tasks.align.fixed import FIXED_COLUMN, fixed_alignments
from etymon.tasks.distances.pairs import Pairs
from etymon.tasks.distances.units import SamplingUnits
from etymon.tasks.distances.words import plain_words
from etymon.wordlist import Wordlist

_TALLIES_PER_BATCH = 100_000  # pairs times samples
_COUNT_WEIGHT = 2  # with which the count is about as large as the two other terms together


class LexicalMeasure:
    """``-ln r + s + 2u`` with `sounds`, and otherwise ``u``, the share of concepts without a cognate.

    ``r`` is the share of words that two languages retain in common, and ``s`` the share of a retained word's bits
    that its cognate does not save. Both terms count information lost, in words: the logarithm corrects for words
    that were replaced more than once. It also magnifies the errors of distant pairs, which ``u`` does not.
    """

    symmetric = True
    min_overlap = 20

    def __init__(self, wordlist: Wordlist, units: SamplingUnits, *, sounds: bool) -> None:
        self.units, self.sounds = units, sounds
        self.batch = max(1, min(1000, _TALLIES_PER_BATCH // units.samples, 200_000 // units.count))
        self.corpus, kept = plain_words(wordlist)
        self._table = wordlist.sound_table
        fixed = fixed_alignments(wordlist, FIXED_COLUMN if sounds else None).columns
        self._fixed = fixed[kept] if len(fixed) else fixed

    @cached_property
    def _lexicons(self) -> _core.Lexicons:
        """Made on first use, which is after the measure is pickled."""
        return _core.Lexicons(self.corpus, self.units.of_words, self._table.core, self._fixed)

    def __call__(self, pairs: Pairs) -> Floats:
        tallies = self._lexicons.tally(pairs[:, 0], pairs[:, 1], self.units.weights, self.sounds)
        first, second, both, cognate, retained, lost = tallies.transpose(1, 0, 2)
        if self.units.concepts:
            overlap = compared = both
        else:  # a missing word may be lost or unrecorded; a language's coverage then moves only its own branch
            overlap, compared = np.minimum(first, second) * (cognate > 0), np.sqrt(first * second)
        distances = 1 - cognate / np.maximum(compared, 1)
        if self.sounds:
            distances *= _COUNT_WEIGHT if self.units.concepts else 0  # in a dictionary, coverage would distort it
            # Half a word on each side makes the logarithm finite and, to first order, unbiased.
            distances += np.log((compared + 0.5) / (retained + 0.5))
            distances += np.divide(lost, cognate, out=np.ones_like(lost), where=cognate > 0)
        return np.column_stack([overlap[:, 0], cognate[:, 0], np.where(overlap > 0, distances, np.nan)])
