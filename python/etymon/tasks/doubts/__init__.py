"""Which etymologies deserve a second look."""

from etymon.tasks.doubts.words import Doubt, Doubts, rank_doubts

__all__ = ["Doubt", "Doubts", "rank_doubts"]
