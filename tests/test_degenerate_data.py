"""Data with next to nothing in it gives a result without NaN or an `InputError`, and so do mistaken options."""

import json
import math
from contextlib import suppress

import pytest

import etymon
from family_helpers import write_sets

SETS = {
    "one word": [["a"]],
    "one language": [["k a"], ["t a"]],
    "one set": [["a", "k", "t a"]],
    "no overlap": [["k a", None, None], [None, "t a", None], [None, None, "p a"]],
    "only tones": [["⁵⁵", "³¹ ⁵", "²"], ["⁵⁵ ²", None, "²"]],
    "only boundaries": [["+", "_", "+ +"], ["+", "a", None]],
    "all the same": [["a"] * 4] * 5,
    "unknown signs": [["☃", "☂", "☃ ☂"], ["☃", None, "☂"]],
    "the longest words": [[" ".join("ka" * 50), " ".join("ke" * 50)], ["a", " ".join("t" * 100)]],
}
TASKS = [
    etymon.align,
    etymon.rank_doubts,
    etymon.find_cognates,
    etymon.find_loans,
    etymon.score_cognates,
    etymon.compare_code_lengths,
    etymon.score_imputation,
    etymon.measure_distances,
    lambda words: etymon.score_imputation(words, folds=2),
    lambda words: etymon.find_laws(words, "L0", "L1"),
    lambda words: etymon.derive("stress: latin\nV[stressed] > [long] / C₀ _", words, "L0", "L1"),
    lambda words: etymon.rank_pairs(words, "L0", "L1", model="context", code="nml"),
    lambda words: etymon.lookalikes(words, "L0", "L1"),
    lambda words: etymon.predict(words, languages=["L1"]),
]


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", SETS)
def test_a_result_has_only_finite_numbers(tmp_path, name):
    words, rows = etymon.read(write_sets(tmp_path / "words.tsv", SETS[name])), []
    for task in TASKS:
        with suppress(etymon.InputError):
            rows += task(words).rows()
    assert rows
    json.dumps(rows, allow_nan=False)


@pytest.mark.parametrize("option", ["restarts", "seed", "folds"])
@pytest.mark.parametrize("value", [2.5, math.nan, math.inf, "3"])
def test_a_count_must_be_a_whole_number(option, value):
    with pytest.raises(etymon.InputError, match="whole number"):
        etymon.score_imputation(etymon.read_example(), **{option: value})


@pytest.mark.parametrize("task", [etymon.score_imputation, etymon.compare_code_lengths, etymon.find_laws_of_pairs])
@pytest.mark.parametrize("pairs", [("Finnish", "Estonian"), [("Finnish",)]])
def test_one_pair_is_not_a_list_of_pairs(task, pairs):
    with pytest.raises(etymon.InputError, match="not a pair of languages"):
        task(etymon.read_example(), pairs)


@pytest.mark.parametrize("option", ["jobs", "resamples", "min_overlap", "restarts"])
@pytest.mark.parametrize("value", [float("nan"), 2.5, -1])
def test_the_counts_of_distances_are_whole_numbers(option, value):
    with pytest.raises(etymon.InputError, match="give a whole number"):
        etymon.measure_distances(etymon.read([["A", "B"], ["kala", "kal"]]), **{option: value})
