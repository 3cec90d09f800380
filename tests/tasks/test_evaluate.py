import gzip
import json
import pickle
import random
from collections import Counter
from itertools import combinations
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

import etymon
import twins
from etymon.models.training import ModelOptions, Trainer
from etymon.tasks.evaluate.cognates import cluster_scores
from etymon.thesis.code_lengths import compressed_bits

PAIR = [("Finnish", "Estonian")]


@pytest.fixture(scope="module")
def uralic():
    return etymon.read_example()


def wide(*rows):
    return etymon.read([["ID", "A", "B"], *([str(k), *row] for k, row in enumerate(rows))])


def aligned(*rows):
    """A wordlist from (set, language, alignment)."""
    lines = [
        [str(k), language, " ".join(s for s in row if s != "-"), name, " ".join(row)]
        for k, (name, language, row) in enumerate(rows, 1)
    ]
    return etymon.read([["ID", "DOCULECT", "TOKENS", "COGID", "ALIGNMENT"], *lines], segmented=True)


def test_code_lengths_are_those_of_fit(uralic):
    (row,) = etymon.compare_code_lengths(uralic, PAIR).rows()
    for model in ("baseline", "codebook", "kinds", "context"):
        assert row[model] == etymon.fit(uralic, *PAIR[0], model=model).bits
    assert row["context"] < row["kinds"] < min(row["gzip"], row["bzip2"], row["xz"])


def test_a_compressor_gets_a_byte_for_each_sound():
    assert compressed_bits([("tʃʰ", "aː"), ("aː",)])["gzip"] == 8 * len(gzip.compress(b"\2\1\0\1\0"))
    assert compressed_bits([[str(k) for k in range(300)]])["gzip"] > 8 * 300


def test_a_language_with_nothing_in_common_is_named():
    wordlist = etymon.read([["ID", "A", "B", "C"], ["1", "kala", "kal", "-"], ["2", "-", "-", "muna"]])
    found = etymon.compare_code_lengths(wordlist)
    assert ([pair.target for pair in found.pairs], found.notes[0][-3:]) == (["B"], ": C")
    with pytest.raises(etymon.InputError, match="A and C share no cognate set"):
        etymon.compare_code_lengths(wordlist, [("A", "C")])
    with pytest.raises(etymon.InputError, match="fewer than 2"):
        etymon.score_imputation(wordlist)


def test_a_symbol_model_guesses_the_largest_count_of_the_other_pairs(uralic):
    alignments = etymon.fit(uralic, *PAIR[0]).alignments
    (found,) = etymon.score_imputation(uralic, PAIR, models=["kinds"]).pairs
    columns = [Counter(zip(pair.source, pair.target, strict=True)) for pair in alignments]
    every = sum(columns, Counter())
    for own, word in zip(columns, found.words, strict=True):
        counts, guess = every - own, []
        for sound in word.source.segments:
            options = [sound, "-", *sorted(t for s, t in counts if s == sound)]
            guess.append(max(options, key=lambda t, s=sound, counts=counts: counts[s, t]))
        assert word.guess == tuple(sound for sound in guess if sound != "-")
    edits = sum(Levenshtein.distance(word.guess, word.target.segments) for word in found.words)
    assert found.ned == pytest.approx(edits / sum(len(word.target.segments) for word in found.words))


def test_the_leave_one_out_score_and_the_ncd_of_each_pair():
    words = [("kala", "hala"), ("kaka", "haha"), ("lala", "lala"), ("alka", "alha"), ("laka", "laha")]

    def left_out(pairs):
        def total(some):
            events = [event for a, b in some for event in [*zip(a, b, strict=True), ("-", "-")]]
            return twins.symbol_bits(events, 3, 3, "kinds", "prequential", gap="-")

        return [total(pairs) - total(pairs[:k] + pairs[k + 1 :]) for k in range(len(pairs))]

    both, *alone = left_out(words), *(left_out([(pair[side],) * 2 for pair in words]) for side in (0, 1))
    assert etymon.score_imputation(wide(*words), "A", models=["kinds"]).pairs[0].bits == pytest.approx(sum(both))
    expected = [max(0, (c - min(a, b)) / max(a, b)) for c, a, b in zip(both, *alone, strict=True)]
    assert Trainer(wide(*words), ModelOptions()).word_ncds(0, 1).tolist() == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("model", ["kinds", "context"])
def test_the_trainer_measures_after_pickling_and_doubts_a_false_pair(uralic, model):
    trainer = pickle.loads(pickle.dumps(Trainer(uralic, ModelOptions(model=model))))
    (found,) = etymon.score_imputation(uralic, PAIR, models=[model]).pairs
    assert trainer.ncd(0, 1) == Trainer(uralic, ModelOptions(model=model)).ncd(0, 1)
    words = [("".join(word.source.segments), "".join(word.target.segments)) for word in found.words]
    false, *true = Trainer(wide(("pitkæ", "hulːu"), *words), ModelOptions(model=model)).word_ncds(0, 1)
    assert sum(ncd >= false for ncd in true) <= len(true) // 50


@pytest.mark.parametrize("folds", [None, 4, 99])
@pytest.mark.parametrize("model", ["kinds", "context"])
def test_a_held_out_word_cannot_give_itself_away(model, folds):
    wordlist = wide(("ka", "ʘu"), ("kala", "kala"), ("laka", "laka"), ("alka", "alka"))
    (found,) = etymon.score_imputation(wordlist, "A", models=[model], folds=folds).pairs
    assert found.words[0].guess == ("k", "a")


def test_a_fold_is_scored_by_a_model_of_the_others():
    words = [("kala", "hal"), ("kivi", "kiv"), ("kota", "hot"), ("kesi", "kes")]
    (found,) = etymon.score_imputation(wide(*words), "A", models=["context"], folds=4).pairs
    for k, word in enumerate(found.words):
        model = etymon.fit(wide(*words[:k], *words[k + 1 :]), "A", "B", model="context").model
        assert (word.guess, word.bits) == (model.impute(words[k][0]), pytest.approx(model.align(*words[k]).bits))


def test_the_threads_change_nothing(uralic):
    one, three = (etymon.score_imputation(uralic, "Hungarian", models=["context"], folds=2, jobs=j) for j in (1, 3))
    assert one.rows() == three.rows()


def test_words_are_scored_by_sounds_and_by_features():
    gold = wide(("pata", "kala"), ("pata", "-"), ("pa", "-"))
    found = wide(("bata", "kala"), ("aataa", "-"), ("-", "mu"))
    scores = etymon.score_words(gold, found, schema="thesis")
    # p : b differ in one of four features; a vowel for a consonant and an extra sound cost 1 each; pa is missing.
    assert scores.scored[0].measures == pytest.approx(
        {"exact": 0, "ned": 5 / 10, "nfed": 4.25 / 10, "mean_ned": (1 / 4 + 2 / 5 + 1) / 3, "mean_edits": 5 / 3}
    )
    assert (scores["exact"], scores.notes[0][-1]) == (1 / 4, "1")
    assert etymon.score_words(gold, found, queries=wide(("pata", "?")))["exact"] == 1
    assert etymon.score_words(wide(("pata, bata", "ka")), wide(("bata", "ka")))["exact"] == 1


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1))
def test_b_cubed_and_pair_scores_follow_their_definitions(labels):
    scores = cluster_scores(*zip(*labels, strict=True))
    for name, side in (("precision", 1), ("recall", 0)):
        shares = (mean(other == word for other in labels if other[side] == word[side]) for word in labels)
        assert scores[f"b_cubed_{name}"] == pytest.approx(mean(shares))
        links = [a == b for a, b in combinations(labels, 2) if a[side] == b[side]]
        assert scores[f"pair_{name}"] == pytest.approx(mean(links or [1]))


def test_cognate_sets_are_matched_by_id():
    gold = aligned(("1", "A", "ka"), ("1", "B", "ka"), ("2", "C", "mu"))
    scores = etymon.score_cognates(gold, aligned(("7", "A", "ka"), ("7", "B", "ka"), ("7", "C", "mu")))
    assert (scores["b_cubed_precision"], scores["b_cubed_recall"]) == pytest.approx((5 / 9, 1))
    with pytest.raises(etymon.InputError, match="no C word with the id '3'"):
        etymon.score_cognates(gold, aligned(("7", "A", "ka"), ("7", "B", "ka")))


def columns_of(a, b):
    def places(row):
        return [None if cell == "-" else k - row[:k].count("-") for k, cell in enumerate(row)]

    return set(zip(places(a), places(b), strict=True)) - {(None, None)}


def expected_scores(pairs):
    """From the (gold, found) columns of each word pair."""
    right = sum(len(gold & found) for gold, found in pairs)
    precision, recall = (right / sum(len(pair[side]) for pair in pairs) for side in (1, 0))
    return len(pairs), pytest.approx([mean(gold == found for gold, found in pairs), precision, recall])


def reported(scores):
    return scores.scored[0].items, [scores[name] for name in ("perfect", "column_precision", "column_recall")]


def test_alignments_are_scored_pair_by_pair():
    rng = random.Random(1)

    def spread(word):
        places = sorted(rng.sample(range(4), len(word)))
        return "".join(word[places.index(k)] if k in places else "-" for k in range(4))

    words = [(str(s), name, rng.choice(["kala", "kal", "hal", "la"])) for s in range(1, 12) for name in "ABCD"]
    gold, found = ([(s, name, spread(word)) for s, name, word in words] for _ in range(2))
    distinct = {}
    for (s, _, row), (_, _, other) in zip(gold, found, strict=True):
        distinct.setdefault((s, row), other)
    pairs = [
        (columns_of(a[1], b[1]), columns_of(distinct[a], distinct[b]))
        for a, b in combinations(distinct, 2)
        if a[0] == b[0]
    ]
    assert reported(etymon.score_alignments(aligned(*gold), aligned(*found))) == expected_scores(pairs)

    two = [row for row in gold if row[1] in "AB"]
    fitted = etymon.fit(aligned(*two), "A", "B").alignments
    pairs = [
        (columns_of(a[2], b[2]), columns_of(pair.source, pair.target))
        for a, b, pair in zip(two[::2], two[1::2], fitted, strict=True)
        if a[2] != b[2]
    ]
    assert reported(etymon.score_alignments(aligned(*two), models=["kinds"])) == expected_scores(pairs)


def test_the_family_model_does_not_see_the_gold_alignments(uralic):
    assert etymon.score_alignments(aligned(("1", "A", "kala---"), ("1", "B", "----kal")))["perfect"] == 0
    assert etymon.score_alignments(aligned(("1", "A", "kala"), ("1", "B", "kal-")))["perfect"] == 1
    with pytest.raises(etymon.InputError, match="no alignments"):
        etymon.score_alignments(uralic)
    with pytest.raises(etymon.InputError, match="spelt otherwise"):
        etymon.score_alignments(*(aligned(("1", "A", "kala"), ("1", "B", word)) for word in ("kal-", "hal-")))


@pytest.mark.parametrize(
    ("arguments", "column"),
    [
        (["lengths", "A$", "B"], "xz"),
        (["imputation", "--folds", 2], "nfed"),
        (["alignments", "--model", "context"], "perfect"),
        (["cognates"], "b_cubed_f"),
        (["words", "gold.tsv"], "ned"),
        (["noise", "--repeats", 2, "--sigma", 0.1], "averaged"),
    ],
)
def test_each_command_prints_writes_and_draws(run, tmp_path, monkeypatch, arguments, column):
    monkeypatch.chdir(tmp_path)
    rows = [
        f"{s}{k}\t{name}\tc{s}\t{s}\t{word}\t{word}\n"
        for s, start in enumerate("kmts", 1)
        for k, name in enumerate(["A$", "B", "C", "$D^$", "E"])
        for word in [f"{start} {'aeiou'[k]} l"]
    ]
    (tmp_path / "gold.tsv").write_text("ID\tDOCULECT\tCONCEPT\tCOGID\tTOKENS\tALIGNMENT\n" + "".join(rows), "utf-8")
    command = ["evaluate", arguments[0], "gold.tsv", *arguments[1:]]
    printed = json.loads(run(*command, "--json", "-o", "out.tsv", "--plot", "out.svg").stdout)
    assert column in printed["rows"][0]
    assert (tmp_path / "out.tsv").read_text("utf-8").count("\n") == 1 + len(printed["rows"])
    assert "<svg" in (tmp_path / "out.svg").read_text("utf-8")
    assert "replace an input" in run(*command, "-o", "gold.tsv", status=2).stderr
