"""What several parts of the page have in common."""

from pathlib import PurePath
from typing import TypeAlias

from etymon.phonetics import Sound, SoundTable
from etymon.phonetics.sound import BACKNESSES
from etymon.rules.phonology import chart_rank
from etymon.study import Analysis, Study
from etymon.wordlist import Wordlist

Results: TypeAlias = Study | Analysis
Json: TypeAlias = dict[str, object]

_MANNERS = {
    "implosive": "stop", "click": "stop", "lateral affricate": "affricate", "sibilant": "fricative",
    "lateral fricative": "fricative", "lateral": "liquid", "trill": "liquid", "tap": "liquid",
}  # fmt: skip


def title(wordlist: Wordlist) -> str:
    return PurePath(wordlist.source).name or "Wordlist"


def sounds(table: SoundTable) -> list[tuple[str, str, str]]:
    """Each sound with the class that colours it and its description, in the order of the chart."""
    return [(sound.text, _colour(sound), sound.description) for sound in sorted(table.phonetics, key=chart_rank)]


def _colour(sound: Sound) -> str:
    """A consonant's manner, or a vowel's backness."""
    if sound.type == "vowel":
        backness = BACKNESSES[sound.backness]
        return "front vowel" if backness < 0.5 else "back vowel" if backness > 0.5 else "central vowel"
    if sound.manner == "approximant":
        return "liquid" if sound.sound_class == "rhotic" else "glide"
    return _MANNERS.get(sound.manner, sound.manner or sound.type)


def percent(share: float) -> int:
    return round(100 * share)
