"""Which etymologies deserve a second look."""

from etymon.doubts.pairs import PairRanking, rank_pairs
from etymon.doubts.words import Doubt, Doubts, rank_doubts

__all__ = ["Doubt", "Doubts", "PairRanking", "rank_doubts", "rank_pairs"]
