"""What all pictures share: colours, fonts for users' text, and saving as SVG, PDF or PNG."""

import io
import logging
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.textpath import text_to_path

from etymon.errors import known
from etymon.io.output import PathLike, write_file

INK, MUTED, ACCENT, CONTRAST = "#22262b", "#7a828c", "#1f6f8b", "#c8553d"
LABEL_POINTS = 9.0

_FONTS = ("Charis SIL", "Doulos SIL", "Gentium Plus", "DejaVu Sans", "Noto Sans", "Noto Sans CJK SC")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")
_LONGEST_LABEL, _MEASURED_LABELS = 48, 30
_UNDATED: dict[str, dict[str, None]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
_PNG_DPI, _PNG_PIXELS = 200, 40e6


@cache
def _installed_fonts() -> list[str]:
    installed = {font.name for font in fontManager.ttflist}
    return [name for name in _FONTS if name in installed]


def text_style(size: float = LABEL_POINTS, color: str = INK) -> dict[str, Any]:
    """Keywords for any call that draws users' text: fonts with phonetic letters, and no mathtext or TeX."""
    return {"fontfamily": _installed_fonts(), "fontsize": size, "color": color, "parse_math": False, "usetex": False}


def label(text: str) -> str:
    """Users' text on one line of bounded length, without the control characters that SVG forbids."""
    text = _CONTROL.sub(" ", text)
    return text if len(text) <= _LONGEST_LABEL else f"{text[: _LONGEST_LABEL - 13]}…{text[-12:]}"


def label_inches(names: Sequence[str], size: float = LABEL_POINTS) -> float:
    """The width of the widest label and a little space."""
    font = FontProperties(family=_installed_fonts(), size=size)
    longest = sorted(map(label, names), key=len)[-_MEASURED_LABELS:]
    with _without_font_warnings():
        points = max(text_to_path.get_text_width_height_descent(text, font, ismath=False)[0] for text in longest)
    return (1.03 * points + size) / 72


def inches(ax: Axes) -> tuple[float, float]:
    """The width and height of the axes, before the figure's layout widens them."""
    return ax.bbox.width / ax.figure.dpi, ax.bbox.height / ax.figure.dpi


def bare_inches(ax: Axes) -> tuple[float, float]:
    """The width and height of axes without ticks, which a figure's layout spreads over its margins."""
    (width, height), figure = inches(ax), ax.figure.figure
    if not isinstance(figure, Figure) or figure.get_layout_engine() is None:
        return width, height
    margins = figure.subplotpars
    return 0.98 * width / (margins.right - margins.left), 0.98 * height / (margins.top - margins.bottom)


def new_axes(width: float = 7.0, height: float = 4.5) -> Axes:
    """The axes of a new figure of this size in inches. It needs no display and leaves pyplot's state alone."""
    return Figure(figsize=(width, height), layout="constrained").add_subplot()


def picture_format(path: PathLike) -> str:
    """The format that a file's name asks for. Call it before long work, to fail early."""
    return known(Path(path).suffix.lower(), [f".{name}" for name in _UNDATED], "picture format", path)[1:]


def save(ax: Axes, path: PathLike, *, inputs: Iterable[PathLike] = ()) -> None:
    """Write the figure of `ax` as SVG, PDF or PNG, by the file's name. The same figure gives the same bytes."""
    write_file(path, _render(ax, picture_format(path)), inputs=inputs)


@contextmanager
def _without_font_warnings() -> Iterator[None]:
    """A letter that no font has is drawn as a box, which says as much; a PDF needs none of the tables dropped."""
    subsetting = logging.getLogger("fontTools.subset")
    level = subsetting.level
    subsetting.setLevel(logging.ERROR)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing from")
            yield
    finally:
        subsetting.setLevel(level)


def _render(ax: Axes, form: str) -> bytes:
    figure, buffer = ax.figure.figure, io.BytesIO()
    assert isinstance(figure, Figure)
    width, height = figure.get_size_inches()
    dpi = min(_PNG_DPI, (_PNG_PIXELS / (width * height)) ** 0.5, 30_000 / max(width, height))
    with matplotlib.rc_context({"svg.hashsalt": "etymon", "pdf.fonttype": 42}), _without_font_warnings():
        figure.savefig(buffer, format=form, dpi=dpi, metadata=_UNDATED[form], facecolor="white")
    return buffer.getvalue()
