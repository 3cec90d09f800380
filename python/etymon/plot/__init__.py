"""Pictures of results. Each function draws on the matplotlib `ax` that it is given."""

from etymon.plot.correspondences import bubbles
from etymon.plot.decisions import decision_trees, decision_trees_size
from etymon.plot.evaluation import code_lengths, evaluation_figure, evaluation_size, gold_scores, imputation
from etymon.plot.experiments import noise, questioned_curve
from etymon.plot.figures import new_axes, save
from etymon.plot.matrices import heat_map, heat_map_size
from etymon.plot.networks import network, network_size
from etymon.plot.trees import tree, tree_size

__all__ = [
    "bubbles",
    "code_lengths",
    "decision_trees",
    "decision_trees_size",
    "evaluation_figure",
    "evaluation_size",
    "gold_scores",
    "heat_map",
    "heat_map_size",
    "imputation",
    "network",
    "network_size",
    "new_axes",
    "noise",
    "questioned_curve",
    "save",
    "tree",
    "tree_size",
]
