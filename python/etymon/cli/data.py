"""The DATA argument and the options for reading it, which all commands share.

A command takes them like this::

    @click.command()
    @data_options
    @click.argument("language")
    @options.output
    def command(wordlist: "Wordlist", language: str, output: Path | None) -> None: ...

The arguments come in the order of their decorators, so DATA is first here.
"""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import etymon
from etymon.cli.console import note
from etymon.cli.options import FILE, profile_files
from etymon.layout import CHOICES
from etymon.results import Progress

if TYPE_CHECKING:
    from etymon.wordlist import Note, Wordlist

Command = Callable[..., None]

_NOTES_SHOWN = 3
_STUDY = "etymon.study"
_READING: dict[str, Callable[[Command], Command]] = {
    "transcription": click.option(
        "--transcription", type=click.Choice(["ipa", "upa"]), help="How letters are read.  [default: by the symbols]"
    ),
    "encoding": click.option("--encoding", metavar="NAME", help="The encoding of a text file.  [default: UTF-8]"),
    "profiles": click.option(
        "--profile",
        "profiles",
        metavar="[LANGUAGE=]FILE",
        multiple=True,
        help="An orthography profile, for all languages or for one; repeatable.",
    ),
    "features": click.option("--features", type=FILE, help="A table of your own features of sounds."),
    "segmented": click.option(
        "--segmented/--unsegmented", default=None, help="Whether spaces part the sounds.  [default: by the words]"
    ),
    "question_marks": click.option(
        "--question-marks",
        type=click.Choice(["auto", "doubt", "glottal"]),
        default="auto",
        help="Whether a ? that touches a word marks doubt or writes a glottal stop.",
    ),
    "capitals": click.option(
        "--capitals",
        type=click.Choice(["auto", "keep", "lower"]),
        default="auto",
        help="Whether capitals are sounds of their own, as in Harvard-Kyoto, or small letters.",
    ),
    "sheet": click.option("--sheet", metavar="NAME", help="The sheet of a workbook."),
    "form_column": click.option("--form-column", metavar="NAME", help="The column of words, with one word a row."),
    "cognate_column": click.option("--cognate-column", metavar="NAME", help="The column of cognate ids."),
    "set_ids": click.option(
        "--set-ids",
        type=click.Choice(["auto", "global", "concept"]),
        default="auto",
        help="Whether cognate ids hold across the table, or start again for each concept.",
    ),
    "dialects": click.option("--dialects", is_flag=True, help="Treat each dialect as a language."),
    "keep_languages": click.option(
        "--keep-language", "keep_languages", metavar="NAME", multiple=True, help="Read only this language; repeatable."
    ),
    "drop_languages": click.option(
        "--drop-language", "drop_languages", metavar="NAME", multiple=True, help="Leave out this language; repeatable."
    ),
    "rows": click.option(
        "--rows",
        type=click.Choice(CHOICES["rows"]),
        help="Whether the words side by side in a wide table are cognate sets, or only share their meanings.",
    ),
    "languages_in": click.option(
        "--languages-in", type=click.Choice(CHOICES["languages_in"]), help="Where a table has its languages."
    ),
    "classes": click.option(
        "--classes", type=click.Choice(CHOICES["classes"]), help="Where a word's cognate class stands in a wide table."
    ),
    "header": click.option("--header", type=int, metavar="LINE", help="The line that names the columns."),
    "columns": click.option(
        "--column",
        "columns",
        metavar="NAME=ROLE",
        multiple=True,
        callback=lambda _context, _parameter, values: _column_roles(values),
        help="The role of a column, given by its name or number: concept, words, skip and others; repeatable.",
    ),
    "skip_lines": click.option(
        "--skip-line", "skip_lines", type=int, metavar="LINE", multiple=True, help="A line without words; repeatable."
    ),
    "layout": click.option("--layout", type=FILE, help="A file with a table's layout, as `etymon check` prints it."),
    "decisions": click.option("--decisions", type=FILE, help="Follow the decisions that `etymon open` saved here."),
}
ABOUT_WORDS = tuple(name for name in _READING if name != "encoding")
"""The parameters that say how the words of DATA are read."""


def _column_roles(values: Sequence[str]) -> dict[str, str]:
    for value in (value for value in values if "=" not in value):
        raise etymon.InputError(f"--column {value!r} gives no role", "write it like Notes=skip")
    return {name: role for name, _, role in (value.rpartition("=") for value in values)}


def data_options(command: Command) -> Command:
    """Give a command DATA and the reading options, and pass it the `wordlist`."""
    return _with_data(command, required=True)


def optional_data_options(command: Command) -> Command:
    """The same for a command that can do without DATA; `wordlist` is then None."""
    return _with_data(command, required=False)


def silent_data_options(command: Command) -> Command:
    """The same for a command that shows the reading notes itself."""
    return _with_data(command, required=True, silent=True)


def unread_data_options(command: Command) -> Command:
    """The same for a command that reads by itself. It gets the keywords of `etymon.read` as `reading`."""
    return _with_reading(command, required=True)


def _with_data(command: Command, *, required: bool, silent: bool = False) -> Command:
    @functools.wraps(command)
    def wrapper(reading: dict[str, Any], decisions: Path | None, **arguments: Any) -> None:
        if reading["source"] is None:
            command(wordlist=None, **arguments)
            return
        from etymon.io.output import check_output

        if decisions:
            saved = etymon.read_decisions(decisions)
            if saved.options:
                note(saved.described(decisions))
            wordlist = etymon.read(**saved.reading(**reading))
            wordlist = replace(wordlist, files=(*wordlist.files, *filter(None, [reading["layout"], decisions])))
            arguments |= _known_history(saved.options, arguments)
        else:
            wordlist = etymon.read(**reading)
        output = arguments.get("output")
        if output and Path(output).is_file():
            check_output(output, wordlist.files)
        if not silent:
            announce(wordlist)
        if decisions:
            place = arguments.get("place", saved.options.get("place"))
            study = etymon.Study(wordlist, saved, place=place, jobs=arguments.get("jobs"))
            click.get_current_context().meta[_STUDY] = study
            if "place" not in arguments:  # `analyze` makes its own study, and says these itself
                wordlist = study.wordlist
                for text in study.notes:
                    note(text)
        command(wordlist=wordlist, **arguments | wordlist.without_aliases(arguments))

    return _with_reading(wrapper, required=required)


def _known_history(saved: Mapping[str, Any], arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The saved --ancestor, --tree and --place, for a command that takes them and was not given them."""
    tree = saved.get("tree")
    known = {"ancestor": saved.get("ancestor"), "tree_file": tree and Path(tree), "place": saved.get("place")}
    return {name: known[name] for name in known if "tree_file" in arguments and arguments.get(name, "") is None}


def _with_reading(command: Command, *, required: bool) -> Command:
    @functools.wraps(command)
    def wrapper(data: Path | None, **arguments: Any) -> None:  # click passes every parameter by name
        reading = {name: arguments.pop(name) for name in _READING if name != "decisions"}
        more = [*arguments.pop("more_data", ()), *arguments.pop("added_data")]
        if more and data is None:
            raise etymon.InputError("--add joins a file to DATA, but there is none", "give the first file as DATA")
        profiles = profile_files(reading["profiles"])
        reading |= {"source": [data, *more] if more else data, "profile": profiles.pop("", None), "profiles": profiles}
        command(reading=reading, **arguments)

    decorated: Command = wrapper
    added = click.option(
        "--add", "added_data", type=FILE, multiple=True, help="More data, joined by language and concept; repeatable."
    )
    shared = [*_READING.values(), added]
    for option in reversed(shared):
        decorated = option(decorated)
    parameters = vars(decorated)["__click_params__"]  # last first; the help lists the command's own options first
    parameters[:] = parameters[-len(shared) :] + parameters[: -len(shared)]
    if not any(isinstance(parameter, click.Argument) for parameter in parameters):
        decorated = click.argument("more_data", metavar="[MORE]...", type=FILE, nargs=-1)(decorated)
    return click.argument("data", type=FILE, required=required)(decorated)


def decided() -> "etymon.Study | None":
    """The study of --decisions, if that is given. The command's `wordlist` is then this study's."""
    return click.get_current_context().meta.get(_STUDY)


def study_of(wordlist: "Wordlist", jobs: int | None = None, progress: Progress | None = None) -> "etymon.Study":
    """The study that a command on judged sets shows a part of. It says which words are not used."""
    if (study := decided()) is not None:
        return study
    study = etymon.Study(wordlist, place=False, jobs=jobs, progress=progress)
    for text in study.notes:
        note(text)
    return study


def summary(wordlist: "Wordlist") -> str:
    """What was read, and in which layout."""
    counts = f"{len(wordlist.forms):,} words of {len(wordlist.languages):,} languages"
    layout = wordlist.layout.summary() if wordlist.layout else []
    return "\n  ".join([f"{wordlist.source}: {counts}, read as {wordlist.transcription.upper()}", *layout])


def announce(wordlist: "Wordlist") -> None:
    """Say what was read, and then the first essential notes."""
    note(summary(wordlist))
    essential: Sequence[Note] = [remark for remark in wordlist.notes if remark.essential]
    shown = _NOTES_SHOWN * max(1, min(len(wordlist.files), 4))  # the layout of each joined file is among its notes
    for remark in essential if len(essential) <= shown + 1 else essential[:shown]:
        note(f"  {remark}")
    if len(essential) > shown + 1:
        note(f"  and {len(essential) - shown} more notes, which `etymon check` lists")
