"""Trees from distances: balanced minimum evolution, neighbour joining, BIONJ and UPGMA."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, TypeAlias, get_args

from etymon import _core
from etymon.errors import known
from etymon.parallel import run_all
from etymon.phylo.clades import Clades, constraint
from etymon.phylo.comparison import inner_splits, with_support
from etymon.phylo.matrix import DistanceMatrix, listed
from etymon.phylo.rooting import root_at_midpoint
from etymon.phylo.tree import Tree
from etymon.recipes import recorded
from etymon.results import Progress

Method: TypeAlias = Literal["bme", "nj", "bionj", "upgma"]
DEFAULT_METHOD: Method = "bme"

_NO_LENGTH = 1e-9  # of the longest distance: such a branch only breaks a tie


@recorded
def join_tree(
    matrix: DistanceMatrix,
    *,
    method: Method = DEFAULT_METHOD,
    outgroup: Sequence[str] = (),
    clades: Clades = (),
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Tree:
    """The tree of a distance matrix.

    The two directions of a distance are averaged, and missing distances estimated; the tree's notes say which, and
    name any language that cannot be placed. Without an outgroup the root is at the midpoint, or where UPGMA puts it.
    If the matrix has resamples, each branch gets the share of their trees that have it.

    Args:
        outgroup: The languages on one side of the root. If the distances do not group them, the search is made to.
        clades: Groups that the tree must have: lists of languages, or a dictionary of them by the groups' names, or
            a tree, which leaves the languages that it lacks free. The trees of resamples are not constrained, so
            that support says what the data make of a clade.
    """
    complete = matrix.complete()
    wanted = constraint(matrix.names, complete.names, clades, [outgroup] if isinstance(outgroup, str) else outgroup)
    tree = joined(complete, method)
    if broken := wanted.broken_by(tree, rooted=method == "upgma"):
        note = f"Kept together as asked, though the distances do not group them: {listed([f'({x})' for x in broken])}."
        tree = replace(joined(complete, method, wanted.parents), notes=(*tree.notes, note))
    tree = wanted.imposed_on(tree if method == "upgma" or outgroup else root_at_midpoint(tree))

    def splits_of(sample: int) -> set[int]:
        resample = matrix.resamples[sample].select(tree.names).symmetric()
        return inner_splits(joined(resample, method), longer_than=_NO_LENGTH * resample.values.max())

    if len(matrix.resamples):
        tree = with_support(tree, run_all(splits_of, range(len(matrix.resamples)), jobs=jobs, progress=progress))
    options = {**matrix.provenance.options, "method": method, "root": "outgroup" if outgroup else "midpoint"}
    return replace(tree, provenance=replace(matrix.provenance, options=options))


def joined(complete: DistanceMatrix, method: Method, clades: Sequence[int] = ()) -> Tree:
    """The tree of a complete symmetric matrix, within `Constraint.parents`; only UPGMA gives its root a meaning."""
    known(method, get_args(Method), "tree method")
    values = complete.values
    joining = _core.MinimumEvolution(values, clades) if method == "bme" else _core.Joining(values, method, clades)
    while not joining.advance():
        pass
    return Tree(complete.names, tuple(joining.parents), tuple(joining.lengths), notes=complete.notes)
