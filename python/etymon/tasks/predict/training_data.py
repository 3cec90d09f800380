"""What a predictor is trained on: the aligned cognate sets as integers, and the table of their sounds."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from etymon import _core
from etymon.phonetics import SoundTable
from etymon.tasks.align import Alignments
from etymon.wordlist import Wordlist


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
        return cls(wordlist.languages, wordlist.sound_table, _without_doubts(wordlist), alignments.core.columns)

    def sets(self) -> _core.TrainingSets:
        return _core.TrainingSets(_core.AlignedSets(self.corpus, self.columns), self.sounds.core)


def _without_doubts(wordlist: Wordlist) -> _core.Corpus:
    """Doubtful words leave their sets, but for a language that has more of them than of sure ones.

    Words that share a mark such as ``?a`` are not doubted among themselves, and become a set of their own.
    """
    corpus, words = wordlist.encoded.corpus, wordlist.encoded.words
    doubted = [k for k, word in enumerate(words) if word.form.doubt and word.set]
    if not doubted:
        return corpus
    sets, languages = np.array(corpus.sets), corpus.languages
    doubts, sizes = Counter(languages[doubted].tolist()), np.bincount(languages[sets >= 0])
    doubted = [k for k in doubted if 2 * doubts[languages[k]] <= sizes[languages[k]]]
    shared = sorted({(words[k].set, words[k].form.doubt) for k in doubted if words[k].form.doubt != "?"})
    numbers = {key: number for number, key in enumerate(shared, corpus.set_count)}
    sets[doubted] = [numbers.get((words[k].set, words[k].form.doubt), -1) for k in doubted]
    return _core.Corpus(corpus.sounds, corpus.lengths, languages, sets, corpus.concepts, corpus.language_count)
