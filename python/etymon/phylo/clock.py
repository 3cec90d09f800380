"""The likeliest root of a tree: the one from which all languages have come about equally far.

Rates of change drift along the branches, so that close relatives count as one witness. A language that has lost more
sounds and contrasts, which do not come back, is expected to lie farther from the root.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from etymon.phylo.rooting import root_above, root_at_midpoint
from etymon.phylo.tree import Root, Tree

_OWN_VARIANCE = 0.3  # of each language's depth, for the quirks of its list; drift over the tree's whole depth has 1
_EROSION = 0.3  # the share by which a language's depth grows with each unit of its erosion
_BALANCE = 0.5  # the prior of a tree's shape: 0 if all are alike, 1 if every language splits at one rate (Yule)
_PLACES = (np.arange(16) + 0.5) / 16  # along a branch
_NOTHING = 1e-12


class _Subtree(NamedTuple):
    """The languages beyond a point: their depth from it, the variance of that, and the squares of their contrasts."""

    depth: float
    variance: float
    squares: float

    def farther(self, length: float) -> "_Subtree":
        return _Subtree(self.depth + length, self.variance + length, self.squares)

    def joined(self, other: "_Subtree") -> "_Subtree":
        """Felsenstein's independent contrasts."""
        gap, variance = self.depth - other.depth, self.variance + other.variance
        squares = self.squares + other.squares + gap * gap / variance
        return _Subtree(self.depth - gap * self.variance / variance, self.variance * other.variance / variance, squares)


def root_by_clock(tree: Tree, erosion: Mapping[str, float], allowed: Callable[[int], bool] = bool) -> Tree:
    """Root a binary tree on its most probable branch. Its `roots` are that branch and the next best.

    Args:
        allowed: Whether the root may be on the branch above some languages, which are given as bits.
    """
    tree = root_at_midpoint(tree)
    count, (first, second) = len(tree.names), tree.children[tree.root]
    unit = float(np.mean(tree.depths[:count]))
    if count < 3 or unit <= 0:
        return tree
    lengths = [length / unit for length in tree.lengths]
    lengths[first] = lengths[second] = lengths[first] + lengths[second]  # the two branches at the root are one
    below, above, shapes = _sides(tree, lengths, erosion)
    nodes = [node for node in range(tree.root) if node != second and allowed(tree.members[node])]
    near, far = (np.array([sides[node] for node in nodes]).T[..., None] for sides in (below, above))
    spans = np.array(lengths)[nodes, None]
    best = ((far[0] + spans - near[0]) / 2).clip(0, spans)
    gaps = near[0] - far[0] - spans + 2 * np.hstack([best, spans * _PLACES])
    squares = near[2] + far[2] + gaps**2 / (near[1] + far[1] + spans) + _NOTHING
    # With the scale of the variances unknown, the likelihood is a power of the squares.
    logs = (1 - count) / 2 * np.log(squares) + np.log(spans + _NOTHING) + _BALANCE * np.array(shapes)[nodes, None]
    weights = np.exp(logs - logs.max()).sum(1)
    ranked = np.argsort(-weights, kind="stable")[:2]
    roots = tuple(Root(_smaller_side(tree, nodes[k]), round(float(weights[k] / weights.sum()), 6)) for k in ranked)
    node, height = nodes[ranked[0]], float(best[ranked[0], 0]) * unit
    if node == first and height > tree.lengths[first]:
        node, height = second, lengths[first] * unit - height
    return replace(root_above(tree, node, min(max(height, 0), tree.lengths[node])), roots=(roots,))


def _sides(
    tree: Tree, lengths: list[float], erosion: Mapping[str, float]
) -> tuple[list[_Subtree], dict[int, _Subtree], list[float]]:
    """For each branch: what lies beyond its lower and its upper end, and ln of Yule's prior if the root is on it."""
    below = [_Subtree(-_EROSION * erosion.get(name, 0), _OWN_VARIANCE, 0) for name in tree.names]
    for left, right in tree.children[len(below) : -1]:
        below.append(below[left].farther(lengths[left]).joined(below[right].farther(lengths[right])))
    first, second = tree.children[tree.root]
    above, shapes = {first: below[second], second: below[first]}, [0.0] * tree.root
    count, sizes = len(tree.names), [members.bit_count() for members in tree.members]
    for node in reversed(range(count, tree.root)):
        for child, sister in (tree.children[node], tree.children[node][::-1]):
            above[child] = above[node].farther(lengths[node]).joined(below[sister].farther(lengths[sister]))
            # A group of n has the factor 1 / (n - 1). The node's group gives way to all but the child's.
            shapes[child] = shapes[node] + np.log((sizes[node] - 1) / (count - sizes[child] - 1))
    return below, above, shapes


def _smaller_side(tree: Tree, node: int) -> tuple[str, ...]:
    inside = tree.languages(node)
    return min(inside, tuple(sorted(set(tree.names).difference(inside))), key=lambda side: (len(side), side))
