"""A document as Markdown, with the tables of GitHub and Pandoc."""

import re
from collections.abc import Iterator, Sequence

from etymon.export.document import Block, Document, HangingParagraph, Heading, Line, Paragraph, Table
from etymon.export.text import fitted, printable

# What CommonMark, GitHub or Pandoc would take for markup, a link, a formula or a citation.
_MARKUP = re.compile(r"[\\`*\[\]<|~&#$^@]|(?<! )_|_(?! )|:(?=\S)|(?<=[wW]{3})\.|\{(?=[.#:\\]|[^}]*=)|(?<=-)-")
_BLOCK_START = re.compile(r"^(\w+(?=[.)](?: |$))|(?=[-+=>:%(_]))")


def markdown(document: Document) -> bytes:
    """In UTF-8."""
    parts = [f"# {_escaped(document.title)}", *(part for block in document.blocks for part in _block(block))]
    return ("\n\n".join(parts) + "\n").encode()


def _block(block: Block) -> Iterator[str]:
    match block:
        case Heading(level, text):
            yield f"{'#' * (level + 1)} {_escaped(text)}"
        case Paragraph(text):
            yield _lines([text])
        case HangingParagraph(lines):
            yield _lines(lines)
        case Table():
            for (header, rows), _ in fitted(block):
                cells = [map(_line, row) for row in rows]
                yield "\n".join(
                    f"| {' | '.join(row)} |" for row in [map(_escaped, header), ["---"] * len(header), *cells]
                )


def _lines(lines: Sequence[Line]) -> str:
    return "\\\n".join(_BLOCK_START.sub(r"\1\\", _line(own).strip()) for own in lines)


def _line(spans: Line) -> str:
    parts = []
    for text, italic, bold in spans:
        mark = "*" * (italic + 2 * bold)
        parts.append(mark + _escaped(text).strip() + mark if mark and text.strip() else _escaped(text))
    return "".join(parts)


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text))
