"""The cognate column of a table with one form a row: whole words or morphemes, loans, and ids local to a concept."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import compress
from sys import intern
from urllib.parse import unquote

from etymon.io.layout.names import is_partial, key
from etymon.io.tables.delimited import Sheet
from etymon.io.wordlists.context import Reading
from etymon.io.wordlists.form_columns import FormColumns
from etymon.wordlist import Membership, morphemes

_NUMBER = re.compile(r"([-−–(]?)\+?0*(\d+?)(?:[.,]0+)?(?:[eE]\+?0+)?([-)]?)")
_UNJUDGED = {"", "0", "?", "-", "NA", "N/A", "#N/A", "NaN", "nan", "None", "NULL"}
_LOAN = "-"


class _Labels(dict[str, str]):
    """The set that each id names: nothing for no judgement, and `_LOAN` for a negative number."""

    def __missing__(self, cell: str) -> str:
        number = _NUMBER.fullmatch(cell)
        if number and number[2] != "0":
            label = _LOAN if number[1] or number[3] else number[2]
        else:
            label = "" if number or cell in _UNJUDGED else cell
        self[cell] = label
        return label


def judge(
    draft: FormColumns, sheet: Sheet, roles: Mapping[str, int], reading: Reading, *, literal: bool = False
) -> dict[str, str]:
    """Put each form into its sets, and return their glosses.

    With `literal`, as in CLDF, 0 and negative numbers are ids like any other.
    """
    if "cognates" not in roles:
        drop_stand_ins(draft, {})
        return {}
    column = sheet.header[roles["cognates"]]
    cells = draft.spread(sheet.column(roles["cognates"]))
    labels = _Labels({cell: cell for cell in cells} if literal or key(column) == "cognatesetid" else {})
    if is_partial(column):
        slices = draft.spread(sheet.column(roles.get("slices")))
        for k, cell in compress(enumerate(cells), draft.segments):
            names = [labels[number] for number in cell.split()]
            judged = zip(names, _spans(draft.segments[k], names, slices[k], draft.lines[k], reading), strict=False)
            draft.sets[k] = tuple([Membership(name, *span) for name, span in judged if name and name != _LOAN])
            draft.loans[k] |= _LOAN in names and not draft.sets[k]
    else:
        names = list(map(labels.__getitem__, cells))
        for k in [k for k, name in enumerate(names) if name == _LOAN]:
            names[k], draft.loans[k] = "", True
        draft.put_whole_words(names)
    if "set names" in roles:
        _restore_names(draft, [cell.split() for cell in draft.spread(sheet.column(roles["set names"]))], reading)
    elif reading.options.set_ids == "concept" or (reading.options.set_ids == "auto" and _restart(draft, reading)):
        draft.sets = [
            tuple([Membership(intern(f"{concept}:{name}"), start, stop) for name, start, stop in sets])
            for sets, concept in zip(draft.sets, draft.concepts, strict=True)
        ]
    if "set gloss" not in roles and any(draft.sets):
        return {}
    given = draft.spread(sheet.column(roles.get("set gloss")))
    glosses = {sets[0].set: gloss for sets, gloss in zip(draft.sets, given, strict=True) if sets and gloss}
    drop_stand_ins(draft, glosses)
    return glosses


def stand_in_concept(sets: Sequence[Membership], set_glosses: Mapping[str, str]) -> str:
    """What a word of a dictionary is filed under in a format that requires a concept."""
    name = sets[0].set if sets else "?"
    return " ".join(set_glosses.get(name, name).split())


def drop_stand_ins(draft: FormColumns, set_glosses: Mapping[str, str]) -> None:
    """If every concept is a stand-in, the words come from a dictionary, and have none."""
    if all(
        concept == stand_in_concept(sets, set_glosses) for sets, concept in zip(draft.sets, draft.concepts, strict=True)
    ):
        draft.concepts = [""] * len(draft.concepts)


def _spans(
    segments: Sequence[str], names: Sequence[str], slices: str, line: int, reading: Reading
) -> list[tuple[int, int]]:
    """The part of a form that each of its ids judges."""
    if slices:
        spans = [span for part in slices.split() for span in parse_slice(part, len(segments))]
        if len(spans) != len(names):
            cause = f"the slices {slices!r} do not fit the {len(segments)} segments and {len(names)} ids of the row"
            raise reading.error(cause, "correct or empty SEGMENT_SLICES", line)
        return spans
    spans = morphemes(segments)
    if len(spans) != len(names) and segments.count("+") + 1 == len(names):
        spans = morphemes(segments, ("+",))
    if len(spans) != len(names) and any(name not in ("", _LOAN) for name in names):
        cause = f"{' '.join(segments)!r} has {len(spans)} morphemes, but {len(names)} cognate ids"
        raise reading.error(cause, "give one id for each morpheme, with 0 for one that is not judged", line)
    return spans


def parse_slice(text: str, length: int) -> list[tuple[int, int]]:
    """The runs of positions that a slice such as ``1:3 5`` names, counted from 1; none if it is not within `length`."""
    runs: list[tuple[int, int]] = []
    for part in text.split():
        match = re.fullmatch(r"(\d{1,9})(?::(\d{1,9}))?", part)
        if not match or not 0 <= (start := int(match[1]) - 1) < (stop := int(match[2] or match[1])) <= length:
            return []
        runs.append((runs.pop()[0] if runs and runs[-1][1] == start else start, stop))
    return runs


def _restart(draft: FormColumns, reading: Reading) -> bool:
    """Whether ids start again for each concept: one id is in most concepts, and its words there differ."""
    places = {(one[0], concept) for sets, concept in zip(draft.sets, draft.concepts, strict=True) for one in sets}
    concepts = {concept for _, concept in places}
    if len(concepts) < 2 or "" in concepts:
        return False
    spreads = Counter(name for name, _ in places)
    name = max(sorted(spreads), key=spreads.__getitem__)
    if 2 * spreads[name] <= len(concepts):
        return False
    words: dict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)
    for k, sets in enumerate(draft.sets):
        for other, start, stop in sets:
            if other == name:
                words[draft.languages[k]][draft.concepts[k]] = draft.segments[k][start:stop]
    differ = [len(set(found.values())) > 1 for found in words.values() if len(found) > 1]
    if 2 * sum(differ) <= len(differ):
        return False
    seen = f"{name!r} is in {spreads[name]} of {len(concepts)} concepts"
    reading.note(f"cognate ids start again for each concept ({seen}); if not, pass --set-ids global", 0, True)
    return True


def _restore_names(draft: FormColumns, names: Sequence[Sequence[str]], reading: Reading) -> None:
    """Give sets the names that they had before they were numbered, unless the numbers have been edited since."""
    rows = list(zip(draft.sets, names, strict=True))
    pairs = {(membership.set, name) for sets, own in rows for membership, name in zip(sets, own, strict=False)}
    renaming = {number: unquote(name) for number, name in pairs}
    if all(len(sets) == len(own) for sets, own in rows) and len(pairs) == len(renaming) == len(set(renaming.values())):
        draft.sets = [tuple([Membership(renaming[name], a, b) for name, a, b in sets]) for sets in draft.sets]
    else:
        reading.note("SET_NAMES no longer matches the cognate ids, and is not read")
