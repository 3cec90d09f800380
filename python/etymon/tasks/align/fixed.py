"""The alignments that the user has marked as fixed, read from the source's own columns."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from etymon import _core
from etymon.errors import InputError, known
from etymon.phonetics import normalize
from etymon.wordlist import GAP, Form, Word, Wordlist

FIXED_COLUMN = "FIXED"

_UNMARKED = {"", "0", "false", "no", "n", "-"}
BRACKETS = ("(", ")")  # EDICTOR puts them around the columns that cannot be aligned
_GAPS = (GAP, "Ø", "∅")
_BREAKS = ("+", "_")


class Fixed(NamedTuple):
    """What is kept.

    Attributes:
        columns: For each sound of the encoded corpus its column, or -1; empty if nothing is fixed.
        words: The encoded words that are fixed.
        cells: The ``ALIGNMENT`` of each fixed form as the user wrote it, by the form's id.
    """

    columns: NDArray[np.int32]
    words: frozenset[int]
    cells: Mapping[str, str]


def fixed_alignments(wordlist: Wordlist, column: str | None) -> Fixed:
    """The rows that `column` marks. Only the default column may be missing."""
    cells = marked_rows(wordlist, column) if column else {}
    if not cells:
        return Fixed(np.empty(0, np.int32), frozenset(), {})
    columns: list[int] = []
    words = set()
    widths: dict[str, tuple[int, Form]] = {}
    for w, word in enumerate(wordlist.encoded.words):
        form = word.form
        if form.id not in cells or not word.set:
            columns += [-1] * (word.stop - word.start)
            continue
        places, length = _own_places(word, cells[form.id], wordlist.source)
        columns += places
        words.add(w)
        width, first = widths.setdefault(word.set, (length, form))
        if width != length:
            rows = f"the fixed rows {first.id!r} and {form.id!r} of set {word.set!r}"
            cause = f"{rows} have {width} and {length} columns"
            raise InputError(cause, f"add gaps, or empty the cell under {column}", wordlist.source, form.line)
    return Fixed(np.array(columns, np.int32), frozenset(words), cells)


def marked_rows(wordlist: Wordlist, column: str = FIXED_COLUMN) -> dict[str, str]:
    """The ``ALIGNMENT`` of each form that `column` marks, by the form's id."""
    names = [name.upper() for name in wordlist.columns]
    if column.upper() not in names:
        if column != FIXED_COLUMN:
            known(column, wordlist.columns, "column", wordlist.source)
        return {}
    mark, alignment = names.index(column.upper()), wordlist.roles.get("alignment", "ALIGNMENT").upper()
    row = names.index(alignment) if alignment in names else None
    marked = (form for form in wordlist.forms if form.cells and form.cells[mark].strip().lower() not in _UNMARKED)
    return {form.id: "" if row is None else form.cells[row] for form in marked}


def clashing_rows(wordlist: Wordlist) -> set[str]:
    """The ids of the fixed forms whose rows are not as long as most fixed rows of their set, as after a regrouping."""
    cells = marked_rows(wordlist)
    lengths: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for word in wordlist.encoded.words if cells else ():
        if word.set and word.form.id in cells:
            with suppress(InputError):  # a misspelt row is for `fixed_alignments` to refuse
                lengths[word.set].append((word.form.id, _own_places(word, cells[word.form.id], "")[1]))
    clashing = set()
    for rows in lengths.values():
        ((usual, _),) = Counter(length for _, length in rows).most_common(1)
        clashing |= {name for name, length in rows if length != usual}
    return clashing


def rows_by_set(form: Form, cell: str) -> list[str]:
    """The part of a form's ``ALIGNMENT`` that belongs to each of its sets; empty where that cannot be told."""
    if [(own.start, own.stop) for own in form.sets] == [(0, len(form.segments))]:
        return [" ".join(cell.split())]
    try:
        bounds = [-1, *_places(form, cell, "")]
    except InputError:
        return [""] * len(form.sets)
    row = [token for token in cell.split() if token not in BRACKETS]
    return [" ".join(row[bounds[own.start] + 1 : bounds[own.stop + 1]]) for own in form.sets]


def _own_places(word: Word, cell: str, source: str) -> tuple[list[int], int]:
    """The column of each sound of a word or morpheme in its part of a fixed row, and the length of that part."""
    bounds = [-1, *_places(word.form, cell, source)]
    start, stop = bounds[word.start] + 1, bounds[word.stop + 1]
    return [place - start for place in bounds[word.start + 1 : word.stop + 1]], stop - start


def _places(form: Form, cell: str, source: str) -> Sequence[int]:
    """The column of each segment of a form in its fixed row, and then the row's length."""
    row = [_sound(token) for token in cell.split() if token not in BRACKETS]
    places: list[int] = []
    for place, sound in enumerate(row):
        if form.segments[len(places) : len(places) + 1] == (sound,):
            places.append(place)
        elif sound not in _GAPS + _BREAKS:  # reading drops a boundary that parts nothing
            places = []
            break
    if len(places) != len(form.segments):
        cause = f"the fixed alignment {cell!r} does not spell the word {' '.join(form.segments)!r}"
        raise InputError(cause, "correct the row's ALIGNMENT, or remove its mark", source, form.line)
    if len(row) > _core.MAX_FIXED_COLUMNS:
        cause = f"the fixed alignment has {len(row)} columns, and the limit is {_core.MAX_FIXED_COLUMNS}"
        raise InputError(cause, "remove its empty columns", source, form.line)
    return [*places, len(row)]


def _sound(token: str) -> str:
    sound = normalize(token)
    return sound.rpartition("/")[2] if "/" in sound.strip("/") else sound
