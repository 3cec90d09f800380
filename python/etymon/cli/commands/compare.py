"""`etymon compare`."""

from pathlib import Path

import click

import etymon
from etymon.cli import options
from etymon.cli.delivery import deliver


@click.command()
@click.argument("tree", type=options.FILE)
@click.argument("reference", type=options.FILE)
@options.output
@options.as_json
def command(tree: Path, reference: Path, output: Path | None, as_json: bool) -> None:
    """Say how far a tree is from a reference tree.

    Both are Newick or NEXUS files. The measures are the Robinson-Foulds distance, its share of the inner branches
    (the split distance), and the generalised quartet distance, for which the reference may be unresolved in places.
    """
    from etymon.io.trees import read_tree

    comparison = etymon.phylo.compare_trees(read_tree(tree), read_tree(reference))
    rows = comparison.rows()
    deliver(rows, output, as_json and rows[0], notes=comparison.notes, inputs=(tree, reference))
