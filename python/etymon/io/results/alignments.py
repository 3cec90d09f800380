"""Alignments as a LingPy wordlist, which EDICTOR opens too."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from etymon.io.output import PathLike
from etymon.io.wordlists.source_columns import column_cells, retire
from etymon.io.wordlists.write import write_wordlist
from etymon.tasks.align import Alignments
from etymon.tasks.align.fixed import BRACKETS, FIXED_COLUMN, marked_rows
from etymon.wordlist import Note, Word, Wordlist

_NO_COLUMN = "-"
_SCORES = re.compile(r"(?:(?:[01]\.\d\d|[01](?:\.\d)?$|[-()]) ?)*")  # a spreadsheet shortens a lone number


def write_alignments(alignments: Alignments, path: PathLike, *, inputs: Iterable[PathLike] = ()) -> list[Note]:
    """Write the wordlist with each word's ``ALIGNMENT``, and the ``CONFIDENCE`` of each of its columns.

    Alignments of the source that differ from these are kept in ``SOURCE_ALIGNMENT``.
    """
    encoded = alignments.wordlist.encoded
    scores = {
        name: " ".join(f"{value:.2f}" for value in found.confidence)
        for name, found in zip(encoded.sets, alignments.encoded, strict=True)
    }
    forms = alignments.wordlist.forms
    whole = len(encoded.words) == len(forms) and encoded.corpus.lengths.sum() == sum(len(f.segments) for f in forms)
    if whole:
        rows = list(map(" ".join, alignments.word_rows))
        confidence = [scores.get(word.set, "") for word in encoded.words]
    else:
        entries = zip(encoded.words, alignments.word_rows, strict=True)
        joined = [_joined(list(parts), scores) for _, parts in groupby(entries, lambda entry: entry[0].form.id)]
        rows, confidence = [row for row, _ in joined], [score for _, score in joined]
    for place, cell in _untouched(alignments):
        rows[place] = cell
        confidence[place] = " ".join(token if token in BRACKETS else "1.00" for token in cell.split())
    wordlist = alignments.wordlist
    overruled = marked_rows(wordlist).keys() - alignments.fixed.cells.keys()
    if overruled:  # the marks would now stand for rows that the user has not seen
        wordlist = retire(wordlist, [FIXED_COLUMN])
    columns = {"ALIGNMENT": rows, _confidence_column(wordlist): confidence}
    return write_wordlist(wordlist, path, columns=columns, inputs=inputs)


def _confidence_column(wordlist: Wordlist) -> str:
    """``CONFIDENCE``, unless that holds something else than scores for columns: the cognates' or the user's own."""
    cells = set(column_cells(wordlist, "CONFIDENCE") or ()) - {""}
    free = not cells or (any(" " in cell for cell in cells) and all(map(_SCORES.fullmatch, cells)))
    return "CONFIDENCE" if free else "ALIGNMENT_CONFIDENCE"


def _untouched(alignments: Alignments) -> Iterator[tuple[int, str]]:
    """The forms whose sets are fixed in every row, with their cells as written: brackets and empty columns too."""
    fixed, wordlist = alignments.fixed, alignments.wordlist
    if not fixed.cells:
        return
    open_sets = {word.set for w, word in enumerate(wordlist.encoded.words) if w not in fixed.words}
    for place, form in enumerate(wordlist.forms):
        if form.id in fixed.cells and not any(membership.set in open_sets for membership in form.sets):
            yield place, fixed.cells[form.id]


def _joined(parts: Sequence[tuple[Word, Sequence[str]]], scores: dict[str, str]) -> tuple[str, str]:
    """The rows of a form's morphemes end to end, with the segments that are in no set between them."""
    segments = parts[0][0].form.segments
    cells: list[str] = []
    confidence: list[str] = []
    done = 0
    for word, row in sorted(parts, key=lambda part: part[0].start):
        if word.start >= done:  # one row cannot show a stretch in two sets
            cells += [*segments[done : word.start], *row]
            confidence += [_NO_COLUMN] * (word.start - done) + [scores.get(word.set, "")]
            done = word.stop
    return " ".join([*cells, *segments[done:]]), " ".join(confidence + [_NO_COLUMN] * (len(segments) - done))
