"""`etymon check`: say what was read, and what looks odd."""

from typing import TYPE_CHECKING

import click

import etymon
from etymon.cli import options
from etymon.cli.console import show, show_json, show_rows
from etymon.cli.data import silent_data_options, summary

if TYPE_CHECKING:
    from etymon.wordlist import Wordlist


_SHOWN = 3  # notes of each kind


@click.command()
@silent_data_options
@click.option("--all", "every_note", is_flag=True, help="List every note, not only the first of each kind.")
@options.as_json
def command(wordlist: "Wordlist", every_note: bool, as_json: bool) -> None:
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
                "donor": form.donor,
                "concept": form.concept,
                "dialect": form.dialect,
                "line": form.line,
            }
            for form in wordlist.forms
        ]
        notes = [str(note) for note in result.notes]
        layout = wordlist.layout and wordlist.layout.stated()
        about = {
            "languages": wordlist.languages,
            "families": wordlist.families,
            "transcription": wordlist.transcription,
        }
        show_json({**about, "layout": layout, "forms": forms, "notes": notes})
        return
    show(summary(wordlist))
    if wordlist.layout:
        show("\nThe layout. To change it, save these lines in a file, edit them, and pass --layout FILE.\n")
        show(str(wordlist.layout))
    show("\nThe first words, as read:\n")
    show_rows(result.first_words())
    show()
    show_rows(result.rows())
    for kind in result.kinds():
        shown = kind if every_note or len(kind) <= _SHOWN + 1 else kind[:_SHOWN]
        show("\n" + "\n".join(map(str, shown)))
        if len(shown) < len(kind):
            show(f"  and {len(kind) - len(shown):,} more of this kind, which --all lists")
