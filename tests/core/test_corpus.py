import pickle

import numpy as np
import pytest

from etymon import _core

GOOD = {"sounds": [0, 1, 2], "lengths": [2, 1], "languages": [0, 1], "sets": [0, 0], "concepts": [-1, -1]}


def corpus_of(words):
    """From (language, set, sounds) triples."""
    languages, sets, sounds = zip(*words, strict=True)
    return _core.Corpus(np.concatenate(sounds), list(map(len, sounds)), languages, sets, [-1] * len(words), 2)


def test_several_words_of_a_language_pair_with_their_nearest():
    corpus = corpus_of(
        [
            (0, 1, [1, 2, 3]),
            (0, 1, [7, 8, 9]),
            (1, 1, [7, 8]),
            (1, 1, [1, 2]),
            (1, 1, [1, 5]),
            (0, -1, [4]),
            (1, -1, [4]),
            (0, 2, [4]),
            (1, 0, [5]),
            (0, 0, [6]),
        ]
    )
    assert corpus.cognates(0, 1).tolist() == [[9, 8], [0, 3], [0, 4], [1, 2]]
    assert sorted(corpus.cognates(1, 0)[:, ::-1].tolist()) == sorted(corpus.cognates(0, 1).tolist())


def test_a_corpus_survives_pickling():
    copy = pickle.loads(pickle.dumps(_core.Corpus(**GOOD, language_count=2)))
    assert {name: getattr(copy, name).tolist() for name in GOOD} == GOOD


@pytest.mark.parametrize(
    "change",
    [
        {"sounds": [0, -1, 2]},
        {"sounds": [0, _core.MAX_SOUNDS, 2]},
        {"sounds": [0, 2**32, 2]},
        {"sounds": [0, 1]},
        {"sounds": [0, 1, 2, 3]},
        {"lengths": [3, 0]},
        {"sounds": [0] * (_core.MAX_WORD_LENGTH + 2), "lengths": [_core.MAX_WORD_LENGTH + 1, 1]},
        {"languages": [0, 2]},
        {"sets": [0, -2]},
        {"concepts": [0]},
    ],
)
def test_values_out_of_range_are_refused(change):
    with pytest.raises(ValueError, match=r"must be from|add up to|one entry"):
        _core.Corpus(**GOOD | change, language_count=2)


@pytest.mark.parametrize("sounds", [[0.5, 1, 2], None, "abc", [[0, 1, 2]]])
def test_other_things_than_whole_numbers_are_refused(sounds):
    with pytest.raises(TypeError):
        _core.Corpus(**GOOD | {"sounds": sounds}, language_count=2)


def test_an_unknown_language_id_is_refused():
    with pytest.raises(ValueError, match="language id is 2"):
        _core.Corpus(**GOOD, language_count=2).word_pairs(0, 2)


def test_each_word_of_a_huge_set_finds_its_twin():
    count = 1000
    words = [[int(digit) for digit in f"{k * 7919 % 10_000:04}"] for k in range(count)]
    sounds = [sound for word in words + words[::-1] for sound in word]
    corpus = _core.Corpus(sounds, [4] * 2 * count, [0] * count + [1] * count, [0] * 2 * count, [0] * 2 * count, 2)
    assert corpus.cognates(0, 1).tolist() == [[k, 2 * count - 1 - k] for k in range(count)]
