"""`etymon changes`."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path

import click

import etymon
from etymon.cli import options
from etymon.cli.changes_page import page
from etymon.cli.console import note, show, show_json
from etymon.cli.data import data_options

_PATTERNS = ("none", "first", "second", "last", "penultimate", "antepenultimate", "latin")


@click.command()
@data_options
@click.argument("ancestor")
@click.argument("daughter")
@click.option("--start", type=options.FILE, metavar="FILE", help="Keep the rules of this file, and add the rest.")
@click.option(
    "--stress", type=click.Choice(_PATTERNS), help="The ancestor's stress.  [default: as written, or the likeliest]"
)
@click.option("--strata/--no-strata", default=True, help="Tell learned words and loans from inherited ones.")
@click.option("--examples", type=click.IntRange(min=1), default=3, help="Examples to print for each change.")
@click.option("--top", type=click.IntRange(min=0), default=8, help="Exceptions and late words to print for each.")
@click.option("--brief", is_flag=True, help="Print one line for each change, without its words.")
@click.option("--words", type=options.TABLE, help="Write each word, as derived and with the changes it skipped, here.")
@options.output_of("text", "document")
@options.as_json
def command(
    wordlist: etymon.Wordlist,
    ancestor: str,
    daughter: str,
    start: Path | None,
    stress: str | None,
    strata: bool,
    examples: int,
    top: int,
    brief: bool,
    words: Path | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """Find the ordered sound changes that lead from an ancestor to a daughter.

    Each change has its examples and exceptions. The orderings that the words require follow, and the words that came
    too late for some changes. -o writes the changes as a file for `etymon derive`, or for a paper as
    .docx, .tex or .md.
    """
    from etymon.io.suffixes import is_document

    inputs = [*wordlist.files, *filter(None, [start])]
    options.check_outputs(inputs, output, words)
    own = etymon.read_rules(start) if start else None
    found = etymon.find_changes(wordlist, ancestor, daughter, start=own, stress=stress, strata=strata)
    for text in found.notes:
        note(text)
    if output and is_document(output):
        etymon.write_document(found, output, starred=wordlist.proto_languages, inputs=inputs)
    elif output:
        etymon.io.write_rules(found.rules, output, inputs=inputs)
    if words:
        etymon.write_rows(found.word_rows(), words, inputs=inputs)
    if as_json:
        orderings = [
            {"earlier": earlier, "later": later, "set": word.set, "otherwise": " ".join(otherwise)}
            for earlier, later, word, otherwise in found.orderings
        ]
        parts = {"changes": found.rows(), "orderings": orderings, "words": found.word_rows(), "stress": found.stress}
        show_json(parts | {"file": str(found.rules), "notes": found.notes} | asdict(found.provenance))
    elif not output and found.changes:
        show("\n".join(page(found, 0 if brief else examples, top)))
