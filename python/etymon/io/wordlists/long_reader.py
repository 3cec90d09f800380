"""Tables with one form a row: LingPy and EDICTOR wordlists, and the form table of CLDF."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import compress, count
from operator import not_

from etymon.errors import known
from etymon.io.layout.names import LONG, find_roles, key
from etymon.io.tables.delimited import Sheet
from etymon.io.wordlists.cells import is_blank
from etymon.io.wordlists.cognate_ids import judge
from etymon.io.wordlists.context import Reading
from etymon.io.wordlists.form_columns import FormColumns
from etymon.io.wordlists.segmentation import (
    check_cell,
    decide_segmented,
    decide_transcription,
    parse_cells,
    split_words,
)
from etymon.io.wordlists.source_columns import ORIGINAL_ID
from etymon.io.wordlists.transcriptions import with_transcriptions
from etymon.wordlist import Form, Wordlist

_YES = {"1", "true", "yes", "y", "x"}
_NO = {"", "0", "false", "no", "n", "-"}


def read_long(sheet: Sheet, reading: Reading) -> Wordlist:
    """Read a table whose columns are known by their names."""
    if not sheet.lines:
        raise reading.error("there are no words here", "check that rows of words follow the header")
    roles = find_roles(sheet.header, LONG)
    for role in ("tokens", "cognates"):  # an empty column gives way to the next name
        header = list(sheet.header)
        while role in roles and not any(map(str.strip, sheet.columns[roles[role]])):
            header[roles.pop(role)] = ""
            roles |= find_roles(header, {role: LONG[role]})
    for name in (sheet.header[place] for place in roles.values()):
        if sum(key(other) == key(name) for other in sheet.header) > 1:
            raise reading.error(f"two columns are named {name!r}", "rename or remove one", sheet.header_line)
    roles = with_chosen_columns(roles, sheet.header, reading)
    if not {"tokens", "form", "alignment"} & roles.keys():
        cause = f"the table has a column {sheet.header[roles['language']]!r} of languages, but none of words"
        remedy = "name it TOKENS or FORM, or pass --form-column; a wide table has its languages in the header"
        raise reading.error(cause, remedy, sheet.header_line)
    wordlist, draft = read_forms(sheet, roles, {role: sheet.column(place) for role, place in roles.items()}, reading)
    set_glosses = judge(draft, sheet, roles, reading)
    return replace(wordlist, forms=draft.forms(), set_glosses=set_glosses)


def with_chosen_columns(roles: Mapping[str, int], header: Sequence[str], reading: Reading) -> dict[str, int]:
    """Give the columns that the user named their roles."""

    def place(name: str) -> int:
        keys = [key(column) for column in header]
        if name not in header and key(name) in keys:
            return keys.index(key(name))
        return header.index(known(name, header, "column", reading.source))

    chosen = dict(roles)
    if reading.options.form_column:
        chosen = {role: at for role, at in chosen.items() if role not in ("tokens", "alignment")}
        chosen["form"] = place(reading.options.form_column)
    if reading.options.cognate_column:
        chosen["cognates"] = place(reading.options.cognate_column)
    return chosen


def read_forms(
    sheet: Sheet,
    roles: Mapping[str, int],
    columns: Mapping[str, list[str]],
    reading: Reading,
    *,
    languages: Sequence[str] = (),
) -> tuple[Wordlist, FormColumns]:
    """A wordlist that lacks its forms, and their draft, as yet in no sets. `columns` has the cells of each role."""
    empty = sheet.column(None)
    ids = _original_ids(_ids(columns.get("id"), sheet.lines, reading), sheet)
    names, concepts, glosses, dialects = (
        columns.get(role, empty) for role in ("language", "concept", "gloss", "dialect")
    )
    if "" in names:
        raise reading.error("the row names no language", "fill in its cell", sheet.lines[names.index("")])
    if "" in concepts and any(concepts):
        line = sheet.lines[concepts.index("")]
        reading.note(f"this row has no concept ({concepts.count('')} such rows in all)", line, True)
    languages = languages or reading.stated.languages
    if reading.options.dialects and any(dialects):
        names = [f"{name}_{dialect}" if dialect else name for name, dialect in zip(names, dialects, strict=True)]
        languages = ()
    languages = reading.choose_languages([*languages, *names])
    tokens, written = with_transcriptions(sheet, roles, columns, names, reading)
    doubts, loans = (columns.get(role, empty) for role in ("doubt", "loan"))
    if "tokens" not in roles and "form" not in roles:
        tokens = columns["alignment"]
    if any(tokens) and not decide_segmented(reading, list(filter(None, tokens)), presumed=True):
        tokens, written = empty, [a or b for a, b in zip(tokens, written, strict=True)]
    spaced = False if any(tokens) else decide_segmented(reading, list(filter(None, written)))
    if reading.options.profiles:  # a profile asks for the written words to be split anew
        tokens = ["" if b and reading.profile(name) else a for a, b, name in zip(tokens, written, names, strict=True)]
    wanted = set(languages)
    if not wanted.issuperset(names):
        tokens, written = (
            [cell * (name in wanted) for cell, name in zip(cells, names, strict=True)] for cells in (tokens, written)
        )
    texts = tokens if all(tokens) else [a or b for a, b in zip(tokens, written, strict=True)]
    untokenised = () if texts is tokens else ["" if a else b for a, b in zip(tokens, written, strict=True)]
    entries = parse_cells(reading, untokenised, names, sheet.lines, spaced)
    for row in [row for row, text in enumerate(tokens) if text and " " not in text]:
        check_cell(reading, tokens[row], names[row], sheet.lines[row])
        if tokens[row] == "?" or is_blank(tokens[row]):
            entries[row] = []

    draft = FormColumns.of_cells(texts, entries, names, sheet.lines)
    decide_transcription(reading, draft.texts, draft.languages)
    split_words(reading, draft, [spaced or bool(text) for text in draft.spread(tokens)])
    draft.ids, draft.concepts, draft.dialects = map(draft.spread, (ids, concepts, dialects))
    draft.cells = draft.spread(sheet.rows)
    if any(tokens) and any(written):
        draft.texts = [
            (tokens[row] and written[row]) or text for row, text in zip(draft.rows, draft.texts, strict=True)
        ]
    if any(glosses):
        draft.glosses = [a or b for a, b in zip(draft.spread(glosses), draft.glosses, strict=True)]
    if any(doubts):
        draft.doubts = [_doubt(a) or b for a, b in zip(draft.spread(doubts), draft.doubts, strict=True)]
    if any(loans):
        draft.loans = [cell.lower() in _YES for cell in draft.spread(loans)]
    if entries:
        _name_variants(draft, ids, reading)

    wordless = []
    has_word = bytearray(len(ids))
    for row in compress(draft.rows, draft.segments):
        has_word[row] = True
    for row in compress(range(len(ids)), map(not_, has_word)):
        if names[row] in wanted:
            line = sheet.lines[row]
            wordless.append(Form(ids[row], names[row], (), concept=concepts[row], line=line, cells=sheet.rows[row]))
            reading.note(f"the {names[row]} row {ids[row]!r} has no word", line)
    named = {role: sheet.header[place] for role, place in roles.items()}
    return Wordlist(languages, (), columns=tuple(sheet.header), roles=named, wordless=tuple(wordless)), draft


def _name_variants(draft: FormColumns, ids: Sequence[str], reading: Reading) -> None:
    """Where a row holds several words, the first keeps its id and the others get new ones."""
    new_ids, last_row = _new_ids(ids), -1
    for k, row in compress(enumerate(draft.rows), draft.segments):
        if row == last_row:
            draft.ids[k] = next(new_ids)
            text = f"{draft.languages[k]} {draft.texts[k]!r} is a further word of the row {ids[row]!r}"
            reading.note(f"{text}, and gets the id {draft.ids[k]}", draft.lines[k])
        last_row = row


def _ids(ids: list[str] | None, lines: Sequence[int], reading: Reading) -> list[str]:
    if ids is None:
        return [str(number) for number in range(1, len(lines) + 1)]
    if "" in ids:
        raise reading.error("the row has no id", "give each row its own", lines[ids.index("")])
    if len(set(ids)) < len(ids):
        first_lines: dict[str, int] = {}
        for name, line in zip(ids, lines, strict=True):
            if first_lines.setdefault(name, line) != line:
                cause = f"the id {name!r} is repeated from line {first_lines[name]}"
                raise reading.error(cause, "give each row its own", line)
    return ids


def _original_ids(ids: list[str], sheet: Sheet) -> list[str]:
    """The ids that etymon has numbered for LingPy's sake, unless a row has been copied with its id since."""
    if ORIGINAL_ID not in sheet.header:
        return ids
    names = [name or number for name, number in zip(sheet.column(sheet.header.index(ORIGINAL_ID)), ids, strict=True)]
    return names if len(set(names)) == len(names) and not all(map(str.isdecimal, names)) else ids


def _new_ids(ids: Sequence[str]) -> Iterator[str]:
    """Numbers above those among `ids`."""
    taken = set(ids)
    start = max((int(name) for name in ids if name.isdecimal() and len(name) < 16), default=0) + 1
    yield from (name for name in map(str, count(start)) if name not in taken)


def _doubt(cell: str) -> str:
    if re.fullmatch(r"\?[a-z]\d*", cell):
        return cell
    return "" if cell.lower() in _NO else "?"
