"""The alignments of a CLDF cognate table, as the source's column ``ALIGNMENT``, which has one cell for each form."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from etymon.io.wordlists.cldf_tables import CldfTable
from etymon.io.wordlists.source_columns import column_cells, with_column
from etymon.tasks.align.fixed import BRACKETS
from etymon.wordlist import GAP, Form, Wordlist


def with_alignments(wordlist: Wordlist, cognates: CldfTable, lines: Sequence[int], sets: Sequence[str]) -> Wordlist:
    """`lines` and `sets` give each judgement's line in the form table, and its set. A column of that table stands."""
    cells = cognates.cells("alignment") if "alignment" in cognates.terms else cognates.named("Alignment")
    if not any(cells) or column_cells(wordlist, "ALIGNMENT") is not None:
        return wordlist
    separator = cognates.terms["alignment"][1].inherit("separator") if "alignment" in cognates.terms else None
    if separator not in (None, " "):
        cells = [cell.replace(separator, " ") for cell in cells]
    by_line, uses = dict(zip(lines, cells, strict=True)), Counter(lines)
    whole = [by_line.get(form.line, "") for form in wordlist.forms]  # a loan's too, though it has left its set
    parted = {
        form.line: k
        for k, form in enumerate(wordlist.forms)
        if form.sets and (uses[form.line] > 1 or form.sets[0].stop - form.sets[0].start < len(form.segments))
    }
    rows: dict[tuple[int, str], list[list[str]]] = defaultdict(list)
    for line, name, cell in zip(lines, sets, cells, strict=True) if parted else ():
        if line in parted:
            rows[line, name].append(cell.split())
    for k in parted.values():
        whole[k] = " ".join(_whole_row(wordlist.forms[k], rows))
    return with_column(wordlist, "ALIGNMENT", whole)


def _whole_row(form: Form, rows: dict[tuple[int, str], list[list[str]]]) -> list[str]:
    """The rows of a form's morphemes end to end, with its other segments between them. Some give the whole word's."""
    tokens: list[str] = []
    done = 0
    for name, start, stop in form.sets:
        waiting = rows[form.line, name]
        row = waiting.pop(0) if waiting else []
        if sum(token not in (GAP, *BRACKETS) for token in row) >= len(form.segments):
            return row
        if row and start >= done:
            tokens += [*form.segments[done:start], *row]
            done = stop
    return [*tokens, *form.segments[done:]] if tokens else []
