"""The tree with the shortest history, for a family whose changes are regular enough to show it.

Mergers and losses cannot be undone, so a wrong root needs splits without a cause; and a wrong group needs one change
twice.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from etymon.phylo import Tree
from etymon.phylo.rooting import pruned, root_above, root_at_outgroup
from etymon.tasks.align import Alignments
from etymon.tasks.reconstruct.search import learned

_MOST_WORDS = 5000  # on which a tree is tried
_MOST_TRIES = 20
_DOUBTFUL = 3  # the shortest inner branches, around which groups are exchanged
_CLEAR = 0.01  # of the length. A smaller gain may only come from reading parallel changes as one, or backwards


def shortest_tree(alignments: Alignments, tree: Tree) -> Tree | None:
    """A tree near this one with a shorter history, without names of groups; or None. `tree` has its `roots`."""
    first = replace(pruned(tree, tree.names), group_names=(), support=(), notes=())
    leaves = set(tree.names)
    sizes = Counter(word.set for word in alignments.wordlist.encoded.words if word.set and word.form.language in leaves)
    shared = sorted(name for name, size in sizes.items() if size > 1)
    sets = shared[:: sum(map(sizes.__getitem__, shared)) // _MOST_WORDS + 1]
    tried: dict[frozenset[int], float] = {}

    def bits(own: Tree) -> float:
        groups = frozenset(own.members)
        if groups not in tried and len(tried) < _MOST_TRIES:
            tried[groups] = learned(alignments, own, sets=sets).history.bits()
        return tried.get(groups, float("inf"))

    best = min([first, *(root_at_outgroup(first, root.languages) for root in tree.roots[0][1:])], key=bits)
    for moves in (_other_roots, _other_groups):
        while bits(found := min(moves(best), key=bits, default=best)) < (1 - _CLEAR) * bits(best):
            best = found
    return None if best is first else best


def _other_roots(tree: Tree) -> Iterator[Tree]:
    """On each branch next to the root's."""
    for node in sorted(
        (node for child in tree.children[tree.root] for node in tree.children[child]), key=tree.languages
    ):
        yield root_above(tree, node, tree.lengths[node] / 2)


def _other_groups(tree: Tree) -> Iterator[Tree]:
    """A group gives one of its branches for its sister (a nearest-neighbour interchange). The root stays."""
    inner = [node for node in range(len(tree.names), tree.root) if tree.parents[node] != tree.root]
    for node in sorted(inner, key=lambda node: (round(tree.lengths[node], 6), tree.languages(node)))[:_DOUBTFUL]:
        sister = next(other for other in tree.children[tree.parents[node]] if other != node)
        for child in tree.children[node]:
            parents, members = list(tree.parents), list(tree.members)
            parents[child], parents[sister] = parents[sister], node
            members[node] ^= members[child] | members[sister]
            order = sorted(range(len(parents)), key=lambda own: members[own].bit_count())
            places = {own: k for k, own in enumerate(order)} | {-1: -1}
            yield Tree(
                tree.names, tuple(places[parents[own]] for own in order), tuple(tree.lengths[own] for own in order)
            )
