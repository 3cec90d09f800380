"""The header of a table with a language in each column: which row it is, and the second row that some have."""

from collections.abc import Sequence
from typing import NamedTuple

from etymon.errors import InputError
from etymon.io.layout.content import capitalised, filled, is_alphabetic, is_number, is_word, sample, share
from etymon.io.layout.meanings import is_meaning
from etymon.io.layout.names import ABOUT_LANGUAGES, LONG, WIDE, aspect_of, key, role_of, split_aspect
from etymon.io.layout.rectangle import Rectangle
from etymon.io.wordlists.context import Reading

_TOP = 40  # the rows among which the header is


class ColumnName(NamedTuple):
    """What the header says of a column: its whole name, and the language and the aspect of it that it names."""

    name: str
    language: str
    aspect: str


class Header(NamedTuple):
    """The place of the header's row, that of the first row under the header, and the heading of each column."""

    row: int
    end: int
    headings: list[ColumnName]


def find_header(table: Rectangle, stated: int | None) -> Header:
    """The header is the first row with several cells, unless one soon after it names the columns better."""
    rows = table.rows
    top = [k for k, row in enumerate(rows[:_TOP]) if sum(map(bool, row)) > 1] or [0]
    words = [cell for row in sample(rows[top[0] + 2 :], 20) for cell in filter(is_word, sample(row[1:], 20))]
    lower_case = capitalised(words) < 0.75
    best = top[0] if stated is None else stated
    for k in top[1:12] if stated is None else ():
        if _are_aspects(rows[best], rows[k]):
            break
        if _is_better(rows[k], rows[best], lower_case):
            best = k
        elif _is_titled(rows[best]):
            break
    names = [" ".join(name.split()) for name in rows[best]]
    for above in rows[:best]:  # a name may stand higher than those of the languages
        names = [name or other * bool(role_of(other, WIDE)) for name, other in zip(names, above, strict=True)]
    under = next((k for k in range(best + 1, len(rows)) if any(rows[k])), None)
    if under is None or not _are_aspects(rows[best], rows[under]):
        return Header(best, best + 1, [ColumnName(name, *split_aspect(name)) for name in names])
    headings, language = [], ""
    for name, part in zip(names, rows[under], strict=True):
        language = "" if role_of(name, WIDE) or role_of(name, LONG) == "language" else name or language
        if language and part and part != language:
            headings.append(ColumnName(f"{language} {part}", language, aspect_of(part) or "other"))
        else:
            headings.append(ColumnName(name or part, *split_aspect(name or part)))
    return Header(best, under + 1, headings)


def headless(line: int, reading: Reading) -> InputError:
    """The refusal of a table whose first row holds words."""
    remedy = f"add a header that names the columns; if this is the header, pass --header {line}"
    return reading.error("the first row is like the others, so the table has no header", remedy, line)


def _names(row: Sequence[str]) -> set[str]:
    return {cell for cell in row if cell and not is_number(cell)}


def _is_titled(row: Sequence[str]) -> bool:
    """Whether a row starts with the name of a known column. ``word`` or ``number`` beside words is a meaning."""
    labels = [cell for cell in row if cell][:3]
    if len(_names(row)) < 2 or not any(role_of(cell, WIDE) or role_of(cell, LONG) == "language" for cell in labels):
        return False
    return capitalised(row) > 0.6 or not {"id", "cogid", "gloss", "concept", "doculect"}.isdisjoint(map(key, labels))


def _is_better(row: Sequence[str], best: Sequence[str], lower_case: bool) -> bool:
    """Whether `row` names the columns, and `best` above it is a title, numbers, or branches over their languages."""
    own, other = _names(row), _names(best)
    if _is_titled(row) and not _is_titled(best):
        return len(own) >= len(other) or 2 * len(own) > len(list(filter(None, row)))
    if 2 * len(other) < len(own) and not _is_titled(best) and not (is_meaning(row[0]) and not best[0]):
        return True
    label = next(filter(None, row[:1]), "")
    if ABOUT_LANGUAGES.fullmatch(key(label)) or is_meaning(label) or is_number(label):
        return False
    if capitalised(filled(row[1:])) < 0.8 or not (lower_case or not label or _is_titled(row)):
        return False
    foreign = not is_alphabetic(filled(best[1:])) and is_alphabetic(filled(row[1:]))
    return foreign or len(own - {label}) > len(other - {best[0]}) or (2 * len(other) < len(own))


def _are_aspects(upper: Sequence[str], lower: Sequence[str]) -> bool:
    """Whether `lower` says what each column gives of the language over it, such as ``Form`` and ``IPA``."""
    first = next(k for k, name in enumerate([*upper, "x"]) if name and not role_of(name, WIDE))
    parts = [cell for cell in lower[first:] if cell]
    if len(parts) < 2 or 2 * len(set(parts)) > len(parts) + 2 or (not upper[0] and len(_names(upper)) < 2):
        return False
    if share(aspect_of, parts) > 0.6:
        return True
    spanning = len(_names(upper[first:])) >= 2 and 2 * len(_names(upper[first:])) <= len(parts)
    return spanning and not any(lower[:first]) and first > 0 and len(set(parts)) * 2 <= len(parts) and is_word(parts[0])
