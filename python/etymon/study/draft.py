"""A wordlist while decisions are applied to it, and the other things that they settle."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from etymon.errors import InputError
from etymon.study.naming import WordName, lexicon_of
from etymon.tasks.align.fixed import FIXED_COLUMN, fixed_alignments
from etymon.wordlist import Form, Membership, Wordlist

if TYPE_CHECKING:
    from etymon.study.decisions import Decision

FormId: TypeAlias = str | WordName
"""A form's id, or its name."""
WordId: TypeAlias = FormId | tuple[FormId, int]
"""For a form that is in several sets, that and the place of one in `Form.sets`."""


class Lapsed(NamedTuple):
    """A decision that does not apply, and why. Of one that lapsed `partly`, the other fixed rows still hold."""

    decision: Decision
    error: InputError
    partly: bool = False

    @property
    def verdict(self) -> str:
        return f"{'applies only in part' if self.partly else 'does not apply'}: {self.error.cause}"

    def __str__(self) -> str:
        return f"“{self.decision}” {self.verdict}."


@dataclass
class HistoryDecisions:
    """What is decided of the reconstruction: the arguments of `reconstruct` of these names.

    Attributes:
        deciders: The decision behind each entry, by the argument's name and the entry's key.
    """

    forms: dict[str, tuple[str, ...]] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    rules: dict[tuple[str, ...], str] = field(default_factory=dict)
    deciders: dict[tuple[str, object], Decision] = field(default_factory=dict)


class Draft:
    """What the decisions so far have made of a wordlist. A method that refuses has changed nothing.

    Attributes:
        forms: By id. A word marked as a loan keeps its sets until `finished`, so that the mark can be taken back.
        fixed: The fixed rows by id, each with the decision that fixed it, or None if the source did.
        verdicts: By id, whether the user last called a word a loan or none.
    """

    def __init__(self, wordlist: Wordlist, fixed: dict[str, str]) -> None:
        self.wordlist = wordlist
        self.forms = {form.id: form for form in wordlist.forms}
        self.fixed: dict[str, tuple[str, Decision | None]] = {name: (row, None) for name, row in fixed.items()}
        self.verdicts: dict[str, bool] = {}
        self.unknown = list(wordlist.unknown)
        self.outgroup: tuple[str, ...] = ()
        self.clades: tuple[Sequence[str], ...] = ()
        self.history = HistoryDecisions()
        self.lapsed: list[Lapsed] = []

    def form(self, word: FormId) -> Form:
        """The form as the decisions so far have left it."""
        if isinstance(word, str) and word in self.forms:
            return self.forms[word]
        return self.forms[lexicon_of(self.wordlist).form(word).id]

    def title(self, name: str) -> str:
        """What a message calls the form with this id."""
        return f"{self.forms[name].language} {''.join(self.forms[name].segments)}"

    def find(self, word: WordId) -> tuple[Form, Membership]:
        """The form, and its membership; that of a word in no set has no name."""
        name, place = word if isinstance(word, tuple) else (word, None)
        form = self.form(name)
        sets = form.sets or (Membership("", 0, len(form.segments)),)
        if len(sets) > 1 if place is None else not 0 <= place < len(sets):
            cause = f"{self.title(form.id)} is in {len(form.sets)} sets"
            raise InputError(cause, f"name one of them, as in {(form.id, 0)}")
        return form, sets[place or 0]

    def members(self, name: str) -> list[tuple[str, int]]:
        return [
            (one, k) for one in self._visitors[name] for k, own in enumerate(self.forms[one].sets) if own.set == name
        ]

    @cached_property
    def _visitors(self) -> defaultdict[str, dict[str, None]]:
        """The ids of the forms that are or were in each set, in order."""
        visitors = defaultdict[str, dict[str, None]](dict)
        for form in self.forms.values():
            for own in form.sets:
                visitors[own.set][form.id] = None
        return visitors

    def new_set(self) -> str:
        return str(next(self._unused))

    @cached_property
    def _unused(self) -> count[int]:
        names = [*self.wordlist.encoded.sets, *self.wordlist.set_glosses, *(name for name, _ in self.wordlist.unknown)]
        return count(1 + max((int(name) for name in names if name.isdecimal()), default=0))

    def assign(self, word: WordId, name: str) -> None:
        """Put a word, or a morpheme of it, into a set."""
        form, old = self.find(word)
        sets = tuple(own._replace(set=name) if own is old else own for own in form.sets or [old])
        self.forms[form.id], self._visitors[name][form.id] = form._replace(sets=sets), None

    def mark(self, name: str, role: str, cell: str, **change: object) -> None:
        """Change a field of a form, and the source's column for it, which is written back."""
        form, column = self.form(name), self.wordlist.roles.get(role)
        if column in self.wordlist.columns and form.cells:
            place = self.wordlist.columns.index(column)
            change["cells"] = (*form.cells[:place], cell, *form.cells[place + 1 :])
        self.forms[name] = form._replace(**change)  # type: ignore[arg-type]

    def release(self, names: Iterable[str], why: str) -> None:
        """Let these words be aligned anew, and report the decisions that had fixed them."""
        for name in names:
            if decision := self.fixed.pop(name, ("", None))[1]:
                partly = any(other is decision for _, other in self.fixed.values())
                self.lapsed.append(
                    Lapsed(decision, InputError(f"{self.title(name)} {why}", "fix its row again"), partly)
                )

    def languages(self, names: Iterable[str]) -> tuple[str, ...]:
        """The languages by their own names, where some are given by an alias."""
        return tuple(self.wordlist.languages[self.wordlist.language_id(name)] for name in names)

    def group(self, clades: tuple[Sequence[str], ...], outgroup: tuple[str, ...]) -> None:
        """Set the clades and the outgroup, if one tree can have them all."""
        from etymon.phylo.clades import constraint

        clades, outgroup = tuple(map(self.languages, clades)), self.languages(outgroup)
        constraint(self.wordlist.languages, self.wordlist.languages, clades, outgroup)
        self.clades, self.outgroup = clades, outgroup

    def check_rows(self, rows: dict[str, str]) -> None:
        """Refuse rows that do not spell their words, or that differ in length within a set."""
        fixed_alignments(_with_rows(self.wordlist, [self.form(name) for name in rows], rows), FIXED_COLUMN)

    def finished(self, fixed: dict[str, str]) -> Wordlist:
        """The wordlist as if its source had said all this. `fixed` are the rows that its ``FIXED`` column marks."""
        source, rows = self.wordlist, {name: row for name, (row, _) in self.fixed.items()}
        loans = {name: self.forms[name]._replace(sets=()) for name, loan in self.verdicts.items() if loan}
        forms = tuple((self.forms | loans).values())
        if forms != source.forms:
            filled = {(own.set, form.language) for form in forms for own in form.sets} if self.unknown else set()
            gone = set(source.encoded.sets).difference(name for name, _ in filled)
            unknown = (cell for cell in self.unknown if cell not in filled and cell[0] not in gone)
            source = replace(source, forms=forms, unknown=tuple(dict.fromkeys(unknown)), grid=None)
        return source if rows == fixed else _with_rows(source, forms, rows)


def _with_rows(wordlist: Wordlist, forms: Iterable[Form], rows: dict[str, str]) -> Wordlist:
    """These forms with just these rows marked as fixed, in the columns where a user would have written them."""
    columns, alignment = list(wordlist.columns), wordlist.roles.get("alignment", "ALIGNMENT")
    columns += [name for name in (alignment, FIXED_COLUMN) if name.upper() not in map(str.upper, columns)]
    row, mark = ([column.upper() for column in columns].index(name.upper()) for name in (alignment, FIXED_COLUMN))

    def marked(form: Form) -> Form:
        cells = [*form.cells, *[""] * (len(columns) - len(form.cells))]
        cells[row], cells[mark] = rows.get(form.id, cells[row]), "1" * (form.id in rows)
        return form._replace(cells=tuple(cells))

    return replace(
        wordlist,
        forms=tuple(map(marked, forms)),
        wordless=tuple(map(marked, wordlist.wordless)),
        columns=tuple(columns),
        roles={**wordlist.roles, "alignment": columns[row]},
    )
