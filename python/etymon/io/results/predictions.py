"""A table with its predicted words filled in."""

import re
from collections.abc import Iterable
from pathlib import Path

from etymon.io.output import PathLike, write_file
from etymon.io.tables.writing import delimited, guarded, write_rows
from etymon.io.wordlists.wide_writer import filled_table
from etymon.io.wordlists.write import write_wordlist
from etymon.tasks.predict.result import COLUMNS, Predictions
from etymon.wordlist import Wordlist

_NUMBERED = re.compile(r"(-\d+)+")  # an id such as -102-1


def write_predictions(found: Predictions, table: Wordlist, path: PathLike, *, inputs: Iterable[PathLike] = ()) -> None:
    """Write a wide `table` as it was, with the answers in their cells. Other tables have no such cells, and get a list.

    In TSV, the format that other programs match by id, an id made of numbers and hyphens is written unchanged.
    """
    inputs = (*table.files, *inputs)
    if table.grid is None:
        write_rows(found.rows(), path, inputs=inputs, header=COLUMNS)
    elif Path(path).suffix.lower() == ".tsv":
        lines = filled_table(table, found.answers)
        cells = ([cell if _NUMBERED.fullmatch(cell) else guarded(cell) for cell in line] for line in lines)
        write_file(path, delimited(cells, "\t"), inputs=inputs)
    else:
        write_wordlist(table, path, answers=found.answers, inputs=inputs)
