"""The parts of a layout that the user states, by options or in a file."""

import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from etymon.errors import InputError, blaming, known, whole
from etymon.io.files import decode, read_bytes
from etymon.io.layout.names import key
from etymon.layout import CHOICES, Layout

_PARTS = ("header", *CHOICES, "columns", "skip_lines")


def stated_layout(base: Layout | Path | None, options: Mapping[str, Any]) -> Layout:
    """`base`, or the layout in that file, with the parts that `options` give put over it."""
    parts = _from_file(base) if isinstance(base, Path) else base.stated() if base else {}
    given = _checked({name: value for name, value in options.items() if value not in (None, (), [], {})})
    parts = dict[str, Any](_checked(parts))
    return Layout(**parts | given | {"columns": parts.get("columns", {}) | given.get("columns", {})})


def _from_file(path: Path) -> dict[str, Any]:
    import tomllib

    with blaming(path):
        try:
            return _checked(tomllib.loads(decode(read_bytes(path), None, path)))
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"this is no layout ({error})", "start from the one that `etymon check` prints") from None


def _checked(parts: Mapping[str, Any]) -> dict[str, Any]:
    checked: dict[str, Any] = {}
    for name, value in parts.items():
        if known(name, _PARTS, "part of a layout") in CHOICES:
            checked[name] = known(value, CHOICES[name], f"value of {name} called")
        elif name == "header":
            checked[name] = whole(value, "the header's line", 1)
        elif name == "skip_lines":
            lines = value if isinstance(value, list | tuple | range) else [value]
            checked[name] = tuple(whole(line, "a line to skip", 1) for line in lines)
        elif isinstance(value, Mapping):
            checked[name] = {_text(column): _text(role) for column, role in value.items()}
        else:
            raise InputError("the columns of a layout are not names with roles", 'give them like Notes = "skip"')
    return checked


def _text(value: object) -> str:
    return unicodedata.normalize("NFC", " ".join(str(value).split()))


def place_of(name: str, header: Sequence[str], source: str) -> int:
    """The place of the column that has this name, or else this number."""
    if name in header:
        return header.index(name)
    if name.isdecimal() and len(name) < 10 and 0 < int(name) <= len(header):
        return int(name) - 1
    keys = list(map(key, header))
    return keys.index(key(name)) if key(name) in keys else header.index(known(name, header, "column", source))


def column_names(header: Sequence[str]) -> list[str]:
    """What a layout calls each column: its name, or its number where the name is missing or shared."""
    once = {name: place for place, name in enumerate(header)}
    shared = {name for place, name in enumerate(header) if once[name] != place}
    return [name if name and name not in shared else str(place) for place, name in enumerate(header, 1)]
