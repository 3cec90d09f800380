"""What the page shows, as named parts of JSON values.

A part names languages, sets and words as the wordlist does, and never by their place in another part, so that the page
can take the parts one at a time.
"""

from collections.abc import Callable
from typing import NamedTuple

from etymon.report.parts import family, history, lexicon, pairs
from etymon.report.parts.values import Json, Results, title

__all__ = ["PARTS", "Part", "title"]


class Part(NamedTuple):
    """`make` takes a study or an analysis, and reads those of its results that `needs` names."""

    needs: tuple[str, ...]
    make: Callable[[Results], Json]


PARTS = {
    "words": Part(("wordlist",), lexicon.words),
    "about": Part(("wordlist", "notes"), lexicon.about),
    "alignments": Part(("alignments",), lexicon.alignments),
    "doubts": Part(("doubts",), lexicon.doubts),
    "kinship": Part(("kinship", "families"), family.kinship),
    "loans": Part(("loans",), lexicon.loans),
    "tree": Part(("tree", "families"), family.tree),
    "history": Part(("reconstruction", "alignments"), history.history),
    "table": Part(("reconstruction",), history.table),
    "changes": Part(("reconstruction",), history.changes),
    "patterns": Part(("alignments",), lexicon.patterns),
    "distances": Part(("distances", "tree"), family.distances),
    "network": Part(("network",), family.network),
    "laws": Part(("laws",), pairs.laws),
    "predictions": Part(("predictions",), lexicon.predictions),
    "models": Part(("code_lengths",), pairs.models),
}
"""The quickest first."""
