"""Whether the languages of a table run across it or down it, and blocks that stand one under another."""

from collections.abc import Sequence
from itertools import pairwise

from etymon.io.layout.content import capitalised, filled, is_word, sample, share
from etymon.io.layout.likeness import ALIKE, likeness, outline
from etymon.io.layout.meanings import count_meanings, is_meaning
from etymon.io.layout.names import LONG, WIDE, key, role_of
from etymon.io.layout.rectangle import Rectangle
from etymon.io.wordlists.context import Reading

_MARGIN = 6  # the rows or columns in which labels are sought
_SIDE = 24  # the rows and columns whose words are compared


def languages_in_rows(table: Rectangle, reading: Reading) -> bool:
    """Labels decide where only one side has meanings. Else the words do: those of one meaning are the more alike."""
    if reading.options.layout.languages_in:
        return reading.options.layout.languages_in == "rows"
    if "language" in reading.options.layout.columns.values():
        return True
    rows = [row for row in table.rows[:40] if sum(map(bool, row)) > 1][:_MARGIN]
    columns = [column for column in zip(*sample(table.rows), strict=True) if any(column)][:_MARGIN]
    in_rows, in_columns = (max(map(count_meanings, side), default=0) for side in (map(sample, rows), columns))
    across, down = 2 * in_rows > in_columns, 2 * in_columns > in_rows
    corner = [cell for row in rows[:3] for cell in row[:3]]
    named = any(role_of(cell, LONG) == "language" for cell in corner)
    if any(role_of(cell, WIDE) == "set" for cell in corner) and not named:
        return False
    if down != across and (down or named or len(rows[0]) > 3 or capitalised(rows[0][1:]) < 0.5):
        return across
    across &= down
    if down and any(role_of(cell, WIDE) or key(cell) == "english" for cell in corner):
        return False
    if any(role_of(cell, WIDE) for cell in corner) and not (named or across or _names_down(rows, columns) > 0):
        return False
    if named and not across and _names_down(rows, columns) > 0:
        return True
    along_rows, along_columns = _alike(table.rows), _alike(table.turn().rows)
    if max(along_rows, along_columns) > max(0.2, 3 * min(along_rows, along_columns)):
        return along_columns > along_rows and len(table.rows) > 2 and (named or _names_down(rows, columns) >= 0)
    if named != across and (hint := _names_down(rows, columns)) >= 0:
        return named or hint > 0
    if across:
        cause = "the languages may be in the rows or in the columns"
        raise reading.error(cause, "pass --languages-in rows or --languages-in columns", table.line(0))
    return False


def _names_down(rows: Sequence[Sequence[str]], columns: Sequence[Sequence[str]]) -> int:
    """1 if only the first column of text starts with capitals, as names do, -1 if only the first row, and else 0."""
    first = next((column for column in columns if share(is_word, filled(column[1:])) > 0.5), ())
    return (capitalised(first[1:]) > 0.8) - (capitalised(rows[0][1:]) > 0.8 or not any(map(is_word, rows[0][1:])))


def _alike(rows: Sequence[Sequence[str]]) -> float:
    """The share of pairs of words in one row that are alike. Neighbours would be, in a sorted dictionary."""
    scores: list[float] = []
    for row in sample(rows[1:], _SIDE):
        words = [outline(cell) for cell in sample(row[1:], _SIDE) if is_word(cell)]
        half = len(words) // 2
        scores += map(likeness, words, words[half:] + words[:half]) if half else ()
    return sum(score >= ALIKE for score in scores) / max(len(scores), 4)


def side_by_side(table: Rectangle, reading: Reading) -> Rectangle:
    """Join blocks that each have a header of their own and the same labels down their first column."""
    labels = table.columns[0]
    first = next((k for k, row in enumerate(table.rows[:_MARGIN]) if _starts_block(table, k)), None)
    if first is None:
        return table
    starts = [k for k in range(first, len(labels) - 1) if labels[k] == labels[first] and _has_names(table.rows[k])]
    if len(starts) < 2 or starts[0] != first:
        return table
    blocks = [table.only(range(a, b)) for a, b in pairwise([*starts, len(labels)])]
    names = [name for block in blocks for name in set(block.rows[0][1:]) if is_word(name)]
    odd = next((block for block in blocks if block.columns[0] != blocks[0].columns[0]), None)
    if odd or 4 * len(set(names)) < 3 * len(names):
        fault = "have different rows" if odd else "repeat their columns"
        cause = f"the table is {len(blocks)} blocks, one under another, that {fault}"
        raise reading.error(cause, "put each block in a file of its own, and give them all", (odd or blocks[1]).line(0))
    reading.note(f"{len(blocks)} blocks, one under another, are read as one table", table.line(starts[1]), True)
    rows: list[Sequence[str]] = [
        [parts[0][0], *(cell for part in parts for cell in part[1:])]
        for parts in zip(*(block.rows for block in blocks), strict=True)
    ]
    shifts = [block.line(0) - table.line(first) for block in blocks for _ in block.column_lines[1:]]
    return Rectangle(rows, blocks[0].row_lines, [0, *shifts])


def _has_names(row: Sequence[str]) -> bool:
    return any(map(is_word, row[1:]))


def _starts_block(table: Rectangle, k: int) -> bool:
    """Whether a row's label comes again further down, over other names, and so is that of a header."""
    labels = table.columns[0]
    if k + 2 >= len(labels) or labels[k] not in labels[k + 2 :] or not _has_names(table.rows[k]):
        return False
    again = labels.index(labels[k], k + 2)
    if key(labels[k]) in ("gloss", "concept", "id") or role_of(labels[k], LONG) == "language":
        return not any(map(_has_names, table.rows[:k])) or not is_meaning(labels[k + 1]) or labels[k] != "language"
    following = labels[k + 1 : k + 3]
    return all(following) and len({labels[k], *following}) == 3 and following == labels[again + 1 : again + 3]
