"""The one table of sounds that every model takes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from etymon.phonetics.features import CustomFeatures, FeatureTable, describe_with, feature_table
from etymon.phonetics.segmentation import WORD_BREAK
from etymon.phonetics.sound import SOUND_CLASSES, Sound
from etymon.phonetics.transcription import Transcription
from etymon.results import Derived

if TYPE_CHECKING:
    from etymon import _core


@dataclass(frozen=True, eq=False)
class SoundTable(Derived):
    """Sounds by their ids, read by a transcription and by the user's own features."""

    texts: tuple[str, ...]
    transcription: Transcription = "ipa"
    custom: CustomFeatures = field(default_factory=dict)

    def extended(self, others: Sequence[str]) -> "SoundTable":
        """The table with those of `others` that it lacks at its end."""
        texts = tuple(dict.fromkeys((*self.texts, *others)))
        return self if texts == self.texts else SoundTable(texts, self.transcription, self.custom)

    @cached_property
    def ids(self) -> dict[str, int]:
        return {text: k for k, text in enumerate(self.texts)}

    @cached_property
    def phonetics(self) -> tuple[Sound, ...]:
        return tuple(describe_with(text, self.transcription, self.custom) for text in self.texts)

    @cached_property
    def features(self) -> FeatureTable:
        return feature_table(self.texts, self.transcription, custom=self.custom)

    @cached_property
    def core(self) -> "_core.SoundTable":
        from etymon import _core

        bases: dict[str, int] = {}
        return _core.SoundTable(
            _core.FeatureMatrix(self.features.matrix.ravel(), len(self.features.names)),
            [SOUND_CLASSES.index(sound.sound_class) for sound in self.phonetics],
            [bases.setdefault(sound.base or sound.text, len(bases)) for sound in self.phonetics],
            self.ids.get(WORD_BREAK, _core.GAP),
        )
