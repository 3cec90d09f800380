"""Split a written word into sounds: a base letter with the marks that belong to it."""

import re
import unicodedata
from functools import cache
from string import ascii_letters, digits
from sys import intern
from typing import TYPE_CHECKING

from etymon.errors import known
from etymon.phonetics.transcription import TRANSCRIPTIONS, Transcription

if TYPE_CHECKING:
    import regex

MORPHEME_BREAK = "+"
WORD_BREAK = "_"
STRESS_MARKS = "ˈˌ"
TIE_BARS = "\u0361\u035c"
PRENASALS = "ᵐᶬⁿᶯᶮᵑᶰ"

_VOWELS = "aeiouyæøœɶɑɒɐɛɜɞɘəǝәɚɝɵɤʌɔɪʏʊɨʉɯıɩɷᵻᵿɿʅʮʯᴀᴇαε"
_TONES = "0-9⁰¹²³⁴⁵⁶⁷⁸⁹˥-˩"
_BREAKS = r"\s+=_\-‐‑."
_AFFRICATES = r"t\p{M}?(?<![\u0361\u035c])[sʃɕʂɬ]|d\p{M}?(?<![\u0361\u035c])[zʒʑʐɮ]|ʈʂ|ɖʐ|"


@cache
def _sound_pattern(transcription: Transcription) -> "regex.Pattern[str]":
    """The pattern of one sound. It is slow to compile, and most data never needs it."""
    import regex

    affricates = _AFFRICATES if transcription == "ipa" else ""
    letters = "ˀ" if transcription == "upa" else ""  # modifier letters that stand for sounds
    mark = rf"[[\p{{M}}\p{{Lm}}\p{{Sk}}'’′:·₀-₉]--[{STRESS_MARKS}{TIE_BARS}{_TONES}{_BREAKS}{letters}]]"
    # After a vowel, ʰ leads the next consonant; a raised nasal does so after any sound.
    vowels = "".join(c for c in map(chr, [*range(0x250), *range(0x1E00, 0x1F00)]) if is_vowel(c)) + _VOWELS
    consonant = rf"[\p{{Ll}}\p{{Lo}}--[{vowels}]]"
    leading = rf"(?:[{PRENASALS}]|(?<=[{vowels}][\p{{M}}ːˑ]{{0,4}})ʰ){consonant}"
    # The ʻokina is a glottal stop unless it aspirates a consonant, and so is an apostrophe with no consonant beside it.
    okina = rf"(?:(?<!{consonant}\p{{M}}?)ʻ|(?<!{consonant}[\p{{M}}\p{{Lm}}]{{0,3}})['’](?!{consonant}|['’]))"
    marks = rf"(?:(?!{leading}|{okina}){mark})*+"
    base = rf"(?:{affricates}[^{_BREAKS}{_TONES}{STRESS_MARKS}])"
    tied = rf"(?:[{TIE_BARS}]{marks}(?:\p{{L}}{marks})?)*+"
    stress = rf"[{STRESS_MARKS}]"
    return regex.compile(rf"{okina}|{mark}*+{base}{marks}{tied}|[{_TONES}]+|[{_BREAKS}]+|{stress}|{mark}+", regex.V1)


def is_vowel(sound: str) -> bool:
    return any(letter in _VOWELS for letter in unicodedata.normalize("NFD", sound))


_NOT_A_SOUND = re.compile(rf"[{_BREAKS}{STRESS_MARKS}]")

# Most words hold only common letters and affricates, each with its own marks. The quicker `re` splits those.
_LETTERS, _MARKS = "a-zA-Zß-öø-ʯα-ωᴀ-ᴥḀ-ỿ", "\u0300-\u034eʲʷˠːˑʹʼ"
_UNCOMMON = re.compile(r"[^ -¬®-\u034e\u0350-\u052f\u1d00-\u1eff\u2070-\u209f]")  # these are all visible
_FULL_WIDTH = {ord(letter) + 0xFEE0: letter for letter in ascii_letters + digits}
_HARD = re.compile(rf"[^{_LETTERS}{_MARKS}](?<![pbtdkgcqsʃɕʂʈ]ʰ)")
_SETTLED = re.compile(r"[a-zß-öø-ɠɢ-ʯ][a-zß-öø-ɠɢ-ʯʲʷː]*")  # these need no normalising either
_EASY_SOUND = {
    "ipa": re.compile(rf"(?:t[\u0300-\u034e]?[sʃɕʂɬ]|d[\u0300-\u034e]?[zʒʑʐɮ]|ʈʂ|ɖʐ|[{_LETTERS}])[{_MARKS}ʰ]*"),
    "upa": re.compile(rf"[{_LETTERS}][{_MARKS}ʰ]*"),
}


def normalize(text: str) -> str:
    """The one spelling of a text: NFC, plain g for script g, no full-width letters and no invisible characters."""
    if text.isascii():
        return text
    if _UNCOMMON.search(text):
        import regex

        text = regex.sub(r"[\p{Cf}\p{Default_Ignorable_Code_Point}]", "", text).translate(_FULL_WIDTH)
    return unicodedata.normalize("NFC", text.replace("ɡ", "g"))


def segment(text: str, transcription: Transcription = "ipa") -> tuple[str, ...]:
    """Split a word into normalised sounds.

    A space inside the word becomes ``_`` and a hyphen or ``=`` becomes ``+``. A stress mark moves to the vowel of its
    syllable, and the syllable dot, which is no sound, goes. Every other character is kept, known or not.
    """
    if transcription not in TRANSCRIPTIONS:
        known(transcription, TRANSCRIPTIONS, "transcription")
    if text.isascii() and text.isalpha() and "ts" not in text and "dz" not in text:
        return tuple(text)
    easy = _EASY_SOUND[transcription]
    if _SETTLED.fullmatch(text):
        return tuple(map(intern, easy.findall(text)))
    text = normalize(text)
    hard = _HARD.search(text) or not easy.match(text)
    return tuple(map(intern, segment_in_full(text, transcription) if hard else easy.findall(text)))


def segment_in_full(text: str, transcription: Transcription) -> list[str]:
    """Split normalised text by all the rules."""
    pieces: list[str] = _sound_pattern(transcription).findall(text)
    return _place_breaks_and_stress(pieces) if _NOT_A_SOUND.search(text) else pieces


def _place_breaks_and_stress(pieces: list[str]) -> list[str]:
    sounds: list[str] = []
    stress, onset = "", 0
    for piece in pieces:
        if piece in STRESS_MARKS:
            stress, onset = piece, len(sounds)
        elif _NOT_A_SOUND.match(piece):
            if sounds and sounds[-1] not in (WORD_BREAK, MORPHEME_BREAK) and piece.strip("."):
                sounds.append(WORD_BREAK if piece.strip("+=-‐‑.") else MORPHEME_BREAK)
        elif stress and (is_vowel(piece) or "\u0329" in piece):
            sounds.append(stress + piece)
            stress = ""
        else:
            sounds.append(piece)
    if sounds and sounds[-1] in (WORD_BREAK, MORPHEME_BREAK):
        sounds.pop()
    if stress and sounds:  # no vowel follows: the mark stays with the sound beside it
        if onset < len(sounds) and sounds[onset] not in (WORD_BREAK, MORPHEME_BREAK):
            sounds[onset] = stress + sounds[onset]
        else:
            sounds[onset - 1 if onset < len(sounds) else -1] += stress
    return sounds
