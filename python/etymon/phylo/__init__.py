"""Distance matrices, trees and networks. Nothing here knows of words."""

from etymon.phylo.joining import join_tree
from etymon.phylo.matrix import DistanceMatrix, average_distances
from etymon.phylo.tree import Tree

__all__ = ["DistanceMatrix", "Tree", "average_distances", "join_tree"]
