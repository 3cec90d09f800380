"""`etymon loans`."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path

import click

import etymon
from etymon.cli import options
from etymon.cli.console import note, progress_bar, show, show_json, show_rows
from etymon.cli.data import data_options, decided


@click.command()
@data_options
@click.argument("language", required=False)
@click.option(
    "--donor", "donors", metavar="NAME", multiple=True, help="Seek only loans from this language; repeatable."
)
@click.option("--tree", type=options.FILE, help="A tree that says who is closer to whom.  [default: by shared words]")
@click.option("--top", type=click.IntRange(min=1), default=30, help="How many to show; a file and JSON have all.")
@options.jobs
@options.scheduler
@options.checkpoint
@options.output
@options.as_json
def command(
    wordlist: etymon.Wordlist,
    language: str | None,
    donors: tuple[str, ...],
    tree: Path | None,
    top: int,
    jobs: int | None,
    scheduler: str | None,
    checkpoint: Path | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """Find the loanwords, of all languages or of LANGUAGE.

    Each word gets a probability, the likely donor and source word, and a reason. -o writes every word.
    """
    from etymon.io.checkpoints import CheckpointFolder
    from etymon.io.trees import read_tree
    from etymon.tasks.loans.result import COLUMNS

    inputs = (*wordlist.files, tree) if tree else wordlist.files
    options.check_outputs(inputs, output)
    language = None if language is None else wordlist.languages[wordlist.language_id(language)]
    with CheckpointFolder(checkpoint) as finished, progress_bar("Words") as progress:
        given = read_tree(tree) if tree else None
        if (study := decided()) and not (donors or given):  # it knows which words the user has called no loans
            found = study.loans
        else:
            found = etymon.find_loans(
                wordlist,
                donors=donors,
                tree=given,
                jobs=jobs,
                scheduler=scheduler,
                checkpoint=finished,
                progress=progress,
            )
    for text in found.notes:
        note(text)
    entries = found.of(language) if language else found.entries
    layers = [layer for layer in found.layers if language in (None, layer.language)]
    contacts = [contact for contact in found.contacts if language in (None, contact.recipient)]
    listed = [entry for entry in entries if entry.likely and not entry.form.loan]
    marked, sure = sum(entry.form.loan for entry in entries), sum(entry.sure for entry in listed)
    summary = f"The data marks {marked:,} loans. " * bool(marked)
    if listed:
        summary += f"Found among {len(entries) - marked:,} words: {len(listed):,} possible loans"
        summary += f", from a probability of {found.threshold}; sure: {sure:,}."
    else:
        summary += f"No loan was found among {len(entries) - marked:,} words."
        summary += " A loan is found by its source: it helps to add the neighbouring languages, with --add FILE."
    if output:
        etymon.write_rows([entry.row() for entry in entries], output, inputs=inputs, header=COLUMNS)
        note(summary)
    if as_json:
        show_json(
            {
                "words": [{name.lower(): cell for name, cell in entry.row().items()} for entry in entries],
                "layers": [layer._asdict() | {"loans": [loan.form.id for loan in layer.loans]} for layer in layers],
                "contacts": [contact._asdict() for contact in contacts],
                "threshold": found.threshold,
                "notes": found.notes,
                **asdict(found.provenance),
            }
        )
    elif not output:
        # Marked loans would fill the page with what the user knows.
        shown = [entry.row() for entry in entries if not entry.form.loan][: top if language else min(top, len(listed))]
        names = ("PROBABILITY", *["LANGUAGE"] * (not language), "GLOSS", "WORD", "LAYER", "REASON")
        show_rows([{name: row[name] for name in names} for row in shown])
        show("\n" * bool(shown) + summary)
        if language:
            for layer in layers:
                show(str(layer))
        elif contacts:
            show()
            show_rows([{name.upper(): cell for name, cell in one._asdict().items()} for one in contacts[:top]])
