"""The syntax of a cell: several words, question marks, remarks in brackets and glosses in quotation marks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from etymon.phonetics.segmentation import is_vowel

MAX_CELL_LENGTH = 20_000
"""In characters."""

BLANK_WORDS = frozenset(("Ø", "NA", "NULL", "NaN", "unattested"))
"""The cells of letters alone that say that there is no word."""

_CLOSERS = {"(": ")", "[": "]", "{": "}", "（": "）"}
_BRACKET = re.compile(r"[()\[\]{}（）]")
_DOUBLE_QUOTED = r"""["“„«][^"“”»]*["“”»]?"""
# An apostrophe is also a letter, so single quotes must stand at the edges of words.
SINGLE_QUOTED = r"""(?<![^\s,;])['‘‚](?=\S)(?:(?!\s['‘‚]).){1,300}?(?<=\S)['’‘](?![^\s,;.)(?])"""
_MARK = r"(?<![^\s,;])\?[a-z]\d*(?![^\s,;])"
_PIECES = rf"(?P<bracket>[(\[{{（])|(?P<stray>[)\]}}）])|(?P<mark>{_MARK})"
_PIECE = {
    False: re.compile(
        rf"{_PIECES}|(?P<gloss>{_DOUBLE_QUOTED}|{SINGLE_QUOTED})|(?P<comma>[,;~/\n，；∼]|(?<= )\|+(?= ))"
    ),
    True: re.compile(rf"{_PIECES}|(?P<gloss>{_DOUBLE_QUOTED})|(?P<comma>[,;\n]|(?<!\S)[~/∼](?!\S))"),
}
_SYNTAX = re.compile(r"""[()\[\]{}（）"“„«,;~/\n，；∼?*<>.#:'‘‚†‡=⟨|\U000f0000-\U000f007f]""")
_PLAIN_WORD = r"[^\W\d_][\w\u0300-\u036f\-]*"
_PLAIN_LIST = re.compile(rf"{_PLAIN_WORD}(?:(?:, | ~ ){_PLAIN_WORD})+")  # the commonest cell that is no bare word
_DOUBT = re.compile(r"\?+([a-z]\d*)?")
_ATTACHED_INDEX = re.compile(r"(?<=\S)\?[a-z]\d*$")
_ENCLOSED = re.compile(r"(?<![^\s,;])/([^/,;\s](?:[^/,;]*[^/,;\s])?)/(?![^\s,;])")
_SPELLED = re.compile(r"(?<![^\s,;])[<⟨]([^<>⟨⟩\s][^<>⟨⟩]*)[>⟩]")
_OR = re.compile(r"^(\S{2,}) or (?=\S{2,}$)")
_LABEL = re.compile(r"[†‡=]+ ?(?=\w)")
_ABBREVIATION = re.compile(r"(?<!\S)[^\W\d]+\.(?!\S)")
_NO_WORD = re.compile(
    r"[\s\-‐‑–—−_.…*#]*|∅|N/A|n/a|#N/A|(?i:n\.[ad]\.|[\[(](missing|unknown|unattested|n/a)[\])]|[\[(]?("
    r"no (data|word|form|term|entry|cognate|equivalent)|"
    r"(form |word )?not (attested|found|known|recorded|elicited|available|applicable|reconstruct[ai]ble))[\])]?)"
)
_TONE = "0-9⁰¹²³⁴-⁹₀-₉˥-˩"
_INFIX = re.compile(r"(?<=[^\s,;/~])[<⟨](\w{1,4})[>⟩]|[<⟨](\w{1,4})[>⟩](?=\w)")
_COPY = re.compile(r"(?<![^\s,;/\-+=*])([^\s,;/~∼\-=*]+)[~∼]([^\s,;/~∼]+)")
# After a tone, a slash gives its category or another tone; before a tone, another sound for one letter.
_AFTER_TONE = re.compile(rf"(?<=[{_TONE}])/(?:[A-D][12]?(?![^\W\d])|[{_TONE}]+)|/[ᴴᴸᴹᶫ]")
_BEFORE_TONE = re.compile(
    rf"(?<=[^\s{_TONE}])/[^\W{_TONE}][\u0300-\u036fʰʲʷː]*(?=[^\s,;/{_TONE}]{{0,3}}(?![0-9])[{_TONE}])"
)
_AS_LETTERS = {code: 0xF0000 + code for code in range(33, 127)}  # in a plane for private use
_AS_WRITTEN = {private: code for code, private in _AS_LETTERS.items()}


class Piece(NamedTuple):
    """A stretch of a cell. `text` lacks the brackets or quotes, `raw` has them."""

    kind: Literal["text", "bracket", "gloss", "comma", "mark", "stray"]
    text: str
    raw: str


@dataclass(slots=True)
class CellWord:
    """One word of a cell, with what was said about it."""

    text: str = ""
    doubt: str = ""
    gloss: str = ""
    remarks: list[str] = field(default_factory=list)
    warning: str = ""
    reconstructed: bool = False

    @property
    def written(self) -> str:
        """The word with its asterisk, if it had one."""
        return "*" * self.reconstructed + self.text


def is_blank(cell: str) -> bool:
    """Whether a cell says that there is no word."""
    return cell in BLANK_WORDS or _NO_WORD.fullmatch(cell) is not None


def is_plain(cell: str) -> bool:
    """Whether a cell is a bare word, or nothing."""
    return _SYNTAX.search(cell) is None and " or " not in cell


def as_letters(text: str) -> str:
    """The text in a disguise in which `parse_cell` takes none of it for punctuation. Its entries have it as it was."""
    return text.translate(_AS_LETTERS)


def pieces(cell: str, segmented: bool = False) -> Iterator[Piece]:
    """Cut a cell at its punctuation. A bracket that is never closed takes the rest of the cell, as a ``stray``."""
    position = 0
    while match := _PIECE[segmented].search(cell, position):
        if text := cell[position : match.start()]:
            yield Piece("text", text, text)
        raw, position = match[0], match.end()
        if match.lastgroup == "bracket":
            position = _bracket_end(cell, match.start())
            if position < 0:
                yield Piece("stray", "", cell[match.start() :])
                return
            yield Piece("bracket", cell[match.end() : position - 1].strip(), cell[match.start() : position])
        elif match.lastgroup == "gloss":
            closed = len(raw) > 1 and raw[-1] in "\"“”»'’‘"
            yield Piece("gloss", raw[1:-1].strip(), raw) if closed else Piece("stray", "", raw)
        elif match.lastgroup == "mark":
            yield Piece("mark", raw, raw)
        else:
            yield Piece("comma" if match.lastgroup == "comma" else "stray", "", raw)
    if text := cell[position:]:
        yield Piece("text", text, text)


def _bracket_end(cell: str, start: int) -> int:
    depth = 0
    for bracket in _BRACKET.finditer(cell, start):
        depth += 1 if bracket[0] in _CLOSERS else -1
        if not depth:
            return bracket.end()
    return -1


def parse_cell(cell: str, segmented: bool = False) -> list[CellWord]:
    """The entries of a cell, in order. One without text is a lone ``?``, or remarks that belong to no word."""
    if is_blank(cell):
        return []
    if is_plain(cell):
        return [CellWord(cell)]
    if not segmented and _PLAIN_LIST.fullmatch(cell):
        return [CellWord(word) for word in cell.replace(" ~ ", ", ").split(", ") if not is_blank(word)]
    groups: list[list[Piece]] = [[]]
    if not segmented:
        cell = _with_inner_marks(_OR.sub(r"\1, ", cell))
    for piece in pieces(_ENCLOSED.sub(r"[\1]", cell), segmented):
        if piece.kind == "comma":
            groups.append([])
        else:
            groups[-1].append(piece)
    entries = [_entry(group, segmented) for group in groups]
    for entry in entries[1:]:
        if not segmented and re.fullmatch(r"-\w{1,3}", entry.text) and re.match(r"\w", entries[0].text):
            entries[0].remarks.append(entry.text)  # the ending in "kolm, -e"
            entry.text = ""
    for entry in entries if max(cell) > "\U000f0000" else ():
        entry.text, entry.gloss = entry.text.translate(_AS_WRITTEN), entry.gloss.translate(_AS_WRITTEN)
        entry.remarks = [remark.translate(_AS_WRITTEN) for remark in entry.remarks]
    return [entry for entry in entries if entry.text or entry.doubt or entry.remarks or entry.gloss]


def _with_inner_marks(cell: str) -> str:
    """Rewrite the marks that do not end a word: infixes and copies become morphemes, and alternatives remarks."""
    if "<" in cell or "⟨" in cell:
        cell = _SPELLED.sub(r"[\1]", _INFIX.sub(lambda infix: f"+{infix[1]}+" if infix[1] else f"{infix[2]}+", cell))
    if "~" in cell or "∼" in cell:
        cell = _COPY.sub(lambda pair: f"{pair[1]}+{pair[2]}" if _is_copy(pair[1], pair[2]) else pair[0], cell)
    if "/" in cell and not _ENCLOSED.search(cell):
        cell = _BEFORE_TONE.sub(_other_sound, _AFTER_TONE.sub(r"(\g<0>)", cell))
    return cell


def _other_sound(slash: re.Match[str]) -> str:
    """A vowel may stand in for a vowel, and a consonant for a consonant. Otherwise the slash parts two words."""
    before = slash.string[: slash.start()].rstrip("ʰʲʷː")[-1:]
    return f"({slash[0]})" if is_vowel(before) == is_vowel(slash[0]) else slash[0]


def _is_copy(left: str, right: str) -> bool:
    """Whether ``left~right`` is reduplication. Variants such as ``kal~kala`` differ, and are about as long."""
    if left == right:
        return True
    start = re.sub(r"\+\w+\+", "", left)  # without its infix
    if len(start) <= 3 and len(right) >= len(start) + 3:
        return right.startswith(start) or len(start) == 1
    return len(right) <= 3 and len(left) >= len(right) + 3 and left.endswith(right)


def _entry(group: list[Piece], segmented: bool) -> CellWord:
    entry = CellWord()
    bare = not any(piece.kind == "text" and piece.text.strip(" ?*") for piece in group)
    for piece in group:
        if piece.kind == "text":
            entry.text += piece.text
        elif piece.kind in ("mark", "bracket") and _DOUBT.fullmatch(piece.text):
            if bare and piece.kind == "mark" and len([other for other in group if other.raw.strip()]) == 1:
                entry.text += piece.text  # "?a" alone is the doubtful word "a"
            else:
                entry.doubt = "?" + piece.text.lstrip("?")
        elif bare and piece.kind == "bracket" and piece.raw[0] == "[":  # [kala] is a transcription
            entry.text += piece.text
            bare = False
        elif bare and piece.kind == "gloss" and piece.raw[0] == "'":  # the apostrophes of 'ala' are letters
            entry.text += piece.raw
            bare = False
        elif piece.kind == "gloss":
            entry.gloss = f"{entry.gloss}; {piece.text}" if entry.gloss else piece.text
        else:
            entry.remarks.append(piece.raw)
            if piece.kind == "stray":
                entry.warning = f"{piece.raw.strip()!r} has an unmatched bracket or quotation mark, and is set aside"
    tidy(entry, segmented)
    return entry


def tidy(entry: CellWord, segmented: bool = False) -> None:
    """Take question marks, asterisks, labels such as "dial." and a derivation ("< kala") out of an entry's text."""
    text = " ".join(entry.text.split())
    if derivation := re.search(r"(?:^| )[<>] ", text):
        entry.remarks.append(text[derivation.start() :].strip())
        text = text[: derivation.start()]
    if not segmented and (label := _LABEL.match(text)):
        entry.remarks.append(label[0].strip())
        text = text[label.end() :]
    if not segmented and (rest := _ABBREVIATION.sub("", text).strip()):
        entry.remarks += _ABBREVIATION.findall(text)
        text = rest
    if not segmented and (index := _ATTACHED_INDEX.search(text.lstrip("?* "))):
        entry.doubt, text = index[0], text.removesuffix(index[0])
        entry.warning = f"{index[0]!r} after {text!r} is read as an indexed question mark; write ʔ for a glottal stop"
    word = re.sub(r"^[?*\s]+|(?<![?\s])[?\s]+$|(?<= )\*+", "", text)
    entry.reconstructed = text.lstrip("? ").startswith("*")
    if word.count("?") < text.count("?"):
        entry.doubt = entry.doubt or "?"
    entry.text = "" if is_blank(word) else word
