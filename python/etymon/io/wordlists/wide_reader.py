"""Wide tables: a cognate set in each row, a language in each column."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby

from etymon.io.layout.names import WIDE, find_roles, key
from etymon.io.layout.orientation import rows_of_words
from etymon.io.layout.wide_columns import language_columns
from etymon.io.tables.delimited import Sheet
from etymon.io.wordlists.cells import is_blank
from etymon.io.wordlists.context import Reading
from etymon.io.wordlists.form_columns import FormColumns
from etymon.io.wordlists.segmentation import (
    decide_segmented,
    decide_transcription,
    parse_cells,
    split_words,
)
from etymon.wordlist import Grid, Wordlist

NO_SET = "-"
"""The id of a row whose words are in no set."""
_SET_IDS = ("id", "cogid", "cognateid", "cognatesetid", "cognateset", "setid", "set", "etymon", "etymology")
_TRANSCRIBED = re.compile(r"([^\s,;/\[\]()?][^,;/\[\]()]*?) +(?:\[([^\[\]]+)\]|/([^/\s][^/]*)/)")


def read_wide(sheet: Sheet, reading: Reading) -> Wordlist:
    """Forms are numbered from 1, row by row."""
    roles = find_roles(sheet.header, WIDE)
    if "id" not in roles and 0 not in roles.values() and (not sheet.header[0] or _are_ids(sheet.column(0))):
        roles["id"] = 0
        if sheet.header[0]:
            reading.note(f"the column {sheet.header[0]!r} is read as the ids of the sets", sheet.header_line, True)
    places, classes, gloss = language_columns(sheet, roles, reading)
    if gloss is not None:
        roles.setdefault("gloss", gloss)
    sheet = rows_of_words(sheet, places, reading)
    sets = _set_ids(sheet, roles.get("id"), reading)
    concepts, glosses = (sheet.column(roles.get(role)) for role in ("concept", "gloss"))
    if "id" not in roles or key(sheet.header[roles["id"]]) not in _SET_IDS:
        if "concept" not in roles and 4 * glosses.count("") < len(glosses):
            concepts = glosses
        if not classes and len(set(filter(None, concepts))) == len(concepts) - concepts.count("") > 0:
            text = "each row is read as a cognate set; if the words of a row only share a meaning"
            reading.note(f"{text}, run `etymon cognates` first", 0, True)
    filled = [
        (row, language, cell)
        for row, texts in enumerate(zip(*_with_transcriptions(sheet, places, reading).values(), strict=True))
        for language, cell in zip(places, texts, strict=True)
        if cell and cell != "-"
    ]
    rows, languages, cells = [one[0] for one in filled], [one[1] for one in filled], [one[2] for one in filled]
    lines = [sheet.lines[row] for row in rows]
    segmented = decide_segmented(reading, cells)
    entries = parse_cells(reading, cells, languages, lines, segmented)
    unknown = [k for k, found in entries.items() if len(found) == 1 and found[0].doubt and not found[0].text]

    draft = FormColumns.of_cells(cells, entries, languages, lines)
    draft.rows = draft.spread(rows)
    decide_transcription(reading, draft.texts, draft.languages)
    split_words(reading, draft, [segmented] * len(draft.rows))
    for text, language, line in zip(draft.texts, draft.languages, draft.lines, strict=True) if segmented else ():
        if "/" in text:
            reading.note(f"{language} {text!r} is read as one word; to part two, put spaces around /", line, True)
    draft.number()
    set_glosses = {name: gloss for name, gloss in zip(sets, glosses, strict=True) if gloss and name != NO_SET}
    if classes:
        draft.put_whole_words(_classified(draft, sets, {name: sheet.column(at) for name, at in classes.items()}))
        concepts, set_glosses = [a or b or c for a, b, c in zip(concepts, glosses, sets, strict=True)], {}
    else:
        draft.put_whole_words(draft.spread(["" if name == NO_SET else name for name in sets]))
    draft.concepts = draft.spread(concepts)
    draft.glosses = [own or shared for own, shared in zip(draft.glosses, draft.spread(glosses), strict=True)]
    return Wordlist(
        tuple(places),
        draft.forms(),
        set_glosses=set_glosses,
        unknown=tuple((sets[rows[k]], languages[k]) for k in unknown),
        grid=Grid(sheet.header, sheet.rows, sets, places),
    )


def _are_ids(cells: Sequence[str]) -> bool:
    """Whether cells are numbers, perhaps after one shared prefix, and so cannot be words."""
    matches = [re.fullmatch(r"(\D*)\d[\d.\-_]*[a-z]?", cell) for cell in cells if cell]
    prefixes = {match[1] if match else None for match in matches}
    return len(prefixes) == 1 and None not in prefixes and (len(matches) > 2 or prefixes == {""})


def _with_transcriptions(sheet: Sheet, places: Mapping[str, int], reading: Reading) -> dict[str, list[str]]:
    """The cells of each language. Where most are like ``vesi [ˈʋesi]``, the transcriptions are its words."""
    columns = {language: sheet.column(place) for language, place in places.items()}
    for language, cells in columns.items():
        found = [cell for cell in cells if ("[" in cell or "/" in cell) and _TRANSCRIBED.search(cell[:200])]
        if found and 2 * len(found) > sum(not is_blank(cell) for cell in cells) and not "".join(found).isascii():
            columns[language] = [_TRANSCRIBED.sub(r"\2\3 (\1)", cell[:200]) + cell[200:] for cell in cells]
            reading.note(f"{language}: the transcriptions in brackets are read, not the spellings", 0, True)
    return columns


def _classified(draft: FormColumns, sets: Sequence[str], classes: Mapping[str, Sequence[str]]) -> list[str]:
    """The set of each form where languages have columns of cognate classes, which start again in each row."""
    names = []
    for (row, language), group in groupby(zip(draft.rows, draft.languages, strict=True)):
        size = len(list(group))
        given = re.findall(r"[^\s,;/~]+", classes[language][row]) if language in classes else []
        own = given if len(given) == size else (given or [""])[:1] * size
        names += ["" if label in ("", "0", "?") or label[0] == "-" else f"{sets[row]}:{label}" for label in own]
    return names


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
