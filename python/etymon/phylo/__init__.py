"""Distance matrices, trees and networks. Nothing here knows of words."""

from etymon.phylo.clades import Clades
from etymon.phylo.comparison import TreeComparison, compare_trees
from etymon.phylo.joining import join_tree
from etymon.phylo.matrix import DistanceMatrix, average_distances
from etymon.phylo.network import Network, Split, neighbor_net
from etymon.phylo.noise import NoiseExperiment, noise_experiment
from etymon.phylo.tree import Tree

__all__ = [
    "Clades",
    "DistanceMatrix",
    "Network",
    "NoiseExperiment",
    "Split",
    "Tree",
    "TreeComparison",
    "average_distances",
    "compare_trees",
    "join_tree",
    "neighbor_net",
    "noise_experiment",
]
