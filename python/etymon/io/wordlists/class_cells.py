"""Cognate classes as people write them in a cell: ``2``, ``B``, ``1, 2``, ``1?``, ``(3)``, ``-1``."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from etymon.io.layout.content import is_class, sample
from etymon.io.layout.likeness import likeness, outline
from etymon.io.wordlists.context import Reading
from etymon.io.wordlists.form_columns import FormColumns
from etymon.wordlist import Membership

_NUMBER = re.compile(r"([-−–]?)\+?0*(\d+?)(?:[.,]0+)?(?:[eE]\+?0+)?(-?)")
_DOUBTED = re.compile(r"\?+\s*(.+)|(.+?)\s*(?:\?+|\(\?\))|\((.+)\)")
_NAMED_LIST = re.compile(
    r"([^\W\d][^,;]*(\d|[-_ ][A-Z])\??)( *[,;] *[^\W\d ][^,;]*(\d|[-_ ][A-Z])\??)+"
)  # hand-1, arm-2
_SPELT_OUT = re.compile(r" ?\(\?\)| (?=\?)| or | and ")
_UNJUDGED = {"", "?", "??", "-", "–", "—", "#", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "None", "NULL"}
_FULL_WIDTH = {point: point - 0xFEE0 for point in range(0xFF01, 0xFF5F)}  # as a Chinese or Japanese keyboard types
_MATCH, _MARGIN = 0.55, 0.1  # the likeness that puts a word in one of its cell's classes, and its lead over the next


class Judgement(NamedTuple):
    """One class of a cell. A word that is not judged, or is a loan, has no `label`."""

    label: str = ""
    doubtful: bool = False
    loan: bool = False


class ClassCells(dict[str, tuple[Judgement, ...]]):
    """The judgements in each cell. 0 is none unless classes count `from_zero`, and a negative number is a loan."""

    def __init__(self, from_zero: bool = False) -> None:
        self.from_zero = from_zero

    def __missing__(self, cell: str) -> tuple[Judgement, ...]:
        found: tuple[Judgement, ...]
        if not cell.isascii() and (narrow := cell.translate(_FULL_WIDTH)) != cell:
            found = self[narrow]
        elif cell.isdecimal() and cell[0] != "0":
            found = (Judgement(cell),)
        elif _NAMED_LIST.fullmatch(cell[:200]):
            found = tuple(map(self._one, re.split(" *[,;] *", cell)))
        elif cell in _UNJUDGED or _NUMBER.fullmatch(cell) or not is_class(tidy := _SPELT_OUT.sub(_joint, cell)):
            found = (self._one(cell),)
        else:
            doubt = "?" * (cell[0] + cell[-1] == "()" and cell.count("(") == 1)
            found = tuple(
                self._one(part + doubt) for part in re.findall(r"[^\s,;&/+~]+", tidy[1:-1] if doubt else tidy)
            )
        self[cell] = found
        return found

    def _one(self, text: str) -> Judgement:
        if text in _UNJUDGED:
            return Judgement()
        if doubted := _DOUBTED.fullmatch(text[:200]):
            inner = self._one(doubted[doubted.lastindex or 0])
            return inner._replace(doubtful=bool(inner.label))
        if not (number := _NUMBER.fullmatch(text)):
            return Judgement(text)
        if number[2] == "0":
            return Judgement("0" * self.from_zero)
        return Judgement(loan=True) if number[1] or number[3] else Judgement(number[2])


def _joint(match: re.Match[str]) -> str:
    return "," if match[0].strip().isalpha() else "?" * ("?" in match[0])


def counts_from_zero(draft: FormColumns, cells: Sequence[str]) -> bool:
    """Whether 0 is a class: most meanings have it, and first of all or for words that are alike. Else it is none."""
    if 20 * cells.count("0") < len(cells):
        return False
    meanings = defaultdict(list)
    for k, (cell, concept) in enumerate(zip(cells, draft.concepts, strict=True)):
        if cell not in _UNJUDGED:
            meanings[concept].append(k)
    shown = sample(list(meanings.values()), 60)
    if 3 * sum(any(cells[k] == "0" for k in own) for own in shown) <= 2 * len(shown) or set(cells) <= _UNJUDGED | {"0"}:
        return False
    if 3 * sum(cells[own[0]] == "0" for own in shown) > 2 * len(shown) and cells.count("0") > len(meanings):
        return True
    scores: tuple[list[float], list[float]] = [], []  # of a word with 0 and one with another class, or with 0 too
    for a, b in (pair for own in shown for pair in combinations(sample(own, 8), 2)):
        if "0" in (cells[a], cells[b]):
            scores[cells[a] == cells[b]].append(likeness(outline(draft.texts[a]), outline(draft.texts[b])))
    return all(scores) and fmean(scores[1]) > fmean(scores[0]) + 2 * _MARGIN


def put_classes(
    draft: FormColumns, judgements: Sequence[tuple[Judgement, ...]], scopes: Sequence[str] | None, reading: Reading
) -> None:
    """Put each form in the classes of its cell. They start again in each of `scopes`, which has one for each form.

    One word is in all the classes of its cell, and as many words as classes take them in order.
    """
    judgements, unclear = list(judgements), []
    for places in _cells_of_several(draft, judgements):
        given = judgements[places[0]]
        if len(places) == len(given):
            for k, one in zip(places, given, strict=True):
                judgements[k] = (one,)
        elif len(places) > 1:
            unclear.append(places)
    if unclear:
        _match_by_likeness(draft, judgements, scopes or draft.concepts, unclear, reading)
    labels = [own[0][0] for own in judgements]
    draft.put_whole_words(
        [label and f"{scope}:{label}" for label, scope in zip(labels, scopes, strict=True)] if scopes else labels
    )
    for k in [k for k, own in enumerate(judgements) if len(own) > 1 or own[0][1] or own[0][2]]:
        names = dict.fromkeys(f"{scopes[k]}:{one.label}" if scopes else one.label for one in judgements[k] if one.label)
        draft.sets[k] = tuple(Membership(name, 0, len(draft.segments[k])) for name in names)
        draft.loans[k] |= not names and any(one.loan for one in judgements[k])
        draft.doubts[k] = draft.doubts[k] or "?" * any(one.doubtful for one in judgements[k])


def _cells_of_several(draft: FormColumns, judgements: Sequence[tuple[Judgement, ...]]) -> Iterator[list[int]]:
    """The forms of each cell that has several classes."""
    cells: dict[int, list[int]] = {}
    for k in [k for k, own in enumerate(judgements) if len(own) > 1 and draft.segments[k]]:
        cells.setdefault(draft.rows[k], []).append(k)
    return iter(cells.values())


def _match_by_likeness(
    draft: FormColumns,
    judgements: list[tuple[Judgement, ...]],
    scopes: Sequence[str],
    unclear: Sequence[Sequence[int]],
    reading: Reading,
) -> None:
    """Where the counts differ, a word gets the class whose other words it is clearly most like, or else none."""
    wanted = {(scopes[places[0]], one.label) for places in unclear for one in judgements[places[0]]}
    members: dict[tuple[str, str], list[str]] = {name: [] for name in wanted}
    for k, own in enumerate(judgements):
        if len(own) == 1 and len(members.get((scopes[k], own[0].label), [""] * 50)) < 50:
            members[scopes[k], own[0].label].append(outline(draft.texts[k]))
    for k in (k for places in unclear for k in places):
        word, given = outline(draft.texts[k]), judgements[k]
        others = {one: members[scopes[k], one.label] for one in given}
        ranked = sorted(
            (max((likeness(word, one) for one in own), default=_MATCH - _MARGIN), one) for one, own in others.items()
        )
        (second, _), (best, one) = [(0.0, Judgement()), *ranked][-2:]
        clear = best - second >= _MARGIN and best >= _MATCH - _MARGIN * (not others[one])
        judgements[k] = (one if clear else Judgement(),)
        outcome = f"is put in {one.label} by its likeness" if clear else "is left in no set"
        text = f"{draft.languages[k]} {draft.texts[k]!r} {outcome}: its cell has more or fewer words than classes"
        reading.note(f"{text}; give one class for each word", draft.lines[k], True)
