"""How much more alike two words of one meaning are than words of different meanings.

The cognate detector's scorers were fitted to relatives, and would join the short words of unrelated languages. So their
scores are measured against those of random pairs from the same data, and each two languages get their own prior.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from etymon import _core
from etymon.parallel import run_all
from etymon.results import Progress, part_of
from etymon.tasks.align.family import over_sets
from etymon.tasks.align.prior import SoundPrior
from etymon.tasks.cognates.calibration import fitted_calibration
from etymon.tasks.cognates.candidates import Candidates, Floats, Ints, probability
from etymon.tasks.cognates.detector import LEARNING, PRIOR_POWER
from etymon.tasks.cognates.grouping import EVEN_CHANCE, UNJUDGED, group_concepts

UNLIKE = -4.0
"""The least likeness."""

_MOST_ALIKE = 8.0
_RANDOM_PAIRS = 20_000
_QUANTILE, _USUAL = 0.9, -1.2  # a likeness of 0 is this quantile of the random pairs' scores, which is usually that
_PROMISING = -1.0  # a pair that is less alike at first sight is not compared again
_PAIRS_A_TASK = 20_000


class Likeness(NamedTuple):
    """For each candidate: the log of the odds that its sounds give for one word, and the probability of that."""

    log_ratio: Floats
    chance: Floats


def with_sets(corpus: _core.Corpus, sets: Ints) -> _core.Corpus:
    return _core.Corpus(corpus.sounds, corpus.lengths, corpus.languages, sets, corpus.concepts, corpus.language_count)


def sets_of(candidates: Candidates, chances: Floats, size: int, jobs: int | None) -> Ints:
    """A number for each of `size` words, which it shares with those that are likely the same word."""
    labels = group_concepts(candidates, chances, np.full(size, UNJUDGED, np.int32), EVEN_CHANCE, jobs).labels
    return np.unique(labels, return_inverse=True)[1].astype(np.int32)


def likeness_of(
    corpus: _core.Corpus,
    prior: SoundPrior,
    candidates: Candidates,
    language_pairs: NDArray[np.intp],
    cognate: NDArray[np.bool_],
    asked: NDArray[np.intp],
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Likeness:
    """First by phonetics alone, and then with the correspondences of the pairs that this makes likely.

    Only the candidates that are `asked` for are compared. Those that the user has judged `cognate` are certain.
    `language_pairs` has a number for the two languages of each.
    """
    log_ratio = np.where(cognate, np.float32(0), np.float32(UNLIKE))
    if not len(asked):
        return Likeness(log_ratio, cognate.astype(np.float32))
    languages, concepts, networks, size = corpus.languages, corpus.concepts, fitted_calibration(), len(asked)
    drawn = np.random.default_rng(0).integers(len(corpus), size=(2, min(_RANDOM_PAIRS, 4 * len(candidates))))
    drawn = drawn[:, (concepts[drawn[0]] != concepts[drawn[1]]) & (languages[drawn[0]] < languages[drawn[1]])]
    first, second = np.hstack([[candidates.first[asked], candidates.second[asked]], drawn], dtype=np.int32)
    keys = languages[first] * corpus.language_count + languages[second]
    estimate = _Estimate(language_pairs, cognate, asked)
    order = np.argsort(keys.astype(np.min_scalar_type(corpus.language_count**2)), kind="stable").astype(np.int32)
    tempered = prior.tempered(PRIOR_POWER).core
    null = _core.NullModel(corpus, tempered)

    def compare(step: int, sets: Ints, places: Ints, weights: Floats) -> Floats:
        model = _core.FamilyModel(grouped := with_sets(corpus, sets), tempered, [], LEARNING)
        model = model.learned(over_sets(model.count, grouped, jobs=jobs)) if grouped.set_count else model
        comparer = _core.WordComparer(null, model)

        def work(own: Ints) -> Floats:
            return networks[step].scores(comparer.clues(first[own], second[own], weights[own]))

        cuts = np.unique(np.searchsorted(keys[places], keys[places[::_PAIRS_A_TASK]]))[1:]
        scores = np.full(len(first), -np.inf, np.float32)
        found = run_all(work, np.split(places, cuts), jobs=jobs, progress=part_of(progress, step, 2))
        scores[places] = np.concatenate(found)
        zero = np.quantile(np.append(scores[size:], [_USUAL] * 20), _QUANTILE)
        log_ratio[asked] = np.clip(scores[:size] - np.float32(zero), UNLIKE, _MOST_ALIKE)
        return estimate.chances(log_ratio[asked])

    chances = compare(0, np.full(len(corpus), -1, np.int32), order, np.zeros(len(first), np.float32))
    again = np.append(log_ratio[asked] > _PROMISING, np.ones(len(first) - size, bool))
    weights = np.pad(chances[asked], (0, len(first) - size))
    sets = sets_of(candidates, chances, len(corpus), jobs)
    return Likeness(log_ratio, compare(1, sets, order[again[order]], weights))


class _Estimate:
    """The share of matches of each two languages, by expectation and maximisation.

    The candidates that are not asked for have one of two ratios, so those of two languages are counted together.
    """

    def __init__(self, language_pairs: NDArray[np.intp], cognate: NDArray[np.bool_], asked: NDArray[np.intp]) -> None:
        self._language_pairs, self._cognate, self._asked = language_pairs, cognate, asked
        self._counts, self._keys = np.bincount(language_pairs), language_pairs[asked]
        size = len(self._counts)
        sure = np.bincount(language_pairs[cognate], minlength=size)
        sure -= np.bincount(self._keys[cognate[asked]], minlength=size)
        self._others = np.array([sure, self._counts - sure - np.bincount(self._keys, minlength=size)])

    def chances(self, log_ratio: Floats) -> Floats:
        """Of all candidates, from the ratios of those asked for."""
        logs = log_ratio, np.array([[0], [UNLIKE]], np.float32)
        (asked, others), ratios = (probability(own - 2) for own in logs), [np.exp(own) for own in logs]
        for _ in range(4):
            matches = np.bincount(self._keys, asked, len(self._counts)) + (self._others * others).sum(axis=0)
            shares = (matches + 0.2) / (self._counts + 4)
            prior = (shares / (1 - shares)).astype(np.float32)
            asked, others = (odds / (1 + odds) for odds in (ratios[0] * prior[self._keys], ratios[1] * prior))
        chances: Floats = others[1][self._language_pairs]
        chances[self._asked] = asked
        chances[self._cognate] = 1
        return chances
