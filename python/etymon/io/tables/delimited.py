"""From delimited text to rows of cells: the delimiter, the quoting, comments, and rows of the wrong length."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice, repeat
from operator import itemgetter

from etymon.errors import InputError
from etymon.io.layout.names import LONG, WIDE, find_roles
from etymon.io.wordlists.context import Reading

_TOP = 100  # the rows that decide the layout
_PREAMBLE = 5000  # the rows that show what kind of table it is
_BATCH = 2000  # rows that stay in the processor's cache
_SHARED = 10_000  # past this many different cells, a column in which few repeat holds ids
_DELIMITERS = "\t,;|"
_GUARD = re.compile(r"^'(?='*\s*[=+@#-])")
_QUOTED = re.compile(r'(?:^|\t)"[^"\t]*(?:,|"")[^\t]*"(?:\t|$)')  # as a spreadsheet quotes a cell, and no gloss looks
_NO_COMMENT = re.compile(r"# *|#N/A|@[^:]*")
_BLOCK = re.compile(r"^<([A-Za-z]\w*)(?: [^<>\n]*)?>[ \t]*$", re.MULTILINE)


@dataclass
class Sheet:
    """A table by its columns, and the line of each row in the source."""

    header: list[str]
    header_line: int
    columns: list[list[str]]
    lines: list[int]

    @classmethod
    def of(cls, header: list[str], header_line: int, rows: Iterable["NumberedRow"]) -> "Sheet":
        """Take rows as wide as the header, and keep equal cells of a column as one string to save memory."""
        sheet = cls(header, header_line, [[] for _ in header], [])
        rows = iter(rows)
        shared: dict[int, dict[str, str]] = {place: {} for place in range(len(header))}
        while batch := list(islice(rows, _BATCH)):
            sheet.lines += map(itemgetter(0), batch)
            cells = list(chain.from_iterable(map(itemgetter(1), batch)))
            for place, column in enumerate(sheet.columns):
                own = cells[place :: len(header)]
                if len(shared.get(place, ())) > max(_SHARED, 0.9 * len(column)):
                    del shared[place]
                column += map(shared[place].setdefault, own, own) if place in shared else own
        return sheet

    @cached_property
    def rows(self) -> list[tuple[str, ...]]:
        return list(zip(*self.columns, strict=True))

    def column(self, place: int | None) -> list[str]:
        """The stripped cells of a column, or empty ones for no column."""
        return [""] * len(self.lines) if place is None else list(map(str.strip, self.columns[place]))


NumberedRow = tuple[int, Sequence[str]]


def text_rows(text: str, reading: Reading) -> Iterable[NumberedRow]:
    """The rows of TSV or CSV."""
    lines = _without_blocks(text, reading).split("\n")
    if re.fullmatch(r'"?sep=."?', lines[0]):  # a hint for Excel
        lines[0] = ""
    top = list(islice((line for line in lines if line.strip() and not re.match(r"#(?!\d)|@", line)), _TOP))
    delimiter = max(_DELIMITERS, key=lambda candidate: _regularity(top, candidate))
    rows: Iterable[NumberedRow]
    if delimiter == "\t":
        header = next((line for line in top if "language" in find_roles(line.split("\t")[:_TOP], LONG)), "")
        quoted = _spreadsheet_rows(lines, header) if '"' in text else None
        rows = quoted or enumerate(map(str.split, lines, repeat("\t")), 1)
        if header and not quoted:  # a LingPy wordlist has no guards
            return rows
    else:
        bare = "\n".join(_unquoted(line) if line.startswith(("# ", "@")) else line for line in lines)
        rows = quoted_rows(bare, delimiter, reading.source)
    return map(_unguarded, rows) if re.search(r"'\s*[=+@#-]", text) else rows


def _spreadsheet_rows(lines: Sequence[str], header: str) -> list[NumberedRow] | None:
    """The rows of a TSV that a spreadsheet or R has quoted; None if its quotation marks are part of the cells."""
    widths = {line.count("\t") for line in lines if '"' in line and not line.startswith(("#", "@"))}
    if (
        header and '"' not in header and widths <= {header.count("\t")} and not any(map(_QUOTED.search, lines))
    ):  # a LingPy wordlist has no quoting
        return None
    try:
        rows = list(quoted_rows("\n".join(lines), "\t", ""))
    except InputError:
        return None
    swallowed = any("\t" in cell and "\n" in cell for _, cells in rows for cell in cells)
    return None if swallowed else rows


def unguard(cell: str) -> str:
    """Remove the apostrophe that keeps a spreadsheet from taking a cell for a formula."""
    return _GUARD.sub("", cell)


def _unguarded(row: NumberedRow) -> NumberedRow:
    if "'" not in "".join(row[1]):
        return row
    line, cells = row[0], list(map(unguard, row[1]))
    if cells[0] != row[1][0] and cells[0][0] in "#@":
        cells[0] = " " + cells[0]  # it is no comment
    return line, cells


def _unquoted(comment: str) -> str:
    return comment.replace('"', "") if comment.count('"') % 2 else comment


def _without_blocks(text: str, reading: Reading) -> str:
    """Blank LingPy's ``<name>`` ... ``</name>`` blocks, and keep the count of lines."""
    kept, position = [], 0
    while (text.startswith("<") or text.find("\n<", position) >= 0) and (block := _BLOCK.search(text, position)):
        closing = f"\n</{block[1]}>"
        if (end := text.find(closing, block.end())) < 0:
            line = text.count("\n", 0, block.start()) + 1
            raise reading.error(f"the block <{block[1]}> is never closed", f"end it with </{block[1]}>", line)
        kept += [text[position : block.start()], "\n" * text.count("\n", block.start(), end + 1)]
        position = end + len(closing)
    return "".join([*kept, text[position:]])


def _regularity(lines: Sequence[str], delimiter: str) -> tuple[float, int]:
    """How well a delimiter gives lines of one width. Cells hold commas far more often than tabs."""
    widths = Counter(re.sub(r'"[^"\t]*"', "", line).count(delimiter) for line in lines)
    del widths[0]
    if delimiter == "\t" and 2 * widths.total() >= len(lines):
        return _TOP + 1, 0
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def quoted_rows(
    text: str, delimiter: str, file: str, quote: str | None = '"', escape: str | None = None
) -> Iterator[NumberedRow]:
    """The rows of CSV text, each with the line on which it starts."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    source = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="\n")  # a StringIO takes four bytes a letter
    reader = csv.reader(
        source, delimiter=delimiter, quotechar=quote, escapechar=escape, strict=True, skipinitialspace=True
    )
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        remedy = "put the whole cell in quotation marks, and double those inside it"
        raise InputError(f"a quoted cell is not closed properly ({error})", remedy, file, line) from None


def split_rows(
    numbered: Iterable[NumberedRow], reading: Reading, *, text: bool
) -> tuple[list[NumberedRow], Iterator[NumberedRow]]:
    """The first rows and the rest, less empty ones and comments. Only `text` has comments with several cells."""
    rest = iter(numbered)
    top = list(islice((row for row in rest if "".join(row[1]).strip()), _PREAMBLE))
    tabular = [cells for _, cells in top[: 3 * _TOP] if _count(cells) > 1]
    if not any(_count(cells) > 1 for _, cells in top):
        cause = "there is no table of two or more columns here" if top else "there is no data here"
        raise reading.error(cause, "give a header and rows, with tabs, commas or semicolons between the cells")
    widths = Counter(map(len, tabular)).most_common(1)
    numbered_so = 2 * sum(bool(re.match(r"#\d", cells[0])) for cells in tabular) >= len(tabular) - 1  # ids like #1

    def is_comment(line: int, cells: Sequence[str]) -> bool:
        if _count(cells) > 1 and widths and len(cells) >= widths[0][0]:
            is_header = cells is tabular[0] and find_roles([cells[0].lstrip("# "), *cells[1:]], WIDE | LONG)
            if not text or is_header or _NO_COMMENT.fullmatch(cells[0]) or (numbered_so and cells[0][1:2].isdigit()):
                return False
            reading.note(f"a row that starts with {cells[0][0]} is a comment, and is set aside", line, True)
        reading.stated.take(cells[0])
        return True

    def kept(rows: Iterable[NumberedRow]) -> Iterator[NumberedRow]:
        for row in rows:
            if (row[1] and row[1][0][:1].isalnum()) or (
                "".join(row[1]).strip() and not (row[1][0][:1] in ("#", "@") and is_comment(*row))
            ):
                yield row

    if not (first := list(kept(top))):
        raise reading.error("there is no data here", "give a header and rows; lines that start with # are comments")
    if first[0][1][0].startswith("#") and first[0][1][0][1:].strip()[:1].isalpha():
        first[0] = first[0][0], [first[0][1][0][1:], *first[0][1][1:]]
    return first, kept(rest)


def under_header(top: Sequence[NumberedRow], start: int, rest: Iterable[NumberedRow], reading: Reading) -> Sheet:
    """The table whose header is ``top[start]``."""
    for line, cells in top[:start]:
        reading.note("this line stands above the header, and is not read", line, _count(cells) > 1)
    line, names = top[start]
    rows = even_rows(top[start + 1 :], rest, top[start], _extent(names), reading)
    if skipped := set(reading.options.layout.skip_lines):
        rows = (row for row in rows if row[0] not in skipped)
    return Sheet.of([" ".join(name.split()) for name in names[: _extent(names)]], line, rows)


def even_rows(
    top: Sequence[NumberedRow], rest: Iterable[NumberedRow], header: NumberedRow, width: int, reading: Reading
) -> Iterator[NumberedRow]:
    """Rows of `width` cells. A shorter one may have lost any of its cells, so it is refused, with two exceptions.

    A lone cell is a heading or a footnote. And where no row ends in an empty cell, though others are empty, an editor
    has trimmed the ends of the lines.
    """
    header_line, names = header
    first = names[0]
    short = sum(len(cells) < width for _, cells in top)
    trimmed = short > 1 and all(cells[-1] for _, cells in top) and any("" in cells for _, cells in top)
    for row in chain(top, rest):
        line, cells = row
        if len(cells) == width and cells[0] != first:  # most rows
            yield row
        elif cells[0] == first and cells[:width] == names[:width]:
            reading.note("the header is repeated here", line)
        elif len(cells) == width:
            yield row
        elif len(cells) > width >= _extent(cells):
            yield line, cells[:width]
        elif trimmed and len(cells) < width:
            yield line, [*cells, *[""] * (width - len(cells))]
        elif len(cells) == 1 and width > 2 and not re.search(r"\t|  |\d [^.]* .* ", cells[0].strip()):
            reading.note("this line has one cell, and is not read", line, True)
        else:
            cause = f"the row has {len(cells) if len(cells) < width else _extent(cells)} cells"
            remedy = "give each row one cell for each column, even if it is empty, and each column a name"
            raise reading.error(f"{cause}, but the header (line {header_line}) has {width}", remedy, line)


def of_one_width(rows: Sequence[NumberedRow], reading: Reading) -> list[NumberedRow]:
    """Rows whose header is not known yet, checked against the first that is as long as most."""
    usual = Counter(len(cells) for _, cells in rows[:_TOP] if _count(cells) > 1).most_common(1)
    least = usual[0][0] if usual else 0
    start = next(k for k, (_, cells) in enumerate(rows) if len(cells) >= least and (_count(cells) > 1 or not usual))
    width = _extent(rows[start][1])
    if width < len(rows[start][1]):  # a column may lack its name
        width = max(_extent(cells) for _, cells in rows[start:] if len(cells) <= len(rows[start][1]))
    return [*rows[: start + 1], *even_rows(rows[start + 1 :], (), rows[start], width, reading)]


def _count(cells: Sequence[str]) -> int:
    return len(list(filter(None, map(str.strip, cells))))


def _extent(cells: Sequence[str]) -> int:
    extent = len(cells)
    while extent and not cells[extent - 1].strip():
        extent -= 1
    return extent
