"""What a predictor is trained on: the aligned cognate sets as integers, and the table of their sounds."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from etymon import _core
from etymon.phonetics import SoundTable
from etymon.tasks.align import Alignments


@dataclass(frozen=True, eq=False)
class TrainingData:
    """All that a saved predictor holds; its counts follow from this.

    Attributes:
        columns: For each sound of `corpus`, its column in the alignment of its set.
    """

    languages: tuple[str, ...]
    sounds: SoundTable
    corpus: _core.Corpus
    columns: NDArray[np.int32]

    @classmethod
    def of(cls, alignments: Alignments) -> "TrainingData":
        wordlist = alignments.wordlist
        return cls(wordlist.languages, wordlist.sound_table, wordlist.encoded.corpus, alignments.core.columns)

    def sets(self) -> _core.TrainingSets:
        return _core.TrainingSets(_core.AlignedSets(self.corpus, self.columns), self.sounds.core)
