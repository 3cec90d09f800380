"""Distance matrices as square tables, PHYLIP and NEXUS files."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import TypeAlias

import numpy as np

from etymon.errors import InputError, blaming
from etymon.io.files import decode, read_bytes
from etymon.io.output import PathLike, write_file
from etymon.io.phylo import nexus
from etymon.io.suffixes import check_suffix
from etymon.io.tables.delimited import quoted_rows, unguard
from etymon.io.tables.writing import write_table
from etymon.phylo import DistanceMatrix
from etymon.phylo.matrix import MAX_DISTANCE, check_names, check_size
from etymon.phylo.names import plain_names, quoted
from etymon.recipes import recorded

_Line: TypeAlias = tuple[int, list[str]]

_PHYLIP = (".phy", ".phylip", ".dst", ".dist")
_MISSING = ("", "?", "-", "NA", "N/A", "NAN")
_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?")
_SQUARE = "give a square table with the same languages in its first row and its first column"


def write_distances(matrix: DistanceMatrix, path: PathLike, *, inputs: Iterable[PathLike] = ()) -> list[str]:
    """Write NEXUS (.nex), PHYLIP (.phy, .dst) or a square table; return notes on names that had to change."""
    check_suffix(path, "matrix")
    suffix = Path(path).suffix.lower()
    if suffix not in (*nexus.SUFFIXES, *_PHYLIP):
        lines = ([None if math.isnan(value) else value for value in row.tolist()] for row in matrix.values.round(6))
        write_table([["", *matrix.names], *([name, *next(lines)] for name in matrix.names)], path, inputs=inputs)
        return []
    names = plain_names(matrix.names)
    if suffix in _PHYLIP:
        write_file(path, "\n".join([str(len(names)), *_labelled(matrix, names), ""]), inputs=inputs)
    else:
        write_file(path, nexus.document(matrix.names, names, distances_block(matrix, names)), inputs=inputs)
    return nexus.renaming_notes(matrix.names, names)


def distances_block(matrix: DistanceMatrix, names: Sequence[str]) -> str:
    """The NEXUS block of a matrix, with its two directions averaged as SplitsTree and PAUP* require."""
    head = [f"DIMENSIONS NTAX={len(matrix)};", "FORMAT TRIANGLE=BOTH DIAGONAL LABELS;", "MATRIX"]
    return nexus.block("DISTANCES", [*head, *_labelled(matrix, list(map(quoted, names))), ";"])


def _labelled(matrix: DistanceMatrix, labels: Sequence[str]) -> list[str]:
    width = max(10, *map(len, labels))
    lines = (" ".join(f"{value:.6f}" for value in row.tolist()) for row in matrix.symmetric().values)
    return [f"{name:{width}} {line.replace('nan', '?')}" for name, line in zip(labels, lines, strict=True)]


@recorded
def read_distances(path: PathLike, *, encoding: str | None = None) -> DistanceMatrix:
    """Read a square table (whole or one triangle), a PHYLIP file or the DISTANCES block of a NEXUS file."""
    data = read_bytes(Path(path))
    with blaming(path):
        if Path(path).suffix.lower() in (".xlsx", ".xls", ".ods"):
            return _matrix(_table_rows(_workbook_lines(data, Path(path))))
        text = decode(data, encoding, Path(path))
        if nexus.is_nexus(text):
            return _matrix(_nexus_rows(text))
        if re.match(r"\s*\d{1,9} *\n|\s*\d{1,9}\t+\n(?!\t)", text):
            return _matrix(_phylip_rows(text))
        last = re.sub(r'"[^"]*"', "", text.rstrip("\n ").rpartition("\n")[2])
        delimiter = next((mark for mark in "\t;" if mark in last), ",")
        return _matrix(_table_rows([(line, list(cells)) for line, cells in quoted_rows(text, delimiter, "")]))


def _workbook_lines(data: bytes, path: Path) -> list[_Line]:
    from etymon.io.tables.spreadsheets import workbook_tables
    from etymon.io.wordlists.context import Options, Reading

    _, rows = next(workbook_tables(data, path, Reading(str(path), Options())))
    return [(line, list(cells)) for line, cells in rows]


def _table_rows(lines: Sequence[_Line]) -> list[_Line]:
    """The rows under the header, in the order of its columns."""
    lines = [(line, [unguard(cell.strip()) for cell in cells]) for line, cells in lines if "".join(cells).strip()]
    start = next((k for k, (_, cells) in enumerate(lines) if sum(map(bool, cells)) > 1), None)
    if start is None:
        raise InputError("there is no table of distances", _SQUARE, line=1)
    margin = min(next(k for k, cell in enumerate(cells) if cell) for _, cells in lines[start:])
    (first, header), *body = ((line, cells[margin:]) for line, cells in lines[start:])
    rows: dict[str, _Line] = {}
    labels = {cells[0] for _, cells in body}
    spellings = {label.casefold(): label for label in sorted(labels)}
    columns = [cell if cell in labels else spellings.get(cell.casefold(), cell) for cell in header if cell]
    if header[0] and columns[0] not in labels:
        del columns[0]  # the corner's caption
    for column, count in Counter(columns).items():
        if count > 1:
            raise InputError(f"{column!r} heads {count} columns", _SQUARE, line=first)
    places = set(columns)
    for line, (label, *cells) in body:
        if label in rows or label not in places:
            cause = "has a second row" if label in rows else "has a row but no column"
            raise InputError(f"{label!r} {cause}", _SQUARE, line=line)
        rows[label] = line, [label, *cells[: len(columns)], *filter(None, cells[len(columns) :])]
    for column in columns:
        if column not in rows:
            raise InputError(f"{column!r} has a column but no row", _SQUARE, line=first)
    return [rows[column] for column in columns]


def _phylip_rows(text: str) -> list[_Line]:
    """Rows of a square or of either triangle, with or without the diagonal. A row may go on over several lines."""
    (first, head), *lines = [(k, line) for k, line in enumerate(text.split("\n"), 1) if line.strip()]
    count = int(head)
    check_size(count)
    starts: list[tuple[int, str, list[str]]] = []
    for k, line in lines:
        if line.startswith("#"):  # LingPy's comments
            continue
        if starts and (line[0].isspace() or len(lines) > count) and all(map(_is_distance, line.split())):
            starts[-1][2].extend(line.split())
        else:
            starts.append((k, line, []))
    if len(starts) != count:
        raise InputError(
            f"{count} languages are announced and {len(starts)} follow", "check that the file is whole", line=first
        )
    # Names may hold spaces and numbers, so the file is cut in the first way that gives a matrix.
    attempts = []
    for cut in (_at_tab, str.split, _at_first_number, _after_ten_columns):
        rows = [(k, [*cut(line), *more]) for k, line, more in starts]
        if all(_is_distance(cell) for _, cells in rows for cell in cells[1:3]):
            sizes = [len(cells) - 1 for _, cells in rows]
            if count > 1 and sizes in (list(range(count, 0, -1)), list(range(count - 1, -1, -1))):
                return [(k, [name, *[""] * (count - len(cells)), *cells]) for k, (name, *cells) in rows]
            if sizes in ([count] * count, list(range(count)), list(range(1, count + 1))):
                return rows
        attempts.append(rows)
    return attempts[0 if "\t" in starts[-1][1] else 2]  # for its fault to be named


def _at_tab(line: str) -> list[str]:
    name, _, rest = line.partition("\t")
    return [name.strip(), *rest.split()]


def _after_ten_columns(line: str) -> list[str]:
    return [line[:10].strip(), *line[10:].split()]


def _at_first_number(line: str) -> list[str]:
    words = line.split()
    end = next((k for k in range(1, len(words)) if _is_distance(words[k])), len(words))
    return [" ".join(words[:end]), *words[end:]]


def _is_distance(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word)) or word.upper() in _MISSING


def _nexus_rows(text: str) -> list[_Line]:
    blocks, true = nexus.blocks(text), nexus.true_names(text)
    if not any(command.name == "MATRIX" for command in blocks.get("DISTANCES", ())):
        raise InputError("there is no whole DISTANCES block", "check that the file is whole", line=1)
    commands = {
        name: ([word for word in words if word[0] != "["], line)
        for name, words, line in (*blocks.get("TAXA", ()), *blocks["DISTANCES"])
    }
    names, dimensions, form = (commands.get(name, ([], 0))[0] for name in ("TAXLABELS", "DIMENSIONS", "FORMAT"))
    layout, announced = " ".join(form).upper(), re.search(r"NTAX = (\d{1,9})", " ".join(dimensions).upper())
    count = int(announced[1]) if announced else len(names)
    check_size(count)
    # SplitsTree writes "no diagonal" and "labels=no" where the standard has NODIAGONAL and NOLABELS.
    labelled, diagonal = (
        not re.search(rf"(?<!= )\bNO ?{word}|{word} = (NO|FALSE)", layout) for word in ("LABELS", "DIAGONAL")
    )
    words, line = commands["MATRIX"]
    missing = re.search(r"MISSING = (\S+)", layout)
    upper, both = "UPPER" in layout, "BOTH" in layout
    sizes = [diagonal + (count - 1 if both else count - 1 - k if upper else k) for k in range(count)]
    if "INTERLEAVE" in layout and not re.search("NO ?INTERLEAVE|INTERLEAVE = NO", layout):
        raise InputError("the matrix is interleaved", "save it with each row in one piece", line=line)
    if len(words) != sum(sizes) + labelled * count or not (labelled or len(names) == count):
        cause = f"the matrix has {len(words)} entries, which do not fit {count} languages"
        raise InputError(cause, "give one row for each language, as DIMENSIONS and FORMAT say", line=line)
    rows, entries = [], iter(words)
    for k, size in enumerate(sizes):
        name = nexus.unquoted(next(entries) if labelled else names[k])
        cells = [*[""] * (count - size if upper else 0), *islice(entries, size)]
        if both and not diagonal:
            cells.insert(k, "")
        if missing:
            cells = ["" if cell.upper() == missing[1] else cell for cell in cells]
        rows.append((line, [true.get(name, name), *cells]))
    return rows


def _matrix(rows: Sequence[_Line]) -> DistanceMatrix:
    """From rows of a name and its distances: all of them, or in every row those up to the diagonal."""
    names = tuple(cells[0] for _, cells in rows)
    check_size(len(names))
    check_names(names)
    lower = len(rows[0][1]) <= 2 < len(rows[-1][1]) or len(rows[0][1]) == 1
    for k, (line, (name, *cells)) in enumerate(rows):
        if len(cells) != (size := k + len(rows[0][1]) - 1 if lower else len(rows)):
            raise InputError(f"{name!r} has {len(cells)} distances, not {size}", "write ? for a missing one", line=line)
    commas = [(line, cell) for line, cells in rows for cell in cells[1:] if "," in cell]
    if commas and all(re.fullmatch(r"[1-9]\d{0,2},\d{3}", cell) for _, cell in commas):
        cause = f"the comma of {commas[0][1]} may mark decimals or thousands"
        raise InputError(cause, "write a decimal point, and no thousands mark", line=commas[0][0])
    values = np.full((len(rows), len(rows)), np.nan)
    for k, (line, (name, *cells)) in enumerate(rows):
        values[k, : len(cells)] = [_distance(cell, line) for cell in cells]
        if values[k, k] > 0 and values[k, k] >= np.nanmax(values[k]):
            cause = f"{name!r} is {cells[k]} from itself, so these look like similarities"
            raise InputError(cause, "give distances, with 0 on the diagonal", line=line)
    off = ~np.eye(len(rows), dtype=bool)
    for triangle in (np.triu(off), np.tril(off)):
        if not np.nan_to_num(values[triangle]).any() and np.nan_to_num(values.T[triangle]).any():
            values[triangle] = values.T[triangle]  # it was left blank, or filled with zeros
    np.fill_diagonal(values, 0)
    return DistanceMatrix(names, values)


def _distance(cell: str, line: int) -> float:
    if cell.upper() in _MISSING:
        return math.nan
    if not _NUMBER.fullmatch(cell) or not 0 <= (value := float(cell.replace(",", "."))) <= MAX_DISTANCE:
        raise InputError(f"{cell!r} is no distance", "write a number from 0, or ? for a missing one", line=line)
    return value
