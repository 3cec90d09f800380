"""Where the commands on distances get their matrix: measured on DATA, or read from files."""

import functools
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import etymon
from etymon.cli import options
from etymon.cli.console import progress_bar
from etymon.cli.data import Command, optional_data_options

if TYPE_CHECKING:
    from etymon.wordlist import Wordlist

_MEASURING = {
    "measure": click.option("--measure", type=click.Choice(["ncd"]), default="ncd", help="The distance."),
    "model": options.model,
    "code": options.code,
    "search": options.search,
    "restarts": options.restarts,
}
_FILES = click.option(
    "--distances",
    "files",
    type=options.FILE,
    multiple=True,
    help="A matrix (table, PHYLIP or NEXUS) in place of DATA; several are averaged.",
)

picture = click.option("--plot", "picture", type=options.FILE, help="Draw it in this .svg, .pdf or .png file.")


def matrix_options(command: Command) -> Command:
    """Give a command DATA or --distances, and pass it the `matrix` and its `inputs`.

    The command has the options `seed`, `jobs`, `output` and `picture`, and its outputs are checked before the work.
    """

    @functools.wraps(command)
    def wrapper(wordlist: "Wordlist | None", files: tuple[Path, ...], **arguments: Any) -> None:  # by name, from click
        from etymon.io.matrices import read_distances
        from etymon.io.output import check_output

        context = click.get_current_context()
        if bool(files) == (wordlist is not None):
            raise click.UsageError("Give either DATA or --distances FILE.")
        inputs = files if wordlist is None else wordlist.files
        if not arguments["picture"] and Path(arguments["output"] or "").suffix.lower() in (".svg", ".pdf", ".png"):
            arguments["picture"], arguments["output"] = arguments["output"], None
        outputs = [arguments[name] for name in ("output", "picture") if arguments[name]]
        if len({path.resolve() for path in outputs}) < len(outputs):
            raise click.UsageError("Give --output and --plot different files.")
        for path in outputs:
            check_output(path, inputs)
        if arguments["picture"]:
            etymon.plot.figures.picture_format(arguments["picture"])

        measuring = {name: arguments.pop(name) for name in _MEASURING}
        if wordlist is None:
            for name in (*measuring, "keep_languages", "drop_languages"):
                if context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE:
                    flag = next(parameter.opts[0] for parameter in context.command.params if parameter.name == name)
                    raise click.UsageError(f"{flag} applies to DATA, not to --distances.")
            read = [read_distances(path, encoding=context.params["encoding"]) for path in files]
            matrix = read[0] if len(read) == 1 else etymon.phylo.average_distances(read)
        else:
            with progress_bar("Language pairs") as progress:
                matrix = etymon.measure_distances(
                    wordlist, **measuring, seed=arguments["seed"], jobs=arguments["jobs"], progress=progress
                )
        try:
            command(matrix=matrix, inputs=inputs, **arguments)
        except etymon.InputError as error:  # what is wrong with a matrix is wrong with its source
            source = error.file or (files[0] if wordlist is None else wordlist.source)
            raise etymon.InputError(error.cause, error.remedy, source, error.line) from None

    decorated: Command = wrapper
    for option in reversed([_FILES, *_MEASURING.values()]):
        decorated = option(decorated)
    return optional_data_options(decorated)
