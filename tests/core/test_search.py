import itertools
import random

import numpy as np
import pytest

import twins
from etymon import _core

METHODS = ["fast", "thesis", "greedy"]


def related_words(count, seed=0):
    """Each sound s becomes s + 10, but sound 0 is lost."""
    rng = random.Random(seed)
    sources = [[rng.randrange(1, 8), *rng.choices(range(8), k=rng.randrange(1, 5))] for _ in range(count)]
    return sources, [[sound + 10 for sound in word if sound] for word in sources]


def finished(words, method="fast", model="kinds", code="prequential", work=10**6, seed=1, restarts=0):
    options = _core.SearchOptions(_core.Method[method], seed=seed, restarts=restarts)
    search = _core.SymbolSearch(_core.WordPairs(*words), _core.SymbolModel[model], _core.Code[code], options)
    while not search.advance(work):
        pass
    return search.fitted()


def total_of(columns, words, model="kinds", code="prequential"):
    sizes = (len({sound for word in side for sound in word}) for side in words)
    return twins.symbol_bits([*map(tuple, columns), *[(-1, -1)] * len(words[0])], *sizes, model, code)


@pytest.mark.parametrize("code", ["prequential", "nml"])
@pytest.mark.parametrize("model", ["baseline", "codebook", "kinds"])
@pytest.mark.parametrize("method", METHODS)
def test_the_bits_are_those_of_alignments_that_spell_the_words(method, model, code):
    words = related_words(25)
    search = finished(words, method, model, code)
    columns, lengths = search.alignments()
    for side in (0, 1):
        rows = np.split(columns[:, side], np.cumsum(lengths)[:-1])
        assert [row[row >= 0].tolist() for row in rows] == words[side]
    assert search.bits == pytest.approx(total_of(columns.tolist(), words, model, code))


@pytest.mark.parametrize("method", ["fast", "thesis"])
def test_planted_correspondences_are_found(method):
    columns, _ = finished(related_words(80), method).alignments()
    assert set(map(tuple, columns.tolist())) == {(0, -1), *((s, s + 10) for s in range(1, 8))}


def test_restarts_reach_the_best_of_all_alignments():
    words = [[0, 1], [1, 2], [2, 0, 1]], [[1], [1, 0], [0, 1]]
    choices = [
        [[([*s, -1][i], [*t, -1][j]) for i, j in path] for path in twins.all_alignments(len(s), len(t))]
        for s, t in zip(*words, strict=True)
    ]
    best = min(total_of(itertools.chain(*choice), words) for choice in itertools.product(*choices))
    assert finished(words, "greedy", restarts=50).bits == pytest.approx(best)
    assert finished(words, "fast", restarts=50).bits == pytest.approx(best)


@pytest.mark.parametrize("method", METHODS)
def test_the_size_of_the_chunks_changes_nothing(method):
    whole, chunked = (finished(related_words(20), method, work=work).alignments()[0] for work in (10**9, 1))
    assert whole.tolist() == chunked.tolist()


@pytest.mark.parametrize("method", METHODS)
def test_one_sound_and_the_longest_words(method):
    rng = np.random.default_rng(0)
    longest = [rng.integers(0, 500, (3, _core.MAX_WORD_LENGTH)).tolist() for _ in range(2)]
    for words in (([[0]], [[0]]), longest):
        search = finished(words, method)
        assert search.bits == pytest.approx(total_of(search.alignments()[0].tolist(), words))


def test_a_side_alone_has_each_word_aligned_with_itself():
    words = related_words(20)
    sides = (_core.with_itself(_core.WordPairs(*words), side) for side in (False, True))
    found = [_core.PairModel(*side, _core.SymbolModel.kinds, _core.Code.prequential).bits for side in sides]
    assert found == pytest.approx([total_of([(s, s) for word in side for s in word], (side, side)) for side in words])


@pytest.mark.parametrize("words", [([], []), ([[]], [[1]]), ([[1]], []), ([[-1]], [[1]])])
def test_missing_and_empty_words_are_refused(words):
    with pytest.raises(ValueError, match=r"no word pairs|must be"):
        finished(words)
