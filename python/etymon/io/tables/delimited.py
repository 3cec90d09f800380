"""From delimited text to a header and rows of cells: the delimiter, the quoting, and what stands above the header."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice, repeat, zip_longest
from operator import itemgetter

from etymon.errors import InputError
from etymon.io.layout.names import LONG, WIDE, find_roles, is_long, is_remark, split_aspect
from etymon.io.wordlists.context import Reading

_TOP = 100  # the rows that decide the layout
_PREAMBLE = 10_000  # the lines in which the header must come
_BATCH = 2000  # rows that stay in the processor's cache
_SHARED = 10_000  # a column with more different cells holds words or ids
_DELIMITERS = "\t,;|"
_GUARD = re.compile(r"^'(?='*\s*[=+@#-])")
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
        shared: list[dict[str, str]] = [{} for _ in header]
        while batch := list(islice(rows, _BATCH)):
            sheet.lines += map(itemgetter(0), batch)
            cells = list(chain.from_iterable(map(itemgetter(1), batch)))
            for place, column in enumerate(sheet.columns):
                own = cells[place :: len(header)]
                column += map(shared[place].setdefault, own, own) if len(shared[place]) < _SHARED else own
        return sheet

    @cached_property
    def rows(self) -> list[tuple[str, ...]]:
        return list(zip(*self.columns, strict=True))

    def column(self, place: int | None) -> list[str]:
        """The stripped cells of a column, or empty ones for no column."""
        return [""] * len(self.lines) if place is None else list(map(str.strip, self.columns[place]))


NumberedRow = tuple[int, Sequence[str]]


def text_sheet(text: str, reading: Reading) -> Sheet:
    """Read TSV or CSV."""
    lines = _without_blocks(text, reading).split("\n")
    if re.fullmatch(r'"?sep=."?', lines[0]):  # a hint for Excel
        lines[0] = ""
    top = list(islice((line for line in lines if line.strip() and not line.startswith(("#", "@"))), _TOP))
    delimiter = max(_DELIMITERS, key=lambda candidate: _regularity(top, candidate))
    if delimiter != "\t":
        bare = "\n".join(_unquoted(line) if line.startswith(("# ", "@")) else line for line in lines)
        return _unguarded(make_sheet(quoted_rows(bare, delimiter, reading.source), reading), text)
    plain = enumerate(map(str.split, lines, repeat("\t")), 1)
    rows = _spreadsheet_rows(lines, top) if '"' in text else None
    sheet = make_sheet(rows or plain, reading)
    return sheet if is_long(sheet.header) else _unguarded(sheet, text)


def _spreadsheet_rows(lines: Sequence[str], top: Sequence[str]) -> list[NumberedRow] | None:
    """The rows of a TSV that a spreadsheet or R has quoted; None if its quotation marks are part of the cells."""
    widths = {line.count("\t") for line in lines if '"' in line and not line.startswith(("#", "@"))}
    header = next((line for line in top if is_long(line.split("\t"))), None)
    if header and widths <= {header.count("\t")}:  # a LingPy wordlist has no quoting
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


def _unguarded(sheet: Sheet, text: str) -> Sheet:
    if not re.search(r"'\s*[=+@#-]", text):
        return sheet
    header, *columns = (list(map(unguard, cells)) for cells in (sheet.header, *sheet.columns))
    return Sheet(header, sheet.header_line, columns, sheet.lines)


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


def make_sheet(numbered: Iterable[NumberedRow], reading: Reading, *, text: bool = True) -> Sheet:
    """Find the header, drop empty rows and comments, and refuse a ragged row. Only `text` has comments with cells."""
    filled = (row for row in numbered if row[1] and (row[1][0].strip() or "".join(row[1]).strip()))
    top = list(islice(filled, _PREAMBLE))
    start = _find_header(top, reading)
    header_line, names = top[start]
    for _, cells in top[:start]:
        reading.stated.take(cells[0])
    if start + 1 < len(top) and not is_long(names) and (joined := _joined_header(names, top[start + 1][1])):
        start, names = start + 1, joined
    extent = _extent(names)
    if any(cell.strip().isdecimal() for _, cells in top[start + 1 : _TOP] for cell in cells[extent : extent + 1]):
        extent += extent < len(names) and not is_long(names)  # a last column of numbers needs no name
    header = [" ".join(name.split()) for name in names[:extent]]
    width, marks = len(header), ("#", "@") if is_long(header) else ("#",)

    def body() -> Iterator[NumberedRow]:
        for row in chain(top[start + 1 :], filled):
            line, cells = row
            if cells[0].startswith(marks) and (text or _count(cells) == 1):
                reading.stated.take(cells[0])
                if _count(cells) > 1 and len(cells) >= width:
                    reading.note(f"a row that starts with {cells[0][0]} is a comment, and is set aside", line, True)
            elif cells[0] == names[0] and cells[:width] == names[:width]:
                reading.note("the header is repeated here", line)
            elif len(cells) == width:
                yield row
            elif len(cells) > width >= _extent(cells):
                yield line, cells[:width]
            else:
                cause = f"the row has {len(cells) if len(cells) < width else _extent(cells)} cells"
                remedy = "give each row one cell for each column, even if it is empty, and each column a name"
                raise reading.error(f"{cause}, but the header (line {header_line}) has {width}", remedy, line)

    return Sheet.of(header, header_line, body())


def _joined_header(upper: Sequence[str], lower: Sequence[str]) -> list[str] | None:
    """The names of a header in two rows, such as ``Finnish`` over ``Form`` and ``IPA``; None if `lower` is words."""
    parts = [cell.strip() for cell in lower]
    kinds = [bool(part) and (split_aspect(part)[0] == "" or is_remark(part)) for part in parts]
    if all(map(str.strip, upper[: _extent(parts)])):
        return None
    if sum(kinds) < max(2, _count(parts) - 2):  # branches over languages, beside names that span both rows
        pairs = list(zip_longest(map(str.strip, upper), parts, fillvalue=""))
        spanning = any(above and not part for above, part in pairs)
        grouped = any(part and not above for above, part in pairs[1:])
        named = all(part[0].isupper() for part in parts if part)
        return [part or above for above, part in pairs] if spanning and grouped and named else None
    names, language = [], ""
    for above, part in zip_longest(map(str.strip, upper), parts, fillvalue=""):
        language = above or language
        names.append(f"{language} {part}".strip() if part else above)
    return names


def _find_header(rows: Sequence[NumberedRow], reading: Reading) -> int:
    """The first row with the name of a known column; failing that, the first that is not a title."""
    body = (
        k for k, (_, cells) in enumerate(rows) if cells[0].lower() in ("#", "#id") or cells[0][:1] not in ("#", "@")
    )
    top = list(islice(body, _TOP))
    tabular = [k for k in top if _count(rows[k][1]) > 1]
    if not tabular:
        cause = "there is no table of two or more columns here" if rows else "there is no data here"
        raise reading.error(cause, "give a header and rows, with tabs, commas or semicolons between the cells")
    widest = Counter(len(rows[k][1]) for k in tabular).most_common(1)[0][0]

    def is_named(k: int) -> bool:
        cells = rows[k][1]
        if is_long(cells) and {"tokens", "form"} & find_roles(cells, LONG).keys():
            return True
        if k == tabular[0]:
            return bool(find_roles(cells, WIDE))
        return cells[0].strip().lower() in ("id", "cogid", "gloss", "concept")  # others could be words

    def is_title(k: int) -> bool:
        line, cells = rows[k]
        return len(cells) < widest and k + 1 < len(rows) and rows[k + 1][0] > line + 1

    def is_grouping(k: int) -> bool:
        """Branches, each merged over its languages, above a row that names every column."""
        upper, lower = rows[k][1], rows[k + 1][1] if k + 1 < len(rows) else ()
        gaps = sum(not a.strip() and bool(b.strip()) for a, b in zip(upper[1:], lower[1:], strict=False))
        names = [cell.strip() for cell in lower[1 : _extent(lower)]]
        named = all(names) and 2 * sum(name[0].isupper() for name in names) > len(names)
        return gaps > 0 and named and not _joined_header(upper, lower)

    start = next((k for k in tabular[:10] if is_named(k) and not is_grouping(k)), None)
    if start is None:
        start = next((k for k in tabular if not (is_title(k) or is_grouping(k))), tabular[0])
    for k in top:
        if k < start and rows[k][1][0] != "#":
            reading.note("this line stands above the header, and is not read", rows[k][0], k in tabular)
    return start


def _count(cells: Sequence[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def _extent(cells: Sequence[str]) -> int:
    extent = len(cells)
    while extent and not cells[extent - 1].strip():
        extent -= 1
    return extent
