"""Cognate classes that stand under or above the words of a wide table, or in their cells."""

import re
from collections import Counter
from collections.abc import Sequence

from etymon.io.layout.content import are_classes, count_from_first, filled, is_class, is_number, is_word, sample
from etymon.io.layout.names import CLASSES, aspect_of

_INSIDE = re.compile(r"\s*[(\[{]\s*(-?\d{1,3}\??|[A-Z]\??)\s*[)\]}]|(?<=\S\S) +(-?\d{1,2}\??)(?=\s*(?:[,;~/]|$))")


def class_rows(rows: Sequence[Sequence[str]], stated: str | None) -> tuple[dict[int, int], bool]:
    """For each row of words that has a row of classes, the place of that row; and whether it is the one above."""
    if stated == "none":
        return {}, False
    ending = [k for k, row in enumerate(rows) if any(map(is_class, [*filter(None, row)][-2:]))]
    under = {k - 1: k for k in ending if k and _classifies(rows[k], rows[k - 1])}
    above = {k + 1: k for k in ending if k + 1 < len(rows) and _classifies(rows[k], rows[k + 1])}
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


def has_classes_inside(columns: Sequence[Sequence[str]]) -> bool:
    """Whether cells are like ``kala (1)``. Classes start from 1 or A in each row, as tones and sources do not."""
    rows = [filled(row) for row in zip(*map(sample, columns), strict=True)]
    found = [[split_classes(cell)[1] for cell in row if cell[-1] in ")]}?0123456789"] for row in rows]
    marked = [labels for row in found if (labels := list(filter(None, row)))]
    if 3 * sum(map(len, marked)) <= 2 * sum(map(len, rows)):
        return False
    usual = Counter(map(tuple, marked)).most_common(1)[0][0]
    by_column = len(set(map(tuple, marked))) == 1 and len(set(usual)) > 1
    return not by_column and count_from_first(marked)


def split_classes(cell: str) -> tuple[str, str]:
    """The words of a cell, and the classes written after them."""
    return _INSIDE.sub("", cell), ", ".join(a or b for a, b in _INSIDE.findall(cell))
