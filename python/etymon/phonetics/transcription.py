"""Tell the International Phonetic Alphabet from the Uralic one by the symbols that only one of them uses."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

Transcription: TypeAlias = Literal["ipa", "upa"]
TRANSCRIPTIONS: tuple[Transcription, ...] = ("ipa", "upa")

# Letters that both use (ə ɛ ɔ ŋ ɣ χ β ʒ æ) say nothing. The IPA has ä ö ü and ā too, but seldom without its own signs.
_SIGNS: dict[Transcription, list[str]] = {
    "ipa": [*"ːˑʃɲʲɕʑʰʱʷʎɪʊɑɒɐɯɤøʌɾɹʂʐʈɖɳɟʋʁʔʧʤʦʨʥˈ¹²³⁴⁵˥˦˧˨˩", "\u0361", "\u032a"],
    "upa": [*"šžčǯśźćńĺŕäöüőűāēīōūǟȫǖδγϑʹᴅᴢ", "i̮", "e̮", "ə̑", "ǝ̑"],
}
_MACRONS = "āēīōū"  # they are also tones, and the length of Latin and Sanskrit
_TELLING = {  # a sign of two characters is known by its mark
    name: re.compile(f"[{''.join(sign[-1] for sign in signs if sign not in _MACRONS)}].*")
    for name, signs in _SIGNS.items()
}
_SHOWN = 6
ENOUGH_WORDS = 3
"""Fewer words than this show nothing about the way in which a language is written."""


class Detection(NamedTuple):
    """The transcription of some words, and the evidence for it as a phrase for a note."""

    transcription: Transcription
    evidence: str
    against: int = 0
    """How many signs of the other transcription there are."""


def detect_transcription(texts: Iterable[str]) -> Detection:
    """Choose the transcription whose own symbols occur more often in the different `texts`; a tie goes to the IPA."""
    text = unicodedata.normalize("NFC", " ".join(dict.fromkeys(texts)))
    counts = {name: {sign: text.count(sign) for sign in signs} for name, signs in _SIGNS.items()}
    totals = {name: sum(found.values()) for name, found in counts.items()}

    def seen(name: Transcription) -> str:
        found = counts[name]
        commonest = [sign for sign in sorted(found, key=lambda sign: -found[sign]) if found[sign]][:_SHOWN]
        shown = " ".join("◌" + sign if unicodedata.combining(sign[0]) else sign for sign in commonest)
        if not shown:
            return f"no sign of {name.upper()}"
        return f"{totals[name]} sign{'s' * (totals[name] > 1)} of {name.upper()} ({shown})"

    if totals["upa"] > totals["ipa"]:
        return Detection("upa", f"{seen('upa')} against {seen('ipa')}", totals["ipa"])
    if totals["ipa"]:
        return Detection("ipa", f"{seen('ipa')} against {seen('upa')}", totals["upa"])
    return Detection("ipa", "no symbol tells IPA from UPA")


def clear_transcription(texts: Iterable[str]) -> Transcription | None:
    """The transcription of one language, if a tenth of its words have the signs of one and far fewer the other's."""
    words = set(texts)
    text = unicodedata.normalize("NFC", "\n".join(words))
    ipa, upa = (len(_TELLING[name].findall(text)) for name in TRANSCRIPTIONS)  # one match for each word
    if max(ipa, upa) < max(ENOUGH_WORDS, len(words) / 10, 5 * min(ipa, upa)):
        return None
    return "upa" if upa > ipa else "ipa"


def has_sign_of_upa(sound: str) -> bool:
    return any(sign in sound for sign in _SIGNS["upa"])
