"""`etymon lookalikes`."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import click

import etymon
from etymon.cli import options
from etymon.cli.console import progress_bar
from etymon.cli.data import data_options
from etymon.cli.delivery import deliver
from etymon.cli.measures import METHODS, measure_options


@click.command()
@data_options
@click.argument("source")
@click.argument("target")
@click.option("--method", type=click.Choice(METHODS), default="cogit", help="The measure.")
@click.option("--top", type=int, default=50, help="The number of pairs.")
@measure_options
@options.jobs
@options.output
@options.as_json
def command(
    wordlist: etymon.Wordlist,
    source: str,
    target: str,
    method: str,
    top: int,
    measure: Callable[[str], etymon.Measure],
    jobs: int | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """List the most similar words of two languages, whatever they mean."""
    with progress_bar("Words") as progress:
        found = etymon.lookalikes(
            wordlist, source, target, method=measure(method), top=top, jobs=jobs, progress=progress
        )
    rows = found.rows()
    deliver(rows, output, as_json and {"pairs": rows}, notes=found.notes, inputs=wordlist.files, header=found.COLUMNS)
