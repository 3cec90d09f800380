"""A table whose layout is not known yet: a rectangle of cells that can be turned, and still knows their lines."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from etymon.io.tables.delimited import NumberedRow


@dataclass
class Rectangle:
    """The line of a cell in the source is that of its row plus that of its column, so turning swaps the two."""

    rows: list[Sequence[str]]
    row_lines: list[int]
    column_lines: list[int]
    turned: bool = False

    @classmethod
    def of(cls, numbered: Iterable[NumberedRow]) -> "Rectangle":
        """Strip the cells, and pad the rows to one width."""
        lines, rows = [], []
        for line, cells in numbered:
            lines.append(line)
            rows.append(list(map(str.strip, cells)))
        width = max(map(len, rows), default=0)
        return cls([row + [""] * (width - len(row)) for row in rows], lines, [0] * width)

    @cached_property
    def columns(self) -> list[Sequence[str]]:
        return list(zip(*self.rows, strict=True)) or [() for _ in self.column_lines]

    def turn(self) -> "Rectangle":
        return Rectangle(self.columns, self.column_lines, self.row_lines, not self.turned)

    def only(self, places: Iterable[int]) -> "Rectangle":
        """The table of these rows."""
        places = list(places)
        return Rectangle(
            [self.rows[k] for k in places], [self.row_lines[k] for k in places], self.column_lines, self.turned
        )

    def line(self, row: int, column: int = 0) -> int:
        return self.row_lines[row] + self.column_lines[column]
