"""A split network as a NEXUS file for SplitsTree."""

from collections.abc import Iterable
from pathlib import Path

from etymon.io.matrices import distances_block
from etymon.io.output import PathLike, write_file
from etymon.io.phylo import nexus
from etymon.io.tables.writing import write_rows
from etymon.phylo import Network


def write_network(network: Network, path: PathLike, *, inputs: Iterable[PathLike] = ()) -> None:
    """Write the languages, the distances that were fitted, and the splits with their weights and circular order.

    A name that ends in .tsv, .csv or .xlsx gets a table of the splits instead.
    """
    if Path(path).suffix.lower() in (".tsv", ".csv", ".xlsx"):
        write_rows(network.rows(), path, inputs=inputs, header=("weight", "size", "languages"))
        return
    numbers = [str(place) for place in range(1, len(network.names) + 1)]
    lines = [
        f"DIMENSIONS NTAX={len(numbers)} NSPLITS={len(network.splits)};",
        "FORMAT LABELS=NO WEIGHTS=YES CONFIDENCES=NO INTERVALS=NO;",
        f"PROPERTIES FIT={network.fit:.4f} CYCLIC;",
        f"CYCLE {' '.join(numbers)};",
        "MATRIX",
    ]
    for k, (start, stop, weight) in enumerate(network.splits, 1):
        side = numbers[:stop] if start == 0 else numbers[:start] + numbers[stop:]  # by custom, that of the first
        lines.append(f"[{k}, size={min(len(side), len(numbers) - len(side))}]\t{weight:.8g}\t{' '.join(side)},")
    blocks = distances_block(network.distances), nexus.block("SPLITS", [*lines, ";"])
    write_file(path, nexus.document(network.names, *blocks), inputs=inputs)
