"""`etymon network`."""

from __future__ import annotations

from pathlib import Path

import click

import etymon
from etymon.cli import options
from etymon.cli.console import note, show, show_json, show_rows
from etymon.cli.matrix import matrix_options

_SPLITS_SHOWN = 25


@click.command()
@matrix_options
@options.output_of("network", "picture")
@options.picture
@options.as_json
def command(
    matrix: etymon.phylo.DistanceMatrix,
    inputs: tuple[Path, ...],
    output: Path | None,
    picture: Path | None,
    as_json: bool,
) -> None:
    """Build the NeighborNet of the languages.

    It shows groupings that conflict, as borrowing and dialect chains cause. The output is NEXUS for SplitsTree, or a
    table of the splits (.tsv, .csv, .xlsx).
    """
    from etymon.io.phylo.networks import write_network

    network = etymon.build_network(matrix)
    for text in network.notes:
        note(text)
    if output:
        write_network(network, output, inputs=inputs)
    if picture:
        etymon.plot.network(network, ax := etymon.plot.new_axes(*etymon.plot.network_size(network)))
        etymon.plot.save(ax, picture, inputs=inputs)
    summary = f"{len(network.splits)} split{'s' * (len(network.splits) != 1)}, fit {network.fit:.2f}%"
    if as_json:
        splits = [{"weight": split.weight, "languages": network.languages(split)} for split in network.splits]
        show_json({"order": network.names, "fit": network.fit, "splits": splits, "notes": network.notes})
    elif output or picture:
        note(summary)
    else:
        show(f"{summary}\nCircular order: {', '.join(network.names)}\n\nThe heaviest splits of two or more languages:")
        show_rows([row for row in network.rows() if row["size"] != 1][:_SPLITS_SHOWN])
