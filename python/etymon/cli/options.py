"""Options that several commands share."""

from collections.abc import Callable, Collection, Iterable
from functools import reduce
from pathlib import Path

import click

from etymon.errors import InputError
from etymon.results import DEFAULT_SEED

Decorator = Callable[[Callable[..., None]], Callable[..., None]]

FILE = click.Path(path_type=Path)

MODELS = ("baseline", "codebook", "kinds", "context")
TREE_METHODS = ("bme", "nj", "bionj", "upgma")
PICTURE_SUFFIXES = (".svg", ".pdf", ".png")


class Output(click.ParamType):  # type: ignore[type-arg]  # it is not generic in click 8.2
    """The name of an output of these `etymon.io.suffixes.KINDS`. What can be known of it is checked before any work."""

    name = "path"

    def __init__(self, *kinds: str) -> None:
        self.kinds = kinds

    def convert(self, value: str | Path, param: click.Parameter | None, ctx: click.Context | None) -> Path:
        from etymon.io.output import check_output, check_room
        from etymon.io.suffixes import check_suffix

        if "folder" not in self.kinds:
            check_output(value)
        check_room(value)
        if not Path(value).is_dir():
            check_suffix(value, *self.kinds)
        return Path(value)


def output_of(*kinds: str) -> Decorator:
    """The option -o, for a command that writes these kinds of file."""
    return click.option("-o", "--output", type=Output(*kinds), help="Write the result to this file.")


TABLE, PICTURE = Output("table"), Output("picture")
output = output_of("table")
picture = click.option("--plot", "picture", type=PICTURE, help="Draw it in this .svg, .pdf or .png file.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
seed = click.option("--seed", type=int, default=DEFAULT_SEED, help="The same input and seed give the same result.")
jobs = click.option("-j", "--jobs", type=click.IntRange(min=1), help="Threads.  [default: one for each core]")
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Compare the words on this Dask cluster.")
checkpoint = click.option(
    "--checkpoint",
    type=FILE,
    metavar="FOLDER",
    help="Keep finished work here, so that an interrupted run resumes.  [default: the user's cache]",
)
code = click.option(
    "--code", type=click.Choice(["prequential", "nml"]), default="prequential", help="The code for counts."
)
search = click.option(
    "--search", type=click.Choice(["fast", "thesis", "greedy"]), default="fast", help="How alignments are searched."
)
model = click.option(
    "--model",
    type=click.Choice(MODELS),
    default="kinds",
    help="The model of a language pair.",
)
restarts = click.option(
    "--restarts",
    type=click.IntRange(min=1),
    help="Independent runs of the search.  [default: fast runs until three agree, or thrice for a distance]",
)
schema = click.option(
    "--schema",
    type=click.Choice(["full", "thesis"]),
    default="full",
    help="The features of the context model and NFED.",
)
contexts = click.option(
    "--contexts",
    type=click.Choice(["full", "thesis"]),
    default="full",
    help="What the context model may ask; the thesis's contexts look only to the left.",
)
OF_THE_MODEL = ("model", "code", "search", "restarts", "schema", "contexts")


def together(*options: Decorator) -> Decorator:
    """Several options as one decorator."""
    return lambda command: reduce(lambda decorated, option: option(decorated), reversed(options), command)


# A command hands these on, as ``**training``, to a function that has a keyword for each.
training = together(code, search, restarts, schema, contexts, seed)
known_history = together(
    click.option("--ancestor", metavar="NAME", help="The language that holds the proto-forms already known."),
    click.option("--tree", "tree_file", type=FILE, help="The tree, or some of its clades, in Newick or NEXUS."),
)
study = together(
    click.option(
        "--place/--no-place",
        default=None,
        help="Put the words that are in no cognate set into sets.  [default: those that have not been judged yet]",
    ),
    click.option(
        "--resamples",
        type=click.IntRange(min=0),
        help="Resamples for the tree's support values.  [default: 100; fewer past 300 languages]",
    ),
    seed,
    jobs,
)


def profile_files(texts: Iterable[str]) -> dict[str, str]:
    """The files of ``--profile [LANGUAGE=]FILE`` by language; the one for all languages is under no name."""
    named = (("", "", text) if Path(text).exists() else text.rpartition("=") for text in texts)
    return {language: file for language, _, file in named}


def typed(names: Collection[str]) -> list[str]:
    """The flags of those parameters that the user typed."""
    context, source = click.get_current_context(), click.core.ParameterSource.COMMANDLINE
    chosen = (option for option in context.command.params if option.name in names)
    return [option.opts[0] for option in chosen if context.get_parameter_source(option.name or "") is source]


def refuse_for_data(names: Collection[str], substitute: str) -> None:
    """Refuse options that would do nothing, since `substitute` stands in the place of DATA."""
    for flag in typed(names):
        raise click.UsageError(f"{flag} applies to DATA, not to {substitute}.")


def check_outputs(inputs: Iterable[Path], *files: Path | None, picture: Path | None = None) -> None:
    """Before the work begins, refuse outputs that cannot be written or that would replace an input or each other."""
    from etymon.io.output import check_output

    paths, inputs = [path for path in (*files, picture) if path], tuple(inputs)
    for k, path in enumerate(paths):
        check_output(path, inputs)
        if path.resolve() in (other.resolve() for other in paths[:k]):
            raise InputError("two outputs have this name", "give each its own file", path)
    if picture:
        from etymon.plot.figures import picture_format

        picture_format(picture)
