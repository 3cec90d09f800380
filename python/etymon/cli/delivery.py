"""Handing over a result that is a table: to a file, as JSON, or on the screen."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import etymon
from etymon.cli.console import note, show_json, show_rows
from etymon.results import Row


def deliver(
    rows: Sequence[Row],
    output: Path | None,
    json: object,
    *,
    notes: Iterable[str] = (),
    inputs: Iterable[Path] = (),
    header: Sequence[str] = (),
    shown: Sequence[Row] | None = None,
) -> None:
    """Write the rows to `output` and print `json`, if given; with neither, print the rows that are `shown`."""
    for text in notes:
        note(text)
    if output:
        etymon.write_rows(rows, output, inputs=inputs, header=header)
    if json:
        show_json(json)
    elif not output:
        show_rows(rows if shown is None else shown)
