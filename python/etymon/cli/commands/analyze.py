"""`etymon analyze`."""

from __future__ import annotations

from pathlib import Path

import click

import etymon
from etymon.cli import options
from etymon.cli.console import progress_bar, show
from etymon.cli.data import optional_data_options


@click.command()
@optional_data_options
@click.option("--example", is_flag=True, help="Analyse the embedded Uralic example in place of DATA.")
@click.option("-o", "--output", type=options.FILE, default="results", help="The folder to write.")
@click.option("--pair", "pairs", nargs=2, multiple=True, metavar="A B", help="Study this pair too; repeatable.")
@options.seed
@options.jobs
def command(
    wordlist: etymon.Wordlist | None,
    example: bool,
    output: Path,
    pairs: tuple[tuple[str, str], ...],
    seed: int,
    jobs: int | None,
) -> None:
    """Do everything, and write a report."""
    if example == (wordlist is not None):
        raise click.UsageError("Give either DATA or --example.")
    with progress_bar("Analysing") as progress:
        found = etymon.analyze(wordlist or etymon.read_example(), pairs=pairs, seed=seed, jobs=jobs, progress=progress)
    show(str(etymon.write_analysis(found, output)))
