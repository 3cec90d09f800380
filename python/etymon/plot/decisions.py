"""The context model's decision trees, as outlines with a bar of each leaf's outcomes."""

from collections.abc import Sequence

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection

from etymon.errors import InputError
from etymon.models.decision_trees import KEPT, DecisionTree
from etymon.plot.figures import ACCENT, MUTED, label, text_style

MOST_LINES = 2000

# In inches.
_LINE, _INDENT, _CONDITION, _BAR, _OUTCOMES = 0.18, 0.2, 3.9, 1.2, 3.2


def _extent(trees: Sequence[DecisionTree]) -> tuple[float, int]:
    """Where the bars begin, and the number of lines."""
    depths = [len(branch.conditions) for tree in trees for branch in tree.outline()]
    if len(depths) > MOST_LINES:
        raise InputError(f"the trees have {len(depths)} nodes", f"draw at most {MOST_LINES}, or print them")
    return _INDENT * max(depths, default=0) + _CONDITION, max(1, len(depths) + 2 * len(trees))


def decision_trees_size(trees: Sequence[DecisionTree]) -> tuple[float, float]:
    """The width and height in inches at which every line is readable."""
    bars, lines = _extent(trees)
    return bars + _BAR + _OUTCOMES, _LINE * lines + 0.2


def decision_trees(trees: Sequence[DecisionTree], ax: Axes) -> None:
    """Draw the trees one below the other. In a bar, grey is the share of sounds that keep the source's value."""
    left, _ = _extent(trees)
    elbows, boxes, colours, y = [], [], [], 0
    for tree in trees:
        palette = {value: colormaps["tab10"](k % 10) for k, value in enumerate(tree.values)} | {KEPT: "#d5d9de"}
        ax.text(0, y, tree.title if len(tree.title) < 120 else label(tree.title), va="center", **text_style(9, ACCENT))
        parents: list[int] = []
        for conditions, node in tree.outline():
            y, depth = y + 1, len(conditions)
            if depth:
                x = _INDENT * depth
                elbows.append([(x - 0.14, parents[depth - 1] + 0.4), (x - 0.14, y), (x - 0.03, y)])
                subject, _, rest = conditions[-1].partition(": ")
                ax.text(x, y, ": ".join(map(label, filter(None, (subject, rest)))), va="center", **text_style(8))
            elif node.branches:
                y -= 1  # the title stands for the root
            parents[depth:] = [y]
            start, total = left, sum(node.counts.values())
            for value, count in node.counts.items():
                end = start + _BAR * count / total
                boxes.append([(start, y - 0.35), (end, y - 0.35), (end, y + 0.35), (start, y + 0.35)])
                colours.append(palette[value])
                start = end
            if total:
                ax.text(left + _BAR + 0.08, y, label(node.outcomes), va="center", **text_style(8, MUTED))
        y += 2
    if not trees:
        ax.text(0, 0, "No tree asks a question.", va="center", **text_style())
    ax.add_collection(LineCollection(elbows, colors=MUTED, linewidths=0.6))
    ax.add_collection(PolyCollection(boxes, facecolors=colours, linewidths=0))
    ax.set(xlim=(0, left + _BAR + _OUTCOMES), ylim=(max(y - 1, 1), -1))
    ax.set_axis_off()
