"""The thesis's distances, for which a model is fitted to each pair of languages."""

from dataclasses import replace
from typing import Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from etymon.models import leave_one_out
from etymon.models.training import ModelOptions, Trainer
from etymon.phylo.matrix import Floats
from etymon.wordlist import Wordlist

FAST_RUNS = 3
"""The default restarts of the fast search. More would move a distance far less than the choice of words does."""


class _Sampled(Protocol):
    """What is needed of `etymon.tasks.distances.units.SamplingUnits`."""

    of_words: NDArray[np.intp]
    samples: int

    @property
    def weights(self) -> Floats: ...


class ModelMeasure:
    """NCD, or the errors of imputing the target's words from the source's. A resample reweighs the words' costs."""

    min_overlap = 5

    def __init__(
        self, wordlist: Wordlist, units: _Sampled, options: ModelOptions, measure: Literal["ncd", "ned", "nfed"]
    ) -> None:
        options = replace(options, restarts=options.restarts or (FAST_RUNS if options.search == "fast" else None))
        self.trainer, self.units, self.measure = Trainer(wordlist, options), units, measure
        self.symmetric = self.trainer.symmetric and measure == "ncd"
        self.batch = 32 if self.symmetric and options.search != "thesis" and (options.restarts or 1) <= FAST_RUNS else 1

    def __call__(self, pairs: NDArray[np.intp]) -> Floats:
        found = np.full((len(pairs), 2 + self.units.samples), np.nan)
        for row, (source, target) in zip(found, pairs.tolist(), strict=True):
            units = self.units.of_words[self.trainer.corpus.cognates(source, target)[:, 0]]
            row[:2] = len(units)
            if len(units):
                weights = np.where(units[:, None] >= 0, self.units.weights[units], 1)
                row[2:] = (self._ncd if self.measure == "ncd" else self._errors)(source, target, weights)
        return found

    def _ncd(self, source: int, target: int, weights: Floats) -> Floats:
        """A resample moves the NCD by as much as it moves the mean NCD of the single words."""
        distances = np.full(self.units.samples, self.trainer.ncd(source, target))
        if self.units.samples > 1:
            means = _ratios(self.trainer.word_ncds(source, target), np.ones(len(weights)), weights)
            distances += means - means[0]
        return distances

    def _errors(self, source: int, target: int, weights: Floats) -> Floats:
        model = self.trainer.train(source, target)
        features = self.trainer.alphabet.matrix()
        errors = np.concatenate([chunk.errors(features) for chunk in leave_one_out.guesses(model)])
        return _ratios(errors[:, int(self.measure == "nfed")], errors[:, 2], weights)


def _ratios(costs: Floats, sizes: Floats, weights: Floats) -> Floats:
    """For each sample, the weighted sum of the words' costs over that of their sizes; NaN if no word is drawn."""
    above, below = ((values[:, None] * weights).sum(0) for values in (costs, sizes))
    ratios: Floats = np.divide(above, below, out=np.full(len(below), np.nan), where=below > 0)
    return ratios
