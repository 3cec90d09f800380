"""Writing an analysis into a folder: the report, and a file for each result."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from operator import methodcaller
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
from etymon.parallel import meanwhile
from etymon.report.page import page
from etymon.report.parts import PARTS, title
from etymon.results import Row
from etymon.study import Analysis
from etymon.tasks.doubts.words import COLUMNS as DOUBT_COLUMNS
from etymon.tasks.laws.result import COLUMNS as LAW_COLUMNS
from etymon.tasks.laws.result import Laws
from etymon.tasks.loans.result import COLUMNS as LOAN_COLUMNS
from etymon.tasks.predict.result import COLUMNS as PREDICTION_COLUMNS
from etymon.tasks.related.result import COLUMNS as KINSHIP_COLUMNS
from etymon.tasks.related.result import Groups

REPORT = "report.html"
_CHANGES_FILE, _CHANGES_PART = "changes.tsv", "changes"  # these come last


class _File(NamedTuple):
    """`write` takes the analysis's attribute `result` and a path. If that is None, there is no such file."""

    name: str
    holds: str
    result: str
    write: Callable[[Any, Path], object]


def _table(*header: str, rows: Callable[[Any], list[Row]] = methodcaller("rows")) -> Callable[[Any, Path], None]:
    """A writer of a result's rows. They are made only then, so that those of all files never fill memory together."""
    return lambda result, path: write_rows(rows(result), path, header=header)


def _laws(pairs: Sequence[Laws]) -> list[Row]:
    return [{"source": of.source, "target": of.target, **row} for of in pairs for row in of.rows()]


def _families(families: Groups) -> list[Row]:
    return [
        {"language": language, "family": number, "isolate": len(family) == 1}
        for number, family in enumerate(families, 1)
        for language in family
    ]


_FILES = (
    _File("families.tsv", "the family of each language", "families", _table(rows=_families)),
    _File("kinship.tsv", "the tests of kinship", "kinship", _table(*KINSHIP_COLUMNS)),
    *(
        _File(name, holds, "reconstruction", write)
        for name, (holds, write) in reconstruction.FILES.items()
        if name != "ancestors.tsv"  # larger than the data, and seldom wanted: `reconstruct` writes it
    ),
    _File("alignments.tsv", "every word's alignment, for LingPy and EDICTOR", "alignments", write_alignments),
    _File("patterns.tsv", "the correspondence patterns", "alignments", _table(rows=methodcaller("pattern_rows"))),
    _File("laws.tsv", "the sound laws of each pair", "laws", _table("source", "target", *LAW_COLUMNS, rows=_laws)),
    _File("models.tsv", "each pair's code length by model", "code_lengths", _table()),
    _File("loans.tsv", "every word, the likeliest loan first", "loans", _table(*LOAN_COLUMNS)),
    _File("doubts.tsv", "every word, the most doubtful first", "doubts", _table(*DOUBT_COLUMNS)),
    _File("predictions.tsv", "the predicted words", "predictions", _table(*PREDICTION_COLUMNS)),
    _File("distances.tsv", "the distance matrix", "distances", write_distances),
    _File("tree.nwk", "the tree with support values, in Newick", "tree", write_tree),
    _File("network.nex", "the splits, for SplitsTree", "network", write_network),
    _File("cognates.tsv", "the cognate sets found", "cognates", write_cognates),
)
_REVISED = ("alignments.tsv", "cognates.tsv", "tree.nwk", "ancestors.nwk")
"""The files that may be analysed again into their own folder. One that was is set aside, not replaced."""


def check_folder(folder: PathLike, inputs: Collection[PathLike] = ()) -> None:
    """Refuse a folder in which a result would replace an input. Call it before long work, to fail early."""
    output.check_folder(folder, [*(file.name for file in _FILES), REPORT], inputs, revised=_REVISED)
    output.check_folder(Path(folder, reconstruction.RULES_FOLDER), ())


@garbage_collection_paused()
def write_analysis(
    analysis: Analysis, folder: PathLike, *, inputs: Collection[PathLike] = (), jobs: int | None = None
) -> Path:
    """Write the report and the other files in place of an earlier run's, and return the report's path.

    A failure leaves the earlier files as they were, and one that the user has changed is kept under another name.
    So is one of `inputs`, which are what was read besides the wordlist. Unless `jobs` is 1, the sound changes of the
    branches are sought while the other results are written.
    """
    history = analysis.reconstruction
    found = [(file, result) for file in _FILES if (result := getattr(analysis, file.result)) is not None]
    writers: dict[str, Callable[[Path], object]] = {file.name: partial(file.write, result) for file, result in found}
    earlier = [file.name for file in _FILES] if Path(folder, REPORT).is_file() else []
    inputs = (*analysis.wordlist.files, *inputs)
    with meanwhile(lambda: history and [branch.parallels for branch in history.branches.values()], jobs) as changes:
        writers[REPORT] = partial(_write_report, analysis, [file for file, _ in found], changes)
        if history:
            writers[_CHANGES_FILE] = writers.pop(_CHANGES_FILE)
        output.write_folder(folder, "results", writers, inputs=inputs, revised=_REVISED, suspects=earlier)
    if history:
        reconstruction.write_branch_rules(history, folder, inputs)
    elif (rules := Path(folder, reconstruction.RULES_FOLDER)).is_dir():
        output.write_folder(rules, "rules", {}, inputs=inputs)  # an earlier run's are gone with its history
    return Path(folder, REPORT)


def _write_report(analysis: Analysis, beside: Sequence[_File], await_changes: Callable[[], object], path: Path) -> None:
    def parts() -> Iterator[tuple[str, object]]:
        yield from ((name, part.make(analysis)) for name, part in PARTS.items() if name != _CHANGES_PART)
        await_changes()
        yield _CHANGES_PART, PARTS[_CHANGES_PART].make(analysis)
        yield "files", {"files": [(file.name, file.holds) for file in beside]}

    write_file(path, page(title(analysis.wordlist), parts()).html)
