"""Cognate classes that stand under or above the words of a wide table, or in their cells."""

import re
from collections.abc import Sequence

from etymon.io.layout.content import are_classes, count_from_first, filled, is_class, is_number, is_word, sample
from etymon.io.layout.names import CLASSES, aspect_of

_LABEL = r"((?:-?\d{1,3}|[IVX]{2,4}|[A-Z])\??)"
_AFTER = re.compile(
    rf"\s*[(\[{{]\s*#?{_LABEL}\s*[)\]}}]| [(\[]([a-h]\??)[)\]]"
    rf"|(?:(?<=\S\S)\s+|\s*#|\n|(?<=^\S) ){_LABEL}(?=\s*(?:[,;~/]|$))"
)
_BEFORE = re.compile(rf"(?:^|(?<=[,;~/\n]))\s*(?:[(\[{{#]?{_LABEL}|\(?([a-h])(?=[).]))[)\]}}.:]?\s+(?=\S\S|\S$)")


def class_rows(rows: Sequence[Sequence[str]], stated: str | None) -> tuple[dict[int, int], bool]:
    """For each row of words that has a row of classes, the place of that row; and whether it is the one above."""
    if stated == "none":
        return {}, False
    ending = [k for k, row in enumerate(rows) if any(map(is_class, [*filter(None, row)][-2:]))]
    under = {k - 1: k for k in ending if k and _classifies(rows[k], rows[k - 1])}
    above = {k + 1: k for k in ending if k + 1 < len(rows) and _classifies(rows[k], rows[k + 1])}
    if len(under) == 1 < len(ending):  # a block of classes under that of the words, with the same meanings
        meanings = [next((cell for cell in row[:2] if not cell.isdecimal()), "") for row in rows]
        firsts = {meaning: k for k, meaning in reversed(list(enumerate(meanings))) if meaning}
        apart = {firsts[meanings[k]]: k for k in ending if firsts.get(meanings[k], k) < k}
        under = {words: k for words, k in apart.items() if _classifies(rows[k], rows[words])} or under
    is_above = stated == "above" or (stated != "under" and len(above) > max(len(under), 1) and 1 in above)
    found = above if is_above else under
    labels = [cell for k in sample(list(found.values())) for cell in rows[k][1:] if is_class(cell)]
    bare = {words: k for words, k in found.items() if _is_unlabelled(rows[k], rows[words])}
    if stated or (
        len(found) > 2 - all(map(str.isdecimal, labels)) and 4 * len(found) > len(rows) and are_classes(labels)
    ):
        return found, is_above
    if not are_classes(labels) or (list(bare.values()) == [len(rows) - 1] and len(rows) > 2):  # totals
        return {}, False
    return bare, is_above


def _classifies(row: Sequence[str], words: Sequence[str]) -> bool:
    """Whether the cells of `row` that face words are classes, but for its labels."""
    facing = [cell for cell, word in zip(row, words, strict=True) if cell and is_word(word)]
    start = next((k for k, cell in enumerate(facing) if is_class(cell)), len(facing))
    classes = sum(map(is_class, facing))
    return classes > 0 and 5 * sum(map(is_word, facing[start:])) <= classes + 2 and start <= 4


def _is_unlabelled(row: Sequence[str], words: Sequence[str]) -> bool:
    """Whether a row has no meaning of its own."""
    texts = [(cell, word) for cell, word in zip(row, words, strict=True) if is_word(cell)]
    own = bool(row[0]) and row[0] != words[0] and is_number(words[0]) and not texts
    return not own and all(cell == word or aspect_of(cell) == CLASSES for cell, word in texts)


def classes_inside(columns: Sequence[Sequence[str]], stated: bool) -> re.Pattern[str] | None:
    """The pattern of the classes in cells like ``kala (1)`` or ``B: hal``, if most cells have them.

    Classes start from 1 or A in each row, as tones and sources do not, and not in each cell, as senses do.
    """
    rows = [filled(row) for row in zip(*(sample(column, 40) for column in columns), strict=True)]
    cells = [[cell for cell in row if not cell.isalpha()] for row in rows]
    most = 3 * sum(map(len, cells)) > 2 * sum(map(len, rows))
    for pattern in (_AFTER, _BEFORE) if most else ():
        marked = [labels for row in cells if (labels := [own for c in row if (own := split_classes(c, pattern)[1])])]
        if 3 * sum(map(len, marked)) <= 2 * sum(map(len, rows)):
            continue
        by_column = len(set(map(tuple, marked))) == 1 and len(set(marked[0])) > 1
        senses = pattern is _BEFORE and len({label.split(",")[0] for labels in marked for label in labels}) == 1
        if stated or (count_from_first(marked) and not by_column and not senses):
            return pattern
    return _AFTER if stated else None


def split_classes(cell: str, pattern: re.Pattern[str]) -> tuple[str, str]:
    """The words of a cell, and the classes written beside them."""
    return pattern.sub("", cell), ", ".join(map("".join, pattern.findall(cell)))
