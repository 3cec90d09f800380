"""Spreadsheets (xlsx, xls, ods) and tables in memory, as rows of text."""

import datetime
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from etymon.errors import known
from etymon.io.files import unpack
from etymon.io.tables.delimited import NumberedRow
from etymon.io.wordlists.context import Reading

MAX_CELLS = 20_000_000
"""In the rectangle that the cells of a sheet span."""

_XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Z]+)(\d+)["'][^>]*(?<!/)>""")
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?![\w-])([^<>]*)>")
_ODS_SPANNED = re.compile(rb"""number-(rows|columns)-spanned=["'](\d{1,12})""")
_ODS_REPEATED = re.compile(rb"""-repeated=["'](\d{1,12})""")


Range = tuple[tuple[int, int], tuple[int, int]]
"""The first and the last cell of a merged one, each as a row and a column from 0."""


def workbook_tables(data: bytes, path: Path, reading: Reading) -> Iterator[tuple[str, list[NumberedRow]]]:
    """The name and rows of the sheet that the user named, or of each visible one with two rows and two columns."""
    import python_calamine as calamine

    members = unpack(data, path) if data.startswith(b"PK") else None
    if members is not None:
        _check_package(members, reading)
    ods, found = (members or {}).get("content.xml"), False
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        if reading.options.sheet is None:
            names = [tab.name for tab in book.sheets_metadata if tab.visible == calamine.SheetVisibleEnum.Visible]
        else:
            names = [known(reading.options.sheet, book.sheet_names, "sheet", reading.source)]
        for name in names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=not ods)
            if sheet.height > 1 and sheet.width > 1:
                _check_area(sheet.height * sheet.width, reading)
                top, left = sheet.start or (0, 0)
                rows = _rows(sheet.to_python(preserve_errors=True), top, reading)
                merged = _ods_merged(ods, book.sheet_names.index(name)) if ods else sheet.merged_cell_ranges
                _fill_merged(rows, [((a - top, b - left), (c - top, d - left)) for (a, b), (c, d) in merged or ()])
                found = True
                yield name, list(enumerate(rows, top + 1))
    except calamine.CalamineError as error:
        raise reading.error(f"the workbook cannot be read ({error})", "save it again as xlsx, or as TSV") from error
    if not found:
        raise reading.error("there is no table here", "give a header and rows of words")


def _rows(cells: Sequence[Sequence[object]], top: int, reading: Reading) -> list[list[str]]:
    from python_calamine import CellError

    rows = []
    for line, values in enumerate(cells, top + 1):
        for date in (value for value in values if isinstance(value, datetime.date | datetime.time)):
            reading.note(f"a cell holds the date or time {date}; the spreadsheet may have changed it", line, True)
        rows.append([value.value if isinstance(value, CellError) else _text(value) for value in values])
    return rows


def _fill_merged(rows: list[list[str]], merged: Iterable[Range]) -> None:
    """A merged cell holds for all its rows and columns. One that is alone in its row is a title, and stays one cell."""
    room = len(rows) * len(rows[0])  # ranges that overlap, in a damaged file, could cover the sheet many times
    for (top, left), (bottom, right) in merged:
        if room > 0 and 0 <= top < len(rows) and 0 <= left < len(rows[0]) and (value := rows[top][left]):
            alone = right > left and rows[top].count("") == len(rows[top]) - 1
            stop = left + 1 if alone else min(right + 1, len(rows[0]))
            for row in rows[top : bottom + 1]:
                row[left:stop] = [cell or value for cell in row[left:stop]]
                room -= stop - left


def _check_package(members: Mapping[str, bytes], reading: Reading) -> None:
    """A sheet is held as a full rectangle, so one far cell must be refused before it is loaded."""
    if not {"[Content_Types].xml", "content.xml"} & members.keys():
        raise reading.error("this is a zip archive, but no workbook", "unpack it, and name the table or CLDF folder")
    for name, content in members.items():
        if "worksheets/" in name:
            _check_area(_xlsx_area(content), reading)
        elif name == "content.xml":
            _check_area(_ods_area(content), reading)


def _xlsx_area(sheet: bytes) -> int:
    columns, height = {b"A"}, 0
    for cell in _XLSX_CELL.finditer(sheet):
        columns.add(cell[1][:4])
        height = max(height, int(cell[2][:9]))
    return height * max(sum((c - 64) * 26**k for k, c in enumerate(letters[::-1])) for letters in columns)


def _ods_cells(content: bytes) -> Iterator[tuple[int, int, int, bytes]]:
    """The sheet, last row and last column of each cell that holds something, from 0, and its attributes."""
    sheet = row = column = -1
    for tag in _ODS_TAG.finditer(content):
        repeated = _ODS_REPEATED.search(tag[2])
        times = int(repeated[1]) if repeated else 1
        if tag[1] == b"table":
            sheet, row = sheet + 1, -1
        elif tag[1] == b"table-row":
            row, column = row + times, -1
        else:
            column += times
            if b"value" in tag[2] or b"formula" in tag[2]:
                yield sheet, row, column, tag[2]


def _ods_area(content: bytes) -> int:
    """Of all sheets, which are loaded at once. Rows and cells can be repeated; empty ones at the end do not count."""
    sizes: dict[int, tuple[int, int]] = {}
    for sheet, row, column, _ in _ods_cells(content):
        sizes[sheet] = row + 1, max(column + 1, sizes.get(sheet, (0, 0))[1])
    return sum(height * width for height, width in sizes.values())


def _ods_merged(content: bytes, wanted: int) -> list[Range]:
    merged = []
    for sheet, row, column, attributes in _ods_cells(content) if b"-spanned" in content else ():
        if sheet == wanted and (spans := dict(_ODS_SPANNED.findall(attributes))):
            merged.append(
                ((row, column), (row + int(spans.get(b"rows", 1)) - 1, column + int(spans.get(b"columns", 1)) - 1))
            )
    return merged


def _check_area(cells: int, reading: Reading) -> None:
    if cells > MAX_CELLS:
        cause = f"a sheet spans more than the limit of {MAX_CELLS:,} cells"
        raise reading.error(cause, "delete stray cells far below or to the right of the table")


def memory_rows(table: Any, reading: Reading) -> list[NumberedRow]:
    """A DataFrame, or rows that are dictionaries or lists. The header counts as line 1."""
    if hasattr(table, "itertuples"):
        frame = table.reset_index() if any(table.index.names) else table
        table = chain([list(frame.columns)], frame.itertuples(index=False, name=None))
    rows: list[Any] = list(table) if isinstance(table, Iterable) and not isinstance(table, Mapping | bytes) else [None]
    if rows and all(isinstance(row, Mapping) for row in rows):
        names = list(dict.fromkeys(chain.from_iterable(rows)))
        rows = [names, *([row.get(name) for name in names] for row in rows)]
    if not all(isinstance(row, Iterable) and not isinstance(row, str | bytes | Mapping) for row in rows):
        raise reading.error("this is no table", "give a path, a DataFrame, or rows that are all lists or dictionaries")
    return [(line, tuple(map(_text, row))) for line, row in enumerate(rows, 1)]


def _text(value: object) -> str:
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value)
    if isinstance(value, float):  # the id 91 comes as 91.0
        return "" if value != value else str(int(value) if value.is_integer() else value)
    if isinstance(value, Iterable):  # a list of segments
        return " ".join(map(_text, value))
    return "" if value is None or type(value).__name__ in ("NAType", "NaTType") else str(value)
