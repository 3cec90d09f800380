"""From the probability of each pair to sets of words, and a confidence for each word."""

from typing import NamedTuple

import numpy as np

from etymon import _core
from etymon.numbering import numbered
from etymon.tasks.cognates.candidates import Candidates, Floats, Ints

UNJUDGED = -1
EVEN_CHANCE = 0.5
_NEVER = 1e9  # a distance that no average over a concept's pairs brings below 1
_ALMOST = 1e-6  # so that the words of a kept set, at distance 0, are joined before any others


class Groups(NamedTuple):
    """For each word: a number that the words of its set share, and the confidence in its place."""

    labels: Ints
    confidence: Floats


def group_concepts(candidates: Candidates, chances: Floats, kept: Ints, threshold: float) -> Groups:
    """`group` for each concept. Only a kept set has one label in several."""
    size = len(kept)
    labels, confidence = np.empty(size, np.int32), np.empty(size, np.float32)
    for batch in candidates.batches:
        for concept in candidates.concepts(batch):
            found = group(concept.square(chances), kept[concept.words], threshold)
            labels[concept.words], confidence[concept.words] = found.labels + concept.words.start, found.confidence
    return Groups(with_kept_labels(labels, kept), confidence)


def with_kept_labels(labels: Ints, kept: Ints) -> Ints:
    """One label for all groups that have words of one kept set. The given labels are less than their number."""
    renamed = np.arange(len(labels), dtype=np.int32)
    judged = kept != UNJUDGED
    renamed[labels[judged]] = len(labels) + kept[judged]
    return renamed[labels]


def group(chances: Floats, kept: Ints, threshold: float) -> Groups:
    """Join the two groups with the highest mean chance, for as long as that reaches `threshold` (average linkage).

    Words with one number in `kept` end together, and words with different numbers apart, unless `UNJUDGED`.
    """
    distances = np.maximum(1 - chances.astype(np.float64), _ALMOST)
    judged = np.flatnonzero(kept != UNJUDGED)
    distances[np.ix_(judged, judged)] = _NEVER * (kept[judged, None] != kept[judged])
    np.fill_diagonal(distances, 0)
    joining = _core.Joining(distances, "upgma")
    while not joining.advance():
        pass
    parents, lengths = joining.parents, joining.lengths
    heights = [0.0] * len(parents)
    for node, parent in enumerate(parents[:-1]):
        heights[parent] = heights[node] + lengths[node]
    tops = list(range(len(parents)))
    for node in reversed(tops[:-1]):
        if 2 * heights[parents[node]] <= 1 - threshold + 2 * _ALMOST:
            tops[node] = tops[parents[node]]
    labels = numbered(tops[: len(kept)])
    confidence = _confidence(chances, labels, threshold)
    confidence[judged] = 1
    return Groups(labels, confidence)


def _confidence(chances: Floats, labels: Ints, threshold: float) -> Floats:
    """The lesser of a word's mean chance with its own set, and 1 less that with the best other set.

    The scale is bent so that `threshold` falls at 1/2.
    """
    own = labels[:, None] == np.arange(labels.max() + 1)
    members = own.astype(np.float32)
    mates = members.sum(axis=0) - members
    means = np.interp(chances @ members / np.maximum(mates, 1), [0, threshold, 1], [0, 0.5, 1])
    return np.asarray(np.where(mates == 0, 1, np.where(own, means, 1 - means)).min(axis=1), np.float32)
