"""The ordered sound changes that lead from an ancestor's words to a daughter's."""

from etymon.tasks.changes.finding import best_change, find_changes
from etymon.tasks.changes.result import Change, Changes, Etymology, Ordering
from etymon.tasks.changes.search import QUICK, ChangeFinder, Pair, SearchOptions

__all__ = [
    "QUICK",
    "Change",
    "ChangeFinder",
    "Changes",
    "Etymology",
    "Ordering",
    "Pair",
    "SearchOptions",
    "best_change",
    "find_changes",
]
