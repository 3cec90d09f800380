"""A document as all three writers see it: headings, paragraphs and tables of text that may be italic or bold."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple, TypeAlias


class Span(NamedTuple):
    """Text in one style. It is never markup."""

    text: str
    italic: bool = False
    bold: bool = False


Line: TypeAlias = tuple[Span, ...]
Piece: TypeAlias = str | Span | Line


class Heading(NamedTuple):
    """`level` is 1, 2 or 3."""

    level: int
    text: str


class Paragraph(NamedTuple):
    text: Line


class HangingParagraph(NamedTuple):
    """A law or an etymology: a paragraph in which all but the very first line is indented."""

    lines: Sequence[Line]


class Table(NamedTuple):
    """The first column names the rows. A table that is too wide for the page is cut into parts that each repeat it."""

    header: Sequence[str]
    rows: Sequence[Sequence[Line]]


Block: TypeAlias = Heading | Paragraph | HangingParagraph | Table


class Document(NamedTuple):
    """What `render` writes as Word, LaTeX or Markdown."""

    title: str
    blocks: Sequence[Block]


def line(*pieces: Piece) -> Line:
    """The pieces in a row, with neighbours of one style as one span."""
    spans: list[Span] = []
    for piece in pieces:
        spans += [Span(piece)] if isinstance(piece, str) else [piece] if isinstance(piece, Span) else piece
    runs = groupby((span for span in spans if span.text), lambda span: (span.italic, span.bold))
    return tuple(Span("".join(span.text for span in run), *style) for style, run in runs)


def joined(separator: str, pieces: Iterable[Piece]) -> Line:
    """Like `str.join`."""
    return line(*[one for piece in pieces for one in (separator, piece)][1:])
