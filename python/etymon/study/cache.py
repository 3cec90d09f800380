"""Results that are computed when first asked for, and kept for as long as what they depend on stays equal."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, Self, TypeVar, overload

T = TypeVar("T")


class _Entry(NamedTuple):
    inputs: tuple[object, ...]
    value: Any


@dataclass(frozen=True, eq=False)
class Aspect(Generic[T]):
    """What `read` sees of `whole`. It is worked out only to be compared with that of another whole."""

    whole: T
    read: Callable[[T], object]

    @cached_property
    def _seen(self) -> object:
        return self.read(self.whole)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Aspect) and (self.whole is other.whole or self._seen == other._seen)


class Cached:
    """An immutable object with `result` properties. A copy that takes over `_entries` reuses those that still hold."""

    _entries: dict[Hashable, _Entry]

    def ready(self, name: str) -> bool:
        """Whether this result is at hand, so that asking for it starts no work."""
        declared = getattr(type(self), name, None)
        if not isinstance(declared, _Result):
            return True
        entry = self._entries.get(name)
        return entry is not None and all(map(self.ready, declared.needs)) and entry.inputs == self._get(declared.needs)

    def _kept(self, key: Hashable, needs: tuple[str, ...], compute: Callable[[], T]) -> T:
        """What `compute` gave for this key, unless one of the attributes that it `needs` has changed since."""
        inputs, entry = self._get(needs), self._entries.get(key)
        value: T = entry.value if entry is not None and entry.inputs == inputs else compute()
        self._entries[key] = _Entry(inputs, value)  # with today's inputs, so that the next comparison is by identity
        return value

    def _get(self, names: tuple[str, ...]) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in names)


class _Result(Generic[T]):
    def __init__(self, compute: Callable[[Any], T], needs: tuple[str, ...]) -> None:
        self.compute, self.needs, self.__doc__ = compute, needs, compute.__doc__

    @overload
    def __get__(self, owner: None, kind: type) -> Self: ...
    @overload
    def __get__(self, owner: Cached, kind: type) -> T: ...
    def __get__(self, owner: Cached | None, kind: type) -> Self | T:
        return self if owner is None else owner._kept(self.compute.__name__, self.needs, lambda: self.compute(owner))


def result(*needs: str) -> Callable[[Callable[[Any], T]], _Result[T]]:
    """Make a method a property that is computed again only if one of the attributes named in `needs` has changed."""
    return lambda compute: _Result(compute, needs)
