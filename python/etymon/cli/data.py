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
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import etymon
from etymon.cli.console import note
from etymon.cli.options import FILE, profile_files
from etymon.results import Progress

if TYPE_CHECKING:
    from etymon.wordlist import Note, Wordlist

Command = Callable[..., None]

_NOTES_SHOWN = 3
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
}
ABOUT_WORDS = tuple(name for name in _READING if name != "encoding")
"""The parameters that say how the words of DATA are read."""


def data_options(command: Command) -> Command:
    """Give a command DATA and the reading options, and pass it the `wordlist`."""
    return _with_data(command, required=True)


def optional_data_options(command: Command) -> Command:
    """The same for a command that can do without DATA; `wordlist` is then None."""
    return _with_data(command, required=False)


def silent_data_options(command: Command) -> Command:
    """The same for a command that shows the reading notes itself."""
    return _with_data(command, required=True, silent=True)


def _with_data(command: Command, *, required: bool, silent: bool = False) -> Command:
    @functools.wraps(command)
    def wrapper(data: Path | None, **arguments: Any) -> None:  # click passes every parameter by name
        options = {name: arguments.pop(name) for name in _READING}
        if data is None:
            command(wordlist=None, **arguments)
            return
        from etymon.io.output import check_output

        options["profiles"] = profile_files(options["profiles"])
        wordlist = etymon.read(data, profile=options["profiles"].pop("", None), **options)
        output = arguments.get("output")
        if output and Path(output).is_file():
            check_output(output, wordlist.files)
        if not silent:
            announce(wordlist)
        command(wordlist=wordlist, **arguments | wordlist.without_aliases(arguments))

    decorated: Command = wrapper
    for option in reversed(_READING.values()):
        decorated = option(decorated)
    parameters = vars(decorated)["__click_params__"]  # last first; the help lists the command's own options first
    parameters[:] = parameters[-len(_READING) :] + parameters[: -len(_READING)]
    return click.argument("data", type=FILE, required=required)(decorated)


def study_of(wordlist: "Wordlist", jobs: int | None = None, progress: Progress | None = None) -> "etymon.Study":
    """The study that a command on judged sets shows a part of. It says which words are not used."""
    study = etymon.Study(wordlist, place=False, jobs=jobs, progress=progress)
    for text in study.notes:
        note(text)
    return study


def summary(wordlist: "Wordlist") -> str:
    """What was read, in a line."""
    counts = f"{len(wordlist.forms):,} words of {len(wordlist.languages):,} languages"
    return f"{wordlist.source}: {counts}, read as {wordlist.transcription.upper()}"


def announce(wordlist: "Wordlist") -> None:
    """Say what was read, and then the first essential notes."""
    note(summary(wordlist))
    essential: Sequence[Note] = [remark for remark in wordlist.notes if remark.essential]
    for remark in essential[:_NOTES_SHOWN]:
        note(f"  {remark}")
    if len(essential) > _NOTES_SHOWN:
        note(f"  and {len(essential) - _NOTES_SHOWN} more notes, which `etymon check` lists")
