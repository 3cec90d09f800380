"""A tree of languages, held as flat tuples so that no depth overflows the stack."""

import html
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from etymon.errors import InputError, known
from etymon.phylo.matrix import DistanceMatrix, check_names, check_size, listed
from etymon.phylo.names import quoted
from etymon.phylo.sketch import sketch
from etymon.recipes import digest_of
from etymon.results import Provenance, Row, Tabular

_RIVAL = 0.05  # the least probability of another root that is worth naming


class Root(NamedTuple):
    """A branch that the root of a family may be on, by the languages on its smaller side."""

    languages: tuple[str, ...]
    probability: float

    def __str__(self) -> str:
        return f"({listed(self.languages)}) with probability {min(self.probability, 0.99):.0%}"


@dataclass(frozen=True, repr=False)
class Tree(Tabular):
    """A tree of languages. Node ``i`` is the language ``names[i]``; the groups follow, each after its members.

    Attributes:
        parents: Of each node; the last node is the root, with -1.
        lengths: Of the branch above each node.
        support: For each node, the share of resamples that have the branch above it, or None; empty if not resampled.
        notes: What was estimated or left out.
        group_names: For each node, the name of its group, such as Finnic, or ""; empty if no group has a name.
        roots: For each family whose root etymon chose, that root and the next best.
    """

    names: tuple[str, ...]
    parents: tuple[int, ...]
    lengths: tuple[float, ...]
    support: tuple[float | None, ...] = ()
    provenance: Provenance = field(default_factory=Provenance)
    notes: tuple[str, ...] = ()
    group_names: tuple[str, ...] = ()
    roots: tuple[tuple[Root, ...], ...] = ()

    def __post_init__(self) -> None:
        check_names(self.names)
        size, leaves = len(self.parents), len(self.names)
        if (
            size < leaves
            or self.parents[-1] != -1
            or any(parent <= node for node, parent in enumerate(self.parents[:-1]))
            or set(self.parents[:-1]) != set(range(leaves, size))
        ):
            raise InputError("the parents do not make a tree", "list the languages first, each group after its members")
        if len(self.lengths) != size or len(self.support) not in (0, size) or not all(map(math.isfinite, self.lengths)):
            raise InputError("the branches do not match the nodes", "give one finite length for each node")
        if len(self.group_names) not in (0, size) or any(self.group_names[:leaves]):
            raise InputError("the names of groups do not match the nodes", 'give one for each node, "" for a language')

    def __repr__(self) -> str:
        return f"<Tree: {len(self.names)} languages>"

    def _repr_html_(self) -> str:
        return f'<pre style="line-height: 1">{html.escape(sketch(self))}</pre>'

    @property
    def digest(self) -> str:
        """A hash of the tree with its names and lengths."""
        return digest_of(self.newick())

    @property
    def root(self) -> int:
        return len(self.parents) - 1

    @property
    def root_note(self) -> str:
        """A sentence on how sure the `roots` are, or nothing."""
        if len(self.roots) != 1:
            firsts = listed([str(best) for best, *_ in self.roots])
            return firsts and f"The first to split off in each family is {firsts}."
        best, *others = self.roots[0]
        rivals = "".join(f", or else {root}" for root in others if root.probability >= _RIVAL)
        return f"The first to split off is {best}{rivals}."

    @cached_property
    def members(self) -> tuple[int, ...]:
        """The languages under each node, with bit ``i`` for ``names[i]``."""
        members = [1 << node if node < len(self.names) else 0 for node in range(len(self.parents))]
        for node, parent in enumerate(self.parents[:-1]):
            members[parent] |= members[node]
        return tuple(members)

    @cached_property
    def children(self) -> tuple[tuple[int, ...], ...]:
        """Of each node, the smaller groups first."""
        children: list[list[int]] = [[] for _ in self.parents]
        for node in sorted(range(self.root), key=lambda node: (self.members[node].bit_count(), self.members[node])):
            children[self.parents[node]].append(node)
        return tuple(map(tuple, children))

    @cached_property
    def preorder(self) -> tuple[int, ...]:
        """The nodes from the root down, as they are drawn."""
        order, waiting = [], [self.root]
        while waiting:
            order.append(node := waiting.pop())
            waiting.extend(reversed(self.children[node]))
        return tuple(order)

    @cached_property
    def depths(self) -> tuple[float, ...]:
        """Each node's distance from the root."""
        depths = [0.0] * len(self.parents)
        for node in reversed(range(self.root)):
            depths[node] = depths[self.parents[node]] + self.lengths[node]
        return tuple(depths)

    @property
    def order(self) -> tuple[str, ...]:
        """The languages as they are drawn, relatives side by side."""
        return tuple(self.names[node] for node in self.preorder if node < len(self.names))

    def languages(self, node: int) -> tuple[str, ...]:
        """The languages under a node."""
        return tuple(name for name, bit in zip(self.names, f"{self.members[node]:b}"[::-1], strict=False) if bit == "1")

    def name(self, node: int) -> str:
        """The name of a language or a group; "" for a group that has none."""
        return self.names[node] if node < len(self.names) else self.group_names[node] if self.group_names else ""

    def node(self, name: str) -> int:
        """The node of a language, or else of a group, by its name."""
        names = self.names + self.group_names[len(self.names) :]
        return names.index(known(name, filter(None, names), "language or group"))

    def support_label(self, node: int) -> str:
        """The support of the branch above a node in percent, or nothing."""
        share = self.support[node] if self.support else None
        return "" if share is None else f"{100 * share:.0f}"

    def distances(self) -> DistanceMatrix:
        """The lengths of the paths between the languages."""
        check_size(len(self.names))
        size = len(self.parents)
        paths = np.zeros((size, size))
        for node in reversed(range(self.root)):  # no later node lies under this one, so the path is by its parent
            paths[node, node + 1 :] = paths[self.parents[node], node + 1 :] + self.lengths[node]
            paths[node + 1 :, node] = paths[node, node + 1 :]
        return DistanceMatrix(self.names, paths[: len(self.names), : len(self.names)])

    def newick(self, labels: Sequence[str] = (), *, decimals: bool = False) -> str:
        """The tree in Newick; `labels` stand in for the names of the languages.

        A group's label is its name, its support in percent, or both as IQ-TREE has them: ``Finnic/95``. After a name
        in quotes, support is the comment ``[&support=95]``. With `decimals` it is 95.0, since BEAST takes a whole
        number for that of a node.
        """
        texts = dict(enumerate(labels or map(quoted, self.names)))
        for node in range(len(self.names), len(self.parents)):
            inside = ",".join(f"{texts.pop(child)}:{self.lengths[child]:.6g}" for child in self.children[node])
            name, support = self.name(node) and quoted(self.name(node)), self.support_label(node)
            support += ".0" if support and decimals else ""
            if support and name.startswith("'"):
                texts[node] = f"({inside}){name}[&support={support}]"
            else:
                texts[node] = f"({inside}){'/'.join(filter(None, [name, support]))}"
        return texts[self.root] + ";"

    def rows(self) -> list[Row]:
        """One row for each branch."""
        return [
            {
                "node": node,
                "parent": self.parents[node],
                "length": self.lengths[node],
                "support": self.support[node] if self.support else None,
                "languages": ", ".join(self.languages(node)),
                **({"name": self.name(node)} if self.group_names else {}),
            }
            for node in self.preorder[1:]
        ]
