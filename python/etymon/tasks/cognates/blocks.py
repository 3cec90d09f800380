"""Cognate sets of very many languages: found within blocks of similar languages, and then joined across the blocks.

Comparing all words of a concept grows with the square of the languages. This grows in proportion to them.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from etymon import _core
from etymon.numbering import numbered
from etymon.phonetics import SOUND_CLASSES, Sound
from etymon.results import Progress, part_of
from etymon.tasks.cognates.candidates import Ints
from etymon.tasks.cognates.grouping import UNJUDGED, Groups, with_kept_labels
from etymon.tasks.cognates.units import Units

BLOCK_LANGUAGES = 80
MOST_JOINED_SETS = 250  # of one concept: the largest

_SURE = 0.75  # the confidence of a word that can stand for its set


def in_blocks(units: Units, sort: Callable[[Units, Progress | None], Groups], progress: Progress | None) -> Groups:
    """What `sort` would give for all units. If they are too many, it sorts each block, then a word of each set."""
    languages = units.encoded.corpus.languages
    if not units.too_large or len(np.unique(languages)) <= BLOCK_LANGUAGES:
        return sort(units, progress)
    sounds = list(map(units.wordlist.describe, units.encoded.sounds))
    similar = similar_blocks(units.encoded.corpus, sounds, BLOCK_LANGUAGES)
    blocks = [np.flatnonzero(np.isin(languages, block)) for block in similar]
    parts = [units.among(block) for block in blocks]  # any that is too large is refused before the work
    labels, confidence = np.empty(len(languages), np.int32), np.empty(len(languages), np.float32)
    for k, block in enumerate(blocks):
        found = sort(parts.pop(0), part_of(progress, k, len(blocks) + 1))
        _, first_words, sets = np.unique(found.labels, return_index=True, return_inverse=True)
        labels[block], confidence[block] = block[first_words][sets], found.confidence

    labels = numbered(zip(units.encoded.corpus.concepts.tolist(), labels.tolist(), strict=True))
    chosen = _representatives(units, Groups(labels, confidence))
    across = sort(units.among(chosen), part_of(progress, len(blocks), len(blocks) + 1))
    joined, sureness = np.arange(labels.max() + 1), np.ones(labels.max() + 1, np.float32)
    joined[labels[chosen]], sureness[labels[chosen]] = len(joined) + across.labels, across.confidence
    confidence = np.where(units.kept == UNJUDGED, np.minimum(confidence, sureness[labels]), confidence)
    return Groups(with_kept_labels(numbered(joined[labels].tolist()), units.kept), confidence)


def similar_blocks(corpus: _core.Corpus, sounds: Sequence[Sound], size: int) -> list[list[int]]:
    """The languages in blocks, by how many of their words have the same first two classes of consonants."""
    from scipy.cluster.hierarchy import linkage, to_tree
    from scipy.sparse import csr_array
    from scipy.spatial.distance import squareform

    classes = np.array([(SOUND_CLASSES.index(s.sound_class) + 1) * (s.type == "consonant") for s in sounds], int)
    spelt, base = classes[corpus.sounds], len(SOUND_CLASSES) + 1
    words = np.repeat(np.arange(len(corpus)), corpus.lengths)[spelt > 0]
    digits = np.array([base, 1, 0])[(np.arange(len(words)) - np.searchsorted(words, words)).clip(0, 2)]
    starts = np.bincount(words, spelt[spelt > 0] * digits, len(corpus))
    keys = np.unique(corpus.concepts * float(base**2) + starts, return_inverse=True)[1]
    present, rows = np.unique(corpus.languages, return_inverse=True)
    if len(present) < 2:
        return [present.tolist()]
    has = csr_array((np.ones(len(keys)), (rows, keys)))
    shared = (has @ has.T).toarray()
    sizes = np.sqrt(shared.diagonal())
    distances = np.maximum(1 - shared / np.outer(sizes, sizes), 0)
    blocks: list[list[int]] = [[]]
    waiting = [to_tree(linkage(squareform(distances, checks=False), "average"))]
    while waiting:
        clade = waiting.pop()
        if clade.count > size:
            waiting += [clade.left, clade.right]
            continue
        if len(blocks[-1]) + clade.count > size:
            blocks.append([])
        blocks[-1] += present[clade.pre_order()].tolist()
    return blocks


def _representatives(units: Units, groups: Groups) -> Ints:
    """A word for each of the largest sets of each concept: a judged one, or else a sure one.

    They come from as few languages as may be, so that two languages have words enough to learn correspondences from.
    """
    corpus, sizes = units.encoded.corpus, np.bincount(groups.labels)
    typical = np.bincount(corpus.languages, sizes[groups.labels])[corpus.languages]
    order = np.lexsort((-typical, groups.confidence < _SURE, units.kept == UNJUDGED))
    best = order[np.unique(groups.labels[order], return_index=True)[1]]
    of_concept = defaultdict(list)
    for word in best[np.argsort(-sizes, kind="stable")].tolist():
        of_concept[units.compared[word].concept].append(word)
    return np.array(sorted(word for words in of_concept.values() for word in words[:MOST_JOINED_SETS]), np.int32)
