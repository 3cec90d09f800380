"""`etymon tree`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

import etymon
from etymon.cli import options
from etymon.cli.console import note, show, show_json
from etymon.cli.matrix import matrix_options, picture

if TYPE_CHECKING:
    from etymon.phylo.joining import Method


@click.command()
@matrix_options
@click.option("--method", type=click.Choice(["bionj", "nj", "upgma"]), default="nj", help="How the tree is built.")
@click.option("--outgroup", metavar="NAME", multiple=True, help="Root here; repeatable.  [default: at the midpoint]")
@options.seed
@options.jobs
@options.output
@picture
@options.as_json
def command(
    matrix: etymon.phylo.DistanceMatrix,
    inputs: tuple[Path, ...],
    method: Method,
    outgroup: tuple[str, ...],
    seed: int,
    jobs: int | None,
    output: Path | None,
    picture: Path | None,
    as_json: bool,
) -> None:
    """Build the tree of the languages.

    The output is Newick, or NEXUS if its name ends in .nex.
    """
    from etymon.io.trees import write_tree
    from etymon.phylo.sketch import sketch

    tree = etymon.build_tree(matrix, method=method, outgroup=outgroup)
    for text in tree.notes:
        note(text)
    if output:
        write_tree(tree, output, inputs=inputs)
    if picture:
        etymon.plot.tree(tree, ax := etymon.plot.new_axes(*etymon.plot.tree_size(tree)))
        etymon.plot.save(ax, picture, inputs=inputs)
    if as_json:
        show_json({"languages": tree.names, "newick": tree.newick(), "branches": tree.rows(), "notes": tree.notes})
    elif not output and not picture:
        show(sketch(tree))
