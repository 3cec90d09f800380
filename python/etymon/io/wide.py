"""Wide tables: a cognate set in each row, a language in each column."""

import re
from collections.abc import Sequence

from etymon.io.columns import WIDE, find_roles, key
from etymon.io.draft import Draft
from etymon.io.reading import Reading
from etymon.io.sheets import Sheet
from etymon.wordlist import Grid, Wordlist

NO_SET = "-"
"""The id of a row whose words are in no set."""


def read_wide(sheet: Sheet, reading: Reading) -> Wordlist:
    """Forms are numbered from 1, row by row."""
    roles = find_roles(sheet.header, WIDE)
    if "id" not in roles and 0 not in roles.values() and (not sheet.header[0] or _are_ids(sheet.column(0))):
        roles["id"] = 0
        if sheet.header[0]:
            reading.note(f"the column {sheet.header[0]!r} is read as the ids of the sets", sheet.header_line, True)
    places = _language_columns(sheet, roles, reading)
    sets = _set_ids(sheet, roles.get("id"), reading)
    concepts, glosses = (sheet.column(roles.get(role)) for role in ("concept", "gloss"))
    filled = [
        (row, language, cell)
        for row, texts in enumerate(sheet.rows)
        for language, place in places.items()
        if (cell := texts[place].strip()) and cell != "-"
    ]
    rows, languages, cells = [one[0] for one in filled], [one[1] for one in filled], [one[2] for one in filled]
    lines = [sheet.lines[row] for row in rows]
    segmented = reading.decide_segmented(cells)
    entries = reading.entries(cells, languages, lines, segmented)
    unknown = [k for k, found in entries.items() if len(found) == 1 and found[0].doubt and not found[0].text]

    draft = Draft.of_cells(cells, entries, languages, lines)
    draft.rows = draft.spread(rows)
    reading.decide_transcription(draft.texts, draft.languages)
    reading.split(draft, [segmented] * len(draft.rows))
    for text, language, line in zip(draft.texts, draft.languages, draft.lines, strict=True) if segmented else ():
        if "/" in text:
            reading.note(f"{language} {text!r} is read as one word; to part two, put spaces around /", line, True)
    draft.number()
    draft.put_whole_words(draft.spread(["" if name == NO_SET else name for name in sets]))
    draft.concepts = draft.spread(concepts)
    draft.glosses = [own or shared for own, shared in zip(draft.glosses, draft.spread(glosses), strict=True)]
    return Wordlist(
        tuple(places),
        draft.forms(),
        set_glosses={name: gloss for name, gloss in zip(sets, glosses, strict=True) if gloss and name != NO_SET},
        unknown=tuple((sets[rows[k]], languages[k]) for k in unknown),
        grid=Grid(sheet.header, sheet.rows, sets, places),
    )


def _are_ids(cells: Sequence[str]) -> bool:
    """Whether cells are numbers, perhaps after one shared prefix, and so cannot be words."""
    matches = [re.fullmatch(r"(\D*)\d[\d.\-_]*[a-z]?", cell) for cell in cells if cell]
    prefixes = {match[1] if match else None for match in matches}
    return len(prefixes) == 1 and None not in prefixes and (len(matches) > 2 or prefixes == {""})


def _are_numbers(cells: Sequence[str]) -> bool:
    return all(re.fullmatch(r"[\d\s.,\-]*", cell) for cell in cells) and any(map(str.isdigit, "".join(cells)))


def _language_columns(sheet: Sheet, roles: dict[str, int], reading: Reading) -> dict[str, int]:
    reserved = {key(name) for names in WIDE.values() for name in names.split()}
    used = {place for role, place in roles.items() if role != "remarks"}
    places: dict[str, int] = {}
    for place, name in enumerate(sheet.header):
        if place in used:
            continue
        if name in places and key(name) not in reserved:
            raise reading.error(f"two columns are named {name!r}", "rename or merge them", sheet.header_line)
        if name:
            places[name] = place
        elif any(sheet.column(place)):
            raise reading.error(f"column {place + 1} has no name", "name its language, or remove it", sheet.header_line)
    if "target" in map(key, places):  # a pair of languages
        reserved.remove("source")
    others = [name for name, place in places.items() if key(name) in reserved or _are_numbers(sheet.columns[place])]
    languages = reading.choose_languages((name for name in places if name not in others), others)
    for name in others:
        if name not in languages:
            reading.note(f"the column {name!r} is not read as a language; see --keep-language", sheet.header_line, True)
    return {name: places[name] for name in languages}


def _set_ids(sheet: Sheet, place: int | None, reading: Reading) -> list[str]:
    if place is None:
        return [str(number) for number in range(1, len(sheet.lines) + 1)]
    first_lines: dict[str, int] = {}
    names = []
    for cell, line in zip(sheet.column(place), sheet.lines, strict=True):
        name = cell or f"line-{line}"
        if not cell:
            reading.note(f"the row has no id, and is read as a set of its own, {name!r}", line, True)
        if first_lines.setdefault(name, line) != line and name != NO_SET:
            cause = f"the id {name!r} is repeated from line {first_lines[name]}"
            raise reading.error(cause, "give each set its own id, and put several words in one cell with commas", line)
        names.append(name)
    return names
