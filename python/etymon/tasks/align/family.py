"""`align`: learn the family model from the words themselves, and align every cognate set with it."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import chain, pairwise
from typing import TypeVar

import numpy as np

from etymon import _core
from etymon.errors import InputError
from etymon.parallel import run_all
from etymon.recipes import recorded
from etymon.results import Progress, Provenance
from etymon.tasks.align.fixed import FIXED_COLUMN, Fixed, fixed_alignments
from etymon.tasks.align.prior import fitted_weights, sound_prior
from etymon.tasks.align.result import Alignments
from etymon.wordlist import Wordlist

T = TypeVar("T")

ROUNDS = 2

_BATCH_SOUNDS = 10_000


def learning(weights: Mapping[str, float]) -> _core.Learning:
    """The constants of learning and joining: some are fitted with the prior's weights, and the rest are set."""
    return _core.Learning(
        class_power=weights["constant=class power"],
        class_strength=weights["constant=class strength"],
        sound_power=weights["constant=sound power"],
        sound_strength=0.5,
        gap_power=weights["constant=gap power"],
        gap_strength=2.0,
        fixed_weight=3.0,
        gap_weight=weights["constant=gap weight"],
        column_bonus=weights["constant=column bonus"],
    )


LEARNING = learning(fitted_weights())


@recorded
def align(
    wordlist: Wordlist, *, fixed: str | None = FIXED_COLUMN, jobs: int | None = None, progress: Progress | None = None
) -> Alignments:
    """One multiple alignment for each cognate set. Nothing in it is left to chance.

    Args:
        fixed: The column that marks the rows whose ``ALIGNMENT`` is to be kept and learned from; None keeps none.
        jobs: The number of threads; the default is one for each core.
    """
    wordlist.require_cognates()
    corpus = wordlist.encoded.corpus
    kept = fixed_alignments(wordlist, fixed)
    _check_sizes(wordlist, kept)
    prior = sound_prior(wordlist.sound_table)
    model = learn(_core.FamilyModel(corpus, prior.core, kept.columns, LEARNING), corpus, jobs=jobs)
    found = tuple(chain.from_iterable(over_sets(model.align, corpus, jobs=jobs, progress=progress)))
    return Alignments(wordlist, prior, found, kept, Provenance({"fixed": fixed}))


def _check_sizes(wordlist: Wordlist, kept: Fixed) -> None:
    encoded = wordlist.encoded
    sizes = np.bincount(encoded.corpus.sets + 1, encoded.corpus.lengths)[1:]
    for s in np.flatnonzero(sizes > _core.MAX_SET_SOUNDS):
        words = [encoded.words[w] for w in np.flatnonzero(encoded.corpus.sets == s)]
        size = sum(len(segments) for segments, _ in {(word.segments, kept.cells.get(word.form.id)) for word in words})
        if size > _core.MAX_SET_SOUNDS:
            cause = f"the different words of set {words[0].set!r} have {size:,} sounds"
            remedy = f"the limit is {_core.MAX_SET_SOUNDS:,}; check that the right column holds the cognate ids"
            raise InputError(cause, remedy, wordlist.source, words[0].form.line)


def learn(model: _core.FamilyModel, corpus: _core.Corpus, *, jobs: int | None = None) -> _core.FamilyModel:
    """The model after `ROUNDS` of expectation and maximisation."""
    for _ in range(ROUNDS):
        model = model.learned(over_sets(model.count, corpus, jobs=jobs))
    return model


def over_sets(
    work: Callable[[int, int], T], corpus: _core.Corpus, *, jobs: int | None = None, progress: Progress | None = None
) -> list[T]:
    """``work(first, last)`` for runs of sets that cover the corpus in order, each a small part of a second's work."""
    lengths = corpus.lengths
    sizes = np.bincount(corpus.sets + 1, lengths * np.maximum(lengths / 8, 1), corpus.set_count + 1)[1:]
    starts = np.flatnonzero(np.diff((np.cumsum(sizes) - sizes) // _BATCH_SOUNDS, prepend=-1)).tolist()
    tasks = [partial(work, *run) for run in pairwise([*starts, corpus.set_count])]
    return run_all(lambda task: task(), tasks, jobs=jobs, progress=progress)
