"""The bubble plot of a language pair's correspondences."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from etymon.models.pair import PairFit
from etymon.phonetics import SOUND_CLASSES, Transcription, describe
from etymon.plot.figures import ACCENT, CONTRAST, LABEL_POINTS, inches, label, text_style
from etymon.wordlist import GAP


def bubble_axes(columns: Sequence[tuple[str, str]], transcription: Transcription) -> tuple[list[str], list[str]]:
    """The source sounds by class, and each target sound under its commonest source, so regularity is a diagonal.

    `columns` are the different correspondences, the commonest first.
    """

    def by_class(sound: str) -> tuple[int, str, str]:
        phonetics = describe(sound, transcription)
        return len(SOUND_CLASSES) if sound == GAP else SOUND_CLASSES.index(phonetics.sound_class), phonetics.base, sound

    sources = sorted({source for source, _ in columns}, key=by_class)
    places: dict[str, int] = {}
    for source, target in columns:
        places.setdefault(target, len(sources) if target == GAP else sources.index(source))
    return sources, sorted(places, key=places.__getitem__)


def bubbles(fit: PairFit, ax: Axes) -> None:
    """Draw one circle for each correspondence, with an area in proportion to its count; gaps have their own colour."""
    entries, transcription = fit.correspondences, fit.model.alphabet.transcription
    sources, targets = bubble_axes([(entry.source, entry.target) for entry in entries], transcription)
    step = 0.85 * 72 * min(inches(ax)[0] / len(targets), inches(ax)[1] / len(sources))  # points from row to row
    ax.scatter(
        [targets.index(entry.target) for entry in entries],
        [sources.index(entry.source) for entry in entries],
        s=[(1.8 * step) ** 2 * entry.columns / entries[0].columns for entry in entries],
        c=[CONTRAST if GAP in (entry.source, entry.target) else ACCENT for entry in entries],
        alpha=0.75,
        linewidths=0,
    )
    style = text_style(min(LABEL_POINTS, step))
    ax.set_xticks(range(len(targets)), list(map(label, targets)), **style)
    ax.set_yticks(range(len(sources)), list(map(label, sources)), **style)
    ax.set_xlabel(label(fit.target), **text_style())
    ax.set_ylabel(label(fit.source), **text_style())
    ax.set(xlim=(-1, len(targets)), ylim=(len(sources), -1), frame_on=False, axisbelow=True)
    ax.tick_params(length=0)
    ax.grid(color="#eceef1", linewidth=0.6)
