"""CLDF Wordlists: forms, the names of their languages and concepts, and cognate judgements with slices and doubt."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import compress, repeat
from pathlib import Path
from typing import NamedTuple

from etymon.errors import InputError
from etymon.io.layout.long import with_chosen_columns
from etymon.io.layout.names import LONG, find_roles
from etymon.io.wordlists.cldf_alignments import with_alignments
from etymon.io.wordlists.cldf_loans import mark_loans
from etymon.io.wordlists.cldf_tables import CldfTable, read_tables
from etymon.io.wordlists.cognate_ids import drop_stand_ins, ids_restart, judge, parse_slice
from etymon.io.wordlists.context import Reading
from etymon.io.wordlists.form_columns import FormColumns
from etymon.io.wordlists.long_reader import read_forms
from etymon.io.wordlists.segmentation import (
    TokenSounds,
    without_stray_breaks,
)
from etymon.wordlist import BREAKS, Membership, Wordlist, morphemes

ORIGINAL_ID = "Original_ID"
"""The column in which `etymon convert` keeps an id that CLDF does not allow."""
STATEMENTS = "rdfs:comment"
"""The property of the metadata in which it states what the tables have no cell for."""

_TERMS = {
    "id": "id",
    "language": "languageReference",
    "concept": "parameterReference",
    "form": "form",
    "tokens": "segments",
}


class _Judgements(NamedTuple):
    """The columns of the cognate table. `rows` are those of the form table."""

    rows: list[int]
    sets: list[str]
    slices: list[str]
    doubts: list[str]
    lines: list[int]
    file: Path


_SOUNDS = TokenSounds()


def read_cldf(text: str, path: Path, reading: Reading) -> Wordlist:
    """Read the data set whose metadata is `text`. Lines, in forms and in messages, are those of the form table."""
    tables = read_tables(text, path, reading)
    comment = json.loads(text).get(STATEMENTS)
    for line in comment.splitlines() if isinstance(comment, str) else ():
        reading.stated.take(line)
    table = tables["FormTable"]
    table.require("id", "languageReference", "form")
    reading.source, sheet = str(table.path), table.sheet
    by_name = ("gloss", "doubt", "loan", "donor", "dialect", "cognates")
    roles = find_roles(sheet.header, {role: LONG[role] for role in by_name})
    roles |= {role: table.terms[term][0] for role, term in _TERMS.items() if term in table.terms}
    if "cognatesetReference" in table.terms:
        roles["cognates"] = table.terms["cognatesetReference"][0]
    if "CognateTable" in tables and tables["CognateTable"].sheet.lines:
        roles.pop("cognates", None)
    roles = with_chosen_columns(roles, sheet.header, reading)

    columns = {role: sheet.column(place) for role, place in roles.items() if role not in _TERMS or role == "id"}
    columns["form"] = sheet.column(roles["form"]) if reading.options.form_column else table.cells("form")
    separator = " "
    if "tokens" in roles:
        separator = table.terms["segments"][1].inherit("separator") or " "
        joint = " + " if "+" in separator else " "
        cells = table.cells("segments")
        columns["tokens"] = cells if separator == joint else [cell.replace(separator, joint) for cell in cells]
    languages, concepts = (_names(tables.get(name)) for name in ("LanguageTable", "ParameterTable"))
    reading.aliases = {key: name for key, name in (languages or {}).items() if key != name}
    columns["language"] = _looked_up(table, "languageReference", languages)
    columns["concept"] = _looked_up(table, "parameterReference", concepts)
    ids = columns["id"]
    if ORIGINAL_ID in sheet.header:
        columns["id"] = [original or name for original, name in zip(table.named(ORIGINAL_ID), ids, strict=True)]

    wordlist, draft = read_forms(sheet, roles, columns, reading, languages=tuple((languages or {}).values()))
    cognates = None
    if "cognates" in roles or "CognateTable" not in tables:
        glosses = judge(draft, sheet, roles, reading, literal="cognatesetReference" in table.terms)
    else:
        set_names, glosses = _sets(tables.get("CognatesetTable"))
        judgements = _judgements(cognates := tables.pop("CognateTable"), ids, set_names, table.path)
        indexes = [] if any(judgements.slices) else _morpheme_indexes(cognates, reading)
        judgements = judgements._replace(slices=indexes or judgements.slices)
        _judge_whole_words(draft, judgements)
        tokens = columns.get("tokens") or sheet.column(None)
        _judge_parts(draft, judgements, tokens, "+" in separator or bool(indexes), reading)
        if _start_again(draft, judgements, bool(set_names), reading):
            judgements, glosses = _within_concepts(draft, judgements, columns["concept"]), {}
    if "BorrowingTable" in tables:
        mark_loans(draft, tables["BorrowingTable"], ids, columns["language"], reading)
    if "ParameterTable" in tables and set(tables["ParameterTable"].named("Stand_In")) == {"true"}:
        drop_stand_ins(draft, glosses)
    given = tables["LanguageTable"].named("Family") if languages else []
    families = {name: family for name, family in zip((languages or {}).values(), given, strict=True) if family}
    wordlist = replace(wordlist, families={name: families[name] for name in wordlist.languages if name in families})
    # A null form is known as such only through the metadata, so its row cannot be written to another table.
    wordlist = replace(wordlist, forms=draft.forms(), set_glosses=glosses, wordless=())
    if cognates is None:
        return wordlist
    return with_alignments(wordlist, cognates, [sheet.lines[row] for row in judgements.rows], judgements.sets)


def _unique_ids(table: CldfTable) -> list[str]:
    table.require("id")
    ids, seen = table.cells("id"), set()
    for name, line in zip(ids, table.sheet.lines, strict=True):
        if name in seen:
            raise InputError(f"the id {name!r} is repeated", "give each row its own", table.path, line)
        seen.add(name)
    return ids


def _names(table: CldfTable | None) -> dict[str, str] | None:
    """Names by id. Where two rows share a name, each gets its id after it."""
    if table is None:
        return None
    names = {key: name or key for key, name in zip(_unique_ids(table), table.cells("name"), strict=True)}
    uses = Counter(names.values())
    return {key: f"{name} ({key})" if uses[name] > 1 else name for key, name in names.items()}


def _looked_up(table: CldfTable, term: str, names: Mapping[str, str] | None) -> list[str]:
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


def _sets(table: CldfTable | None) -> tuple[dict[str, str], dict[str, str]]:
    """The names of cognate sets by id, and their glosses by name."""
    if table is None:
        return {}, {}
    names = {key: name or key for key, name in zip(_unique_ids(table), table.named(ORIGINAL_ID), strict=True)}
    return names, {name: gloss for name, gloss in zip(names.values(), table.cells("description"), strict=True) if gloss}


def _judgements(table: CldfTable, ids: Sequence[str], set_names: Mapping[str, str], forms: Path) -> _Judgements:
    table.require("formReference", "cognatesetReference")
    doubts = table.cells("doubt") if "doubt" in table.terms else table.named("Doubt")
    slices = table.cells("segmentSlice") if "segmentSlice" in table.terms else table.named("Segment_Slice")
    if (
        "segmentSlice" in table.terms
        and (separator := table.terms["segmentSlice"][1].inherit("separator") or " ") != " "
    ):
        slices = [cell.replace(separator, " ") for cell in slices]
    references, names = table.cells("formReference"), table.cells("cognatesetReference")
    try:
        places = range(len(ids))
        rows = list(places if references == ids else map(dict(zip(ids, places, strict=True)).__getitem__, references))
    except KeyError as error:
        cause = f"the judgement is of the form {error.args[0]!r}, which is not in {forms.name}"
        line = table.sheet.lines[references.index(error.args[0])]
        raise InputError(cause, "add the form, or remove the judgement", table.path, line) from None
    return _Judgements(rows, list(map(set_names.get, names, names)), slices, doubts, table.sheet.lines, table.path)


def _morpheme_indexes(table: CldfTable, reading: Reading) -> list[str]:
    """The column Morpheme_Index as slices of morphemes, counted from 1; nothing if it is absent or empty."""
    cells = table.sheet.column(find_roles(table.sheet.header, {"index": "morpheme_index"}).get("index"))
    if any("0" in cell.split() for cell in set(cells)):
        reading.note("Morpheme_Index has a 0, so morphemes are counted from 0")
        return [" ".join(str(int(x) + 1) if x.isdecimal() and len(x) < 9 else x for x in c.split()) for c in cells]
    return cells if any(cells) else []


def _start_again(draft: FormColumns, judgements: _Judgements, listed: bool, reading: Reading) -> bool:
    """Whether set ids start again for each concept. Then there are few of them, and no table lists them."""
    if reading.options.set_ids != "auto":
        return reading.options.set_ids == "concept"
    few = len(set(judgements.sets)) <= 2 * max(Counter(draft.concepts).values(), default=0)
    return few and not listed and ids_restart(draft, reading)


def _within_concepts(draft: FormColumns, judgements: _Judgements, concepts: Sequence[str]) -> _Judgements:
    """Rename each set, in the forms and in the judgements, like ``eye:1``."""
    draft.sets = [
        tuple([Membership(f"{concept}:{name}", start, stop) for name, start, stop in sets])
        for sets, concept in zip(draft.sets, draft.concepts, strict=True)
    ]
    named = zip(judgements.rows, judgements.sets, strict=True)
    return judgements._replace(sets=[f"{concepts[row]}:{name}" for row, name in named])


def _judge_whole_words(draft: FormColumns, judgements: _Judgements) -> None:
    """The common case, one judgement of a whole form, and the doubt of any."""
    rows = judgements.rows
    names = dict(compress(zip(rows, judgements.sets, strict=True), judgements.sets))
    draft.put_whole_words(map(names.get, draft.rows, repeat("")))
    yes = {cell for cell in set(judgements.doubts) if cell.lower() in ("true", "1", "yes")}
    if doubted := set(compress(rows, map(yes.__contains__, judgements.doubts))):
        draft.doubts = [mark or "?" * (row in doubted) for row, mark in zip(draft.rows, draft.doubts, strict=True)]


def _judge_parts(
    draft: FormColumns, judgements: _Judgements, tokens: Sequence[str], by_morpheme: bool, reading: Reading
) -> None:
    """The forms that have a slice, or several judgements."""
    rows, names, slices, _, lines, file = judgements
    special = {row for row, uses in Counter(rows).items() if uses > 1}.union(compress(rows, slices))
    if not special:
        return
    of_row = defaultdict(list)
    for j in compress(range(len(rows)), map(special.__contains__, rows)):
        if names[j]:
            of_row[rows[j]].append(j)
    forms = [(k, of_row[row]) for k, row in enumerate(draft.rows) if row in special and draft.segments[k]]
    sliced = [(draft.segments[k], slices[j]) for k, own in forms for j in own if slices[j]]
    if not by_morpheme and _count_morphemes(sliced):
        reading.note("every Segment_Slice is one number, so it is read as that of a morpheme", 0, True)
        by_morpheme = True
    for k, own in forms:
        segments = draft.segments[k]
        units = morphemes(segments) if by_morpheme else _token_spans(tokens[draft.rows[k]], segments, reading)
        sets = {}
        for j in own:
            runs = parse_slice(slices[j], len(units)) if slices[j] else [(0, len(units))]
            start, stop = (units[min(runs)[0]][0], units[max(stop for _, stop in runs) - 1][1]) if runs else (0, 0)
            start += start < stop and segments[start] in BREAKS
            stop -= start < stop and segments[stop - 1] in BREAKS
            if start >= stop:
                cause = f"the slice {slices[j]!r} does not fit the form {draft.ids[k]!r}, {' '.join(segments)!r}"
                remedy = "count its morphemes from 1" if by_morpheme else "count its segments from 1, as in 1:3"
                raise InputError(cause, remedy, file, lines[j])
            if len(runs) > 1:
                reading.note(f"the slice {slices[j]!r} has a hole, which is read as part of it", draft.lines[k])
            sets[Membership(names[j], start, stop)] = start
        draft.sets[k] = tuple(sorted(sets, key=sets.__getitem__))


def _count_morphemes(sliced: Sequence[tuple[Sequence[str], str]]) -> bool:
    """Many data sets number morphemes, against the standard: every slice is then one number that a morpheme has."""
    if not all(part.isdecimal() and parse_slice(part, len(morphemes(segments))) for segments, part in sliced):
        return False
    return any(stop - start > 1 for segments, _ in sliced for start, stop in morphemes(segments))


def _token_spans(tokens: str, segments: Sequence[str], reading: Reading) -> list[tuple[int, int]]:
    """Where each token of the source is among the segments. A token that is no sound has an empty span."""
    sounds = list(map(_SOUNDS.__getitem__, tokens.split()))
    spans, position = [], 0
    for sound in sounds if without_stray_breaks(sounds) == segments else segments:
        kept = position < len(segments) and segments[position] == sound
        spans.append((position, position + kept))
        position += kept
    return spans
