"""`etymon evaluate`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import etymon
from etymon.cli import options
from etymon.cli.console import progress_bar
from etymon.cli.data import data_options
from etymon.cli.delivery import deliver
from etymon.cli.matrix import matrix_options

if TYPE_CHECKING:
    from etymon.models.training import Model
    from etymon.phonetics import Schema
    from etymon.phylo.joining import Method
    from etymon.plot.evaluation import Evaluation, ImputationMeasure
    from etymon.tasks.evaluate.alignments import Aligner
    from etymon.thesis.trials import LanguagePairs


_training = options.together(options.training, options.jobs)
_outputs = options.together(options.output, options.picture, options.as_json)
_pairs = options.together(
    click.argument("languages", nargs=-1, metavar="[A [B]...]"),
    click.option(
        "--model",
        "models",
        type=click.Choice(options.MODELS),
        multiple=True,
        default=options.MODELS,
        help="Repeatable.",
    ),
)
_found = click.argument("found", type=options.FILE, required=False)


@click.group()
def command() -> None:
    """Measure how good the models are.

    Each evaluation prints a table; -o writes it, and --plot draws it.
    """


@command.command()
@data_options
@_pairs
@_training
@_outputs
def lengths(
    wordlist: etymon.Wordlist,
    languages: tuple[str, ...],
    models: tuple[Model, ...],
    output: Path | None,
    picture: Path | None,
    as_json: bool,
    **training: Any,
) -> None:
    """Compare the code lengths of the models, and of gzip, bzip2 and xz.

    A is paired with each B, or with every other language. Without A, the language with most cognates is taken.
    """
    options.check_outputs(wordlist.files, output, picture=picture)
    with progress_bar("Models") as progress:
        result = etymon.compare_code_lengths(wordlist, _paired(languages), models=models, progress=progress, **training)
    _deliver(result, wordlist.files, output, picture, as_json)


@command.command()
@data_options
@_pairs
@click.option("--folds", type=click.IntRange(min=2), help="Train anew without each of this many groups of sets.")
@click.option("--words", type=options.TABLE, help="Write every guess to this table.")
@click.option(
    "--measure", type=click.Choice(["ned", "nfed", "exact", "bits_per_pair"]), default="ned", help="What --plot draws."
)
@_training
@_outputs
def imputation(
    wordlist: etymon.Wordlist,
    languages: tuple[str, ...],
    models: tuple[Model, ...],
    folds: int | None,
    words: Path | None,
    measure: ImputationMeasure,
    output: Path | None,
    picture: Path | None,
    as_json: bool,
    **training: Any,
) -> None:
    """Guess held-out words: NED, NFED and the leave-one-out score.

    Each word of B is guessed from its cognate in A, and `bits` is the cost of the true pairs. Without --folds each
    pair in turn leaves the counts. Languages are paired as in `lengths`.
    """
    options.check_outputs(wordlist.files, output, words, picture=picture)
    with progress_bar("Models") as progress:
        result = etymon.score_imputation(
            wordlist, _paired(languages), models=models, folds=folds, progress=progress, **training
        )
    if words:
        etymon.write_rows(result.word_rows(), words, inputs=wordlist.files)
    _deliver(result, wordlist.files, output, picture, as_json, measure)


@command.command()
@data_options
@_found
@click.option(
    "--model",
    "models",
    type=click.Choice(["family", *options.MODELS]),
    multiple=True,
    help="The model of `etymon align`, or a pair model; repeatable.  [default: family]",
)
@_training
@_outputs
def alignments(
    wordlist: etymon.Wordlist,
    found: Path | None,
    models: tuple[Aligner, ...],
    output: Path | None,
    picture: Path | None,
    as_json: bool,
    **training: Any,
) -> None:
    """Score alignments against the ALIGNMENT column of DATA.

    They are those of the wordlist FOUND, or else a model makes them.
    """
    if found and models:
        raise click.UsageError("Give either FOUND or --model.")
    other = _read_like(wordlist, found) if found else None
    inputs = wordlist.files + (other.files if other else ())
    options.check_outputs(inputs, output, picture=picture)
    with progress_bar("Aligning") as progress:
        result = etymon.score_alignments(wordlist, other, models=models or ("family",), progress=progress, **training)
    _deliver(result, inputs, output, picture, as_json)


@command.command()
@data_options
@_found
@options.jobs
@_outputs
def cognates(
    wordlist: etymon.Wordlist,
    found: Path | None,
    jobs: int | None,
    output: Path | None,
    picture: Path | None,
    as_json: bool,
) -> None:
    """Score cognate sets against those of DATA.

    They are those of the wordlist FOUND, or else `etymon cognates` finds them.
    """
    other = _read_like(wordlist, found) if found else None
    inputs = wordlist.files + (other.files if other else ())
    options.check_outputs(inputs, output, picture=picture)
    with progress_bar("Finding cognates") as progress:
        result = etymon.score_cognates(wordlist, other, jobs=jobs, progress=progress)
    _deliver(result, inputs, output, picture, as_json)


@command.command()
@data_options
@click.argument("found", type=options.FILE)
@click.option("--queries", type=options.FILE, help="Score only the cells that this table marks with ?.")
@options.schema
@_outputs
def words(
    wordlist: etymon.Wordlist,
    found: Path,
    queries: Path | None,
    schema: Schema,
    output: Path | None,
    picture: Path | None,
    as_json: bool,
) -> None:
    """Score the predicted words of FOUND against the true ones of DATA."""
    other, asked = _read_like(wordlist, found), _read_like(wordlist, queries) if queries else None
    inputs = wordlist.files + other.files + (asked.files if asked else ())
    options.check_outputs(inputs, output, picture=picture)
    _deliver(etymon.score_words(wordlist, other, queries=asked, schema=schema), inputs, output, picture, as_json)


@command.command()
@matrix_options
@click.option(
    "--sigma",
    "sigmas",
    type=float,
    multiple=True,
    help="A standard deviation of the noise; repeatable.  [default: eleven, up to a quarter of the mean distance]",
)
@click.option("--repeats", type=click.IntRange(1, 100_000), default=100, help="Trials at each level of noise.")
@click.option("--method", type=click.Choice(options.TREE_METHODS), default="bme", help="As in `tree`.")
@_outputs
def noise(
    matrix: etymon.phylo.DistanceMatrix,
    inputs: tuple[Path, ...],
    sigmas: tuple[float, ...],
    output: Path | None,
    picture: Path | None,
    as_json: bool,
    repeats: int,
    method: Method,
    seed: int,
    jobs: int | None,
) -> None:
    """See how much noise in the distances the tree endures, alone and after averaging matrices."""
    with progress_bar("Noisy trees") as progress:
        result = etymon.phylo.noise_experiment(
            matrix, sigmas=sigmas or None, repeats=repeats, method=method, seed=seed, jobs=jobs, progress=progress
        )
    _deliver(result, inputs, output, picture, as_json)


def _paired(languages: Sequence[str]) -> LanguagePairs:
    return [(languages[0], other) for other in languages[1:]] or next(iter(languages), None)


def _read_like(wordlist: etymon.Wordlist, path: Path) -> etymon.Wordlist:
    return etymon.read(path, transcription=wordlist.transcription)


def _deliver(
    result: Evaluation,
    inputs: Sequence[Path],
    output: Path | None,
    picture: Path | None,
    as_json: bool,
    measure: ImputationMeasure = "ned",
) -> None:
    if picture:
        etymon.plot.save(etymon.plot.evaluation_figure(result, measure), picture, inputs=inputs)
    rows = result.rows()
    json = as_json and {"rows": rows, "notes": result.notes, **asdict(result.provenance)}
    deliver(rows, output, json, notes=result.notes, inputs=inputs)
