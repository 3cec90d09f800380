"""Trees from distances: balanced minimum evolution, neighbour joining, BIONJ and UPGMA."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, TypeAlias, get_args

import numpy as np

from etymon import _core
from etymon.errors import known
from etymon.parallel import run_all
from etymon.phylo.clades import Clades, constraint
from etymon.phylo.clock import root_by_clock
from etymon.phylo.comparison import inner_splits, spelt_like, with_support
from etymon.phylo.forest import families_under, joined_at_root
from etymon.phylo.matrix import DistanceMatrix, listed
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
    name any language that cannot be placed. Without an outgroup the root is the most probable one, or where UPGMA puts
    it. Each of the matrix's families gets a tree of its own, and they are joined at an unresolved root.
    If the matrix has resamples, each branch gets the share of their trees that have it.

    Args:
        outgroup: The languages on one side of the root. If the distances do not group them, the search is made to.
        clades: Groups that the tree must have: lists of languages, or a dictionary of them by the groups' names, or
            a tree, which leaves the languages that it lacks free. The trees of resamples are not constrained, so
            that support says what the data make of a clade.
    """
    known(method, get_args(Method), "tree method")
    outgroup = [outgroup] if isinstance(outgroup, str) else outgroup
    clades = spelt_like(clades, matrix.names) if isinstance(clades, Tree) else clades
    wanted = constraint(matrix.names, tuple(sorted(matrix.names)), clades, outgroup)
    families = families_under(wanted, matrix.families)
    several = len(families) > 1 and _measured(matrix)
    bare = replace(matrix, notes=())
    parts = [part for family in families for part in _parts(bare.select(family))] if several else [matrix.complete()]
    trees = []
    for part in parts:
        # Among several families, an outgroup roots only one that it divides.
        beside = [name for name in outgroup if name in part.names] if several else outgroup
        beside = [] if several and len(beside) == len(part) else beside
        trees.append(_rooted(part, method, matrix.names, clades, beside))

    def splits_of(sample: int) -> list[set[int]]:
        whole = matrix.resamples[sample]
        drawn = (whole.select(tree.names).symmetric() for tree in trees if len(tree.names) > 3)
        return [inner_splits(joined(part, method), longer_than=_NO_LENGTH * part.values.max()) for part in drawn]

    if len(matrix.resamples):
        splits = zip(*run_all(splits_of, range(len(matrix.resamples)), jobs=jobs, progress=progress), strict=True)
        trees = [with_support(tree, next(splits) if len(tree.names) > 3 else ()) for tree in trees]
    notes = list(dict.fromkeys([*matrix.notes, *(note for tree in trees for note in tree.notes)]))
    if isinstance(clades, Tree) and (unknown := sorted(set(clades.names).difference(matrix.names))):
        notes.append(f"In the given tree, but not in the data: {listed(unknown)}.")
    if several:
        notes.append("The families are joined at an unresolved root, by branches whose lengths mean nothing.")
    placed = tuple(sorted(name for tree in trees for name in tree.names))
    tree = joined_at_root(trees, constraint(matrix.names, placed, clades, outgroup)) if several else trees[0]
    root = "outgroup" if outgroup else "upgma" if method == "upgma" else "clock"
    made = replace(matrix.provenance, options={**matrix.provenance.options, "method": method, "root": root})
    return replace(tree, notes=tuple(notes), provenance=made)


def _parts(family: DistanceMatrix) -> list[DistanceMatrix]:
    """The family's complete matrix; or, if none of its languages have a distance, one for each language."""
    return [family.complete()] if _measured(family) else [family.select([name]) for name in family.names]


def _measured(matrix: DistanceMatrix) -> bool:
    given = ~np.isnan(matrix.values)
    return bool(given.sum() > given.trace())


def _rooted(
    complete: DistanceMatrix, method: Method, languages: tuple[str, ...], clades: Clades, outgroup: Sequence[str]
) -> Tree:
    """The tree of one family."""
    if len(complete) == 1:
        return Tree(complete.names, (-1,), (0.0,))
    wanted = constraint(languages, complete.names, clades, outgroup)
    tree = joined(complete, method)
    if broken := wanted.broken_by(tree, rooted=method == "upgma"):
        note = f"Kept together as asked, though the distances do not group them: {listed([f'({x})' for x in broken])}."
        tree = replace(joined(complete, method, wanted.parents), notes=(*tree.notes, note))
    if method != "upgma" and not outgroup:
        tree = root_by_clock(tree, complete.erosion, wanted.root_test())
    return wanted.imposed_on(tree)


def joined(complete: DistanceMatrix, method: Method, clades: Sequence[int] = ()) -> Tree:
    """The tree of a complete symmetric matrix, within `Constraint.parents`; only UPGMA gives its root a meaning."""
    known(method, get_args(Method), "tree method")
    values = complete.values
    joining = _core.MinimumEvolution(values, clades) if method == "bme" else _core.Joining(values, method, clades)
    while not joining.advance():
        pass
    return Tree(complete.names, tuple(joining.parents), tuple(joining.lengths), notes=complete.notes)
