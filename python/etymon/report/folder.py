"""Writing an analysis into a folder: the report, and a file for each result."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from etymon.errors import InputError
from etymon.io import write_rows
from etymon.io.matrices import write_distances
from etymon.io.output import PathLike, check_output, write_file
from etymon.io.phylo.networks import write_network
from etymon.io.trees import write_tree
from etymon.io.wordlists.alignments import write_alignments
from etymon.io.wordlists.cognates import write_cognates
from etymon.report.page import render
from etymon.results import Row
from etymon.study import Analysis
from etymon.tasks.doubts.words import COLUMNS as DOUBT_COLUMNS
from etymon.tasks.laws.result import COLUMNS as LAW_COLUMNS
from etymon.tasks.predict.result import COLUMNS as PREDICTION_COLUMNS

REPORT = "report.html"


class _File(NamedTuple):
    name: str
    holds: str
    write: Callable[[Path], object]


def write_analysis(analysis: Analysis, folder: PathLike) -> Path:
    """Write the report and the other files, and return the report's path.

    All are written aside and then moved in, so a failure leaves an earlier run's files as they were.
    """
    folder, files = Path(folder), _files(analysis)
    names = [*(file.name for file in files), REPORT]
    for name in names if folder.is_dir() else ():
        check_output(folder / name, analysis.wordlist.files)
    page = render(analysis, [(file.name, file.holds) for file in files])
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".etymon-", dir=folder) as drafts:
            for file in files:
                file.write(Path(drafts, file.name))
            write_file(Path(drafts, REPORT), page)
            for name in names:
                Path(drafts, name).replace(folder / name)
    except OSError as error:
        raise InputError(f"cannot write: {error.strerror}", "name another folder", folder) from error
    return folder / REPORT


def _files(analysis: Analysis) -> list[_File]:
    def table(name: str, holds: str, rows: list[Row], header: tuple[str, ...] = ()) -> _File:
        return _File(name, holds, partial(write_rows, rows, header=header))

    laws: list[Row] = [{"source": of.source, "target": of.target, **row} for of in analysis.laws for row in of.rows()]
    files = [
        _File(
            "alignments.tsv",
            "every word's alignment, for LingPy and EDICTOR",
            partial(write_alignments, analysis.alignments),
        ),
        table("patterns.tsv", "the correspondence patterns", analysis.alignments.pattern_rows()),
        table("laws.tsv", "the sound laws of each pair", laws, ("source", "target", *LAW_COLUMNS)),
        table("models.tsv", "each pair's code length by model", analysis.code_lengths.rows()),
        table("doubts.tsv", "every word, the most doubtful first", analysis.doubts.rows(), DOUBT_COLUMNS),
        table("predictions.tsv", "the predicted words", analysis.predictions.rows(), PREDICTION_COLUMNS),
        _File("distances.tsv", "the distance matrix", partial(write_distances, analysis.distances)),
        _File("tree.nwk", "the tree with support values, in Newick", partial(write_tree, analysis.tree)),
    ]
    if analysis.network:
        files.append(_File("network.nex", "the splits, for SplitsTree", partial(write_network, analysis.network)))
    if analysis.cognates:
        files.append(_File("cognates.tsv", "the cognate sets found", partial(write_cognates, analysis.cognates)))
    return files
