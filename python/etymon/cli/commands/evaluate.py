"""`etymon evaluate`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import etymon
from etymon.cli import options
from etymon.cli.data import data_options
from etymon.cli.evaluation import evaluation
from etymon.cli.matrix import matrix_options

if TYPE_CHECKING:
    from etymon.plot.evaluation import Evaluation
    from etymon.tasks.evaluate.alignments import Aligner
    from etymon.thesis.trials import LanguagePairs


_training = options.together(options.training, options.jobs)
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
@options.scheduler
@options.checkpoint
@evaluation
def lengths(
    wordlist: etymon.Wordlist, languages: tuple[str, ...], checkpoint: Path | None, **keywords: Any
) -> Evaluation:
    """Compare the code lengths of the models, and of gzip, bzip2 and xz.

    A is paired with each B, or with every other language. Without A, the language with most cognates is taken.
    """
    from etymon.io.checkpoints import CheckpointFolder

    with CheckpointFolder(checkpoint) as finished:
        return etymon.compare_code_lengths(wordlist, _paired(languages), checkpoint=finished, **keywords)


@command.command()
@data_options
@_pairs
@click.option("--folds", type=click.IntRange(min=2), help="Train anew without each of this many groups of sets.")
@click.option("--words", type=options.TABLE, help="Write every guess to this table.")
@click.option(
    "--measure", type=click.Choice(["ned", "nfed", "exact", "bits_per_pair"]), default="ned", help="What --plot draws."
)
@_training
@evaluation
def imputation(wordlist: etymon.Wordlist, languages: tuple[str, ...], **keywords: Any) -> Evaluation:
    """Guess held-out words: NED, NFED and the leave-one-out score.

    Each word of B is guessed from its cognate in A, and `bits` is the cost of the true pairs. Without --folds each
    pair in turn leaves the counts. Languages are paired as in `lengths`.
    """
    return etymon.score_imputation(wordlist, _paired(languages), **keywords)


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
@evaluation
def alignments(
    wordlist: etymon.Wordlist, found: etymon.Wordlist | None, models: tuple[Aligner, ...], **keywords: Any
) -> Evaluation:
    """Score alignments against the ALIGNMENT column of DATA.

    They are those of the wordlist FOUND, or else a model makes them.
    """
    if found and models:
        raise click.UsageError("Give either FOUND or --model.")
    return etymon.score_alignments(wordlist, found, models=models or ("family",), **keywords)


@command.command()
@data_options
@_found
@options.jobs
@evaluation
def cognates(wordlist: etymon.Wordlist, found: etymon.Wordlist | None, **keywords: Any) -> Evaluation:
    """Score cognate sets against those of DATA.

    They are those of the wordlist FOUND, or else `etymon cognates` finds them.
    """
    return etymon.score_cognates(wordlist, found, **keywords)


@command.command()
@data_options
@click.argument("found", type=options.FILE)
@click.option("--queries", type=options.FILE, help="Score only the cells that this table marks with ?.")
@options.schema
@evaluation
def words(wordlist: etymon.Wordlist, found: etymon.Wordlist, progress: object, **keywords: Any) -> Evaluation:
    """Score the predicted words of FOUND against the true ones of DATA."""
    return etymon.score_words(wordlist, found, **keywords)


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
@evaluation
def noise(
    matrix: etymon.phylo.DistanceMatrix, sigmas: tuple[float, ...], seed: int, jobs: int | None, **keywords: Any
) -> Evaluation:
    """See how much noise in the distances the tree endures, alone and after averaging matrices."""
    return etymon.phylo.noise_experiment(matrix, sigmas=sigmas or None, seed=seed, jobs=jobs, **keywords)


def _paired(languages: Sequence[str]) -> LanguagePairs:
    return [(languages[0], other) for other in languages[1:]] or next(iter(languages), None)
