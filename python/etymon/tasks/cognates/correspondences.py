"""The sound correspondences of a family as odds against chance: the phonetic prior, corrected by pooled counts."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from etymon import _core
from etymon.numbering import numbered
from etymon.tasks.align.family import LEARNING, over_sets
from etymon.tasks.align.prior import SoundPrior
from etymon.tasks.cognates.candidates import Ints

Table: TypeAlias = NDArray[np.float64]

PRIOR_POWER = 0.7  # the prior was fitted to align known cognates, mostly of dialects
PRIOR_LOSS = 0.15
# The weights of what each level expects, in observations.
CLASS_STRENGTH = 3.0
SOUND_STRENGTH = 6.0
LOSS_STRENGTH = 20.0
SET_WEIGHT = 4.0  # the observations that a column of a cognate set counts for
_ODDS_RANGE = (1e-6, 1e6)


class Correspondences(NamedTuple):
    """P(a, b) / P(a) P(b) for each two matched sounds, and for each sound the probability that it has no match."""

    odds: Table
    loss: Table


def expected(prior: SoundPrior, frequencies: Table) -> Correspondences:
    """The prior's weights, scaled so that the odds of each sound average 1 over the sounds of the data."""
    odds = np.exp(PRIOR_POWER * prior.match)
    for _ in range(5):
        scales = np.sqrt(odds @ frequencies)
        odds /= np.outer(scales, scales)
    return Correspondences(np.clip(odds, *_ODDS_RANGE), np.full(len(odds), PRIOR_LOSS))


def pooled_counts(corpus: _core.Corpus, prior: SoundPrior, sets: Ints, jobs: int | None) -> Table:
    """The family model's counts of the sounds that answer to one another in these sets."""
    numbers = np.unique(sets, return_inverse=True)[1]
    found = _core.Corpus(
        corpus.sounds, corpus.lengths, corpus.languages, numbers, corpus.concepts, corpus.language_count
    )
    model = _core.FamilyModel(found, prior.core, [], LEARNING)
    return SET_WEIGHT * model.learned(over_sets(model.count, found, jobs=jobs)).correspondences()


def corrected(start: Correspondences, prior: SoundPrior, counts: Table) -> Correspondences:
    """Multiply the odds by (counted + k) / (expected + k), first for two classes and then for two sounds.

    `counts` is symmetric, with the gap as its last sound.
    """
    matches, gaps = counts[:-1, :-1], counts[:-1, -1]
    matched = matches.sum(axis=1) + 1e-3
    classes = numbered([sound.sound_class for sound in prior.sounds.phonetics])
    members = np.eye(classes.max() + 1)[classes]
    chance = np.outer(matched, matched / matched.sum())
    counted, foreseen = (members.T @ table @ members + CLASS_STRENGTH for table in (matches, chance * start.odds))
    odds = start.odds * (counted / foreseen)[np.ix_(classes, classes)]
    odds *= (matches + SOUND_STRENGTH) / (chance * odds + SOUND_STRENGTH)
    class_loss = (gaps @ members + LOSS_STRENGTH * PRIOR_LOSS) / ((gaps + matched) @ members + LOSS_STRENGTH)
    loss = (gaps + LOSS_STRENGTH * class_loss[classes]) / (gaps + matched + LOSS_STRENGTH)
    return Correspondences(np.clip(odds, *_ODDS_RANGE), np.clip(loss, 0.01, 0.9))
