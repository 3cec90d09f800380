"""Where the edges of a circular split network lie in the plane: the equal-angle drawing."""

from typing import NamedTuple

import numpy as np

from etymon.phylo.matrix import Floats
from etymon.phylo.network import Network

MOST_EDGES = 40_000


class Drawing(NamedTuple):
    """A drawing in which no two edges cross, and the edges of a split are parallel and as long as its weight.

    Attributes:
        tips: The place of each language.
        angles: The direction in which each language points.
        outline: The closed path round the network.
        edges: Pairs of points; empty if there would be too many.
    """

    tips: Floats
    angles: Floats
    outline: Floats
    edges: Floats


class Graph(NamedTuple):
    """The same drawing with its points numbered.

    Attributes:
        edges: Two points, and the place of their split among the network's; empty if there would be too many.
        tips: The point of each language.
    """

    points: Floats
    edges: list[tuple[int, int, int]]
    tips: list[int]


def lay_out(network: Network, *, most_edges: int = MOST_EDGES) -> Drawing:
    count, events, vectors = len(network.names), _events(network), _vectors(network)
    steps = [vectors[k] if enters else -vectors[k] for _, enters, _, k in events]
    outline = np.cumsum([np.zeros(2), *steps], axis=0)
    tips = outline[np.searchsorted([event[0] for event in events], np.arange(count), side="right")]
    points, edges, _ = graph(network, most_edges=most_edges)
    ends = np.array(edges, int).reshape(-1, 3)[:, :2]
    return Drawing(tips, 2 * np.pi * np.arange(count) / count, outline, points[ends])


def graph(network: Network, *, most_edges: int = MOST_EDGES) -> Graph:
    """Walk round the languages, keeping the path of splits from the last language to the present one.

    A split that ends leaves the path by stepping past those that entered after it. Those are the splits that it
    crosses, and each step draws the box of the two.
    """
    vectors = _vectors(network)
    points, tips = [np.zeros(2)], list[int]()
    edges: list[tuple[int, int, int]] = []
    path, stations = list[int](), [0]  # the splits of the path, and the points before, between and after them

    def extend(split: int) -> None:
        edges.append((stations[-1], len(points), split))
        points.append(points[stations[-1]] + vectors[split])
        path.append(split)
        stations.append(len(points) - 1)

    for language, enters, _, k in _events(network):
        tips += [stations[-1]] * (language - len(tips))
        if enters:
            extend(k)
            continue
        place = path.index(k)
        crossed = list(zip(path[place + 1 :], stations[place + 2 :], strict=True))
        del path[place:], stations[place + 1 :]
        for split, opposite in crossed:
            extend(split)
            edges.append((stations[-1], opposite, k))
        if len(edges) > most_edges:
            return Graph(np.zeros((0, 2)), [], [])
    return Graph(np.array(points), edges, tips + [0] * (len(network.names) - len(tips)))


def _vectors(network: Network) -> Floats:
    """Each split points at the middle of its languages."""
    starts, stops, weights = np.array(network.splits).reshape(-1, 3).T
    turns = np.pi * (starts + stops - 1) / len(network.names)
    vectors: Floats = weights[:, None] * np.column_stack([np.cos(turns), np.sin(turns)])
    return vectors


def _events(network: Network) -> list[tuple[int, bool, int, int]]:
    """At each language: first the splits that end, innermost first; then those that begin, outermost first."""
    return sorted(
        [(split.stop, False, -split.start, k) for k, split in enumerate(network.splits)]
        + [(split.start, True, -split.stop, k) for k, split in enumerate(network.splits)]
    )
