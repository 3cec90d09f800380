"""The features of an inventory of sounds, as a table of integers for the core."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, TypeAlias

from etymon.errors import InputError, known
from etymon.phonetics.description import describe
from etymon.phonetics.schemas import SCHEMAS, Schema
from etymon.phonetics.segmentation import normalize
from etymon.phonetics.sound import BACKNESSES, HEIGHTS, MANNERS, PLACES, TYPES, Sound
from etymon.phonetics.transcription import Transcription
from etymon.results import Row, Tabular

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

NOT_APPLICABLE = -1
UNSPECIFIED = "unspecified"

_SCALES: dict[str, Collection[str]] = {
    "place": PLACES,
    "manner": MANNERS,
    "voicing": ("voiced", "voiceless"),
    "height": HEIGHTS,
    "backness": BACKNESSES,
    "rounding": ("rounded", "unrounded"),
}

# What a sound is taken for when the user gives it another type, as far as they give no more.
_NEUTRAL = {
    "consonant": Sound("", "consonant", "", "voiced", "alveolar", "approximant"),
    "vowel": Sound("", "vowel", "", rounding="unrounded", height="mid", backness="central"),
    "tone": Sound("", "tone", "", levels="3"),
    "boundary": Sound("", "boundary", ""),
    "unknown": Sound("", "unknown", ""),
}

CustomFeatures: TypeAlias = Mapping[str, Mapping[str, str]]
"""A user's own features: sound to feature to value. The feature ``ipa`` reads the sound as another one."""


@dataclass(frozen=True, eq=False)
class FeatureTable(Tabular):
    """Sound ``s`` has the value ``values[f][matrix[s, f]]`` for the feature ``names[f]``.

    Feature 0 is the type, and its values are always `TYPES`. The type alone decides which other features a sound has;
    the rest of its row is `NOT_APPLICABLE`. Two sounds may have equal rows.
    """

    sounds: tuple[str, ...]
    names: tuple[str, ...]
    values: tuple[tuple[str, ...], ...]
    matrix: "NDArray[np.int32]"

    def compact(self) -> "FeatureTable":
        """The table less the values that no sound has and the features that part no sounds; the type stays whole."""
        rows = self.rows()
        used = {
            name: [value for k, value in enumerate(values) if k in self.matrix[:, f]]
            for f, (name, values) in enumerate(zip(self.names, self.values, strict=True))
        }
        kept = {name: values for name, values in used.items() if len(values) > 1 and name != "type"}
        return _table(self.sounds, {"type": [*TYPES], **kept}, rows)

    def rows(self) -> list[Row]:
        return [
            {"sound": sound}
            | {
                name: values[k] if k >= 0 else None
                for name, values, k in zip(self.names, self.values, row, strict=True)
            }
            for sound, row in zip(self.sounds, self.matrix.tolist(), strict=True)
        ]


def describe_with(sound: str, transcription: Transcription, custom: CustomFeatures) -> Sound:
    """`describe` with a user's own features: ``ipa``, ``type``, and any value of the chart's scales."""
    given = custom.get(sound, {})
    found = describe(given["ipa"], "ipa") if "ipa" in given else describe(sound, transcription)
    if not given:
        return found
    if given.get("type", found.type) != found.type and given["type"] in _NEUTRAL:
        found = replace(_NEUTRAL[given["type"]], base=sound)
    own: dict[str, Any] = {f: given[f] for f, values in _SCALES.items() if given.get(f) in values and getattr(found, f)}
    return replace(found, text=sound, **own)


def feature_table(
    sounds: Iterable[str],
    transcription: Transcription = "ipa",
    *,
    schema: Schema = "full",
    custom: CustomFeatures | None = None,
) -> FeatureTable:
    """The features of `sounds`, in their order.

    `custom` replaces values of the schema's features, and adds the features that it does not have.
    """
    sounds = tuple(sounds)
    features = SCHEMAS[known(schema, SCHEMAS, "feature schema")]
    custom = {normalize(sound): given for sound, given in (custom or {}).items()}
    rows: list[Row] = []
    for text in sounds:
        given = dict(custom.get(text, {}))
        sound = describe_with(text, transcription, custom)
        charted = describe(given.pop("ipa"), "ipa") if "ipa" in given else describe(text, transcription)
        rows.append({feature.name: feature.of(sound) for feature in features if sound.type in feature.types})
        if "sound" in given:
            raise InputError("a feature cannot be named 'sound'", "choose another name")
        if "type" in given and known(given["type"], TYPES, "type of sound") != charted.type:
            rows[-1] = {feature.name: UNSPECIFIED for feature in features if given["type"] in feature.types}
        rows[-1].update(given)
    values = {feature.name: list(feature.values) for feature in features}
    for name in dict.fromkeys(name for row in rows for name in row):
        types = {row["type"] for row in rows if name in row}
        found = [str(row.setdefault(name, UNSPECIFIED)) for row in rows if row["type"] in types]
        values[name] = list(dict.fromkeys([*values.get(name, []), *sorted(found)]))
    return _table(sounds, values, rows)


def _table(sounds: tuple[str, ...], values: dict[str, list[str]], rows: list[Row]) -> FeatureTable:
    import numpy as np

    ids: dict[str, dict[object, int]] = {name: {v: k for k, v in enumerate(names)} for name, names in values.items()}
    cells = [ids[name].get(row.get(name), NOT_APPLICABLE) for row in rows for name in values]
    matrix = np.array(cells, np.int32).reshape(len(sounds), len(values))
    return FeatureTable(sounds, tuple(values), tuple(map(tuple, values.values())), matrix)
