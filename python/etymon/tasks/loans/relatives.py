"""Each language's relatives, and how far a word is spread among them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from etymon import _core
from etymon.errors import InputError
from etymon.numbering import numbered
from etymon.phylo.tree import Tree
from etymon.tasks.cognates.candidates import Floats, Ints
from etymon.tasks.loans.matches import Matches
from etymon.tasks.related import families_of
from etymon.wordlist import Wordlist

CLOSE_KIN = 0.3
"""Where no family is named, languages are a group if they share this much. Contact alone seldom brings as much."""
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

    def __init__(
        self, matches: Matches, families: Sequence[Sequence[str]] | None = None, tree: Tree | None = None
    ) -> None:
        wordlist = matches.wordlist
        self.size = size = len(matches.members)
        found, asked = matches.sums(matches.chance), matches.sums(matches.attested)
        self.shared = (found + found.T) / (asked + asked.T + 5)
        family, named = _families(wordlist, families, matches.jobs)
        self.apart = family[:, None] != family
        distances = 1 - self.shared.astype(np.float64)
        distances = _along(tree, wordlist, distances) if tree else distances
        distances *= np.where(named & named[:, None], 0.99 - CLOSE_KIN, 1)
        self.children = self._join(wordlist.languages, np.where(self.apart, _NEVER, distances))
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
        self.spread = self.means(matches.chance) / np.maximum(self.means(matches.attested), 1e-9)

    @staticmethod
    def _join(names: Sequence[str], distances: NDArray[np.float64]) -> list[tuple[int, int]]:
        """The two children of each inner node, by average linkage. Languages go by name, whatever their order."""
        if len(names) < 2:
            return []
        np.fill_diagonal(distances, 0)
        order = sorted(range(len(names)), key=names.__getitem__)
        joining = _core.Joining(distances[np.ix_(order, order)], "upgma")
        while not joining.advance():
            pass
        parents, lengths = joining.parents, joining.lengths
        heights, below = [0.0] * len(parents), [list[int]() for _ in parents]
        for node, parent in enumerate(parents[:-1]):
            heights[parent] = heights[node] + lengths[node]
            below[parent].append(node)
        numbers, children = dict(enumerate(order)), list[tuple[int, int]]()
        for node in range(len(names), len(parents)):
            a, b = below[node]
            if 2 * heights[node] <= 1 - CLOSE_KIN and a in numbers and b in numbers:
                numbers[node] = len(numbers)
                children.append((numbers[a], numbers[b]))
        return children

    def means(self, table: Floats) -> Floats:
        """A table with a row for each language, and then one for each inner node: the mean of its children's."""
        rows = np.concatenate([table, np.empty((len(self.children), table.shape[1]), np.float32)])
        for node, (a, b) in enumerate(self.children, self.size):
            rows[node] = (rows[a] + rows[b]) / 2
        return rows


def _families(
    wordlist: Wordlist, families: Sequence[Sequence[str]] | None, jobs: int | None
) -> tuple[Ints, NDArray[np.bool_]]:
    """A number for each language's family, and whether the data names it."""
    given = [wordlist.families.get(name, "") for name in wordlist.languages]
    named = np.array(list(map(bool, given)), bool)
    if named.any():
        return numbered(given), named
    numbers = np.arange(len(given), dtype=np.int32)
    for k, family in enumerate(families_of(wordlist, jobs=jobs) if families is None else families, len(given)):
        numbers[list(map(wordlist.language_id, family))] = k
    return numbers, named


def _along(tree: Tree, wordlist: Wordlist, distances: NDArray[np.float64]) -> NDArray[np.float64]:
    """Distances from which average linkage makes this tree. The given ones part its unresolved nodes."""
    for missing in (name for name in wordlist.languages if name not in tree.names):
        raise InputError(f"the tree lacks {missing}", "give a tree of all the languages of the data", wordlist.source)
    places = {name: k for k, name in enumerate(wordlist.languages)}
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
