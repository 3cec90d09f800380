"""Trees from distances: neighbour joining, BIONJ and UPGMA."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, TypeAlias, get_args

from etymon import _core
from etymon.errors import known
from etymon.phylo.matrix import DistanceMatrix
from etymon.phylo.rooting import root_at_midpoint, root_at_outgroup
from etymon.phylo.tree import Tree

Method: TypeAlias = Literal["bionj", "nj", "upgma"]
DEFAULT_METHOD: Method = "nj"


def join_tree(matrix: DistanceMatrix, *, method: Method = DEFAULT_METHOD, outgroup: Sequence[str] = ()) -> Tree:
    """The tree of a distance matrix.

    The two directions of a distance are averaged, and missing distances estimated; the tree's notes say which, and
    name any language that cannot be placed. Without an outgroup the root is at the midpoint, or where UPGMA puts it.
    """
    tree = joined(matrix.complete(), method)
    if outgroup:
        root, tree = "outgroup", root_at_outgroup(tree, [outgroup] if isinstance(outgroup, str) else outgroup)
    else:
        root, tree = "midpoint", tree if method == "upgma" else root_at_midpoint(tree)
    options = {**matrix.provenance.options, "method": method, "root": root}
    return replace(tree, provenance=replace(matrix.provenance, options=options))


def joined(complete: DistanceMatrix, method: Method) -> Tree:
    """The tree of a complete symmetric matrix, with the last join as its root."""
    joining = _core.Joining(complete.values, known(method, get_args(Method), "tree method"))
    while not joining.advance():
        pass
    return Tree(complete.names, tuple(joining.parents), tuple(joining.lengths), notes=complete.notes)
