"""The detector by description length: the probability that two words of a concept are cognate, in three steps."""

from collections.abc import Callable
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from etymon import _core
from etymon.parallel import run_all
from etymon.results import Progress
from etymon.tasks.align.family import over_sets
from etymon.tasks.align.prior import SoundPrior
from etymon.tasks.cognates.agreement import Agreement
from etymon.tasks.cognates.calibration import Calibration
from etymon.tasks.cognates.candidates import Candidates, Floats, Ints, probability
from etymon.tasks.cognates.grouping import EVEN_CHANCE, UNJUDGED, group_concepts

Judge: TypeAlias = Callable[[Floats], Floats]
"""Turns a row of clues for each pair into its log odds. Fitting passes one that returns the rows themselves."""

PRIOR_POWER = 0.7  # the prior was fitted to align known cognates, mostly of dialects
# Counts correct the prior in full, where the aligner takes a power of them. Nothing is aligned with these constants.
LEARNING = _core.Learning(
    class_power=1, class_strength=0.75, sound_power=1, sound_strength=1.5, gap_power=1, gap_strength=5,
    fixed_weight=1, gap_weight=0, column_bonus=0,
)  # fmt: skip

_CELLS_A_TASK = 500_000  # of the lattice: a few hundredths of a second
_CELLS_A_RUN = 5_000_000  # a language pair with more is counted in several runs


class Detector:
    """The steps for one corpus, whose words come by concept and then by language, and have at least one pair.

    Pairs whose words both have the number of a set in `kept` are learned from as given.
    """

    def __init__(
        self, corpus: _core.Corpus, prior: SoundPrior, candidates: Candidates, kept: Ints, *, jobs: int | None = None
    ) -> None:
        self._corpus, self._prior, self._candidates, self._jobs = (
            corpus,
            prior.tempered(PRIOR_POWER).core,
            candidates,
            jobs,
        )
        self._kept = kept
        self._null = _core.NullModel(corpus, self._prior)
        self._languages = corpus.languages
        keys = self._languages[candidates.first] * corpus.language_count + self._languages[candidates.second]
        self._order = np.argsort(keys, kind="stable").astype(np.int32)
        opens = np.diff(keys[self._order], prepend=-1) != 0
        self._language_pairs = np.empty_like(keys)
        self._language_pairs[self._order] = np.cumsum(opens, dtype=np.int32) - 1
        self._tasks = self._cut(np.flatnonzero(opens))

    def chances(self, calibration: Calibration, progress: Progress | None = None) -> Floats:
        """The probability of each pair."""

        def step(number: int) -> Progress | None:
            return progress and (lambda done, total: progress(100 * number + 100 * done // total, 300))

        def informed(log_odds: Floats) -> Floats:
            if (self._kept != UNJUDGED).any():
                first, second = self._kept[self._candidates.first], self._kept[self._candidates.second]
                judged = (first != UNJUDGED) & (second != UNJUDGED)
                log_odds[judged] = np.where(first[judged] == second[judged], np.inf, -np.inf)
            return log_odds

        log_odds = informed(self.resemblance(calibration.resemblance.scores, step(0)))
        log_odds = informed(self.regularity(log_odds, calibration.regularity.scores, step(1)))
        return probability(informed(self.agreement(log_odds, calibration.agreement.scores, step(2))))

    def resemblance(self, judge: Judge, progress: Progress | None = None) -> Floats:
        """Compare the words with the phonetic prior alone."""
        return self._compare(
            self._family(np.full(len(self._corpus), -1)), np.zeros(len(self._candidates), np.float32), judge, progress
        )

    def regularity(self, log_odds: Floats, judge: Judge, progress: Progress | None = None) -> Floats:
        """Compare them again, with correspondences counted in the pairs that `log_odds` make likely."""
        weights = probability(log_odds)
        sets = group_concepts(self._candidates, weights, self._kept, EVEN_CHANCE).labels
        return self._compare(self._family(np.unique(sets, return_inverse=True)[1]), weights, judge, progress)

    def agreement(self, log_odds: Floats, judge: Judge, progress: Progress | None = None) -> Floats:
        """Weigh each pair again in the light of all the others."""
        setting = Agreement(self._languages, self._language_pairs, log_odds)

        def work(batch: range) -> list[Floats]:
            concepts = (concept for concept in self._candidates.concepts(batch) if concept.size > 1)
            return [judge(setting.clues(concept)) for concept in concepts]

        found = run_all(work, self._candidates.batches, jobs=self._jobs, progress=progress)
        return np.concatenate([values for batch in found for values in batch])

    def _family(self, sets: NDArray[np.integer]) -> _core.FamilyModel:
        """The family model with the correspondences of these sets counted; -1 is no set."""
        words = self._corpus
        found = _core.Corpus(words.sounds, words.lengths, words.languages, sets, words.concepts, words.language_count)
        model = _core.FamilyModel(found, self._prior, [], LEARNING)
        return model.learned(over_sets(model.count, found, jobs=self._jobs)) if found.set_count else model

    def _compare(self, family: _core.FamilyModel, weights: Floats, judge: Judge, progress: Progress | None) -> Floats:
        comparer = _core.WordComparer(self._null, family)

        def work(pairs: Ints) -> Floats:
            return judge(comparer.clues(self._candidates.first[pairs], self._candidates.second[pairs], weights[pairs]))

        found = np.concatenate(run_all(work, self._tasks, jobs=self._jobs, progress=progress))
        values = np.empty_like(found)
        values[self._order] = found
        return values

    def _cut(self, starts: NDArray[np.intp]) -> list[Ints]:
        """The pairs in tasks of about equal work, which part no language pair that is not very long."""
        sizes = (self._corpus.lengths + 1).astype(np.int16)
        cells = (sizes[self._candidates.first] * sizes[self._candidates.second])[self._order]
        ends = np.append(starts[1:], len(cells))
        longest = int(_CELLS_A_RUN / cells.mean())
        long = ends - starts > longest
        inner = (np.arange(start + longest, end, longest) for start, end in zip(starts[long], ends[long], strict=True))
        starts = np.sort(np.concatenate([starts, *inner]))
        work = np.add.reduceat(cells, starts, dtype=np.int64)
        cuts = starts[np.diff((np.cumsum(work) - work) // _CELLS_A_TASK, prepend=-1) != 0].tolist()
        return [self._order[start:stop] for start, stop in pairwise([*cuts, len(cells)])]
