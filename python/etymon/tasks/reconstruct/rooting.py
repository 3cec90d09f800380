"""The root with the shortest history. Mergers cannot be undone, so a wrong root needs splits without a cause."""

from collections import Counter
from dataclasses import replace

from etymon.phylo import Tree
from etymon.phylo.rooting import pruned, root_above, root_at_outgroup
from etymon.tasks.align import Alignments
from etymon.tasks.reconstruct.search import learned

_MOST_WORDS = 5000  # on which a root is tried
_MOST_TRIES = 12
_CLEAR = 0.01  # of the length. A smaller gain may only come from reading parallel changes backwards


def shortest_root(alignments: Alignments, tree: Tree) -> Tree | None:
    """The tree, without the names of its groups, at a root with a shorter history than its own; or None.

    The roots that the distances favour are tried first. From the better one it moves on while that gains clearly.
    """
    first = replace(pruned(tree, tree.names), group_names=(), notes=())
    leaves = set(tree.names)
    sizes = Counter(word.set for word in alignments.wordlist.encoded.words if word.set and word.form.language in leaves)
    shared = sorted(name for name, size in sizes.items() if size > 1)
    sets = shared[:: sum(map(sizes.__getitem__, shared)) // _MOST_WORDS + 1]
    tried: dict[int, float] = {}

    def bits(own: Tree) -> float:
        side = min(own.members[node] for node in own.children[own.root])
        if side not in tried and len(tried) < _MOST_TRIES:
            tried[side] = learned(alignments, own, sets=sets).history.bits()
        return tried.get(side, float("inf"))

    best = min([first, *(root_at_outgroup(first, root.languages) for root in tree.roots[0][1:])], key=bits)
    while True:
        nodes = sorted(
            (node for child in best.children[best.root] for node in best.children[child]), key=best.languages
        )
        found = min((root_above(best, node, best.lengths[node] / 2) for node in nodes), key=bits, default=best)
        if bits(found) > (1 - _CLEAR) * bits(best):
            return None if best is first else best
        best = found
