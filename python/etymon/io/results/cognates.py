"""Found cognates as a wordlist file: the source's table with COGID, CONFIDENCE and, for morphemes, COGIDS."""

import re
from dataclasses import replace

from etymon.io.layout.names import LONG
from etymon.io.output import PathLike
from etymon.io.wordlists.source_columns import column_cells, retire, with_column
from etymon.io.wordlists.write import write_wordlist
from etymon.tasks.align.fixed import FIXED_COLUMN, clashing_rows, marked_rows
from etymon.tasks.cognates.finding import Cognates
from etymon.wordlist import Note, Wordlist

_OF_THE_SETS = [name for role in ("cognates", "set names", "slices", "set gloss") for name in LONG[role].split()]
_CONFIDENCE = re.compile(r"([01]\.\d{3})?")


def write_cognates(cognates: Cognates, path: PathLike) -> list[Note]:
    """Write the wordlist with its found sets. The source's own judgements stay, in columns named ``SOURCE_…``."""
    wordlist, notes = _with_alignments(cognates.wordlist, kept=bool(cognates.provenance.options.get("keep")))
    wordlist = retire(wordlist, _OF_THE_SETS)
    if cognates.partial:
        numbers: dict[str, str] = {}
        names = [form.sets[0].set if form.sets else "" for form in cognates.whole.forms]
        cells = [numbers.setdefault(name, str(len(numbers) + 1)) if name else "0" for name in names]
        wordlist = replace(with_column(wordlist, "COGID", cells, "0"), roles={**wordlist.roles, "cognates": "COGIDS"})

    confidence = [f"{value:.3f}" for value in cognates.confidence]
    free = all(map(_CONFIDENCE.fullmatch, column_cells(wordlist, "CONFIDENCE") or ()))
    column = "CONFIDENCE" if free else "COGNATE_CONFIDENCE"  # the alignments' or the user's has the plain name
    if column_cells(wordlist, column) != confidence:
        wordlist = retire(wordlist, [column])
    return [*notes, *write_wordlist(wordlist, path, columns={column: confidence})]


def _with_alignments(wordlist: Wordlist, *, kept: bool) -> tuple[Wordlist, list[Note]]:
    """Under ``ALIGNMENT`` stays what holds for the new sets: the fixed rows, or all if the sets were `kept`."""
    marked, clashing = marked_rows(wordlist), clashing_rows(wordlist)
    if kept and not clashing:
        return wordlist, []
    marks = column_cells(wordlist, FIXED_COLUMN) or []
    wordlist = retire(wordlist, ["ALIGNMENT", "PATTERNS"])
    if marked:
        fixed = {name: row for name, row in marked.items() if name not in clashing}
        rows = [fixed.get(form.id, " ".join(form.segments)) for form in wordlist.forms]
        wordlist = with_column(wordlist, "ALIGNMENT", rows)
    if not clashing:
        return wordlist, []
    marks = [mark * (form.id not in clashing) for form, mark in zip(wordlist.forms, marks, strict=True)]
    text = (
        f"{len(clashing)} fixed rows are now in a set whose other fixed rows have another length, and are no longer "
        f"marked; their alignments and marks are kept in SOURCE_ALIGNMENT and SOURCE_{FIXED_COLUMN}"
    )
    return with_column(retire(wordlist, [FIXED_COLUMN]), FIXED_COLUMN, marks), [Note(text, 0, True)]
