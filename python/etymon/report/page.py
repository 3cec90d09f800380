"""The report as one HTML page that needs nothing else."""

import base64
import hashlib
from collections.abc import Iterable
from importlib.resources import files
from pathlib import PurePath

from jinja2 import Environment, PackageLoader, StrictUndefined

from etymon import plot
from etymon.io import check
from etymon.report.data import PageData
from etymon.study import Analysis

MOST_NOTES = 200

_SCRIPTS = ("page.js", "alignments.js", "pairs.js", "lists.js", "links.js")


def render(analysis: Analysis, companions: Iterable[tuple[str, str]]) -> str:
    """The page. `companions` are the names of the files written beside it, each with what it holds."""
    templates = Environment(loader=PackageLoader("etymon.report"), autoescape=True, undefined=StrictUndefined)
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    script = "\n".join((files("etymon.report") / "templates" / name).read_text("utf-8") for name in _SCRIPTS)
    return templates.get_template("report.html").render(
        analysis=analysis,
        title=PurePath(analysis.wordlist.source).name or "Wordlist",
        check=check(analysis.wordlist),
        most_notes=MOST_NOTES,
        pictures=_pictures(analysis),
        companions=companions,
        data=PageData(analysis).whole(),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _pictures(analysis: Analysis) -> dict[str, str]:
    tree, network, matrix = analysis.tree, analysis.network, analysis.distances.select(analysis.tree.order)
    axes = {"tree": plot.new_axes(*plot.tree_size(tree)), "distances": plot.new_axes(*plot.heat_map_size(matrix))}
    plot.tree(tree, axes["tree"])
    plot.heat_map(matrix, axes["distances"])
    if network:
        axes["network"] = plot.new_axes(*plot.network_size(network))
        plot.network(network, axes["network"])
    return {name: plot.svg(ax) for name, ax in axes.items()}
