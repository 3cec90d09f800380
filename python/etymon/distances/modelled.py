"""The thesis's distances, for which a model is fitted to each pair of languages."""

import numpy as np

from etymon.distances.lexical import Pairs
from etymon.distances.units import Units
from etymon.models.training import ModelOptions, Trainer
from etymon.phylo.matrix import Floats
from etymon.wordlist import Wordlist


class ModelMeasure:
    """NCD."""

    min_overlap = 5

    def __init__(self, wordlist: Wordlist, units: Units, options: ModelOptions) -> None:
        self.trainer, self.units = Trainer(wordlist, options), units
        self.symmetric = self.trainer.symmetric
        self.batch = 32 if self.trainer.symmetric and options.search != "thesis" else 1

    def __call__(self, pairs: Pairs) -> Floats:
        found = np.full((len(pairs), 2 + self.units.samples), np.nan)
        for row, (source, target) in zip(found, pairs.tolist(), strict=True):
            row[:2] = len(self.trainer.corpus.cognates(source, target))
            row[2] = self.trainer.ncd(source, target)
        return found
