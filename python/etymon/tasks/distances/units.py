"""What languages are compared by, and what is resampled: concepts in a wordlist, cognate sets in a dictionary."""

from functools import cached_property

import numpy as np

from etymon.errors import InputError, whole
from etymon.phylo.matrix import Floats
from etymon.results import task_seed
from etymon.wordlist import Wordlist

MAX_RESAMPLES = 10_000
_MOST_VALUES = 500_000_000


class SamplingUnits:
    """The units of a wordlist, numbered by name so that the order of its rows does not matter.

    They are concepts if most judged words have one and some concept has rival sets.

    Attributes:
        of_words: The unit of each encoded word, or -1 for a loan, an unjudged word or one without a concept.
        samples: The data itself and the resamples.
    """

    def __init__(self, wordlist: Wordlist, resamples: int, seed: int) -> None:
        wordlist.require_cognates()
        encoded = wordlist.encoded
        sets, concepts = encoded.corpus.sets.astype(np.int64), encoded.corpus.concepts
        slotted = (sets >= 0) & (concepts >= 0)
        rivals = len(np.unique((sets * len(encoded.concepts) + concepts)[slotted])) > len(np.unique(concepts[slotted]))
        self.concepts = bool(rivals and 2 * slotted.sum() > (sets >= 0).sum())
        ids, names, counted = (
            (concepts, encoded.concepts, slotted) if self.concepts else (sets, encoded.sets, sets >= 0)
        )
        ranks = np.argsort(sorted(range(len(names)), key=names.__getitem__))
        self.of_words = np.full(len(ids), -1)
        self.of_words[counted] = np.unique(ranks[ids[counted]], return_inverse=True)[1]
        self.count, self.samples, self._seed = int(self.of_words.max()) + 1, whole(resamples, "resamples", 0) + 1, seed
        self.without_concept = int((sets >= 0).sum() - counted.sum())

        most = min(MAX_RESAMPLES, _MOST_VALUES // max(len(wordlist.languages) ** 2 // 2, 4 * self.count))
        if resamples > most:
            raise InputError(f"resamples is {resamples}", f"give 0 to {most} for data of this size", wordlist.source)

    @cached_property
    def weights(self) -> Floats:
        """How often each unit is drawn in each sample; the first sample has each once."""
        random = np.random.default_rng(task_seed(self._seed, "resamples"))
        weights = np.ones((self.count, self.samples))
        for sample in range(1, self.samples):
            weights[:, sample] = np.bincount(random.integers(self.count, size=self.count), minlength=self.count)
        return weights
