import json

import pytest

import etymon
import twins
from etymon.models.training import ModelOptions, Trainer


@pytest.fixture(scope="module")
def uralic():
    return etymon.read_example()


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "words.tsv"
    path.write_text("ID\tNorth\tSouth\tFar\n1\tkala\tkal\t-\n2\tkalma\tkalm\t-\n3\t-\t-\tmuna\n", "utf-8")
    return path


def test_the_result_describes_its_alignments(uralic):
    found = etymon.fit(uralic, "Finnish", "Estonian")
    for pair in found.alignments:
        assert tuple(s for s in pair.source if s != "-") == pair.source_word.segments
        assert tuple(s for s in pair.target if s != "-") == pair.target_word.segments
        assert pair.source_word.set == pair.target_word.set
    events = [(entry.source, entry.target) for entry in found.correspondences for _ in range(entry.columns)]
    sizes = (len({event[side] for event in events} - {"-"}) for side in (0, 1))
    events += [("-", "-")] * len(found.alignments)
    assert found.bits == pytest.approx(twins.symbol_bits(events, *sizes, "kinds", "prequential", gap="-"))
    assert sum(found.parts.values()) == pytest.approx(found.bits)


def test_a_seed_gives_one_result(uralic):
    first, second = (etymon.fit(uralic, "Finnish", "Hungarian", search="greedy", seed=5) for _ in range(2))
    assert first.alignments == second.alignments
    assert first.bits != etymon.fit(uralic, "Finnish", "Hungarian", search="greedy", seed=6).bits


def test_the_command_prints_json_or_a_table(run, table):
    found = json.loads(run("fit", table, "North", "South", "--json").stdout)
    assert found["alignments"] == [[list("kala"), list("kal-")], [list("kalma"), list("kalm-")]]
    assert "k a l -" in run("fit", table, "North", "South").stdout


def test_an_unknown_language_names_the_nearest(uralic):
    with pytest.raises(etymon.InputError, match="no language 'finish'; the nearest are 'Finnish'"):
        etymon.fit(uralic, "finish", "Estonian")


def test_a_pair_with_nothing_in_common_is_refused(run, table):
    assert "North and Far share no cognate set" in run("fit", table, "North", "Far", status=2).stderr


def test_the_output_may_not_replace_the_input(run, table):
    before = table.read_bytes()
    assert "would replace an input" in run("fit", table, "North", "South", "-o", table, status=2).stderr
    assert table.read_bytes() == before


def test_ncd_is_the_same_on_any_number_of_threads(uralic):
    one, three = (etymon.measure_distances(uralic, measure="ncd", jobs=jobs) for jobs in (1, 3))
    assert one.values.tolist() == three.values.tolist()
    assert one["Finnish", "Estonian"] < one["Finnish", "Hungarian"]


def test_the_context_model_states_a_law_and_keeps_the_alignments_unshifted(run, tmp_path):
    vowels = {"i": "k", "e": "k", "o": "h", "u": "h"}
    words = [(f"k{v}{c}{w}", f"{k}{v}{c}") for v, k in vowels.items() for c in "lmnrstp" for w in "aie"]
    path = tmp_path / "words.tsv"
    path.write_text("ID\tA\tB\n" + "".join(f"{k}\t{a}\t{b}\n" for k, (a, b) in enumerate(words)), "utf-8")
    found = etymon.fit(etymon.read(path), "A", "B", model="context")
    assert ["".join(pair.target) for pair in found.alignments] == [f"{b}-" for _, b in words]
    assert found.model.impute_all(["kusa", "kisa"]) == [tuple("hus"), tuple("kis")]
    (tree,) = (
        tree for tree in found.model.trees if (tree.level, tree.feature, tree.asks) == ("target", "manner", True)
    )
    assert [row["outcomes"] for row in tree.rows() if "fricative" in row["outcomes"]] == ["fricative 42"]
    shown = run("fit", path, "A", "B", "--model", "context", "--plot", tmp_path / "trees.svg").stdout
    assert str(tree) in shown
    assert "<svg" in (tmp_path / "trees.svg").read_text("utf-8")


@pytest.mark.parametrize("languages", [("Erzya", "Estonian"), ("Estonian", "Mari")])
def test_distant_words_do_not_slide_apart_in_the_context_model(uralic, languages):
    def unpaired(model):
        pairs = etymon.fit(uralic, *languages, model=model).alignments
        kinds = (
            "".join("i" if s == "-" else "d" if t == "-" else "m" for s, t in zip(*p[:2], strict=True)) for p in pairs
        )
        return [path.count("di") + path.count("id") for path in kinds]

    assert all(new <= old for new, old in zip(unpaired("context"), unpaired("kinds"), strict=True))


def test_the_context_models_ncd_is_asymmetric(uralic):
    trainer, a, b = Trainer(uralic, ModelOptions(model="context")), *map(uralic.language_id, ("Finnish", "Estonian"))
    assert not trainer.symmetric
    assert trainer.ncd(a, b) != trainer.ncd(b, a)
    assert trainer.ncd(a, a) == pytest.approx(0, abs=1e-9)
    assert trainer.ncd(a, b) < trainer.ncd(a, uralic.language_id("Hungarian"))
