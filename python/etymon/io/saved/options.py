"""The options that a decisions file keeps beside the layout, so that they need not be given again."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from etymon.errors import InputError, known

_READING: dict[str, type] = {
    "transcription": str, "encoding": str, "profile": Path, "profiles": dict, "features": Path, "segmented": bool,
    "sheet": str, "form_column": str, "cognate_column": str, "set_ids": str, "dialects": bool, "keep_languages": list,
    "drop_languages": list, "question_marks": str, "capitals": str,
}  # fmt: skip
STUDY_OPTIONS: dict[str, type] = {"ancestor": str, "tree": Path, "place": bool}
"""Those that are for a `Study`, and not for `read`."""
_KINDS = _READING | STUDY_OPTIONS
_WRITTEN = {bool: "true", list: '["Finnish"]', dict: '{Finnish = "finnish.tsv"}'}


def is_given(name: str, value: object) -> bool:
    """Whether an option is not at its default."""
    if name == "dialects" or isinstance(value, Mapping | list | tuple):
        return bool(value)
    return value is not None and not (value == "auto" and name in ("set_ids", "question_marks", "capitals"))


def storable(options: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the given options that a file can hold: a profile's file, say, but no `Profile`."""
    found = {name: value for name, value in options.items() if name in _KINDS and is_given(name, value)}
    found |= {name: [own] for name, own in found.items() if _KINDS[name] is list and isinstance(own, str)}
    return _with_paths({name: own for name, own in found.items() if _fits(name, own)}, os.path.abspath)


def options_of(table: object, folder: Path) -> dict[str, Any]:
    """The options in a file's table. The files that they name are sought from its `folder`."""
    if not isinstance(table, dict):
        raise InputError("the options are not a table", "start them with [options]")
    for name, value in table.items():
        if not _fits(known(name, _KINDS, "option called"), value):
            example = _WRITTEN.get(_KINDS[name], '"text"')
            raise InputError(f"the option {name} is {value!r}", f"write it like {name} = {example}")
    return storable(_with_paths(table, lambda file: str(folder / file)))


def table_of_options(options: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """The reverse of `options_of`, so that the file can be moved together with the others."""

    def relative(file: str) -> str:
        same_drive = Path(file).drive == folder.absolute().drive
        return Path(os.path.relpath(file, folder) if same_drive else file).as_posix()

    return _with_paths(storable(options), relative)


def _fits(name: str, value: Any) -> bool:
    if (kind := _KINDS[name]) is dict:
        return isinstance(value, Mapping) and all(_fits("profile", file) for file in value.values())
    if kind is list:
        return isinstance(value, list | tuple) and all(isinstance(item, str) for item in value)
    return isinstance(value, str | os.PathLike) and "\0" not in str(value) if kind is Path else isinstance(value, kind)


def _with_paths(options: Mapping[str, Any], change: Callable[[str], str]) -> dict[str, Any]:
    ways: dict[type, Callable[[Any], Any]] = {
        Path: change,
        dict: lambda files: {language: change(file) for language, file in files.items()},
        list: list,
    }
    return {name: ways[kind](value) if (kind := _KINDS[name]) in ways else value for name, value in options.items()}
