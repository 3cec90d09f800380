"""The parts of the page that show how the languages are related."""

import numpy as np

from etymon.phylo import Tree
from etymon.phylo.drawing import lay_out
from etymon.phylo.matrix import Floats
from etymon.phylo.ring import ring
from etymon.phylo.rooting import pruned
from etymon.report.parts.values import Json, Results, percent

MOST_MATRIX_LANGUAGES = 200
_MOST_EDGES = 8000
_LINE, _LEAST_RADIUS = 15, 190  # pixels: the height of a name, and the ring of a few languages


def kinship(results: Results) -> Json:
    found = results.kinship
    tests = [
        {
            "sides": (test.first, test.second),
            "p": test.adjusted,
            "related": test.related,
            "words": [(pair.first.form.id, pair.second.form.id) for pair in test.words],
        }
        for test in (found.links if found else ())
    ]
    return {"families": results.families, "tests": tests, "notes": found.notes if found else ()}


def tree(results: Results) -> Json:
    """A tree for each family, since one of unrelated languages would say nothing."""
    whole = results.tree
    families = ([name for name in own if name in whole.names] for own in results.families)
    trees = [nodes(pruned(whole, own)) for own in families if len(own) > 1]
    return {"trees": trees, "root": whole.root_note, "notes": whole.notes}


def nodes(tree: Tree) -> list[tuple[str, int, float, int | None]]:
    """From the root down, as they are drawn: the name, the parent's place, the branch's length and its support."""
    places = {node: k for k, node in enumerate(tree.preorder)} | {-1: -1}
    shares = tree.support or (None,) * len(tree.parents)
    support = [None if share is None else percent(share) for share in shares]
    return [(tree.name(n), places[tree.parents[n]], round(tree.lengths[n], 4), support[n]) for n in tree.preorder]


def distances(results: Results) -> Json:
    """In the order of the tree; nothing for a matrix too large to read."""
    if len(results.distances) > MOST_MATRIX_LANGUAGES:
        return {}
    matrix = results.distances.select(results.tree.order)
    values = [[None if np.isnan(value) else value for value in row] for row in matrix.values.round(3).tolist()]
    return {"languages": matrix.names, "values": values}


def network(results: Results) -> Json:
    """In pixels from the centre of the ring on which the names stand; nothing for a network too large to draw."""
    if results.network is None:
        return {}
    names, drawing = results.network.names, lay_out(results.network, most_edges=_MOST_EDGES)
    radius = max(_LEAST_RADIUS, 1.2 * _LINE * len(names) / (2 * np.pi))
    centre, reach, turns = ring(drawing, _LINE / radius)

    def pixels(points: Floats) -> object:
        return ((points - centre) * (radius / reach)).round(1).tolist()

    return {
        "languages": names,
        "radius": round(radius),
        "turns": turns.round(3).tolist(),
        "tips": pixels(drawing.tips),
        "outline": pixels(drawing.outline),
        "edges": pixels(drawing.edges),
        "fit": round(results.network.fit, 1),
    }
