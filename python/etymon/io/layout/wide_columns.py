"""The role of each column of a wide table: what its name suggests, if its content bears that out."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from pathlib import Path
from statistics import fmean, median

from etymon.errors import known
from etymon.io.layout import content
from etymon.io.layout.header import ColumnName
from etymon.io.layout.likeness import compare, outline
from etymon.io.layout.meanings import are_meanings
from etymon.io.layout.names import (
    CLASSES,
    GLOSS_LANGUAGES,
    GLOSSES,
    LONG,
    OTHER_SCRIPTS,
    RECONSTRUCTION,
    REMARKS,
    WIDE,
    WORDS,
    aspect_of,
    key,
    role_of,
    words_of,
)
from etymon.io.wordlists.context import Reading

ROLES = ("words", "classes", "concept", "gloss", "set", "id", "skip")
_RIVALS = 6  # languages that a possible column of meanings is compared with
_NOISE = 0.25  # over the root of the number of words: about what chance adds to their mean likeness
_RELATED = 0.12  # the mean likeness above chance that shows related words


@dataclass(eq=False)
class Column:
    """A column, a `sample` of its cells, and what is known of it so far. `language` is the one that it belongs to."""

    place: int
    heading: ColumnName
    sample: Sequence[str]
    line: int
    role: str = ""
    language: str = ""
    stated: bool = False
    why: str = ""
    spare: list["Column"] = field(default_factory=list)

    @cached_property
    def cells(self) -> list[str]:
        return content.filled(self.sample)

    @cached_property
    def kind(self) -> content.Kind:
        return content.kind_of(self.cells)

    @cached_property
    def outlines(self) -> list[str]:
        return [outline(cell) if content.is_word(cell) else "" for cell in self.sample]

    @property
    def variety(self) -> float:
        return len(set(self.cells)) / max(len(self.cells), 1)

    @property
    def title(self) -> str:
        return self.heading.name or f"column {self.place + 1}"

    def skip(self, why: str) -> None:
        self.role, self.language, self.why = "skip", "", why


def assign_roles(
    columns: Sequence[Column], stated: Mapping[int, str], turned: bool, classes: str | None, reading: Reading
) -> None:
    """Give each column its `role`, and its `language` if it has one."""
    for column in columns:
        if column.kind == "answers" and any(
            reading.is_own_letter(c, column.title) for c in set("".join(column.cells)) if not c.isalnum()
        ):
            column.kind = "words"
        if column.place in stated:
            role, _, language = stated[column.place].partition(" of ")
            column.role, column.stated = known(role, ROLES, "role of a column", reading.source), True
            column.language = language or (column.heading.language or column.title) * (role == "words")
    pair = "target" in [key(column.heading.name) for column in columns]  # then "source" is a language
    for column in columns:
        if not column.stated:
            _by_name(column, columns, pair)
    _weed_languages([column for column in columns if column.role == "words" and not column.stated], reading)
    labels = [column for column in columns if column.role in ("words", "concept", GLOSSES)]
    if turned and labels and labels[0].role == "words" and not any(column.role == GLOSSES for column in labels):
        labels[0].role, labels[0].language = GLOSSES, ""  # it was the header
    _find_meanings(columns, reading)
    _attach_words(columns, turned, reading)
    _attach_classes(columns, classes)
    _settle_labels(columns)


def _by_name(column: Column, columns: Sequence[Column], pair: bool) -> None:
    name, language, aspect = column.heading
    role = role_of(name, WIDE)
    if column.kind == "nothing" and not name:
        column.role = "empty"
    elif role in ("id", "set") and aspect == CLASSES and sum(other.heading.name == name for other in columns) > 1:
        column.role = CLASSES if column.place else role
    elif column.place == 0 and role_of(name, LONG) == "language":  # the corner names the header
        column.role = GLOSSES
    elif role:
        column.role = role
    elif aspect == CLASSES and (column.kind not in ("words", "nothing") or "cog" in name.lower()):
        column.role, column.language = CLASSES, language
    elif column.kind in ("classes", "numbers") and RECONSTRUCTION.match(name):
        column.role = "set"
    elif aspect in (REMARKS, GLOSSES) and not (pair and key(name) == "source") and not _is_starred(column):
        column.role, column.language = (GLOSSES, language) if aspect == GLOSSES else ("skip", "")
    elif column.kind in ("classes", "numbers"):
        column.role = "numbers"
    elif column.kind == "answers" or (column.variety < 0.7 and content.share(aspect_of, column.cells) == 1):
        column.skip("it holds marks, not words")
    elif key(name) in ("root", "stem") and not _is_starred(column):
        column.role = "root"
    else:
        column.role, column.language = "words", language if aspect in (*WORDS, "other") else name


def _is_starred(column: Column) -> bool:
    return content.share(lambda cell: cell.lstrip("?( ").startswith("*"), column.cells) > 0.5


def is_reconstruction(column: Column) -> bool:
    """Whether a column holds proto-forms."""
    return bool(RECONSTRUCTION.match(column.language)) or _is_starred(column)


def _weed_languages(candidates: Sequence[Column], reading: Reading) -> None:
    """Leave out what differs from the other languages as no language does."""
    held = [column for column in candidates if column.cells]
    if not held:
        return
    variety = median(column.variety for column in held)
    prose = fmean(column.kind == "prose" for column in held)
    alphabetic = {column.place for column in held if content.is_alphabetic(column.cells[:20])}
    for column in held:
        if column.kind == "prose" and prose <= 0.5 and not are_meanings(column.cells):
            column.skip("it holds remarks")
        elif len(column.cells) > 5 and column.variety < 0.45 * variety and not are_meanings(column.cells):
            column.skip("it repeats a few labels")
        elif column.place not in alphabetic and (alphabetic or content.script_of(column.cells) == "CJK"):
            column.role = "words" if reading.profile(column.language) else "foreign"
            column.why = "it is not in phonetic letters"


def _find_meanings(columns: Sequence[Column], reading: Reading) -> None:
    """Columns of text that give meanings. ``English`` is a language if it is transcribed, or like its neighbours."""
    texts = [column for column in columns if column.role == "words" and column.cells]
    suspects = [column for column in texts if not column.stated and _may_be_meanings(column, texts)]
    rivals = [column for column in texts if column not in suspects]
    for column in suspects:
        others = (rivals or [other for other in texts if other is not column and other.role == "words"])[:_RIVALS]
        glossed = any(other.role in ("concept", GLOSSES) and not other.language for other in columns)
        english, own = key(column.title).startswith("eng"), _kinship([(column, other) for other in others])
        theirs = _kinship(list(combinations(others, 2)))
        own -= _NOISE / len(column.cells) ** 0.5
        if not column.heading.name or not _is_gloss_language(column):
            leading = bool(others) and (column.place < others[0].place or not glossed)
            meanings = leading and (not column.heading.name or own < 2 * _RELATED)
        elif own >= max(_RELATED / 2, theirs / 3) or len(others) < 2 - are_meanings(column.cells):
            meanings = False
        else:
            contrast = theirs > _RELATED or all(content.is_phonetic(other.cells) for other in others)
            contrast |= content.script_of(column.cells) not in {content.script_of(other.cells) for other in others}
            leading = bool(others) and column.place < others[0].place
            meanings = english or (leading and (contrast or (not glossed and are_meanings(column.cells))))
        if meanings:
            column.role, column.language = GLOSSES, ""
    texts = [column for column in texts if column.role == "words"]
    if len(texts) > 3 and not any(column.role in ("concept", GLOSSES, "foreign", "set") for column in columns):
        _refuse_unrelated_first(texts, reading)


def _is_gloss_language(column: Column) -> bool:
    words = words_of(column.heading.name)
    if key(column.heading.name) in OTHER_SCRIPTS:
        return content.script_of(column.cells) != "LATIN"
    return key(column.heading.name).strip("()") in GLOSS_LANGUAGES or words[:1] == ["bahasa"]


def _may_be_meanings(column: Column, texts: Sequence[Column]) -> bool:
    if not column.heading.name:
        return all(not other.heading.name for other in texts if other.place < column.place)
    if column.heading.aspect in ("ipa", "phonetic") or _is_starred(column):
        return False
    return (_is_gloss_language(column) or are_meanings(column.cells)) and not content.is_phonetic(column.cells)


def _kinship(pairs: Sequence[tuple[Column, Column]]) -> float:
    """The mean likeness of the words in a row above chance, in the closest of these pairs of columns."""
    scores = (compare(first.outlines, second.outlines) for first, second in pairs)
    return max((fmean(same) - fmean(chance) for same, chance in scores if chance), default=0.0)


def _refuse_unrelated_first(texts: Sequence[Column], reading: Reading) -> None:
    """A first column unlike all the others, which are related, is either meanings or a language apart."""
    first, others = texts[0], texts[1 : _RIVALS + 1]
    if first.stated or len(first.cells) < max(10, 0.9 * len(first.sample)) or content.is_phonetic(first.cells):
        return
    if _kinship([(first, other) for other in others]) < _RELATED / 2 < _kinship(list(combinations(others, 2))) / 3:
        cause = f"the column {first.title!r} is unlike the others, so it may be their meanings or a language"
        raise reading.error(
            cause, f"pass --column '{first.title}=concept' or --column '{first.title}=words'", first.line
        )


def _attach_words(columns: Sequence[Column], turned: bool, reading: Reading) -> None:
    """Leave one column of words for each language; its other ones are `spare`, or further words."""
    if not any(column.role == "words" for column in columns):  # one language, as in "Word, Gloss"
        for column in columns:
            if column.role == GLOSSES and not column.stated and column.heading.aspect in WORDS and len(columns) > 1:
                column.role = "words" if column.kind == "words" and not are_meanings(column.cells) else GLOSSES
    chosen: dict[str, Column] = {}
    last = ""
    for column in columns:
        if column.role != "words":
            continue
        if not column.heading.name and not column.stated and not (turned and last):
            remedy = f"name its language, or pass --column {column.place + 1}=skip"
            raise reading.error(f"column {column.place + 1} has no name", remedy, column.line)
        last = column.language = column.language or last or reading.sheet or Path(reading.source).stem
        first = chosen.setdefault(column.language, column)
        if first is column or (first.stated and column.stated):
            continue
        if not first.stated and (column.stated or _rank(column) > _rank(first)):
            chosen[column.language], first, column = column, column, first
            first.spare, column.spare = column.spare, []
        elif column.heading.name in ("", first.heading.name) and not first.stated:
            if turned or (column.place == first.place + 1 and 2 * len(column.cells) < len(first.cells)):
                continue  # synonyms
            remedy = f"rename or merge them, or pass --column {column.place + 1}=skip"
            raise reading.error(f"two columns are named {column.title!r}", remedy, column.line)
        if column.heading.aspect != "other" and not first.stated:
            first.spare = sorted([*first.spare, column], key=_rank, reverse=True)
        column.skip(f"{first.title!r} gives the words")


def _rank(column: Column) -> tuple[bool, int]:
    aspect = column.heading.aspect
    return bool(column.cells), WORDS.index(aspect) if aspect in WORDS else 1 if not aspect else -1


def _attach_classes(columns: Sequence[Column], stated: str | None) -> None:
    """A column of classes or glosses belongs to the language that it names, or else to the one beside it."""
    words = [column for column in columns if column.role == "words"]
    languages = {column.language for column in words}
    for column in columns:
        if column.role == "numbers" and column.heading.name in languages:
            column.role, column.language = CLASSES, column.heading.name
    first, last = (words[0].place, words[-1].place) if words else (0, 0)
    unnamed = [
        column
        for column in columns
        if column.place >= first - 1
        and (column.role == CLASSES or (column.role == "numbers" and column.kind == "classes"))
        and column.language not in languages
    ]
    between = [column for column in unnamed if first < column.place < last]
    before = bool(unnamed) and unnamed[0].place < first and unnamed[-1].place < last and len(unnamed) == len(words)
    before = stated == "before" or (before and stated != "after" and (unnamed[0].variety < 1 or len(words) < 3))
    named = any(column.role == CLASSES for column in between)
    if stated in ("after", "before") or named or (2 * len(between) >= len(words) - 1 > 0 and _share_classes(unnamed)):
        for column in unnamed:
            beside = [one for one in words if (one.place > column.place) == before]
            if beside:
                column.role, column.language = CLASSES, beside[0 if before else -1].language
    bare = [one for one in columns if one.role == GLOSSES and not one.language and one.place > first and not one.stated]
    for column in bare if len(bare) > 1 and bare[0].place < last else ():
        column.language = [one for one in words if one.place < column.place][-1].language
    for column in columns:
        if column.role == CLASSES and (column.language not in languages or stated == "none"):
            is_set = bool(column.cells) and "cog" in column.heading.name.lower()
            column.role, column.language = ("set" if is_set and not stated else "skip"), ""
        elif column.role == GLOSSES and column.language not in languages:
            column.language = ""


def _share_classes(columns: Sequence[Column]) -> bool:
    """Whether each row counts from 1, or repeats numbers of its own, as it would not with pages, counts or tones."""
    rows = [content.filled(row) for row in zip(*(column.sample for column in columns), strict=True)]
    uses = Counter(number for row in rows for number in set(row))
    tones = all(re.fullmatch("[1-5]{2,3}", number) for number in uses)
    shared = (
        5 * sum(len(set(row)) < len(row) for row in rows) >= len(rows) and 2 * len(uses) > uses.total() and not tones
    )
    return len(columns) > 1 and (shared or content.count_from_first(rows))


def _settle_labels(columns: Sequence[Column]) -> None:
    """One column for each of the set, the id, the concept and the gloss."""
    first_word = next((column.place for column in columns if column.role == "words"), 0)
    for column in columns:
        if column.role in ("concept", GLOSSES) and not column.stated and column.kind in ("classes", "numbers"):
            others = (
                other for other in columns if other.role in ("concept", GLOSSES) and other.kind in ("words", "prose")
            )
            column.role = "numbers" if any(others) else column.role
    taken = {column.role for column in columns if column.stated and not column.language}

    def preference(column: Column) -> tuple[bool, bool, bool]:
        return column.role not in ROLES, not role_of(column.heading.name, WIDE), not are_meanings(column.cells)

    labels = [column for column in columns if not column.stated and (not column.language or column.role == "foreign")]
    for column in sorted((column for column in labels if column.role not in ("skip", "empty")), key=preference):
        role, leading = column.role, column.place < first_word
        if role == "numbers":
            role = "id" if leading and column.variety == 1 else "skip"
        elif role == "foreign":
            role = GLOSSES if leading and taken.isdisjoint(("concept", GLOSSES)) else "skip"
        if role == "skip" or role in taken:
            column.skip(column.why or ("it holds numbers" if column.role == "numbers" else ""))
        else:
            column.role, column.language = role, ""
            taken.add(role)
