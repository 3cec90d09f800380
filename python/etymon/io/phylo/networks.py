"""A split network as a NEXUS file for SplitsTree and R."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from etymon.io.matrices import distances_block
from etymon.io.output import PathLike, write_file
from etymon.io.phylo import nexus
from etymon.io.suffixes import check_suffix
from etymon.io.tables.writing import write_rows
from etymon.phylo import Network
from etymon.phylo.drawing import graph
from etymon.phylo.names import plain_names, quoted


def write_network(network: Network, path: PathLike, *, inputs: Iterable[PathLike] = ()) -> None:
    """Write the splits with their weights and circular order, their drawing, and the distances that were fitted.

    A name that ends in .tsv, .csv or .xlsx gets a table of the splits instead.
    """
    check_suffix(path, "network")
    check_suffix(path, "network")
    if Path(path).suffix.lower() in (".tsv", ".csv", ".xlsx"):
        write_rows(network.rows(), path, inputs=inputs, header=("weight", "size", "languages"))
        return
    names = plain_names(network.names, any_script=True)
    # SplitsTree 6 loads the first block after the languages, and no other.
    blocks = _splits_block(network), _network_block(network, names), distances_block(network.distances, names)
    write_file(path, nexus.document(network.names, names, *blocks), inputs=inputs)


def _splits_block(network: Network) -> str:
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
    return nexus.block("SPLITS", [*lines, ";"])


def _network_block(network: Network, names: Sequence[str]) -> str:
    """The drawing as SplitsTree 4 writes it and phangorn reads it; nothing if it has too many edges."""
    points, edges, tips = graph(network)
    if not edges:
        return ""
    at: dict[int, list[str]] = {}
    for name, point in zip(names, tips, strict=True):
        at.setdefault(point, []).append(quoted(name))
    lines = [
        f"DIMENSIONS ntax={len(names)} nvertices={len(points)} nedges={len(edges)};",
        "DRAW to_scale;",
        "TRANSLATE",
        *(f"{point + 1} {' '.join(here)}," for point, here in at.items()),
        ";",
        "VERTICES",
        *(f"{k} {x:.8g} {y:.8g}," for k, (x, y) in enumerate(points.tolist(), 1)),
        ";",
        "EDGES",
        *(f"{k} {a + 1} {b + 1} s={s + 1} w={network.splits[s].weight:.8g}," for k, (a, b, s) in enumerate(edges, 1)),
        ";",
    ]
    return "\nBEGIN NETWORK;\n" + "\n".join(lines) + "\nEND;\n"  # phangorn takes no indentation here
