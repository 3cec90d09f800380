"""The layouts of hand-kept wide tables: two header rows, languages in rows, and rows that hold no words."""

import re
from collections.abc import Iterable

from etymon.io.layout.names import LONG, WIDE, find_roles, key, words_of
from etymon.io.tables.delimited import Sheet
from etymon.io.wordlists.context import Reading

_BASIC_MEANINGS = (
    "i you we one two three all ash ashes bark belly big bird bite black blood bone breast burn cloud cold come die "
    "dog drink dry ear earth eat egg eye father feather fire fish fly foot give good hair hand head hear heart horn "
    "kill knee know leaf liver long louse moon mother mountain mouth name neck new night nose person rain red road "
    "root sand see skin sleep small smoke star stone sun tail tongue tooth tree water white woman"
)
_ABOUT_LANGUAGES = re.compile(r"iso(639\d?)?(code)?|glottocode|languagecode|subgroup|latitude|longitude")


def column_of_languages(sheet: Sheet) -> int | None:
    """The place of a column that names each language once, if the other columns are meanings."""
    roles = find_roles(sheet.header, LONG)
    basic = sum(name.lower().removeprefix("to ") in _BASIC_MEANINGS.split() for name in sheet.header)
    if "language" in roles:
        turned = basic >= 2 or not {"tokens", "form", "alignment", "concept", "cognates"} & roles.keys()
    else:
        turned = basic >= min(10, max(2, (len(sheet.header) - 1) / 2))
    if not turned or len(sheet.header) < 3:
        return None
    place = roles.get("language", 0)
    names = sheet.column(place)
    return place if all(names) and len(set(names)) == len(names) and not any(map(str.isdecimal, names)) else None


def transposed(sheet: Sheet, place: int, reading: Reading) -> Sheet:
    """A table with its languages in the column `place`, turned. Its words are then said to be on the header's line."""
    reading.note("each row is read as a language, and each column as a meaning", sheet.header_line, True)
    rows = []
    for k, (meaning, cells) in enumerate(zip(sheet.header, sheet.columns, strict=True)):
        if k == place or not (meaning or any(cells)):
            continue
        if _ABOUT_LANGUAGES.fullmatch(key(meaning)) or find_roles([meaning], WIDE).keys() & {"id", "remarks"}:
            reading.note(f"the column {meaning!r} is not read as a meaning", sheet.header_line, True)
        else:
            rows.append((sheet.header_line, [meaning, *cells]))
    return Sheet.of(["CONCEPT", *sheet.column(place)], sheet.header_line, rows)


def rows_of_words(sheet: Sheet, places: dict[str, int], reading: Reading) -> Sheet:
    """The sheet less its rows of language codes, branches and totals. `places` are the languages' columns."""
    kept = []
    for k, (line, row) in enumerate(zip(sheet.lines, sheet.rows, strict=True)):
        if k < 5 or k >= len(sheet.lines) - 3:
            cells = {name: cell for name, place in places.items() if (cell := row[place].strip())}
            label = "".join(cell for place, cell in enumerate(row) if place not in places.values()).strip()
            unlabelled = k == 0 and not label and 0 not in places.values()
            if len(cells) > 1 and (
                _ABOUT_LANGUAGES.fullmatch(key(label))
                or all(re.fullmatch(r"-?\d+([.,]\d+)?%?|[a-z]{4}\d{4}", cell) for cell in cells.values())
                or (unlabelled and (_are_codes(cells) or _are_names(cells.values(), sheet, places)))
            ):
                reading.note("this row describes the languages, and is not read as words", line, True)
                continue
        kept.append((line, row))
    return sheet if len(kept) == len(sheet.lines) else Sheet.of(sheet.header, sheet.header_line, kept)


def _are_names(cells: Iterable[str], sheet: Sheet, places: dict[str, int]) -> bool:
    """Whether cells start with capitals, as the names of branches do, and the words in the next row do not."""
    below = [cell for place in places.values() for cell in sheet.columns[place][1:2]]
    return all(cell[0].isupper() for cell in cells) and "".join(below).islower()


def _are_codes(cells: dict[str, str]) -> bool:
    """Whether cells abbreviate the names of their languages, as ISO 639 codes mostly do."""
    fits = sum(any(word[0] == cell[0].lower() for word in words_of(name)) for name, cell in cells.items())
    return all(re.fullmatch(r"[A-Za-z]{2,3}", cell) for cell in cells.values()) and 3 * fits >= 2 * len(cells)
