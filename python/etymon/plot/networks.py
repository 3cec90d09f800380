"""A split network, with its names on a ring where they cannot collide."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Polygon

from etymon.phylo import Network
from etymon.phylo.drawing import lay_out
from etymon.phylo.ring import ring
from etymon.plot.figures import ACCENT, INK, LABEL_POINTS, MUTED, bare_inches, label, label_inches, text_style
from etymon.plot.trees import scale_bar

_LINE = 1.15  # the height of a name, in font sizes


def network_size(network: Network) -> tuple[float, float]:
    """The width and height in inches at which every name is readable."""
    across = max(5.5, len(network.names) * 1.25 * _LINE * 8 / 72 / np.pi)
    side = min(across + 2 * label_inches(network.names), 190)
    return side, side


def network(network: Network, ax: Axes) -> None:
    """Draw a network in the plane. One with too many boxes to tell apart is drawn by its outline alone."""
    tips, _, outline, edges = drawing = lay_out(network)
    ax.add_patch(Polygon(outline, facecolor=(ACCENT, 0.08), edgecolor=INK, linewidth=0.7, joinstyle="round", zorder=3))
    width = float(np.clip(12 / np.sqrt(len(edges) + 1), 0.12, 0.6))
    # One path with breaks, which makes a far smaller SVG than a path for each edge.
    ax.plot(*np.pad(edges, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan).reshape(-1, 2).T, color=ACCENT, lw=width)

    side, count = min(bare_inches(ax)), len(tips)
    em = label_inches(network.names) / LABEL_POINTS  # the widest name, in inches for each point of size
    size = min(LABEL_POINTS, 72 * np.pi * side / (1.25 * _LINE * count + 144 * np.pi * em))
    ring_inches = max(0.49 * side - em * size, side / 5)
    centre, radius, turns = names = ring(drawing, _LINE * size / 72 / ring_inches)
    places = names.places
    guides = np.stack([tips, places], axis=1)
    ax.add_collection(LineCollection(list(guides), colors=MUTED, linewidths=0.5, linestyles=[(0, (1, 2.5))]))
    ax.plot(*tips.T, linestyle="", marker="o", markersize=size / 4, color=INK, zorder=4)
    for name, turn, (x, y) in zip(network.names, turns, places, strict=True):
        left = np.cos(turn) < 0
        text = ax.text(x, y, f" {label(name)} ", ha="right" if left else "left", va="center", **text_style(size))
        text.set(rotation=np.degrees(turn) + 180 * left, rotation_mode="anchor", in_layout=False)

    half = radius * side / 2 / ring_inches
    ax.set(xlim=(centre[0] - half, centre[0] + half), ylim=(centre[1] - half, centre[1] + half), aspect="equal")
    ax.set_axis_off()
    scale_bar(ax, centre[0] - 0.97 * half, centre[1] - 0.97 * half, radius / 3)
    ax.text(
        0.99, 0.015, f"fit {network.fit:.2f}%", transform=ax.transAxes, ha="right", va="center", **text_style(8, MUTED)
    )
