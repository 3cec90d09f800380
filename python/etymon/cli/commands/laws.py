"""`etymon laws`."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

import etymon
from etymon.cli import options
from etymon.cli.console import note, show, show_json
from etymon.cli.data import data_options, study_of
from etymon.cli.laws_page import page

if TYPE_CHECKING:
    from etymon.tasks.laws.result import Clause


@click.command()
@data_options
@click.argument("source", metavar="A")
@click.argument("target", metavar="B")
@click.option("--ancestor", is_flag=True, help="A is the ancestor of B: write > in place of the colon.")
@click.option("--examples", type=click.IntRange(min=0), default=3, help="Examples to print for each law.")
@click.option("--brief", is_flag=True, help="Print one line for each law, without its words.")
@options.jobs
@options.output_of("table", "document")
@options.as_json
def command(
    wordlist: etymon.Wordlist,
    source: str,
    target: str,
    ancestor: bool,
    examples: int,
    brief: bool,
    jobs: int | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """State the sound laws between languages A and B.

    Each law has its environment in A's words, its count, the bits it saves, examples and every exception. -o writes
    them as a table, or for a paper as .docx, .tex or .md.
    """
    from etymon.io.suffixes import is_document
    from etymon.tasks.laws.result import COLUMNS

    found = study_of(wordlist, jobs).laws_of(source, target, ancestor=ancestor)
    for text in found.notes:
        note(text if found.laws else f"no laws: {text}")
    if output and is_document(output):
        etymon.write_document(found, output, starred=wordlist.proto_languages, inputs=wordlist.files)
    elif output:
        etymon.io.write_rows(found.rows(), output, inputs=wordlist.files, header=COLUMNS)
    if as_json:
        entries = [_entry(law, rule) for law in found.laws for rule in law.rules + law.parts]
        show_json({"laws": entries, "kinship": found.kinship, "notes": found.notes, **asdict(found.provenance)})
    elif not output and found.laws:
        show("\n".join(page(found, examples, brief)))


def _entry(law: etymon.Law, rule: Clause) -> dict[str, object]:
    from etymon.tasks.laws.result import by_set

    return {
        "source": rule.source,
        "target": rule.target,
        "environment": rule.environment,
        "sets": [witness.set for witness in by_set(rule.examples)],
        "exceptions": [witness.set for witness in by_set(rule.exceptions)],
        "number": law.number,
        "statement": law.statement,
        "description": law.description,
        "kind": law.kind,
        "section": law.section,
        "regular": law.regular,
        "bits": law.bits,
        "after": law.after,
    }
