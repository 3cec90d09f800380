"""The statements of a file of sound changes. `str` gives each in the notation that `parse_rules` reads."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from etymon.errors import InputError
from etymon.recipes import digest_of
from etymon.results import Provenance, Row, Tabular

FORMAT = 1
NOTHING, EDGE, ANYTHING = "∅", "#", "…"
SYLLABLE_EDGE, SYLLABLE_START, SYLLABLE_END = ".", "σ[", "]σ"
DIRECTIONS = {"left to right": "rightward", "right to left": "leftward"}
DIACRITICS = {
    "\u0303": "nasalized", "\u0325": "voiceless", "\u0329": "syllabic", "\u032f": "non-syllabic", "ʲ": "palatalized",
    "ʷ": "labialized", "ˠ": "velarized", "ˤ": "pharyngealized", "ʰ": "aspirated", "ʼ": "ejective", "ː": "long",
}  # fmt: skip
"""On a class these are features, as in ``Vː``. A result that copies the class without one loses it: ``Vː > V``."""

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def mistake(column: int, cause: str, remedy: str) -> InputError:
    """A refusal at a column of a line. The caller adds the file and line."""
    return InputError(f"column {column}: {cause}" if column else cause, remedy)


def braced(names: Sequence[str]) -> str:
    """Alternatives in the notation."""
    return names[0] if len(names) == 1 else "{" + ", ".join(names) + "}"


@dataclass(frozen=True)
class Term:
    """One item of a rule.

    Attributes:
        kind: ``letters`` as they were typed without a space; one ``quoted`` sound; a ``class`` by its name, which is
            empty for bare features; a ``group`` of `options`; or a ``sign`` such as ``#``.
        index: The 1 of ``C₁``, or 0. Classes with one name and index stand for the same sound.
        column: Where it was typed, or 0.
    """

    kind: Literal["letters", "quoted", "class", "group", "sign"]
    text: str = ""
    features: tuple[str, ...] = ()
    index: int = 0
    options: tuple[tuple["Term", ...], ...] = ()
    repeat: Literal["once", "optional", "any"] = "once"
    column: int = field(default=0, compare=False)

    def __str__(self) -> str:
        text = '"' + self.text.replace('"', '""') + '"' if self.kind == "quoted" else self.text
        if self.kind == "group":
            text = ", ".join(map(_spaced, self.options))
            if len(self.options) > 1 or self.repeat == "once" or self.features or self.index:
                text = "{" + text + "}"
            elif self.repeat == "any":
                text = f"({text})"
        marks = [name for name in self.features if name in DIACRITICS and text and self.kind in ("class", "group")]
        names = [name for name in self.features if name not in marks]
        text += "".join(marks) + str(self.index or "").translate(_SUBSCRIPTS) + f"[{' '.join(names)}]" * bool(names)
        if self.repeat == "any":
            text = f"({text})" if self.kind == "sign" else text
            return text + ("₀" if self.kind == "class" and not self.index else "*")
        return f"({text})" if self.repeat == "optional" else text


Terms: TypeAlias = tuple[Term, ...]


def _spaced(terms: Terms) -> str:
    return " ".join(map(str, terms)) or NOTHING


def all_terms(terms: Iterable[Term]) -> Iterator[Term]:
    """These terms, and those inside their groups."""
    for term in terms:
        yield term
        for option in term.options:
            yield from all_terms(option)


class Frame(NamedTuple):
    """``before _ after``."""

    before: Terms = ()
    after: Terms = ()

    def __str__(self) -> str:
        text = " ".join([*map(str, self.before), "_", *map(str, self.after)])
        return text.replace(f" {SYLLABLE_END}", SYLLABLE_END).replace(f"{SYLLABLE_START} ", SYLLABLE_START)


Environment: TypeAlias = tuple[Frame, ...]
"""Frames that must all hold."""


@dataclass(frozen=True)
class _Line:
    line: int = field(default=0, compare=False, kw_only=True)


@dataclass(frozen=True)
class Rule(_Line):
    """``source > result / where except unless``. One of `where` must hold, if there are any, and none of `unless`.

    Attributes:
        direction: A key of `DIRECTIONS`, or empty for all places at once.
        name: A label such as ``Lenition``.
    """

    source: Terms
    result: Terms
    where: tuple[Environment, ...] = ()
    unless: tuple[Environment, ...] = ()
    direction: str = ""
    name: str = ""

    @cached_property
    def environment(self) -> str:
        """What follows the slash."""
        where, unless = (", ".join(" and ".join(map(str, one)) for one in own) for own in (self.where, self.unless))
        return f"{where} except {unless}".strip() if unless else where

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        parts = [f"{self.name}:" * bool(self.name), _spaced(self.source), ">", _spaced(self.result)]
        parts += ["/" * bool(self.where), self.environment, f"({self.direction})" * bool(self.direction)]
        return " ".join(filter(None, parts))


@dataclass(frozen=True)
class Definition(_Line):
    """A named class."""

    name: str
    term: Term

    def __str__(self) -> str:
        return f"{self.name} = {self.term}"


@dataclass(frozen=True)
class Sounds(_Line):
    """From here on each of these spellings is one sound, and never a sequence."""

    sounds: tuple[str, ...]

    def __str__(self) -> str:
        return "sounds: " + " ".join(self.sounds)


@dataclass(frozen=True)
class Stress(_Line):
    """Here the stress is placed anew, by a pattern of `_core.Stress`."""

    pattern: str

    def __str__(self) -> str:
        return f"stress: {self.pattern}"


@dataclass(frozen=True)
class StageName(_Line):
    """A name for the language as the rules above leave it."""

    name: str

    def __str__(self) -> str:
        return f"stage: {self.name}"


@dataclass(frozen=True)
class Entry(_Line):
    """These words, by their cognate set or their spelling, skip the rules above."""

    words: tuple[str, ...]

    def __str__(self) -> str:
        return "enter: " + ", ".join(self.words)


@dataclass(frozen=True)
class Comment(_Line):
    """Lines that have no effect. Without text it is an empty line."""

    text: str = ""

    def __str__(self) -> str:
        return "\n".join(f"# {line}".rstrip() for line in self.text.splitlines())


Statement: TypeAlias = Rule | Definition | Sounds | Stress | StageName | Entry | Comment


@dataclass(frozen=True, repr=False)
class Rules(Tabular):
    """A file of ordered sound changes. `source` names it in messages."""

    statements: tuple[Statement, ...]
    source: str = field(default="", compare=False)
    provenance: Provenance = field(default_factory=Provenance, compare=False)

    @property
    def changes(self) -> tuple[Rule, ...]:
        return tuple(statement for statement in self.statements if isinstance(statement, Rule))

    @property
    def digest(self) -> str:
        """A hash of all but the comments."""
        return digest_of(*(str(statement) for statement in self.statements if not isinstance(statement, Comment)))

    def __str__(self) -> str:
        return "".join(f"{statement}\n" for statement in self.statements)

    def __repr__(self) -> str:
        return f"<Rules: {len(self.changes)} changes>"

    def rows(self) -> list[Row]:
        return [{"number": k, "line": rule.line, "rule": str(rule)} for k, rule in enumerate(self.changes, 1)]
