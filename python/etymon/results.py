"""What all results share: their provenance, their rows, and the seeds and progress of the runs that make them."""

import hashlib
import html
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

from etymon.version import __version__

DEFAULT_SEED = 1
NOTEBOOK_ROWS = 40

Cell: TypeAlias = str | int | float | bool | None
Row: TypeAlias = dict[str, Cell]
Progress: TypeAlias = Callable[[int, int], None]
"""Told the units of work done so far, and their total."""


@dataclass(frozen=True)
class Provenance:
    """How a result was made: enough for `etymon.remake` to make it again.

    Attributes:
        options: The settings that bore on it, defaults included, for a person to read.
        recipe: The calls that led to it from the file, with the reading options and a digest of the data.
        weights: A digest of the fitted weights. `etymon.recipes` sets these two, and an altered copy has neither.
    """

    options: Mapping[str, Cell] = field(default_factory=dict)
    seed: int | None = None
    version: str = __version__
    recipe: Mapping[str, object] | None = field(default=None, init=False)
    weights: str = field(default="", init=False)


def part_of(progress: Progress | None, step: int, steps: int) -> Progress | None:
    """What to tell of the progress of one of several steps, counted from 0."""
    return progress and (lambda done, total: progress(1000 * step + 1000 * done // total, 1000 * steps))


class Derived:
    """An object whose cached properties follow from its fields, and so are left out when it is pickled."""

    def __getstate__(self) -> dict[str, object]:
        cached = {name for name in vars(self) if isinstance(getattr(type(self), name, None), cached_property)}
        return {name: value for name, value in vars(self).items() if name not in cached}


class Tabular(ABC):
    """A result that converts to rows (``pandas.DataFrame(result.rows())``) and shows as a table in a notebook."""

    @abstractmethod
    def rows(self) -> list[Row]:
        """One dictionary a row, all with the same keys."""

    def _repr_html_(self) -> str:
        def line(tag: str, cells: list[Cell]) -> str:
            return "<tr>" + "".join(f"<{tag}>{html.escape(cell_text(cell))}</{tag}>" for cell in cells) + "</tr>"

        rows = self.rows()
        head = line("th", list(rows[0])) if rows else ""
        body = "".join(line("td", list(row.values())) for row in rows[:NOTEBOOK_ROWS])
        shown = f", the first {NOTEBOOK_ROWS} shown" if len(rows) > NOTEBOOK_ROWS else ""
        return f"<table><caption>{type(self).__name__}: {len(rows)} rows{shown}</caption>{head}{body}</table>"


def cell_text(cell: Cell) -> str:
    """A cell as a person reads it."""
    if isinstance(cell, bool):
        return "yes" if cell else ""
    if isinstance(cell, float):
        return f"{cell:.3f}" if abs(cell) < 10 else f"{cell:.1f}"
    return "" if cell is None else str(cell)


def task_seed(seed: int, *names: str) -> int:
    """A 64-bit seed for one task, from the run's seed and the task's names, so that order and threads do not matter."""
    return int.from_bytes(hashlib.blake2b(ascii((int(seed), names)).encode(), digest_size=8).digest())
