"""Prediction, on a generated family whose sound laws give every right answer."""

import json
import math
import random
import re
from pathlib import Path

import numpy as np
import pytest

import etymon
from etymon import _core
from etymon.io.saved.model_files import write_model_file
from etymon.phonetics import SoundTable
from etymon.tasks.align.prior import sound_prior
from etymon.tasks.predict.result import NO_COGNATE, NO_USABLE_COGNATE, UNKNOWN_LANGUAGE
from etymon.tasks.predict.weights import fitted_networks

FIXTURE = Path(__file__).parents[1] / "fixtures" / "predictor-1.json"

# East merges the vowels that West keeps apart, and West the consonants that East keeps apart.
LAWS = {
    "Proto": [],
    "West": [("b", "p"), ("d", "t")],
    "East": [("e", "i"), ("o", "u")],
    "North": [("k(?=[aou])", "h"), ("[aeiou]$", ""), ("b", "v")],
    "South": [("^(?=[lr])", "e"), ("s", "z"), ("$", "n")],
}


def reflex(root, language):
    for pattern, change in LAWS[language]:
        root = re.sub(pattern, change, root)
    return tuple(root)


def roots(count, seed):
    draw = random.Random(seed)
    return [
        "".join(draw.choice("pbtdkksmlr") + draw.choice("aeiou") for _ in range(draw.choice((2, 3))))
        for _ in range(count)
    ]


def table(words, asked=None, first=1):
    rows = [
        [str(k), *("?" if name == asked else " ".join(reflex(word, name)) for name in LAWS)]
        for k, word in enumerate(words, first)
    ]
    return [["ID", *LAWS], *rows]


def written(path, rows):
    path.write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")
    return path


TRAINING = roots(120, 1)
UNSEEN = [word for word in roots(30, 2) if word not in TRAINING]


@pytest.fixture(scope="module")
def predictor():
    return etymon.Predictor.train(etymon.read(table(TRAINING)))


@pytest.mark.parametrize("language", LAWS)
def test_regular_reflexes_are_found(predictor, language):
    found = predictor.fill(etymon.read(table(UNSEEN, language)))
    assert [p.segments for p in found] == [reflex(word, language) for word in UNSEEN]
    assert np.median([p.probability for p in found]) > 0.8


@pytest.mark.parametrize(("mark", "first"), [("", "r"), ("? ", "k"), ("?a ", "k")])
def test_doubtful_words_are_not_learned_from(mark, first, tmp_path):
    rows = table(TRAINING)
    for row in [row for row in rows[1:] if row[2].startswith("k")][3:]:
        row[2] = f"{mark}r{row[2][1:]}"
    predictor = etymon.Predictor.train(etymon.read(rows))
    etymon.io.save_predictor(predictor, tmp_path / "saved.json")
    for own in (predictor, etymon.io.load_predictor(tmp_path / "saved.json")):
        assert own.word("West", {"Proto": "kalo"}).segments[0] == first


def test_a_language_with_only_doubtful_words_is_still_predicted():
    header, *rows = table(TRAINING)
    predictor = etymon.Predictor.train(etymon.read([header, *([*row[:2], f"? {row[2]}", *row[3:]] for row in rows)]))
    assert predictor.word("West", {"Proto": "balo"}).segments == tuple("palo")


def test_reconstruction_joins_what_each_daughter_keeps(predictor):
    both = predictor.word("Proto", {"West": "peto", "East": "bidu"})
    assert both.segments == tuple("bedo")
    alone = predictor.word("Proto", {"West": "peto"})
    assert {"".join(word) for word, _ in alone.candidates[:4]} == {"peto", "beto", "pedo", "bedo"}
    assert alone.probability < 0.5 < both.probability


def test_a_merger_lowers_the_probability(predictor):
    """From West alone, each p or t is a coin toss."""
    words = roots(300, 3)
    found = [predictor.word("Proto", {"West": reflex(word, "West")}) for word in words]
    by_tosses = [
        np.mean([p.probability for p, word in zip(found, words, strict=True) if len(re.findall("[pbtd]", word)) == n])
        for n in range(3)
    ]
    assert by_tosses == pytest.approx([1, 0.5, 0.25], abs=0.25)
    assert by_tosses == sorted(by_tosses, reverse=True)
    for p in found:
        chances = [probability for _, probability in p.candidates]
        assert 0 < sum(chances) <= 1 + 1e-6
        assert chances[1:] == sorted(chances[1:], reverse=True)
        assert len({word for word, _ in p.candidates}) == len(chances)


def test_support_counts_the_columns_of_the_data(predictor):
    found = predictor.word("West", {"Proto": "bema", "East": "bima"})
    text = "".join(TRAINING)
    assert ("Proto", "b", text.count("b"), text.count("b")) in found.support[0]
    assert ("East", "i", text.count("e"), text.count("e") + text.count("i")) in found.support[1]
    assert [[entry.language for entry in entries] for entries in found.support] == [
        [c.language for c in found.cognates]
    ] * 4


def test_an_answer_depends_on_its_own_row_alone(predictor):
    rows = [*table(UNSEEN[:6], "North"), ["7", "ʘ a ɮ a", "", "", "?", ""], ["8", "?", "ǂ a m ɶ", "", "", ""]]
    together = list(predictor.fill(etymon.read(rows), jobs=3))
    for row, expected in zip(rows[1:], together, strict=True):
        fresh = etymon.Predictor(predictor.data)
        assert list(fresh.fill(etymon.read([rows[0], row], transcription="ipa", segmented=True), jobs=1)) == [expected]


def test_unseen_sounds_and_the_longest_words_are_answered(predictor):
    found = predictor.word("West", {"Proto": "m a ʕ a", "East": "m a ʕ a"})
    assert tuple("maʕa") in [word for word, _ in found.candidates]
    for word in (["☃"], ["m", "a"] * (_core.MAX_WORD_LENGTH // 2)):
        found = predictor.word("South", {"Proto": word})
        assert 0 < len(found.segments) <= _core.MAX_WORD_LENGTH
        assert math.isfinite(found.probability)


def test_cells_without_evidence_are_reported():
    data = [["ID", "A", "B", "C", "D"], ["1", "p a", "b a", "", ""], ["2", "", "", "t i", ""]]
    queries = [
        ["ID", "A", "B", "C", "D", "E"],
        ["1", "?", "", "", "", ""],
        ["2", "?", "", "t a", "", ""],
        ["3", "p a", "?", "", "?", "?"],
        ["4", "p a", "?", "", "", "p a"],
    ]
    found = etymon.predict(etymon.read(data), etymon.read(queries))
    notes = [NO_COGNATE, NO_USABLE_COGNATE, "", NO_USABLE_COGNATE, UNKNOWN_LANGUAGE, "the data has no language 'E'"]
    assert [p.note for p in found] == notes
    assert set(found.answers) == {("3", "B"), ("4", "B")}


def test_every_gap_of_a_language_is_filled():
    rows = table(TRAINING)
    for row in rows[1:4]:
        row[2] = ""
    found = etymon.predict(etymon.read(rows), languages=["West"])
    assert found.answers == {(str(k + 1), "West"): reflex(TRAINING[k], "West") for k in range(3)}


@pytest.mark.parametrize("cognates", [{"Wset": "pa"}, {"West": ""}, {"West": "pa" * 51}, {"West": ["p", ""]}])
def test_bad_questions_are_refused(predictor, cognates):
    with pytest.raises(etymon.InputError):
        predictor.word("Proto", cognates)


def test_a_saved_predictor_gives_the_same_answers(predictor, tmp_path):
    etymon.io.save_predictor(predictor, tmp_path / "p.json")
    queries = etymon.read(table(UNSEEN[:5], "South"))
    assert list(etymon.io.load_predictor(tmp_path / "p.json").fill(queries)) == list(predictor.fill(queries))


def test_the_first_format_still_loads():
    assert etymon.io.load_predictor(FIXTURE).word("West", {"Proto": "boda"}).segments == tuple("pota")


@pytest.mark.parametrize(
    "damage",
    [
        {"sounds": ["a"]},
        {"languages": ["A"]},
        {"columns": [0]},
        {"columns": None},
        {"words": {}},
        {"transcription": "x"},
    ],
)
def test_a_damaged_file_is_refused(tmp_path, damage):
    write_model_file(tmp_path / "p.json", "predictor", 1, json.loads(FIXTURE.read_text("utf-8"))["content"] | damage)
    with pytest.raises(etymon.InputError, match="damaged"):
        etymon.io.load_predictor(tmp_path / "p.json")


def test_the_command_fills_the_table_and_keeps_the_rest(run, tmp_path):
    data = written(tmp_path / "data.tsv", table(TRAINING))
    asked, expected = table(UNSEEN[:3], "North"), table(UNSEEN[:3])
    for rows in (asked, expected):
        rows[1][0] = "-102-1"
        rows.append(["9", "", "", "", "?", ""])
    queries, out, saved = written(tmp_path / "q.tsv", asked), tmp_path / "out.tsv", tmp_path / "p.json"
    result = run("predict", data, "--queries", queries, "-o", out, "--save", saved, "--details", tmp_path / "d.tsv")
    assert out.read_bytes() == written(tmp_path / "expected.tsv", expected).read_bytes()
    assert "1 of 4 cells not answered" in result.stderr
    assert NO_COGNATE in (tmp_path / "d.tsv").read_text("utf-8")
    loaded = json.loads(run("predict", queries, "--load", saved, "--json").stdout)["predictions"]
    assert loaded[1]["candidates"][0]["segments"] == list(reflex(UNSEEN[1], "North"))
    assert f"({' '.join(UNSEEN[0])})" in run("predict", queries, "--load", saved, "--explain").stdout
    assert "replace an input" in run("predict", data, "--queries", queries, "-o", queries, status=2).stderr
    assert "--language" in run("predict", data, status=2).stderr


def test_a_lone_short_query_is_split_like_the_data(run, tmp_path):
    data = written(tmp_path / "data.tsv", [["ID", "A", "B"], ["1", "m ai", "m e"], ["2", "t ai", "t e"]])
    queries = written(tmp_path / "q.tsv", [["ID", "A", "B"], ["1", "ai", "?"]])
    [found] = json.loads(run("predict", data, "--queries", queries, "--json").stdout)["predictions"]
    assert found["cognates"] == [{"language": "A", "segments": ["ai"]}]


def test_the_core_refuses_what_is_out_of_range(predictor):
    data, networks = predictor.data, fitted_networks()
    sets, prior = data.sets(), sound_prior(data.sounds).core
    target, small = _core.LanguagePredictor(sets, 0, prior), sound_prior(SoundTable(("a",))).core
    for call in (
        lambda: _core.AlignedSets(data.corpus, np.zeros_like(data.columns)),
        lambda: target.answers([[(1, [0])]], prior, *reversed(networks)),
        lambda: _core.LanguagePredictor(None, 0, prior),
        lambda: _core.LanguagePredictor(sets, len(LAWS), prior),
        lambda: _core.LanguagePredictor(sets, 0, small),
        lambda: target.answers([[(1, [0])]], small, *networks),
        lambda: target.answers([[(1, [])]], prior, *networks),
        lambda: target.answers([[(1, [len(data.sounds.texts)])]], prior, *networks),
        lambda: target.answers([[(-1, [0])]], prior, *networks),
        lambda: target.examples([[(1, [0])]], [], prior),
        lambda: target.examples([[(1, [0])]], [[999]], prior),
    ):
        with pytest.raises((ValueError, TypeError)):
            call()


def test_answers_rest_on_the_features_that_are_fitted_on(predictor):
    data, networks = predictor.data, fitted_networks()
    prior = sound_prior(data.sounds).core
    target = _core.LanguagePredictor(data.sets(), 0, prior)
    queries = [[(k, [data.sounds.ids[s] for s in word]) for k, word in ((1, "peta"), (3, "vet"))]]
    batch = target.examples(queries, [[0]], prior, networks.sounds)
    odds = np.exp(networks.words.scores(batch.by_option, batch.by_witness))
    candidates, _ = target.answers(queries, prior, *networks)[0]
    assert sorted(p for _, p in candidates) == pytest.approx(sorted(odds[:-1] / sum(odds)), rel=1e-3)


@pytest.mark.parametrize("transcription", ["ipa", "upa"])
def test_a_loaded_predictor_splits_short_queries_and_obeys_the_reading_options(run, tmp_path, transcription):
    data, queries, saved = tmp_path / "data.tsv", tmp_path / "q.tsv", tmp_path / "p.json"
    data.write_text("ID\tA\tB\tC\n1\tk ai\tk e\tk o\n2\tm ai\tm e\tm o\n3\tt ai\tt e\tt o\n")
    queries.write_text("ID\tA\tB\tC\n1\tai\t?\to\n")
    run("predict", data, "--save", saved, "--transcription", transcription)
    (found,) = json.loads(run("predict", queries, "--load", saved, "--drop-language", "C", "--json").stdout)[
        "predictions"
    ]
    assert found["cognates"] == [{"language": "A", "segments": ["ai"]}]


def test_a_language_without_gaps_is_reported(run, tmp_path):
    (data := tmp_path / "words.tsv").write_text("A\tB\npata\tfada\n")
    assert "no set lacks a word of B" in run("predict", data, "--language", "B").stderr
