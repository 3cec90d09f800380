"""Writing an analysis into a folder: the report, and a file for each result."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from etymon.garbage_collection import garbage_collection_paused
from etymon.io import output, write_rows
from etymon.io.matrices import write_distances
from etymon.io.output import PathLike, write_file
from etymon.io.phylo.networks import write_network
from etymon.io.results import reconstruction
from etymon.io.results.alignments import write_alignments
from etymon.io.results.cognates import write_cognates
from etymon.io.trees import write_tree
from etymon.report.page import page
from etymon.report.parts import PARTS, title
from etymon.results import Row
from etymon.study import Analysis
from etymon.tasks.doubts.words import COLUMNS as DOUBT_COLUMNS
from etymon.tasks.laws.result import COLUMNS as LAW_COLUMNS
from etymon.tasks.loans.result import COLUMNS as LOAN_COLUMNS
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


def _families(analysis: Analysis) -> list[Row]:
    return [
        {"language": language, "family": number, "isolate": len(family) == 1}
        for number, family in enumerate(analysis.families, 1)
        for language in family
    ]


def _kinship(analysis: Analysis) -> list[Row] | None:
    return analysis.kinship.rows() or None if analysis.kinship else None


_FILES = (
    _File("families.tsv", "the family of each language", _families),
    _File("kinship.tsv", "the tests of kinship", _kinship),
    *(
        _File(name, holds, attrgetter("reconstruction"), write)
        for name, (holds, write) in reconstruction.FILES.items()
        if name != "ancestors.tsv"  # larger than the data, and seldom wanted: `reconstruct` writes it
    ),
    _File("alignments.tsv", "every word's alignment, for LingPy and EDICTOR", lambda a: a.alignments, write_alignments),
    _File("patterns.tsv", "the correspondence patterns", lambda a: a.alignments.pattern_rows()),
    _File("laws.tsv", "the sound laws of each pair", _laws, _under("source", "target", *LAW_COLUMNS)),
    _File("models.tsv", "each pair's code length by model", lambda a: a.code_lengths.rows()),
    _File("loans.tsv", "every word, the likeliest loan first", lambda a: a.loans.rows(), _under(*LOAN_COLUMNS)),
    _File("doubts.tsv", "every word, the most doubtful first", lambda a: a.doubts.rows(), _under(*DOUBT_COLUMNS)),
    _File("predictions.tsv", "the predicted words", lambda a: a.predictions.rows(), _under(*PREDICTION_COLUMNS)),
    _File("distances.tsv", "the distance matrix", lambda a: a.distances, write_distances),
    _File("tree.nwk", "the tree with support values, in Newick", lambda a: a.tree, write_tree),
    _File("network.nex", "the splits, for SplitsTree", lambda a: a.network, write_network),
    _File("cognates.tsv", "the cognate sets found", lambda a: a.cognates, write_cognates),
)
_REVISED = ("alignments.tsv", "cognates.tsv", "tree.nwk", "ancestors.nwk")
"""The files that may be analysed again into their own folder. One that was is set aside, not replaced."""


def check_folder(folder: PathLike, inputs: Collection[PathLike] = ()) -> None:
    """Refuse a folder in which a result would replace an input. Call it before long work, to fail early."""
    output.check_folder(folder, [*(file.name for file in _FILES), REPORT], inputs, revised=_REVISED)
    output.check_folder(Path(folder, reconstruction.RULES_FOLDER), ())


@garbage_collection_paused()
def write_analysis(analysis: Analysis, folder: PathLike, *, inputs: Collection[PathLike] = ()) -> Path:
    """Write the report and the other files in place of an earlier run's, and return the report's path.

    A failure leaves the earlier files as they were, and one that the user has changed is kept under another name.
    So is one of `inputs`, which are what was read besides the wordlist.
    """
    found = [(file, result) for file in _FILES if (result := file.result(analysis)) is not None]
    writers: dict[str, Callable[[Path], object]] = {file.name: partial(file.write, result) for file, result in found}
    writers[REPORT] = partial(write_file, content=_report(analysis, [file for file, _ in found]))
    earlier = [file.name for file in _FILES] if Path(folder, REPORT).is_file() else []
    inputs = (*analysis.wordlist.files, *inputs)
    output.write_folder(folder, "results", writers, inputs=inputs, revised=_REVISED, suspects=earlier)
    if analysis.reconstruction:
        reconstruction.write_branch_rules(analysis.reconstruction, folder, inputs)
    elif (rules := Path(folder, reconstruction.RULES_FOLDER)).is_dir():
        output.write_folder(rules, "rules", {}, inputs=inputs)  # an earlier run's are gone with its history
    return Path(folder, REPORT)


def _report(analysis: Analysis, beside: Sequence[_File]) -> str:
    parts = {name: part.make(analysis) for name, part in PARTS.items()}
    parts["files"] = {"files": [(file.name, file.holds) for file in beside]}
    return page(title(analysis.wordlist), parts).html
