"""Distances between the languages of a wordlist."""

from etymon.tasks.distances.building import build_network, build_tree
from etymon.tasks.distances.measure import measure_distances

__all__ = ["build_network", "build_tree", "measure_distances"]
