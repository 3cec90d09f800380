"""Where the edges of a circular split network lie in the plane: the equal-angle drawing."""

from typing import NamedTuple

import numpy as np

from etymon.phylo.matrix import Floats
from etymon.phylo.network import Network


class Layout(NamedTuple):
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


def lay_out(network: Network, *, most_edges: int = 40_000) -> Layout:
    """Walk round the languages, keeping the path of splits from the last language to the present one.

    A split that ends leaves the path by stepping past those that entered after it. Those are the splits that it
    crosses, and each step draws the box of the two.
    """
    count = len(network.names)
    starts, stops, weights = np.array(network.splits).reshape(-1, 3).T
    turns = np.pi * (starts + stops - 1) / count
    vectors = weights[:, None] * np.column_stack([np.cos(turns), np.sin(turns)])
    # At each place: first the splits that end, innermost first; then those that begin, outermost first.
    events = sorted(
        [(split.stop, False, -split.start, k) for k, split in enumerate(network.splits)]
        + [(split.start, True, -split.stop, k) for k, split in enumerate(network.splits)]
    )
    steps = [vectors[k] if enters else -vectors[k] for _, enters, _, k in events]
    outline = np.cumsum([np.zeros(2), *steps], axis=0)
    tips = outline[np.searchsorted([event[0] for event in events], np.arange(count), side="right")]

    path: list[int] = []
    edges: list[Floats] = []
    for step, (_, enters, _, k) in enumerate(events):
        if enters:
            path.append(k)
            edges.append(outline[step : step + 2])
            continue
        place = path.index(k)
        corners = outline[step + 1] - np.cumsum([np.zeros(2), *vectors[path[:place:-1]]], axis=0)
        edges.extend(np.stack([corners[:-1], corners[1:]], axis=1))
        edges.extend(np.stack([corners[:-1], corners[:-1] + vectors[k]], axis=1))
        del path[place]
        if len(edges) > most_edges:
            edges.clear()
            break
    return Layout(tips, 2 * np.pi * np.arange(count) / count, outline, np.reshape(edges, (-1, 2, 2)))
