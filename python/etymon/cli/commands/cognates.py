"""`etymon cognates`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

import etymon
from etymon.cli import options
from etymon.cli.console import note, progress_bar, show_json, show_rows
from etymon.cli.data import data_options
from etymon.cli.measures import METHODS, measure_options

if TYPE_CHECKING:
    from collections.abc import Callable


@click.command()
@data_options
@click.option(
    "--method", type=click.Choice(["mdl", *METHODS]), default="mdl", help="Description length, or a classic measure."
)
@click.option("--keep", is_flag=True, help="Keep the data's own judgements, and place only the other words.")
@click.option("--partial/--whole", default=None, help="Sort morphemes too.  [default: where they are marked]")
@click.option("--threshold", type=float, help="The least mean score of two groups to join.  [default: the method's]")
@measure_options
@options.jobs
@options.scheduler
@options.checkpoint
@options.output
@options.as_json
def command(
    wordlist: etymon.Wordlist,
    method: str,
    keep: bool,
    partial: bool | None,
    threshold: float | None,
    measure: Callable[[str], etymon.Measure],
    jobs: int | None,
    scheduler: str | None,
    checkpoint: Path | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """Find the cognate sets of a wordlist with concepts."""
    from etymon.io.checkpoints import CheckpointFolder
    from etymon.io.results.cognates import write_cognates

    with CheckpointFolder(checkpoint) as finished, progress_bar("Word pairs") as progress:
        found = etymon.find_cognates(
            wordlist,
            method=method if method == "mdl" else measure(method),
            keep=keep,
            partial=partial,
            threshold=threshold,
            jobs=jobs,
            scheduler=scheduler,
            checkpoint=finished,
            progress=progress,
        )
    note(f"{found.set_count:,} sets of {'morphemes' if found.partial else 'words'}")
    for remark in (*found.notes, *(write_cognates(found, output) if output else ())):
        note(str(remark))
    if as_json:
        show_json({"words": found.rows(), "notes": found.notes})
    elif not output:
        from etymon.numbering import Numbering

        place = Numbering[object]()
        show_rows(sorted(found.rows(), key=lambda row: (place[row["concept"]], place[row["concept"], row["set"]])))
