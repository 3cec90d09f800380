"""The cognate column of a table with one form a row: whole words or morphemes, loans, and ids local to a concept."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from sys import intern
from urllib.parse import unquote

from etymon.io.columns import is_partial, key
from etymon.io.reading import Reading, morphemes
from etymon.io.sheets import Sheet
from etymon.wordlist import Form, Membership, Wordlist

_NUMBER = re.compile(r"([+-]?)0*(\d+?)(?:[.,]0+)?")
_UNJUDGED = {"", "0", "?", "-", "NA", "N/A", "#N/A", "NaN", "nan", "None", "NULL"}
_LOAN = "-"


class _Labels(dict[str, str]):
    """The set that each id names: nothing for no judgement, and `_LOAN` for a negative number."""

    def __missing__(self, cell: str) -> str:
        number = _NUMBER.fullmatch(cell)
        if number and number[2] != "0":
            label = _LOAN if number[1] == "-" else number[2]
        else:
            label = "" if number or cell in _UNJUDGED else cell
        self[cell] = label
        return label


def judge(
    wordlist: Wordlist,
    rows: Sequence[int],
    sheet: Sheet,
    roles: Mapping[str, int],
    reading: Reading,
    *,
    literal: bool = False,
) -> Wordlist:
    """Put each form, which came from the row of that place in `rows`, into its sets.

    With `literal`, as in CLDF, 0 and negative numbers are ids like any other.
    """
    if "cognates" not in roles:
        return wordlist
    column = sheet.header[roles["cognates"]]
    partial, literal = is_partial(column), literal or key(column) == "cognatesetid"
    cells, slices = sheet.column(roles["cognates"]), sheet.column(roles.get("slices"))
    labels = _Labels({cell: cell for cell in cells} if literal else {})
    forms = []
    for form, row in zip(wordlist.forms, rows, strict=True):
        if partial:
            names = [labels[cell] for cell in cells[row].split()]
            spans = _spans(form, names, slices[row], column, reading)
            sets = tuple(
                Membership(name, *span) for name, span in zip(names, spans, strict=False) if name not in ("", _LOAN)
            )
            loan = not sets and _LOAN in names
        else:
            name = labels[cells[row]]
            loan = name == _LOAN
            sets = (Membership(name, 0, len(form.segments)),) if name and not loan else ()
        forms.append(form._replace(sets=sets, loan=loan or form.loan))
    if reading.options.set_ids == "concept" or (reading.options.set_ids == "auto" and _restart(forms, reading)):
        forms = [_renamed(form, [intern(f"{form.concept}:{m.set}") for m in form.sets]) for form in forms]
    if "set names" in roles:
        forms = _named(forms, [sheet.rows[row][roles["set names"]].split() for row in rows], reading)
    glosses: dict[str, str] = {}
    if "set gloss" in roles:
        given = sheet.column(roles["set gloss"])
        glosses = {
            form.sets[0].set: given[row] for form, row in zip(forms, rows, strict=True) if form.sets and given[row]
        }
        if all(form.concept == stand_in_concept(form, glosses) for form in forms):
            forms = [form._replace(concept="") for form in forms]
    return replace(wordlist, forms=tuple(forms), set_glosses=glosses)


def stand_in_concept(form: Form, set_glosses: Mapping[str, str]) -> str:
    """What a word of a dictionary is filed under in a format that requires a concept."""
    name = form.sets[0].set if form.sets else "?"
    return " ".join(set_glosses.get(name, name).split())


def _spans(form: Form, names: Sequence[str], slices: str, column: str, reading: Reading) -> list[tuple[int, int]]:
    """The part of a form that each of its ids judges."""
    if slices:
        spans = [span for part in slices.split() for span in parse_slice(part, len(form.segments))]
        if len(spans) != len(names):
            cause = (
                f"the slices {slices!r} do not fit the {len(form.segments)} segments and {len(names)} ids of the row"
            )
            raise reading.error(cause, "correct or empty SEGMENT_SLICES", form.line)
        return spans
    spans = morphemes(form.segments)
    if len(spans) != len(names) and "_" in form.segments and form.segments.count("+") + 1 == len(names):
        spans = morphemes(["" if sound == "_" else sound for sound in form.segments])
    if len(spans) != len(names) and any(name not in ("", _LOAN) for name in names):
        cause = f"{' '.join(form.segments)!r} has {len(spans)} morphemes, but {len(names)} ids under {column}"
        raise reading.error(cause, "give one id for each morpheme, with 0 for one that is not judged", form.line)
    return spans


def parse_slice(text: str, length: int) -> list[tuple[int, int]]:
    """The runs of positions that a slice such as ``1:3 5`` names, counted from 1; none if it is not within `length`."""
    runs: list[tuple[int, int]] = []
    for part in text.split():
        match = re.fullmatch(r"(\d{1,9})(?::(\d{1,9}))?", part)
        if not match or not 0 <= (start := int(match[1]) - 1) < (stop := int(match[2] or match[1])) <= length:
            return []
        runs.append((runs.pop()[0] if runs and runs[-1][1] == start else start, stop))
    return runs


def _restart(forms: Sequence[Form], reading: Reading) -> bool:
    """Whether ids start again for each concept: one id is in most concepts, and its words there differ."""
    places = {(membership.set, form.concept) for form in forms for membership in form.sets}
    concepts = {concept for _, concept in places}
    if len(concepts) < 2 or "" in concepts:
        return False
    spreads = Counter(name for name, _ in places)
    name = max(sorted(spreads), key=spreads.__getitem__)
    if 2 * spreads[name] <= len(concepts):
        return False
    words: dict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)
    for form in forms:
        for membership in form.sets:
            if membership.set == name:
                words[form.language][form.concept] = form.segments[membership.start : membership.stop]
    differ = [len(set(found.values())) > 1 for found in words.values() if len(found) > 1]
    if 2 * sum(differ) <= len(differ):
        return False
    seen = f"{name!r} is in {spreads[name]} of {len(concepts)} concepts"
    reading.note(f"cognate ids start again for each concept ({seen}); if not, pass --set-ids global", 0, True)
    return True


def _named(forms: list[Form], names: Sequence[Sequence[str]], reading: Reading) -> list[Form]:
    """Give sets the names that they had before they were numbered, unless the numbers have been edited since."""
    pairs = {
        (m.set, name) for form, own in zip(forms, names, strict=True) for m, name in zip(form.sets, own, strict=False)
    }
    renaming = dict(pairs)
    complete = all(len(form.sets) == len(own) for form, own in zip(forms, names, strict=True))
    if not complete or not len(pairs) == len(renaming) == len(set(renaming.values())):
        reading.note("SET_NAMES no longer matches the cognate ids, and is not read")
        return forms
    return [_renamed(form, [intern(unquote(renaming[m.set])) for m in form.sets]) for form in forms]


def _renamed(form: Form, names: Sequence[str]) -> Form:
    return form._replace(sets=tuple(Membership(name, *m[1:]) for name, m in zip(names, form.sets, strict=True)))
