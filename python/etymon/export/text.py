"""What the writers need to know of text: which characters can be printed, and how much room a table takes."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from etymon.export.document import Line, Table
from etymon.io.output import inert

TEXT_POINTS, TABLE_POINTS = 470, 9
"""The width of the text on the page, and the size of the type in tables."""
PADDING = 4
"""The points on each side of a cell."""

_WIDEST_CELL, _WIDEST_NAME, _WIDEST = 48, 36, 100  # in points; more is wrapped, at spaces if it can be
_BREAK = re.compile("[\t\n\r\u2028\u2029]")
_NO_CHARACTER = re.compile("[\ufffe\uffff]")


def printable(text: str) -> str:
    """Text on one line, with control characters spelled out."""
    return text if text.isprintable() else _NO_CHARACTER.sub("\ufffd", inert(_BREAK.sub(" ", text)))


def fitted(table: Table) -> Iterator[tuple[Table, list[int]]]:
    """The fewest parts that fit the page, about equally wide, each with the points for the text of its columns."""
    widths = [_column_width(name, [row[k] for row in table.rows]) for k, name in enumerate(table.header)]
    room = TEXT_POINTS - widths[0] - 2 * PADDING
    fewest = len(_starts(widths, room))
    starts = next(found for less in range(room + 1) if len(found := _starts(widths, less)) <= fewest)
    for start, stop in pairwise([*starts, len(widths)]):
        places = [0, *range(start, stop)]
        part = Table([table.header[k] for k in places], [[row[k] for k in places] for row in table.rows])
        yield part, [widths[k] for k in places]


def _starts(widths: Sequence[int], room: int) -> list[int]:
    """The columns at which a part begins, if each takes as many as it has room for."""
    starts, used = [1], 0
    for k, width in enumerate(widths[1:], 1):
        used += width + 2 * PADDING
        if used > room and k > starts[-1]:
            starts.append(k)
            used = width + 2 * PADDING
    return starts


def _column_width(name: str, cells: Sequence[Line]) -> int:
    texts = ["".join(span.text for span in cell) for cell in cells]
    words = {word for text in texts for word in text.split(" ")}.union(re.split("(?<=[ -])", name))
    wanted = [min(_width(name), _WIDEST_NAME), min(max(map(_width, texts), default=0), _WIDEST_CELL)]
    return round(min(max(*wanted, *map(_width, words)), _WIDEST)) + 2


def _width(text: str) -> float:
    return TABLE_POINTS * sum(map(_ems, text))


@cache
def _ems(character: str) -> float:
    """A generous guess, since the font is not known."""
    if unicodedata.category(character) == "Mn":
        return 0
    if unicodedata.east_asian_width(character) in "WF" or character in "mwMWæœʍɯʦʧʤʨʥ<>=+%@&":
        return 1
    if character in " \u00a0,.;:()[]{}iljftːʰʲ":
        return 0.38
    return 0.58 if character.islower() or character.isdigit() or character in "_*" else 0.8
