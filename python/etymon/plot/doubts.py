"""Where the questioned word pairs lie in a ranking, as in section 4.6 of the thesis."""

from matplotlib.axes import Axes

from etymon.plot.figures import ACCENT, MUTED, label, text_style
from etymon.thesis import PairRanking


def questioned_curve(ranking: PairRanking, ax: Axes) -> None:
    """Draw the running count of questioned pairs. Below the diagonal, the model doubts what the source doubts."""
    curve, pairs = ranking.curve, len(ranking.pairs)
    ax.plot([0, pairs], [0, curve[-1]], color=MUTED, linestyle="--", linewidth=1)
    ax.plot(range(pairs + 1), curve, color=ACCENT)
    ax.fill_between(range(pairs + 1), curve, color=ACCENT, alpha=0.12, linewidth=0)
    area = "no pair is questioned" if ranking.area is None else f"area {ranking.area:.3f} (chance 0.5)"
    ax.set_title(f"{label(ranking.source)} : {label(ranking.target)}, {area}", **text_style(11))
    ax.set_xlabel("Word pairs, from the least NCD to the greatest", **text_style(10))
    ax.set_ylabel("Questioned pairs so far", **text_style(10))
    ax.set(xlim=(0, pairs), ylim=(0, max(curve[-1], 1)))
    ax.spines[["top", "right"]].set_visible(False)
