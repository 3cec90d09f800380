"""The free text of a StarLing field: words, dialect tags, glosses, notes, markup and question marks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from etymon.io.wordlists.cells import CellWord, Piece, pieces, tidy

_LINK = re.compile(r"\\X<[^<>]*>")
_RAISED_DOT = re.compile(r"\\H[.·]\\h")
_MARKUP = re.compile(r"\\[A-Za-z]?")
_NOT_COGNATE = re.compile(r"\|([^|]*)\|")
_SENSES = re.compile(r"(?<!\S)(?:\d+[.)]?|I{1,3}|IV)(?!\S)")
_PROSE = frozenset(
    re.findall(
        r"\w+",
        "the of from with this that which not also see perhaps probably possibly rather borrowed borrowing loan "
        "loanword attested because und nicht aus auch oder ist wohl vielleicht entlehnt или также возможно вероятно",
    )
)
_TAG = re.compile(r"[^\W\d_][\w\-]{0,11}\.?")


@dataclass(slots=True)
class FieldWord(CellWord):
    """A word of a field. `tag` is what its brackets say of dialects, such as ``S P``."""

    tag: str = ""

    def dialects(self, *, apart: bool) -> list[str]:
        """A word counts once for each dialect of ``(S P)``. ``(MK, KB)`` may name sources, so it counts once."""
        names = [name.rstrip(".") for name in self.tag.replace(",", " ").split()]
        return list(dict.fromkeys(names)) if names and (apart or "," not in self.tag) else [", ".join(names)]


def plain_text(field: str) -> str:
    """Text without markup. Raised letters stay; a raised dot, which marks stress, goes."""
    return _MARKUP.sub("", _RAISED_DOT.sub("", _LINK.sub("", field)))


def parse_field(field: str, indexes: Iterator[str]) -> list[FieldWord]:
    """The words of a field. A question mark at its end doubts them all, with the next of `indexes`."""
    text = _NOT_COGNATE.sub(r"[\1]", plain_text(field)).replace("|", "").strip()
    doubted = text.rstrip(" .;").endswith(("(?)", "?"))
    parser = _FieldParser()
    for piece in pieces(text):
        parser.take(piece)
    parser.close()
    words = [reflex for reflex in parser.reflexes if reflex.text]
    if doubted and words and (len(words) == 1 or not parser.unclosed):
        mark = next(indexes) if len(words) > 1 or len(words[0].dialects(apart=True)) > 1 else "?"
        for word in words:
            word.doubt = mark
    return parser.reflexes


class _FieldParser:
    """A tag or a gloss covers the words before it, back to the last that has one."""

    def __init__(self) -> None:
        self.reflexes: list[FieldWord] = []
        self.current = FieldWord()
        self.complete = False  # a gloss or a bracket of its own has followed the current word
        self.unclosed = False  # the field so far ends in an open quotation or bracket

    def take(self, piece: Piece) -> None:
        current = self.current
        self.unclosed = piece.kind == "stray"
        if piece.kind == "comma":
            self.close()
        elif piece.kind in ("text", "mark"):
            self._take_text(piece.text)
        elif piece.kind == "gloss":
            self.close(only_words=True)
            self._cover_with_gloss(piece.text)
        elif piece.text == "?":
            (self._last() if self.complete else current).doubt = "?"
        elif piece.kind == "bracket" and current.text[-1:].strip() and not _is_tag(piece.text):
            current.remarks.append(piece.raw)  # an optional sound, or the part of a compound that is not cognate
        elif piece.kind == "bracket" and piece.raw[0] == "(" and _is_tag(piece.text):
            self.close(only_words=True)
            self._cover_with_tag(piece)
        else:
            self.close(only_words=True)
            owner = self._last() if self.complete else self.current
            owner.remarks.append(piece.raw)
            if piece.kind == "stray":
                owner.warning = f"{piece.raw.strip()!r} has an unmatched bracket or quotation mark, and is set aside"

    def _take_text(self, text: str) -> None:
        text = _SENSES.sub("", text)
        if self.complete and not text.strip(" .:?"):
            if "?" in text:
                self._last().doubt = "?"
        else:
            self.current.text += text.lstrip(" .:") if self.complete else text
            self.complete = False

    def _last(self) -> FieldWord:
        return self.reflexes[-1]

    def close(self, *, only_words: bool = False) -> None:
        """End the current word. With `only_words`, a leading question mark or remark waits for its word."""
        current = self.current
        if only_words and not current.text.strip(" ?*.:"):
            return
        tidy(current)
        current.text = current.text.rstrip(".:")
        if _is_prose(current.text):
            current.warning = f"{current.text!r} is read as a remark, and is set aside"
            current.remarks.append(current.text)
            current.text = ""
        elif " " in current.text and not current.warning:
            current.warning = f"{current.text!r} is read as a word; if it is a remark, put it in brackets"
        if current.text or current.remarks:
            self.reflexes.append(current)
        self.current = FieldWord()
        self.complete = only_words and bool(current.text or current.remarks)

    def _cover_with_gloss(self, gloss: str) -> None:
        for reflex in reversed(self.reflexes):
            if reflex.gloss:
                break
            reflex.gloss = gloss if self.complete else ""

    def _cover_with_tag(self, piece: Piece) -> None:
        if not self.complete:  # the tag stands before its word, or beside a further gloss
            self.current.tag = piece.text
        elif self._last().tag:
            self._last().remarks.append(piece.raw)
        else:
            self._last().tag = piece.text
            for reflex in reversed(self.reflexes[:-1]):
                if reflex.tag or reflex.gloss:
                    break
                reflex.tag = piece.text


def _is_prose(text: str) -> bool:
    """Whether text is a sentence: too long for a phrase, or with the small words of English, German or Russian."""
    words = text.lower().split()
    small = sum(word in _PROSE for word in words)
    return len(words) > 5 or (len(words) > 2 and small > 0) or small > 1


def _is_tag(text: str) -> bool:
    names = text.replace(",", " ").split()
    return bool(names) and all(name[0].isupper() and _TAG.fullmatch(name) for name in names)
