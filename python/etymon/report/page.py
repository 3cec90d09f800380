"""The report as one HTML page."""

from etymon.analysis import Analysis


def render(analysis: Analysis) -> str:
    """The page, with its pictures inside it."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    from etymon import plot
    from etymon.plot.correspondences import bubbles

    tree, matrix, pair = analysis.tree, analysis.distances.select(analysis.tree.order), analysis.pairs[0]
    plot.tree(tree, tree_axes := plot.new_axes(*plot.tree_size(tree)))
    plot.heat_map(matrix, matrix_axes := plot.new_axes(*plot.heat_map_size(matrix)))
    bubbles(pair, pair_axes := plot.new_axes(7, 7), transcription=analysis.wordlist.transcription)
    pictures = {"Tree": plot.svg(tree_axes), "Distances": plot.svg(matrix_axes), "Correspondences": plot.svg(pair_axes)}
    templates = Environment(loader=PackageLoader("etymon.report"), autoescape=True, undefined=StrictUndefined)
    return templates.get_template("report.html").render(analysis=analysis, pictures=pictures)
