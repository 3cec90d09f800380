"""Everything that reaches the terminal. Users' text is printed as text: no markup, no control characters."""

import json
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import click

from etymon.errors import InputError
from etymon.results import Progress, Row, cell_text

_WIDEST = 120
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey; line feeds stay."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def show(text: str = "") -> None:
    """Print a result for a person."""
    _print(printable(text))


def _print(text: str) -> None:
    try:
        click.echo(text)
    except BrokenPipeError:
        raise
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would try again as it exits
        raise InputError(
            f"cannot write: {error.strerror}", "make room, or print elsewhere", "standard output"
        ) from None


def note(text: str) -> None:
    """Print a remark on standard error, unless this command has made it already, as reading and a result may."""
    context = click.get_current_context(silent=True)
    said = context.meta.setdefault("etymon.notes", set()) if context else set()
    if (gist := text.strip(" .").lower()) not in said:
        said.add(gist)
        click.echo(printable(text), err=True)


def show_json(value: object) -> None:
    """Print one JSON value."""
    text = json.dumps(value, ensure_ascii=False, allow_nan=False)
    _print(_CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text))


def columns(lines: Sequence[Sequence[str]], right: Sequence[bool] = (), space: str = "  ") -> list[str]:
    """Pad equally long lines of cells into columns, by their width on screen; `right` marks right-aligned ones."""
    from rich.cells import cell_len

    cells = [[printable(cell).replace("\n", " ") for cell in line] for line in lines]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def padded(cell: str, k: int) -> str:
        padding = " " * (widths[k] - cell_len(cell))
        return padding + cell if right and right[k] else cell + padding

    return [space.join(padded(cell, k) for k, cell in enumerate(line)).rstrip() for line in cells]


def wrapped(lead: str, items: Iterable[str]) -> Iterator[str]:
    """Lines of items parted by commas, of which none is split."""
    from rich.cells import cell_len

    width = min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST)
    line = ""
    for item in items:
        if line and cell_len(f"{line}, {item},") > width:
            yield line + ","
            line = " " * cell_len(lead) + item
        else:
            line = f"{line}, {item}" if line else lead + item
    if line:
        yield line


def show_rows(rows: Sequence[Row]) -> None:
    """Print rows as a table under their keys, with numbers to the right."""
    if rows:
        numeric = [any(type(row[key]) in (int, float) for row in rows) for key in rows[0]]
        show("\n".join(columns([list(rows[0]), *([cell_text(c) for c in row.values()] for row in rows)], numeric)))


@contextmanager
def progress_bar(label: str) -> Iterator[Progress | None]:
    """A bar on standard error while the block runs, if that is a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    import rich.console
    import rich.progress

    with rich.progress.Progress(console=rich.console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
