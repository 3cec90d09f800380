"""Where the names of a network's languages stand: on a ring round it, where they cannot collide."""

from typing import NamedTuple

import numpy as np

from etymon.phylo.drawing import Drawing
from etymon.phylo.matrix import Floats


class Ring(NamedTuple):
    """`turns` are the angles of the names."""

    centre: Floats
    radius: float
    turns: Floats

    @property
    def places(self) -> Floats:
        return self.centre + self.radius * _unit(self.turns)


def ring(drawing: Drawing, gap: float) -> Ring:
    """Each language's own direction meets the ring in circular order. Names are then moved the angle `gap` apart."""
    tips, angles, outline, _ = drawing
    centre = _centre(outline)
    radius = 1.05 * (float(np.hypot(*(outline - centre).T).max()) or 1.0)
    directions = _unit(angles)
    along = ((tips - centre) * directions).sum(1)
    reach = np.sqrt(along**2 + radius**2 - np.square(tips - centre).sum(1)) - along
    met = tips - centre + reach[:, None] * directions
    turns = angles + np.angle((met[:, 0] + 1j * met[:, 1]) * np.exp(-1j * angles))
    return Ring(centre, radius, _spread(turns, min(gap, 2 * np.pi / len(tips))))


def _unit(angles: Floats) -> Floats:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _centre(points: Floats) -> Floats:
    """About the centre of the smallest circle round the points (Bădoiu and Clarkson 2003)."""
    centre: Floats = points[0]
    for step in range(2, 200):
        centre = centre + (points[np.square(points - centre).sum(1).argmax()] - centre) / step
    return centre


def _spread(turns: Floats, gap: float) -> Floats:
    """Move rising angles apart until neighbours are `gap` apart: the mean of pushing forwards and backwards."""
    count = len(turns)
    offsets = gap * np.arange(3 * count)
    slack = np.concatenate([turns - 2 * np.pi, turns, turns + 2 * np.pi]) - offsets
    spread: Floats = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2 + offsets
    return spread[count : 2 * count]
