"""A rough and quick measure of how alike two written words are, for telling where a table keeps its related words."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache

from etymon.phonetics import SOUND_CLASSES, describe

ALIKE = 0.7
"""A likeness that few unrelated words reach."""

_FEW = 20  # with fewer rows, every word is compared with those of all other rows
_BROAD_CLASSES = (
    ("labial stop", "labial fricative", "labial glide"),
    ("labial nasal", "nasal"),
    ("coronal stop", "dental fricative"),
    ("sibilant", "affricate"),
    ("lateral", "rhotic"),
    ("dorsal stop", "dorsal fricative", "laryngeal"),
    tuple(name for name in SOUND_CLASSES if "vowel" in name or name == "palatal glide"),
)
_BROAD = {name: str(k) for k, names in enumerate(_BROAD_CLASSES) for name in names}
_FIRST_WORD = re.compile(r"[\W\d]*([^,;/~(\[\"‘“]*)")


class _Codes(dict[int, str]):
    """Two symbols for each letter, its broad and its narrow class of sounds; none for marks, tones and spaces."""

    def __missing__(self, point: int) -> str:
        letter = unicodedata.normalize("NFD", chr(point).lower())[0]
        code = ""
        if unicodedata.category(letter) in ("Ll", "Lo"):
            name = describe(letter).sound_class
            code = _BROAD[name] + chr(ord("A") + SOUND_CLASSES.index(name)) if name in _BROAD else letter * 2
        self[point] = code
        return code


_CODES = _Codes()


def outline(cell: str) -> str:
    """What `likeness` compares of the first word in a cell; nothing if it has no letters."""
    word = _FIRST_WORD.match(cell[:60])
    return word[1].translate(_CODES) if word else ""


def likeness(first: str, second: str) -> float:
    """The share of two outlines that is in their longest common subsequence, from 0 to 1."""
    return _measure()(first, second)


@cache
def _measure() -> Callable[[str, str], float]:
    from rapidfuzz.distance import Indel

    return Indel.normalized_similarity


def compare(left: Sequence[str], right: Sequence[str]) -> tuple[list[float], list[float]]:
    """The likenesses of two columns of outlines: of the words in one row, and by chance, of those in far rows."""
    pairs = [(a, b) for a, b in zip(left, right, strict=True) if a and b]
    if len(pairs) < 2:
        return [likeness(*pair) for pair in pairs], []
    firsts, seconds = zip(*pairs, strict=True)
    shifts = range(1, len(pairs)) if len(pairs) < _FEW else [len(pairs) // 2]
    chance = [score for k in shifts for score in map(_measure(), firsts, seconds[k:] + seconds[:k])]
    return list(map(_measure(), firsts, seconds)), chance
