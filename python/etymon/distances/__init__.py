"""Distances between the languages of a wordlist."""

from etymon.distances.measure import measure_distances

__all__ = ["measure_distances"]
