"""The detector by description length: the probability that two words of a concept are cognate, in three steps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from etymon import _core
from etymon.parallel import Runner
from etymon.results import Derived, Progress, part_of
from etymon.tasks.align.family import over_sets
from etymon.tasks.align.prior import SoundPrior
from etymon.tasks.cognates.agreement import Agreement
from etymon.tasks.cognates.calibration import Calibration
from etymon.tasks.cognates.candidates import Candidates, Floats, Ints, probability
from etymon.tasks.cognates.grouping import EVEN_CHANCE, UNJUDGED, group_concepts

T = TypeVar("T")

PairScorer: TypeAlias = Callable[[Floats], Floats]
"""Turns a row of clues for each pair into its log odds. Fitting passes one that returns the rows themselves."""

PRIOR_POWER = 0.7  # the prior was fitted to align known cognates, mostly of dialects
# Counts correct the prior in full, where the aligner takes a power of them. Nothing is aligned with these constants.
LEARNING = _core.Learning(
    class_power=1, class_strength=0.75, sound_power=1, sound_strength=1.5, gap_power=1, gap_strength=5,
    fixed_weight=1, gap_weight=0, column_bonus=0,
)  # fmt: skip

_CELLS_A_TASK = 500_000  # of the lattice: a few hundredths of a second
_CELLS_A_RUN = 5_000_000  # a language pair with more is counted in several runs


@dataclass(eq=False)
class _Words(Derived):
    """What every step knows. It can be sent to another machine."""

    corpus: _core.Corpus
    prior: SoundPrior
    candidates: Candidates

    @cached_property
    def null(self) -> _core.NullModel:
        return _core.NullModel(self.corpus, self.prior.core)


@dataclass(eq=False)
class _Comparison(Derived):
    """Scores pairs of words, with the correspondences counted in `sets` (-1 is none) and in the weighted pairs."""

    words: _Words
    sets: NDArray[np.integer]
    weights: Floats
    scorer: PairScorer
    jobs: int | None

    @cached_property
    def comparer(self) -> _core.WordComparer:
        old = self.words.corpus
        corpus = _core.Corpus(old.sounds, old.lengths, old.languages, self.sets, old.concepts, old.language_count)
        model = _core.FamilyModel(corpus, self.words.prior.core, [], LEARNING)
        if corpus.set_count:
            model = model.learned(over_sets(model.count, corpus, jobs=self.jobs))
        return _core.WordComparer(self.words.null, model)

    def __call__(self, pairs: Ints) -> Floats:
        candidates = self.words.candidates
        given = (values.take(pairs) for values in (candidates.first, candidates.second, self.weights))
        return self.scorer(self.comparer.clues(*given))


def _agree(candidates: Candidates, setting: Agreement, scorer: PairScorer, batch: range) -> Floats:
    return scorer(setting.clues(candidates, batch))


class Detector:
    """The steps for one corpus, whose words come by concept and then by language, and have at least one pair.

    Pairs whose words both have the number of a set in `kept` are learned from as given.
    """

    def __init__(
        self, corpus: _core.Corpus, prior: SoundPrior, candidates: Candidates, kept: Ints, runner: Runner
    ) -> None:
        self._words = _Words(corpus, prior.tempered(PRIOR_POWER), candidates)
        self._corpus, self._candidates, self._kept, self._runner = corpus, candidates, kept, runner
        self._languages = corpus.languages
        present, numbers = np.unique(self._languages, return_inverse=True)
        numbers = numbers.astype(np.min_scalar_type(len(present) ** 2))  # numpy sorts short numbers in linear time
        keys = (numbers * len(present)).take(candidates.first) + numbers.take(candidates.second)
        self._order = np.argsort(keys, kind="stable").astype(np.int32)
        sizes = np.bincount(keys)
        self._language_pairs = (np.cumsum(sizes > 0, dtype=np.int32) - 1).take(keys)
        self._tasks = self._cut((np.cumsum(sizes) - sizes)[sizes > 0])

    def chances(self, calibration: Calibration, progress: Progress | None = None) -> Floats:
        """The probability of each pair."""

        def informed(log_odds: Floats) -> Floats:
            if (self._kept != UNJUDGED).any():
                first, second = self._kept[self._candidates.first], self._kept[self._candidates.second]
                judged = (first != UNJUDGED) & (second != UNJUDGED)
                log_odds[judged] = np.where(first[judged] == second[judged], np.inf, -np.inf)
            return log_odds

        log_odds = informed(self.resemblance(calibration.resemblance.scores, part_of(progress, 0, 3)))
        log_odds = informed(self.regularity(log_odds, calibration.regularity.scores, part_of(progress, 1, 3)))
        return probability(informed(self.agreement(log_odds, calibration.agreement.scores, part_of(progress, 2, 3))))

    def resemblance(self, scorer: PairScorer, progress: Progress | None = None) -> Floats:
        """Compare the words with the phonetic prior alone."""
        nothing = np.full(len(self._corpus), -1), np.zeros(len(self._candidates), np.float32)
        return self._compare("resemblance", _Comparison(self._words, *nothing, scorer, self._runner.jobs), progress)

    def regularity(self, log_odds: Floats, scorer: PairScorer, progress: Progress | None = None) -> Floats:
        """Compare them again, with correspondences counted in the pairs that `log_odds` make likely."""
        weights = probability(log_odds)
        labels = group_concepts(self._candidates, weights, self._kept, EVEN_CHANCE, self._runner.jobs).labels
        work = _Comparison(self._words, np.unique(labels, return_inverse=True)[1], weights, scorer, self._runner.jobs)
        return self._compare("regularity", work, progress)

    def agreement(self, log_odds: Floats, scorer: PairScorer, progress: Progress | None = None) -> Floats:
        """Weigh each pair again in the light of all the others."""
        work = partial(_agree, self._candidates, Agreement(self._languages, self._language_pairs, log_odds), scorer)
        return self._run("agreement", work, self._candidates.batches, progress)

    def _run(self, step: str, work: Callable[[T], Floats], tasks: Sequence[T], progress: Progress | None) -> Floats:
        """The results of all tasks in a row."""
        key = step, self._corpus, self._words.prior.match, self._words.prior.gap, self._kept
        found = dict(self._runner.arrays(work, tasks, key, progress))
        return np.concatenate([found[place] for place in range(len(tasks))])

    def _compare(self, step: str, work: _Comparison, progress: Progress | None) -> Floats:
        if not self._runner.scheduler:
            work.comparer  # noqa: B018 (made once, and not by each thread)
        found = self._run(step, work, self._tasks, progress)
        values = np.empty_like(found)
        values[self._order] = found
        return values

    def _cut(self, starts: NDArray[np.intp]) -> list[Ints]:
        """The pairs in tasks of about equal work, which part no language pair that is not very long."""
        sizes = (self._corpus.lengths + 1).astype(np.int16)
        cells = (sizes.take(self._candidates.first) * sizes.take(self._candidates.second)).take(self._order)
        ends = np.append(starts[1:], len(cells))
        longest = int(_CELLS_A_RUN / cells.mean())
        long = ends - starts > longest
        inner = (np.arange(start + longest, end, longest) for start, end in zip(starts[long], ends[long], strict=True))
        starts = np.sort(np.concatenate([starts, *inner]))
        work = np.add.reduceat(cells, starts, dtype=np.int64)
        cuts = starts[np.diff((np.cumsum(work) - work) // _CELLS_A_TASK, prepend=-1) != 0].tolist()
        return [self._order[start:stop] for start, stop in pairwise([*cuts, len(cells)])]
