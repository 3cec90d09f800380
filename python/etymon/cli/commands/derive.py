"""`etymon derive`."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path

import click

import etymon
from etymon.cli import options
from etymon.cli.console import note, show, show_json, show_rows
from etymon.cli.data import data_options


@click.command()
@click.argument("rules", type=options.FILE)
@data_options
@click.argument("ancestor")
@click.argument("daughter", required=False)
@click.option("--word", "names", multiple=True, help="Show this word's steps: a set, a form or a meaning; repeatable.")
@click.option("--from", "start", metavar="STAGE", help="Let the words enter at this stage of the file.")
@click.option("--to", "stop", metavar="STAGE", help="Stop at this stage of the file.")
@click.option("--top", type=click.IntRange(min=0), default=15, help="How many kinds of failure to show; JSON has all.")
@click.option("--suggest/--no-suggest", default=True, help="Search for the change that would mend most.")
@options.output
@options.as_json
def command(
    rules: Path,
    wordlist: etymon.Wordlist,
    ancestor: str,
    daughter: str | None,
    names: tuple[str, ...],
    start: str | None,
    stop: str | None,
    top: int,
    suggest: bool,
    output: Path | None,
    as_json: bool,
) -> None:
    """Apply a file of ordered sound changes to an ancestor's words.

    RULES has one change a line, such as `k > tʃ / _ V[front]`. With a DAUGHTER it says how many words come out right,
    which sounds and rules are at fault in the others, and which change would mend most. -o writes the words as a table.
    """
    from etymon.cli import derive_page as page
    from etymon.garbage_collection import garbage_collection_paused

    options.check_outputs([rules, *wordlist.files], output)
    with garbage_collection_paused():
        found = etymon.derive(etymon.read_rules(rules), wordlist, ancestor, daughter, start=start, stop=stop)
        chosen = [word for name in names for word in found.find(name)]
        if output:
            etymon.write_rows(found.rows(), output, inputs=[rules, *wordlist.files])
    for text in found.notes:
        note(text)
    if as_json:
        show_json(page.as_json(found, found.suggestion if suggest else None, chosen) | asdict(found.provenance))
    elif chosen:
        show("\n\n".join("\n".join(page.steps(found, word)) for word in chosen))
    elif daughter and not output:
        show("\n".join(page.comparison(found, found.suggestion if suggest else None, top)))
    else:
        if not output:
            show_rows(found.rows())
        for line in ([page.summary(found)] if daughter else []) + page.idle(found):
            note(line)
