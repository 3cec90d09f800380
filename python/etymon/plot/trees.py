"""A tree with its branches to scale."""

import math

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.transforms import offset_copy

from etymon.phylo import Tree
from etymon.plot.figures import ACCENT, INK, LABEL_POINTS, MUTED, bare_inches, label, label_inches, text_style

_ROW_INCHES = 0.19
_WEAK_SUPPORT = 0.5


def tree_size(tree: Tree) -> tuple[float, float]:
    """The width and height in inches at which every name is readable."""
    return 6 + label_inches(tree.names), 0.6 + min(_ROW_INCHES * max(len(tree.names), 8), 190)


def tree(tree: Tree, ax: Axes) -> None:
    """Draw a tree from left to right, with support in percent; a branch with less than half is dashed."""
    leaves = [node for node in tree.preorder if node < len(tree.names)]
    x, y = tree.depths, {node: float(row) for row, node in enumerate(leaves)}
    firm: list[list[tuple[float, float]]] = []
    weak: list[list[tuple[float, float]]] = []
    for node in range(len(leaves), len(tree.parents)):
        top, bottom = y[tree.children[node][0]], y[tree.children[node][-1]]
        y[node] = (top + bottom) / 2
        firm.append([(x[node], top), (x[node], bottom)])
    for node, parent in enumerate(tree.parents[:-1]):
        share = tree.support[node] if tree.support else None
        lines = weak if share is not None and share < _WEAK_SUPPORT else firm
        lines.append([(x[parent], y[node]), (x[node], y[node])])
    ax.add_collection(LineCollection(firm, colors=INK, linewidths=0.9, capstyle="projecting"))
    ax.add_collection(LineCollection(weak, colors=MUTED, linewidths=0.9, linestyles=[(0, (2, 1.5))]))

    width, height = bare_inches(ax)
    size = min(LABEL_POINTS, 72 * height / len(leaves))
    beside = offset_copy(ax.transData, ax.figure.figure, x=2.5, y=-0.3 * size, units="points")
    for node in tree.preorder:
        if node < len(leaves):
            text = ax.text(x[node], y[node], label(tree.names[node]), transform=beside, **text_style(size))
        elif support := f"{label(tree.name(node))} {tree.support_label(node)}".strip():
            text = ax.text(x[node], y[node], support, transform=beside, **text_style(0.75 * size, ACCENT))
            text.set_bbox({"facecolor": "white", "alpha": 0.75, "linewidth": 0, "pad": 0.2})
        else:
            continue
        text.set_in_layout(False)  # the limits below leave room, and measuring every text is slow

    depth = max(x) or 1.0
    ax.set_xlim(-0.01 * depth, depth / max(0.98 - label_inches(tree.names, size) / width, 0.3))
    ax.set_ylim(len(leaves) + 1, -0.8)
    ax.set_axis_off()
    scale_bar(ax, 0, len(leaves) + 0.4, depth / 5)


def scale_bar(ax: Axes, x: float, y: float, most: float) -> None:
    """A bar of a round length no greater than `most`, with that length beside it."""
    power = 10.0 ** math.floor(math.log10(most))
    length = power * max(step for step in (1, 2, 5) if step == 1 or step * power <= most)
    ax.plot([x, x + length], [y, y], color=MUTED, linewidth=0.9, marker="|", markersize=4)
    ax.text(x + length, y, f"  {length:g}", va="center", **text_style(8, MUTED))
