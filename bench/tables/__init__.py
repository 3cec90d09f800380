"""The accuracy tables of docs/figures.md. bench/accuracy.py finds each module here by its name.

A module has a function ``tables(data: Path, left_out: bool) -> Iterator[Table]``. Without `left_out` it fits nothing.
"""

from collections.abc import Sequence
from statistics import mean
from typing import Any, NamedTuple


class Table(NamedTuple):
    """Each row is a label and its figures. With `means`, a row of the columns' means follows."""

    head: Sequence[str]
    rows: Sequence[Sequence[Any]]
    means: bool = True

    def __str__(self) -> str:
        """As Markdown."""
        last = [["Mean", *map(mean, list(zip(*self.rows, strict=True))[1:])]] if self.means else []
        lines = [self.head, ["---"] * len(self.head), *self.rows, *last]
        return "\n".join(f"| {' | '.join(map(_cell, line))} |" for line in lines)


def _cell(value: object) -> str:
    return f"{value:,.3f}" if isinstance(value, float) else str(value)
