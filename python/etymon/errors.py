"""The one error that etymon raises for input it refuses."""

import difflib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from numbers import Integral
from os import PathLike
from typing import TypeVar

__all__ = ["InputError"]

T = TypeVar("T", bound=str)


class InputError(ValueError):
    """Refused input. It prints as ``FILE:LINE: cause; remedy``, less the parts that are not known."""

    def __init__(self, cause: str, remedy: str = "", file: str | PathLike[str] = "", line: int = 0) -> None:
        super().__init__(cause, remedy, file, line)
        self.cause, self.remedy, self.file, self.line = cause, remedy, str(file), line

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return (f"{place}: " if place else "") + self.cause + (f"; {self.remedy}" if self.remedy else "")


@contextmanager
def blaming(file: str | PathLike[str], line: int = 0) -> Iterator[None]:
    """Give a file and line to the refusals of code that does not know where its data came from."""
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, error.remedy, error.file or file, error.line or line) from None


def some(names: Sequence[str], most: int = 5) -> str:
    """The first names for a message, with a count of the rest."""
    return ", ".join(names[:most]) + f" and {len(names) - most:,} more" * (len(names) > most)


def whole(value: object, what: str, least: int, most: int | None = None) -> int:
    """Return `value` if it is a whole number in range; otherwise refuse it."""
    if not isinstance(value, Integral) or int(value) < least or (most is not None and int(value) > most):
        raise InputError(f"{what} is {value!r}", f"give a whole number from {least}" + (f" to {most}" if most else ""))
    return int(value)


def known(value: T, choices: Iterable[str], what: str, file: str | PathLike[str] = "") -> T:
    """Return `value` if it is one of `choices`; otherwise refuse it and name the nearest ones."""
    names = list(choices)
    if value in names:
        return value

    def likeness(name: str) -> float:
        a, b = str(value).casefold(), name.casefold()
        return (a in b) + difflib.SequenceMatcher(None, a, b).ratio()

    nearest = ", ".join(map(repr, sorted(names, key=likeness, reverse=True)[:5]))
    lead = "the nearest are" if len(names) > 5 else "choose from"
    raise InputError(f"there is no {what} {value!r}", f"{lead} {nearest}", file)
