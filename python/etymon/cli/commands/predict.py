"""`etymon predict`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

import etymon
from etymon.cli import options
from etymon.cli.console import columns, note, progress_bar, show, show_json, show_rows
from etymon.cli.data import ABOUT_WORDS, announce, data_options, study_of

if TYPE_CHECKING:
    from etymon.phonetics import Transcription


@click.command()
@data_options
@click.option("--queries", type=options.FILE, help="The wide table to fill, if it is not DATA. It is not learned from.")
@click.option("--language", "languages", metavar="NAME", multiple=True, help="Fill all gaps of a language; repeatable.")
@click.option("--explain", is_flag=True, help="Print the ranked words, and the correspondences behind each sound.")
@click.option("--details", type=options.TABLE, help="Write a table of the answers with their probabilities.")
@click.option("--save", type=options.Output("json"), help="Write the predictor to this file.")
@click.option("--load", type=options.FILE, help="Use a saved predictor; DATA is then only the table to fill.")
@options.jobs
@options.output
@options.as_json
def command(
    wordlist: etymon.Wordlist,
    queries: Path | None,
    languages: tuple[str, ...],
    explain: bool,
    details: Path | None,
    save: Path | None,
    load: Path | None,
    jobs: int | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """Predict missing words from their cognates: each ? of a table, or every gap of a language.

    -o writes the table with the answers in their cells. A cell without a usable cognate is reported and left as it was.
    """
    from etymon.io.wordlists.mixed_transcriptions import respelled_like
    from etymon.tasks.predict.result import COLUMNS

    if load and queries:
        raise etymon.InputError("with --load nothing is learned from DATA", "give the queries as DATA")
    predictor = etymon.load_predictor(load) if load else None
    if not predictor:
        wordlist.require_cognates()
    table = wordlist
    if predictor:
        read = _reader(Path(wordlist.source), predictor.data.sounds.transcription, (*ABOUT_WORDS, "encoding"))
        table = wordlist if wordlist.transcription == predictor.data.sounds.transcription else read()
        table = _split_like(table, predictor.data.sounds.texts, read)
    elif queries:
        read = _reader(queries, wordlist.transcription, ("encoding", "profiles", "segmented", "dialects"))
        table = respelled_like(_split_like(read(), wordlist.encoded.sounds, read), wordlist)
        announce(table)
    if not languages and not table.unknown and (output or details or not save):
        if not (queries or load):
            raise etymon.InputError(
                "no cell holds a lone ?", "mark the words to predict, or give --language", table.source
            )
        note(f"{table.source}: no cell holds a lone ?, so there is nothing to predict")
    inputs = (*wordlist.files, *table.files, *filter(None, [load]))
    options.check_outputs(inputs, output, details, save)
    predictor = predictor or study_of(wordlist, jobs).predictor
    with progress_bar("Predicting") as progress:
        found = predictor.fill(table, languages=languages, jobs=jobs, progress=progress)
    _report_notes(found)
    if languages and not found:
        note(f"{table.source}: no set lacks a word of {', '.join(languages)}, so there is nothing to predict")
    if save:
        etymon.io.save_predictor(predictor, save, inputs=inputs)
    if output:
        etymon.io.write_predictions(found, table, output, inputs=inputs)
    if details:
        etymon.io.write_rows(found.rows(), details, inputs=inputs, header=COLUMNS)
    if as_json:
        show_json({"predictions": [_as_json(prediction) for prediction in found], **asdict(found.provenance)})
    elif explain:
        show("\n\n".join(map(_explained, found)))
    elif not output and not details:
        show_rows(found.rows())


def _reader(path: Path, transcription: Transcription, names: Sequence[str]) -> partial[etymon.Wordlist]:
    """Reads a table of queries in the training data's `transcription`, with those of the user's options."""
    given = {name: click.get_current_context().params[name] for name in names if name != "decisions"}
    profiles = options.profile_files(given["profiles"])
    given |= {"rows": "sets", "transcription": transcription, "profile": profiles.pop("", None), "profiles": profiles}
    return partial(etymon.read, path, **given)


def _split_like(table: etymon.Wordlist, sounds: Sequence[str], read: partial[etymon.Wordlist]) -> etymon.Wordlist:
    """A few short words, such as "ai", cannot show that spaces part the sounds; the training data's `sounds` can."""
    whole = {piece for form in table.forms for piece in form.text.split()} <= set(sounds)
    return read(segmented=True) if whole and read.keywords["segmented"] is None and not table.segmented else table


def _report_notes(found: etymon.Predictions) -> None:
    """A line for each reason why cells went unanswered or cognates unused."""
    groups = defaultdict(list)
    for prediction in found:
        if prediction.note:
            groups[prediction.note].append(prediction)
    for text, (first, *others) in groups.items():
        outcome = "answered without some cognates" if first.candidates else "not answered"
        note(f"{1 + len(others)} of {len(found)} cells {outcome}, such as {first.language} in set {first.set}: {text}")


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
