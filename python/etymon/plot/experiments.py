"""The noise experiment, as in figure 13 of the thesis."""

import numpy as np
from matplotlib.axes import Axes

from etymon.phylo import NoiseExperiment
from etymon.plot.figures import ACCENT, CONTRAST, MUTED, text_style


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
