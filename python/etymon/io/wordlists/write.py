"""The one way out for a wordlist."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal

from etymon.errors import InputError, known
from etymon.garbage_collection import garbage_collection_paused
from etymon.io.output import PathLike, write_file
from etymon.io.suffixes import check_suffix
from etymon.io.tables.writing import write_table
from etymon.io.wordlists.comments import (
    concept_statement,
    language_statement,
    transcription_statement,
    unknown_statements,
)
from etymon.io.wordlists.long_writer import lingpy_text, long_table
from etymon.io.wordlists.wide_writer import Answers, filled_table, wide_losses, wide_table
from etymon.wordlist import Note, Wordlist


@garbage_collection_paused()
def write_wordlist(
    wordlist: Wordlist,
    path: PathLike,
    *,
    format: Literal["lingpy", "wide", "cldf"] | None = None,
    columns: Mapping[str, Sequence[str | int | float]] | None = None,
    answers: Answers | None = None,
    inputs: Iterable[PathLike] = (),
) -> list[Note]:
    """Write a wordlist, and return notes on what the format cannot hold. A table is TSV, CSV or xlsx by its suffix.

    Args:
        format: The default is a LingPy wordlist, which keeps the ids and the columns of the source.
        columns: Columns to add to a LingPy wordlist or replace in it, with a value for each of `wordlist.forms`.
        answers: Segments by (set, language). The source, a wide table, is written as it was, with these in their cells.
        inputs: Files that must not be replaced, besides those of the wordlist.
    """
    inputs = (*wordlist.files, *inputs)
    chosen = known(format or ("lingpy" if answers is None else "wide"), ("lingpy", "wide", "cldf"), "format")
    if (columns and chosen != "lingpy") or (answers is not None and chosen != "wide"):
        raise InputError("columns go in a LingPy wordlist, and answers in a wide table", f"not in {chosen!r}")
    check_suffix(path, *(("json", "folder") if chosen == "cldf" else ("table",)))
    if answers is not None:
        write_table(filled_table(wordlist, answers), path, inputs=inputs)
        return []
    if chosen == "cldf":
        from etymon.io.wordlists.cldf_writer import write_cldf

        write_cldf(wordlist, path, inputs)
        return []
    comments = transcription_statement(wordlist)
    if chosen == "wide":
        write_table(wide_table(wordlist), path, inputs=inputs, comments=comments)
        return wide_losses(wordlist)
    for name, values in (columns or {}).items():
        if len(values) != len(wordlist.forms):
            raise InputError(f"the column {name!r} has {len(values)} values for {len(wordlist.forms)} forms")
    table = long_table(wordlist, {name: list(map(str, values)) for name, values in (columns or {}).items()})
    if not columns:  # a table of results is about its words alone
        comments += language_statement(wordlist) + concept_statement(wordlist) + unknown_statements(wordlist)
    if Path(path).suffix.lower() in (".csv", ".xlsx"):
        write_table(table, path, inputs=inputs, comments=comments)
    else:
        write_file(path, lingpy_text(table) + "".join(f"{comment}\n" for comment in comments), inputs=inputs)
    return []
