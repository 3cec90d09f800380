import json
import math

import pytest

import etymon
from etymon.results import Provenance
from etymon.thesis.questioned import PairRanking, RankedPair
from etymon.wordlist import Form, Word
from family_helpers import descendants, read_rows, write_sets

CHANGES = [{}, {"k": "h", "p": "f"}, {"a": "o"}, {"t": "d"}]


def ranked(tmp_path, sets, header="TOKENS"):
    return etymon.rank_doubts(etymon.read(write_sets(tmp_path / "in.tsv", sets, header))).entries


def test_an_intruder_leads_and_does_not_drag_its_cognates_along(tmp_path):
    entries = ranked(tmp_path, [["k a t a", "m i r u", "k o t o", "k a d a"], *descendants(80, CHANGES)])
    assert entries[0].word.form.id == "2" and entries[0].score > 0
    assert entries[0].expected == tuple("hata")
    assert entries[1].score < 0


def test_the_irregular_sound_is_named(tmp_path):
    entries = ranked(tmp_path, [["k i l u", "k i l u", "k i l u", "k i l u"], *descendants(80, CHANGES)])
    entry = next(entry for entry in entries if entry.word.form.id == "2")
    assert (entry.reason, entry.expected) == ("k instead of h", tuple("hilu"))


def test_the_expected_word_differs_only_where_a_reason_is_given():
    for entry in etymon.rank_doubts(etymon.read_example()).entries:
        assert entry.offences or entry.expected == entry.word.segments


def test_a_word_does_not_vouch_for_itself(tmp_path):
    """A correspondence that only one set has stays irregular, however often that set repeats it."""
    sets = [["m a m a m a m a", "ʃ a ʃ a ʃ a ʃ a"], *descendants(80, [{}, {}])]
    entry = next(entry for entry in ranked(tmp_path, sets) if entry.word.form.id == "2")
    assert entry.expected == tuple("mamamama")
    assert [offence[:2] for offence in entry.offences] == [("ʃ", "m")] * 4


def test_a_regular_insertion_is_no_offence(tmp_path):
    entries = ranked(tmp_path, descendants(150, [{}, {}, {"u": "u r"}]))
    broken = [entry for entry in entries if entry.word.form.language == "L2" and entry.word.segments[1] == "u"]
    assert broken and all(entry.expected[1:3] == ("u", "r") for entry in broken)


@pytest.mark.parametrize(
    ("sets", "count"),
    [([["k a"]], 0), ([["k a", "k a"], ["t i"]], 2), ([["☃ ♞", "♞"], ["a", "⁵⁵"]], 4), (descendants(5, CHANGES), 20)],
)
def test_tiny_families(tmp_path, run, sets, count):
    run("doubts", write_sets(tmp_path / "in.tsv", sets), "-o", tmp_path / "out.tsv")
    rows = read_rows(tmp_path / "out.tsv")
    assert len(rows) == count and (tmp_path / "out.tsv").read_text("utf-8").startswith("ID\tSCORE")
    assert all(math.isfinite(float(row["SCORE"])) and row["REASON"] for row in rows)


def test_marks_are_reported_but_play_no_part(tmp_path, run):
    def doubts(mark, jobs):
        sets = [[f"{word}\t{mark * (k == 0)}" for word in words] for k, words in enumerate(descendants(20, CHANGES))]
        path = write_sets(tmp_path / "in.tsv", sets, "TOKENS\tDOUBT")
        return json.loads(run("doubts", path, "--json", "-j", jobs).stdout)["doubts"]

    marked = doubts("?", 1)
    assert {row["id"] for row in marked if row["questioned"]} == set("1234")
    assert [row | {"questioned": ""} for row in marked] == doubts("", 3)


def pair(first, second, ncd=0.0):
    return RankedPair(*(Word(Form("1", "L", ("a",), doubt=mark), "1", 0, 1) for mark in (first, second)), ncd)


def test_indexed_marks_question_words_only_together():
    assert not any(pair(*marks).questioned for marks in (("", ""), ("?a", "?a")))
    assert all(pair(*marks).questioned for marks in (("?", ""), ("", "?a"), ("?", "?"), ("?a", "?b"), ("?", "?a")))


@pytest.mark.parametrize(
    ("marks", "ncds", "area"),
    [("...?", [1, 2, 3, 4], 1 / 8), ("?...", [1, 2, 3, 4], 7 / 8), ("...?", [1] * 4, 1 / 2), ("..", [1, 2], None)],
)
def test_area(marks, ncds, area):
    pairs = tuple(pair(mark.strip("."), "", ncd) for mark, ncd in zip(marks, ncds, strict=True))
    assert PairRanking("A", "B", pairs, Provenance()).area == area


@pytest.mark.parametrize("model", ["kinds", "context"])
def test_questioned_intruders_end_the_ranking_of_pairs(tmp_path, run, model):
    sets = [[f"{word}\t" for word in words] for words in descendants(60, CHANGES[:2])]
    path = write_sets(tmp_path / "in.tsv", [["k a t a\t", "m i r u\t?"], *sets], "TOKENS\tDOUBT")
    said = run("doubts", path, "--pair", "L0", "L1", "--model", model, "--json", "--plot", tmp_path / "curve.svg")
    found = json.loads(said.stdout)
    assert found["pairs"][-1]["target"] == "m i r u" and found["area"] == pytest.approx(0.5 / 61)
    assert "area 0.008" in (tmp_path / "curve.svg").read_text("utf-8")
    assert "add --pair" in run("doubts", path, "--model", model, status=2).stderr


@pytest.mark.parametrize("dialects", [1, 2, 3])
def test_a_dialect_does_not_vouch_for_a_wrong_word(tmp_path, dialects):
    far = [{"k": "h", "p": "f", "e": "i"}, {"a": "o", "s": "ʃ", "l": "r"}, {"t": "d", "u": "y", "m": "w"}]
    near = [{}, {"r": "ɾ"}, {"o": "ɔ"}][:dialects]
    wrong = ["m i r u", "m i ɾ u", "m i r u"][:dialects]
    entries = ranked(tmp_path, [[*wrong, "h a t a", "k o t o", "k a d a"], *descendants(80, near + far)])
    assert {entry.word.form.id for entry in entries[:dialects]} == set("123"[:dialects])
    assert entries[dialects - 1].score > 0
