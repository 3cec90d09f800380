"""`etymon doubts`."""

from __future__ import annotations

from pathlib import Path

import click

import etymon
from etymon.cli import options
from etymon.cli.console import note, progress_bar, show_json, show_rows
from etymon.cli.data import data_options


@click.command()
@data_options
@click.option("--top", type=click.IntRange(min=1), default=30, help="How many to show; a file and JSON have all.")
@options.seed
@options.jobs
@options.output
@options.as_json
def command(
    wordlist: etymon.Wordlist, top: int, seed: int, jobs: int | None, output: Path | None, as_json: bool
) -> None:
    """Rank the words by how badly they fit their cognate sets."""
    from etymon.doubts.words import COLUMNS

    with progress_bar("Languages") as progress:
        rows = etymon.rank_doubts(wordlist, jobs=jobs, progress=progress).rows()
    if not rows:
        note("no word has a cognate, so there is nothing to rank")
    if output:
        etymon.write_rows(rows, output, inputs=wordlist.files, header=COLUMNS)
    if as_json:
        show_json({"doubts": [{name.lower(): cell for name, cell in row.items()} for row in rows]})
    elif not output:
        show_rows(rows[:top])
