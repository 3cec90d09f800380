"""A wordlist as a CLDF Wordlist: a folder of CSV tables and their metadata."""

import json
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

from etymon.io.layout.names import key
from etymon.io.output import PathLike, write_file, write_folder
from etymon.io.tables.writing import delimited, spaced_if_formula
from etymon.io.wordlists.cldf import ORIGINAL_ID, STATEMENTS
from etymon.io.wordlists.cognate_ids import stand_in_concept
from etymon.io.wordlists.comments import transcription_statement, unknown_statements
from etymon.io.wordlists.source_columns import other_columns, retired_name
from etymon.tasks.align.fixed import rows_by_set
from etymon.wordlist import Wordlist

METADATA = "Wordlist-metadata.json"
_ID = re.compile(r"[a-zA-Z0-9_\-]+")

Columns = Mapping[str, Sequence[str]]


def write_cldf(wordlist: Wordlist, path: PathLike, inputs: Sequence[PathLike]) -> None:
    """Write into the folder `path`, or beside it if it names the metadata file. The metadata is written last."""
    from pycldf import Wordlist as Dataset

    target = Path(path)
    metadata = target if target.suffix.lower() == ".json" else target / METADATA
    dataset = Dataset.from_metadata(Path(__file__).parent)  # any folder gives the default description
    dataset.tablegroup.dialect.commentPrefix = None
    dataset.tablegroup.dialect.trim = "start"
    tables, files = _tables(wordlist), {}
    own = _add_source_columns(tables, wordlist)
    for component, columns in tables.items():
        table = dataset["FormTable"] if component == "FormTable" else dataset.add_component(component)
        if component == "FormTable":  # the user's Source, say, is free text, and CLDF's refers to a bibliography
            table.tableSchema.columns = [column for column in table.tableSchema.columns if column.name not in own]
        described = {column.name for column in table.tableSchema.columns}
        for name in (name for name in columns if name not in described):
            datatype = "boolean" if name in ("Doubt", "Loan", "Stand_In") and name not in own else "string"
            dataset.add_columns(component, {"name": name, "datatype": datatype})
        table.tableSchema.columns = [column for column in table.tableSchema.columns if column.name in columns]
        names = [column.name for column in table.tableSchema.columns]
        rows = zip(*(map(spaced_if_formula, columns[name]) for name in names), strict=True)
        files[metadata.with_name(table.url.string)] = delimited([names, *rows], ",")
    dataset.properties.pop("dc:source", None)
    if statements := transcription_statement(wordlist) + unknown_statements(wordlist):
        dataset.properties[STATEMENTS] = "\n".join(statements)
    files[metadata] = json.dumps(dataset.tablegroup.asdict(omit_defaults=True), indent=2) + "\n"
    writers = {file.name: partial(write_file, content=content) for file, content in files.items()}
    write_folder(metadata.parent, "cldf", writers, inputs=inputs)


def _add_source_columns(tables: dict[str, Columns], wordlist: Wordlist) -> set[str]:
    """Put the source's other columns in the form table, and return their names there.

    Alignments go with the judgements. They stay with the forms too if a row is more than that of one whole word.
    """
    others, forms = other_columns(wordlist), wordlist.forms
    alignment = next((name for name in others if key(name) == "alignment"), None)
    if alignment and "CognateTable" in tables:
        parts = list(map(rows_by_set, forms, cells := others[alignment]))
        tables["CognateTable"] = {**tables["CognateTable"], "Alignment": [row for own in parts for row in own]}
        if all(
            cell.split() in ([], (own[0].split() if own else [*f.segments]))
            for f, cell, own in zip(forms, cells, parts, strict=True)
        ):
            del others[alignment]
    columns, added = dict(tables["FormTable"]), set()
    for title, cells in others.items():
        name = re.sub(r"\W+", "_", title).strip("_") or "Column"
        name = retired_name(name, columns) if key(name) in map(key, columns) else name
        columns[name] = cells
        added.add(name)
    tables["FormTable"] = columns
    return added


def _tables(wordlist: Wordlist) -> dict[str, Columns]:
    forms = wordlist.forms
    dictionary = not wordlist.has_concepts
    meanings = [
        stand_in_concept(form.sets, wordlist.set_glosses) if dictionary else form.concept or "?" for form in forms
    ]
    judged = [(form, membership) for form in forms for membership in form.sets]
    languages, concepts = _ids(wordlist.languages), _ids(meanings)
    words, sets = _ids(form.id for form in forms), _ids(membership.set for _, membership in judged)
    tables: dict[str, Columns] = {
        "FormTable": {
            "ID": [words[form.id] for form in forms],
            "Language_ID": [languages[form.language] for form in forms],
            "Parameter_ID": [concepts[meaning] for meaning in meanings],
            "Form": ["".join(f.segments) if f.text.split() in ([], [*f.segments]) else f.text for f in forms],
            "Segments": [" ".join(form.segments) for form in forms],
            **_filled(
                {
                    ORIGINAL_ID: [form.id if words[form.id] != form.id else "" for form in forms],
                    "Word_Gloss": [form.gloss for form in forms],
                    "Dialect": [form.dialect for form in forms],
                    "Loan": ["true" if form.loan else "" for form in forms],
                    "Donor": [form.donor for form in forms],
                    "Doubt_Mark": [form.doubt if form.doubt != "?" or not form.sets else "" for form in forms],
                }
            ),
        },
        "LanguageTable": {
            "ID": list(languages.values()),
            "Name": list(languages),
            **_filled({"Family": [wordlist.families.get(name, "") for name in languages]}),
        },
        "ParameterTable": {
            "ID": list(concepts.values()),
            "Name": list(concepts),
            **_filled({"Stand_In": ["true" * dictionary] * len(concepts)}),
        },
    }
    if judged:
        tables["CognatesetTable"] = {
            "ID": list(sets.values()),
            "Description": [wordlist.set_glosses.get(name, "") for name in sets],
            **_filled({ORIGINAL_ID: [name if new != name else "" for name, new in sets.items()]}),
        }
        tables["CognateTable"] = {
            "ID": [str(number) for number in range(1, len(judged) + 1)],
            "Form_ID": [words[form.id] for form, _ in judged],
            "Cognateset_ID": [sets[membership.set] for _, membership in judged],
            "Segment_Slice": [f"{m.start + 1}:{m.stop}" * (m.stop - m.start < len(f.segments)) for f, m in judged],
            "Doubt": ["true" if form.doubt else "false" for form, _ in judged],
        }
    return tables


def _filled(columns: Columns) -> Columns:
    return {name: cells for name, cells in columns.items() if any(cells)}


def _ids(names: Iterable[str]) -> dict[str, str]:
    """An id that CLDF allows for each name: the name itself if it can be."""
    ids = {name: name if _ID.fullmatch(name) else "" for name in names}
    taken = set(ids.values())
    for place, name in enumerate(ids, 1):
        if not ids[name]:
            new = "_".join(_ID.findall(unicodedata.normalize("NFD", name).encode("ascii", "ignore").decode()))
            while new in taken:
                new += f"-{place}" if new else str(place)
            ids[name] = new
            taken.add(new)
    return ids
