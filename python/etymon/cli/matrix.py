"""Where the commands on distances get their matrix: measured on DATA, or read from files."""

import functools
import inspect
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import etymon
from etymon.cli import options
from etymon.cli.console import note, progress_bar
from etymon.cli.data import ABOUT_WORDS, Command, optional_data_options, study_of
from etymon.errors import blaming

if TYPE_CHECKING:
    from etymon.wordlist import Wordlist

_MEASURING = {
    "measure": click.option(
        "--measure",
        type=click.Choice(["mdl", "cognates", "ncd", "ned", "nfed"]),
        help="Information lost in words and sounds, concepts without a cognate, or the thesis's measures of a pair "
        "model.  [default: mdl, or ncd if an option of the model is given]",
    ),
    "model": options.model,
    "code": options.code,
    "search": options.search,
    "restarts": options.restarts,
    "schema": options.schema,
    "contexts": options.contexts,
    "min_overlap": click.option(
        "--min-overlap",
        type=click.IntRange(min=1),
        help="Estimate a pair with fewer concepts in common.  [default: 20; 5 cognates for a pair model]",
    ),
    "scheduler": options.scheduler,
    "checkpoint": options.checkpoint,
}
_FILES = click.option(
    "--distances",
    "files",
    type=options.FILE,
    multiple=True,
    help="A matrix (table, PHYLIP or NEXUS) in place of DATA; several are averaged.",
)


def matrix_options(command: Command) -> Command:
    """Give a command DATA or --distances, and pass it the `matrix` and its `inputs`.

    The command has the options `output` and `picture`, and may have `resamples`, `outgroup` and the file of a `given`
    tree. It gets `seed` and `jobs` if it has such parameters. Whatever can be checked is checked before the work.
    """
    wanted = inspect.signature(command).parameters

    @functools.wraps(command)
    def wrapper(wordlist: "Wordlist | None", files: tuple[Path, ...], **arguments: Any) -> None:  # by name, from click
        from etymon.io.checkpoints import CheckpointFolder
        from etymon.io.trees import read_tree
        from etymon.phylo.clades import constraint
        from etymon.phylo.network import check_network_size

        if bool(files) == (wordlist is not None):
            raise click.UsageError("Give either DATA or --distances FILE.")
        inputs = files if wordlist is None else wordlist.files
        if path := arguments.get("given"):
            inputs, arguments["given"] = (*inputs, path), read_tree(path)
        if not arguments["picture"] and Path(arguments["output"] or "").suffix.lower() in options.PICTURE_SUFFIXES:
            arguments["picture"], arguments["output"] = arguments["output"], None
        options.check_outputs(inputs, arguments["output"], picture=arguments["picture"])

        measuring = {name: arguments.pop(name) for name in _MEASURING}
        running = {name: arguments[name] if name in wanted else arguments.pop(name) for name in ("seed", "jobs")}
        with CheckpointFolder(measuring.pop("checkpoint")) as checkpoint:
            if wordlist is None:
                matrix = _read(files)
            else:
                if click.get_current_context().info_name == "network":
                    with blaming(wordlist.source):
                        check_network_size(len(wordlist.languages))
                wordlist = study_of(wordlist).wordlist
                if "outgroup" in arguments:
                    names = wordlist.languages
                    arguments["outgroup"] = [names[wordlist.language_id(name)] for name in arguments["outgroup"]]
                    with blaming(path or wordlist.source):
                        constraint(names, names, arguments["given"] or (), arguments["outgroup"])
                measuring["measure"] = measuring["measure"] or ("ncd" if options.typed(options.OF_THE_MODEL) else "mdl")
                measuring |= {**running, "resamples": arguments.get("resamples", 0)}
                with progress_bar("Language pairs") as progress:
                    matrix = etymon.measure_distances(wordlist, **measuring, checkpoint=checkpoint, progress=progress)
                if checkpoint.resumed:
                    note(f"Resumed an interrupted run, which had finished {checkpoint.resumed} batches of pairs.")
            with blaming(files[0] if wordlist is None else wordlist.source):
                command(matrix=matrix, inputs=inputs, **arguments)

    decorated: Command = wrapper
    for option in reversed([_FILES, *_MEASURING.values(), options.seed, options.jobs]):
        decorated = option(decorated)
    return optional_data_options(decorated)


def _read(files: tuple[Path, ...]) -> "etymon.phylo.DistanceMatrix":
    from etymon.io.matrices import read_distances

    options.refuse_for_data([*_MEASURING, *ABOUT_WORDS, "resamples"], "--distances")
    matrices = [read_distances(path, encoding=click.get_current_context().params["encoding"]) for path in files]
    return matrices[0] if len(matrices) == 1 else etymon.phylo.average_distances(matrices)
