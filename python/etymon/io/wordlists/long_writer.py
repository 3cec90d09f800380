"""A wordlist as the table that LingPy and EDICTOR open, with the source's own columns kept."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import count
from operator import itemgetter
from urllib.parse import quote

from etymon.io.layout.names import LONG, is_partial, key
from etymon.io.tables.writing import spaced_if_formula
from etymon.io.wordlists.cognate_ids import stand_in_concept
from etymon.io.wordlists.segmentation import TokenSounds, without_stray_breaks
from etymon.io.wordlists.source_columns import ORIGINAL_ID, retired_name
from etymon.wordlist import BREAKS, Form, Wordlist, morphemes

_POSITIVE = re.compile(r"[1-9][0-9]{0,14}")
_ROW_NUMBER = re.compile(r"0*[1-9][0-9]{0,14}")
_SIGNED_CELL = re.compile(r'\t(["=+\-@][^\t\n]*)')
_WORD_BREAK = re.compile(r"(?<!\S)_(?!\S)")
_BLANK = re.compile(r"[\t\r\n]")
_LINGPY_NAMES = {
    "DOCULECT": ("language", "doculect language taxon taxa"),
    "CONCEPT": ("concept", "concept concepts gloss"),
}


class _Table:
    """Named columns with a cell for each form, and then for each row without a word."""

    def __init__(self, wordlist: Wordlist) -> None:
        self.rows = (*wordlist.forms, *wordlist.wordless)
        empty = ("",) * len(wordlist.columns)
        cells = [form.cells or empty for form in self.rows]
        self.columns = [(name, list(map(itemgetter(place), cells))) for place, name in enumerate(wordlist.columns)]

    def get(self, name: str) -> list[str] | None:
        return next((cells for other, cells in self.columns if key(other) == key(name)), None)

    def put(self, name: str, values: Iterable[str], filler: str = "") -> None:
        """Add a column, or replace the one of that name. Rows without a word keep their cells."""
        cells, old = list(values), self.get(name)
        if old is None:
            self.columns.append((name, cells + [filler] * (len(self.rows) - len(cells))))
        else:
            old[: len(cells)] = cells

    def retire(self, name: str) -> None:
        """Keep a column under a name that has no meaning for a reader."""
        new = retired_name(name, (other for other, _ in self.columns))
        self.columns = [(new if key(other) == key(name) else other, cells) for other, cells in self.columns]

    def replace(self, name: str, values: Sequence[str]) -> None:
        """Put a column, and retire the one of that name if it says anything else."""
        old = self.get(name) or ()
        if any(a != b and a.split() not in ([], b.split()) for a, b in zip(old, values, strict=False)):
            self.retire(name)
        self.put(name, values)


def long_table(wordlist: Wordlist, added: Mapping[str, Sequence[str]]) -> list[Sequence[str]]:
    """The header and rows, with `added` columns that have a cell for each form."""
    table, forms = _Table(wordlist), wordlist.forms
    _put_ids(table)
    dictionary = not wordlist.has_concepts
    concepts = [
        stand_in_concept(form.sets, wordlist.set_glosses) if dictionary else form.concept for form in table.rows
    ]
    for name, values in (("DOCULECT", [form.language for form in table.rows]), ("CONCEPT", concepts)):
        role, understood = _LINGPY_NAMES[name]
        own = wordlist.roles.get(role, "")
        table.put(own if own.lower() in understood.split() else name, values)
    if "form" not in wordlist.roles and not wordlist.segmented:
        table.put("FORM", (form.text for form in forms))
    table.put("TOKENS", _tokens(forms, table.get("TOKENS")))
    negative, joined = set[int](), list[int]()
    if judged := [name for name in added if key(name) in ("cogid", "cogids")]:
        _retire_rivals(table, judged[0])
    elif wordlist.has_cognates or any(form.loan for form in forms):
        negative, joined = _put_sets(table, wordlist)
    if wordlist.has_cognates and (dictionary or wordlist.set_glosses):
        table.put("SET_GLOSS", (wordlist.set_glosses.get(form.sets[0].set, "") if form.sets else "" for form in forms))
    for role, name, values in (
        ("gloss", "WORD_GLOSS", [form.gloss for form in forms]),
        ("dialect", "DIALECT", [form.dialect for form in forms]),
        ("doubt", "DOUBT", [form.doubt for form in forms]),
        ("loan", "LOAN", ["true" if form.loan and k not in negative else "" for k, form in enumerate(forms)]),
        ("donor", "DONOR", [form.donor for form in forms]),
        ("family", "FAMILY", [wordlist.families.get(form.language, "") for form in forms] if wordlist.families else []),
    ):
        if any(values):  # the source's own cells stand
            own = wordlist.roles.get(role, name)
            table.put(own, [a or b for a, b in zip(table.get(own) or values, values, strict=False)])
    for name, cells in added.items():
        if key(name) == "alignment":
            _put_alignments(table, name, cells)
        else:
            table.put(name, cells, "0" if name in judged else "")
    _part_words_as_morphemes(table, joined)

    table.columns.sort(key=lambda column: {"id": 0, key(ORIGINAL_ID): 1}.get(key(column[0]), 2))
    table.columns[0] = ("ID", table.columns[0][1])
    rows = list(zip(*(cells for _, cells in table.columns), strict=True))
    if wordlist.wordless:
        rows = [rows[k] for k in sorted(range(len(rows)), key=lambda k: table.rows[k].line)]
    return [[name for name, _ in table.columns], *rows]


def lingpy_text(table: Sequence[Sequence[str]]) -> str:
    """The format has no quoting, so a tab or a line break in a cell becomes a space."""
    text = "\n".join([*map("\t".join, table), ""])
    intact = text.count("\n") == len(table) and text.count("\t") == sum(map(len, table)) - len(table)
    if not intact or "\r" in text:
        text = "".join("\t".join(_BLANK.sub(" ", cell) for cell in cells) + "\n" for cells in table)
    return _SIGNED_CELL.sub(lambda match: "\t" + spaced_if_formula(match[1]), text)


def _put_ids(table: _Table) -> None:
    """LingPy and EDICTOR need a number from 1 for each row. Other ids go beside it, and are read back from there."""
    ids = [form.id for form in table.rows]
    if all(map(_ROW_NUMBER.fullmatch, ids)) and len(set(map(int, ids))) == len(ids):
        table.put("ID", ids)
        return
    numbers, taken = [""] * len(ids), set[int]()
    for given in (table.get("ID") or (), ids):
        for k, number in enumerate(given):
            if not numbers[k] and _ROW_NUMBER.fullmatch(number) and int(number) not in taken:
                numbers[k] = number
                taken.add(int(number))
    unused = map(str, count(max(taken, default=0) + 1))
    table.put("ID", [number or next(unused) for number in numbers])
    table.replace(ORIGINAL_ID, ids)


def _put_alignments(table: _Table, name: str, rows: Sequence[str]) -> None:
    """EDICTOR's PATTERNS has a number for each column of an alignment, and so holds for the old ones alone."""
    tokens, old = table.get("TOKENS") or (), table.get(name) or [""] * len(rows)
    rows = [_respelled(row, own) if "/" in own else row for row, own in zip(rows, tokens, strict=False)]
    if table.get("PATTERNS") and any(a.split() != b.split() for a, b in zip(old, rows, strict=False)):
        table.retire("PATTERNS")
    table.replace(name, rows)


def _part_words_as_morphemes(table: _Table, places: Sequence[int]) -> None:
    """LingPy gives a partial id to each stretch between two ``+``, so ``_`` becomes that where it parts two ids."""
    for name, put in (("TOKENS", table.replace), ("ALIGNMENT", table.put)) if places else ():
        if cells := list(table.get(name) or ()):
            for k in places:
                cells[k] = _WORD_BREAK.sub("+", cells[k])
            put(name, cells)


def _tokens(forms: Sequence[Form], given: Sequence[str] | None) -> Iterable[str]:
    """The segments of each form, in the source's own spelling (``á/a``) where that reads as the same."""
    sound = TokenSounds().__getitem__
    read = cache(lambda own: without_stray_breaks(map(sound, own.split())))
    for k, form in enumerate(forms):
        text = " ".join(form.segments)
        own = given[k] if given else text
        yield own if own == text or read(own) == form.segments else text


def _respelled(alignment: str, tokens: str) -> str:
    """An alignment repeats the tokens of its row, so it gets their spelling ``á/a`` back."""
    sounds = TokenSounds()
    waiting = [token for token in reversed(tokens.split()) if sounds[token] not in ("", *BREAKS)]
    cells = [waiting.pop() if waiting and sounds[waiting[-1]] == cell else cell for cell in alignment.split()]
    return " ".join(cells)


def _retire_rivals(table: _Table, column: str) -> None:
    """Make `column` the one whose cognate ids are read back."""
    names = LONG["cognates"].split()
    rivals = {key(name) for name in (*names[: names.index(key(column))], "set_names", "segment_slices")}
    for name, _ in table.columns:
        if key(name) in rivals:
            table.retire(name)


def _put_sets(table: _Table, wordlist: Wordlist) -> tuple[set[int], list[int]]:
    """LingPy's ids are numbers: 0 is no judgement and a negative one a loan. Other names go in SET_NAMES.

    Returns the places of the forms that got a negative id, and of those with ids on both sides of a word break.
    """
    forms = wordlist.forms
    names = list(dict.fromkeys(membership.set for form in forms for membership in form.sets))
    numeric = all(map(_POSITIVE.fullmatch, names))
    numbers = {name: name if numeric else str(number) for number, name in enumerate(names, 1)}
    unused = count(max(map(int, numbers.values()), default=0) + 1)
    own = wordlist.roles.get("cognates", "")
    partial = is_partial(own) or any(
        m.stop - m.start < len(f.segments) or len(f.sets) > 1 for f in forms for m in f.sets
    )
    column = "COGIDS" if partial else "COGID"
    given = table.get(column) if key(own) == key(column) and numeric else None

    cells, slices = [numbers[form.sets[0].set] if form.sets else "" for form in forms], [""] * len(forms)
    negative, joined = set(), []
    for k in [k for k, cell in enumerate(cells) if partial or not cell]:
        form = forms[k]
        judged = [(m.start, m.stop) for m in form.sets]
        spans = morphemes(form.segments, ("+",)) if partial else [(0, len(form.segments))]
        regular = [span for span in spans if span in judged] == judged
        if not regular and [span for span in morphemes(form.segments) if span in judged] == judged:
            spans, regular = morphemes(form.segments), True
            joined += [k] * ("_" in form.segments)
        by_span = {(m.start, m.stop): numbers[m.set] for m in form.sets}
        ids = [by_span.get(span, "0") for span in spans] if regular else [numbers[m.set] for m in form.sets]
        own_ids = given[k].split() if given else []
        if given and "-" in given[k] and re.sub(r"-\d+", "0", given[k]).split() == ids:
            ids = own_ids
        elif form.loan and not form.sets:  # a column of loans may mark one that has the id of its source's set
            named = "loan" in wordlist.roles and len(own_ids) == len(ids) and all(map(_POSITIVE.fullmatch, own_ids))
            ids = own_ids if named else [f"-{next(unused)}" for _ in ids]
        if not form.sets and any(number.startswith("-") for number in ids):
            negative.add(k)
        cells[k] = " ".join(ids)
        slices[k] = "" if regular else " ".join(f"{m.start + 1}:{m.stop}" for m in form.sets)

    if given is None and table.get(column) is not None and "set names" not in wordlist.roles:
        table.retire(column)
    table.columns = [(name, old) for name, old in table.columns if key(name) not in ("setnames", "segmentslices")]
    _retire_rivals(table, column)
    table.put(column, cells, "0")
    if any(slices):
        table.put("SEGMENT_SLICES", slices)
    if not numeric:
        spelled = {name: re.sub(r"[\s%]", lambda match: quote(match[0]), name) for name in names}
        table.put("SET_NAMES", (" ".join(spelled[m.set] for m in form.sets) for form in forms))
    return negative, joined
