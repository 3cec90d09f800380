"""Wide tables: the words of a meaning or of a cognate set side by side, with a language in each column."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from operator import itemgetter
from typing import Literal

from etymon.io.layout.content import sample
from etymon.io.layout.meanings import are_meanings
from etymon.io.layout.rectangle import Rectangle
from etymon.io.layout.row_sets import rows_are_sets, weigh
from etymon.io.layout.wide import Wide, find_layout
from etymon.io.layout.wide_columns import is_reconstruction
from etymon.io.wordlists.cells import is_blank
from etymon.io.wordlists.class_cells import ClassCells, counts_from_zero, put_classes
from etymon.io.wordlists.context import Reading
from etymon.io.wordlists.form_columns import FormColumns
from etymon.io.wordlists.segmentation import decide_segmented, decide_transcription, parse_cells, split_words
from etymon.wordlist import Grid, Wordlist

NO_SET = "-"
"""The id of a row whose words are in no set."""
_YES, _NO = {"yes", "y", "true", "1", "+", "x"}, {"no", "n", "false", "0", "?", ""}
_TRANSCRIBED = re.compile(r"([^\s,;/\[\]()?][^,;/\[\]()]*?) +(?:\[([^\[\]]+)\]|/([^/\s][^/]*)/)")


def read_wide(source: Rectangle, reading: Reading) -> Wordlist:
    """Forms are in the order of the rows."""
    wide = find_layout(source, reading)
    body, names = wide.body, {place: wide.columns[place].language for place in wide.words}
    labels = _Labels(wide)
    rows_are, reason = (None, "") if wide.classes else _what_rows_are(wide, labels, reading)
    columns = [_with_transcriptions(cells, names[place], reading) for place, cells in wide.words.items()]
    filled = [
        (row, place, cell)
        for row, texts in enumerate(zip(*columns, strict=True))
        for place, cell in zip(names, texts, strict=True)
        if cell and cell != "-"
    ]
    if numbers := [one for one in filled if one[2].isdecimal()]:
        if len(numbers) > max(4, len(filled) // 4):
            cause = f"{len(numbers):,} cells among the words are numbers"
            remedy = "put each cognate class under or after its word, or pass --column NAME=skip"
            raise reading.error(cause, remedy, body.line(*numbers[0][:2]))
        filled = [one for one in filled if not one[2].isdecimal()]
        for row, place, cell in numbers:
            reading.note(f"{names[place]} {cell!r} is a number, and is not read as a word", body.line(row, place), True)
    rows, places, cells = (list(map(itemgetter(k), filled)) for k in range(3))
    languages = list(map(names.__getitem__, places))
    lines = list(map(body.line, rows, places) if any(body.column_lines) else map(body.row_lines.__getitem__, rows))
    segmented = decide_segmented(reading, cells)
    entries = parse_cells(reading, cells, languages, lines, segmented)
    unknown = [k for k, found in entries.items() if len(found) == 1 and found[0].doubt and not found[0].text]

    draft = FormColumns.of_cells(cells, entries, languages, lines)
    decide_transcription(reading, draft.texts, draft.languages)
    split_words(reading, draft, [segmented] * len(draft.rows))
    for text, language, line in zip(draft.texts, draft.languages, draft.lines, strict=True) if segmented else ():
        if "/" in text:
            reading.note(f"{language} {text!r} is read as one word; to part two, put spaces around /", line, True)

    form_rows = draft.spread(rows)

    def by_form(values: Sequence[str]) -> list[str]:
        return list(map(values.__getitem__, form_rows))

    def by_cell(own: dict[int, Sequence[str]]) -> list[str]:
        return draft.spread([own[place][row] if place in own else "" for row, place, _ in filled])

    if rows_are == "sets":
        sets, concepts = labels.sets(reading), labels.concepts_of_sets()
        draft.put_whole_words(by_form(["" if name == NO_SET else name for name in sets]))
        draft.name(by_form(sets if labels.ids else labels.given) if labels.ids or labels.given else draft.texts)
    else:
        sets = concepts = labels.meanings()
        draft.name(by_form(concepts))
    draft.concepts = by_form(concepts)
    if wide.classes:
        classes = by_cell(wide.classes)
        judgements = ClassCells(counts_from_zero(draft, classes))
        put_classes(draft, list(map(judgements.__getitem__, classes)), draft.concepts, reading)
    glosses = labels.glosses or [""] * len(sets)
    for shared in [by_cell(wide.glosses)] * bool(wide.glosses) + [by_form(glosses)] * any(glosses):
        draft.glosses = [own or other for own, other in zip(draft.glosses, shared, strict=True)]
    wordlist = Wordlist(
        tuple(dict.fromkeys(names.values())),
        draft.forms(),
        families=wide.families,
        layout=replace(wide.layout, rows=rows_are, reason=reason),
    )
    if rows_are != "sets":
        return wordlist
    header = [column.heading.name for column in wide.columns]
    return replace(
        wordlist,
        set_glosses={name: gloss for name, gloss in zip(sets, glosses, strict=True) if gloss and name != NO_SET},
        unknown=tuple((sets[rows[k]], languages[k]) for k in unknown),
        grid=Grid(header, body.rows, sets, {name: place for place, name in reversed(names.items())}),
    )


class _Labels:
    """What the other columns say of each row. A meaning that is written once holds for the rows under it."""

    def __init__(self, wide: Wide) -> None:
        self.wide = wide
        self.judged = wide.labels("set")
        answers = [cell.lower() for cell in self.judged or ()]  # "Cognate?" says yes or no of each row
        if (
            set(answers) <= _YES | _NO
            and len(set(answers)) < len(answers)
            and set(answers) != {"1"}
            and _YES & set(answers)
        ):
            self.judged = [str(k) if cell in _YES else NO_SET for k, cell in enumerate(answers, 1)]
        self.ids = self.judged or wide.labels("id")
        self.concepts, self.glosses = (self._carried(wide.labels(role)) for role in ("concept", "gloss"))
        self.given = self.concepts if any(self.concepts) else self.glosses

    def _carried(self, cells: Sequence[str] | None) -> list[str]:
        """Each meaning in its first spelling. A row with an id of its own may simply lack one."""
        carried, ids = list(cells or ()), self.wide.labels("id") or self.judged
        spellings: dict[str, str] = {}
        carried = [spellings.setdefault(name.lower(), name) for name in carried]
        named = list(filter(None, carried))
        lettered = self.judged is not None and 2 * len(set(self.judged)) < len(self.judged) + 2 and len(carried) > 2
        for k in range(1, len(carried)) if len(named) < len(carried) else ():
            if not carried[k] and (not ids or not ids[k] or ids[k] == ids[k - 1] or lettered):
                carried[k] = carried[k - 1]
        return carried

    def meanings(self) -> list[str]:
        """The concept of each row. A full row that repeats a gloss is another meaning, like ``fly (2)``."""
        columns = list(self.wide.words.values())
        basic = [cells for cells in columns if not self.given and are_meanings(sample(cells))]
        given = self.given or (basic[0] if basic else [""] * len(self.wide.body.rows))
        written = self.wide.labels("concept") or self.wide.labels("gloss") or given
        uses: Counter[str] = Counter()
        names = []
        for k, name in enumerate(given):
            if not name or is_blank(name):
                names.append(
                    (self.ids[k] if self.ids else "") or f"line-{self.wide.body.line(k)}" * bool(self.ids) or str(k + 1)
                )
                continue
            same = name in uses and (not written[k] or (self.ids is not None and self.ids[k] in ("", self.ids[k - 1])))
            if name not in uses or (not same and 4 * sum(not is_blank(own[k]) for own in columns) > 3 * len(columns)):
                uses[name] += 1
            names.append(name if uses[name] == 1 else f"{name} ({uses[name]})")
        return names

    def concepts_of_sets(self) -> list[str]:
        """The glosses of a dictionary, whose sets have ids, are no slots that other sets could fill."""
        if self.concepts:
            return self.concepts
        is_list = (self.judged is None or self._restarts()) and 4 * self.glosses.count("") < len(self.glosses)
        dictionary = self.wide.labels("id") is not None and len(set(self.glosses)) > 0.9 * len(self.glosses)
        return self.glosses if is_list and not dictionary else [""] * len(self.wide.body.rows)

    def _restarts(self) -> bool:
        """Whether the ids are letters or numbers that start again for each meaning."""
        if not (self.ids and self.given):
            return False
        pairs = {
            (name, meaning) for name, meaning in zip(self.ids, self.given, strict=True) if name not in ("", NO_SET)
        }
        commonest = max(Counter(name for name, _ in pairs).values(), default=0)
        return commonest > 1 and 3 * commonest > 2 * len(set(self.given)) and (self.judged is not None or commonest > 2)

    def sets(self, reading: Reading) -> list[str]:
        """The set of each row. Only the next row may repeat an id, for further words."""
        lines = [self.wide.body.line(k) for k in range(len(self.wide.body.rows))]
        if self.ids is None:
            return [str(number) for number in range(1, len(lines) + 1)]
        restarts = self._restarts()
        first_lines: dict[str, int] = {}
        names: list[str] = []
        for k, (cell, line) in enumerate(zip(self.ids, lines, strict=True)):
            name = (f"{self.given[k]}:{cell}" if restarts and cell != NO_SET else cell) if cell else f"line-{line}"
            if not cell and any(own[k] for own in self.wide.words.values()):
                reading.note(f"the row has no id, and is read as a set of its own, {name!r}", line, True)
            further = names[-1:] == [name] and (not self.given or self.given[k] == self.given[k - 1])
            if name in first_lines and name != NO_SET and not further:
                cause = f"the id {cell!r} is repeated from line {first_lines[name]}"
                raise reading.error(
                    cause, "give each set its own id, and put several words in one cell with commas", line
                )
            first_lines.setdefault(name, line)
            names.append(name)
        return names


def _what_rows_are(wide: Wide, labels: _Labels, reading: Reading) -> tuple[Literal["sets", "meanings"], str]:
    """As the user states, or as a column of sets shows, or else the words."""
    columns = list(wide.words.values())
    if stated := reading.options.layout.rows:
        return stated, ""
    if named := [column.title for column in wide.columns if column.role == "set"]:
        return "sets", f"{named[0]} names it"
    if not any(labels.given) and not any(are_meanings(sample(cells)) for cells in columns[:3]):
        is_full = 10 * sum(cells.count("") + cells.count("-") for cells in columns) < sum(map(len, columns))
        if is_full and len(columns) > 2 and len(columns[0]) > 30 and weigh(columns).unrelated > 0.6:
            reading.note(
                "the words of most rows are unlike; if they only share a meaning, pass --rows meanings", 0, True
            )
        return "sets", "the table gives no meanings"
    protos = [
        one.title for one in wide.columns if one.role == "root" or (one.role == "words" and is_reconstruction(one))
    ]
    is_set, reason = rows_are_sets(columns, labels.given or labels.meanings(), next(iter(protos), ""))
    return "sets" if is_set else "meanings", reason


def _with_transcriptions(cells: Sequence[str], language: str, reading: Reading) -> Sequence[str]:
    """Where most cells are like ``vesi [ˈʋesi]``, the transcriptions are the words."""
    if "[" not in (text := "".join(cells)) and "/" not in text:
        return cells
    found = [cell for cell in cells if ("[" in cell or "/" in cell) and _TRANSCRIBED.search(cell[:200])]
    if not found or 2 * len(found) <= sum(not is_blank(cell) for cell in cells) or "".join(found).isascii():
        return cells
    reading.note(f"{language}: the transcriptions in brackets are read, not the spellings", 0, True)
    return [_TRANSCRIBED.sub(r"\2\3 (\1)", cell[:200]) + cell[200:] for cell in cells]
