"""A wordlist as a CLDF Wordlist: a folder of CSV tables and their metadata."""

import json
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

from etymon.io.output import PathLike, write_file, write_folder
from etymon.io.tables.writing import delimited
from etymon.io.wordlists.cldf import ORIGINAL_ID, STATEMENTS
from etymon.io.wordlists.cognate_ids import stand_in_concept
from etymon.io.wordlists.comments import transcription_statement, unknown_statements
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
    files = {}
    for component, columns in _tables(wordlist).items():
        table = dataset["FormTable"] if component == "FormTable" else dataset.add_component(component)
        described = {column.name for column in table.tableSchema.columns}
        for name in (name for name in columns if name not in described):
            datatype = "boolean" if name in ("Doubt", "Loan", "Stand_In") else "string"
            dataset.add_columns(component, {"name": name, "datatype": datatype})
        table.tableSchema.columns = [column for column in table.tableSchema.columns if column.name in columns]
        names = [column.name for column in table.tableSchema.columns]
        rows = zip(*(columns[name] for name in names), strict=True)
        files[metadata.with_name(table.url.string)] = delimited([names, *rows], ",")
    dataset.properties.pop("dc:source", None)
    if statements := transcription_statement(wordlist) + unknown_statements(wordlist):
        dataset.properties[STATEMENTS] = "\n".join(statements)
    files[metadata] = json.dumps(dataset.tablegroup.asdict(omit_defaults=True), indent=2) + "\n"
    writers = {file.name: partial(write_file, content=content) for file, content in files.items()}
    write_folder(metadata.parent, "cldf", writers, inputs=inputs)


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
                    "Doubt_Mark": [form.doubt if form.doubt != "?" or not form.sets else "" for form in forms],
                }
            ),
        },
        "LanguageTable": {"ID": list(languages.values()), "Name": list(languages)},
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
            **_filled({ORIGINAL_ID: [name if key != name else "" for name, key in sets.items()]}),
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
            key = "_".join(_ID.findall(unicodedata.normalize("NFD", name).encode("ascii", "ignore").decode()))
            while key in taken:
                key += f"-{place}" if key else str(place)
            ids[name] = key
            taken.add(key)
    return ids
