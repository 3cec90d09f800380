"""The source's own columns as they are written back. None is overwritten: an outdated one is retired."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, count
from operator import add, itemgetter

from etymon.io.layout.names import key
from etymon.wordlist import Form, Wordlist

ORIGINAL_ID = "ORIGINAL_ID"
"""The column that keeps a word's id where a format does not allow it."""


def retired_name(name: str, taken: Iterable[str]) -> str:
    """``SOURCE_NAME``, which has no meaning for a reader; if that is taken, ``SOURCE_NAME_2`` and so on."""
    keys = set(map(key, taken))
    names = chain([f"SOURCE_{name}"], (f"SOURCE_{name}_{number}" for number in count(2)))
    return next(new for new in names if key(new) not in keys)


def column_cells(wordlist: Wordlist, name: str) -> list[str] | None:
    """The stripped cell of each form, or None if there is no such column."""
    place = next((k for k, other in enumerate(wordlist.columns) if key(other) == key(name)), None)
    return None if place is None else [form.cells[place].strip() if form.cells else "" for form in wordlist.forms]


def retire(wordlist: Wordlist, names: Iterable[str]) -> Wordlist:
    """The wordlist with those of these columns that it has under their retired names."""
    keys, columns = set(map(key, names)), list(wordlist.columns)
    for place, name in enumerate(wordlist.columns):
        if key(name) in keys:
            columns[place] = retired_name(name, columns)
    roles = {role: name for role, name in wordlist.roles.items() if key(name) not in keys}
    return replace(wordlist, columns=tuple(columns), roles=roles)


def with_column(wordlist: Wordlist, name: str, cells: Sequence[str], filler: str = "") -> Wordlist:
    """The wordlist with one more column. Rows without a word get `filler`."""
    blank = ("",) * len(wordlist.columns)
    fields: dict[str, Iterable[object]] = {
        name: map(itemgetter(k), wordlist.forms) for k, name in enumerate(Form._fields)
    }
    fields["cells"] = map(add, (form.cells or blank for form in wordlist.forms), zip(cells))
    forms = map(Form._make, zip(*fields.values(), strict=True))  # several times quicker than `_replace`
    wordless = (form._replace(cells=(*(form.cells or blank), filler)) for form in wordlist.wordless)
    return replace(wordlist, columns=(*wordlist.columns, name), forms=tuple(forms), wordless=tuple(wordless))


def other_columns(wordlist: Wordlist) -> dict[str, list[str]]:
    """The filled columns that hold what a `Form` has no field for: notes, sources, alignments and their marks."""
    read = {key(name) for role, name in wordlist.roles.items() if role != "alignment"} | {key(ORIGINAL_ID)}
    found = ((name, column_cells(wordlist, name) or []) for name in wordlist.columns if key(name) not in read)
    return {name: cells for name, cells in found if any(cells)}
