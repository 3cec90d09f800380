"""The first rows of a table as they stand, before any layout is applied."""

from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from etymon.errors import InputError
from etymon.io.files import decode, read_bytes
from etymon.io.tables.delimited import NumberedRow, split_rows, text_rows
from etymon.io.wordlists.context import Options, Reading
from etymon.io.wordlists.read import WORKBOOK_SIGNATURES

_ROWS = 60


def preview(path: Path, options: Mapping[str, Any]) -> list[list[NumberedRow]]:
    """Those of a text table, or of each sheet of a workbook; nothing for any other file. `options` are of `read`."""
    reading = Reading(str(path), Options(encoding=options.get("encoding"), sheet=options.get("sheet")))

    def top(rows: Iterable[NumberedRow], text: bool) -> list[NumberedRow]:
        first = split_rows(islice(rows, 10 * _ROWS), reading, text=text)[0][:_ROWS]
        return [(line, [" ".join(cell.split()) for cell in cells]) for line, cells in first]

    if not path.is_file() or path.suffix.lower() in (".json", ".xml"):
        return []
    try:
        if (data := read_bytes(path)).startswith(WORKBOOK_SIGNATURES):
            from etymon.io.tables.spreadsheets import workbook_tables

            return [top(rows, False) for _, rows in workbook_tables(data, path, reading)]
        return [top(text_rows(decode(data, reading.options.encoding, path), reading), True)]
    except InputError:
        return []
