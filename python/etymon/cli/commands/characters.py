"""`etymon characters`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

import etymon
from etymon.cli import options
from etymon.cli.console import note, show_json
from etymon.cli.data import data_options

if TYPE_CHECKING:
    from etymon.io.characters import Program


@click.command()
@data_options
@click.option("-o", "--output", type=options.Output("nexus"), required=True, help="The NEXUS file to write.")
@click.option(
    "--program",
    type=click.Choice(["any", "beast", "mrbayes"]),
    default="any",
    help="Add what this program needs to correct for the sets that no language attests.",
)
@options.as_json
def command(wordlist: etymon.Wordlist, output: Path, program: Program, as_json: bool) -> None:
    """Write the cognate sets as characters for BEAST or MrBayes."""
    from etymon.io.characters import write_characters

    notes = write_characters(wordlist, output, program=program)
    for text in notes:
        note(text)
    if as_json:
        show_json({"file": str(output), "notes": notes})
