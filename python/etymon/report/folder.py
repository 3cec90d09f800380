"""Writing an analysis into a folder."""

from pathlib import Path

from etymon.analysis import Analysis
from etymon.io import write_rows
from etymon.io.matrices import write_distances
from etymon.io.output import PathLike, check_output, write_file
from etymon.io.trees import write_tree
from etymon.report.page import render


def write_analysis(analysis: Analysis, folder: PathLike) -> Path:
    """Write the report and a file for each result, and return the report's path."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    for name in ("report.html", "tree.nwk", "distances.tsv", "alignments.tsv"):
        check_output(folder / name, analysis.wordlist.files)
    page = render(analysis)
    rows = [{"a": pair.source, "b": pair.target, **row} for pair in analysis.pairs for row in pair.rows()]
    write_rows(rows, folder / "alignments.tsv")
    write_distances(analysis.distances, folder / "distances.tsv")
    write_tree(analysis.tree, folder / "tree.nwk")
    write_file(folder / "report.html", page)
    return folder / "report.html"
