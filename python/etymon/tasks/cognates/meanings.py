"""Cognates across meanings: COGIT joins the sets of concepts whose glosses are related."""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from etymon.discovery.measures.semantic import LEVELS, Cogit
from etymon.discovery.measures.words import Ids
from etymon.tasks.cognates.candidates import Ints


def join_across_meanings(scorer: Cogit, word_starts: Ids, labels: Ints, kept: set[int], threshold: float) -> Ints:
    """Merge sets, best first, where every two sets of the result reach `threshold` in their mean similarity.

    Args:
        word_starts: Where the words of each concept begin, and where the last end.
        kept: The labels of the user's sets. No two of them are merged.
    """
    links: dict[tuple[int, int], float] = {}
    words = [np.arange(start, stop) for start, stop in pairwise(word_starts)]
    for k, own in enumerate(words[:-1]):
        related = scorer.ranks(own[:1], word_starts[k + 1 : -1])[0] < len(LEVELS) - 1
        for other in (words[k + 1 + j] for j in np.flatnonzero(related)):
            rows, columns = np.unique(labels[own]), np.unique(labels[other])
            left, right = labels[own] == rows[:, None], labels[other] == columns[:, None]
            means = left @ scorer.block(own, other) @ right.T / np.outer(left.sum(axis=1), right.sum(axis=1))
            for i, j in np.argwhere(means >= threshold):
                a, b = int(rows[i]), int(columns[j])
                links[a, b] = links[b, a] = float(means[i, j])

    leaders = np.arange(labels.max() + 1, dtype=np.int32)
    followers: dict[int, list[int]] = defaultdict(list)
    for link in sorted(links, key=links.__getitem__, reverse=True):
        first, second = ([leader, *followers[leader]] for leader in leaders[list(link)].tolist())
        linked = first != second and all((a, b) in links for a in first for b in second)
        if linked and (kept.isdisjoint(first) or kept.isdisjoint(second)):
            leaders[second] = first[0]
            followers[first[0]] += second
    return leaders[labels]
