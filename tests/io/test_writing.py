"""Writing wordlists and tables: all reads back the same, and other programs accept it."""

import csv
import shutil
from collections import Counter
from pathlib import Path

import pycldf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

import etymon
from etymon import Form, InputError, Membership, Wordlist

INPUTS = Path(__file__).parents[1] / "data" / "inputs"
READABLE = [
    p
    for p in sorted(INPUTS.glob("*_*"))
    if p.name not in ("wide_not_utf8.tsv", "cldf_dangling_form_id", "class_matrix.csv")
]
NAMES = st.text("abÕõ=+-@#'\",;%:_ 1", min_size=1, max_size=5).map(lambda name: " ".join(name.split())).filter(bool)
SOUNDS = st.lists(st.sampled_from(["k", "a", "tʃʰ", "aː", "i̮", "⁵⁵", "a.i", "t'", "ä"]), min_size=1, max_size=4)


@st.composite
def wordlists(draw, partial):
    languages, sets, concepts = (draw(st.lists(NAMES, min_size=1, max_size=3, unique=True)) for _ in range(3))
    sets = [name for name in sets if name != "-"] or ["1"]
    concepts = concepts if draw(st.booleans()) else [""]
    forms = []
    for number in range(draw(st.integers(1, 6))):
        first = ["m", "a", *draw(SOUNDS)]
        segments = (*first, "+", *draw(SOUNDS)) if draw(st.booleans()) else tuple(first)
        spans = [[(0, len(segments))], []]
        if partial:
            spans += [[(1, 3)], [(0, len(first)), (len(first) + 1, len(segments))][: 1 + ("+" in segments)]]
        memberships = tuple(Membership(draw(st.sampled_from(sets)), *span) for span in draw(st.sampled_from(spans)))
        concept = concepts[sets.index(memberships[0].set) % len(concepts)] if memberships else concepts[0]
        name = f"w {number}" if len(languages) == 2 else str(number + 1)
        doubt, loan = draw(st.sampled_from(["", "?", "?a"])), partial and not memberships and draw(st.booleans())
        forms.append(Form(name, draw(st.sampled_from(languages)), segments, memberships, concept, "", doubt, loan))
    return Wordlist(tuple(languages), tuple(forms))


@settings(max_examples=25)
@given(wordlist=wordlists(partial=True))
@pytest.mark.parametrize(("format", "name"), [("lingpy", "a.tsv"), ("lingpy", "a.csv"), ("cldf", "a")])
def test_long_formats_read_back_the_same(tmp_path_factory, format, name, wordlist):
    path = tmp_path_factory.mktemp("out") / name
    assert etymon.write_wordlist(wordlist, path, format=format) == []
    assert [form[:9] for form in etymon.read(path).forms] == [form[:9] for form in wordlist.forms]


@settings(max_examples=25)
@given(wordlist=wordlists(partial=False))
@pytest.mark.parametrize("name", ["a.tsv", "a.csv", "a.xlsx"])
def test_wide_tables_read_back_the_same(tmp_path_factory, name, wordlist):
    path = tmp_path_factory.mktemp("out") / name
    if any(name.replace(" ", "").strip("_-") == "#" for name in wordlist.languages):
        with pytest.raises(InputError, match="would not read back"):
            etymon.write_wordlist(wordlist, path, format="wide")
        return
    assert etymon.write_wordlist(wordlist, path, format="wide") == []
    again = etymon.read(path)
    assert again.languages == wordlist.languages
    assert Counter(form[1:8] for form in again.forms) == Counter(form[1:8] for form in wordlist.forms)


@pytest.mark.parametrize("source", READABLE, ids=lambda path: path.name)
def test_convert_keeps_each_labelled_file(run, tmp_path, source):
    wordlist = etymon.read(source)
    for name in ("out.tsv", "out.xlsx", "cldf"):
        run("convert", source, "-o", tmp_path / name)
        again = etymon.read(tmp_path / name)
        assert [form[:9] for form in again.forms] == [form[:9] for form in wordlist.forms]
        assert again.set_glosses == wordlist.set_glosses
    assert pycldf.Dataset.from_metadata(tmp_path / "cldf" / "Wordlist-metadata.json").validate()


def test_a_wide_table_says_what_it_cannot_hold(run, tmp_path):
    result = run("convert", INPUTS / "lingpy_cogid_zero_negative.tsv", "--to", "wide", "-o", tmp_path / "out.tsv")
    assert "1 of the words lose their mark as a loan" in result.stderr


def test_added_columns_keep_the_source(tmp_path):
    rows = [
        "ID\tLanguage\tCONCEPT\tTOKENS\tCOGID\tNOTE",
        '7\tA\tx\tp á/a\t3\t"so',
        "8\tB\tx\t\t0\tnone",
        "2\tB\tx\tf\t-3\t",
    ]
    (tmp_path / "in.tsv").write_text("\n".join(rows), "utf-8")
    wordlist = etymon.read(tmp_path / "in.tsv")
    etymon.write_wordlist(wordlist, tmp_path / "out.tsv", columns={"ALIGNMENT": ["p - a", "f"]})
    added = ["ALIGNMENT", "p - á/a", "", "f"]
    assert (tmp_path / "out.tsv").read_text("utf-8").splitlines() == [
        f"{a}\t{b}" for a, b in zip(rows, added, strict=True)
    ]
    with pytest.raises(InputError, match="1 values for 2 forms"):
        etymon.write_wordlist(wordlist, tmp_path / "out.tsv", columns={"COGID": [1]})


def test_new_cognate_ids_are_the_ones_read_back(tmp_path):
    for source in ("lingpy_partial_cognates.tsv", "lingpy_ids_local_to_concept.tsv"):
        wordlist = etymon.read(INPUTS / source)
        numbers = range(11, 11 + len(wordlist.forms))
        etymon.write_wordlist(wordlist, tmp_path / "out.tsv", columns={"COGID": numbers})
        assert [int(form.sets[0].set) for form in etymon.read(tmp_path / "out.tsv").forms] == list(numbers)


@pytest.mark.parametrize(
    ("ids", "numbers"),
    [("fin-1 hun-1", "1 2"), ("x 7 0", "8 7 9"), ("7 007 -1", "7 8 9"), ("9 007 3", "9 007 3"), ("0 1", "2 1")],
)
def test_a_numeric_id_comes_first_with_any_other_beside_it(tmp_path, ids, numbers):
    rows = [[f"L{k}", name, "fish", "k a"] for k, name in enumerate(ids.split())]
    etymon.write_wordlist(etymon.read([["DOCULECT", "ID", "CONCEPT", "TOKENS"], *rows]), out := tmp_path / "out.tsv")
    first, second, *_ = zip(*(line.split("\t") for line in out.read_text("utf-8").splitlines()), strict=True)
    assert first == ("ID", *numbers.split())
    assert ids == numbers or second == ("ORIGINAL_ID", *ids.split())
    assert [form.id for form in etymon.read(out).forms] == (ids if ids != "0 1" else numbers).split()


def test_answers_fill_the_table_as_it_was(tmp_path):
    queries = etymon.read(INPUTS / "wide_sigtyp_test.tsv")
    etymon.write_wordlist(queries, tmp_path / "out.tsv", answers=dict.fromkeys(queries.unknown, ("x", "a")))
    assert (tmp_path / "out.tsv").read_text("utf-8") == queries.files[0].read_text("utf-8").replace("?", "x a")


def test_no_cell_is_a_formula(tmp_path):
    texts = ["=1+1", "- k a", "+x", "@SUM(A1)", "-", "kala"]
    rows = [{"=name": text, "bits": -1.5} for text in texts]
    etymon.write_rows(rows, tmp_path / "out.csv")
    written = list(csv.reader((tmp_path / "out.csv").read_text("utf-8").splitlines()))
    assert [row[0] for row in written] == ["'=name", "'=1+1", " - k a", "'+x", "'@SUM(A1)", "-", "kala"]
    assert written[1][1] == "-1.5"
    etymon.write_rows(rows, tmp_path / "out.xlsx")
    cells = CalamineWorkbook.from_path(tmp_path / "out.xlsx").get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert cells == [["=name", "bits"], *([text, -1.5] for text in texts)]


def test_no_input_is_replaced(run, tmp_path):
    folder = shutil.copytree(INPUTS / "cldf_slice_of_segments", tmp_path / "set")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    for output in (folder, folder / "cognates.csv"):
        assert "would replace an input" in run("convert", folder, "-o", output, status=2).stderr
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
