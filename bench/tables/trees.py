"""The generalised quartet distance of `etymon tree` to the reference, and of neighbour joining on shared cognates."""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean, stdev

import etymon
from etymon.io.trees import read_tree
from etymon.phylo import compare_trees
from tables import Table
from training.data import files, read


def tables(data: Path, left_out: bool) -> Iterator[Table]:
    rows = []
    for name, path in files(data, "trees/*.tsv").items():
        shared = etymon.measure_distances(read(path), measure="cognates")
        trees = etymon.build_tree(read(path)), etymon.build_tree(shared, method="nj")
        reference = read_tree(path.with_suffix(".nwk"))
        ours, theirs = (compare_trees(tree, reference).quartet_distance for tree in trees)
        rows.append((name, ours, theirs))
    yield Table(["Family", "etymon", "Shared cognates"], rows)
    gains = [theirs - ours for _, ours, theirs in rows]
    yield Table(["Mean gain", "Paired standard error"], [[mean(gains), stdev(gains) / len(gains) ** 0.5]], means=False)
