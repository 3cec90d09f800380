"""The names of features that a rule can use. Each means the same whatever sounds the data has."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from typing import TypeAlias

from etymon import _core
from etymon.phonetics import SCHEMAS, SoundTable
from etymon.rules.rule import DIACRITICS

Values: TypeAlias = Mapping[str, str]
"""A sound's value for each feature that it has."""

TYPE_SYMBOLS = {"C": ("consonant",), "V": ("vowel",), "T": ("tone",), "X": ("consonant", "vowel", "unknown")}

_STOPS = ("stop", "implosive", "click")
_AFFRICATES = ("affricate", "lateral affricate")
_FRICATIVES = ("fricative", "sibilant", "lateral fricative")
_LIQUIDS = ("lateral", "trill", "tap")
_LABIALS = ("bilabial", "labio-dental", "labio-velar", "labio-palatal")
_PALATALS = ("post-alveolar", "alveolo-palatal", "palatal")

# Each group is one more value of its feature. Two changes are parallel by the first group that holds a value.
GROUPS = {
    "manner": {
        "stop": _STOPS,
        "affricate": _AFFRICATES,
        "fricative": _FRICATIVES,
        "rhotic": ("trill", "tap"),
        "glide": ("approximant",),
        "nasal": ("nasal",),
        "lateral": ("lateral",),
        "liquid": _LIQUIDS,
        "obstruent": _STOPS + _AFFRICATES + _FRICATIVES,
        "sonorant": ("nasal", "approximant", *_LIQUIDS),
    },
    "place": {
        "labial": _LABIALS,
        "dental": ("dental", "alveolar"),
        "palatal": _PALATALS,
        "velar": ("velar",),
        "dorsal": ("velar", "uvular"),
        "guttural": ("uvular", "pharyngeal", "glottal"),
        "coronal": ("dental", "alveolar", "retroflex", *_PALATALS),
    },
}
BUILT_IN = {feature.name: feature.values for feature in SCHEMAS["full"]}

_SYNONYMS = {
    "voice": "voiced", "unvoiced": "voiceless", "round": "rounded", "plosive": "stop", "geminate": "long",
    "semivowel": "glide", "oral": "unnasalized", "consonantal": "consonant", "stress": "stressed", "tonic": "stressed",
    "labiodental": "labio-dental", "labiovelar": "labio-velar", "postalveolar": "post-alveolar", "flap": "tap",
    "unaspirated": "-aspirated", "closed-syllable": "checked", "open-syllable": "-checked", "free": "-checked",
    "unstressed": "-stressed", "light": "-heavy", **DIACRITICS,
}  # fmt: skip


def _meanings() -> dict[str, dict[str, tuple[str, ...]]]:
    """For each name, the values that it stands for. The first of its features that a sound has decides."""
    found: dict[str, dict[str, tuple[str, ...]]] = {}
    for feature, values in BUILT_IN.items():
        for name, group in ({value: (value,) for value in values} | GROUPS.get(feature, {})).items():
            found.setdefault(name.replace(" ", "-"), {})[feature] = group
    found["continuant"] = {"manner": (*_FRICATIVES, "approximant", *_LIQUIDS)}
    for name in ("voiced", "sonorant", "continuant"):
        found[name]["type"] = ("vowel",)
    found["nasal"]["nasality"] = ("nasalized",)
    found["diphthong"] = {"glide": BUILT_IN["glide"][1:]}
    return found


MEANINGS = _meanings()


@lru_cache(maxsize=4096)
def signed(name: str) -> tuple[str, bool]:
    """The standard name of a feature's value, and whether it is asked for or denied: ``-voice`` is not ``voiced``."""
    wanted = True
    if name not in MEANINGS:
        for sign in ("+", "-", "!", "non-"):
            if name.startswith(sign):
                name, wanted = name.removeprefix(sign), sign == "+"
                break
    standard = _SYNONYMS.get(name, name.replace("ised", "ized") if name.replace("ised", "ized") in MEANINGS else name)
    return (standard[1:], not wanted) if name in _SYNONYMS and standard[0] == "-" else (standard, wanted)


def own_name(feature: str, value: str) -> str:
    """How a rule names one value of any feature, such as one of the user's own."""
    return "_".join(f"{feature}={value}".replace(",", " ").split())


def has(values: Values, name: str) -> bool:
    """Whether a sound has what `name` names."""
    name, wanted = signed(name)
    for feature, group in MEANINGS.get(name, {}).items():
        if feature in values:
            return (values[feature] in group) == wanted
    if "=" in name:
        return any(own_name(*pair) == name for pair in values.items()) == wanted
    if name not in MEANINGS and name in values:  # a feature of the user's with the values + and -
        return (values[name].lower() in ("+", "1", "yes", "true")) == wanted
    return (name not in MEANINGS and name in values.values()) == wanted


@lru_cache(maxsize=4096)
def broad(feature: str, value: str) -> str:
    """The first group that holds a value, or the value."""
    return next((name for name, group in GROUPS.get(feature, {}).items() if value in group), value)


def values_of(table: SoundTable) -> list[dict[str, str]]:
    """The features of each sound. Grammars do not count a among the front vowels, as the IPA chart does."""
    found = []
    for row, sound in zip(table.features.rows(), table.phonetics, strict=True):
        found.append({name: str(value) for name, value in row.items() if value is not None and name != "sound"})
        if sound.base == "a" and sound.type == "vowel" and "backness" not in table.custom.get(sound.text, ()):
            found[-1]["backness"] = "central"
    return found


@cache
def _charted(transcription: str) -> dict[str, Values]:
    """What is known so far of sounds without features of the user's. Every branch of a tree asks for the same."""
    return {}


class Features:
    """The features of any sound, as the owner of a table means them."""

    def __init__(self, table: SoundTable) -> None:
        self.table = table
        self._values: dict[str, Values] = {} if table.custom else _charted(table.transcription)
        own = [pair for given in table.custom.values() for pair in given.items() if pair[0] != "ipa"]
        pairs = [(feature, value) for feature, values in BUILT_IN.items() for value in values] + own
        self.features = {feature for feature, _ in pairs}
        self.names = {*MEANINGS, *_core.MARKS, *(own_name(*pair) for pair in pairs)}
        self.names |= {value if feature in BUILT_IN else feature for feature, value in own}

    def load(self, sounds: Iterable[str]) -> None:
        """Describe many sounds at once, which is quicker."""
        if new := [sound for sound in sounds if sound not in self._values]:
            self._values.update(zip(new, values_of(replace(self.table, texts=tuple(new))), strict=True))

    def __getitem__(self, sound: str) -> Values:
        if sound not in self._values:
            self.load([sound])
        return self._values[sound]
