"""Trees from distances: balanced minimum evolution, neighbour joining, BIONJ and UPGMA."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, TypeAlias, get_args

from etymon import _core
from etymon.errors import known
from etymon.parallel import run_all
from etymon.phylo.comparison import inner_splits, with_support
from etymon.phylo.matrix import DistanceMatrix
from etymon.phylo.rooting import root_at_midpoint, root_at_outgroup
from etymon.phylo.tree import Tree
from etymon.results import Progress

Method: TypeAlias = Literal["bme", "nj", "bionj", "upgma"]
DEFAULT_METHOD: Method = "bme"

_NO_LENGTH = 1e-9  # of the longest distance: such a branch only breaks a tie


def join_tree(
    matrix: DistanceMatrix,
    *,
    method: Method = DEFAULT_METHOD,
    outgroup: Sequence[str] = (),
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Tree:
    """The tree of a distance matrix.

    The two directions of a distance are averaged, and missing distances estimated; the tree's notes say which, and
    name any language that cannot be placed. Without an outgroup the root is at the midpoint, or where UPGMA puts it.
    If the matrix has resamples, each branch gets the share of their trees that have it.
    """
    tree = joined(matrix.complete(), method)
    if outgroup:
        root, tree = "outgroup", root_at_outgroup(tree, [outgroup] if isinstance(outgroup, str) else outgroup)
    else:
        root, tree = "midpoint", tree if method == "upgma" else root_at_midpoint(tree)

    def splits_of(sample: int) -> set[int]:
        resample = matrix.resamples[sample].select(tree.names).symmetric()
        return inner_splits(joined(resample, method), longer_than=_NO_LENGTH * resample.values.max())

    if len(matrix.resamples):
        tree = with_support(tree, run_all(splits_of, range(len(matrix.resamples)), jobs=jobs, progress=progress))
    options = {**matrix.provenance.options, "method": method, "root": root}
    return replace(tree, provenance=replace(matrix.provenance, options=options))


def joined(complete: DistanceMatrix, method: Method) -> Tree:
    """The tree of a complete symmetric matrix; only UPGMA gives its root a meaning."""
    known(method, get_args(Method), "tree method")
    joining = _core.MinimumEvolution(complete.values) if method == "bme" else _core.Joining(complete.values, method)
    while not joining.advance():
        pass
    return Tree(complete.names, tuple(joining.parents), tuple(joining.lengths), notes=complete.notes)
