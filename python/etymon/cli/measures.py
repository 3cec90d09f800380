"""The names and the settings of the similarity measures, for the commands that offer them."""

import functools
from pathlib import Path
from typing import Any

import click

import etymon
from etymon.cli.data import Command
from etymon.cli.options import FILE

# Listed again so that --help loads no NumPy; a test holds the two lists equal.
METHODS = (
    "simard", "dice", "lcsr", "levenshtein", "substring", "kessler", "manhattan", "euclidean", "pearson", "aline",
    "aline-global", "cogit",
)  # fmt: skip


def measure_options(command: Command) -> Command:
    """Give a command the measures' settings, and pass it `measure`, which makes a `Measure` of a method's name."""

    @click.option(
        "--salience",
        "saliences",
        type=(str, float),
        multiple=True,
        metavar="FEATURE WEIGHT",
        help="Change one of ALINE's saliences; repeatable.",
    )
    @click.option("--semantic-weight", type=float, default=0.2, help="The share of the glosses in COGIT's score.")
    @click.option("--wordnet", "folder", type=FILE, help="WordNet's folder, for COGIT.  [default: /usr/share/wordnet]")
    @click.option("--no-wordnet", is_flag=True, help="Compare glosses by identity alone.")
    @functools.wraps(command)
    def wrapper(  # click passes every parameter by name
        saliences: tuple[tuple[str, float], ...],
        semantic_weight: float,
        folder: Path | None,
        no_wordnet: bool,
        **arguments: Any,
    ) -> None:
        if folder and no_wordnet:
            raise click.UsageError("give --wordnet or --no-wordnet, not both")

        def measure(method: str) -> "etymon.Measure":
            from etymon.io.output import check_output
            from etymon.io.wordnet import read_wordnet

            wordnet = read_wordnet(folder) if method == "cogit" and not no_wordnet else None
            if wordnet and arguments.get("output"):
                check_output(arguments["output"], wordnet.files)
            return etymon.Measure(method, saliences=dict(saliences), wordnet=wordnet, semantic_weight=semantic_weight)

        command(measure=measure, **arguments)

    return wrapper
