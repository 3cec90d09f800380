"""A loss that goes with an insertion is one substitution, such as l > u, which an aligner's prior would not pair."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import chain, pairwise

from etymon.tasks.align.result import AlignedPair
from etymon.wordlist import GAP

_FEWEST = 3


def with_substitutions(
    pairs: Sequence[AlignedPair], segments: Container[str]
) -> tuple[list[AlignedPair], dict[int, list[int]]]:
    """The pairs with neighbouring columns x : - and - : y made x : y, if most losses of x or insertions of y are so.

    Only x and y among `segments` are joined. For each pair that changes, it also gives the old place of each
    boundary between its columns.
    """
    found = {k: list(_neighbours(pair)) for k, pair in enumerate(pairs) if GAP in pair.source_row}
    columns = Counter(chain.from_iterable(zip(pair.source_row, pair.target_row, strict=True) for pair in pairs))
    together = Counter(sounds for neighbours in found.values() for _, sounds in neighbours)
    joined = {
        (lost, added)
        for (lost, added), count in together.items()
        if lost in segments and added in segments
        if count >= _FEWEST and 2 * count > min(columns[lost, GAP], columns[GAP, added])
    }
    result = list(pairs)
    boundaries: dict[int, list[int]] = {}
    for k, neighbours in found.items():
        for column, (lost, added) in reversed(neighbours):
            _, _, upper, lower = result[k]
            if (lost, added) in joined and GAP in (upper[column + 1], lower[column + 1]):
                del boundaries.setdefault(k, list(range(len(upper) + 1)))[column + 1]
                result[k] = result[k]._replace(
                    source_row=(*upper[:column], lost, *upper[column + 2 :]),
                    target_row=(*lower[:column], added, *lower[column + 2 :]),
                )
    return result, boundaries


def _neighbours(pair: AlignedPair) -> Iterator[tuple[int, tuple[str, str]]]:
    """Each loss next to an insertion: the first of the two columns, the sound lost and the sound added."""
    for column, ((a, b), (c, d)) in enumerate(pairwise(zip(pair.source_row, pair.target_row, strict=True))):
        if a == d == GAP:
            yield column, (c, b)
        elif b == c == GAP:
            yield column, (a, d)
