"""Where a word departs from the regular correspondences of its language."""

from itertools import chain

import numpy as np

from etymon import _core
from etymon.parallel import run_all
from etymon.tasks.align.family import LEARNING, over_sets
from etymon.tasks.cognates.candidates import Floats
from etymon.tasks.doubts.fits import CONSTANTS
from etymon.tasks.loans.matches import Matches


class Regularity:
    """Each word predicted from its cognates.

    Attributes:
        surprise: For each word, the sum of the bits of its `steps`. `worst` has the greatest.
    """

    def __init__(self, matches: Matches) -> None:
        words, jobs = matches.corpus, matches.jobs
        self._matches = matches
        sets = np.unique(matches.sets, return_inverse=True)[1]
        corpus = _core.Corpus(words.sounds, words.lengths, words.languages, sets, words.concepts, words.language_count)
        model = _core.FamilyModel(corpus, matches.prior.core, [], LEARNING)
        aligned = _core.AlignedSets(corpus, list(chain.from_iterable(over_sets(model.align, corpus, jobs=jobs))))
        self._fits = _core.WordFits(aligned, matches.prior.core, _core.DoubtOptions(**CONSTANTS))

    def weigh(self, trust: Floats) -> None:
        """Predict each word, with each counting as far as it is trusted to be inherited."""
        found = run_all(lambda k: self._fits.of(k, trust), range(len(self._matches.members)), jobs=self._matches.jobs)
        self._found = {fit.word: fit for fit in chain.from_iterable(found)}
        self.surprise, self.worst = np.zeros((2, len(trust)), np.float32)
        bits = [[step[2] for step in fit.steps] for fit in self._found.values()]
        self.surprise[list(self._found)], self.worst[list(self._found)] = list(map(sum, bits)), list(map(max, bits))

    def steps(self, word: int) -> list[tuple[int, int, float]]:
        """Column by column: the sound found, the sound expected and the surprise in bits. Nothing without a cognate."""
        return self._found[word].steps if word in self._found else []
