"""A distance matrix as a heat map."""

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.transforms import offset_copy

from etymon.phylo import DistanceMatrix
from etymon.plot.figures import INK, LABEL_POINTS, MUTED, inches, label, label_inches, text_style

_MOST_WITH_NUMBERS = 16
_MOST_WITH_NAMES = 200


def heat_map_size(matrix: DistanceMatrix) -> tuple[float, float]:
    """The width and height in inches at which every name is readable."""
    count = len(matrix)
    side = 8 if count > _MOST_WITH_NAMES else max(min(0.42 * count, 6), 0.1 * count, 2) + label_inches(matrix.names)
    return side + 0.8, side


def heat_map(matrix: DistanceMatrix, ax: Axes) -> None:
    """Draw the distances, near pairs dark and missing ones grey.

    ``matrix.select(tree.order)`` puts relatives side by side. Past 200 languages the names are left out.
    """
    count = len(matrix)
    values = np.ma.masked_invalid(np.where(np.eye(count, dtype=bool), np.nan, matrix.values))
    colours = colormaps["YlGnBu_r"].with_extremes(bad="#e3e5e8")
    image = ax.imshow(values, cmap=colours, interpolation="none")
    bar = ax.figure.colorbar(image, ax=ax, shrink=min(0.6, 2.5 / inches(ax)[1]), aspect=22)
    bar.ax.tick_params(labelsize=8, colors=MUTED, labelfontfamily=text_style()["fontfamily"][0])
    bar.ax.set_frame_on(False)
    ax.set(xticks=[], yticks=[], frame_on=False)
    if count <= _MOST_WITH_NAMES:
        # Plain texts, which cost a fifth of what ticks do.
        style = text_style(min(LABEL_POINTS, 0.9 * 72 * min(inches(ax)) / count))
        left = offset_copy(ax.transData, ax.figure.figure, x=-3, units="points")
        above = offset_copy(ax.transData, ax.figure.figure, y=3, units="points")
        for k, name in enumerate(map(label, matrix.names)):
            ax.text(-0.5, k, name, transform=left, ha="right", va="center", **style)
            ax.text(k, -0.5, name, transform=above, ha="center", va="bottom", rotation=90, **style)
    if count <= _MOST_WITH_NUMBERS:
        for i, j in np.argwhere(~np.ma.getmaskarray(values)):
            colour = "white" if 2 * values[i, j] < sum(image.get_clim()) else INK
            ax.text(j, i, f"{values[i, j]:#.3g}"[:4].rstrip("."), ha="center", va="center", **text_style(7.5, colour))
