"""`etymon distances`."""

from __future__ import annotations

from pathlib import Path

import click

import etymon
from etymon.cli import options
from etymon.cli.console import note, show_json, show_rows
from etymon.cli.matrix import matrix_options


@click.command()
@matrix_options
@options.output_of("matrix", "picture")
@options.picture
@options.as_json
def command(
    matrix: etymon.phylo.DistanceMatrix,
    inputs: tuple[Path, ...],
    output: Path | None,
    picture: Path | None,
    as_json: bool,
) -> None:
    """Measure the distance of every two languages.

    The output is a square table (.tsv, .csv, .xlsx), PHYLIP (.phy) or NEXUS (.nex), and the plot a heat map.
    """
    from etymon.io.matrices import write_distances

    for text in (*matrix.notes, *(write_distances(matrix, output, inputs=inputs) if output else ())):
        note(text)
    if picture:
        order = etymon.build_tree(matrix).order
        ordered = matrix.select([*order, *sorted(set(matrix.names) - set(order))])
        etymon.plot.heat_map(ordered, ax := etymon.plot.new_axes(*etymon.plot.heat_map_size(ordered)))
        etymon.plot.save(ax, picture, inputs=inputs)
    if as_json:
        show_json({"languages": matrix.names, "distances": matrix.rows(), "notes": matrix.notes})
    elif not output and not picture:
        lines = ([None if value != value else value for value in line] for line in matrix.values.tolist())
        show_rows([{"": name, **dict(zip(matrix.names, next(lines), strict=True))} for name in matrix.names])
