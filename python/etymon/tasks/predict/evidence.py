"""What a predictor is trained on: the aligned cognate sets as integers, and the phonetics of their sounds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from etymon import _core
from etymon.phonetics import SOUND_CLASSES, TYPES, CustomFeatures, SoundTable, Transcription, feature_table
from etymon.phonetics.features import describe_with
from etymon.tasks.align import Alignments
from etymon.tasks.align.prior import sound_prior
from etymon.wordlist import GAP

_LEAST_LIKENESS = -14.0  # nats


@dataclass(frozen=True, eq=False)
class Evidence:
    """All that a saved predictor holds; its counts follow from this.

    Attributes:
        columns: For each sound of `corpus`, its column in the alignment of its set.
    """

    languages: tuple[str, ...]
    sounds: tuple[str, ...]
    transcription: Transcription
    features: CustomFeatures
    corpus: _core.Corpus
    columns: NDArray[np.int32]

    def phonetics(self, others: Sequence[str] = ()) -> _core.PredictionPhonetics:
        """Of `sounds`, followed by `others`."""
        sounds = [describe_with(sound, self.transcription, self.features) for sound in (*self.sounds, *others)]
        match = sound_prior(SoundTable((*self.sounds, *others), self.transcription, self.features)).match
        own = match.diagonal() / 2
        likeness = np.exp(np.clip(match - own - own[:, None], _LEAST_LIKENESS, 0))
        types = [TYPES.index(sound.type) for sound in sounds]
        classes = [SOUND_CLASSES.index(sound.sound_class) for sound in sounds]
        table = feature_table((*self.sounds, *others), self.transcription, custom=self.features)
        # The first value of a feature is the unmarked one. Numbers follow the sounds, so `others` changes none.
        numbers: dict[tuple[str, object], int] = {}
        features = []
        for sound, row in zip(sounds, table.matrix.tolist(), strict=True):
            marked = [
                (name, values[k]) for name, values, k in zip(table.names, table.values, row, strict=True) if k > 0
            ]
            named = dict.fromkeys([("type", sound.type), ("sound class", sound.sound_class), *marked])
            own_numbers = (numbers.setdefault(feature, len(numbers) + 1) for feature in named)
            features.append([number for number in own_numbers if number <= _core.MAX_PREDICTION_FEATURES])
        return _core.PredictionPhonetics(types, classes, likeness, features)


def evidence_of(alignments: Alignments) -> Evidence:
    wordlist = alignments.wordlist
    encoded = wordlist.encoded
    columns = np.array([k for row in alignments.word_rows for k, sound in enumerate(row) if sound != GAP], np.int32)
    return Evidence(
        encoded.languages, encoded.sounds, wordlist.transcription, wordlist.features, encoded.corpus, columns
    )
