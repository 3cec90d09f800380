"""`etymon doubts`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

import etymon
from etymon.cli import options
from etymon.cli.console import note, progress_bar, show
from etymon.cli.data import data_options, study_of
from etymon.cli.delivery import deliver
from etymon.results import Row


@click.command()
@data_options
@click.option("--top", type=click.IntRange(min=1), default=30, help="How many to show; a file and JSON have all.")
@click.option("--pair", nargs=2, metavar="A B", help="Rank two languages' word pairs by NCD, as the thesis does.")
@click.option("--plot", type=options.FILE, help="With --pair: draw the curve of questioned pairs (SVG, PDF or PNG).")
@options.model
@options.training
@options.jobs
@options.output
@options.as_json
def command(
    wordlist: etymon.Wordlist,
    top: int,
    pair: tuple[str, str] | None,
    plot: Path | None,
    jobs: int | None,
    output: Path | None,
    as_json: bool,
    **training: Any,
) -> None:
    """Rank the words by how badly they fit their cognate sets."""
    options.check_outputs(wordlist.files, output, picture=plot)
    if not pair:
        for flag in options.typed(["plot", *options.OF_THE_MODEL]):
            raise etymon.InputError(f"{flag} is for the ranking of word pairs", "add --pair A B")
        _words(wordlist, top, jobs, output, as_json)
        return
    ranking = etymon.rank_pairs(wordlist, *pair, **training)
    if plot:
        etymon.plot.questioned_curve(ranking, ax := etymon.plot.new_axes())
        etymon.plot.save(ax, plot, inputs=wordlist.files)
    rows = ranking.rows()
    area = "" if ranking.area is None else f"; the area under their curve is {ranking.area:.3f} (chance 0.5)"
    summary = f"the source questions {ranking.curve[-1]:.0f} of {len(rows):,} word pairs{area}"
    json = as_json and {"area": ranking.area, "pairs": _lower_case(rows)}
    deliver(rows, output, json, notes=[summary] * bool(output), inputs=wordlist.files, shown=rows[-top:])
    if not output and not as_json:
        show(f"\n{summary}")


def _words(wordlist: etymon.Wordlist, top: int, jobs: int | None, output: Path | None, as_json: bool) -> None:
    from etymon.tasks.doubts.words import COLUMNS

    with progress_bar("Languages") as progress:
        rows = study_of(wordlist, jobs, progress).doubts.rows()
    if not rows:
        note("no word has a cognate, so there is nothing to rank")
    json = as_json and {"doubts": _lower_case(rows)}
    shown = [{name: row[name] for name in COLUMNS if name != "ID"} for row in rows[:top]]  # ids can fill a screen
    deliver(rows, output, json, inputs=wordlist.files, header=COLUMNS, shown=shown)


def _lower_case(rows: list[Row]) -> list[Row]:
    return [{name.lower(): cell for name, cell in row.items()} for row in rows]
