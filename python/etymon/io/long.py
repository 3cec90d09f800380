"""Tables with one form a row: LingPy and EDICTOR wordlists, and the form table of CLDF."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress, count
from sys import intern

from etymon.errors import known
from etymon.io.cells import Entry, is_blank
from etymon.io.columns import LONG, find_roles, key
from etymon.io.judgements import judge
from etymon.io.reading import Reading
from etymon.io.sheets import Sheet
from etymon.wordlist import Form, Wordlist

_YES = {"1", "true", "yes", "y", "x"}
_NO = {"", "0", "false", "no", "n", "-"}


def read_long(sheet: Sheet, reading: Reading) -> Wordlist:
    """Read a table whose columns are known by their names."""
    roles = find_roles(sheet.header, LONG)
    for role in ("tokens", "cognates"):  # an empty column gives way to the next name
        header = list(sheet.header)
        while role in roles and not any(row[roles[role]].strip() for row in sheet.rows):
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
    wordlist, rows = read_forms(sheet, roles, {role: sheet.column(place) for role, place in roles.items()}, reading)
    return judge(wordlist, rows, sheet, roles, reading)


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
) -> tuple[Wordlist, list[int]]:
    """The forms of a table, as yet in no sets, and the row of each. `columns` has the cells of each role."""
    empty = sheet.column(None)
    ids = _ids(columns.get("id"), sheet.lines, reading)
    names, concepts, glosses, dialects = (
        list(map(intern, columns.get(role, empty))) for role in ("language", "concept", "gloss", "dialect")
    )
    if "" in names:
        raise reading.error("the row names no language", "fill in its cell", sheet.lines[names.index("")])
    if reading.options.dialects and any(dialects):
        names = [f"{name}_{dialect}" if dialect else name for name, dialect in zip(names, dialects, strict=True)]
        languages = ()
    languages = reading.choose_languages([*languages, *names])
    wanted = set(languages)
    tokens, written, doubts, loans = (columns.get(role, empty) for role in ("tokens", "form", "doubt", "loan"))
    if "tokens" not in roles and "form" not in roles:
        tokens = columns["alignment"]
    if any(tokens) and not reading.decide_segmented(list(filter(None, tokens)), presumed=True):
        tokens, written = empty, [a or b for a, b in zip(tokens, written, strict=True)]
    spaced = False if any(tokens) else reading.decide_segmented(list(filter(None, written)))
    if reading.options.profiles:  # a profile asks for the written words to be split anew
        tokens = ["" if b and reading.profile(name) else a for a, b, name in zip(tokens, written, names, strict=True)]
    entries = {
        row: reading.entries(written[row], names[row], sheet.lines[row], spaced)
        for row, text in enumerate(tokens)
        if not text and names[row] in wanted
    }
    spelled = ((names[row], entry.text) for row, found in entries.items() for entry in found)
    reading.decide_transcription(spelled, compress(tokens, map(wanted.__contains__, names)))
    new_ids = _new_ids(ids)

    forms, rows, wordless = [], [], []
    table = zip(ids, names, tokens, concepts, glosses, doubts, loans, dialects, sheet.lines, sheet.rows, strict=True)
    for row, (name, language, text, concept, gloss, doubt, loan, dialect, line, cells) in enumerate(table):
        if language not in wanted:
            continue
        doubt, is_loan = doubt and _doubt(doubt), bool(loan) and loan.lower() in _YES
        if text and (segments := reading.split(text, language, line, True)):
            if len(segments) == 1:
                reading.check_cell(text, language, line)
            if len(segments) > 1 or not (text == "?" or is_blank(text)):
                text = written[row] or text
                forms.append(
                    Form(name, language, segments, (), concept, gloss, doubt, is_loan, dialect, text, line, cells)
                )
                rows.append(row)
                continue
        form = Form(name, language, (), (), concept, gloss, doubt, is_loan, dialect, text or written[row], line, cells)
        variants = _variants(form, entries.get(row, ()), spaced, new_ids, reading)
        forms += variants
        rows += [row] * len(variants)
        if not variants:
            wordless.append(form)
            reading.note(f"the {language} row {name!r} has no word", line)
    named = {role: sheet.header[place] for role, place in roles.items()}
    return Wordlist(languages, tuple(forms), columns=tuple(sheet.header), roles=named, wordless=tuple(wordless)), rows


def _variants(
    row: Form, entries: Sequence[Entry], spaced: bool, new_ids: Iterator[str], reading: Reading
) -> list[Form]:
    """The words of a row that has no tokens. The first keeps the row's id."""
    forms: list[Form] = []
    for entry in entries:
        if segments := reading.split(entry.text, row.language, row.line, spaced):
            name = next(new_ids) if forms else row.id
            gloss, doubt = row.gloss or entry.gloss, row.doubt or entry.doubt
            forms.append(
                Form(name, row.language, segments, (), row.concept, gloss, doubt, *row[7:9], entry.text, *row[10:])
            )
    if len(forms) > 1:
        added = ", ".join(form.id for form in forms[1:])
        reading.note(f"{row.language} {row.text!r} holds {len(forms)} words; new id: {added}", row.line)
    return forms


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


def _new_ids(ids: Sequence[str]) -> Iterator[str]:
    """Numbers above those among `ids`."""
    taken = set(ids)
    start = max((int(name) for name in ids if name.isdecimal() and len(name) < 16), default=0) + 1
    yield from (name for name in map(str, count(start)) if name not in taken)


def _doubt(cell: str) -> str:
    if re.fullmatch(r"\?[a-z]\d*", cell):
        return cell
    return "" if cell.lower() in _NO else "?"
