"""Where a table keeps its header, languages, words and cognate classes: what reading found, or what the user states."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Literal

from etymon.errors import some

__all__ = ["Layout"]

CHOICES = {
    "languages_in": ("columns", "rows", "one-column"),
    "rows": ("sets", "meanings"),
    "classes": ("after", "before", "under", "above", "inside", "none"),
}
"""The values that these parts of a layout can have."""

_PLACES = {
    "after": "after each word",
    "before": "before each word",
    "under": "under each word",
    "above": "above each word",
    "inside": "in each word's cell",
}
_LISTED = 4


@dataclass(frozen=True)
class Layout:
    """The layout of a table. A part that is left out is told from the content. It prints as a layout file (TOML).

    Attributes:
        header: The line that names the columns.
        languages_in: Each language has its ``columns`` or its ``rows``, or ``one-column`` names that of each word.
        rows: Whether the words side by side in a table without cognate classes are ``sets``, or only share
            ``meanings``.
        classes: Where the cognate class of a word stands, as seen from the word.
        columns: The role of each column, by its name or its number from 1, such as ``concept``, ``skip`` or
            ``classes of Finnish``.
        skip_lines: Lines that hold no words.
        reason: What showed that the rows are sets or meanings.
    """

    header: int | None = None
    languages_in: Literal["columns", "rows", "one-column"] | None = None
    rows: Literal["sets", "meanings"] | None = None
    classes: Literal["after", "before", "under", "above", "inside", "none"] | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    skip_lines: tuple[int, ...] = ()
    reason: str = field(default="", compare=False)

    def stated(self) -> dict[str, object]:
        """The parts that are not left out, as plain values."""
        return {part.name: value for part in fields(self) if part.compare and (value := getattr(self, part.name))}

    def __str__(self) -> str:
        lines = [f"{name} = {_toml(value)}" for name, value in self.stated().items() if name != "columns"]
        columns = [f"{_toml(name)} = {_toml(role)}" for name, role in self.columns.items()]
        return "\n".join([*lines, *["[columns]"] * bool(columns), *columns])

    def summary(self) -> list[str]:
        """The layout in a line or two."""
        if self.languages_in == "one-column":
            shown = {"language": "languages", "concept": "meanings", "tokens": "sounds", "form": "words"}
            shown["cognates"] = "cognate sets"
            parts = [f"{what} in {names}" for role, what in shown.items() if (names := self._named(role))]
            return [f"a word in each row: {', '.join(parts)}"]
        line = "column" if self.languages_in == "rows" else "row"
        parts = [f"languages in {self.languages_in}", f"header on line {self.header}"]
        if meanings := self._named("concept") or self._named("gloss"):
            parts.append(f"meanings in {meanings}")
        if self.classes in _PLACES:
            parts.append(f"a cognate class {_PLACES[self.classes]}")
        lines = [", ".join(parts) + (f"; not read: {skipped}" if (skipped := self._named("skip")) else "")]
        if self.rows:
            what, other = ("a cognate set", "meanings") if self.rows == "sets" else ("a meaning, not a set", "sets")
            lines.append(
                f"each {line} is {what}" + f" ({self.reason}); if not, pass --rows {other}" * bool(self.reason)
            )
        return lines

    def _named(self, role: str) -> str:
        names = [f"column {name}" if name.isdecimal() else name for name, own in self.columns.items() if own == role]
        return some(names, _LISTED)


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
