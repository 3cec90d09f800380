"""What a user can decide. A set is named by one of its words, since the numbers of found sets change with the data.

A new kind of decision is a frozen dataclass with `apply`, a sentence, and a `verb` for the decisions file.
If it settles something other than words, `Draft` gets an attribute for that, and `Study` a result that hands it on,
as for `Outgroup`.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from types import UnionType
from typing import Any, ClassVar, Self, get_args, get_origin

from etymon.errors import InputError
from etymon.study.draft import Draft, FormId, WordId
from etymon.study.naming import lexicon_of
from etymon.wordlist import Membership, Wordlist, morphemes, typed_word

WORD_FIELDS = ("word", "beside", "other")
"""The fields that name one word. `words` names several, and `rows` one for each row."""
_LISTED = 3


@dataclass(frozen=True)
class Decision(ABC):
    """An immutable value: lists and dictionaries that it is given are kept as tuples. It prints as a sentence."""

    verb: ClassVar[str]

    def __post_init__(self) -> None:
        for field in fields(self):
            value = vars(self)[field.name] = _frozen(getattr(self, field.name))
            if not _fits(value, field.type):
                cause = f"{type(self).__name__} cannot have {field.name}={value!r}"
                raise InputError(cause, "give ids and languages as text, as in MoveWord('12', '40')")

    @abstractmethod
    def apply(self, draft: Draft) -> None:
        """Change the draft, or raise `InputError` and leave it as it was."""

    def named(self, source: Wordlist) -> Self:
        """The same decision with a `WordName` in place of each id, so that it holds when the source's ids shift."""

        def name(word: Any) -> Any:
            return (name(word[0]), word[1]) if isinstance(word, tuple) else lexicon_of(source).name(word)

        own = vars(self)
        changes = {field: name(own[field]) for field in WORD_FIELDS if own.get(field) is not None}
        if "words" in own:
            changes["words"] = list(map(name, own["words"]))
        if "rows" in own:
            changes["rows"] = [(name(word), row) for word, row in own["rows"]]
        return replace(self, **changes)

    def forms(self) -> list[FormId]:
        """The words that it names."""
        own = vars(self)
        words = [*(own[field] for field in WORD_FIELDS if own.get(field) is not None), *own.get("words", ())]
        return [word[0] if isinstance(word, tuple) else word for word in (*words, *own.get("rows", ()))]


def _told(word: WordId) -> str:
    if isinstance(word, tuple):
        return f"part {word[1] + 1} of {_told(word[0])}"
    return f"the word {word!r}" if isinstance(word, str) else str(word)


def some_of(items: Sequence[str]) -> str:
    """The first few, and how many more there are."""
    if len(items) <= _LISTED + 1:
        return ", ".join(items)
    return f"{', '.join(items[:_LISTED])} and {len(items) - _LISTED:,} more"


def _spelled(segments: str | Sequence[str]) -> str:
    return "".join("".join(segments).split())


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
    verb = "move"

    def __str__(self) -> str:
        where = "a set of its own" if self.beside is None else f"the set of {_told(self.beside)}"
        return f"Put {_told(self.word)} in {where}"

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
    verb = "split"

    def __str__(self) -> str:
        return f"Split off {some_of(list(map(_told, self.words)))}"

    def apply(self, draft: Draft) -> None:
        if len({draft.find(word)[1].set for word in self.words}) != 1:
            raise InputError("the words are not of one set", "split one set at a time")
        draft.release([form.id for form, old in map(draft.find, self.words) if not old.set], "has since got a set")
        name = draft.new_set()
        for word in self.words:
            draft.assign(word, name)


@dataclass(frozen=True)
class MergeSets(Decision):
    """Put all words of the set of `other` into the set of `word`. Of two alignments or proto-forms, the first stays."""

    word: WordId
    other: WordId
    verb = "merge"

    def __str__(self) -> str:
        return f"Merge the sets of {_told(self.word)} and {_told(self.other)}"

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
        history = draft.history
        if old in history.forms and name not in history.forms:
            history.forms[name], history.deciders["forms", name] = (
                history.forms.pop(old),
                history.deciders["forms", old],
            )


def _set_of(draft: Draft, word: WordId) -> str:
    """The set of a word; one that is in none gets its own."""
    if not draft.find(word)[1].set:
        MoveWord(word).apply(draft)
    return draft.find(word)[1].set


@dataclass(frozen=True)
class CorrectWord(Decision):
    """Give a word other sounds: its segments, or text with or without spaces. It stays in its sets."""

    word: FormId
    segments: str | Sequence[str]
    verb = "correct"

    def __str__(self) -> str:
        return f"Correct {_told(self.word)} to {_spelled(self.segments)}"

    def apply(self, draft: Draft) -> None:
        segments = typed_word(self.segments, draft.wordlist.transcription)
        form = draft.form(self.word)
        old, new = morphemes(form.segments), morphemes(segments)
        if any(start == stop for start, stop in new):
            raise InputError(f"a boundary in {' '.join(segments)!r} parts nothing", "leave it out")
        if segments == form.segments:
            return
        pairs = list(zip(old, new, strict=True)) if len(old) == len(new) else []
        starts = {0: 0} | {before[0]: after[0] for before, after in pairs}
        stops = {len(form.segments): len(segments)} | {before[1]: after[1] for before, after in pairs}
        if any(own.start not in starts or own.stop not in stops for own in form.sets):
            raise InputError(
                f"the judged morphemes of {draft.title(form.id)} cannot be found", "keep its boundaries (+)"
            )
        sets = tuple(Membership(own.set, starts[own.start], stops[own.stop]) for own in form.sets)
        draft.release([form.id], "has since been corrected")
        draft.mark(form.id, "alignment", "", segments=segments, sets=sets, text="".join(segments))


@dataclass(frozen=True)
class FixAlignment(Decision):
    """Keep these rows, by their words, and learn from them. A row is written like ``k a l -``.

    The rows that were fixed in the same set before stay, if they are as long.
    """

    rows: Mapping[FormId, str | Sequence[str]]
    verb = "align"

    def __str__(self) -> str:
        words = list(dict(self.rows))
        others = f" and {len(words) - 1} of its cognates" * (len(words) > 1)
        return f"Fix the alignment of {_told(words[0]) if words else 'no word'}{others}"

    def apply(self, draft: Draft) -> None:
        given = dict(self.rows).items()
        rows = {draft.form(word).id: row if isinstance(row, str) else " ".join(row) for word, row in given}
        draft.check_rows(rows)
        for name in rows:
            if not draft.forms[name].sets:
                raise InputError(f"{draft.title(name)} is in no set", "move it to one first")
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

    word: FormId
    loan: bool = True
    donor: str = ""
    verb = "loan"

    def __str__(self) -> str:
        what = "a loan" + f" from {self.donor}" * bool(self.donor) if self.loan else "no loan"
        return f"Mark {_told(self.word)} as {what}"

    def apply(self, draft: Draft) -> None:
        form = draft.form(self.word)
        if form.loan != self.loan:
            draft.mark(form.id, "loan", "true" * self.loan, loan=self.loan)
        if self.donor or (form.donor and not self.loan):
            draft.mark(form.id, "donor", self.donor * self.loan, donor=self.donor * self.loan)
        draft.verdicts[form.id] = self.loan
        if form.loan and not self.loan:
            _set_of(draft, (form.id, 0))


@dataclass(frozen=True)
class MarkDoubt(Decision):
    """Put a question mark beside a word, or take it away. The word stays in its sets."""

    word: FormId
    doubt: bool = True
    verb = "doubt"

    def __str__(self) -> str:
        return f"Mark {_told(self.word)} as {'doubtful' if self.doubt else 'sure'}"

    def apply(self, draft: Draft) -> None:
        if bool((form := draft.form(self.word)).doubt) != self.doubt:
            draft.mark(form.id, "doubt", "?" * self.doubt, doubt="?" * self.doubt)


@dataclass(frozen=True)
class Outgroup(Decision):
    """Root the tree between these languages and the rest; without any, where that is likeliest."""

    languages: str | Sequence[str] = ()
    verb = "root"

    def __str__(self) -> str:
        names = self.languages if isinstance(self.languages, str) else some_of(self.languages)
        return f"Root the tree between {names} and the rest" if names else "Let etymon root the tree"

    def apply(self, draft: Draft) -> None:
        draft.group(draft.clades, (self.languages,) if isinstance(self.languages, str) else tuple(self.languages))


@dataclass(frozen=True)
class Clade(Decision):
    """Keep these languages together in the tree, whatever their distances say."""

    languages: Sequence[str]
    verb = "clade"

    def __str__(self) -> str:
        return f"Keep {some_of(self.languages)} together in the tree"

    def apply(self, draft: Draft) -> None:
        draft.group((*draft.clades, self.languages), draft.outgroup)


@dataclass(frozen=True)
class TypeProtoForm(Decision):
    """Give the set of a word your own proto-form, as in `CorrectWord`; without `segments`, let it be reconstructed."""

    word: WordId
    segments: str | Sequence[str] | None = None
    verb = "proto-form"

    def __str__(self) -> str:
        if self.segments is None:
            return f"Let etymon reconstruct the set of {_told(self.word)}"
        return f"Reconstruct *{_spelled(self.segments).lstrip('*')} for the set of {_told(self.word)}"

    def apply(self, draft: Draft) -> None:
        from etymon.tasks.reconstruct.decisions import decided

        form, own = draft.find(self.word)
        if not own.set:
            raise InputError(f"{draft.title(form.id)} is in no set", "move it to one first")
        if self.segments is None:
            draft.history.forms.pop(own.set, None)
        else:
            draft.history.forms |= decided(draft.wordlist, {own.set: self.segments}, {}).forms
            draft.history.deciders["forms", own.set] = self


@dataclass(frozen=True)
class RenameSound(Decision):
    """Give a proto-sound another symbol. `sound` is what it is called after the decisions before this one."""

    sound: str
    name: str
    verb = "rename"

    def __str__(self) -> str:
        return f"Write the proto-sound *{self.sound.lstrip('*')} as *{self.name.lstrip('*')}"

    def apply(self, draft: Draft) -> None:
        from etymon.tasks.reconstruct.decisions import decided

        ((sound, name),) = decided(draft.wordlist, {}, {self.sound: self.name}).names.items()
        names = draft.history.names
        # Sounds that were given this symbol take the new one, and so does one that has always had it.
        renamed = [old for old, new in names.items() if new == sound]
        for old in renamed + [sound] * (sound not in names):
            names[old] = name
            draft.history.deciders.pop(("names", old), None)
        for old in renamed or [sound]:
            draft.history.deciders["names", old] = self
        draft.history.forms = {
            one: tuple(name if own == sound else own for own in word) for one, word in draft.history.forms.items()
        }
        draft.history.names = {old: new for old, new in names.items() if old != new}


@dataclass(frozen=True)
class SetRules(Decision):
    """Give your own rules to the branch that leads to just these languages; without `rules`, let them be found."""

    languages: Sequence[str]
    rules: str | None = None
    verb = "rules"

    def __str__(self) -> str:
        whose = "Let etymon find the" if self.rules is None else "Use my own"
        return f"{whose} rules for the branch of {some_of(self.languages)}"

    def apply(self, draft: Draft) -> None:
        from etymon.rules import compile_rules, parse_rules

        if not (key := tuple(sorted(set(draft.languages(self.languages))))):
            raise InputError("the rules are for no language", "name the languages that the branch leads to")
        if self.rules is None:
            draft.history.rules.pop(key, None)
            return
        try:
            compile_rules(parse_rules(self.rules), draft.wordlist.sound_table)
        except InputError as error:
            raise InputError(f"line {error.line}: " * bool(error.line) + error.cause, error.remedy) from None
        draft.history.rules[key], draft.history.deciders["rules", key] = self.rules, self
