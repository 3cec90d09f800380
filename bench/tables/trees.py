"""The quartets and rooted triplets of the reference that a tree misses: by default, and by simpler means.

"Midpoint" is the default tree with that root; "counting" is neighbour joining on shared cognates, rooted likewise.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

import etymon
from etymon.io.trees import read_tree
from etymon.phylo import Tree, compare_trees
from etymon.phylo.rooting import pruned, root_at_midpoint
from tables import Table
from training.data import files, read


def triplet_distance(tree: Tree, reference: Tree) -> float:
    """Of the triplets that the reference resolves, the share that the tree does not resolve alike."""

    def grouped(of: Tree) -> np.ndarray:
        under = np.array([[members >> i & 1 for i in range(len(of.names))] for members in of.members])
        shared = under.T @ under
        return np.asarray((shared[:, :, None] > shared[:, None, :]) & ~np.eye(len(shared), dtype=bool)[:, :, None])

    wanted = grouped(pruned(reference, tree.names))
    return float((wanted & ~grouped(tree)).sum() / wanted.sum())


def tables(data: Path, left_out: bool) -> Iterator[Table]:
    rows = []
    for name, path in files(data, "trees/*.tsv").items():
        ours, reference = etymon.build_tree(read(path)), read_tree(path.with_suffix(".nwk"))
        counted = root_at_midpoint(
            etymon.build_tree(etymon.measure_distances(read(path), measure="cognates"), method="nj")
        )
        quartets = [compare_trees(tree, reference).quartet_distance for tree in (ours, counted)]
        triplets = [triplet_distance(tree, reference) for tree in (ours, root_at_midpoint(ours), counted)]
        rows.append([name, *quartets, *triplets])
    yield Table(["Family", "GQD", "GQD, counting", "Rooted", "Rooted, midpoint", "Rooted, counting"], rows)
    figures = np.array([row[1:] for row in rows])
    gains = figures[:, [1, 3, 4]] - figures[:, [0, 2, 2]]
    errors = gains.std(0, ddof=1) / len(gains) ** 0.5
    head = ["Against", "Counting, GQD", "Midpoint, rooted", "Counting, rooted"]
    yield Table(head, [["Mean gain", *gains.mean(0)], ["Paired standard error", *errors]], means=False)
