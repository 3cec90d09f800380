"""The results of `evaluate`, as dots on one line for each language pair or measure."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import cycle
from typing import Literal, TypeAlias

from matplotlib.axes import Axes

from etymon.errors import known
from etymon.phylo import NoiseExperiment
from etymon.plot.experiments import noise
from etymon.plot.figures import ACCENT, CONTRAST, MUTED, label, new_axes, text_style
from etymon.tasks.evaluate import GoldScores
from etymon.thesis import CodeLengths, Imputation
from etymon.thesis.trials import MODELS

ImputationMeasure: TypeAlias = Literal["ned", "nfed", "exact", "bits_per_pair"]
Evaluation: TypeAlias = CodeLengths | Imputation | GoldScores | NoiseExperiment
Dots: TypeAlias = Mapping[str, Mapping[str, float]]
"""Line to series to value."""

_MEASURES = {
    "ned": "Normalised edit distance of the guesses (less is better)",
    "nfed": "Normalised feature edit distance of the guesses (less is better)",
    "exact": "Share of words guessed exactly",
    "bits_per_pair": "Bits for a held-out word pair (less is better)",
}
_MARKS = (("#d9a21b", "v"), ("#5b9a55", "D"), (ACCENT, "s"), (CONTRAST, "o"), ("#7b5aa6", "P"), (MUTED, "^"))
_FIXED_MARKS = dict(zip((*MODELS, "family"), _MARKS, strict=False))
_FIXED_MARKS |= {"gzip": (MUTED, "+"), "bzip2": (MUTED, "x"), "xz": (MUTED, "|")}


def evaluation_figure(result: Evaluation, measure: ImputationMeasure = "ned") -> Axes:
    """Draw any of the results on new axes of a fitting size."""
    if isinstance(result, NoiseExperiment):
        noise(result, ax := new_axes())
        return ax
    ax = new_axes(*evaluation_size(result))
    if isinstance(result, CodeLengths):
        code_lengths(result, ax)
    elif isinstance(result, Imputation):
        imputation(result, ax, measure=measure)
    else:
        gold_scores(result, ax)
    return ax


def evaluation_size(result: CodeLengths | Imputation | GoldScores) -> tuple[float, float]:
    """The width and height in inches at which every line is readable."""
    if isinstance(result, GoldScores):
        lines = len(result.scored) if result.subject == "language" else len(result.scored[0].measures)
    else:
        lines = len({(pair.source, pair.target) for pair in result.pairs})
    return 7.5, 1.2 + 0.28 * lines


def code_lengths(lengths: CodeLengths, ax: Axes) -> None:
    """Draw each model's and compressor's bits for a sound, which unlike the totals compare across language pairs."""
    dots = {f"{p.source} : {p.target}": {name: bits / p.sounds for name, bits in p.bits.items()} for p in lengths.pairs}
    _draw(dots, "Bits for each sound of the word pairs (less is better)", ax)


def imputation(result: Imputation, ax: Axes, *, measure: ImputationMeasure = "ned") -> None:
    """Draw one measure of each model on each language pair."""
    title = _MEASURES[known(measure, _MEASURES, "measure")]
    dots: dict[str, dict[str, float]] = defaultdict(dict)
    for pair in result.pairs:
        dots[f"{pair.source} : {pair.target}"][pair.model] = getattr(pair, measure)
    _draw(dots, title, ax)


def gold_scores(scores: GoldScores, ax: Axes) -> None:
    """Draw the measures that are shares: those of each language, or each measure of all methods."""
    if scores.subject == "language":
        dots = {row.name: {name: row.measures[name] for name in ("exact", "ned", "nfed")} for row in scores.scored}
    else:
        dots = {name: {row.name: row.measures[name] for row in scores.scored} for name in scores.scored[0].measures}
    _draw(dots, "Score against the gold data", ax)


def _draw(dots: Dots, title: str, ax: Axes) -> None:
    series = list(next(iter(dots.values())))
    marks = []
    for k, (name, spare) in enumerate(zip(series, cycle(_MARKS[2:]))):
        colour, marker = _FIXED_MARKS.get(name, spare)
        shift = 0.07 * (k - (len(series) - 1) / 2)  # so that equal values do not hide each other
        values, lines = [values[name] for values in dots.values()], [line + shift for line in range(len(dots))]
        marks += ax.plot(values, lines, marker, color=colour, markersize=5.5, clip_on=False)
    ax.set_yticks(range(len(dots)), [label(name) for name in dots], va="center", **text_style())
    ax.set_ylim(len(dots) - 0.5, -0.5)
    ax.set_xlabel(title, **text_style(10))
    legend = ax.legend(
        marks,
        [f" {label(name)}" for name in series],
        loc="lower center",
        bbox_to_anchor=(0.5, 1),
        ncols=len(series),
        frameon=False,
        handletextpad=0,
        columnspacing=0.6,
    )
    for text in legend.get_texts():
        text.update(text_style())
    ax.grid(axis="y", color="#e3e5e8")
    ax.tick_params(axis="x", color=MUTED, labelsize=9, labelfontfamily=text_style()["fontfamily"][0])
    ax.tick_params(axis="y", length=0)
    ax.spines[["top", "right", "left"]].set_visible(False)
