"""The parts of the page, and the files beside it."""

import csv
import json
import random
from pathlib import Path
from types import SimpleNamespace

import pytest

import etymon
from etymon.report.parts import PARTS


@pytest.fixture
def words(tmp_path, monkeypatch):
    """Three languages, of which one has f for p."""
    monkeypatch.chdir(tmp_path)
    dice = random.Random(1)
    roots = ["".join(dice.choice("ptkmns") + dice.choice("aiu") for _ in range(2)) for _ in range(60)]
    Path("words.tsv").write_text("A\tB\tC\n" + "".join(f"{w}\t{w}\t{w.replace('p', 'f')}\n" for w in roots))
    return "words.tsv"


def test_a_part_needs_only_the_results_that_it_names(words):
    study = etymon.Study(etymon.read(words))
    for name, part in PARTS.items():
        named = SimpleNamespace(provenance=study.provenance, **{need: getattr(study, need) for need in part.needs})
        assert json.dumps(part.make(named), allow_nan=False) == json.dumps(part.make(study)), name


def test_the_folder_has_the_history_and_its_rules_derive_the_words(run, words):
    run("analyze", words, "-o", "r", "--outgroup", "A")
    rows = csv.DictReader(Path("r/correspondences.tsv").read_text("utf-8").splitlines(), delimiter="\t")
    assert {row["proto-sound"]: (row["A"], row["C"]) for row in rows}["*p"] == ("p", "f")
    derived = etymon.derive(etymon.read_rules("r/changes/C.txt"), etymon.read(words), "A", "C")
    assert derived.right == derived.compared == 60


def test_an_earlier_runs_tree_is_kept_when_it_is_given_and_its_history_goes_when_there_is_none(run, words):
    run("analyze", words, "-o", "r")
    Path("r/tree.nwk").write_text(mine := "((A,C),B);")
    run("analyze", words, "-o", "r", "--tree", "r/tree.nwk")
    assert Path("r/tree.kept-1.nwk").read_text() == mine

    Path("apart.tsv").write_text("DOCULECT\tCONCEPT\tTOKENS\nA\tfish\tk a l a\nB\tfish\tm u\n")
    run("analyze", "apart.tsv", "-o", "r")
    assert not Path("r/proto-forms.tsv").exists() and not list(Path("r/changes").glob("*.txt"))
