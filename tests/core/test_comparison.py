"""The parts of the cognate detector against slow, obvious twins."""

import math
import random
from itertools import combinations

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from etymon import _core
from etymon.numbering import numbered
from etymon.phonetics import SoundTable
from etymon.tasks.align.prior import sound_prior
from etymon.tasks.cognates.candidates import Candidates
from etymon.tasks.cognates.detector import LEARNING
from etymon.tasks.cognates.grouping import UNJUDGED, group_concepts
from twins import all_alignments

PRIOR = sound_prior(SoundTable(tuple("ptkai")))
GAP = 5
CONCEPTS = 12
# Word 2k is the first language's for concept k, and word 2k + 1 the second's.
WORDS = [random.Random(k).choices(range(GAP), k=1 + k % 4) for k in range(2 * CONCEPTS)]
SOUNDS = [sound for word in WORDS for sound in word]
IDS = np.arange(len(WORDS))
CORPUS = _core.Corpus(SOUNDS, list(map(len, WORDS)), IDS % 2, IDS * 0 - 1, IDS // 2, 2)
WEIGHTS = np.random.default_rng(1).uniform(0.1, 1, CONCEPTS)
FREQUENCIES = (CONCEPTS * np.bincount(SOUNDS) / len(SOUNDS) + 5 / 30) / (CONCEPTS + 5)
BITS, LEAST_COST = map(_core.COMPARISON_FEATURES.by_option.index, ("bits", "least_cost"))


def comparer():
    return _core.WordComparer(_core.NullModel(CORPUS, PRIOR.core), _core.FamilyModel(CORPUS, PRIOR.core, [], LEARNING))


def null_model(w):
    """A word's bits, and the predictability of its sounds, from n-grams of the other words of its language."""

    def read(step):
        def grams(word):
            padded = [None] * 3 + word[::step] + [None]
            return [padded[k - 3 : k + 1] for k in range(3, len(padded))]

        others = [gram for v in IDS[w % 2 :: 2] if v != w for gram in grams(WORDS[v])]
        for gram in grams(WORDS[w])[:-1]:
            p = frequency = (sum(other[-1] == gram[-1] for other in others) + 1) / (len(others) + 30)
            for n in (2, 3, 4):
                alike = [other for other in others if other[-n:-1] == gram[-n:-1]]
                p = (sum(other[-1] == gram[-1] for other in alike) + 20 * p) / (len(alike) + 20)
            yield p, frequency

    (ahead, frequency), (behind, _) = np.array(list(read(1))).T, np.array(list(read(-1))[::-1]).T
    return -np.log2(ahead * behind).sum() / 2, np.clip(((ahead + behind) / 2 - frequency) / (1 - frequency), 0, 0.95)


def family_odds():
    """The prior's odds, scaled until those of each sound average 1."""
    odds = np.exp(PRIOR.match)
    for _ in range(200):
        odds /= np.sqrt(np.outer(odds @ FREQUENCIES, odds @ FREQUENCIES))
    return odds


def alignments(concept, counts):
    """Each alignment of a concept's two words with its odds, by the equations of docs/cognates.md."""
    x, y = WORDS[2 * concept : 2 * concept + 2]
    qx, qy = (null_model(2 * concept + side)[1] for side in (0, 1))
    heard = [np.bincount(np.concatenate(WORDS[side::2]), minlength=GAP) for side in (0, 1)]
    f, family = [(n + 4 + 100 * FREQUENCIES) / (n.sum() + 4 * GAP + 100) for n in heard], family_odds()

    def given(side, a, b):
        own, odds = (counts, counts.T)[side], family[a] * f[1 - side]
        expected = 0.15 if b == GAP else 0.85 * odds[b] / (odds.sum() + 1 - f[1 - side].sum())
        return (own[a, b] + 5 * expected) / (own[a].sum() + 5)

    for path in all_alignments(len(x), len(y)):
        odds, columns = 1.0, [(x[i] if i >= 0 else GAP, y[j] if j >= 0 else GAP) for i, j in path]
        for k, ((i, j), (a, b)) in enumerate(zip(path, columns, strict=True)):
            if i >= 0 and j >= 0:
                r = (given(0, a, b) / f[1][b] + given(1, b, a) / f[0][a]) / 2
                odds *= r / (1 + (qx[i] + qy[j]) / 2 * (r - 1))
            else:
                side = int(i < 0)
                ended = all(later[1 - side] < 0 for later in path[k:])
                odds *= given(side, (a, b)[side], GAP) * (1.3 if ended else 1)
        yield odds, columns


def test_bits_saved_equal_the_sum_over_all_alignments_with_the_concept_left_out():
    counts = np.zeros((CONCEPTS, GAP + 1, GAP + 1))
    for concept, weight in enumerate(WEIGHTS):
        for column in max(alignments(concept, np.zeros((GAP + 1, GAP + 1))))[1]:
            counts[concept][column] += weight
    bits = [math.log2(sum(odds for odds, _ in alignments(k, counts.sum(axis=0) - counts[k]))) for k in range(CONCEPTS)]
    assert comparer().clues(IDS[::2], IDS[1::2], WEIGHTS)[:, BITS] == pytest.approx(bits, abs=1e-3)


def test_the_clues_of_the_best_alignment_equal_a_walk_along_it():
    def walked(concept, columns):
        weights = [iter(1 - null_model(2 * concept + side)[1]) for side in (0, 1)]
        sounds = [[next(weights[side]) for side in (0, 1) if column[side] != GAP] for column in columns]
        matches = [k for k, own in enumerate(sounds) if len(own) == 2] or [0]
        gaps = [own[0] * (len(own) == 1) for own in sounds]
        same = sum(np.mean(own) for own, (a, b) in zip(sounds, columns, strict=True) if a == b)
        return sum(gaps[: matches[0]]), sum(gaps[matches[0] : matches[-1]]), sum(gaps[matches[-1] :]), same

    names = "leading_gaps", "inner_gaps", "trailing_gaps", "identical"
    found = comparer().clues(IDS[::2], IDS[1::2], 0 * WEIGHTS)[
        :, [*map(_core.COMPARISON_FEATURES.by_option.index, names)]
    ]
    for concept, clues in enumerate(found):
        every = list(alignments(concept, np.zeros((GAP + 1, GAP + 1))))
        best = [walked(concept, columns) for odds, columns in every if odds > 0.9999 * max(every)[0]]
        assert any(clues == pytest.approx(own, abs=1e-4) for own in best)


def test_a_pair_has_the_same_clues_whatever_shares_its_vector_lanes():
    draw = np.random.default_rng(1)
    lengths, ids = np.append(draw.integers(1, 30, 58), [100, 100]), np.arange(60)
    corpus = _core.Corpus(draw.integers(GAP, size=lengths.sum()), lengths, ids % 3, ids * 0 - 1, ids * 0, 3)
    own = _core.WordComparer(_core.NullModel(corpus, PRIOR.core), _core.FamilyModel(corpus, PRIOR.core, [], LEARNING))
    first, second = np.triu_indices(60)
    together = own.clues(first, second, 0 * first)
    assert np.isfinite(together).all()
    assert np.array_equal(together, [own.clues([a], [b], [0])[0] for a, b in zip(first, second, strict=True)])


def test_agreement_equals_sums_over_the_third_words():
    languages = np.repeat(np.arange(20), [1, 3, 2, 1] * 5)
    size, (a, b) = len(languages), np.triu_indices(len(languages), 1)
    log_odds, chance, retention = np.random.default_rng(1).uniform(0.1, 0.9, (3, len(a)))
    chances, same = squareform(chance), languages[:, None] == languages
    kin, closeness = chances.sum(axis=1), squareform(retention) ** 4 * ~same
    near = (chances * closeness).sum(axis=1) / (closeness.sum(axis=1) + 1e-3)
    best = (squareform(log_odds)[:, None] * same).max(axis=2)
    expected = {
        "log_odds": log_odds,
        "shared_kin": ((chances @ chances)[a, b] + chance) / (np.minimum(kin[a], kin[b]) - chance + 1),
        "commonness": (np.maximum(kin[a], kin[b]) - chance) / size,
        "retention": np.log(retention / (1 - retention)),
        "stability": np.full(len(a), (chance - retention).mean()),
        "near_kin": np.minimum(near[a], near[b]),
        "synonyms": np.log(same.sum(axis=1)[a] * same.sum(axis=1)[b]),
        "better_synonym": np.maximum(best, best.T)[a, b] - log_odds,
        "same_language": same[a, b],
    }
    found = _core.agreement_clues([1, size], [0, *languages], log_odds, chance, retention)
    assert pytest.approx(np.array([expected[name] for name in _core.AGREEMENT_FEATURES.by_option]), abs=1e-5) == found.T


@pytest.mark.parametrize("pairs", [([0], [24], [1]), ([-1], [0], [1]), ([0], [1, 2], [1]), ([0], [1], [np.nan])])
def test_bad_pairs_are_refused(pairs):
    with pytest.raises(ValueError, match=r"word|weight"):
        comparer().clues(*pairs)


def test_the_null_model_equals_plain_counting():
    costs = comparer().clues(IDS, IDS, 0 * IDS)[:, LEAST_COST]
    assert costs == pytest.approx([null_model(w)[0] for w in IDS], rel=1e-5)


def test_candidates_are_the_pairs_within_concepts():
    concepts = np.repeat(np.arange(5), [3, 1, 4, 2, 1]).astype(np.int32)
    found = Candidates(concepts)
    pairs = [(a, b) for a, b in combinations(range(len(concepts)), 2) if concepts[a] == concepts[b]]
    assert list(zip(found.first, found.second, strict=True)) == pairs


def group(chances, size, threshold):
    return group_concepts(Candidates(np.zeros(size, np.int32)), chances, np.full(size, UNJUDGED), threshold)


@pytest.mark.parametrize("size", [2, 5, 12, 40])
def test_grouping_equals_scipy_s_average_linkage(size):
    chances = np.random.default_rng(size).random(size * (size - 1) // 2, np.float32)
    expected = fcluster(linkage(1 - chances, "average"), 0.4, "distance")
    assert list(group(chances, size, 0.6).labels) == list(numbered(expected.tolist()))


def test_confidence_is_the_weaker_of_belonging_and_standing_apart():
    found = group(np.array([0.9, 0.3, 0.02], np.float32), 3, 0.5)
    assert found.confidence == pytest.approx([0.7, 0.9, 0.84])
