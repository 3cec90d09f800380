"""The cognate column of a table with one form a row: whole words or morphemes, loans, and ids local to a concept."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import compress, pairwise
from operator import itemgetter
from sys import intern
from urllib.parse import unquote

from etymon.io.layout.likeness import outline
from etymon.io.layout.names import is_partial, key
from etymon.io.tables.delimited import Sheet
from etymon.io.wordlists.class_cells import ClassCells, Judgement, counts_from_zero, put_classes
from etymon.io.wordlists.context import Reading
from etymon.io.wordlists.form_columns import FormColumns
from etymon.wordlist import Membership, morphemes

_TONE = re.compile(r"[\d⁰¹²³⁴-⁹₀-₉˥-˩]+")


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
    literal = literal or key(column) == "cognatesetid"
    from_zero = not literal and key(column)[:5] != "cogid" and counts_from_zero(draft, cells)
    classes = ClassCells(from_zero)
    if literal:
        classes.update({cell: (Judgement(cell),) for cell in set(cells)})
    if is_partial(column):
        _judge_morphemes(draft, cells, draft.spread(sheet.column(roles.get("slices"))), classes, reading)
    elif key(column) == "cogid" and all("1" <= cell[:1] <= "9" and cell.isdecimal() for cell in set(cells)):
        draft.put_whole_words(cells)
    else:
        put_classes(draft, list(map(classes.__getitem__, cells)), None, reading)
    if not any(draft.concepts) and reading.options.set_ids != "global":
        _refuse_spanning_set(draft, column, reading)
    if "set names" in roles:
        _restore_names(draft, [cell.split() for cell in draft.spread(sheet.column(roles["set names"]))], reading)
    elif reading.options.set_ids == "concept" or (reading.options.set_ids == "auto" and ids_restart(draft, reading)):
        draft.sets = [
            tuple([Membership(intern(f"{concept}:{name}"), start, stop) for name, start, stop in sets])
            for sets, concept in zip(draft.sets, draft.concepts, strict=True)
        ]
    for k in compress(range(len(cells)), draft.loans):  # its id is that of its source's set, and it is no member
        draft.sets[k] = ()
    if "set gloss" not in roles and any(draft.sets):
        return {}
    given = draft.spread(sheet.column(roles.get("set gloss")))
    glosses = {sets[0].set: gloss for sets, gloss in zip(draft.sets, given, strict=True) if sets and gloss}
    if not reading.stated.has_concepts:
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


def _judge_morphemes(
    draft: FormColumns, cells: Sequence[str], slices: Sequence[str], classes: ClassCells, reading: Reading
) -> None:
    """A row whose ids do not fit its morphemes is unfinished, and left in no set. Most rows must fit."""
    unfit = []
    for k, cell in compress(enumerate(cells), draft.segments):
        given = [one for part in cell.replace("+", " ").split() for one in classes[part.strip(",;")]]
        spans = _spans(draft.segments[k], len(given), slices[k], draft.lines[k], reading)
        if len(spans) != len(given) and any(one.label for one in given):
            unfit.append(
                (
                    f"{' '.join(draft.segments[k])!r} has {len(spans)} morphemes, but {len(given)} cognate ids",
                    draft.lines[k],
                )
            )
            continue
        draft.sets[k] = tuple(
            [Membership(one.label, *span) for one, span in zip(given, spans, strict=False) if one.label]
        )
        if any(one.loan or one.doubtful for one in given):
            draft.loans[k] |= not draft.sets[k]
            draft.doubts[k] = draft.doubts[k] or "?" * any(one.doubtful for one in given)
    remedy = "give one id for each morpheme, with 0 for one that is not judged"
    if len(unfit) > sum(map(bool, draft.sets)):
        raise reading.error(unfit[0][0], remedy, unfit[0][1])
    for cause, line in unfit:
        reading.note(f"{cause}, and is left in no set; {remedy}", line, True)


def _spans(segments: Sequence[str], count: int, slices: str, line: int, reading: Reading) -> list[tuple[int, int]]:
    """The part of a form that each of its `count` ids judges. As in EDICTOR, a morpheme may also end after a tone."""
    if slices:
        spans = [span for part in slices.split() for span in parse_slice(part, len(segments))]
        if len(spans) != count:
            cause = f"the slices {slices!r} do not fit the {len(segments)} segments and {count} ids of the row"
            raise reading.error(cause, "correct or empty SEGMENT_SLICES", line)
        return spans
    spans = morphemes(segments)
    if len(spans) == count:
        return spans
    if segments.count("+") + 1 == count:
        return morphemes(segments, ("+",))
    syllables = [
        syllable
        for start, stop in spans
        for syllable in pairwise(
            [start, *(k + 1 for k in range(start, stop - 1) if _TONE.fullmatch(segments[k])), stop]
        )
    ]
    return syllables if len(syllables) == count else spans


def _refuse_spanning_set(draft: FormColumns, column: str, reading: Reading) -> None:
    """Without meanings, classes that start again for each would put most words of every language in one set."""
    sizes = Counter(sets[0].set for sets in draft.sets if sets)
    name, size = max(sizes.items(), key=itemgetter(1), default=("", 0))
    if 3 * size > sizes.total() and size > 2 * len(set(draft.languages)):
        words = {
            outline(text) for text, sets in zip(draft.texts, draft.sets, strict=True) if sets and sets[0].set == name
        }
        if len(words) > 2 * len(set(draft.languages)) and len(sizes) > 1:
            cause = (
                f"{size} of {sizes.total()} words have the {column} {name!r}, as if it started again for each meaning"
            )
            raise reading.error(cause, "name the meanings with --column NAME=concept, or pass --set-ids global")


def parse_slice(text: str, length: int) -> list[tuple[int, int]]:
    """The runs of positions that a slice such as ``1:3 5`` names, counted from 1; none if it is not within `length`."""
    runs: list[tuple[int, int]] = []
    for part in text.split():
        match = re.fullmatch(r"(\d{1,9})(?::(\d{1,9}))?", part)
        if not match or not 0 <= (start := int(match[1]) - 1) < (stop := int(match[2] or match[1])) <= length:
            return []
        runs.append((runs.pop()[0] if runs and runs[-1][1] == start else start, stop))
    return runs


def ids_restart(draft: FormColumns, reading: Reading) -> bool:
    """Whether ids start again for each concept: one id is in most concepts, and its words there differ."""
    places = {(one[0], concept) for sets, concept in zip(draft.sets, draft.concepts, strict=True) for one in sets}
    concepts = {concept for _, concept in places}
    if len(concepts) < 2 or "" in concepts:
        return False
    spreads = Counter(name for name, _ in places)
    name = max(sorted(spreads), key=spreads.__getitem__)
    if 2 * spreads[name] <= len(concepts) and (spreads[name] < 10 or 4 * len(spreads) > len(places)):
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
