"""Whether the words side by side in a wide table are cognate, or only share a meaning.

A table of sets leaves out the word that is no cognate, so it has gaps, few unlike words in a row, and often several
rows for a meaning. A list of meanings is full, and holds unlike words even where its languages are close.
"""

from collections.abc import Sequence
from itertools import combinations, compress
from statistics import median
from typing import NamedTuple

from etymon.io.layout.content import sample
from etymon.io.layout.likeness import compare, outline
from etymon.io.wordlists.cells import is_blank

_ROWS, _PAIRS = 200, 45  # the rows and the pairs of languages that are compared
_LIST = 30  # fewer rows are too few for a list of meanings to show what it is
_CLOSE, _STRAY = 0.8, 0.45  # likenesses: the median of close languages, and a word that has nothing to do with another
_TINY = 8
_DIALECTS = 0.85


class RowContent(NamedTuple):
    """What the words of a table show.

    Attributes:
        unrelated: The share of pairs of words in a row that are not cognate. Half of those fall under the median
            likeness of chance pairs, and few cognates do, so it is twice the share under that median (Storey 2002).
        strays: The share of unlike pairs among close languages, whose cognates are plain to see.
        likeness: The median of all pairs.
        gaps: The share of empty cells.
    """

    unrelated: float
    strays: float
    likeness: float
    gaps: float


def weigh(columns: Sequence[Sequence[str]]) -> RowContent:
    """Compare the words of a sample of rows, in a sample of pairs of languages."""
    cells = [sample(column, _ROWS) for column in sample([column for column in columns if any(column)], 16)]
    outlines = [["" if is_blank(cell) else outline(cell) for cell in column] for column in cells]
    worded = list(map(any, zip(*outlines, strict=True)))  # other rows are headings
    outlines = [list(compress(column, worded)) for column in outlines]
    pairs = [compare(*pair) for pair in sample(list(combinations(outlines, 2)), _PAIRS)]
    same, chance = ([score for pair in pairs for score in pair[side]] for side in (0, 1))
    if not same:
        return RowContent(0.0, 0.0, 0.0, 1.0)
    usual = min(median(chance), _STRAY) if len(chance) >= _LIST else _STRAY * 2 / 3
    close = [score <= _STRAY for own, _ in pairs if len(own) > 2 and median(own) >= _CLOSE for score in own]
    if len(columns[0]) < _TINY:  # too few words for a median: the better ones show that two languages are close
        close = [
            score <= _STRAY for own, _ in pairs if own and sorted(own)[3 * len(own) // 4] >= _CLOSE for score in own
        ]
    return RowContent(
        2 * sum(score <= usual for score in same) / len(same),
        sum(close) / max(len(close), 1),
        median(same),
        sum(column.count("") for column in outlines) / sum(map(len, outlines)),
    )


def rows_are_sets(columns: Sequence[Sequence[str]], meanings: Sequence[str], proto: str) -> tuple[bool, str]:
    """The verdict on a table with meanings, and its reason. `proto` names its column of proto-forms, if any."""
    if sum(map(any, columns)) < 2:
        return False, "there is one language"
    found = weigh(columns)
    if found.unrelated <= 0.6 and _splits_meanings(columns, meanings):
        return True, "a meaning has several rows, for different languages"
    if proto and found.unrelated <= 0.3 and found.strays <= 0.06:
        return True, f"its words are alike, and {proto} holds proto-forms"
    if len(meanings) < _LIST:
        is_set = found.unrelated <= 0.25 and found.strays <= 0.03
    elif found.gaps >= 0.07:
        is_set = found.unrelated <= (0.2 if found.likeness < _CLOSE else 0.08) and found.strays <= 0.04
    elif found.likeness >= _DIALECTS and found.unrelated <= 0.1:
        return False, "the table is full, like a list of close dialects"
    else:
        is_set = found.unrelated <= 0.08 and found.strays <= 0.01
    return is_set, "its words are alike" if is_set else "some rows hold unlike words"


def _splits_meanings(columns: Sequence[Sequence[str]], meanings: Sequence[str]) -> bool:
    """Whether further rows of a meaning fill the gaps of its first. Rows of synonyms stand under a full one."""
    firsts: dict[str, int] = {}
    meanings = [name.rstrip("0123456789()-_ ") or name for name in meanings]  # hand 1, hand 2
    further = [(firsts[name], k) for k, name in enumerate(meanings) if name and firsts.setdefault(name, k) != k]
    fills = [is_blank(own[first]) for first, k in sample(further) for own in columns if not is_blank(own[k])]
    return 7 * sum(fills) > len(fills) and 50 * len(further) * sum(fills) >= len(meanings) * len(fills)
