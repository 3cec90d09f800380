"""Words as a linguist cites them: in italics, a reconstruction with an asterisk, and the gloss in single quotes."""

from collections.abc import Container, Sequence

from etymon.export.document import Line, Piece, Span, joined, line
from etymon.tasks.reconstruct import ProtoLanguage
from etymon.wordlist import Word

_BREAKS = {"+": "-", "_": " "}


def form(sounds: Sequence[str], mark: str = "") -> Span:
    """`mark` is ``*`` for a reconstruction, or ``†`` for what would be expected and is not found."""
    return Span(mark + "".join(map(_BREAKS.get, sounds, sounds)) if sounds else "∅", italic=True)


def cited(word: Word, starred: Container[str]) -> Span:
    """The morphemes that are not in the word's cognate set stand in parentheses."""
    sounds = word.form.segments
    before, after = (("(", *rest, ")") if rest else () for rest in (sounds[: word.start], sounds[word.stop :]))
    return form(
        [*before, *word.segments, *after], "*" * (word.form.language in starred or word.form.text.startswith("*"))
    )


def starred_in(family: ProtoLanguage) -> set[str]:
    """The nodes and languages whose words are reconstructions."""
    nodes = set(map(family.tree.name, family.tree.preorder))
    return nodes.difference(family.wordlist.languages).union(family.wordlist.proto_languages)


def gloss(text: str) -> str:
    """With the space before it."""
    return f" ‘{text.strip()}’" * bool(text.strip())


def some(pieces: Sequence[Piece], total: int, separator: str = "; ") -> Line:
    """The first of `total` things, and how many more there are."""
    return line(joined(separator, pieces), f"{separator}and {total - len(pieces):,} more" * (total > len(pieces)))


def counted(number: int, noun: str) -> str:
    """Such as ``1 set`` and ``1,200 sets``."""
    return f"{number:,} {noun}" + "s" * (number != 1)


def numbered(number: int, rule: str, *remarks: str) -> Line:
    """The first line of a change or a law."""
    return line(Span(f"({number}) {rule}", bold=True), f" – {'; '.join(filter(None, remarks))}.")
