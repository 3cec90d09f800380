"""The two sets of discrete features: the thesis's (figure 7) and a fuller one."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias

from etymon.phonetics.sound import BACKNESSES, HEIGHTS, MANNERS, PITCHES, PLACES, TYPES, Sound, SoundType

Schema: TypeAlias = Literal["full", "thesis"]


class Feature(NamedTuple):
    """A feature that every sound of `types` has, and no other sound."""

    name: str
    types: tuple[SoundType, ...]
    values: tuple[str, ...]
    of: Callable[[Sound], str]


_C: tuple[SoundType, ...] = ("consonant",)
_V: tuple[SoundType, ...] = ("vowel",)
_TYPE = Feature("type", TYPES, TYPES, lambda sound: sound.type)
_VOICING = Feature("voicing", _C, ("voiceless", "voiced"), lambda sound: sound.voicing)
_ROUNDING = Feature("rounding", _V, ("unrounded", "rounded"), lambda sound: sound.rounding)
_BACKNESS = Feature("backness", _V, ("front", "central", "back"), lambda sound: sound.backness.removeprefix("near-"))


def _marked(name: str, types: tuple[SoundType, ...], plain: str, *qualities: str) -> Feature:
    """A feature whose value is the first of `qualities` that a sound has."""
    return Feature(name, types, (plain, *qualities), lambda s: next((q for q in qualities if q in s.qualities), plain))


def _three_heights(sound: Sound) -> str:
    return "mid" if "mid" in sound.height else "high" if "close" in sound.height else "low"


def _tension(sound: Sound) -> str:
    """With three heights, this parts i from ɪ, e from ɛ and a from æ."""
    lax = sound.height in ("near-close", "open-mid", "near-open") or sound.base == "ə"
    return "lax" if lax else "tense"


def _glide(sound: Sound) -> str:
    if not sound.parts:
        return "monophthong"
    first, last = sound.parts[0], sound.parts[-1]
    if first.type != "vowel" or "non-syllabic" in first.qualities:
        return "opening"
    if last.type != "vowel":
        return "closed"
    if HEIGHTS[last.height] < HEIGHTS[first.height] or last.backness == "central":
        return "opening"
    return "front-gliding" if BACKNESSES[last.backness] < 0.5 else "back-gliding"


def _accent(sound: Sound) -> str:
    if sound.levels and sound.contour == "level":
        return "high-tone" if sound.levels[0] > "3" else "low-tone" if sound.levels[0] < "3" else "mid-tone"
    if sound.levels:
        return "rising-tone" if sound.contour in ("rising", "dipping") else "falling-tone"
    return _WRITTEN_ACCENT.of(sound)


_WRITTEN_ACCENT = _marked("accent", _V, "toneless", "high-tone", "mid-tone", "low-tone", "rising-tone", "falling-tone")
_PHONATIONS = ("aspirated", "breathy", "ejective", "glottalized", "creaky", "pre-aspirated", "pre-glottalized")

_FULL = (
    _TYPE,
    Feature("manner", _C, tuple(MANNERS), lambda sound: sound.manner),
    Feature("place", _C, tuple(PLACES), lambda sound: sound.place),
    _VOICING,
    _marked("secondary", _C, "plain", "palatalized", "labialized", "velarized", "pharyngealized"),
    Feature("height", _V, ("high", "mid", "low"), _three_heights),
    _BACKNESS,
    _ROUNDING,
    Feature("tension", _V, ("tense", "lax"), _tension),
    Feature("glide", _V, ("monophthong", "front-gliding", "back-gliding", "opening", "closed"), _glide),
    _marked("length", _C + _V, "short", "long", "half-long", "ultra-short"),
    _marked("nasality", _C + _V, "unnasalized", "nasalized", "pre-nasalized"),
    _marked("phonation", _C + _V, "modal", *_PHONATIONS),
    _marked("syllabicity", _C + _V, "usual", "syllabic", "non-syllabic"),
    _marked("stress", _V, "unstressed", "stressed", "half-stressed"),
    _WRITTEN_ACCENT._replace(of=_accent),
    Feature("pitch", ("tone",), (*PITCHES.values(), "other"), lambda sound: PITCHES.get(sound.levels[0], "other")),
    Feature("contour", ("tone",), ("level", "rising", "falling", "dipping", "peaking"), lambda sound: sound.contour),
)

# Figure 7 has fewer values than the chart: each of its values stands for the nearest ones.
_THESIS_MANNERS = {
    "plosive": ("stop", "implosive", "click"),
    "nasal": ("nasal",),
    "lateral": ("lateral", "lateral fricative"),
    "trill": ("trill", "tap"),
    "fricative": ("fricative",),
    "sibilant": ("sibilant",),
    "semi-vowel": ("approximant",),
    "affricate": ("affricate", "lateral affricate"),
}
_THESIS_PLACES = {
    "bilabial": ("bilabial", "labio-velar", "labio-palatal"),
    "labiodental": ("labio-dental",),
    "dental": ("dental", "alveolar", "alveolo-palatal", "palatal"),
    "retroflex": ("retroflex", "post-alveolar"),
    "velar": ("velar",),
    "uvular": ("uvular", "pharyngeal", "glottal"),
}
_THESIS_HEIGHTS = {
    "high": ("close", "near-close"),
    "mid-close": ("close-mid", "mid"),
    "mid-open": ("open-mid",),
    "low": ("near-open", "open"),
}
_THESIS_SECONDARY = _marked("secondary", _C, "plain", "palatalized", "labialized", "aspirated")


def _merged(name: str, types: tuple[SoundType, ...], groups: dict[str, tuple[str, ...]]) -> Feature:
    value_of = {member: value for value, members in groups.items() for member in members}
    return Feature(name, types, tuple(groups), lambda sound: value_of[getattr(sound, name)])


def _thesis_length(sound: Sound) -> str:
    if "long" in sound.qualities or sound.parts:
        return "long"
    if "half-long" in sound.qualities:
        return "half-long"
    return "reduced" if sound.base == "ə" else "very short" if "ultra-short" in sound.qualities else "short"


_THESIS = (
    _TYPE,
    _merged("manner", _C, _THESIS_MANNERS),
    _merged("place", _C, _THESIS_PLACES),
    _VOICING,
    _THESIS_SECONDARY._replace(of=lambda s: "palatalized" if "palatal" in s.place else _THESIS_SECONDARY.of(s)),
    _merged("height", _V, _THESIS_HEIGHTS),
    _BACKNESS,
    _ROUNDING,
    Feature("length", _V, ("reduced", "very short", "short", "half-long", "long"), _thesis_length),
)

SCHEMAS: dict[Schema, tuple[Feature, ...]] = {"full": _FULL, "thesis": _THESIS}
