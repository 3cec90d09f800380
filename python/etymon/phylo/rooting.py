"""Placing the root of a tree, and cutting a tree down to some of its languages."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from etymon.errors import InputError, known
from etymon.phylo.tree import Tree


def root_at_midpoint(tree: Tree) -> Tree:
    """Put the root halfway along the longest path between two languages."""
    below = [0.0 if node < len(tree.names) else -np.inf for node in range(len(tree.parents))]
    longest = 0.0
    for child, parent in enumerate(tree.parents[:-1]):
        reach = below[child] + tree.lengths[child]
        longest, below[parent] = max(longest, below[parent] + reach), max(below[parent], reach)
    # The deepest language is one end of a longest path, and its middle lies above that language.
    node, rest = max(range(len(tree.names)), key=tree.depths.__getitem__), longest / 2
    if node == tree.root:
        return tree
    while rest > tree.lengths[node] and tree.parents[node] != tree.root:
        node, rest = tree.parents[node], rest - tree.lengths[node]
    return root_above(tree, node, min(float(rest), tree.lengths[node]))


def root_at_outgroup(tree: Tree, outgroup: Sequence[str]) -> Tree:
    """Put the root on the branch that parts the outgroup from the rest, as near the midpoint as that allows."""
    side = sum({1 << tree.names.index(known(name, tree.names, "language")) for name in outgroup})
    if side in (0, tree.members[-1]):
        raise InputError("the outgroup leaves nothing on one side of the root", "name some languages, but not all")
    if not {side, side ^ tree.members[-1]}.intersection(tree.members):
        cause = f"no branch of the tree parts {', '.join(outgroup)} from the other languages"
        raise InputError(cause, "name one language, or a whole branch, as the outgroup")
    return root_beside(tree, side, tree.members[-1])


def root_beside(tree: Tree, side: int, among: int) -> Tree:
    """As `root_at_outgroup`, for a branch that parts `side` from the rest of `among`, both as bits of languages."""
    wanted = next(members for members in tree.members if members & among in (side, side ^ among))
    tree = root_above(tree, tree.members.index(wanted), 0)
    inside = np.array([wanted >> i & 1 for i in range(len(tree.names))], bool)
    depths = np.array(tree.depths[: len(tree.names)])
    room = sum(tree.lengths[child] for child in tree.children[tree.root])
    height = float(np.clip((depths[~inside].max() - depths[inside].max()) / 2, 0, room))
    return root_above(tree, tree.members.index(wanted), height)


def root_above(tree: Tree, node: int, height: float) -> Tree:
    """A new root `height` above a node. The branches between it and the old root turn round.

    Support belongs to a branch and turns with it. A name belongs to a group of languages: the root's goes to the new
    root, and a group that the new root breaks up loses its name.
    """
    parents, lengths = [*tree.parents, -1], [*tree.lengths, 0.0]
    support = [*(tree.support or [None] * len(tree.parents)), None]
    groups = [*(tree.group_names or [""] * len(tree.parents)), tree.name(tree.root)]
    root = len(tree.parents)
    above = (root, lengths[node] - height, support[node])
    turning, parents[node], lengths[node] = parents[node], root, height
    while turning != -1:
        below, turning = turning, parents[turning]
        turned, above = above, (below, lengths[below], support[below])
        parents[below], lengths[below], support[below] = turned
        groups[below] = ""
    return _rebuilt(tree, tree.names, parents, lengths, support if tree.support else [], groups)


def pruned(tree: Tree, names: Sequence[str]) -> Tree:
    """The tree of some of the languages, which are numbered in the order given."""
    for name in set(names) - set(tree.names):
        known(name, tree.names, "language")
    return _rebuilt(tree, tuple(names), tree.parents, tree.lengths, tree.support, tree.group_names)


def _rebuilt(
    tree: Tree,
    names: tuple[str, ...],
    parents: Sequence[int],
    lengths: Sequence[float],
    shares: Sequence[float | None],
    groups: Sequence[str],
) -> Tree:
    """Number the nodes anew, and drop the groups that are left with one member or none.

    Of groups that now have the same languages, the innermost name stays.
    """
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
    new_groups = [""] * len(names)
    for node in reversed(downwards):
        kept = [ids[child] for child in children[node] if child in ids]
        if len(kept) > 1:
            ids[node] = len(new_parents)
            for child in kept:
                new_parents[child] = ids[node]
            new_parents.append(-1)
            new_lengths.append(0.0)
            new_groups.append("")
            support.append(shares[node] if shares else None)
        elif kept:
            ids[node] = kept[0]
        if node in ids:
            new_lengths[ids[node]] += lengths[node]
            if groups and ids[node] >= len(names):
                new_groups[ids[node]] = new_groups[ids[node]] or groups[node]
    new_lengths[-1:], support[-1:] = [0.0], [None]
    return replace(
        tree,
        names=names,
        parents=tuple(new_parents),
        lengths=tuple(new_lengths),
        support=tuple(support) if shares else (),
        group_names=tuple(new_groups) if any(new_groups) else (),
        roots=(),
    )
