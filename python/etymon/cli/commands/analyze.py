"""`etymon analyze`."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

import etymon
from etymon.cli import options
from etymon.cli.console import note, progress_bar, show, show_json
from etymon.cli.data import ABOUT_WORDS, decided, optional_data_options


@click.command()
@optional_data_options
@click.option("--example", is_flag=True, help="Analyse the embedded Uralic example in place of DATA.")
@click.option("-o", "--output", type=options.Output("folder"), default="results", help="The folder to write.")
@click.option(
    "--document",
    "documents",
    type=options.FILE,
    multiple=True,
    help="Also write the results for a paper, in this .docx, .tex or .md file; repeatable.",
)
@click.option("--pair", "pairs", nargs=2, multiple=True, metavar="A B", help="Study this pair too; repeatable.")
@options.known_history
@click.option("--outgroup", multiple=True, metavar="NAME", help="Root the tree on this language; repeatable.")
@options.study
@options.scheduler
@options.checkpoint
@options.as_json
def command(
    wordlist: etymon.Wordlist | None,
    example: bool,
    output: Path,
    documents: tuple[Path, ...],
    tree_file: Path | None,
    checkpoint: Path | None,
    as_json: bool,
    **keywords: Any,
) -> None:
    """Do everything, and write a report.

    The folder gets report.html, a comparative grammar that works offline, and a file for each result: families, the
    tree, correspondences, each branch's sound changes, proto-forms, alignments, loans, doubts and predicted words.
    """
    from etymon.io.checkpoints import CheckpointFolder
    from etymon.io.trees import read_tree
    from etymon.report.folder import check_folder

    if example == (wordlist is not None):
        raise click.UsageError("Give either DATA or --example.")
    if example:
        options.refuse_for_data([*ABOUT_WORDS, "encoding"], "--example")
    inputs = [*(wordlist.files if wordlist else ()), *([tree_file] if tree_file else ())]
    check_folder(output, inputs)
    for path in documents:
        from etymon.export.writing import format_of

        format_of(path)
        if output.exists() or path.resolve().parent != output.resolve():
            options.check_outputs(inputs, path)
    if tree_file:
        keywords["tree"] = read_tree(tree_file)
    if study := decided():
        keywords["decisions"] = study.decisions
    with CheckpointFolder(checkpoint) as finished:
        with progress_bar("Analysing") as progress:
            words = wordlist or etymon.read_example()
            found = etymon.analyze(words, checkpoint=finished, progress=progress, **keywords)
        with progress_bar("Finding the sound changes, and writing"):
            report = etymon.write_analysis(found, output, inputs=inputs, jobs=keywords["jobs"])
            for path in documents:
                etymon.write_document(found, path)
    for text in found.notes:
        note(text)
    counts = {row["result"]: row["count"] for row in found.rows()}
    if as_json:
        show_json({"report": str(report), "counts": counts, "notes": found.notes, **asdict(found.provenance)})
    else:
        show(", ".join(f"{result}: {count:,}" for result, count in counts.items()) + f"\nOpen {report}")
