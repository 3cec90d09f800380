"""Tables with one form a row: LingPy and EDICTOR wordlists, and the form table of CLDF."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import compress, count
from operator import not_

from etymon.io.layout.long import described, long_roles
from etymon.io.layout.names import plain_name
from etymon.io.tables.delimited import Sheet
from etymon.io.wordlists.cells import is_blank
from etymon.io.wordlists.cognate_ids import judge
from etymon.io.wordlists.context import Reading
from etymon.io.wordlists.form_columns import FormColumns, stable_ids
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

_YES = re.compile(
    r"(?i:1(\.0)?|true|t|y|x|\+|l|ja|s[ií]|oui|да|✓|(yes|loan(word)?|borrow(ed|ing))\W*|(\d\. )?"
    r"(clear|probabl)[ely]*( borrowed)?)"
)
_NO = re.compile(r"(?i:|0(\.0)?|false|f|no?|-|–|nein|non|нет|none|n/?a|nan|null)")
_INHERITED = re.compile(
    r"(?i:[\d.]+|\?+|.*(inherit|native|no evidence|little evidence|not |unknown|unclear|maybe|perhaps|possibl).*)"
)
_CERTAIN = re.compile(r"(?i:certain|sure|secure|clear|ok|good|confirmed|definite|not? doubt(ful)?)")
_DONOR = re.compile(r"(?i:(?:(?:yes|loan(?:word)?|borrow(?:ed|ing))\W+)?(?:from |< ?)?)(.*?)\)?")
_SLIPS = 2  # a language with no more rows than this may be a slip of the pen
_FURTHER = 10**7  # added to the id of a row for each further word in it


def read_long(sheet: Sheet, reading: Reading) -> Wordlist:
    """Read a table with a word in each row."""
    if not sheet.lines:
        raise reading.error("there are no words here", "check that rows of words follow the header")
    roles = long_roles(sheet, reading)
    columns = {role: sheet.column(place) for role, place in roles.items()}
    for role, other in (("language", "concept"), ("concept", "language")):
        if role in columns:
            columns[role] = _one_spelling(_once_written(columns[role]), columns.get(other), reading)
    _note_slips(columns["language"], sheet.lines, reading)
    wordlist, draft = read_forms(sheet, roles, columns, reading)
    set_glosses = judge(draft, sheet, roles, reading)
    families = dict(zip(columns["language"], columns["family"], strict=True)) if "family" in roles else {}
    if "" in families.values():
        families = {name: family for name, family in zip(columns["language"], columns["family"], strict=True) if family}
    families = {name: families[name] for name in wordlist.languages if name in families}
    layout = described(sheet, roles, reading)
    return replace(wordlist, forms=draft.forms(), set_glosses=set_glosses, families=families, layout=layout)


def _once_written(cells: list[str]) -> list[str]:
    """Where each name is written only on the first of its rows, it holds for the rest."""
    named = list(filter(None, cells)) if cells[0] and 3 * cells.count("") > len(cells) else []
    if not 0 < len(named) < 1.1 * len(set(named)):
        return cells
    last = ""
    return [last := cell or last for cell in cells]


def _one_spelling(names: list[str], others: Sequence[str] | None, reading: Reading) -> list[str]:
    """Names with one `plain_name` are one, unless they stand beside the same `others`, as two would."""
    groups = defaultdict(list)
    for name in dict.fromkeys(names):
        groups[plain_name(name)].append(name)
    if not (variants := [group for group in groups.values() if len(group) > 1]):
        return names
    beside = defaultdict(set)
    for name, other in zip(names, others or map(str, range(len(names))), strict=True):
        beside[name].add(other)
    usual = {}
    for group in variants:
        best = max(group, key=lambda name: (len(beside[name]), not name.isupper(), name[:1].isupper(), -len(name)))
        for name in group:
            if name != best and (len(beside[name]) < 3 or 2 * len(beside[name] & beside[best]) <= len(beside[name])):
                usual[name] = best
                reading.note(f"{name!r} is read as {best!r}", 0, True)
    return [usual.get(name, name) for name in names]


def _note_slips(names: list[str], lines: Sequence[int], reading: Reading) -> None:
    """Point out a language of a word or two whose name is one letter from that of a well attested one."""
    sizes = Counter(names)
    rare = [name for name, size in sizes.items() if size <= _SLIPS and len(name) > 3]
    if not rare or not (common := [name for name, size in sizes.items() if size >= 5 * _SLIPS]):
        return
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extractOne

    for name in rare:
        if found := extractOne(name, common, scorer=OSA.distance, score_cutoff=1):
            text = f"{name!r} is read as a language of its own; if it is {found[0]!r}, correct its name"
            reading.note(text, lines[names.index(name)], True)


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
    names, concepts, glosses, dialects = (
        columns.get(role, empty) for role in ("language", "concept", "gloss", "dialect")
    )
    if "" in names:
        raise reading.error("the row names no language", "fill in its cell", sheet.lines[names.index("")])
    ids = columns.get("id") or stable_ids(
        names, concepts if any(concepts) else columns.get("tokens") or columns.get("form") or empty
    )
    ids = _original_ids(_checked_ids(ids, sheet.lines, reading) if "id" in columns else ids, sheet)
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
    if any(loans) or any(columns.get("donor", ())):
        _mark_loans(draft, loans, columns.get("donor", empty))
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


def _mark_loans(draft: FormColumns, loans: Sequence[str], donors: Sequence[str]) -> None:
    """A cell of loans says yes or no, or names the donor. A donor makes a loan unless that cell denies it."""

    @cache
    def read(cell: str, donor: str) -> tuple[bool, str]:
        donor = "" if _NO.fullmatch(donor) else donor
        if _YES.fullmatch(cell) or not cell:
            return bool(cell or donor), donor
        if _NO.fullmatch(cell) or _INHERITED.fullmatch(cell) or not (named := _DONOR.fullmatch(cell)):
            return False, ""
        return True, donor or named[1]

    found = list(map(read, draft.spread(loans), draft.spread(donors)))
    draft.loans, draft.donors = [one[0] for one in found], [one[1] for one in found]


def _name_variants(draft: FormColumns, ids: Sequence[str], reading: Reading) -> None:
    """Where a row holds several words, the first keeps its id, and the others get ids made from that one."""
    taken, last_row = set(ids), -1
    for k, row in compress(enumerate(draft.rows), draft.segments):
        if row == last_row:
            own, numeric = ids[row], ids[row].isdecimal() and len(ids[row]) < 16
            names = (str(int(own) + n * _FURTHER) if numeric else f"{own}.{n + 1}" for n in count(1))
            draft.ids[k] = next(name for name in names if name not in taken)
            taken.add(draft.ids[k])
            text = f"{draft.languages[k]} {draft.texts[k]!r} is a further word of the row {own!r}"
            reading.note(f"{text}, and gets the id {draft.ids[k]}", draft.lines[k])
        last_row = row


def _checked_ids(ids: list[str], lines: Sequence[int], reading: Reading) -> list[str]:
    if "" in ids:
        raise reading.error("the row has no id", "give each row its own", lines[ids.index("")])
    if len(set(ids)) < len(ids):
        first_lines: dict[str, int] = {}
        for name, line in zip(ids, lines, strict=True):
            if first_lines.setdefault(name, line) != line:
                cause = f"the id {name!r} is repeated from line {first_lines[name]}"
                raise reading.error(cause, "give each row its own, or pass --column ID=skip", line)
    return ids


def _original_ids(ids: list[str], sheet: Sheet) -> list[str]:
    """The ids that etymon has numbered for LingPy's sake, unless a row has been copied with its id since."""
    if ORIGINAL_ID not in sheet.header:
        return ids
    names = [name or number for name, number in zip(sheet.column(sheet.header.index(ORIGINAL_ID)), ids, strict=True)]
    return names if len(set(names)) == len(names) and not all(map(str.isdecimal, names)) else ids


@lru_cache(maxsize=256)
def _doubt(cell: str) -> str:
    if re.fullmatch(r"\?[a-z]\d*", cell):
        return cell
    return "" if _NO.fullmatch(cell) or _CERTAIN.fullmatch(cell) else "?"
