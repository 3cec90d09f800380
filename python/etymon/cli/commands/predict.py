"""`etymon predict`."""

from __future__ import annotations

from collections import Counter
from dataclasses import asdict
from pathlib import Path

import click

import etymon
from etymon.cli import options
from etymon.cli.console import columns, note, progress_bar, show, show_json, show_rows
from etymon.cli.data import announce, data_options


@click.command()
@data_options
@click.option("--queries", type=options.FILE, help="The wide table to fill, if it is not DATA. It is not learned from.")
@click.option("--language", "languages", metavar="NAME", multiple=True, help="Fill all gaps of a language; repeatable.")
@click.option("--explain", is_flag=True, help="Print the ranked words, and the correspondences behind each sound.")
@click.option("--details", type=options.FILE, help="Write a table of the answers with their probabilities.")
@options.seed
@options.jobs
@options.output
@options.as_json
def command(
    wordlist: etymon.Wordlist,
    queries: Path | None,
    languages: tuple[str, ...],
    explain: bool,
    details: Path | None,
    seed: int,
    jobs: int | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """Predict missing words from their cognates: each ? of a table, or every gap of a language.

    -o writes the table with the answers in their cells. A cell without a usable cognate is reported and left as it was.
    """
    from etymon.io.output import check_output
    from etymon.io.predictions import write_predictions
    from etymon.prediction.result import COLUMNS

    table = wordlist
    if queries:
        given = click.get_current_context().params
        table = etymon.read(
            queries, transcription=wordlist.transcription, encoding=given["encoding"], segmented=given["segmented"]
        )
        announce(table)
    if not languages and not table.unknown:
        raise etymon.InputError("no cell holds a lone ?", "mark the words to predict, or give --language", table.source)
    inputs = (*wordlist.files, *table.files)
    for path in filter(None, (output, details)):
        check_output(path, inputs)
    with progress_bar("Predicting") as progress:
        found = etymon.predict(wordlist, table, languages=languages, jobs=jobs, progress=progress)
    for text, count in Counter(p.note for p in found if p.note).items():
        first = next(p for p in found if p.note == text)
        outcome = "answered" if first.candidates else "not answered"
        note(f"{count} of {len(found)} cells {outcome}, such as {first.language} in set {first.set}: {text}")
    if output:
        write_predictions(found, table, output, inputs=inputs)
    if details:
        etymon.io.write_rows(found.rows(), details, inputs=inputs, header=COLUMNS)
    if as_json:
        show_json({"predictions": [_as_json(prediction) for prediction in found], **asdict(found.provenance)})
    elif explain:
        show("\n\n".join(map(_explained, found)))
    elif not output and not details:
        show_rows(found.rows())


def _as_json(found: etymon.Prediction) -> dict[str, object]:
    return {
        "set": found.set,
        "language": found.language,
        "candidates": [candidate._asdict() for candidate in found.candidates],
        "cognates": [cognate._asdict() for cognate in found.cognates],
        "support": [[entry._asdict() for entry in entries] for entries in found.support],
        "note": found.note,
    }


def _explained(found: etymon.Prediction) -> str:
    lines = [" ".join(filter(None, [f"{found.language}, set {found.set}", found.gloss and f"“{found.gloss}”"]))]
    lines += [f"  {found.note}"] if found.note else []
    lines += [f"  {p:4.0%}  {' '.join(word)}" for k, (word, p) in enumerate(found.candidates) if k == 0 or p >= 0.02]
    table = [
        ["", language, *(f"{s[c].sound} {s[c].columns}/{s[c].out_of}" for s in found.support), f"({' '.join(word)})"]
        for c, (language, word) in enumerate(found.cognates)
    ]
    return "\n".join(lines + (columns([["", found.language, *found.segments, ""], *table]) if table else []))
