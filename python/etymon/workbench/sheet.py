"""The top of the user's sheet with the role that reading gave each column, for the page on which it is corrected."""

from collections.abc import Sequence
from statistics import median

from etymon.errors import InputError
from etymon.io.layout.stated import column_names
from etymon.io.tables.delimited import NumberedRow
from etymon.layout import Layout
from etymon.wordlist import Wordlist

_ROWS_SHOWN, _LONGEST_CELL = 5, 40


def sheet(source: Wordlist | InputError, stated: Layout, tables: Sequence[Sequence[NumberedRow]]) -> dict[str, object]:
    """`tables` are the first rows of the file, or of each sheet of a workbook. Other formats have none."""
    refused = isinstance(source, InputError)
    layout = stated if isinstance(source, InputError) else source.layout
    part: dict[str, object] = {"error": str(source) * refused, "stated": stated.stated()}
    if layout is None or not tables:
        return part

    def header_of(rows: Sequence[NumberedRow]) -> NumberedRow:
        usual = median(sum(map(bool, cells)) for _, cells in rows)
        return max(rows, key=lambda row: (row[0] == layout.header, sum(map(bool, row[1])) >= usual))

    rows = max(tables, key=lambda rows: len(layout.columns.keys() & set(header_of(rows)[1])))
    line, header = header_of(rows)
    shown = [row for row in rows if row[0] < line][-2:] + [row for row in rows if row[0] >= line][: _ROWS_SHOWN + 1]
    width = max(k for _, cells in shown for k, cell in enumerate(cells, 1) if cell)
    names = column_names([*header, *[""] * width][:width])
    if not refused and layout.languages_in == "columns" and layout.columns.keys() - names:
        names = _with_full_names(names, list(layout.columns), rows)
    usual = "" if refused else "words" if layout.languages_in == "rows" else "skip"
    return part | {
        "layout": {**layout.stated(), "header": line, "reason": layout.reason},
        "columns": [
            (name, layout.columns.get(name, layout.columns.get(str(k), usual))) for k, name in enumerate(names, 1)
        ],
        "rows": [(own, [cell[:_LONGEST_CELL] for cell in cells[:width]]) for own, cells in shown],
    }


def _with_full_names(names: list[str], read: list[str], rows: Sequence[NumberedRow]) -> list[str]:
    """A header of two lines gives names such as ``Finnish IPA``. The layout lists them in order, less empty columns."""
    used = [k for k in range(len(names)) if any(cells[k : k + 1] not in ([], [""]) for _, cells in rows)]
    full = dict(zip(used, read, strict=True)) if len(used) == len(read) else {}
    return [full.get(k, name) for k, name in enumerate(names)]
