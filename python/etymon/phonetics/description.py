"""Work out the phonetics of any segment from its letters and marks."""

import unicodedata
from dataclasses import replace
from functools import lru_cache, reduce

from etymon.errors import known
from etymon.phonetics.chart import PLACEHOLDER, Chart, chart
from etymon.phonetics.segmentation import MORPHEME_BREAK, TIE_BARS, WORD_BREAK, normalize
from etymon.phonetics.sound import PLACES, Sound
from etymon.phonetics.transcription import TRANSCRIPTIONS, Transcription

_BOUNDARIES = (MORPHEME_BREAK, WORD_BREAK, "#", "◦")
_LEVELS = dict(zip("0123456789⁰¹²³⁴⁵⁶⁷⁸⁹˩˨˧˦˥", "0123456789012345678912345", strict=True))
_JOINERS = TIE_BARS + ".‿"
_AFFRICATES = {"fricative": "affricate", "sibilant": "affricate", "lateral fricative": "lateral affricate"}
_OBSTRUENTS = ("stop", "implosive", *_AFFRICATES, *_AFFRICATES.values())
_AS_MARKS = {"h": "aspirated", "ɦ": "breathy", "w": "labialized", "j": "palatalized", "ʔ": "glottalized"}
_HALF_STEP_LOWER = {"close-mid": "mid", "open-mid": "near-open"}


@lru_cache(maxsize=1 << 16)
def describe(sound: str, transcription: Transcription = "ipa") -> Sound:
    """The phonetics of one segment. One with a letter that is not known has the type ``unknown``."""
    tables = chart(known(transcription, TRANSCRIPTIONS, "transcription"))
    if sound in _BOUNDARIES:
        return Sound(sound, "boundary", sound)
    text = unicodedata.normalize("NFD", normalize(sound))
    if not text.strip("₀₁₂₃₄₅₆₇₈₉"):  # after a letter, as in h₂, these are no tone
        text = unicodedata.normalize("NFKC", text)
    levels = "".join(_LEVELS.get(character, "") for character in text)
    text = "".join(character for character in text if character not in _LEVELS and character not in _JOINERS)
    if levels and not any(map(_is_letter, text)):
        return Sound(sound, "tone", levels, levels=levels, unread=text)
    lead, letters = _letters(text)
    if not letters and lead[:1] in tables.letters:  # a mark that stands alone, such as ˀ or an apostrophe
        lead, letters = "", [(lead[0], lead[1:])]
    _, letters = _letters("".join(tables.respell(letter, marks) for letter, marks in letters))
    if not letters or not all(letter in tables.consonants or letter in tables.vowels for letter, _ in letters):
        return Sound(sound, "unknown", sound)
    parts: list[Sound] = []
    for k, (letter, marks) in enumerate(letters):
        placed = [mark + PLACEHOLDER for mark in lead if k == 0] + [PLACEHOLDER + mark for mark in marks]
        parts.append(_marked_letter(letter, placed, tables))
        while len(parts) > 1 and (fused := _fused(*parts[-2:])):
            parts[-2:] = [fused]
    return replace(_whole(parts), text=sound, levels=levels)


def upa_in_ipa(sound: str) -> str:
    """A sound of the UPA as the IPA writes it: ``č`` is ``tʃ``. Capitals, and symbols that are not known, stay."""
    lead, letters = _letters(unicodedata.normalize("NFD", sound))
    if sound != sound.lower() or describe(sound, "upa").type not in ("consonant", "vowel"):
        return sound
    return normalize(lead + "".join(chart("upa").respell(letter, marks) for letter, marks in letters))


def _is_letter(character: str) -> bool:
    """Whether a character can carry marks; a symbol that is not known counts as a letter."""
    return unicodedata.category(character) not in ("Mn", "Mc", "Me", "Lm", "Sk", "No") and character not in "'’′:·"


def _letters(text: str) -> tuple[str, list[tuple[str, str]]]:
    """The marks before the first letter, and each letter with the marks after it."""
    letters = [("", "")]
    for character in text:
        if _is_letter(character):
            letters.append((character, ""))
        else:
            letters[-1] = (letters[-1][0], letters[-1][1] + character)
    return letters[0][1], letters[1:]


def _marked_letter(letter: str, marks: list[str], tables: Chart) -> Sound:
    qualities = {tables.qualities[mark] for mark in marks if mark in tables.qualities}
    unread = "".join(mark.strip(PLACEHOLDER) for mark in marks if mark not in tables.qualities)
    if letter in tables.vowels:
        rounding, height, backness = tables.vowels[letter]
        if "lowered" in qualities and height in _HALF_STEP_LOWER:
            height, qualities = _HALF_STEP_LOWER[height], qualities - {"lowered"}
        sound = Sound(letter, "vowel", letter, rounding=rounding, height=height, backness=backness)
    else:
        voicing, place, manner = tables.consonants[letter]
        voicing = "voiceless" if "devoiced" in qualities else "voiced" if "revoiced" in qualities else voicing
        if "dental" in qualities and place in ("alveolar", "bilabial"):
            place, qualities = "dental" if place == "alveolar" else "labio-dental", qualities - {"dental"}
        if "lowered" in qualities and manner == "fricative":
            manner, qualities = "approximant", qualities - {"lowered"}
        sound = Sound(letter, "consonant", letter, voicing=voicing, place=place, manner=manner)
    return replace(sound, qualities=frozenset(qualities), unread=unread)


def _fused(first: Sound, second: Sound) -> Sound | None:
    """The single sound that two letters write together, if they do."""

    def like(main: Sound, *added: str) -> Sound:
        qualities = first.qualities | second.qualities | set(added)
        return replace(main, qualities=qualities, unread=first.unread + second.unread)

    if first.base == second.base and "non-syllabic" not in first.qualities ^ second.qualities:
        return like(first, "long")
    if first.type != "consonant" or second.type != "consonant":
        return None
    base = first.base + second.base
    if first.manner == "stop" and second.manner in _AFFRICATES and _articulator(first) == _articulator(second):
        place = "dental" if first.place == "dental" else second.place
        voicing = first.voicing if first.voicing == second.voicing else "voiceless"
        return replace(like(second), base=base, place=place, voicing=voicing, manner=_AFFRICATES[second.manner])
    if first.manner == "stop" and second.manner == "affricate" and second.base[0] == first.base:
        return like(second, "long")
    if first.manner == second.manner and (first.place, second.place) == ("velar", "bilabial"):
        return replace(like(first), base=base, place="labio-velar")
    if first.manner == "nasal" and second.manner in _OBSTRUENTS and second.place != "glottal":
        return like(second, "pre-nasalized")
    if second.manner == "click":
        return replace(like(second), voicing=first.voicing)
    if second.base in _AS_MARKS:
        return like(first, _AS_MARKS[second.base])
    if first.base in ("ʔ", "h"):
        return like(second, "pre-" + _AS_MARKS[first.base])
    return None


def _articulator(sound: Sound) -> int:
    """Lips, front of the tongue, back of the tongue or throat, as a number."""
    return sum(PLACES[sound.place] < PLACES[edge] for edge in ("labio-dental", "palatal", "uvular"))


def _whole(parts: list[Sound]) -> Sound:
    """A diphthong or a cluster takes the features of its first syllabic vowel, or else of its first sound."""
    if len(parts) == 1:
        return parts[0]
    main = min(parts, key=lambda part: (part.type != "vowel", "non-syllabic" in part.qualities))
    qualities = reduce(frozenset.union, (part.qualities for part in parts)) - {"non-syllabic"}
    return replace(main, qualities=qualities, parts=tuple(parts), unread="".join(part.unread for part in parts))
