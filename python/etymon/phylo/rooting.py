"""Placing the root of a tree, and cutting a tree down to some of its languages."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from etymon.errors import InputError, known
from etymon.phylo.tree import Tree


def root_at_midpoint(tree: Tree) -> Tree:
    """Put the root halfway along the longest path between two languages."""
    paths = tree.distances().values
    ends = np.unravel_index(paths.argmax(), paths.shape)
    node = int(max(ends, key=lambda end: tree.depths[end]))
    rest = paths.max() / 2
    if node == tree.root:
        return tree
    while rest > tree.lengths[node] and tree.parents[node] != tree.root:
        node, rest = tree.parents[node], rest - tree.lengths[node]
    return _root_above(tree, node, min(float(rest), tree.lengths[node]))


def root_at_outgroup(tree: Tree, outgroup: Sequence[str]) -> Tree:
    """Put the root on the branch that parts the outgroup from the rest, as near the midpoint as that allows."""
    outside = np.isin(tree.names, [known(name, tree.names, "language") for name in outgroup])
    if outside.all() or not outside.any():
        raise InputError("the outgroup leaves nothing on one side of the root", "name some languages, but not all")
    for side in (outside, ~outside):
        if (wanted := sum(1 << int(i) for i in np.flatnonzero(side))) in tree.members:
            tree = _root_above(tree, tree.members.index(wanted), 0)
            depths = np.array(tree.depths[: len(tree.names)])
            node = tree.members.index(wanted)
            room = sum(tree.lengths[child] for child in tree.children[tree.root])
            return _root_above(tree, node, float(np.clip((depths[~side].max() - depths[side].max()) / 2, 0, room)))
    cause = f"no branch of the tree parts {', '.join(outgroup)} from the other languages"
    raise InputError(cause, "name one language, or a whole branch, as the outgroup")


def _root_above(tree: Tree, node: int, height: float) -> Tree:
    """A new root `height` above a node. The branches between it and the old root turn round."""
    parents, lengths, support = [*tree.parents, -1], [*tree.lengths, 0.0], [*tree.support, None]
    root = len(tree.parents)
    above = (root, lengths[node] - height, support[node] if tree.support else None)
    turning, parents[node], lengths[node] = parents[node], root, height
    while turning != -1:
        below, turning = turning, parents[turning]
        parents[below], length, share = above
        above = (below, lengths[below], support[below] if tree.support else None)
        lengths[below] = length
        if tree.support:
            support[below] = share
    return _rebuilt(tree, tree.names, parents, lengths, support if tree.support else [])


def pruned(tree: Tree, names: Sequence[str]) -> Tree:
    """The tree of some of the languages, which are numbered in the order given."""
    for name in set(names) - set(tree.names):
        known(name, tree.names, "language")
    return _rebuilt(tree, tuple(names), tree.parents, tree.lengths, tree.support)


def _rebuilt(
    tree: Tree, names: tuple[str, ...], parents: Sequence[int], lengths: Sequence[float], shares: Sequence[float | None]
) -> Tree:
    """Number the nodes anew, and drop the groups that are left with one member or none."""
    children: list[list[int]] = [[] for _ in range(len(parents) + 1)]
    for node, parent in enumerate(parents):
        children[parent].append(node)
    downwards = children[-1]  # the root, whose parent is -1
    for node in downwards:
        downwards.extend(children[node])
    places = {name: i for i, name in enumerate(names)}
    ids = {node: places[name] for node, name in enumerate(tree.names) if name in places}
    new_parents, new_lengths = [-1] * len(names), [0.0] * len(names)
    support: list[float | None] = [None] * len(names)
    for node in reversed(downwards):
        kept = [ids[child] for child in children[node] if child in ids]
        if len(kept) > 1:
            ids[node] = len(new_parents)
            for child in kept:
                new_parents[child] = ids[node]
            new_parents.append(-1)
            new_lengths.append(0.0)
            support.append(shares[node] if shares else None)
        elif kept:
            ids[node] = kept[0]
        if node in ids:
            new_lengths[ids[node]] += lengths[node]
    new_lengths[-1:], support[-1:] = [0.0], [None]
    return replace(
        tree,
        names=names,
        parents=tuple(new_parents),
        lengths=tuple(new_lengths),
        support=tuple(support) if shares else (),
    )
