"""The choice of a writer by the suffix, and the file."""

from collections.abc import Collection, Iterable
from pathlib import Path

from etymon.errors import InputError, known
from etymon.export.composing import Result, document_of
from etymon.export.document import Document
from etymon.export.latex import latex
from etymon.export.markdown import markdown
from etymon.io.output import PathLike, check_output, write_file

FORMATS = {
    ".docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    ".tex": "application/x-tex",
    ".md": "text/markdown",
}
"""The media type of each suffix."""


def render(document: Document, suffix: str) -> bytes:
    """The content of a file with this suffix of `FORMATS`. The same document gives the same bytes."""
    if known(suffix, FORMATS, "format of documents") == ".docx":
        from etymon.export.word import word

        return word(document)
    return latex(document) if suffix == ".tex" else markdown(document)


def write_document(
    result: Result,
    path: PathLike,
    *,
    parts: Collection[str] | None = None,
    starred: Collection[str] | None = None,
    inputs: Iterable[PathLike] = (),
) -> None:
    """Write a result as Word (``.docx``), LaTeX (``.tex``) or Markdown (``.md``). See `document_of`."""
    suffix = format_of(path)
    inputs = [*inputs, *(result.wordlist.files if hasattr(result, "wordlist") else ())]
    check_output(path, inputs)
    write_file(path, render(document_of(result, parts, starred=starred), suffix), inputs=inputs)


def format_of(path: PathLike) -> str:
    """The suffix of a document's name, as in `FORMATS`. Any other is refused."""
    if (suffix := Path(path).suffix.lower()) not in FORMATS:
        raise InputError("this is not the name of a document", "end it in .docx, .tex or .md", path)
    return suffix
