"""What a run of cells holds: words, or something else."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, TypeVar

from etymon.io.wordlists.cells import is_blank, parse_cell

T = TypeVar("T")
Kind = Literal["nothing", "numbers", "classes", "answers", "prose", "words"]

SAMPLE = 120
"""The cells that show what a column holds."""

_ONE_CLASS = r"[-−(?]{0,2}(?:\d+(?:\.\d+)?(?:E\+0+|[a-z])?|[IVX]{2,4}|i{2,3}|[A-Za-z]\d*)[)?]{0,2}"
_ROMAN = re.compile(r"(?i:[IVX]+)\??")
_CLASSES = re.compile(rf"{_ONE_CLASS}(?:\s*[,;&/+~]\s*{_ONE_CLASS}|\s+(?=[-−(\dA-Z]){_ONE_CLASS})*")
_NUMBER = re.compile(
    r"[\W_]*\d[\W\d_]*(?:[A-Za-z]{1,2}[\W\d_]*)?|[a-z]{4}\d{4}|[A-Z]{1,5}[-_ .:]?\d+[a-z]?|\S+\.(?:wav|mp3|jpg|png)"
)
_CODE = re.compile(r"(\D*)\d[\d.\-_]*[a-z]?")
_ANSWERS = frozenset(("yes", "no", "y", "n", "x", "true", "false", "ok", "done", "maybe", "✓", "✔", "+"))
_PARTS_OF_SPEECH = re.compile(r"(?i:n|v[it]?|noun|verb|adj(ective)?|adv(erb)?|num(eral)?|pron(oun)?|prep|conj)\.?")
_CITATION = re.compile(r"[A-Z][^\s\d]* \(?\d{2,}|\bpp?\. ?\d|https?://")
_SPELT = re.compile(r"[A-Za-z'-]{3,}[.:!]?")
_REMARK = re.compile(
    r"(?i:\b(loan(word)?|from|borrowed|check(ed)?|cf|also|maybe|perhaps|unsure|unclear|the|archaic|compound"
    r"|(ir)?regular|uncertain|recheck)\b)"
)
_PHONETIC = re.compile(r"[ɐ-˿æðθŋ⁰-₉¹²³]|[a-z]\d")
_ALPHABETS = ("LATIN", "GREEK", "CYRILLIC", "MODIFIER")


def sample(items: Sequence[T], size: int = SAMPLE) -> Sequence[T]:
    """Items from all over. The step is odd, so that rows which alternate are both met."""
    return items[:: len(items) // size + 1 | 1]


def filled(cells: Iterable[str]) -> list[str]:
    """The starts of the cells that say something."""
    return [cell[:200] for cell in cells if cell and cell != "?" and not is_blank(cell[:200])]


def share(test: Callable[[str], object], cells: Sequence[str]) -> float:
    """The share of cells that pass a test."""
    return sum(map(bool, map(test, cells))) / len(cells) if cells else 0.0


def is_class(cell: str) -> bool:
    """Whether a cell could be cognate classes: ``2``, ``B``, ``1, 2``, ``(3)``, ``1?``."""
    return len(cell) < 40 and _CLASSES.fullmatch(cell) is not None


def is_number(cell: str) -> bool:
    """Whether a cell is a number, a date or a code, which no word is."""
    return _NUMBER.fullmatch(cell[:40]) is not None and cell.isascii()


def is_word(cell: str) -> bool:
    """Whether a cell can be nothing but text."""
    return any(map(str.isalpha, cell)) and not (is_class(cell) or is_number(cell) or is_blank(cell))


def are_classes(cells: Sequence[str]) -> bool:
    """Whether filled cells are cognate classes. Letters must run from A, which words of one letter do not."""
    if share(is_class, cells) < 0.8:
        return False
    letters = {cell.lower() for cell in cells if len(cell) == 1 and cell.isalpha()}
    if 2 * sum(cell[0].isalpha() for cell in cells) < len(cells) or not letters:
        return True
    if share(_ROMAN.fullmatch, cells) > 0.8 and ("II" in cells or "ii" in cells):
        return True
    run = sum(chr(ord("a") + k) in letters for k in range(len(letters) + 1))
    return 3 * run > 2 * len(letters) and ("b" in letters or "".join(cells).isupper())


def count_from_first(groups: Iterable[Sequence[str]]) -> bool:
    """Whether most groups of labels hold 0, 1 or A, as the classes of each meaning do, and tones or pages do not."""
    found = [any(label[:2].rstrip("?,; ") in ("0", "1", "A", "a", "I") for label in group) for group in groups if group]
    return 10 * sum(found) > 8 * len(found)


def kind_of(cells: Sequence[str]) -> Kind:
    """What most of some filled cells are."""
    if not cells:
        return "nothing"
    if len(cells) > 2 and share(lambda cell: cell.lower() in _ANSWERS or _PARTS_OF_SPEECH.fullmatch(cell), cells) > 0.8:
        return "answers"
    if are_classes(cells):
        return "classes"
    prefixes = {match[1] if (match := _CODE.fullmatch(cell)) else None for cell in cells[:20]}
    if share(is_number, cells) > 0.6 or (len(set(cells)) > 2 and len(prefixes) == 1 and None not in prefixes):
        return "numbers"
    if not any(map(str.isalpha, "".join(cells))):
        return "answers"
    return "prose" if share(_is_prose, cells[:40]) >= 0.5 else "words"


def _is_prose(cell: str) -> bool:
    if " " not in cell:
        return cell.startswith("http") or _REMARK.fullmatch(cell.rstrip("?.")) is not None
    for entry in parse_cell(cell):
        words = entry.text.split()
        spelt = sum(map(bool, map(_SPELT.fullmatch, words)))
        if _CITATION.search(entry.text) or (spelt and _REMARK.search(entry.text)) or (len(words) > 2 and spelt > 1):
            return True
    return False


def is_phonetic(cells: Sequence[str]) -> bool:
    """Whether cells are transcribed or split into sounds, as meanings never are."""
    return share(lambda cell: _PHONETIC.search(cell) or (cell[1:2] == " " and cell[3:4] in " "), cells) > 0.1


def script_of(cells: Sequence[str]) -> str:
    """The script that most cells start in, as Unicode names it: ``LATIN``, ``CYRILLIC``, ``CJK``."""
    initials = (next(filter(str.isalpha, cell), "a") for cell in cells)
    names = Counter(unicodedata.name(letter, "LATIN").removeprefix("FULLWIDTH ").split()[0] for letter in initials)
    return names.most_common(1)[0][0].replace("MODIFIER", "LATIN") if names else "LATIN"


def is_alphabetic(cells: Sequence[str]) -> bool:
    """Whether cells are in a script whose letters can stand for sounds."""
    return script_of(cells) in _ALPHABETS


def capitalised(cells: Sequence[str]) -> float:
    """The share of the cells with letters that start with a capital."""
    return share(str.isupper, [letter for cell in cells if (letter := next(filter(str.isalpha, cell), ""))])
