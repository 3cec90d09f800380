"""A document as a Word file. Forms, entries and table cells have styles of their own, to be changed all at once."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any
from unicodedata import normalize
from xml.sax.saxutils import escape

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_PARAGRAPH_ALIGNMENT
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Mm, Pt

from etymon.export.document import Block, Document, HangingParagraph, Heading, Line, Paragraph, Span, Table
from etymon.export.text import PADDING, TABLE_POINTS, TEXT_POINTS, fitted, printable

_FONT = "Times New Roman"  # Windows and macOS have it, with the IPA
_SLANTED_FONT = "Arial"  # likewise, and its italic a does not look like ɑ
_HEADINGS = {"Title": 18, "Heading 1": 14, "Heading 2": 12, "Heading 3": 10.5}
_DATE = datetime(2000, 1, 1)  # the same document gives the same bytes
_TWIPS = 20  # in a point
_PAGE_NUMBER = f'<w:fldSimple {nsdecls("w")} w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
_FORM_TEXT = re.compile(r'"Form"/>.*?<w:t [^>]*>([^<]*)')
_RULE = 'w:val="single" w:sz="6" w:color="000000"'


def word(document: Document) -> bytes:
    """The body is parsed as a whole, since python-docx takes a hundred times as long to add it run by run."""
    file = docx.Document()
    page = file.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = Pt((Mm(210).pt - TEXT_POINTS) / 2)
    blocks = "".join(part for block in document.blocks for part in _block(block))
    forms = "".join(_FORM_TEXT.findall(blocks))
    _set_styles(file.styles, _SLANTED_FONT if {"a", "ɑ"} <= set(normalize("NFD", forms)) else None)
    number = page.footer.paragraphs[0]
    number.alignment = WD_PARAGRAPH_ALIGNMENT.CENTER
    number.add_run().element.addnext(parse_xml(_PAGE_NUMBER))
    about = file.core_properties
    about.title, about.author, about.comments = printable(document.title)[:255], "", ""
    about.created = about.modified = _DATE

    title = _paragraph("Title", [(Span(document.title),)])
    body = parse_xml(f"<w:body {nsdecls('w')}>{title}{blocks}</w:body>")
    body.extend(file.element.body)  # the page's size, which comes last
    file.element.replace(file.element.body, body)

    saved, dated = io.BytesIO(), io.BytesIO()
    file.save(saved)
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(dated, "w") as target:
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name, _DATE.timetuple()[:6]), source.read(name), zipfile.ZIP_DEFLATED)
    return dated.getvalue()


def _set_styles(styles: Any, form_font: str | None) -> None:
    normal = styles["Normal"]
    normal.font.name, normal.font.size = _FONT, Pt(10.5)
    normal.paragraph_format.space_after, normal.paragraph_format.line_spacing = Pt(4), 1.05
    for name, points in _HEADINGS.items():
        style = styles[name]
        style.element.remove(style.element.rPr)  # the template's colours and fonts
        style.font.size, style.font.bold, style.paragraph_format.space_after = Pt(points), True, Pt(4)
    styles["Title"].element.remove(styles["Title"].element.pPr)  # a blue rule
    styles["Title"].paragraph_format.space_after = Pt(8)
    entry, cell = (styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH) for name in ("HangingParagraph", "Cell"))
    entry.base_style = cell.base_style = normal
    entry.paragraph_format.left_indent, entry.paragraph_format.first_line_indent = Pt(15), Pt(-15)
    cell.font.size = Pt(TABLE_POINTS)
    cell.paragraph_format.space_before = cell.paragraph_format.space_after = Pt(1.5)
    form = styles.add_style("Form", WD_STYLE_TYPE.CHARACTER)
    form.font.italic = form.font.no_proof = True
    form.font.name = form_font


def _block(block: Block) -> Iterator[str]:
    match block:
        case Heading(level, text):
            yield _paragraph(f"Heading{level}", [(Span(text),)])
        case Paragraph(text):
            yield _paragraph("Normal", [text])
        case HangingParagraph(lines):
            yield _paragraph("HangingParagraph", lines)
        case Table():
            for part in fitted(block):
                yield from _table(*part)
                yield _paragraph("Normal", [])  # or Word would join two tables


def _table(table: Table, points: Sequence[int]) -> Iterator[str]:
    widths = [_TWIPS * (width + 2 * PADDING) for width in points]
    margins = "".join(f'<w:{side} w:w="{_TWIPS * PADDING}" w:type="dxa"/>' for side in ("left", "right"))

    def row(cells: Sequence[Line], is_header: bool) -> str:
        rule = f"<w:tcBorders><w:bottom {_RULE}/></w:tcBorders>" * is_header
        texts = (
            f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{rule}</w:tcPr>{_paragraph("Cell", [cell])}</w:tc>'
            for cell, width in zip(cells, widths, strict=True)
        )
        return f"<w:tr><w:trPr><w:cantSplit/>{'<w:tblHeader/>' * is_header}</w:trPr>{''.join(texts)}</w:tr>"

    yield f'<w:tbl><w:tblPr><w:tblW w:w="{sum(widths)}" w:type="dxa"/>'
    yield f"<w:tblBorders><w:top {_RULE}/><w:bottom {_RULE}/></w:tblBorders>"
    yield f'<w:tblLayout w:type="fixed"/><w:tblCellMar>{margins}</w:tblCellMar></w:tblPr><w:tblGrid>'
    yield from (f'<w:gridCol w:w="{width}"/>' for width in widths)
    yield "</w:tblGrid>" + row([(Span(name),) for name in table.header], True)
    yield from (row(cells, False) for cells in table.rows)
    yield "</w:tbl>"


def _paragraph(style: str, lines: Sequence[Line]) -> str:
    runs = "<w:r><w:br/></w:r>".join("".join(map(_run, own)) for own in lines)
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{runs}</w:p>'


def _run(span: Span) -> str:
    style = '<w:rStyle w:val="Form"/>' * span.italic + "<w:b/>" * span.bold
    text = f'<w:t xml:space="preserve">{escape(printable(span.text))}</w:t>'
    return f"<w:r><w:rPr>{style}</w:rPr>{text}</w:r>" if style else f"<w:r>{text}</w:r>"
