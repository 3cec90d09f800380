"""The package's tables of letters and marks, and the respelling of one letter in the IPA."""

import unicodedata
from functools import cache
from pathlib import Path
from typing import NamedTuple

from etymon.phonetics.transcription import Transcription

PLACEHOLDER = "◌"


class Chart(NamedTuple):
    """Keys are NFD but for the IPA's one composed letter, ç.

    Attributes:
        consonants: Letter to voicing, place and manner.
        vowels: Letter to rounding, height and backness.
        qualities: A mark with ◌ for its letter, to what it adds.
        letters: Letter to its spellings (marks, IPA), those with most marks first.
        marks: A mark after ◌, C or V, to the IPA's mark.
    """

    consonants: dict[str, list[str]]
    vowels: dict[str, list[str]]
    qualities: dict[str, str]
    letters: dict[str, list[tuple[str, str]]]
    marks: dict[str, str]

    def respell(self, letter: str, marks: str) -> str:
        """A letter and its marks in the letters and marks of the IPA chart, as far as they are known."""
        if letter not in self.letters:
            letter = letter.lower()[0]
        for own, ipa in self.letters.get(letter, []):
            if all(mark in marks for mark in own):
                letter, marks = ipa, "".join(mark for mark in marks if mark not in own)
                break
        kind = "V" if letter[0] in self.vowels else "C"
        return letter + "".join(self.marks.get(kind + m) or self.marks.get(PLACEHOLDER + m, m) for m in marks)


def _rows(name: str) -> list[list[str]]:
    lines = (Path(__file__).parent / "data" / f"{name}.tsv").read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")][1:]


@cache
def chart(transcription: Transcription) -> Chart:
    """The tables as one transcription reads them."""
    letters: dict[str, list[tuple[str, str]]] = {"c": [("\u0327", "ç")]}
    marks: dict[str, str] = {}
    for spelling, ipa, scope in _rows("spellings"):
        if scope in ("any", transcription):
            letter, *own = list(unicodedata.normalize("NFD", spelling))
            if ipa.startswith(PLACEHOLDER):
                marks[letter + own[0]] = ipa[1:]
            else:
                letters.setdefault(letter, []).append(("".join(own), unicodedata.normalize("NFD", ipa)))
    for spellings in letters.values():
        spellings.sort(key=lambda spelling: -len(spelling[0]))
    return Chart(
        consonants={letter: rest for letter, *rest in _rows("consonants")},
        vowels={letter: rest for letter, *rest in _rows("vowels")},
        qualities={row[0]: row[1] for row in _rows("diacritics")},
        letters=letters,
        marks=marks,
    )
