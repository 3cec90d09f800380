"""Tell the International Phonetic Alphabet from the Uralic one by the symbols that only one of them uses."""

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
_SHOWN = 6


class Detection(NamedTuple):
    """The transcription of some words, and the evidence for it as a phrase for a note."""

    transcription: Transcription
    evidence: str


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
        return Detection("upa", f"{seen('upa')} against {seen('ipa')}")
    if totals["ipa"]:
        return Detection("ipa", f"{seen('ipa')} against {seen('upa')}")
    return Detection("ipa", "no symbol tells IPA from UPA")
