"""Sound laws between two languages, stated as a historical grammar states them."""

from etymon.tasks.laws.finding import find_laws, find_laws_of_pairs
from etymon.tasks.laws.result import Law, Laws

__all__ = ["Law", "Laws", "find_laws", "find_laws_of_pairs"]
