"""Finding a CLDF Wordlist and its tables.

pycldf reads the metadata, so tables and columns are known by their ontology terms. The rows go through the `csv`
module, which is many times quicker and knows their lines.
"""

import json
import warnings
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from etymon.errors import InputError
from etymon.io.files import decode, read_bytes, unpack
from etymon.io.tables.delimited import NumberedRow, Sheet, quoted_rows
from etymon.io.wordlists.context import Reading

_READ_TERMS = ("segments", "segmentSlice", "doubt", "name", "parameterReference", "cognatesetReference")
_COMPONENTS = ("FormTable", "CognateTable", "LanguageTable", "ParameterTable", "CognatesetTable", "BorrowingTable")
_WORDLIST = b"terms.rdf#FormTable"


class CldfTable(NamedTuple):
    """A table of a data set. `terms` gives the place and the csvw description of a column by its ontology term."""

    path: Path
    sheet: Sheet
    terms: dict[str, tuple[int, Any]]

    def cells(self, term: str) -> list[str]:
        """The cells of a column, with nulls empty; all are empty if there is no such column."""
        if term not in self.terms:
            return self.sheet.column(None)
        place, column = self.terms[term]
        cells, nulls = self.sheet.column(place), set(column.inherit_null()) - {""}
        return ["" if cell in nulls else cell for cell in cells] if nulls else cells

    def named(self, name: str) -> list[str]:
        """The cells of a column that has no term."""
        return self.sheet.column(self.sheet.header.index(name) if name in self.sheet.header else None)

    def require(self, *terms: str) -> None:
        for term in terms:
            if term not in self.terms:
                cause = f"none of the columns {self.sheet.header[:8]} has the CLDF term {term!r}"
                remedy = "make the header and the delimiter agree with the metadata"
                raise InputError(cause, remedy, self.path, self.sheet.header_line)


def find_dataset(path: Path) -> Path:
    """The metadata file of a CLDF folder or of its forms.csv, a lone forms.csv, or else `path` itself."""
    if not path.is_dir():
        described = _metadata_files(path.parent) if path.name == "forms.csv" and path.is_file() else []
        return described[0] if len(described) == 1 and b"forms.csv" in read_bytes(described[0]) else path
    for folder in (path, path / "cldf"):
        found = _metadata_files(folder)
        if len(found) > 1:
            names = ", ".join(file.name for file in found)
            raise InputError("the folder holds several CLDF data sets", f"name one of {names}", path)
        if found or (folder / "forms.csv").is_file():
            return found[0] if found else folder / "forms.csv"
    raise InputError("the folder has no CLDF Wordlist metadata and no forms.csv", "name a file or a CLDF folder", path)


def _metadata_files(folder: Path) -> list[Path]:
    return [file for file in sorted(folder.glob("*.json")) if file.is_file() and _WORDLIST in read_bytes(file)]


def read_tables(text: str, path: Path, reading: Reading) -> dict[str, CldfTable]:
    """The tables that a wordlist needs, by the name of their component."""
    from csvw import TableGroup
    from pycldf import Dataset

    try:
        metadata = json.loads(text)
    except (json.JSONDecodeError, RecursionError) as error:
        line = getattr(error, "lineno", 0)
        raise InputError(f"the JSON is broken or cut off ({error})", "copy it again, whole", path, line) from None
    if _WORDLIST.decode() not in text.replace("\\/", "/"):
        raise InputError("this is not the metadata of a CLDF Wordlist", "it needs a FormTable", path)
    try:
        for part in (metadata, *metadata["tables"]):
            if any(isinstance(part.get(name), str) for name in ("tableSchema", "dialect")):
                raise ValueError("a schema or dialect is a link, and links are not followed")
        with warnings.catch_warnings(action="ignore"):
            dataset = Dataset(TableGroup.from_file(path.absolute(), data=metadata))
        described = {name: table for name in _COMPONENTS if (table := dataset.get(name)) is not None}
        reading.files += [path.parent / table.url.string for table in dataset.tables]
        layouts = {name: _layout(table, dataset.tablegroup) for name, table in described.items()}
    except (AssertionError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise InputError(f"the CLDF metadata is not valid ({error})", "see `cldf validate`", path) from error
    if "FormTable" not in layouts:
        raise InputError("this is not the metadata of a CLDF Wordlist", "it needs a FormTable", path)
    return {name: _read_table(layout, path, reading) for name, layout in layouts.items()}


class _Layout(NamedTuple):
    url: str
    dialect: Any
    columns: list[tuple[list[str], str, Any]]  # the titles, term and description of each


def _layout(table: Any, group: Any) -> _Layout:
    from csvw.dsv_dialects import Dialect

    columns = []
    for column in table.tableSchema.columns:
        titles = [column.header, *(title for names in (column.titles or {}).values() for title in names)]
        uri = column.propertyUrl.uri if column.propertyUrl else ""
        if not column.virtual:
            columns.append((titles, uri.partition("cldf.clld.org/v1.0/terms.rdf#")[2], column))
    dialect = table.dialect or group.dialect or Dialect(commentPrefix=None)
    if len(dialect.delimiter) != 1 or len(dialect.quoteChar or '"') != 1 or dialect.delimiter == dialect.quoteChar:
        raise ValueError("the delimiter and the quotation mark must be two single characters")
    return _Layout(table.url.string, dialect, columns)


def _read_table(layout: _Layout, metadata: Path, reading: Reading) -> CldfTable:
    url, dialect, columns = layout
    if "://" in url or "\0" in url or Path(url).is_absolute() or ".." in Path(url).parts:
        raise InputError(f"the table {url!r} is outside the data set's folder", "put it beside this file", metadata)
    path = metadata.parent / url
    zipped = path.with_name(path.name + ".zip")
    if zipped.exists() and not path.exists():
        reading.files.append(zipped)
        members = unpack(read_bytes(zipped), zipped)
        data = next((content for name, content in members.items() if Path(name).name == path.name), None)
        if data is None:
            raise InputError(f"the archive does not hold {path.name}", "zip the table under that name", zipped)
    else:
        data = read_bytes(path)
    text = decode(data, reading.options.encoding or dialect.encoding.removesuffix("-sig"), path)
    del data
    numbered = quoted_rows(text, dialect.delimiter, str(path), dialect.quoteChar, None if dialect.doubleQuote else "\\")
    comment, skipped = dialect.commentPrefix, dialect.skipColumns
    rows: Iterator[NumberedRow] = islice(numbered, dialect.skipRows, None)
    if comment and (text.startswith(comment) or f"\n{comment}" in text):
        rows = (row for row in rows if not (row[1] and row[1][0].startswith(comment)))
    if skipped:
        rows = ((line, cells[skipped:]) for line, cells in rows)
    del text
    heads = list(islice((row for row in rows if any(row[1])), dialect.headerRowCount if dialect.header else 0))
    header = [name.strip() for name in heads[0][1]] if heads else [column.header for _, _, column in columns]

    def checked() -> Iterator[NumberedRow]:
        width = len(header)
        for row in rows:
            if any(row[1]):
                if len(row[1]) != width:
                    cause = f"the row has {len(row[1])} cells, but the header has {width}"
                    raise InputError(cause, "give each row one cell for each column", path, row[0])
                yield row

    places = {name.casefold(): place for place, name in enumerate(header)}
    terms, readings = {}, {}
    for titles, term, column in columns:
        found = [header.index(title) for title in titles if title in header]
        found += [places[title.casefold()] for title in titles if title.casefold() in places]
        if found and (meanings := _meanings(column)):
            readings[found[0]] = meanings
        if term and found:
            terms[term] = found[0], column
        elif term in _READ_TERMS:
            reading.note(f"{path.name} lacks the column {column.header!r}, which the metadata lists", 0, True)

    sheet = Sheet.of(header, heads[0][0] if heads else 0, checked())
    for place, meanings in readings.items():
        cells = sheet.columns[place]
        sheet.columns[place] = list(map(meanings.get, map(str.strip, cells), cells))
    return CldfTable(path, sheet, terms)


def _meanings(column: Any) -> dict[str, str]:
    """The cells that stand for others: an empty one for the default, and a data set's own words for true and false."""
    meanings, datatype = {}, column.inherit("datatype")
    if datatype and datatype.base == "boolean" and isinstance(datatype.format, str):
        meanings = dict(zip(datatype.format.split("|"), ("true", "false"), strict=False))
        meanings |= {null: "" for null in column.inherit_null() if null}
    default = column.inherit("default")
    if default is not None and default != "":
        text = str(default).lower() if isinstance(default, bool) else str(default)
        meanings[""] = meanings.get(text, text)
    return {cell: meaning for cell, meaning in meanings.items() if cell != meaning}
