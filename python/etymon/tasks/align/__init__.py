"""Multiple alignments of cognate sets, from a model of the whole family."""

from etymon.tasks.align.family import align
from etymon.tasks.align.patterns import Pattern
from etymon.tasks.align.result import AlignedSet, Alignments

__all__ = ["AlignedSet", "Alignments", "Pattern", "align"]
