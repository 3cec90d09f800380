"""`etymon check`: say what was read, and what looks odd."""

from typing import TYPE_CHECKING

import click

import etymon
from etymon.cli import options
from etymon.cli.console import show, show_json, show_rows
from etymon.cli.data import silent_data_options, summary

if TYPE_CHECKING:
    from etymon.wordlist import Wordlist


@click.command()
@silent_data_options
@options.as_json
def command(wordlist: "Wordlist", as_json: bool) -> None:
    """Say what was read, and what looks odd.

    DATA is a wide table or a LingPy wordlist (TSV, CSV, xlsx, ods), a CLDF folder, or StarLing XML.
    """
    result = etymon.check(wordlist)
    if as_json:
        forms = [
            {
                "id": form.id,
                "language": form.language,
                "segments": form.segments,
                "sets": [membership.set for membership in form.sets],
                "doubtful": bool(form.doubt),
                "doubt": form.doubt,
                "loan": form.loan,
                "concept": form.concept,
                "dialect": form.dialect,
                "line": form.line,
            }
            for form in wordlist.forms
        ]
        notes = [str(note) for note in result.notes]
        show_json(
            {"languages": wordlist.languages, "transcription": wordlist.transcription, "forms": forms, "notes": notes}
        )
        return
    show(summary(wordlist) + "\n")
    show_rows(result.rows())
    if result.notes:
        show("\n" + "\n".join(map(str, result.notes)))
