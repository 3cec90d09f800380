"""Finding the layout of a wide table, which has a language in each column or, turned, in each row."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from etymon.errors import known
from etymon.io.layout import content
from etymon.io.layout.class_places import class_rows, classes_inside, split_classes
from etymon.io.layout.header import Header, find_header, headless
from etymon.io.layout.meanings import are_meanings, is_meaning
from etymon.io.layout.names import (
    ABOUT_LANGUAGES,
    CLASSES,
    GLOSSES,
    LONG,
    REMARKS,
    WORDS,
    aspect_of,
    key,
    role_of,
    split_aspect,
    words_of,
)
from etymon.io.layout.orientation import languages_in_rows, side_by_side
from etymon.io.layout.rectangle import Rectangle
from etymon.io.layout.stated import column_names, place_of
from etymon.io.layout.wide_columns import Column, assign_roles
from etymon.io.wordlists.cells import is_blank
from etymon.io.wordlists.context import Reading
from etymon.layout import Layout

_TURNED_ROLES = ("language", "family", "words", "classes", "skip")
_TURNED_PLACES = {"after": "under", "before": "above", "under": "after", "above": "before"}
_SPARE = "spare"  # a row of spellings or notes beside the one that gives the words of its meaning
_EDGE = 8  # the rows at the top and at the bottom that may describe the languages


@dataclass
class Wide:
    """A wide table with its layout applied: `body` has its rows of words, with a language in each column.

    `words`, `classes` and `glosses` have a cell for each of those rows, by the place of a column of words.
    """

    layout: Layout
    body: Rectangle
    columns: list[Column]
    words: dict[int, Sequence[str]]
    classes: dict[int, Sequence[str]]
    glosses: dict[int, Sequence[str]]
    families: dict[str, str]

    def labels(self, role: str) -> Sequence[str] | None:
        """The cells of the column that gives the rows' ``set``, ``id``, ``concept`` or ``gloss``."""
        places = [column.place for column in self.columns if column.role == role and not column.language]
        return self.body.columns[places[0]] if places else None


def find_layout(source: Rectangle, reading: Reading) -> Wide:
    """All of the layout but whether rows are sets."""
    stated = reading.options.layout
    source = side_by_side(source, reading)
    turned = languages_in_rows(
        source.only(k for k, line in enumerate(source.row_lines) if line >= (stated.header or 0)), reading
    )
    table = source.turn() if turned else source
    row_roles = _stated_rows(source, turned, reading)
    header = find_header(table, next((k for k, role in row_roles.items() if role == "language"), None))
    at_end = turned and not any(map(any, table.rows[header.end :]))  # the languages are named in the last column
    for k in () if at_end else range(header.row):
        if any(table.rows[k]):
            row_roles.setdefault(k, "family" if "family" in map(key, table.rows[k][:3]) else "skip")
    places = [k for k in (range(header.row) if at_end else range(header.end, len(table.rows))) if any(table.rows[k])]
    places = [k for k in places if row_roles.get(k) not in ("skip", "family")]
    where = _TURNED_PLACES.get(stated.classes or "", stated.classes) if turned else stated.classes
    judged, above = class_rows([table.rows[k] for k in places], where if where in (None, "under", "above") else "none")
    classes_of = {places[words]: places[k] for words, k in judged.items()}
    for k, other in classes_of.items() if above else ():  # the meaning is written on the first of the two rows
        table.rows[k] = [
            a or b * (not content.is_class(b)) for a, b in zip(table.rows[k], table.rows[other], strict=True)
        ]
    row_roles |= dict.fromkeys(classes_of.values(), CLASSES)
    places = _without_aspects(table, [k for k in places if row_roles.get(k) != CLASSES], classes_of, row_roles, reading)

    shown = table.only(content.sample(places[_EDGE // 2 :] if len(places) > 4 * _EDGE else places))
    columns = [
        Column(place, heading, shown.columns[place], table.line(header.row, place))
        for place, heading in enumerate(header.headings)
    ]
    assign_roles(columns, _stated_columns(table, header, reading), turned, where, reading)
    _choose_languages(columns, turned, reading)
    _refuse_other_shapes(columns, table, header, reading)
    row_roles |= _rows_about_languages(table, places, columns, row_roles, reading)
    places = [k for k in places if row_roles.get(k, "words") == "words"]

    wide = _gathered(table.only(places), columns, reading)
    if classes_of:
        blank = [""] * len(columns)
        cells = list(zip(*(table.rows[classes_of[k]] if k in classes_of else blank for k in places), strict=True))
        wide.classes, where = {place: cells[place] for place in wide.words}, "above" if above else "under"
    elif wide.classes:
        first = next(column for column in columns if column.role == CLASSES)
        where = "before" if first.place < min(wide.words) else "after"
    elif where in (None, "inside") and (pattern := classes_inside(list(wide.words.values()), bool(where))):
        for place, own in wide.words.items():
            parts = [split_classes(cell, pattern) for cell in own]
            wide.words[place], wide.classes[place] = zip(*parts, strict=True) if own else ((), ())
        where = "inside"
    elif where not in (None, "none"):
        raise reading.error(f"no cognate classes stand {stated.classes} the words", "leave out --classes")
    for k in [k for k, role in row_roles.items() if role == "family"]:
        wide.families = {columns[place].language: table.rows[k][place] for place in wide.words if table.rows[k][place]}
    wide.layout = _described(table, header, columns, row_roles, where or "none", reading)
    return wide


def _stated_rows(source: Rectangle, turned: bool, reading: Reading) -> dict[int, str]:
    """The roles that the user gives to rows, which in a turned table are its columns. The header's is ``language``."""
    stated = reading.options.layout
    if stated.header and stated.header not in source.row_lines:
        raise reading.error(f"line {stated.header} is empty, or no row of the table", "correct --header")
    if not turned:
        roles = {k: "skip" for k, line in enumerate(source.row_lines) if line in stated.skip_lines}
        return roles | ({source.row_lines.index(stated.header): "language"} if stated.header else {})
    last = len(source.columns) - 1
    is_last = "language" not in stated.columns.values() and role_of(source.rows[0][last], LONG) == "language"
    roles = {last: "language"} if is_last and content.capitalised(source.columns[last][1:]) > 0.8 else {}
    for name, role in stated.columns.items():
        names = next((row for row in source.rows[:_EDGE] if name in row and not name.isdecimal()), None)
        place = place_of(name, names or [cell * (not name.isdecimal()) for cell in source.rows[0]], reading.source)
        roles[place] = known(role, _TURNED_ROLES, "role of a column beside languages in rows", reading.source)
    return roles


def _stated_columns(table: Rectangle, header: Header, reading: Reading) -> dict[int, str]:
    stated = reading.options.layout
    if table.turned:
        roles = {stated.header: GLOSSES} | dict.fromkeys(stated.skip_lines, "skip")
        above = {k: "skip" for k, line in enumerate(table.column_lines) if line < (stated.header or 0)}
        return above | {k: roles[line] for k, line in enumerate(table.column_lines) if line in roles}
    names = [heading.name for heading in header.headings]
    return {place_of(name, names, reading.source): role for name, role in stated.columns.items()}


def _without_aspects(
    table: Rectangle, places: list[int], classes_of: dict[int, int], roles: dict[int, str], reading: Reading
) -> list[int]:
    """Where each meaning has rows labelled like ``IPA``, ``spelling`` and ``notes``, keep only its best words."""
    for labels in table.columns[:3]:
        counts = Counter(aspect_of(labels[k]) for k in content.sample(places, 30))
        if not any(aspect and count > 1 and 6 * count > counts.total() for aspect, count in counts.items()):
            continue
        aspects = {k: aspect_of(labels[k]) for k in places}
        counts = Counter(aspects.values())
        usual = {aspect for aspect, count in counts.items() if count > 1 and 6 * count > len(places)}
        best = next((aspect for aspect in (*WORDS[:1:-1], "", *WORDS[1::-1]) if aspect in usual), "")
        kept = [k for k in places if aspects[k] == best or aspects[k] not in usual]
        if len(usual) < 2 or not kept:
            continue
        for k in set(classes_of).difference(kept):
            classes_of[kept[max(bisect(kept, k) - 1, 0)]] = classes_of.pop(k)
        roles |= dict.fromkeys(set(places).difference(kept), _SPARE)
        others = ", ".join(sorted(aspect.replace(REMARKS, "notes") or "unlabelled" for aspect in usual - {best}))
        reading.note(f"each meaning has several kinds of cells, and these are not read: {others}", 0, True)
        _carry_labels(table, places, kept, table.columns.index(labels))
        return kept
    return places


def _carry_labels(table: Rectangle, places: Sequence[int], kept: Sequence[int], aspects: int) -> None:
    """Give each kept row the label of the rows above it, where it has none of its own."""
    last, wanted = [""] * (aspects + 1), set(kept)
    for k in places:
        row = list(table.rows[k])
        own = [*row[:aspects], split_aspect(row[aspects])[0]]
        last = [cell or other for cell, other in zip(own, last, strict=True)]
        if k in wanted:
            table.rows[k] = [*last, *row[aspects + 1 :]]


def _choose_languages(columns: Sequence[Column], turned: bool, reading: Reading) -> None:
    """Apply the user's choice of languages, which may bring back a column, and note each that is left out."""
    others = {
        column.title: column for column in columns if column.role in ("skip", GLOSSES, "root") and not column.stated
    }
    usual = [column.language for column in columns if column.role == "words"]
    chosen = reading.choose_languages(usual, [title for title in others if title not in usual])
    for column in columns:
        if column.title in chosen and column.title not in usual and others[column.title] is column:
            column.role, column.language = "words", column.title
        elif column.language and column.language not in chosen:
            column.skip("")
        elif column.role == "skip" and not column.stated and column.cells:
            what = "this line" if turned else f"the column {column.title!r}"
            reading.note(
                f"{what} is not read as a language" + f": {column.why}" * bool(column.why),
                column.line,
                column.why.startswith("it ") and bool(column.heading.name),
            )


def _refuse_other_shapes(columns: Sequence[Column], table: Rectangle, header: Header, reading: Reading) -> None:
    """Refuse a layout that yields no words or has languages for words, or whose header is itself a row of words."""
    words, line = [column for column in columns if column.role == "words"], table.line(header.row)
    marks = [
        column
        for column in columns[words[0].place if words else 0 :]
        if column.role == "skip" and column.kind in ("classes", "numbers", "answers")
        if column.heading.name and not column.heading.aspect and not column.stated
    ]
    if not words or (len(marks) >= 2 * len(words) and not any(column.stated for column in words)):
        what = "numbers, marks or cognate classes, not words" if marks else "no words in phonetic letters"
        remedy = "give the words themselves; if a column does hold words, pass --column NAME=words"
        raise reading.error(f"the columns hold {what}", remedy, line)
    glosses = next((column.sample for column in columns if column.role in ("concept", GLOSSES)), ())
    pairs = [pair for column in words[:5] for pair in zip(column.sample, glosses, strict=False) if all(pair)]
    if (
        3 * sum(cell.startswith(gloss) and content.is_class(cell[len(gloss) :].lstrip("-_: ")) for cell, gloss in pairs)
        > 2 * len(pairs)
        > 10
    ):
        raise reading.error(
            "the columns hold cognate classes named for their meanings, not words", "give the words themselves", line
        )
    naming = [one.title for one in columns if role_of("".join(words_of(one.title)), LONG) == "language"]
    if len(naming) > 1 and all(content.capitalised(one.cells) > 0.8 for one in columns if one.title in naming):
        cause = f"both {naming[0]!r} and {naming[1]!r} name languages, so a row holds words of different ones"
        raise reading.error(cause, "give each word a row of its own, or each language a column", line)
    if reading.options.layout.header or table.turned:
        return
    named = content.capitalised([one.heading.name for one in words]) > content.capitalised(words[-1].cells)
    for column in () if named else columns[: words[0].place + 1]:
        name, second = column.heading.name, next(iter(column.sample), "")
        counted = name.isdecimal() and second.isdecimal() and len(name + second) < 20 and int(name) + 1 == int(second)
        if counted or (is_meaning(name) and are_meanings(column.cells)):
            raise headless(line, reading)


def _rows_about_languages(
    table: Rectangle, places: Sequence[int], columns: Sequence[Column], stated: Mapping[int, str], reading: Reading
) -> dict[int, str]:
    """The rows that give the languages' codes, branches, sources or totals."""
    words = [column for column in columns if column.role == "words"]
    labels = [column.place for column in columns if column.role != "words" and not column.language]
    usual = [cell for column in content.sample(words, 20) for cell in column.cells[-20:]]
    plain, prose = content.capitalised(usual) < 0.5, content.kind_of(usual) == "prose"
    roles: dict[int, str] = {}
    for edge in (places[:_EDGE], places[: -_EDGE - 1 : -1]):
        for k in edge:
            cells = {column.language: cell for column in words if not is_blank(cell := table.rows[k][column.place])}
            label = next((table.rows[k][place] for place in reversed(labels) if table.rows[k][place]), "")
            found = list(cells.values())
            kind = content.kind_of(found)
            about = any(ABOUT_LANGUAGES.fullmatch(key(table.rows[k][place])) for place in labels)
            names = plain and len(found) > 1 and content.capitalised(found) == 1
            names &= edge[0] == places[0] or not label or aspect_of(label) == REMARKS or key(label) == "family"
            if k in stated or not found:
                continue
            if about or (kind == "classes" and found[0][0].isdigit()) or (kind == "numbers" and len(found) > 1):
                roles[k] = "skip"
            elif labels and (names or (kind == "prose" and not prose and (not label or aspect_of(label) == REMARKS))):
                roles[k] = "family" if key(label) == "family" else "skip"
            elif labels and not label and k == places[0] and _are_codes(cells, table.line(k), reading):
                roles[k] = "skip"
            else:
                break
    for k in places if plain and labels and not table.turned else ():
        if k not in roles and k not in stated and not any(table.rows[k][place] for place in labels):
            found = [cell for column in words if (cell := table.rows[k][column.place])]
            if len(found) > 1 and all(cell[0].isupper() and content.is_word(cell) for cell in found):
                remedy = f"put each block in a file of its own, and give them all; or pass --skip-line {table.line(k)}"
                raise reading.error("this row seems to be the header of another block", remedy, table.line(k))
    return roles


def _are_codes(cells: Mapping[str, str], line: int, reading: Reading) -> bool:
    """Whether a first row without a label abbreviates the names of the languages, as ISO 639 codes mostly do."""
    if len(cells) < 2 or reading.options.layout.header or not all(re.fullmatch("[a-z]{3}", c) for c in cells.values()):
        return False
    if all(re.match(".*".join(cell), "".join(words_of(name))) for name, cell in cells.items()):
        return True
    remedy = f"pass --skip-line {line} for codes; for words, give the row a meaning or state the header with --header"
    raise reading.error("the row has no meaning, and may hold language codes or words", remedy, line)


def _gathered(body: Rectangle, columns: list[Column], reading: Reading) -> Wide:
    """The cells of each language. A word that its best column lacks is taken from the next best."""
    wide = Wide(Layout(), body, columns, {}, {}, {}, {})
    firsts: dict[str, int] = {}
    for column in columns:
        if column.role == "words":
            firsts.setdefault(column.language, column.place)
            cells = body.columns[column.place]
            for spare in column.spare:
                filled = [b if not a and b else a for a, b in zip(cells, body.columns[spare.place], strict=True)]
                if taken := sum(a != b and not is_blank(b) for a, b in zip(cells, filled, strict=True)):
                    reading.note(f"{taken} words that {column.title!r} lacks are taken from {spare.title!r}", 0, True)
                cells = filled
            wide.words[column.place] = cells
            reading.spelled += [column.language] * (column.heading.aspect == "spelling")
    for column in columns:
        if column.role in (CLASSES, GLOSSES) and column.language:
            own = [
                one.place for one in columns[: column.place] if one.role == "words" and one.language == column.language
            ]
            place = own[-1] if own else firsts[known(column.language, firsts, "language", reading.source)]
            (wide.classes if column.role == CLASSES else wide.glosses).setdefault(place, body.columns[column.place])
    return wide


def _described(
    table: Rectangle,
    header: Header,
    columns: Sequence[Column],
    row_roles: Mapping[int, str],
    classes: str,
    reading: Reading,
) -> Layout:
    """The layout in the terms of the source, whichever way it runs. Rows that are left out get a note."""
    if table.turned:
        meanings = next((column for column in columns if column.role in ("concept", GLOSSES)), columns[0])
        names = column_names([name * (not name.isdecimal()) for name in table.columns[meanings.place]])
        roles = {
            names[k]: role
            for k, role in sorted({**row_roles, header.row: "language"}.items())
            if role not in (CLASSES, _SPARE)
        }
        lines = [column.line for column in columns if column.role == "skip"]
        layout = Layout(table.column_lines[meanings.place], "rows", columns=roles, skip_lines=tuple(lines))
        classes = _TURNED_PLACES.get(classes, classes)
    else:
        roles = {}
        for name, column in zip(column_names([one.heading.name for one in columns]), columns, strict=True):
            if column.role != "empty":
                role = "skip" if column.role == "root" else column.role
                roles[name] = role + f" of {column.language}" * (column.language not in ("", name))
        lines = [table.line(k) for k, role in sorted(row_roles.items()) if role == "skip"]
        for line in lines:
            above = line < table.line(header.row)
            if line not in reading.options.layout.skip_lines:
                reading.note(
                    f"this line {'stands above the header' if above else 'holds no words'}, and is not read",
                    line,
                    not above,
                )
        layout = Layout(table.line(header.row), "columns", columns=roles, skip_lines=tuple(lines))
    return replace(layout, classes=classes)  # type: ignore[arg-type]
