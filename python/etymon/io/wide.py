"""Wide tables: a cognate set in each row, a language in each column."""

import re
from collections.abc import Sequence

from etymon.io.cells import Entry
from etymon.io.columns import WIDE, find_roles, key
from etymon.io.reading import Reading
from etymon.io.sheets import Sheet, unguard
from etymon.wordlist import Form, Grid, Membership, Wordlist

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
    concepts, glosses = ([unguard(cell) for cell in sheet.column(roles.get(role))] for role in ("concept", "gloss"))
    cells = [
        (row, language, unguard(cell))
        for row, texts in enumerate(sheet.rows)
        for language, place in places.items()
        if (cell := texts[place].strip()) and cell != "-"
    ]
    segmented = reading.decide_segmented([cell for _, _, cell in cells])
    entries: list[tuple[int, str, Entry]] = []
    unknown = []
    for row, language, cell in cells:
        found = reading.entries(cell, language, sheet.lines[row], segmented)
        if len(found) == 1 and found[0].doubt and not found[0].text:
            unknown.append((sets[row], language))
        entries += [(row, language, entry) for entry in found if entry.text]
    reading.decide_transcription((language, entry.text) for _, language, entry in entries)

    forms: list[Form] = []
    for row, language, entry in entries:
        text, line = entry.text, sheet.lines[row]
        segments = reading.split(text, language, line, segmented)
        if not segments:
            reading.note(f"{language} {text!r} has no sounds, and is set aside", line, True)
            continue
        if segmented and "/" in text:
            reading.note(f"{language} {text!r} is read as one word; to part two, put spaces around /", line, True)
        memberships = () if sets[row] == NO_SET else (Membership(sets[row], 0, len(segments)),)
        number, gloss = str(len(forms) + 1), entry.gloss or glosses[row]
        forms.append(
            Form(number, language, segments, memberships, concepts[row], gloss, entry.doubt, False, "", text, line)
        )
    meanings = zip(sets, glosses, concepts, strict=True)
    return Wordlist(
        tuple(places),
        tuple(forms),
        set_glosses={
            name: gloss or concept for name, gloss, concept in meanings if (gloss or concept) and name != NO_SET
        },
        unknown=tuple(unknown),
        grid=Grid(sheet.header, sheet.rows, sets, places),
    )


def _are_ids(cells: Sequence[str]) -> bool:
    """Whether cells are numbers, perhaps after one shared prefix, and so cannot be words."""
    matches = [re.fullmatch(r"(\D*)\d[\d.\-_]*[a-z]?", cell) for cell in cells if cell]
    prefixes = {match[1] if match else None for match in matches}
    return len(prefixes) == 1 and None not in prefixes and (len(matches) > 2 or prefixes == {""})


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
    others = [name for name in places if key(name) in reserved]
    languages = reading.choose_languages((name for name in places if name not in others), others)
    for name in others:
        if name not in languages:
            reading.note(f"the column {name!r} is not read as a language", sheet.header_line, True)
    return {name: places[name] for name in languages}


def _set_ids(sheet: Sheet, place: int | None, reading: Reading) -> list[str]:
    if place is None:
        return [str(number) for number in range(1, len(sheet.rows) + 1)]
    first_lines: dict[str, int] = {}
    names = []
    for cell, line in zip(sheet.column(place), sheet.lines, strict=True):
        name = unguard(cell) or f"line-{line}"
        if not cell:
            reading.note(f"the row has no id, and is read as a set of its own, {name!r}", line, True)
        if first_lines.setdefault(name, line) != line and name != NO_SET:
            cause = f"the id {name!r} is repeated from line {first_lines[name]}"
            raise reading.error(cause, "give each set its own id, and put several words in one cell with commas", line)
        names.append(name)
    return names
