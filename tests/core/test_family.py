"""The family model's core against sums over all alignments, written from the equations."""

import math
from itertools import pairwise

import numpy as np
import pytest

from etymon import _core
from etymon.tasks.align.family import LEARNING
from etymon.tasks.doubts.fits import CONSTANTS
from family_helpers import sound_table
from twins import all_alignments

KINDS = [0, 0, 1, 1, 2, 3]
SOUNDS = len(KINDS)
DOUBTING = _core.DoubtOptions(**CONSTANTS)


def random_tables(seed):
    rng = np.random.default_rng(seed)
    match, gap, roles, cuts, runs = (
        rng.normal(size=s) for s in ((SOUNDS, SOUNDS), SOUNDS, (64, 64), (64, 16), (16, 2))
    )
    return [match + match.T, gap, (roles + roles.T) / 2, cuts, runs]


def corpus_of(*sets):
    words = [word for members in sets for word in members]
    languages = [k for members in sets for k in range(len(members))]
    numbers = [s for s, members in enumerate(sets) for _ in members]
    sounds = [sound for word in words for sound in word]
    return _core.Corpus(sounds, list(map(len, words)), languages, numbers, [-1] * len(words), max(languages) + 1)


def prior_of(tables):
    return _core.SoundPrior(sound_table(KINDS), *tables)


def model_of(tables, *sets, fixed=()):
    return _core.FamilyModel(corpus_of(*sets), prior_of(tables), list(fixed), LEARNING)


def weight(tables, x, y, path):
    match, gap, role_match, role_gap, runs = tables

    def beside(word, i):
        return min(KINDS[word[i]], 2) if 0 <= i < len(word) else 3

    def role(word, i):
        return 16 * KINDS[word[i]] + 4 * beside(word, i - 1) + beside(word, i + 1)

    total, done = 0.0, [0, 0]
    for before, (i, j) in pairwise([(0, 0), *path]):
        if i >= 0 and j >= 0:
            total += match[x[i], y[j]] + role_match[role(x, i), role(y, j)]
        else:
            word, place, other, at = (x, i, y, done[1]) if j < 0 else (y, j, x, done[0])
            cut = 4 * beside(other, at - 1) + beside(other, at)
            total += gap[word[place]] + role_gap[role(word, place), cut]
            if min(before) < 0:
                total += runs[cut, int((before[0] < 0) != (i < 0))]
        done = [done[0] + (i >= 0), done[1] + (j >= 0)]
    return math.exp(total)


def random_pair(seed):
    rng = np.random.default_rng([seed, 1])
    return [0, *rng.integers(SOUNDS, size=rng.integers(4)).tolist()], [
        1,
        *rng.integers(SOUNDS, size=rng.integers(4)).tolist(),
    ]


def shares(tables, x, y):
    weights = {path: weight(tables, x, y, path) for path in all_alignments(len(x), len(y))}
    return {path: value / sum(weights.values()) for path, value in weights.items()}


@pytest.mark.parametrize("seed", range(12))
def test_counts_are_expectations_over_all_alignments(seed):
    tables, (x, y) = random_tables(seed), random_pair(seed)
    expected = np.zeros((SOUNDS + 1, SOUNDS + 1))
    for path, share in shares(tables, x, y).items():
        for i, j in path:
            expected[x[i] if i >= 0 else -1, y[j] if j >= 0 else -1] += share
    model = model_of(tables, [x, y])
    assert model.learned([model.count(0, 1)]).pooled_counts() == pytest.approx(expected + expected.T, abs=3e-4)


@pytest.mark.parametrize("seed", range(12))
def test_confidence_is_the_probability_of_the_column(seed):
    tables, (x, y) = random_tables(seed), random_pair(seed)
    (found,) = model_of(tables, [x, y]).align(0, 1)
    rows = np.array(found.rows)[found.row_of]
    assert [row[row >= 0].tolist() for row in rows] == [x, y]
    columns = map(tuple, np.where(rows >= 0, (rows >= 0).cumsum(axis=1) - 1, -1).T.tolist())
    paths = shares(tables, x, y)
    expected = [sum(share for path, share in paths.items() if column in path) for column in columns]
    assert found.confidence == pytest.approx(expected, abs=1e-5)


def test_fixed_likelihood_and_its_gradient():
    tables, x, y, fixed = random_tables(0), [0, 2, 1, 3], [1, 2, 4], [0, 1, 2, 3, 1, 4, 5]

    def likelihood(tables):
        paths = shares(tables, x, y)
        return math.log(sum(share for path, share in paths.items() if [c for c in path if min(c) >= 0] == [(1, 0)]))

    value, gradient = model_of(tables, [x, y], fixed=fixed).fixed_likelihood()
    assert value == pytest.approx(likelihood(tables))
    direction = random_tables(1)
    moved = likelihood([table + 1e-6 * step for table, step in zip(tables, direction, strict=True)])
    slope = sum((part * step).sum() for part, step in zip(gradient, direction, strict=True))
    assert slope == pytest.approx((moved - value) / 1e-6, rel=1e-3)


def test_a_set_is_no_evidence_for_itself():
    model = model_of(random_tables(3), [[0, 2, 1], [1, 3], [0, 3, 0, 2]])
    (before,), (after,) = model.align(0, 1), model.learned([model.count(0, 1)]).align(0, 1)
    assert after.rows == before.rows
    assert after.confidence == pytest.approx(before.confidence)


@pytest.mark.parametrize("extreme", [-50, 50])
def test_the_longest_words_under_extreme_weights_stay_finite(extreme):
    tables = [np.full_like(table, extreme) for table in random_tables(0)]
    words = [[0, 2] * 50, [1, 3, 3, 0] * 25, [2]]
    model = model_of(tables, words, words)
    model = model.learned([model.count(0, 2)])
    found = model.align(0, 2)
    assert all(0 <= value <= 1 for value in found[0].confidence)
    judge = _core.WordFits(_core.AlignedSets(corpus_of(words, words), found), prior_of(tables), DOUBTING)
    words, bits, _, surprises = map(
        np.concatenate, zip(*(judge.of(k, [1.0] * 6, -np.inf) for k in range(3)), strict=True)
    )
    assert len(words) == 6
    assert np.isfinite([*bits, *surprises]).all()


def test_bad_arguments_are_refused():
    tables, words = random_tables(0), [[0, 2], [1, 3]]
    model, other, prior = model_of(tables, words, words), model_of(tables, words), prior_of(tables)
    found = other.align(0, 1)
    sets = _core.AlignedSets(corpus_of(words), found)
    for message, call in {
        "wrong size": lambda: prior_of([tables[0][1:], *tables[1:]]),
        "from -50 to 50": lambda: prior_of([tables[0] * np.nan, *tables[1:]]),
        "symmetric": lambda: prior_of([np.triu(tables[0]), *tables[1:]]),
        "type": lambda: _core.SoundPrior(sound_table([5] * SOUNDS), *tables),
        "cover every sound": lambda: model_of(tables, [[SOUNDS]]),
        "for every sound": lambda: model_of(tables, words, fixed=[0]),
        "must rise": lambda: model_of(tables, words, fixed=[1, 1, -1, -1]),
        "a power": lambda: _core.FamilyModel(corpus_of(words), prior, [], _core.Learning(*[np.nan] * 9)),
        "the last set": lambda: model.align(0, 3),
        "the first set": lambda: model.count(2, 1),
        "all sets": lambda: model.learned([model.count(0, 1)]),
        "this family": lambda: model.learned([other.count(0, 1), model.count(1, 2)]),
        "an alignment for each": lambda: _core.AlignedSets(corpus_of(words), sets=[]),
        "spell": lambda: _core.AlignedSets(corpus_of([[0], [1]]), found),
        "trust": lambda: _core.WordFits(sets, prior, DOUBTING).of(0, [1, np.nan], 0),
        "the language": lambda: _core.WordFits(sets, prior, DOUBTING).of(2, [], 0),
    }.items():
        with pytest.raises(ValueError, match=message):
            call()
    for name in CONSTANTS:
        with pytest.raises(ValueError, match="must be from"):
            _core.WordFits(sets, prior, _core.DoubtOptions(**{**CONSTANTS, name: np.nan}))
    for call in (
        lambda: model.learned([None]),
        lambda: _core.AlignedSets(corpus_of(words), [None]),
    ):
        with pytest.raises((TypeError, RuntimeError)):
            call()
