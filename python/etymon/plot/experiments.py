"""The thesis's experiments with noise (figure 13) and with questioned word pairs (section 4.6)."""

import numpy as np
from matplotlib.axes import Axes

from etymon.phylo import NoiseExperiment
from etymon.plot.figures import ACCENT, CONTRAST, MUTED, label, text_style
from etymon.thesis import PairRanking


def noise(experiment: NoiseExperiment, ax: Axes) -> None:
    """Draw how far noisy trees stray from the noise-free one, with bands of two standard errors."""
    sigmas, perturbed, perturbed_error, averaged, averaged_error = np.array(sorted(experiment.levels)).T
    for means, errors, colour, marker, name in (
        (perturbed, perturbed_error, CONTRAST, "o", "One noisy matrix"),
        (averaged, averaged_error, ACCENT, "s", f"The average of {experiment.languages} noisy matrices"),
    ):
        ax.fill_between(sigmas, means - 2 * errors, means + 2 * errors, color=colour, alpha=0.15, linewidth=0)
        ax.plot(sigmas, means, color=colour, marker=marker, markersize=3.5, label=name, clip_on=False)
    font = text_style()["fontfamily"]
    ax.set_xlabel("Standard deviation of the noise on each distance", **text_style(10))
    ax.set_ylabel("Share of branches unlike the noise-free tree's", **text_style(10))
    ax.set_ylim(bottom=0)
    ax.margins(x=0)
    ax.legend(frameon=False, prop={"family": font, "size": 10})
    ax.tick_params(color=MUTED, labelsize=9, labelfontfamily=font[0])
    ax.spines[["top", "right"]].set_visible(False)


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
