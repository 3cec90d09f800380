"""One tree of several families: they are joined at an unresolved root, or by the user's own clades."""

from collections.abc import Sequence

from etymon.phylo.clades import Constraint
from etymon.phylo.tree import Tree

_STEM = 0.25  # of the deepest family's depth


def families_under(wanted: Constraint, families: Sequence[Sequence[str]]) -> list[tuple[str, ...]]:
    """The families, with those made one that a clade joins by only some of their languages."""
    bits = {name: 1 << i for i, name in enumerate(wanted.languages)}
    groups = [members for family in families if (members := sum(bits.get(name, 0) for name in family))]
    for clade in wanted.clades:
        if clade not in (wanted.outgroup, wanted.outgroup ^ wanted.bound) and wanted.cuts(clade, groups):
            groups = [sum(group for group in groups if group & clade), *(g for g in groups if not g & clade)]
    return [wanted.names_of(group) for group in groups]


def joined_at_root(trees: Sequence[Tree], wanted: Constraint) -> Tree:
    """The families' trees, on stems that only set them apart. Clades of whole families become unresolved groups."""
    names = wanted.languages
    places = {name: i for i, name in enumerate(names)}
    parents, lengths, groups = [-1] * len(names), [0.0] * len(names), [""] * len(names)
    support: list[float | None] = [None] * len(names)
    deepest = max(max(tree.depths) for tree in trees) or 1.0
    orphans: dict[int, tuple[int, float]] = {}  # by its languages: each node without a parent, and its height

    def add(name: str, share: float | None = None) -> int:
        parents.append(-1)
        lengths.append(0.0)
        groups.append(name)
        support.append(share)
        return len(parents) - 1

    for tree in trees:
        nodes = [places[name] for name in tree.names]
        members = sum(1 << node for node in nodes)
        for node in range(len(nodes), len(tree.parents)):
            name = wanted.clades.get(members & wanted.bound, "") if node == tree.root else tree.name(node)
            nodes.append(add(name, tree.support[node] if tree.support else None))
        for node, parent in enumerate(tree.parents[:-1]):
            parents[nodes[node]], lengths[nodes[node]] = nodes[parent], tree.lengths[node]
        orphans[members] = nodes[-1], max(tree.depths)
    families = list(orphans)
    everyone = (1 << len(names)) - 1
    for clade, name in {**wanted.clades, everyone: wanted.clades.get(everyone, "")}.items():
        inside = [members for members in orphans if members & clade]
        if len(inside) > 1 and not wanted.cuts(clade, families) and (clade != wanted.bound or clade == everyone):
            group, height = add(name), max(deepest, *(orphans[members][1] for members in inside)) + _STEM * deepest
            for node, own in map(orphans.pop, inside):
                parents[node], lengths[node] = group, height - own
            orphans[sum(inside)] = group, height
    resampled = any(tree.support for tree in trees)
    return Tree(
        names,
        tuple(parents),
        tuple(lengths),
        tuple(support) if resampled else (),
        group_names=tuple(groups) if any(groups) else (),
        roots=tuple(root for tree in trees for root in tree.roots),
    )
