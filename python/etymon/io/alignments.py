"""Alignments as a LingPy wordlist, which EDICTOR opens too."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from etymon.alignment import Alignments
from etymon.io.output import PathLike
from etymon.io.writer import write_wordlist
from etymon.wordlist import Note, Word

_NO_COLUMN = "-"


def write_alignments(alignments: Alignments, path: PathLike, *, inputs: Iterable[PathLike] = ()) -> list[Note]:
    """Write the wordlist with each word's ``ALIGNMENT``, and the ``CONFIDENCE`` of each of its columns."""
    encoded = alignments.wordlist.encoded
    scores = {
        name: " ".join(f"{value:.2f}" for value in found.confidence)
        for name, found in zip(encoded.sets, alignments.encoded, strict=True)
    }
    if all(word.start == 0 and word.stop == len(word.form.segments) for word in encoded.words) and len(
        encoded.words
    ) == len(alignments.wordlist.forms):
        rows = list(map(" ".join, alignments.word_rows))
        confidence = [scores.get(word.set, "") for word in encoded.words]
    else:
        entries = zip(encoded.words, alignments.word_rows, strict=True)
        forms = [_joined(list(parts), scores) for _, parts in groupby(entries, lambda entry: entry[0].form.id)]
        rows, confidence = [row for row, _ in forms], [score for _, score in forms]
    return write_wordlist(
        alignments.wordlist, path, columns={"ALIGNMENT": rows, "CONFIDENCE": confidence}, inputs=inputs
    )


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
