"""From the probability of each pair to sets of words, and a confidence for each word."""

from typing import NamedTuple

import numpy as np

from etymon import _core
from etymon.parallel import run_all
from etymon.tasks.cognates.candidates import Candidates, Floats, Ints

UNJUDGED = -1
EVEN_CHANCE = 0.5


class Groups(NamedTuple):
    """For each word: a number that the words of its set share, and the confidence in its place."""

    labels: Ints
    confidence: Floats


def group_concepts(
    candidates: Candidates, chances: Floats, kept: Ints, threshold: float, jobs: int | None = 1
) -> Groups:
    """Join the two groups of a concept with the highest mean chance, for as long as that reaches `threshold`.

    Words with one number in `kept` end together, and words with different numbers apart, unless `UNJUDGED`. Only a kept
    set has one label in several concepts.
    """
    labels, confidence = np.empty(len(kept), np.int32), np.empty(len(kept), np.float32)

    def group(batch: range) -> None:
        sizes, words, pairs = candidates.extent(batch)
        found, confidence[words] = _core.group_words(sizes, chances[pairs].clip(0, 1), kept[words], threshold)
        labels[words] = found + words.start

    run_all(group, candidates.batches, jobs=jobs)
    return Groups(with_kept_labels(labels, kept), confidence)


def with_kept_labels(labels: Ints, kept: Ints) -> Ints:
    """One label for all groups that have words of one kept set. The given labels are less than their number."""
    renamed = np.arange(len(labels), dtype=np.int32)
    judged = kept != UNJUDGED
    renamed[labels[judged]] = len(labels) + kept[judged]
    return renamed[labels]
