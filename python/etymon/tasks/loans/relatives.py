"""Each language's relatives, and how far a word is spread among them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from etymon import _core
from etymon.phylo.tree import Tree
from etymon.tasks.cognates.candidates import Floats
from etymon.tasks.loans.matches import CLOSE_KIN, Matches

_NEVER = 1e6


class Relatives:
    """A rough tree of the languages, by the share of their words that match, cut into groups.

    A group is a named family, or else a set of languages that are plainly related. Groups may be related too.

    Attributes:
        shared: For two languages, the share of their words that match.
        apart: For two languages, whether they are of different families. `foreign` says the same of groups.
        roots: The node of each group; the first nodes are the languages. `group` gives each language its node.
        side: At ``[a, b]``, the largest branch within a group that holds language a and not b.
        spread: For each node and word, the share of the node's languages that have the word. The two branches below a
            node weigh the same, so that many dialects do not outvote one language.
    """

    def __init__(self, matches: Matches, tree: Tree | None = None) -> None:
        self.size = size = len(matches.members)
        found = matches.sums(matches.chance) + np.diag(matches.sizes)
        words = np.zeros_like(matches.attested)
        np.add.at(words, (matches.languages, matches.concepts), np.float32(1))
        asked = words @ matches.attested.T  # whole numbers, so the order of the sums does not show
        self.shared = (found + found.T) / (asked + asked.T + 5)
        self.apart = matches.families[:, None] != matches.families
        distances = 1 - self.shared.astype(np.float64)
        distances = _along(tree, matches.names, distances) if tree else distances
        distances *= np.where(matches.named & matches.named[:, None], 0.99 - CLOSE_KIN, 1)
        self.children = _join(np.where(self.apart, _NEVER, distances))
        self.leaves = [[k] for k in range(size)]
        self.side = np.repeat(np.arange(size, dtype=np.int32)[:, None], size, axis=1)
        self.group = np.arange(size, dtype=np.int32)
        for node, (a, b) in enumerate(self.children, size):
            self.side[np.ix_(self.leaves[a], self.leaves[b])] = a
            self.side[np.ix_(self.leaves[b], self.leaves[a])] = b
            self.leaves.append(self.leaves[a] + self.leaves[b])
            self.group[self.leaves[node]] = node
        self.roots = np.unique(self.group)
        self.foreign = self.group[:, None] != self.group
        self.side = np.where(self.foreign, self.group[:, None], self.side)
        self.spread = np.zeros((len(self.leaves), len(matches.forms)), np.float32)
        self.spread[matches.donors, matches.words] = matches.chance
        self.spread[matches.languages, np.arange(len(matches.forms))] = 1
        self._average(self.spread)
        for row, attested in zip(self.spread, self.means(matches.attested), strict=True):
            row /= np.maximum(attested, 1e-9).take(matches.concepts)

    def means(self, table: Floats) -> Floats:
        """A table with a row for each language, and then one for each inner node: the mean of its children's."""
        rows = np.concatenate([table, np.empty((len(self.children), table.shape[1]), np.float32)])
        self._average(rows)
        return rows

    def _average(self, rows: Floats) -> None:
        for node, (a, b) in enumerate(self.children, self.size):
            rows[node] = (rows[a] + rows[b]) / 2


def _join(distances: NDArray[np.float64]) -> list[tuple[int, int]]:
    """The two children of each inner node, by average linkage, for as long as they are close kin."""
    if (size := len(distances)) < 2:
        return []
    np.fill_diagonal(distances, 0)
    joining = _core.Joining(distances, "upgma")
    while not joining.advance():
        pass
    parents, lengths = joining.parents, joining.lengths
    heights, below = [0.0] * len(parents), [list[int]() for _ in parents]
    for node, parent in enumerate(parents[:-1]):
        heights[parent] = heights[node] + lengths[node]
        below[parent].append(node)
    numbers, children = {k: k for k in range(size)}, list[tuple[int, int]]()
    for node in range(size, len(parents)):
        a, b = below[node]
        if 2 * heights[node] <= 1 - CLOSE_KIN and a in numbers and b in numbers:
            numbers[node] = len(numbers)
            children.append((numbers[a], numbers[b]))
    return children


def _along(tree: Tree, names: Sequence[str], distances: NDArray[np.float64]) -> NDArray[np.float64]:
    """Distances from which average linkage makes this tree. The given ones part its unresolved nodes."""
    places = {name: k for k, name in enumerate(names)}
    below = [[places[name]] if name in places else [] for name in tree.names]
    heights, found = [0.0] * len(below), np.zeros_like(distances)
    for children in tree.children[len(below) :]:
        members = [k for child in children for k in below[child]]
        owners = np.repeat(children, [len(below[child]) for child in children])
        block, across = np.ix_(members, members), owners[:, None] != owners
        height = max(distances[block][across].mean() if across.any() else 0, *(heights[c] + 1e-6 for c in children))
        found[block] += across * (height + distances[block] * 1e-7)
        below.append(members)
        heights.append(height)
    return found
