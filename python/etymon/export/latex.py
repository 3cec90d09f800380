"""A document for XeLaTeX or LuaLaTeX."""

import re
from collections.abc import Iterator, Sequence

import regex

from etymon.export.document import Block, Document, HangingParagraph, Heading, Line, Paragraph, Table
from etymon.export.text import PADDING, TEXT_POINTS, fitted, printable

_PREAMBLE = r"""% !TeX program = xelatex
% Compile with XeLaTeX or LuaLaTeX. pdfLaTeX cannot set the phonetic letters.
\documentclass[10pt,a4paper]{article}
\usepackage[textwidth=<text>pt,vmargin=24mm]{geometry}
\usepackage{fontspec,array,booktabs,longtable}

% The first of these fonts that is installed is used. With ss05, an italic a differs from the IPA's script a.
\defaultfontfeatures[\rmfamily]{Ligatures=NoCommon}
\newif\iffontfound
\newcommand\tryfont[2][]{\iffontfound\else\IfFontExistsTF{#2}{\setmainfont{#2}[#1]\global\fontfoundtrue}{}\fi}
\tryfont[RawFeature=+ss05]{Charis SIL}\tryfont[RawFeature=+ss05]{Gentium Plus}\tryfont[RawFeature=+ss05]{Charis}
\tryfont{Noto Serif}\tryfont{Times New Roman}\tryfont{DejaVu Serif}

% Text that this font may lack comes from the first of these that has its first letter. A letter in none is an error.
\newcommand\sparefonts{}
\newcommand\sparefont[2]{\IfFontExistsTF{#2}{\newfontfamily#1{#2}[Scale=MatchUppercase]%
  \expandafter\def\expandafter\sparefonts\expandafter{\sparefonts\iffontchar\font\wanted\else#1\fi}}{}}
\newcommand\rare[2]{{\def\wanted{"#1 }\sparefonts#2}}
<spare>\tracinglostchars=3

\newcommand\entry[1]{\par\smallskip{\raggedright\hangindent=1.5em\noindent#1\par}}
\newcolumntype{L}[1]{>{\raggedright\arraybackslash}p{#1}}
\setlength\tabcolsep{<padding>pt}
\renewcommand\arraystretch{1.1}
\setlength\LTleft{0pt}
\setlength\parindent{0pt}
\setlength\parskip{2pt}
\setlength\emergencystretch{3em}
\setcounter{secnumdepth}{0}
\frenchspacing
""".replace("<text>", str(TEXT_POINTS)).replace("<padding>", str(PADDING))
_SPARE_FONTS = ("DejaVu Sans", "Noto Serif", "Times New Roman", "Noto Serif CJK SC", "Microsoft YaHei", "Songti SC")
_KEPT_ROWS = 4  # no page ends within this many rows of the top or the foot of a table
_SECTIONS = ("section", "subsection", "subsubsection")

_ESCAPES = {
    **{character: "\\" + character for character in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "`": r"\textasciigrave{}",
    "\u00a0": "~",
}
_SPECIAL = re.compile("|".join(map(re.escape, _ESCAPES)))
# Outside the Latin, phonetic and Cyrillic letters, their marks, and common punctuation.
_RARE = "[^\x00-\u036f\u0400-\u045f\u1d00-\u1eff\u2010-\u2026\u2070-\u209c]"
_RARE_RUN = regex.compile(rf"(?={_RARE})(?:\p{{Greek}}\p{{M}}*|(?:(?={_RARE})\p{{L}}\p{{M}}*)+|\P{{M}}\p{{M}}*)")
_IN_NAME = re.compile(r"(?<=\S)_(?=\S)")  # a line may end here
_IN_CELL, _IN_TEXT = 10, 24  # the letters after which a longer word may be broken


def latex(document: Document) -> bytes:
    """In UTF-8."""
    title = rf"\begin{{center}}\LARGE {_escaped(document.title)}\end{{center}}"
    body = "\n\n".join([title, *(part for block in document.blocks for part in _block(block))])
    spare = [rf"\sparefont\spare{chr(ord('A') + k)}{{{name}}}" + "\n" for k, name in enumerate(_SPARE_FONTS)]
    preamble = _PREAMBLE.replace("<spare>", "".join(spare) * (r"\rare{" in body))
    return f"{preamble}\n\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n".encode()


def _block(block: Block) -> Iterator[str]:
    match block:
        case Heading(level, text):
            yield rf"\{_SECTIONS[level - 1]}*{{{_escaped(text)}}}"
        case Paragraph(text):
            yield _line(text)
        case HangingParagraph(lines):
            yield r"\entry{" + "\\newline\n".join(map(_line, lines)) + "}"
        case Table():
            yield from ("\n".join(_table(*part)) for part in fitted(block))


def _table(table: Table, widths: Sequence[int]) -> Iterator[str]:
    """Each cell is in braces, so that none is taken for an option of the line before it."""
    yield rf"{{\small\begin{{longtable}}{{{''.join(f'L{{{width}pt}}' for width in widths)}}}"
    yield r"\toprule"
    yield " & ".join(f"{{{_escaped(name, _IN_CELL)}}}" for name in table.header) + r" \\"
    yield from (r"\midrule\endhead", r"\bottomrule\endfoot")
    for k, row in enumerate(table.rows, 1):
        together = k < _KEPT_ROWS or 0 < len(table.rows) - k < _KEPT_ROWS
        yield " & ".join(f"{{{_line(cell, _IN_CELL)}}}" for cell in row) + r" \\" + "*" * together
    yield r"\end{longtable}}"


def _line(spans: Line, letters: int = _IN_TEXT) -> str:
    parts = []
    for text, italic, bold in spans:
        part = _escaped(text, letters)
        part = rf"\textit{{{part}}}" if italic else part
        parts.append(rf"\textbf{{{part}}}" if bold else part)
    return "".join(parts)


def _escaped(text: str, letters: int = _IN_TEXT) -> str:
    text = printable(text)
    if len(text) > letters:
        text = regex.sub(rf"(?:(?![\s_])\X){{{letters}}}(?=[^\s_]{{3}})", "\\g<0>\n", text)
    text = _SPECIAL.sub(lambda match: _ESCAPES[match[0]], _IN_NAME.sub("_\n", text))
    if not text.isascii():
        text = _RARE_RUN.sub(lambda match: rf"\rare{{{ord(match[0][0]):X}}}{{{match[0]}}}", text)
    return text.replace("\n", r"\allowbreak{}")
