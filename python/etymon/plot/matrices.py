"""A distance matrix as a heat map."""

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.transforms import offset_copy

from etymon.phylo import DistanceMatrix
from etymon.plot.figures import INK, LABEL_POINTS, MUTED, bare_inches, label, label_inches, text_style

_MOST_WITH_NUMBERS = 16
_MOST_WITH_NAMES = 200
_BAR_INCHES = 0.75


def heat_map_size(matrix: DistanceMatrix) -> tuple[float, float]:
    """The width and height in inches at which every name is readable."""
    count = len(matrix)
    side = 8 if count > _MOST_WITH_NAMES else max(min(0.42 * count, 6), 0.1 * count, 2) + label_inches(matrix.names)
    return side + _BAR_INCHES, side


def heat_map(matrix: DistanceMatrix, ax: Axes) -> None:
    """Draw the distances, near pairs dark and missing ones grey.

    ``matrix.select(tree.order)`` puts relatives side by side. Past 200 languages the names are left out.
    """
    count = len(matrix)
    values = np.ma.masked_invalid(np.where(np.eye(count, dtype=bool), np.nan, matrix.values))
    colours = colormaps["YlGnBu_r"].with_extremes(bad="#e3e5e8")
    image = ax.imshow(values, cmap=colours, interpolation="none")
    ax.set(xticks=[], yticks=[], frame_on=False)
    # The names and the colour bar lie within the limits of the axes, so that no layout can cut them off.
    side = max(min(bare_inches(ax)[0] - _BAR_INCHES, bare_inches(ax)[1]), _BAR_INCHES)
    em = label_inches(matrix.names) / LABEL_POINTS if count <= _MOST_WITH_NAMES else 0
    size = min(LABEL_POINTS, 0.95 * side / (count / 72 + em))
    cell = max(0.98 * side - em * size, side / 5) / count
    margin = em * size / cell
    ax.set(xlim=(-0.5 - margin, count - 0.5 + _BAR_INCHES / cell), ylim=(count - 0.5, -0.5 - margin))
    place = (count - 0.5 + 0.15 / cell, 0.2 * count - 0.5, 0.12 / cell, min(0.6 * count, 2.5 / cell))
    bar = ax.figure.colorbar(image, cax=ax.inset_axes(place, transform=ax.transData))
    bar.ax.tick_params(labelsize=8, colors=MUTED, labelfontfamily=text_style()["fontfamily"][0])
    bar.ax.set_frame_on(False)
    left = offset_copy(ax.transData, ax.figure.figure, x=-size / 3, units="points")
    above = offset_copy(ax.transData, ax.figure.figure, y=size / 3, units="points")
    for k, name in enumerate(map(label, matrix.names) if em else ()):  # plain texts cost a fifth of what ticks do
        ax.text(-0.5, k, name, transform=left, ha="right", va="center", **text_style(size))
        ax.text(k, -0.5, name, transform=above, ha="center", va="bottom", rotation=90, **text_style(size))
    for text in ax.texts:
        text.set_in_layout(False)
    if count <= _MOST_WITH_NUMBERS:
        for i, j in np.argwhere(~np.ma.getmaskarray(values)):
            colour = "white" if 2 * values[i, j] < sum(image.get_clim()) else INK
            ax.text(j, i, f"{values[i, j]:#.3g}"[:4].rstrip("."), ha="center", va="center", **text_style(7.5, colour))
