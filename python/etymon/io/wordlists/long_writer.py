"""A wordlist as the table that LingPy and EDICTOR open, with the source's own columns kept."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import count, repeat
from operator import itemgetter
from urllib.parse import quote

from etymon.io.layout.names import LONG, is_partial, key
from etymon.io.wordlists.cognate_ids import stand_in_concept
from etymon.io.wordlists.segmentation import Sounds, without_stray_breaks
from etymon.wordlist import BREAKS, Form, Wordlist, morphemes

_POSITIVE = re.compile(r"[1-9][0-9]{0,14}")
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
        new = f"SOURCE_{name}"
        while self.get(new) is not None:
            new = f"SOURCE_{new}"
        self.columns = [(new if key(other) == key(name) else other, cells) for other, cells in self.columns]


def long_table(wordlist: Wordlist, added: Mapping[str, Sequence[str]]) -> list[Sequence[str]]:
    """The header and rows, with `added` columns that have a cell for each form."""
    table, forms = _Table(wordlist), wordlist.forms
    table.put("ID", (form.id for form in table.rows))
    dictionary = not wordlist.has_concepts
    concepts = [
        stand_in_concept(form.sets, wordlist.set_glosses) if dictionary else form.concept for form in table.rows
    ]
    for name, values in (("DOCULECT", [form.language for form in table.rows]), ("CONCEPT", concepts)):
        role, understood = _LINGPY_NAMES[name]
        own = wordlist.roles.get(role, "")
        table.put(own if own.lower() in understood.split() else name, values)
    languages = next(filter(None, map(table.get, _LINGPY_NAMES["DOCULECT"][1].split())), None)
    if "form" not in wordlist.roles and not wordlist.segmented:
        table.put("FORM", (form.text for form in forms))
    table.put("TOKENS", _tokens(forms, table.get("TOKENS")))
    if judged := [name for name in added if key(name) in ("cogid", "cogids")]:
        _retire_rivals(table, judged[0])
    elif wordlist.has_cognates or any(form.loan for form in forms):
        _put_sets(table, wordlist)
    if wordlist.has_cognates and (dictionary or wordlist.set_glosses):
        table.put("SET_GLOSS", (wordlist.set_glosses.get(form.sets[0].set, "") if form.sets else "" for form in forms))
    for role, name, values in (
        ("gloss", "WORD_GLOSS", [form.gloss for form in forms]),
        ("dialect", "DIALECT", [form.dialect for form in forms]),
        ("doubt", "DOUBT", [form.doubt for form in forms]),
        ("loan", "LOAN", ["true" if form.loan and (form.sets or judged) else "" for form in forms]),
    ):
        own_cells = table.get(wordlist.roles[role]) if role in wordlist.roles else None
        if any(values) and any(value and not (own_cells and own_cells[k]) for k, value in enumerate(values)):
            table.put(name, values)
    for name, cells in added.items():
        if key(name) == "alignment":
            tokens = table.get("TOKENS") or ()
            cells = [_respelled(row, own) if "/" in own else row for row, own in zip(cells, tokens, strict=False)]
        table.put(name, cells, "0" if name in judged else "")

    # LingPy takes a first column named ID for its own row numbers, and fails on anything but numbers there.
    place = next(k for k, (name, _) in enumerate(table.columns) if key(name) == "id")
    ids = table.columns.pop(place)[1]
    table.columns.insert(0, ("ID", ids))
    if not all(map(_POSITIVE.fullmatch, ids)):
        table.columns.sort(key=lambda column: column[1] is not languages)
    rows = list(zip(*(cells for _, cells in table.columns), strict=True))
    if wordlist.wordless:
        rows = [rows[k] for k in sorted(range(len(rows)), key=lambda k: table.rows[k].line)]
    return [[name for name, _ in table.columns], *rows]


def lingpy_text(table: Sequence[Sequence[str]]) -> str:
    """The format has no quoting, so a tab or a line break in a cell becomes a space."""
    text = "\n".join([*map("\t".join, table), ""])
    intact = text.count("\n") == len(table) and text.count("\t") == sum(map(len, table)) - len(table)
    if intact and "\r" not in text and {cells[0][:1] for cells in table}.isdisjoint("#@<"):
        return text
    lines = []
    for cells in table:
        line = "\t".join(map(_BLANK.sub, repeat(" "), cells))
        lines.append(" " + line if line.startswith(("#", "@", "<")) else line)
    return "\n".join(lines) + "\n"


def _tokens(forms: Sequence[Form], given: Sequence[str] | None) -> Iterable[str]:
    """The segments of each form, in the source's own spelling (``á/a``) where that reads as the same."""
    sound = Sounds().__getitem__
    read = cache(lambda own: without_stray_breaks(map(sound, own.split())))
    for k, form in enumerate(forms):
        text = " ".join(form.segments)
        own = given[k] if given else text
        yield own if own == text or read(own) == form.segments else text


def _respelled(alignment: str, tokens: str) -> str:
    """An alignment repeats the tokens of its row, so it gets their spelling ``á/a`` back."""
    sounds = Sounds()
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


def _put_sets(table: _Table, wordlist: Wordlist) -> None:
    """LingPy's ids are numbers: 0 is no judgement and a negative one a loan. Other names go in SET_NAMES."""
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
    for k in [k for k, cell in enumerate(cells) if partial or not cell]:
        form = forms[k]
        spans = morphemes(form.segments) if partial else [(0, len(form.segments))]
        by_span = {(m.start, m.stop): numbers[m.set] for m in form.sets}
        regular = [span for span in spans if span in by_span] == [(m.start, m.stop) for m in form.sets]
        ids = [by_span.get(span, "0") for span in spans] if regular else [numbers[m.set] for m in form.sets]
        if given and "-" in given[k] and re.sub(r"-\d+", "0", given[k]).split() == ids:
            ids = given[k].split()
        elif form.loan and not form.sets:
            ids = [f"-{next(unused)}" for _ in ids]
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
