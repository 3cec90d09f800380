"""Writing an analysis into a folder: the report, and a file for each result."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from etymon.io import output, write_rows
from etymon.io.matrices import write_distances
from etymon.io.output import PathLike, write_file
from etymon.io.phylo.networks import write_network
from etymon.io.results.alignments import write_alignments
from etymon.io.results.cognates import write_cognates
from etymon.io.trees import write_tree
from etymon.report.page import page
from etymon.report.parts import PARTS, title
from etymon.results import Row
from etymon.study import Analysis
from etymon.tasks.doubts.words import COLUMNS as DOUBT_COLUMNS
from etymon.tasks.laws.result import COLUMNS as LAW_COLUMNS
from etymon.tasks.predict.result import COLUMNS as PREDICTION_COLUMNS

REPORT = "report.html"


class _File(NamedTuple):
    """`result` takes it from an analysis, and gives None if there is no such file; `write` takes that and a path."""

    name: str
    holds: str
    result: Callable[[Analysis], Any]
    write: Callable[[Any, Path], object] = write_rows


def _under(*header: str) -> Callable[[Sequence[Row], Path], None]:
    """A writer of rows that may be none."""
    return partial(write_rows, header=header)


def _laws(analysis: Analysis) -> list[Row]:
    return [{"source": of.source, "target": of.target, **row} for of in analysis.laws for row in of.rows()]


_FILES = (
    _File("alignments.tsv", "every word's alignment, for LingPy and EDICTOR", lambda a: a.alignments, write_alignments),
    _File("patterns.tsv", "the correspondence patterns", lambda a: a.alignments.pattern_rows()),
    _File("laws.tsv", "the sound laws of each pair", _laws, _under("source", "target", *LAW_COLUMNS)),
    _File("models.tsv", "each pair's code length by model", lambda a: a.code_lengths.rows()),
    _File("doubts.tsv", "every word, the most doubtful first", lambda a: a.doubts.rows(), _under(*DOUBT_COLUMNS)),
    _File("predictions.tsv", "the predicted words", lambda a: a.predictions.rows(), _under(*PREDICTION_COLUMNS)),
    _File("distances.tsv", "the distance matrix", lambda a: a.distances, write_distances),
    _File("tree.nwk", "the tree with support values, in Newick", lambda a: a.tree, write_tree),
    _File("network.nex", "the splits, for SplitsTree", lambda a: a.network, write_network),
    _File("cognates.tsv", "the cognate sets found", lambda a: a.cognates, write_cognates),
)
_WORDLISTS = ("alignments.tsv", "cognates.tsv")
"""The files that may be analysed again into their own folder."""


def check_folder(folder: PathLike, inputs: Collection[PathLike] = ()) -> None:
    """Refuse a folder in which a result would replace an input. Call it before long work, to fail early."""
    output.check_folder(folder, [*(file.name for file in _FILES), REPORT], inputs, revised=_WORDLISTS)


def write_analysis(analysis: Analysis, folder: PathLike) -> Path:
    """Write the report and the other files in place of an earlier run's, and return the report's path.

    A failure leaves the earlier files as they were, and one that the user has changed is kept under another name.
    """
    found = [(file, result) for file in _FILES if (result := file.result(analysis)) is not None]
    writers: dict[str, Callable[[Path], object]] = {file.name: partial(file.write, result) for file, result in found}
    writers[REPORT] = partial(write_file, content=_report(analysis, [file for file, _ in found]))
    earlier = [file.name for file in _FILES] if Path(folder, REPORT).is_file() else []
    inputs = analysis.wordlist.files
    output.write_folder(folder, "results", writers, inputs=inputs, revised=_WORDLISTS, suspects=earlier)
    return Path(folder, REPORT)


def _report(analysis: Analysis, beside: Sequence[_File]) -> str:
    parts = {name: part.make(analysis) for name, part in PARTS.items()}
    parts["files"] = {"files": [(file.name, file.holds) for file in beside]}
    return page(title(analysis.wordlist), parts).html
