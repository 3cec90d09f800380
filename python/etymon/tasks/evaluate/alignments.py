"""`score_alignments`: alignments against gold ones, word pair by word pair.

An alignment of two words is read as each sound's partner: the place of the other word's sound in its column, or -1.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Literal, TypeAlias, Unpack, get_args

import numpy as np
from numpy.typing import NDArray

from etymon import _core
from etymon.errors import InputError
from etymon.models.training import Model, ModelOptions, SearchKeywords, Trainer, spelt_out
from etymon.parallel import run_all
from etymon.recipes import recorded
from etymon.results import Progress
from etymon.tasks.align import align
from etymon.tasks.align.fixed import fixed_alignments
from etymon.tasks.evaluate.scores import GoldScores, Scored, f_scores
from etymon.thesis.trials import distinct_models
from etymon.wordlist import GAP, Wordlist

Aligner: TypeAlias = Literal["family", Model]
Ints: TypeAlias = NDArray[np.int64]

ALIGNERS: tuple[Aligner, ...] = get_args(Aligner)

_PAIRS_AT_ONCE = 100_000


class _Rows:
    """Multiple alignments, from the column of each sound of the corpus; -1 marks a word that is not aligned."""

    def __init__(self, corpus: _core.Corpus, columns: Sequence[int] | NDArray[np.int32]) -> None:
        self.columns, self.lengths = np.asarray(columns, np.int64), corpus.lengths.astype(np.int64)
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.aligned = self.columns[self.starts] >= 0
        widths = np.zeros(corpus.set_count + 1, np.int64)  # the last is for words in no set
        np.maximum.at(widths, corpus.sets, self.columns[self.starts + self.lengths - 1] + 1)
        self.offsets = np.cumsum(widths[corpus.sets]) - widths[corpus.sets]
        self.places = np.full(widths[corpus.sets].sum(), -1)
        held = self.columns >= 0
        self.places[(np.repeat(self.offsets, self.lengths) + self.columns)[held]] = _counting(self.lengths)[held]

    def of(self, word: int) -> Ints:
        return self.columns[self.starts[word] : self.starts[word] + self.lengths[word]]

    def partners(self, words: Ints, others: Ints) -> Ints:
        """For the sounds of `words`, end to end, their partners in `others`."""
        lengths = self.lengths[words]
        columns = self.columns[np.repeat(self.starts[words], lengths) + _counting(lengths)]
        return self.places[np.repeat(self.offsets[others], lengths) + columns]


def _counting(lengths: Ints) -> Ints:
    """0, 1, 2, ... for each length."""
    return np.arange(lengths.sum()) - np.repeat(np.cumsum(lengths) - lengths, lengths)


@recorded
@spelt_out
def score_alignments(
    gold: Wordlist,
    found: Wordlist | None = None,
    *,
    models: Sequence[Aligner] = ("family",),
    jobs: int | None = None,
    progress: Progress | None = None,
    **keywords: Unpack[SearchKeywords],
) -> GoldScores:
    """The share of distinct word pairs that are aligned as in the ``ALIGNMENT`` column of `gold`, and their columns' F.

    Args:
        found: The same words under the same ids, aligned otherwise; it is scored in place of `models`.
        models: ``family``, which is `align`, or pair models. None of them sees the gold alignments.
    """
    options = ModelOptions(**keywords)
    corpus, truth = gold.encoded.corpus, _read(gold)
    variants = _variants(gold, truth)
    scored = []
    if found:
        scored.append(_scored(found.source or "given", _of_sets(corpus, truth, _matched(gold, truth, found), variants)))
    for model in () if found else distinct_models(models, ALIGNERS):
        if model == "family":
            rows = align(gold, fixed=None, jobs=jobs, progress=progress).word_rows
            columns = [k for row in rows for k, cell in enumerate(row) if cell != GAP]
            tallies = _of_sets(corpus, truth, _Rows(corpus, columns), variants)
        else:
            tallies = _of_pairs(Trainer(gold, replace(options, model=model)), truth, variants, jobs, progress)
        scored.append(_scored(model, tallies))
    if not all(row.items for row in scored):
        raise InputError("no two different cognates have gold alignments", "align some sets", gold.source)
    bare = int((~truth.aligned & (corpus.sets >= 0)).sum())
    notes = (f"words left out since they have no gold alignment: {bare}",) if bare else ()
    provenance = options.provenance(model=" ".join(row.name for row in scored))
    return GoldScores("method", "word_pairs", tuple(scored), notes, provenance)


def _read(wordlist: Wordlist) -> _Rows:
    wordlist.require_cognates()
    try:
        columns = fixed_alignments(wordlist, wordlist.roles.get("alignment")).columns
    except InputError as error:
        raise InputError(error.cause, "correct or empty that ALIGNMENT", error.file, error.line) from None
    if not len(columns):
        raise InputError("there are no alignments", "give a wordlist with an ALIGNMENT column", wordlist.source)
    return _Rows(wordlist.encoded.corpus, columns)


def _matched(gold: Wordlist, truth: _Rows, found: Wordlist) -> _Rows:
    """The alignments of `found`, laid out as the words of `gold` are."""
    rows, words = _read(found), found.encoded.words
    places = {(word.form.id, word.start, word.segments): w for w, word in enumerate(words) if rows.aligned[w]}
    columns: list[int] = []
    sets: dict[str, str] = {}
    for word, aligned in zip(gold.encoded.words, truth.aligned.tolist(), strict=True):
        w = places.get((word.form.id, word.start, word.segments))
        if aligned and (w is None or sets.setdefault(word.set, words[w].set) != words[w].set):
            cause = f"the gold word {word.form.id!r} is missing, unaligned, spelt otherwise or in another set"
            raise InputError(cause, "give both files the same words, ids and sets", found.source)
        columns += rows.of(w).tolist() if aligned and w is not None else [-1] * len(word.segments)
    return _Rows(gold.encoded.corpus, columns)


def _variants(gold: Wordlist, truth: _Rows) -> Ints:
    """For each word, the first of its set that has the same gold row; -1 if it has none."""
    first: dict[object, int] = {}
    keys = ((word.set, word.segments, truth.of(w).tobytes()) for w, word in enumerate(gold.encoded.words))
    return np.where(truth.aligned, [first.setdefault(key, w) for w, key in enumerate(keys)], -1)


def _tally(truth: _Rows, words: tuple[Ints, Ints], partners: Sequence[Ints]) -> NDArray[np.float64]:
    """A row for each word pair: 1, whether it is perfect, and its right, found and gold columns."""
    count = len(words[0])
    wrong, right, found, gold = tally = np.zeros((4, count))
    for own, other, guessed in zip(words, words[::-1], partners, strict=True):
        true, pair = truth.partners(own, other), np.repeat(np.arange(count), truth.lengths[own])
        wrong += np.bincount(pair, true != guessed, count)
        # A column of two sounds is met from both words.
        right += np.bincount(pair, (true == guessed) / (1 + (true >= 0)), count)
        found += np.bincount(pair, 1 / (1 + (guessed >= 0)), count)
        gold += np.bincount(pair, 1 / (1 + (true >= 0)), count)
    return np.column_stack([np.ones(count), wrong == 0, tally[1:].T])


def _of_sets(corpus: _core.Corpus, truth: _Rows, found: _Rows, variants: Ints) -> Iterator[NDArray[np.float64]]:
    words = np.flatnonzero(variants == np.arange(len(variants)))
    words = words[np.argsort(corpus.sets[words], kind="stable")]
    sets = corpus.sets[words]
    later = np.searchsorted(sets, sets, "right") - np.arange(len(words)) - 1
    for run in np.split(np.arange(len(words)), np.flatnonzero(np.diff(np.cumsum(later) // _PAIRS_AT_ONCE)) + 1):
        first = np.repeat(run, later[run])
        a, b = words[first], words[first + 1 + _counting(later[run])]
        yield _tally(truth, (a, b), (found.partners(a, b), found.partners(b, a)))


def _of_pairs(
    trainer: Trainer, truth: _Rows, variants: Ints, jobs: int | None, progress: Progress | None
) -> Iterator[NDArray[np.float64]]:
    """Each distinct word pair counts once, as the first language pair that has it aligns it."""
    tasks = []
    seen: set[int] = set()
    for languages in combinations(range(len(trainer.languages)), 2):
        low, high = np.sort(variants[trainer.corpus.cognates(*languages)], axis=1).T
        keys = np.where((low >= 0) & (low != high), low * len(variants) + high, -1).tolist()
        if new := {key: k for k, key in enumerate(keys) if key >= 0 and key not in seen}:
            seen.update(new)
            tasks.append((languages, list(new.values())))

    def tally(task: tuple[tuple[int, int], list[int]]) -> NDArray[np.float64]:
        languages, chosen = task
        columns, lengths = trainer.train(*languages).alignments()
        words = trainer.corpus.cognates(*languages)[chosen].astype(np.int64)
        starts, widths = (np.cumsum(lengths) - lengths)[chosen], lengths[chosen].astype(np.int64)
        sounds = columns[np.repeat(starts, widths) + _counting(widths)] != _core.GAP
        places = np.full(sounds.shape, -1)
        for side in (0, 1):
            places[sounds[:, side], side] = _counting(truth.lengths[words[:, side]])
        return _tally(truth, (words[:, 0], words[:, 1]), (places[sounds[:, 0], 1], places[sounds[:, 1], 0]))

    return iter(run_all(tally, tasks, jobs=jobs, progress=progress))


def _scored(name: str, tallies: Iterator[NDArray[np.float64]]) -> Scored:
    pairs, perfect, right, found, gold = sum((tally.sum(axis=0) for tally in tallies), np.zeros(5)).tolist()
    measures = {"perfect": perfect / pairs, **f_scores("column", right / found, right / gold)} if pairs else {}
    return Scored(name, int(pairs), measures)
