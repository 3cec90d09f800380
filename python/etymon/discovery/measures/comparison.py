"""Compare two words, or search two languages for their most similar words whatever these mean."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from etymon.discovery.measures.measure import ORTHOGRAPHIC, Measure, row_batches
from etymon.discovery.measures.orthographic import letters
from etymon.discovery.measures.semantic import LEVELS, Cogit
from etymon.discovery.measures.words import Ids, Link, Matrix, Scorer, Words
from etymon.errors import InputError, whole
from etymon.parallel import run_all
from etymon.phonetics import Transcription, describe, detect_transcription, normalize, segment
from etymon.recipes import recorded
from etymon.results import Cell, Progress, Provenance, Row, Tabular
from etymon.wordlist import GAP, Form, Wordlist

_MAX_PAIRS = 100_000


@dataclass(frozen=True)
class Similarity(Tabular):
    """How alike two words are by one measure.

    Attributes:
        score: From 0 to 1.
        alignment: Empty for a measure that does not align. A local one leaves out the ends that do not match.
        level: For COGIT, the level that holds between the glosses.
    """

    source: tuple[str, ...]
    target: tuple[str, ...]
    score: float
    alignment: tuple[Link, ...]
    level: str
    notes: tuple[str, ...]
    provenance: Provenance

    def __float__(self) -> float:
        return self.score

    def rows(self) -> list[Row]:
        method = self.provenance.options["method"]
        return [{"method": method, "score": self.score, "alignment": _shown(self.alignment), "level": self.level}]


class Lookalike(NamedTuple):
    """Two words and their similarity. Each form's `gloss` is the meaning that was compared."""

    source: Form
    target: Form
    score: float
    alignment: tuple[Link, ...]
    level: str


@dataclass(frozen=True)
class Lookalikes(Tabular):
    """The most similar pairs of words of two languages, best first."""

    COLUMNS: ClassVar = (
        "score", "source_id", "source", "source_gloss", "target_id", "target", "target_gloss", "alignment", "level",
    )  # fmt: skip

    pairs: tuple[Lookalike, ...]
    notes: tuple[str, ...]
    provenance: Provenance

    def rows(self) -> list[Row]:
        def cells(pair: Lookalike) -> list[Cell]:
            words = (cell for form in pair[:2] for cell in (form.id, "".join(form.segments), form.gloss))
            return [pair.score, *words, _shown(pair.alignment), pair.level]

        return [dict(zip(self.COLUMNS, cells(pair), strict=True)) for pair in self.pairs]


@recorded
def similarity(
    source: str | Sequence[str],
    target: str | Sequence[str],
    *,
    method: str | Measure = "aline",
    glosses: tuple[str, str] | None = None,
    transcription: Transcription | None = None,
) -> Similarity:
    """Compare two words.

    A word is a sequence of segments, a text with spaces between its segments, or a plain text. The orthographic
    measures split a plain text into letters, and the others into sounds.
    """
    measure = Measure.of(method)
    transcription = transcription or detect_transcription(["".join(source), "".join(target)]).transcription

    def split(word: str | Sequence[str]) -> tuple[str, ...]:
        if not isinstance(word, str):
            return tuple(map(normalize, word))
        if len(word.split()) > 1:
            return tuple(normalize(word).split())
        return letters(word.strip()) if measure.method in ORTHOGRAPHIC else segment(word, transcription)

    words = Words([split(source), split(target)])
    scorer = measure.prepare(words, glosses, transcription)
    score = float(scorer.block(np.array([0]), np.array([1]))[0, 0])
    unknown = [sound for sound in words.sounds if describe(sound, transcription).type == "unknown"]
    notes = measure.notes
    if unknown and measure.method not in ORTHOGRAPHIC:
        notes += (f"these symbols have no features, and match only themselves: {' '.join(unknown)}",)
    provenance = Provenance(measure.options | {"transcription": transcription})
    first, second = words.segments
    return Similarity(first, second, score, scorer.alignment(0, 1), _level(scorer, 0, 1), notes, provenance)


@recorded
def lookalikes(
    wordlist: Wordlist,
    source: str,
    target: str,
    *,
    method: str | Measure = "cogit",
    top: int = 50,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Lookalikes:
    """Compare every word of one language with every word of another, and keep the `top` pairs that score above 0."""
    measure = Measure.of(method)
    whole(top, "top", 1, _MAX_PAIRS)
    if wordlist.language_id(source) == wordlist.language_id(target):
        raise InputError(f"both languages are {source!r}", "name two different ones")
    forms = [_glossed(form, wordlist) for form in wordlist.forms if form.language in (source, target)]
    rows, columns = (np.flatnonzero([form.language == name for form in forms]) for name in (source, target))
    for name, ids in ((source, rows), (target, columns)):
        if not len(ids):
            raise InputError(f"the language {name!r} has no words", "name another", wordlist.source)
    glosses = [form.gloss for form in forms]
    if measure.method == "cogit" and not any(glosses):
        raise InputError("COGIT needs glosses or concepts", "add them, or choose the method aline", wordlist.source)
    words = Words([form.segments for form in forms])
    scorer = measure.prepare(words, glosses, wordlist.transcription, wordlist.features)

    def best_of(batch: Ids) -> tuple[Matrix, Ids, Ids]:
        scores = scorer.block(batch, columns).ravel()
        kept = _greatest(scores, top)
        return scores[kept], batch[kept // len(columns)], columns[kept % len(columns)]

    found = run_all(best_of, row_batches(words, rows, columns), jobs=jobs, progress=progress)
    scores, firsts, seconds = (np.concatenate(part) for part in zip(*found, strict=True))
    best = [(float(scores[k]), int(firsts[k]), int(seconds[k])) for k in _greatest(scores, top)]
    return Lookalikes(
        tuple(Lookalike(forms[a], forms[b], s, scorer.alignment(a, b), _level(scorer, a, b)) for s, a, b in best),
        measure.notes,
        Provenance(measure.options | {"source": source, "target": target, "top": top}),
    )


def _greatest(scores: Matrix, count: int) -> Ids:
    """The places of the greatest positive scores, best first, and the earlier of equals first."""
    least = np.partition(scores, -count)[-count] if len(scores) > count else 0
    kept = np.flatnonzero((scores >= least) & (scores > 0))
    return kept[np.argsort(-scores[kept], kind="stable")[:count]]


def _glossed(form: Form, wordlist: Wordlist) -> Form:
    of_set = next((wordlist.set_glosses.get(membership.set, "") for membership in form.sets), "")
    return form._replace(gloss=form.gloss or form.concept or of_set)


def _level(scorer: Scorer, source: int, target: int) -> str:
    if isinstance(scorer, Cogit):
        return str(LEVELS[scorer.ranks(np.array([source]), np.array([target]))[0, 0]].name)
    return ""


def _shown(alignment: tuple[Link, ...]) -> str:
    return " ".join(":".join(".".join(side) or GAP for side in column) for column in alignment)
