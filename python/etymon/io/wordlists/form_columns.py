"""Forms in the making, held as columns: a reader fills whole columns, and each form is built once."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import compress, count, repeat
from operator import eq
from typing import TypeVar

from etymon.io.wordlists.cells import CellWord
from etymon.wordlist import Form, Membership

T = TypeVar("T")


@dataclass
class FormColumns:
    """`rows` is the row of the source that each form comes from; the rest are the fields of `Form`, in order."""

    rows: list[int]
    ids: list[str]
    languages: list[str]
    segments: list[tuple[str, ...]]
    sets: list[tuple[Membership, ...]]
    concepts: list[str]
    glosses: list[str]
    doubts: list[str]
    loans: list[bool]
    dialects: list[str]
    texts: list[str]
    lines: list[int]
    cells: list[tuple[str, ...]]
    donors: list[str]

    @classmethod
    def of(cls, rows: list[int], texts: list[str], languages: list[str], lines: list[int]) -> "FormColumns":
        """Forms of which nothing else is known yet."""
        n = len(rows)
        ids, concepts, glosses, doubts, dialects = ([""] * n for _ in range(5))
        return cls(
            rows, ids, languages, [()] * n, [()] * n, concepts, glosses, doubts, [False] * n, dialects, texts, lines,
            [()] * n, [""] * n,
        )  # fmt: skip

    @classmethod
    def of_cells(
        cls,
        cells: Sequence[str],
        entries: Mapping[int, Sequence[CellWord]],
        languages: Sequence[str],
        lines: Sequence[int],
    ) -> "FormColumns":
        """A form for each word of `cells`, which are bare words or empty where they have no `entries`."""
        if not entries and all(cells):
            return cls.of(list(range(len(cells))), list(cells), list(languages), list(lines))
        rows: list[int] = []
        texts, marked = [], {}
        for place, cell in enumerate(cells):
            if place in entries:
                for entry in entries[place]:
                    if entry.text:
                        marked[len(rows)] = entry
                        rows.append(place)
                        texts.append(entry.written)
            elif cell:
                rows.append(place)
                texts.append(cell)
        draft = cls.of(rows, texts, [languages[row] for row in rows], [lines[row] for row in rows])
        for k, entry in marked.items():
            draft.glosses[k], draft.doubts[k] = entry.gloss, entry.doubt
        return draft

    def name(self, keys: Sequence[str]) -> None:
        """Give the forms `stable_ids`, from a key for each."""
        self.ids = stable_ids(self.languages, keys)

    def spread(self, column: Sequence[T]) -> list[T]:
        """A value for each form, from a value for each row."""
        if len(column) == len(self.rows) and self._one_a_row:
            return list(column)
        return list(map(column.__getitem__, self.rows))

    @cached_property
    def _one_a_row(self) -> bool:
        return all(map(eq, self.rows, count()))

    def forms(self) -> tuple[Form, ...]:
        """The forms that have sounds."""
        values = zip(*(getattr(self, field.name) for field in fields(self)[1:]), strict=True)
        return tuple(map(tuple.__new__, repeat(Form), compress(values, self.segments)))

    def put_whole_words(self, names: Iterable[str]) -> None:
        """Put each form in the named set, or in none for an empty name."""
        self.sets = list(map(_WholeWords().__getitem__, zip(names, map(len, self.segments), strict=True)))


def stable_ids(languages: Sequence[str], keys: Sequence[str]) -> list[str]:
    """Ids like ``Finnish-fish`` and ``Finnish-fish-2``, which stay when a word is added under another key."""
    solid = {text: "_".join(text.split()) for text in {*languages, *keys}}.__getitem__
    ids = list(map("-".join, zip(map(solid, languages), map(solid, keys), strict=True)))
    taken = set(ids)
    counts: dict[str, int] = {}
    for k, name in enumerate(ids) if len(taken) < len(ids) else ():
        counts[name] = counts.get(name, 0) + 1
        while counts[name] > 1 and ids[k] in taken:
            ids[k] = f"{name}-{counts[name]}"
            counts[name] += ids[k] in taken
        taken.add(ids[k])
    return ids


class _WholeWords(dict[tuple[str, int], tuple[Membership, ...]]):
    """The words of a set that have one length share their membership."""

    def __missing__(self, key: tuple[str, int]) -> tuple[Membership, ...]:
        self[key] = sets = (tuple.__new__(Membership, (key[0], 0, key[1])),) if key[0] else ()
        return sets
