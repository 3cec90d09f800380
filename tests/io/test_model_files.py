import json
import math
from pathlib import Path

import pytest

import etymon
from etymon.io.saved.model_files import write_model_file

FIXTURE = Path(__file__).parents[1] / "fixtures" / "pair-model-1.json"
WORDS = [("kala", "kala"), ("jalka", "jalk"), ("ʘaʃa", "q a")]


@pytest.fixture(scope="module")
def uralic():
    return etymon.read_example()


@pytest.mark.parametrize("model", ["baseline", "codebook", "kinds", "context"])
@pytest.mark.parametrize(("code", "contexts"), [("prequential", "full"), ("nml", "thesis")])
def test_a_loaded_model_has_the_same_costs(uralic, tmp_path, model, code, contexts):
    fitted = etymon.fit(uralic, "Finnish", "Estonian", model=model, code=code, contexts=contexts).model
    etymon.save_model(fitted, tmp_path / "a.json")
    loaded = etymon.load_model(tmp_path / "a.json")
    assert (loaded.bits, loaded.options, loaded.trees) == (fitted.bits, fitted.options, fitted.trees)
    assert loaded.align_all(WORDS) == fitted.align_all(WORDS)
    assert loaded.impute("silmä") == fitted.impute("silmä")
    etymon.save_model(loaded, tmp_path / "b.json")
    assert (tmp_path / "a.json").read_bytes() == (tmp_path / "b.json").read_bytes()


def test_the_first_version_of_the_format_loads():
    model = etymon.load_model(FIXTURE)
    assert model.bits == pytest.approx(json.loads(FIXTURE.read_bytes())["content"]["bits"])
    assert any(tree.asks for tree in model.trees)
    assert model.align("silmæ", "silm").target == tuple("silm-")


def test_an_unseen_sound_is_read_as_the_nearest_at_a_price(uralic):
    found = etymon.fit(uralic, "Finnish", "Estonian", model="context")
    plain, unseen = found.model.align("kivi", "kivi"), found.model.align(["kʰ", "i", "v", "i"], "kivi")
    assert (unseen.source, unseen.stand_ins) == (("kʰ", "i", "v", "i"), ({"kʰ": "k"}, {}))
    assert found.model.align("kala", "kivi").stand_ins[0]["a"] in "æɑ"
    tokens = sum(len(pair.source_word.segments) for pair in found.alignments)
    assert unseen.bits == pytest.approx(plain.bits + math.log2(tokens + 1))


@pytest.mark.parametrize("word", ["", ["k", "-"], ["a"] * 101])
def test_a_word_that_is_none_is_refused(word):
    with pytest.raises(etymon.InputError, match="segment"):
        etymon.load_model(FIXTURE).align(word, "kala")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[: len(text) // 2], "damaged: it is not whole JSON"),
        (lambda text: text.replace("Finnish", "Finish"), "damaged: its checksum"),
        (lambda text: text.replace('"version":1', '"version":2'), "format version 2.*upgrade"),
        (lambda text: text.replace("pair model", "predictor"), "holds a 'predictor'"),
        (lambda text: "ID\tA\n", "not a saved model"),
        (lambda text: "[]", "not a saved model"),
    ],
)
def test_a_damaged_newer_or_foreign_file_is_refused(tmp_path, change, message):
    (tmp_path / "m.json").write_text(change(FIXTURE.read_text("utf-8")), "utf-8")
    with pytest.raises(etymon.InputError, match=message):
        etymon.load_model(tmp_path / "m.json")


@pytest.mark.parametrize("wrong", [None, 7, [], [[[10**12], [0]]], [[[3000], [0]]]])
def test_wrong_content_under_a_right_checksum_is_refused(tmp_path, wrong):
    content = json.loads(FIXTURE.read_bytes())["content"]
    for part in content:
        write_model_file(tmp_path / "m.json", "pair model", 1, content | {part: wrong})
        with pytest.raises(etymon.InputError, match="damaged"):
            etymon.load_model(tmp_path / "m.json")


def test_the_command_saves_but_not_over_another_file_of_the_run(run, tmp_path):
    table, model = tmp_path / "words.txt", tmp_path / "m.model"
    table.write_text("ID\tNorth\tSouth\n1\tkala\tkal\n2\tkalma\tkalm\n", "utf-8")
    printed = json.loads(run("fit", table, "North", "South", "--save", model, "--json").stdout)
    assert etymon.load_model(model).bits == printed["bits"]
    assert "replace an input" in run("fit", table, "North", "South", "--save", table, status=2).stderr
    both = tmp_path / "both.txt"
    assert "two outputs" in run("fit", table, "North", "South", "--save", both, "-o", both, status=2).stderr
