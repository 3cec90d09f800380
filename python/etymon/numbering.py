"""Numbers for things, counted from 0 in the order in which they first appear."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

K = TypeVar("K", bound=Hashable)


class Numbering(dict[K, int]):
    """``numbers[key]`` gives a new key the next number."""

    def __missing__(self, key: K) -> int:
        return self.setdefault(key, len(self))

    def of(self, keys: Iterable[K]) -> NDArray[np.int32]:
        return np.fromiter(map(self.__getitem__, keys), np.int32)


def numbered(keys: Iterable[Hashable]) -> NDArray[np.int32]:
    """A number for each key, the same for equal keys."""
    return Numbering[Hashable]().of(keys)
