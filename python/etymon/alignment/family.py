"""`align`: learn the family model from the words themselves, and align every cognate set with it."""

from collections.abc import Callable
from functools import partial
from itertools import chain, pairwise
from typing import TypeVar

import numpy as np

from etymon import _core
from etymon.alignment.fixed import FIXED_COLUMN, fixed_alignments
from etymon.alignment.prior import phonetics_of, sound_prior
from etymon.alignment.result import Alignments
from etymon.parallel import run_all
from etymon.results import Progress, Provenance
from etymon.wordlist import Wordlist

T = TypeVar("T")

ROUNDS = 2
LEARNING = _core.Learning(
    class_power=0.5,
    class_strength=2.0,
    sound_power=0.5,
    sound_strength=0.5,
    gap_power=0.5,
    gap_strength=2.0,
    fixed_weight=3.0,
)

_BATCH_SOUNDS = 10_000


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
    prior = sound_prior(phonetics_of(wordlist))
    model = learn(_core.FamilyModel(corpus, prior.core, kept.columns, LEARNING), corpus, jobs=jobs)
    found = tuple(chain.from_iterable(over_sets(model.align, corpus, jobs=jobs, progress=progress)))
    return Alignments(wordlist, prior, model, found, kept, Provenance({"fixed": fixed}))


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
