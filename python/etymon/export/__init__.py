"""Results for a paper, as Word, LaTeX or Markdown: `document_of` composes a `Document`, and `render` writes it."""

from etymon.export.composing import PARTS, document_of
from etymon.export.document import Document
from etymon.export.writing import FORMATS, render, write_document

__all__ = ["FORMATS", "PARTS", "Document", "document_of", "render", "write_document"]
