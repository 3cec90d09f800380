"""`etymon distances`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

import etymon
from etymon.cli import options
from etymon.cli.console import note, progress_bar, show_json, show_rows
from etymon.cli.data import data_options

if TYPE_CHECKING:
    from etymon.distances.measure import Measure
    from etymon.models.training import Code, Model, Search


@click.command()
@data_options
@click.option("--measure", type=click.Choice(["ncd"]), default="ncd", help="The distance.")
@options.model
@options.code
@options.search
@options.restarts
@options.seed
@options.jobs
@options.output
@options.as_json
def command(
    wordlist: etymon.Wordlist,
    measure: Measure,
    model: Model,
    code: Code,
    search: Search,
    restarts: int | None,
    seed: int,
    jobs: int | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """Measure the distance of every two languages."""
    from etymon.io.matrices import write_distances

    with progress_bar("Language pairs") as progress:
        matrix = etymon.measure_distances(
            wordlist,
            measure=measure,
            model=model,
            code=code,
            search=search,
            restarts=restarts,
            seed=seed,
            jobs=jobs,
            progress=progress,
        )
    for text in (*matrix.notes, *(write_distances(matrix, output, inputs=wordlist.files) if output else ())):
        note(text)
    if as_json:
        show_json({"languages": matrix.names, "distances": matrix.rows()})
    elif not output:
        lines = zip(matrix.names, matrix.values.tolist(), strict=True)
        show_rows([{"": name, **dict(zip(matrix.names, line, strict=True))} for name, line in lines])
