"""Spreadsheets (xlsx, xls, ods) and tables in memory, as rows of text."""

import datetime
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from etymon.errors import known
from etymon.io.files import unpack
from etymon.io.tables.delimited import Sheet, make_sheet
from etymon.io.wordlists.context import Reading

MAX_CELLS = 20_000_000
"""In the rectangle that the cells of a sheet span."""

_XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Z]+)(\d+)["'][^>]*(?<!/)>""")
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?![\w-])([^<>]*)>")
_ODS_REPEATED = re.compile(rb"""-repeated=["'](\d{1,12})""")


def workbook_sheet(data: bytes, path: Path, reading: Reading) -> Sheet:
    """The sheet that the user named, or else the first visible one that has two rows and two columns."""
    import python_calamine as calamine

    if data.startswith(b"PK"):
        _check_package(unpack(data, path), reading)
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        if reading.options.sheet is None:
            names = [tab.name for tab in book.sheets_metadata if tab.visible == calamine.SheetVisibleEnum.Visible]
        else:
            names = [known(reading.options.sheet, book.sheet_names, "sheet", reading.source)]
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
        sheet = next((sheet for sheet in sheets if sheet.height > 1 and sheet.width > 1), None)
    except calamine.CalamineError as error:
        raise reading.error(f"the workbook cannot be read ({error})", "save it again as xlsx, or as TSV") from error
    if sheet is None:
        raise reading.error("there is no table here", "give a header and rows of words")
    _check_area(sheet.height * sheet.width, reading)
    if len(names) > 1:
        reading.note(f"of {len(names)} sheets only {sheet.name!r} is read; choose another with --sheet", 0, True)

    top = sheet.start[0] if sheet.start else 0
    cells: Sequence[Sequence[object]] = sheet.to_python(preserve_errors=True)
    rows: list[list[str]] = []
    for line, values in enumerate(cells, top + 1):
        for date in (value for value in values if isinstance(value, datetime.date | datetime.time)):
            reading.note(f"a cell holds the date or time {date}; the spreadsheet may have changed it", line, True)
        rows.append([value.value if isinstance(value, calamine.CellError) else _text(value) for value in values])
    return make_sheet(list(enumerate(rows, top + 1)), reading, text=False)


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


def _ods_area(content: bytes) -> int:
    """Of all sheets, which are loaded at once. Rows and cells can be repeated; empty ones at the end do not count."""
    area = width = height = row = column = 0
    for tag in _ODS_TAG.finditer(content):
        repeated = _ODS_REPEATED.search(tag[2])
        times = int(repeated[1]) if repeated else 1
        if tag[1] == b"table":
            area, width, height, row = area + width * height, 0, 0, 0
        elif tag[1] == b"table-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value" in tag[2] or b"formula" in tag[2]:
                width, height = max(width, column), row
    return area + width * height


def _check_area(cells: int, reading: Reading) -> None:
    if cells > MAX_CELLS:
        cause = f"a sheet spans more than the limit of {MAX_CELLS:,} cells"
        raise reading.error(cause, "delete stray cells far below or to the right of the table")


def memory_sheet(table: Any, reading: Reading) -> Sheet:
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
    return make_sheet([(line, tuple(map(_text, row))) for line, row in enumerate(rows, 1)], reading, text=False)


def _text(value: object) -> str:
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value)
    if isinstance(value, float):  # the id 91 comes as 91.0
        return "" if value != value else str(int(value) if value.is_integer() else value)
    if isinstance(value, Iterable):  # a list of segments
        return " ".join(map(_text, value))
    return "" if value is None or type(value).__name__ in ("NAType", "NaTType") else str(value)
