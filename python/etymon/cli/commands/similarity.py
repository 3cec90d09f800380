"""`etymon similarity`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

import etymon
from etymon.cli import options
from etymon.cli.console import note
from etymon.cli.delivery import deliver
from etymon.cli.measures import METHODS, measure_options

if TYPE_CHECKING:
    from collections.abc import Callable

    from etymon.phonetics import Transcription
    from etymon.results import Row


@click.command()
@click.argument("first")
@click.argument("second")
@click.option(
    "--method", "methods", type=click.Choice(METHODS), multiple=True, help="A measure; repeatable.  [default: all]"
)
@click.option("--glosses", nargs=2, metavar="TEXT TEXT", help="The two words' meanings in English, for COGIT.")
@click.option("--sentences", is_flag=True, help="FIRST and SECOND are sentences: give their cognateness.")
@click.option(
    "--transcription", type=click.Choice(["ipa", "upa"]), help="How letters are read.  [default: by the symbols]"
)
@measure_options
@options.output
@options.as_json
def command(
    first: str,
    second: str,
    methods: tuple[str, ...],
    glosses: tuple[str, str] | None,
    sentences: bool,
    transcription: Transcription | None,
    measure: Callable[[str], etymon.Measure],
    output: Path | None,
    as_json: bool,
) -> None:
    """Say how alike two words are, from 0 to 1, by the classic measures."""
    rows: list[Row] = []
    if sentences:
        if set(methods) - {"simard"}:
            raise click.UsageError("sentences are compared by Simard's rule alone; leave out --method")
        rows.append({"method": "simard", "score": etymon.cognateness(first, second)})
    else:
        results = [
            etymon.similarity(first, second, method=measure(method), glosses=glosses, transcription=transcription)
            for method in methods or [method for method in METHODS if glosses or method != "cogit"]
        ]
        rows += [row for result in results for row in result.rows()]
        for text in dict.fromkeys(text for result in results for text in result.notes):
            note(text)
    filled = [{key: cell for key, cell in row.items() if any(other[key] != "" for other in rows)} for row in rows]
    deliver(rows, output, as_json and {"similarities": rows}, shown=filled)
