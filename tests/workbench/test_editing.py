"""Edits, undo, other tabs and other programs, against a fresh study of what is on the disk."""

import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import etymon
from etymon.report.parts import PARTS
from workbench_helpers import LANGUAGES, Client, write_sheet

OPTIONS = {"resamples": 3, "jobs": 1}


@pytest.fixture
def sheet(tmp_path):
    return write_sheet(tmp_path / "sheet.tsv", 20)


@pytest.fixture
def workbench(sheet):
    with etymon.Workbench(sheet, rows="sets", **OPTIONS) as workbench:
        yield workbench


@pytest.fixture
def client(workbench):
    (client := Client(workbench.address)).until(lambda parts: "words" in parts)
    return client


def saved(workbench):
    return list(map(str, etymon.read_decisions(workbench.decisions)))


def save_at_once(path, text):
    """The workbench would count a half-written file as a change of its own."""
    path.with_suffix(".new").write_text(text, "utf-8")
    path.with_suffix(".new").replace(path)


def random_edit(parts, rng):
    sets = [members for name, _, members in parts["words"]["sets"] if name]
    own, other = rng.sample(sets, 2)
    word, languages = rng.choice(own)[0], rng.sample(LANGUAGES, 2)
    width = max(len(text.split()) for _, _, text, *_ in own)
    rows = [{"id": name, "row": " ".join([*text.split(), *"-" * width][:width])} for name, _, text, *_ in own]
    decisions = [
        {"do": "move", "word": word, "beside": other[0][0]},
        {"do": "split", "words": [word]},
        {"do": "merge", "word": word, "other": other[0][0]},
        {"do": "correct", "word": word, "segments": "t a\u0301 k"},
        {"do": "align", "rows": rows},
        {"do": "loan", "word": word, "donor": '"Old"\nNorse\x1b'},
        {"do": "doubt", "word": word},
        {"do": "proto-form", "word": word, "segments": "kaka"},
        {"do": "rename", "sound": rng.choice("kts"), "name": rng.choice(["q", "k₂"])},
        {"do": "rules", "languages": languages[:1], "rules": "k > h / # _\n"},
        {"do": "clade", "languages": languages},
        {"do": "root", "languages": languages[:1]},
    ]
    others = [
        {"undo": 1},
        {"undo": 1},
        {"redo": 1},
        {"withdraw": 1},
        {"layout": {"rows": "sets", "columns": {"Mari": "skip"}}},
    ]
    return rng.choice([*({"decide": [decision]} for decision in decisions), *others])


@pytest.mark.parametrize("seed", range(2))
def test_after_any_edits_the_page_has_the_results_of_a_fresh_run(workbench, client, sheet, seed):
    rng = random.Random(seed)
    for step in range(1, 31):
        client.edit(None, **random_edit(client.until(lambda parts: "words" in parts), rng))
        if rng.random() < 0.2:  # the other edits cut the work short
            client.until(lambda parts: "tree" not in parts["work"]["stale"])
        if step % 15 == 0:
            parts, file = client.finished(), etymon.read_decisions(workbench.decisions)
            fresh = etymon.Study(etymon.read(sheet, layout=file.layout), file, **OPTIONS)
            assert not parts["work"]["problems"] and len(file.decisions) > 3
            for name, part in PARTS.items():
                assert parts.get(name) == json.loads(json.dumps(part.make(fresh))), name


def test_undo_and_redo_reach_the_file_and_outlast_a_restart(workbench, client, sheet):
    client.decide("doubt", word="Finnish-fish")
    client.decide("loan", word="Komi-eye")
    both = saved(workbench)
    assert both == ["Mark Finnish kɑlɑ ‘fish’ as doubtful", "Mark Komi ɕin ‘eye’ as a loan"]
    for action, left in [
        ({"withdraw": 0}, both[1:]),
        ({"undo": 1}, both),
        ({"undo": 1}, both[:1]),
        ({"redo": 1}, both),
    ]:
        client.edit(**action)
        assert saved(workbench) == left == client.decisions()
    with etymon.Workbench(sheet, **OPTIONS) as again:
        Client(again.address).edit(undo=1)
        assert saved(again) == both[:1]
    assert {path.name for path in sheet.parent.iterdir()} == {"sheet.tsv", "sheet.tsv.decisions.toml"}


@pytest.mark.parametrize("servers", [1, 2])
def test_of_edits_made_on_one_state_only_one_is_taken(workbench, client, sheet, servers):
    def mark(language):
        body = {"revision": 1, "decide": [{"do": "doubt", "word": f"{language}-hand"}]}
        return clients[LANGUAGES.index(language) % servers].request("/edit", body)[0]

    with etymon.Workbench(sheet, rows="sets", **OPTIONS) as other, ThreadPoolExecutor(5) as pool:
        clients = [client, Client(other.address)]
        clients[1].until(lambda parts: "words" in parts)
        statuses = list(pool.map(mark, LANGUAGES))
        assert sorted(statuses) == [200, 409, 409, 409, 409]
        assert [text.split()[1] for text in saved(workbench)] == [LANGUAGES[statuses.index(200)]]
        assert clients[1].decisions(1) == saved(workbench)


def test_an_edit_that_cannot_be_written_is_not_shown(workbench, client, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    client.decide("doubt", word="Finnish-fish")
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        assert "No space left" in client.decide("loan", 400, word="Komi-eye")
        assert "No space left" in client.edit(400, undo=1)
    client.decide("doubt", word="Erzya-fish")
    assert saved(workbench) == client.decisions()
    assert [text.split()[1] for text in saved(workbench)] == ["Finnish", "Erzya"]


def test_the_page_follows_the_source_and_reports_what_no_longer_applies(workbench, client, sheet):
    client.decide("doubt", word="Finnish-fish")
    client.decide("loan", word="Komi-eye")
    longer = write_sheet(sheet.with_name("longer.tsv"), 20, [["fish", *["fisk"] * 6]])
    save_at_once(sheet, longer.read_text("utf-8").replace("ɕin", "sin"))
    parts = client.until(lambda parts: "decisions" in parts and parts["decisions"]["list"][1][2])
    assert [why for _, _, why in parts["decisions"]["list"]] == [
        "",
        "This does not apply: the data has no word Komi ɕin ‘eye’.",
    ]
    words = [word for _, _, members in parts["words"]["sets"] for word in members]
    assert [word[2] for word in words if word[3:] and word[3].get("doubt")] == ["k ɑ l ɑ"]
    client.decide("doubt", word="Erzya-hand")
    assert len(saved(workbench)) == 3


def test_a_file_edited_by_hand_is_followed_and_never_lost(workbench, client):
    client.decide("doubt", word="Finnish-fish")
    text = workbench.decisions.read_text("utf-8") + '\n# My own remark\n[[decision]]\ndo = "root"\nlanguages = ["Komi"'
    save_at_once(workbench.decisions, text)
    assert "cannot be read as TOML" in client.decide("doubt", 409, word="Erzya-fish")
    assert workbench.decisions.read_text("utf-8") == text
    save_at_once(workbench.decisions, text + "]\n")
    client.decisions(2)
    client.decide("doubt", word="Erzya-fish")
    assert saved(workbench)[1] == "Root the tree between Komi and the rest"
    assert "My own remark" in next(workbench.decisions.parent.glob("*.kept-1.toml")).read_text("utf-8")


def test_a_sheet_that_is_refused_can_be_corrected(tmp_path):
    sheet = tmp_path / "words.tsv"
    sheet.write_text("ID\tDOCULECT\tCONCEPT\tFORM\n1\tA\tfish\tkala\n1\tB\tfish\tkal\n")
    with etymon.Workbench(sheet, **OPTIONS) as workbench:
        parts = (client := Client(workbench.address)).finished()
        assert "words.tsv:3" in parts["sheet"]["error"] and parts["sheet"]["rows"][1] == [2, ["1", "A", "fish", "kala"]]
        client.decide("doubt", 409, word="1")
        client.edit(layout={"columns": {"ID": "skip"}})
        parts = client.until(lambda parts: "words" in parts)
        assert parts["sheet"]["columns"] == [
            ["ID", "skip"],
            ["DOCULECT", "language"],
            ["CONCEPT", "concept"],
            ["FORM", "form"],
        ]
        assert parts["words"]["languages"] == ["A", "B"]


def test_the_options_outlast_a_restart_and_every_undo(sheet, tmp_path):
    (tree := tmp_path / "groups.nwk").write_text("(({},{}),{});".format(*LANGUAGES))
    with etymon.Workbench(sheet, rows="sets", drop_languages=LANGUAGES[-1:], tree=tree, **OPTIONS) as workbench:
        (client := Client(workbench.address)).until(lambda parts: "words" in parts)
        client.edit(undo=True)
    assert 'tree = "groups.nwk"' in workbench.decisions.read_text("utf-8")
    with etymon.Workbench(sheet, **OPTIONS) as workbench:
        parts = Client(workbench.address).until(lambda parts: "words" in parts)
    assert LANGUAGES[0] in parts["words"]["languages"] and LANGUAGES[-1] not in parts["words"]["languages"]


def test_a_result_that_fails_is_reported_and_the_others_come(tmp_path):
    sheet = tmp_path / "words.tsv"
    sheet.write_text("ID\tDOCULECT\tTOKENS\tCOGID\tALIGNMENT\tFIXED\n1\tA\tk a\t1\tk o\t1\n2\tB\tk a\t1\t\t\n")
    with etymon.Workbench(sheet, **OPTIONS) as workbench:
        parts = Client(workbench.address).finished()
        assert "does not spell" in parts["work"]["problems"][0] and "words" in parts and "alignments" not in parts


def test_what_followed_from_rules_is_what_derive_counts(tmp_path):
    rng = random.Random(1)
    words = sorted({"".join(rng.choice(sounds) for sounds in ("ptkmnls", "aiu") * 2) for _ in range(60)})
    rows = [["ID", "*Old", "A", "B"], *([str(k), f"*{w}", w.replace("p", "f"), w] for k, w in enumerate(words, 1))]
    (sheet := tmp_path / "sets.tsv").write_text("".join("\t".join(row) + "\n" for row in rows))
    initial, medial = sum("p" in word for word in words), sum("p" in word[1:] for word in words)
    assert 1 < medial < initial
    with etymon.Workbench(sheet, ancestor="*Old", **OPTIONS) as workbench:
        (client := Client(workbench.address)).finished()
        client.decide("rules", languages=["A"], rules="p > f / # _\n")
        said = f"In the whole family, {medial} fewer words derive all the way from the proto-form"
        assert said in client.finished()["followed"]["lines"]
        client.decide("rules", languages=["A"], rules="p > f\np > f / # _\n")
        said = f"A: {medial} more words derive; rule 2 (p > f / # _) is no longer needed; rule 1 (p > f) is new"
        assert client.finished()["followed"]["lines"][0] == said
        client.decide("correct", word="A-1", segments="tata")
        right = words[0].replace("p", "f")
        assert client.finished()["followed"]["lines"][:2] == [
            f"By the rules so far, *{words[0]} gives A {right}, not tata",
            "A: 1 fewer word derives",
        ]


def test_an_answer_settles_its_question(tmp_path):
    with etymon.Workbench(write_sheet(tmp_path / "sheet.tsv", 60), rows="meanings", **OPTIONS) as workbench:
        parts = (client := Client(workbench.address)).finished()
        found = etymon.find_cognates(etymon.read(tmp_path / "sheet.tsv", rows="meanings"))
        unsure = {row["id"]: round(row["confidence"], 4) for row in found.rows() if row["confidence"] < 0.8}
        assert {one["word"]: one["sure"] for one in parts["unsure sets"]} == unsure
        word, form, group = (parts[f"unsure {name}"][0] for name in ("sets", "forms", "groups"))
        members = {name: words for name, _, words in parts["words"]["sets"]}
        client.decide("proto-form", word=members[form["set"]][0][0], segments=form["sounds"])
        client.decide("clade", languages=group["languages"])
        client.decide("doubt", word=word["word"])
        assert client.parts["decisions"]["settled"] == sorted(one["key"] for one in (word, form, group))
