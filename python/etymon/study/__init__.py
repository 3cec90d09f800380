"""A `Study` of a wordlist, the decisions that steer it, and `analyze`, which asks it for every result."""

from etymon.study.analysis import Analysis, analyze
from etymon.study.decisions import Correct, Decision, FixAlignment, MarkDoubt, MarkLoan, Merge, Move, Outgroup, Split
from etymon.study.study import Study

__all__ = [
    "Analysis", "Correct", "Decision", "FixAlignment", "MarkDoubt", "MarkLoan", "Merge", "Move", "Outgroup", "Split",
    "Study", "analyze",
]  # fmt: skip
