"""`etymon tree`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

import etymon
from etymon.cli import options
from etymon.cli.console import note, progress_bar, show, show_json
from etymon.cli.data import decided
from etymon.cli.matrix import matrix_options

if TYPE_CHECKING:
    from etymon.phylo.joining import Method


@click.command()
@matrix_options
@click.option(
    "--method",
    type=click.Choice(options.TREE_METHODS),
    default="bme",
    help="Balanced minimum evolution, neighbour joining, its variant BIONJ, or UPGMA.",
)
@click.option(
    "--resamples",
    "--bootstrap",
    type=click.IntRange(min=0),
    default=0,
    help="Draw the concepts anew this often, for support values; 100 is usual.",
)
@click.option("--outgroup", metavar="NAME", multiple=True, help="Root here; repeatable.  [default: the likeliest]")
@click.option("--tree", "given", type=options.FILE, help="Keep the groups of this tree, in Newick or NEXUS.")
@click.option("--plain-names", is_flag=True, help="In Newick, spell the languages as `etymon characters` does.")
@options.output_of("tree", "picture")
@options.picture
@options.as_json
def command(
    matrix: etymon.phylo.DistanceMatrix,
    inputs: tuple[Path, ...],
    method: Method,
    resamples: int,
    outgroup: tuple[str, ...],
    given: etymon.phylo.Tree | None,
    plain_names: bool,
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

    study = decided()
    outgroup = outgroup or (study.outgroup if study else ())
    clades = given or (study.clades if study else ())
    with progress_bar("Resampled trees") as progress:
        tree = etymon.build_tree(
            matrix,
            method=method,
            outgroup=outgroup,
            clades=clades,
            resamples=resamples,
            jobs=jobs,
            progress=progress,
        )
    for text in filter(None, [*tree.notes, tree.root_note]):
        note(text)
    if output:
        for text in write_tree(tree, output, plain=plain_names, inputs=inputs):
            note(text)
    if picture:
        etymon.plot.tree(tree, ax := etymon.plot.new_axes(*etymon.plot.tree_size(tree)))
        etymon.plot.save(ax, picture, inputs=inputs)
    if as_json:
        whole = {"languages": tree.names, "newick": tree.newick(), "branches": tree.rows()}
        show_json({**whole, "roots": [[root._asdict() for root in own] for own in tree.roots], "notes": tree.notes})
    elif not output and not picture:
        show(sketch(tree))
