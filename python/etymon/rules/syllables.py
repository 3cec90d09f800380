"""What the core needs to find syllables, and written stress as a mark beside the sound."""

from etymon import _core
from etymon.phonetics import Sound, SoundTable
from etymon.phonetics.segmentation import WORD_BREAK
from etymon.rules.features import GROUPS
from etymon.rules.rule import EDGE

_STRESS = {"ˈ": _core.MARKS["stressed"], "ˌ": _core.MARKS["half-stressed"]}


def without_stress(sound: str) -> tuple[str, int]:
    """A sound without its stress mark, and the core's mark for it: rules for ``a`` hold for ``ˈa`` too."""
    for sign, mark in _STRESS.items():
        if sign in sound and (bare := sound.replace("ˈ", "").replace("ˌ", "")):
            return bare, mark
    return sound, 0


def with_stress(sound: str, marks: int) -> str:
    return next((sign for sign, mark in _STRESS.items() if marks & mark), "") + sound


def syllabifier(table: SoundTable) -> _core.Syllabifier:
    return _core.Syllabifier([slot(sound) for sound in table.phonetics])


def slot(sound: Sound) -> _core.Slot:
    """The part that a sound plays in a syllable."""
    if sound.type == "boundary":
        return _core.Slot.word_break if sound.text in (WORD_BREAK, EDGE) else _core.Slot.morpheme_break
    if sound.type == "tone":
        return _core.Slot.tone
    long = "long" in sound.qualities
    if "syllabic" in sound.qualities or (sound.type == "vowel" and "non-syllabic" not in sound.qualities):
        return _core.Slot.long_nucleus if long or sound.parts else _core.Slot.short_nucleus
    if long:
        return _core.Slot.geminate
    if sound.manner in GROUPS["manner"]["liquid"]:
        return _core.Slot.liquid
    return _core.Slot.obstruent if sound.manner in ("stop", "implosive", "fricative") else _core.Slot.consonant
