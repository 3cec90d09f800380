"""A `Study` of a wordlist, the decisions that steer it, and `analyze`, which asks it for every result."""

from etymon.study.analysis import Analysis, analyze
from etymon.study.decisions import (
    Clade,
    CorrectWord,
    Decision,
    FixAlignment,
    MarkDoubt,
    MarkLoan,
    MergeSets,
    MoveWord,
    Outgroup,
    SplitSet,
)
from etymon.study.study import Study

__all__ = [
    "Analysis",
    "Clade",
    "CorrectWord",
    "Decision",
    "FixAlignment",
    "MarkDoubt",
    "MarkLoan",
    "MergeSets",
    "MoveWord",
    "Outgroup",
    "SplitSet",
    "Study",
    "analyze",
]
