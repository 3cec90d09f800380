"""Options that several commands share."""

from pathlib import Path

import click

from etymon.results import DEFAULT_SEED

FILE = click.Path(path_type=Path)

output = click.option("-o", "--output", type=FILE, help="Write the result to this file.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
seed = click.option("--seed", type=int, default=DEFAULT_SEED, help="The same input and seed give the same result.")
jobs = click.option("-j", "--jobs", type=click.IntRange(min=1), help="Threads.  [default: one for each core]")
code = click.option(
    "--code", type=click.Choice(["prequential", "nml"]), default="prequential", help="The code for counts."
)
search = click.option(
    "--search", type=click.Choice(["fast", "thesis", "greedy"]), default="fast", help="How alignments are searched."
)
model = click.option(
    "--model",
    type=click.Choice(["baseline", "codebook", "kinds", "context"]),
    default="kinds",
    help="The model of a language pair.",
)
restarts = click.option(
    "--restarts", type=click.IntRange(min=1), help="Independent runs of the search.  [default: until three agree]"
)
