"""Multiple alignments of cognate sets, from a model of the whole family."""

from etymon.alignment.family import align
from etymon.alignment.patterns import Pattern
from etymon.alignment.result import AlignedSet, Alignments

__all__ = ["AlignedSet", "Alignments", "Pattern", "align"]
