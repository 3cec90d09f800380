"""How far two trees are apart, and how often other trees have a tree's branches. Roots play no part."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from etymon.errors import InputError
from etymon.phylo.matrix import listed
from etymon.phylo.names import plain_names
from etymon.phylo.rooting import pruned
from etymon.phylo.tree import Tree
from etymon.recipes import recorded
from etymon.results import Provenance, Row, Tabular


@dataclass(frozen=True)
class TreeComparison(Tabular):
    """A tree against a reference, on the languages that both have.

    Attributes:
        robinson_foulds: The inner branches that only one of the trees has.
        split_distance: That number over the inner branches of both, from 0 to 1.
        quartet_distance: Of the quartets that the reference resolves, the share that the tree does not resolve
            alike (the generalised quartet distance); 0 is best, and chance is 2/3.
    """

    languages: int
    robinson_foulds: int
    split_distance: float
    quartet_distance: float
    notes: tuple[str, ...] = ()
    provenance: Provenance = field(default_factory=Provenance)

    def rows(self) -> list[Row]:
        keys = ("languages", "robinson_foulds", "split_distance", "quartet_distance")
        return [{key: getattr(self, key) for key in keys}]


@recorded
def compare_trees(tree: Tree, reference: Tree) -> TreeComparison:
    """The Robinson-Foulds and generalised quartet distances. The reference may be unresolved in places."""
    tree = spelt_like(tree, reference.names)
    shared = sorted(set(tree.names) & set(reference.names))
    if len(shared) < 4:
        cause = f"a comparison needs 4 languages that both trees have, and there are {len(shared)}"
        raise InputError(cause, "spell the names alike in both")
    apart = sorted(set(tree.names) ^ set(reference.names))
    tree, reference = pruned(tree, shared), pruned(reference, shared)
    ours, theirs = inner_splits(tree), inner_splits(reference)
    resolved = _shared_quartets(reference, reference)
    return TreeComparison(
        len(shared),
        len(ours ^ theirs),
        split_distance(ours, theirs),
        1 - _shared_quartets(reference, tree) / resolved if resolved else 0.0,
        (f"Left out, for being in one tree only: {listed(apart)}.",) if apart else (),
    )


def spelt_like(tree: Tree, names: Sequence[str]) -> Tree:
    """The tree with its languages spelt as in `names`.

    Phylogenetic programs write Komi-Zyrian or Komi Zyrian as Komi_Zyrian, and Võro as Voro. Names that differ only so
    are one language, if no others could be.
    """
    spellings: defaultdict[str, list[str]] = defaultdict(list)
    if (theirs := set(names)).issuperset(tree.names):
        return tree
    apart = theirs.symmetric_difference(tree.names)
    for side in (tree.names, names):
        for name, plain in zip(side, plain_names(side), strict=True):
            if name in apart:
                spellings[re.sub(r"[-._]+", "_", plain).strip("_")].append(name)
    pairs = (pair for pair in spellings.values() if [name in theirs for name in pair] == [False, True])
    renamed = {ours: other for ours, other in pairs if ours.isascii() or other.isascii()}  # Võro is not Vöro
    return replace(tree, names=tuple(renamed.get(name, name) for name in tree.names))


def inner_splits(tree: Tree, *, longer_than: float = -np.inf) -> set[int]:
    """The branches with two or more languages on each side, each as the bits of the side without the first."""
    lengths: defaultdict[int, float] = defaultdict(float)
    for side, length in zip(_sides(tree), tree.lengths, strict=True):
        lengths[side] += length  # the two branches at the root are one
    return {side for side in lengths if 1 < side.bit_count() < len(tree.names) - 1 and lengths[side] > longer_than}


def split_distance(first: set[int], second: set[int]) -> float:
    return len(first ^ second) / max(len(first) + len(second), 1)


def with_support(tree: Tree, resamples: Iterable[set[int]]) -> Tree:
    """Label each inner branch with the share of resamples, given as `inner_splits` of the same names, that have it."""
    counts: Counter[int] = Counter()
    total = 0
    for splits in resamples:
        counts.update(splits)
        total += 1
    inner = inner_splits(tree)
    shares = (counts[side] / total if side in inner else None for side in _sides(tree))
    return replace(tree, support=tuple(shares))


def _sides(tree: Tree) -> list[int]:
    return [members ^ tree.members[-1] if members & 1 else members for members in tree.members]


def _shared_quartets(first: Tree, second: Tree) -> int:
    """The quartets that both trees resolve alike, in O(n²).

    A quartet ab|cd is seen twice in a tree: from the node where a and b part, with c and d down a third branch, and
    the other way round. For each two nodes, a table counts the languages down each two of their branches; c and d
    share a cell, and a and b lie in other rows and columns than it and than each other.
    """

    def pairs(counts: NDArray[np.int64]) -> NDArray[np.int64]:
        return counts * (counts - 1) // 2

    count = len(first.names)
    # The branches of every group of the second tree: to each child, then upwards, as spans of its drawing order.
    spans = _spans(second)
    groups = range(count, len(second.parents))
    ends = np.array([spans[end] for node in groups for end in (*second.children[node], node)])
    degrees = np.array([len(second.children[node]) + 1 for node in groups])
    firsts, upwards = degrees.cumsum() - degrees, degrees.cumsum() - 1
    first_places = np.array([start for start, _ in _spans(first)[:count]])
    places = first_places[[node for node in second.preorder if node < count]]

    def by_node(table: NDArray[np.int64]) -> NDArray[np.int64]:
        return np.repeat(np.add.reduceat(table, firsts, axis=-1), degrees, axis=-1)

    seen, first_spans = 0, _spans(first)
    for node in range(count, len(first.parents)):
        inside = np.array([(a <= places) & (places < b) for a, b in map(first_spans.__getitem__, first.children[node])])
        running = np.pad(np.vstack([inside, ~inside.any(0)]).cumsum(1), ((0, 0), (1, 0)))
        rows = running[:, -1:]
        table = running[:, ends[:, 1]] - running[:, ends[:, 0]]
        table[:, upwards] = rows - table[:, upwards]
        columns, together = table.sum(0), pairs(table)
        in_row, in_column = pairs(rows - table), pairs(columns - table)
        in_cell = by_node(together.sum(0)) - together.sum(0) - by_node(together) + together
        apart = pairs(count - rows - columns + table) - (in_row.sum(0) - in_row) - (by_node(in_column) - in_column)
        seen += int((together * (apart + in_cell)).sum())
    return seen // 2


def _spans(tree: Tree) -> list[tuple[int, int]]:
    """For each node, where its languages start and stop in the drawing order."""
    spans, place = [(0, 0)] * len(tree.parents), 0
    for node in tree.preorder:
        spans[node] = place, place + tree.members[node].bit_count()
        place += node < len(tree.names)
    return spans
