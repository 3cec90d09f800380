"""Tables as TSV, CSV or xlsx, in which a spreadsheet takes no cell for a formula."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import chain, groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from etymon.errors import InputError
from etymon.io.output import PathLike, inert, write_file
from etymon.io.suffixes import check_suffix
from etymon.results import Cell, Row

# A cell that starts with # would make its row a comment. A negative number is no formula.
_FORMULA = re.compile(r"(?!-\d+(\.\d+)?\Z)\s*[=+\-]\s*\S|\s*[@#]|'+\s*[=+\-@#]")
_NUMBERS = re.compile(r"-\d[\d .\-]*|[+\-]")
_FLOAT = "{:.10g}"
_XLSX_ROWS, _XLSX_COLUMNS, _XLSX_CHARACTERS = 1_048_576, 16_384, 32_767


def write_rows(
    rows: Sequence[Row], path: PathLike, *, inputs: Iterable[PathLike] = (), header: Sequence[str] = ()
) -> None:
    """Write the `rows()` of a result: as xlsx or CSV if the suffix says so, and otherwise as TSV.

    `header` gives the columns, so that a table without rows has them too; the default is the keys of the first row.
    """
    names = list(header or (rows[0] if rows else ()))
    write_table([names, *zip(*(map(itemgetter(name), rows) for name in names), strict=True)], path, inputs=inputs)


def write_table(
    table: Sequence[Sequence[Cell]], path: PathLike, *, inputs: Iterable[PathLike] = (), comments: Iterable[str] = ()
) -> None:
    """Write lines of cells, the first being the header, and then `comments`, in the format that the suffix names."""
    suffix = Path(path).suffix.lower()
    check_suffix(path, "table")
    ending = [[comment] for comment in comments]
    if suffix == ".xlsx":
        write_file(path, _workbook([*table, *ending], path), inputs=inputs)
    else:
        lines = chain(_guarded_lines(table[:1]), _guarded_lines(table[1:]), ending)
        write_file(path, delimited(lines, "," if suffix == ".csv" else "\t"), inputs=inputs)


def _guarded_lines(lines: Iterable[Sequence[Cell]]) -> Iterator[Iterable[str]]:
    """Column by column, since most columns are of one type and have no cell that needs a guard."""
    for width, group in groupby(lines, len):
        block = list(group)
        yield from zip(*map(_guarded_column, zip(*block, strict=True)), strict=True) if width else [()] * len(block)


def _guarded_column(cells: Sequence[Any]) -> Iterable[str]:
    kinds = set(map(type, cells))
    if kinds == {str}:
        different = set(cells)
        odd = different if "\r" in "".join(different) else filter(_FORMULA.match, different)
        changed = {cell: guarded(cell) for cell in odd}
        return map(changed.get, cells, cells) if changed else cells
    return map(_FLOAT.format if kinds == {float} else str if kinds == {int} else guarded, cells)


def delimited(lines: Iterable[Iterable[str]], delimiter: str) -> str:
    """CSV text, quoted where it must be."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(lines)
    return text.getvalue()


def guarded(cell: Cell) -> str:
    """Text that starts like a formula gets an apostrophe; spaced segments get a space, so they split as before."""
    if isinstance(cell, bool):
        return "true" if cell else "false"
    if not isinstance(cell, str):
        return "" if cell is None else _FLOAT.format(cell) if isinstance(cell, float) else str(cell)
    text = cell.replace("\r\n", "\n").replace("\r", "\n")
    if not _FORMULA.match(text):
        return text
    return (" " if text.startswith(("- ", "+ ")) else "'") + text


def spaced_if_formula(cell: str) -> str:
    """The guard in LingPy's and CLDF's tables: a space, which their readers and EDICTOR strip, unlike an apostrophe."""
    signed = cell.lstrip('"').startswith(("=", "+", "-", "@"))
    return " " + cell if signed and not _NUMBERS.fullmatch(cell) else cell


def _workbook(table: Sequence[Sequence[Cell]], path: PathLike) -> bytes:
    import xlsxwriter

    longest = max((len(cell) for line in table for cell in line if isinstance(cell, str)), default=0)
    if len(table) > _XLSX_ROWS or len(table[0]) > _XLSX_COLUMNS or longest > _XLSX_CHARACTERS:
        raise InputError("the table or one of its cells is too large for xlsx", "write .tsv instead", path)
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # the same table gives the same bytes
        sheet = book.add_worksheet()
        text, bold = book.add_format({"num_format": "@"}), book.add_format({"num_format": "@", "bold": True})
        sheet.freeze_panes(1, 0)
        for r, line in enumerate(table):
            for c, cell in enumerate(line):
                if isinstance(cell, int | float) and math.isfinite(cell):
                    sheet.write(r, c, cell)
                elif cell:
                    sheet.write_string(r, c, inert(str(cell)), text if r else bold)
        sheet.autofit()
    return content.getvalue()
