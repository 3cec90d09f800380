"""`etymon compare`."""

from pathlib import Path

import click

import etymon
from etymon.cli import options
from etymon.cli.console import note, show_json, show_rows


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
    for text in comparison.notes:
        note(text)
    if output:
        etymon.write_rows(comparison.rows(), output, inputs=(tree, reference))
    if as_json:
        show_json(comparison.rows()[0])
    elif not output:
        show_rows(comparison.rows())
