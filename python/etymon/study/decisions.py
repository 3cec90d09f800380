"""What a user can decide. A set is named by one of its words, since the numbers of found sets change with the data.

A new kind of decision is a frozen dataclass with `apply`. If it settles something other than words, `Draft` gets an
attribute for that, and `Study` a result that hands it on, as for `Outgroup`.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from types import UnionType
from typing import Any, get_args, get_origin

from etymon.errors import InputError
from etymon.study.draft import Draft, WordId
from etymon.wordlist import Membership, morphemes, typed_word


@dataclass(frozen=True)
class Decision(ABC):
    """An immutable value: lists and dictionaries that it is given are kept as tuples."""

    def __post_init__(self) -> None:
        for field in fields(self):
            value = vars(self)[field.name] = _frozen(getattr(self, field.name))
            if not _fits(value, field.type):
                cause = f"{type(self).__name__} cannot have {field.name}={value!r}"
                raise InputError(cause, "give ids and languages as text, as in MoveWord('12', '40')")

    @abstractmethod
    def apply(self, draft: Draft) -> None:
        """Change the draft, or raise `InputError` and leave it as it was."""


def _frozen(value: object) -> object:
    value = list(value.items()) if isinstance(value, Mapping) else value
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value


def _fits(value: object, kind: Any) -> bool:
    """Whether a frozen value is of the annotated type."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return any(_fits(value, part) for part in parts)
    if origin is None or not isinstance(value, tuple):
        return origin is None and isinstance(value, kind)
    if origin is Mapping:
        return all(_fits(item, tuple.__class_getitem__(parts)) for item in value)
    kinds = parts if origin is tuple else parts * len(value)
    return len(kinds) == len(value) and all(map(_fits, value, kinds))


@dataclass(frozen=True)
class MoveWord(Decision):
    """Put a word into the set of the word `beside`, or else into a set of its own. It is then no loan."""

    word: WordId
    beside: WordId | None = None

    def apply(self, draft: Draft) -> None:
        form, old = draft.find(self.word)
        name = draft.new_set() if self.beside is None else _set_of(draft, self.beside)
        if name != old.set:
            draft.release([form.id], "has since moved to another set")
            draft.assign(self.word, name)
        MarkLoan(form.id, False).apply(draft)


@dataclass(frozen=True)
class SplitSet(Decision):
    """Make a new set of these words of one set. Their fixed rows stay."""

    words: Sequence[WordId]

    def apply(self, draft: Draft) -> None:
        if len({draft.find(word)[1].set for word in self.words}) != 1:
            raise InputError("the words are not of one set", "split one set at a time")
        draft.release([form.id for form, old in map(draft.find, self.words) if not old.set], "has since got a set")
        name = draft.new_set()
        for word in self.words:
            draft.assign(word, name)


@dataclass(frozen=True)
class MergeSets(Decision):
    """Put all words of the set of `other` into the set of `word`. If both have fixed rows, those of `word` stay."""

    word: WordId
    other: WordId

    def apply(self, draft: Draft) -> None:
        draft.find(self.word), draft.find(self.other)  # refuse either before the other is given a set
        name, old = _set_of(draft, self.word), _set_of(draft, self.other)
        if name == old:
            return
        joining = draft.members(old)
        if any(word[0] in draft.fixed for word in draft.members(name)):
            draft.release([word[0] for word in joining], "has since joined a set with fixed rows of its own")
        for word in joining:
            draft.assign(word, name)
        draft.unknown = [(name if of == old else of, language) for of, language in draft.unknown]


def _set_of(draft: Draft, word: WordId) -> str:
    """The set of a word; one that is in none gets its own."""
    if not draft.find(word)[1].set:
        MoveWord(word).apply(draft)
    return draft.find(word)[1].set


@dataclass(frozen=True)
class CorrectWord(Decision):
    """Give a word other sounds: its segments, or text with or without spaces. It stays in its sets."""

    word: str
    segments: str | Sequence[str]

    def apply(self, draft: Draft) -> None:
        form, segments = draft.form(self.word), typed_word(self.segments, draft.wordlist.transcription)
        old, new = morphemes(form.segments), morphemes(segments)
        if any(start == stop for start, stop in new):
            raise InputError(f"a boundary in {' '.join(segments)!r} parts nothing", "leave it out")
        if segments == form.segments:
            return
        pairs = list(zip(old, new, strict=True)) if len(old) == len(new) else []
        starts = {0: 0} | {before[0]: after[0] for before, after in pairs}
        stops = {len(form.segments): len(segments)} | {before[1]: after[1] for before, after in pairs}
        if any(own.start not in starts or own.stop not in stops for own in form.sets):
            raise InputError(f"the judged morphemes of {self.word!r} cannot be found", "keep its boundaries (+)")
        sets = tuple(Membership(own.set, starts[own.start], stops[own.stop]) for own in form.sets)
        draft.release([form.id], "has since been corrected")
        draft.mark(form.id, "alignment", "", segments=segments, sets=sets, text="".join(segments))


@dataclass(frozen=True)
class FixAlignment(Decision):
    """Keep these rows, by the ids of their words, and learn from them. A row is written like ``k a l -``.

    The rows that were fixed in the same set before stay, if they are as long.
    """

    rows: Mapping[str, str | Sequence[str]]

    def apply(self, draft: Draft) -> None:
        rows = {name: row if isinstance(row, str) else " ".join(row) for name, row in dict(self.rows).items()}
        draft.check_rows(rows)
        for name in rows:
            if not draft.forms[name].sets:
                raise InputError(f"the word {name!r} is in no set", "move it to one first")
        sets = dict.fromkeys(own.set for name in rows for own in draft.forms[name].sets)
        for name in dict.fromkeys(word[0] for one in sets for word in draft.members(one)):
            if name in draft.fixed and name not in rows:
                try:
                    draft.check_rows({**rows, name: draft.fixed[name][0]})
                except InputError:
                    draft.release([name], "is in a set that has since been fixed with other columns")
        draft.fixed |= {name: (row, self) for name, row in rows.items()}


@dataclass(frozen=True)
class MarkLoan(Decision):
    """Say that a word is a loan, which takes it out of its sets; or that it is none, which puts it back."""

    word: str
    loan: bool = True
    donor: str = ""

    def apply(self, draft: Draft) -> None:
        form = draft.form(self.word)
        if form.loan != self.loan:
            draft.mark(form.id, "loan", "true" * self.loan, loan=self.loan)
        if self.donor or (form.donor and not self.loan):
            draft.mark(form.id, "donor", self.donor * self.loan, donor=self.donor * self.loan)
        (draft.loans.add if self.loan else draft.loans.discard)(form.id)
        if form.loan and not self.loan:
            _set_of(draft, (form.id, 0))


@dataclass(frozen=True)
class MarkDoubt(Decision):
    """Put a question mark beside a word, or take it away. The word stays in its sets."""

    word: str
    doubt: bool = True

    def apply(self, draft: Draft) -> None:
        if bool(draft.form(self.word).doubt) != self.doubt:
            draft.mark(self.word, "doubt", "?" * self.doubt, doubt="?" * self.doubt)


@dataclass(frozen=True)
class Outgroup(Decision):
    """Root the tree between these languages and the rest; without any, at its midpoint."""

    languages: str | Sequence[str] = ()

    def apply(self, draft: Draft) -> None:
        draft.group(draft.clades, (self.languages,) if isinstance(self.languages, str) else tuple(self.languages))


@dataclass(frozen=True)
class Clade(Decision):
    """Keep these languages together in the tree, whatever their distances say."""

    languages: Sequence[str]

    def apply(self, draft: Draft) -> None:
        draft.group((*draft.clades, self.languages), draft.outgroup)
