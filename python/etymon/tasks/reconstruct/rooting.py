"""The root with the shortest history. Mergers cannot be undone, so a wrong root needs splits without a cause."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from etymon.phylo import Tree
from etymon.phylo.rooting import pruned, root_above, root_at_outgroup
from etymon.tasks.align import Alignments
from etymon.tasks.reconstruct.search import learned

_MOST_WORDS = 5000  # on which a root is tried
_MOST_TRIES = 12
_CLEAR = 0.01  # of the length. A smaller gain may only come from reading parallel changes backwards


def shortest_root(alignments: Alignments, tree: Tree, jobs: int | None) -> Tree | None:
    """The tree, without the names of its groups, at a root with a shorter history than its own; or None.

    Its likeliest `roots` are tried first. From the better one the root moves on while that gains clearly.
    """
    first = replace(pruned(tree, tree.names), group_names=(), support=(), notes=())
    leaves = set(tree.names)
    sizes = Counter(word.set for word in alignments.wordlist.encoded.words if word.set and word.form.language in leaves)
    shared = sorted(name for name, size in sizes.items() if size > 1)
    sets = shared[:: sum(map(sizes.__getitem__, shared)) // _MOST_WORDS + 1]
    tried: dict[frozenset[int], float] = {}

    def bits(own: Tree) -> float:
        groups = frozenset(own.members)
        if groups not in tried and len(tried) < _MOST_TRIES:
            tried[groups] = learned(alignments, own, sets=sets, jobs=jobs).history.bits()
        return tried.get(groups, float("inf"))

    best = min([first, *(root_at_outgroup(first, root.languages) for root in tree.roots[0][1:])], key=bits)
    while bits(found := min(_other_roots(best), key=bits, default=best)) < (1 - _CLEAR) * bits(best):
        best = found
    return None if best is first else best


def _other_roots(tree: Tree) -> Iterator[Tree]:
    """On each branch next to the root's."""
    for node in sorted(
        (node for child in tree.children[tree.root] for node in tree.children[child]), key=tree.languages
    ):
        yield root_above(tree, node, tree.lengths[node] / 2)
