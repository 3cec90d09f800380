"""CLDF Wordlists: forms, the names of their languages and concepts, and cognate judgements with slices and doubt."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from etymon.errors import InputError
from etymon.io.cldf_tables import Table, read_tables
from etymon.io.columns import LONG, find_roles
from etymon.io.judgements import judge, parse_slice, stand_in_concept
from etymon.io.long import read_forms, with_chosen_columns
from etymon.io.reading import BREAKS, Reading, morphemes
from etymon.wordlist import Form, Membership, Wordlist

ORIGINAL_ID = "Original_ID"
"""The column in which `etymon convert` keeps an id that CLDF does not allow."""

_TERMS = {
    "id": "id",
    "language": "languageReference",
    "concept": "parameterReference",
    "form": "form",
    "tokens": "segments",
}


class _Judgement(NamedTuple):
    set: str
    slice: str
    doubt: bool
    line: int


def read_cldf(text: str, path: Path, reading: Reading) -> Wordlist:
    """Read the data set whose metadata is `text`. Lines, in forms and in messages, are those of the form table."""
    tables = read_tables(text, path, reading)
    table = tables["FormTable"]
    table.require("id", "languageReference", "form")
    reading.source, sheet = str(table.path), table.sheet
    roles = find_roles(sheet.header, {role: LONG[role] for role in ("gloss", "doubt", "loan", "dialect", "cognates")})
    roles |= {role: table.terms[term][0] for role, term in _TERMS.items() if term in table.terms}
    if "cognatesetReference" in table.terms:
        roles["cognates"] = table.terms["cognatesetReference"][0]
    if "CognateTable" in tables and tables["CognateTable"].sheet.rows:
        roles.pop("cognates", None)
    roles = with_chosen_columns(roles, sheet.header, reading)

    columns = {role: sheet.column(place) for role, place in roles.items()}
    if not reading.options.form_column:
        columns["form"] = table.cells("form")
    separator = " "
    if "tokens" in roles:
        separator = table.terms["segments"][1].inherit("separator") or " "
        joint = " + " if "+" in separator else " "
        columns["tokens"] = [cell.replace(separator, joint) for cell in table.cells("segments")]
    languages, concepts = (_names(tables.get(name)) for name in ("LanguageTable", "ParameterTable"))
    columns["language"] = _looked_up(table, "languageReference", languages)
    columns["concept"] = _looked_up(table, "parameterReference", concepts)
    ids = columns["id"]
    if ORIGINAL_ID in sheet.header:
        columns["id"] = [original or name for original, name in zip(table.named(ORIGINAL_ID), ids, strict=True)]

    wordlist, rows = read_forms(sheet, roles, columns, reading, languages=tuple((languages or {}).values()))
    if "cognates" in roles or "CognateTable" not in tables:
        return judge(wordlist, rows, sheet, roles, reading, literal="cognatesetReference" in table.terms)
    set_names, glosses = _sets(tables.get("CognatesetTable"))
    judgements = _judgements(tables["CognateTable"], set(ids), set_names, table.path)
    own = [judgements.get(ids[row], []) for row in rows]
    tokens = [columns["tokens"][row] for row in rows] if "tokens" in roles else [""] * len(rows)
    by_morpheme = "+" in separator or _slices_count_morphemes(wordlist.forms, own, reading)
    forms = [
        _judged(form, found, written, by_morpheme, tables["CognateTable"].path, reading) if found else form
        for form, found, written in zip(wordlist.forms, own, tokens, strict=True)
    ]
    if "ParameterTable" in tables and set(tables["ParameterTable"].named("Stand_In")) == {"true"}:
        forms = [
            form._replace(concept="") if form.concept == stand_in_concept(form, glosses) else form for form in forms
        ]
    return replace(wordlist, forms=tuple(forms), set_glosses=glosses)


def _unique_ids(table: Table) -> list[str]:
    table.require("id")
    ids, seen = table.cells("id"), set()
    for name, line in zip(ids, table.sheet.lines, strict=True):
        if name in seen:
            raise InputError(f"the id {name!r} is repeated", "give each row its own", table.path, line)
        seen.add(name)
    return ids


def _names(table: Table | None) -> dict[str, str] | None:
    """Names by id. Where two rows share a name, each gets its id after it."""
    if table is None:
        return None
    names = {key: name or key for key, name in zip(_unique_ids(table), table.cells("name"), strict=True)}
    uses = Counter(names.values())
    return {key: f"{name} ({key})" if uses[name] > 1 else name for key, name in names.items()}


def _looked_up(table: Table, term: str, names: Mapping[str, str] | None) -> list[str]:
    keys = table.cells(term)
    if not names or term not in table.terms:
        return keys
    place, column = table.terms[term]
    separator = column.inherit("separator")
    found = {"": ""}
    for key in dict.fromkeys(filter(None, keys)):
        parts = key.split(separator) if separator else [key]
        if any(part not in names for part in parts):
            cause = f"the {table.sheet.header[place]} {key!r} is not in the table that it refers to"
            raise InputError(cause, "add it there, or correct it", table.path, table.sheet.lines[keys.index(key)])
        found[key] = "; ".join(names[part] for part in parts)
    return list(map(found.__getitem__, keys))


def _sets(table: Table | None) -> tuple[dict[str, str], dict[str, str]]:
    """The names of cognate sets by id, and their glosses by name."""
    if table is None:
        return {}, {}
    names = {key: name or key for key, name in zip(_unique_ids(table), table.named(ORIGINAL_ID), strict=True)}
    return names, {name: gloss for name, gloss in zip(names.values(), table.cells("description"), strict=True) if gloss}


def _judgements(table: Table, ids: set[str], set_names: Mapping[str, str], forms: Path) -> dict[str, list[_Judgement]]:
    table.require("formReference", "cognatesetReference")
    doubts = table.cells("doubt") if "doubt" in table.terms else table.named("Doubt")
    slices = table.cells("segmentSlice") if "segmentSlice" in table.terms else table.named("Segment_Slice")
    if "segmentSlice" in table.terms and (separator := table.terms["segmentSlice"][1].inherit("separator")):
        slices = [cell.replace(separator, " ") for cell in slices]
    judgements = defaultdict(list)
    columns = (table.cells("formReference"), table.cells("cognatesetReference"), slices, doubts, table.sheet.lines)
    for form, name, part, doubt, line in zip(*columns, strict=True):
        if form not in ids:
            cause = f"the judgement is of the form {form!r}, which is not in {forms.name}"
            raise InputError(cause, "add the form, or remove the judgement", table.path, line)
        if name:
            doubted = doubt.lower() in ("true", "1", "yes")
            judgements[form].append(_Judgement(set_names.get(name, name), part, doubted, line))
    return judgements


def _slices_count_morphemes(
    forms: Sequence[Form], judgements: Sequence[Sequence[_Judgement]], reading: Reading
) -> bool:
    """Many data sets number morphemes, against the standard: every slice is then one number that a morpheme has."""
    sliced = [(form, one.slice) for form, own in zip(forms, judgements, strict=True) for one in own if one.slice]
    if not sliced or not all(
        part.isdecimal() and parse_slice(part, len(morphemes(form.segments))) for form, part in sliced
    ):
        return False
    if all(stop - start == 1 for form, _ in sliced for start, stop in morphemes(form.segments)):
        return False
    reading.note("every Segment_Slice is one number, so it is read as that of a morpheme", 0, True)
    return True


def _judged(
    form: Form, judgements: Sequence[_Judgement], tokens: str, by_morpheme: bool, file: Path, reading: Reading
) -> Form:
    sets: dict[Membership, None] = {}
    doubt = form.doubt
    for name, part, doubted, line in judgements:
        start, stop = 0, len(form.segments)
        if part:
            units = morphemes(form.segments) if by_morpheme else _token_spans(tokens, form, reading)
            runs = parse_slice(part, len(units))
            if runs:
                start, stop = units[min(runs)[0]][0], units[max(stop for _, stop in runs) - 1][1]
                start += start < stop and form.segments[start] in BREAKS
                stop -= start < stop and form.segments[stop - 1] in BREAKS
            if not runs or start >= stop:
                cause = f"the slice {part!r} does not fit the form {form.id!r}, {' '.join(form.segments)!r}"
                raise InputError(cause, "count its segments from 1, as in 1:3", file, line)
            if len(runs) > 1:
                reading.note(f"the slice {part!r} of {form.id!r} has a hole, which is read as part of it", form.line)
        sets[Membership(name, start, stop)] = None
        doubt = doubt or "?" * doubted
    ordered = tuple(sorted(sets, key=lambda membership: membership.start) if len(sets) > 1 else sets)
    return form._replace(sets=ordered, doubt=doubt)


def _token_spans(tokens: str, form: Form, reading: Reading) -> list[tuple[int, int]]:
    """Where each token of the source is among the segments. A token that is no sound has an empty span."""
    spans, position = [], 0
    for sound in map(reading.sound, tokens.split()) if tokens else form.segments:
        kept = form.segments[position : position + 1] == (sound,)
        spans.append((position, position + kept))
        position += kept
    return spans
