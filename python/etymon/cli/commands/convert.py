"""`etymon convert`: write a wordlist in another format."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

import etymon
from etymon.cli.console import note, show_json
from etymon.cli.data import data_options
from etymon.cli.options import Output, as_json

if TYPE_CHECKING:
    from etymon.wordlist import Wordlist


@click.command()
@data_options
@click.option(
    "-o",
    "--output",
    type=Output("table", "json", "folder"),
    required=True,
    help="A .tsv, .csv or .xlsx file, or a folder for CLDF.",
)
@click.option(
    "--to",
    type=click.Choice(["lingpy", "wide", "cldf"]),
    help="The format.  [default: cldf for a folder or .json, otherwise lingpy]",
)
@as_json
def command(wordlist: "Wordlist", output: Path, to: Literal["lingpy", "wide", "cldf"] | None, as_json: bool) -> None:
    """Write the data as a LingPy wordlist, a wide table or CLDF.

    For a spreadsheet, write .xlsx: its cells are text, so none is taken for a formula or a date.
    """
    folder = output.is_dir() or output.suffix.lower() in ("", ".json")
    losses = list(map(str, etymon.write_wordlist(wordlist, output, format=to or ("cldf" if folder else "lingpy"))))
    for loss in losses:
        note(loss)
    if as_json:
        show_json({"output": str(output), "notes": losses})
