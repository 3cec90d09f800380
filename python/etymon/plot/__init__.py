"""Pictures of results. Each function draws on the matplotlib `ax` that it is given."""

from etymon.plot.decisions import decision_trees, decision_trees_size
from etymon.plot.experiments import noise
from etymon.plot.figures import new_axes, save, svg
from etymon.plot.matrices import heat_map, heat_map_size
from etymon.plot.networks import network, network_size
from etymon.plot.trees import tree, tree_size

__all__ = [
    "decision_trees",
    "decision_trees_size",
    "heat_map",
    "heat_map_size",
    "network",
    "network_size",
    "new_axes",
    "noise",
    "save",
    "svg",
    "tree",
    "tree_size",
]
