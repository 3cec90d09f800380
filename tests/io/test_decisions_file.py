"""The decisions file: its format, its words when the source changes, and the commands that follow it."""

import json
import random
import unicodedata
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import etymon
from etymon.io.saved.decisions import SavedDecisions, save
from etymon.study import CorrectWord, FixAlignment, MarkDoubt, MarkLoan, MoveWord, Study, WordName
from family_helpers import read_rows

FIXTURE = Path(__file__).parents[1] / "fixtures/decisions-1.toml"
EXAMPLE = Path(str(files("etymon") / "data/uralic.tsv"))
HEAD = 'format = "etymon decisions"\nversion = 1\n'


def study_of(data, path):
    saved = etymon.read_decisions(path)
    return Study(etymon.read(data, layout=saved.layout), saved, resamples=0, jobs=1)


def test_version_1_is_read_and_written_as_it_was(tmp_path):
    study = study_of(EXAMPLE, FIXTURE)
    forms = {form.id: form for form in study.wordlist.forms}
    assert not study.lapsed and "Mari" not in study.wordlist.languages
    assert forms["Khanty-1"].sets[0].set == forms["Finnish-1"].sets[0].set
    assert forms["Komi-5"].sets[0].set == forms["Udmurt-5"].sets[0].set != forms["Finnish-5"].sets[0].set
    assert forms["Erzya-1"].segments == ("k", "ɑ", "l", "o")
    assert (forms["Hungarian-3"].donor, forms["Khanty-4"].doubt) == ("Mansi", "?")
    assert study.alignments.fixed.cells == {"Finnish-2": "k æ s i -", "Komi-2": "k - - - i"}
    assert (study.outgroup, study.clades) == (("Hungarian",), (("Finnish", "Komi"),))
    assert study.proto_forms == {"4": ("ś", "i", "l", "m", "æ")} and study.sound_names == {"ɕ": "ś"}
    assert study.branch_rules == {("Hungarian",): "# Grimm-like\np > f / # _\n"}
    etymon.write_decisions(study, tmp_path / "again.toml", layout=etymon.read_decisions(FIXTURE).layout)
    assert (tmp_path / "again.toml").read_text("utf-8") == FIXTURE.read_text("utf-8")


@pytest.mark.parametrize("glossed", [True, False])
def test_decisions_find_their_words_after_rows_are_inserted(glossed, tmp_path):
    rows = [line.split("\t") for line in EXAMPLE.read_text("utf-8").splitlines()[1:40]]
    header, *rows = [row[1 if glossed else 2 : 6] for row in rows]
    rng = random.Random(1)

    def numbered(rows):
        return etymon.read([["ID", *header], *([str(k), *row] for k, row in enumerate(rows, 1))], rows="sets")

    def facts(study):
        """What the decisions did, without ids or names of sets."""
        sets = {}
        for form in study.wordlist.forms:
            sets.setdefault(form.sets and form.sets[0].set, set()).add((form.language, form.segments, form.doubt))
        return {frozenset(words) for words in sets.values()}

    old = numbered(rows[::2])
    ids = rng.sample([form.id for form in old.forms], 6)
    decisions = [MoveWord(*ids[:2]), MarkLoan(ids[2]), MarkDoubt(ids[3]), CorrectWord(ids[4], "ta"), MoveWord(ids[4])]
    etymon.write_decisions(before := Study(old, decisions), tmp_path / "d.toml")
    after = Study(numbered(rows[::-1]), etymon.read_decisions(tmp_path / "d.toml"))
    assert not after.lapsed and facts(before) <= facts(after)
    assert not facts(before) <= facts(Study(after.source, decisions))  # the ids alone name other words


def wordlist(*rows, ids=True):
    table = [["ID", "DOCULECT", "CONCEPT", "FORM", "COGID"], *(row.split() for row in rows)]
    return etymon.read([row[not ids :] for row in table])


def test_a_decision_on_a_lost_word_is_reported_and_kept(tmp_path):
    six, spruce, other = "1 A six kuusi 1", "1 A spruce kuusi 2", "2 B six kuus 1"
    etymon.write_decisions(Study(wordlist(six, other), [MarkDoubt("1")]), path := tmp_path / "d.toml")
    study = Study(wordlist(spruce, other), etymon.read_decisions(path))
    assert [form.doubt for form in study.wordlist.forms] == ["", ""]
    assert study.notes == ("“Mark A kuusi ‘six’ as doubtful” does not apply: the data has no word A kuusi ‘six’.",)
    etymon.write_decisions(study.decide(MarkLoan("2")), path)
    restored = Study(wordlist(other, six), etymon.read_decisions(path)).wordlist.forms
    assert [(form.loan, form.doubt) for form in restored] == [(True, ""), (False, "?")]


@pytest.mark.parametrize("ids", [True, False])
def test_homonyms_are_told_apart_or_reported(ids):
    rows = ["1 A fly lent 1", "2 A fly lent 2", "3 B fly lend 1"]
    source = wordlist(*rows, ids=ids)
    decision = MarkDoubt(source.forms[1].id).named(source)
    shifted = Study(wordlist("1 B egg muna 3", "2 A fly lent 1", "3 A fly lent 2", ids=ids), [decision])
    assert [form.doubt for form in shifted.wordlist.forms] == ["", "", "?"]
    third = Study(wordlist("4 A fly lent 3", *rows, ids=ids), [decision])
    assert [form.id for form in third.wordlist.forms if form.doubt] == ["2"] * ids
    assert ids or "3 times, not 2" in third.notes[0]


@given(st.text(st.characters(codec="utf-8"), min_size=1))
def test_any_text_comes_back(tmp_path_factory, text):
    text = unicodedata.normalize("NFC", text)
    word = WordName(text, text, text, text, (1, 2))
    decisions = (MarkLoan(word, donor=text), MoveWord((word, 1), text), FixAlignment({word: text}))
    saved = SavedDecisions(decisions, etymon.Layout(columns={"a b": "skip", "3": "words"}))
    save(saved, path := tmp_path_factory.mktemp("saved") / "d.toml")
    assert etymon.read_decisions(path) == saved


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ID\tA\n1\tkala\n", "d.toml:1: the decisions cannot be read as TOML"),
        ('rows = "sets"', "this is no decisions file"),
        (HEAD.replace("1", "2") + "new = 1", "format version 2"),
        (HEAD + "[decisions]", "there is no key of a decisions file called 'decisions'"),
        (HEAD + '[decision]\ndo = "root"', "double brackets"),
        (HEAD + 'layout = {rows = "cognates"}', "no value of rows called 'cognates'"),
        (HEAD + '[[decision]]\ndo = "root"\n[[decision]]\ndo = "mve"', "d.toml:5: there is no decision called 'mve'"),
        (HEAD + '[options]\nsheat = "A"', "no option called 'sheat'"),
        (HEAD + '[options]\nprofiles = "a.tsv"', "write it like profiles = {Finnish"),
        (HEAD + '[options]\nprofile = "gone.tsv"', "gone.tsv"),
        (HEAD + '[[decision]]\ndo = "merge"\nword = "1"', "lacks 'other'"),
        (HEAD + '[[decision]]\ndo = "loan"\nword = "1"\nloan = "yes"', "cannot have loan='yes'"),
        (HEAD + '[[decision]]\ndo = "loan"\nword = {language = "A"}', "lacks its language or its spelling"),
        (HEAD + '[[decision]]\ndo = "loan"\nword = {id = 1}', "must be text"),
        (HEAD + '[[decision]]\ndo = "align"\nrows = [{id = "1"}]', "cannot have rows"),
    ],
)
def test_a_faulty_file_is_refused(text, message, run, tmp_path):
    (tmp_path / "d.toml").write_text(text)
    assert message in run("check", EXAMPLE, "--decisions", tmp_path / "d.toml", status=2).stderr


def test_the_commands_follow_the_decisions(run, tmp_path):
    study, given = study_of(EXAMPLE, FIXTURE), (EXAMPLE, "--decisions", FIXTURE, "--jobs", 1)
    assert json.loads(run("tree", *given, "--json").stdout)["newick"] == study.tree.newick()
    run("align", *given, "-o", tmp_path / "aligned.tsv")
    assert etymon.align(etymon.read(tmp_path / "aligned.tsv")).rows() == study.alignments.rows()
    run("convert", *given, "-o", tmp_path / "words.tsv")
    assert [form.id for form in etymon.read(tmp_path / "words.tsv").forms if form.loan] == ["Hungarian-3"]
    run("reconstruct", *given, "-o", tmp_path / "forms.tsv")
    forms = {row["COGID"]: row["TOKENS"] for row in read_rows(tmp_path / "forms.tsv")}
    assert forms == {form.set: " ".join(form.segments) for form in study.reconstruction.forms}
    assert forms["4"] == "ś i l m æ"
    three = [argument for name in ("Finnish", "Komi", "Erzya") for argument in ("--keep-language", name)]
    notes = run("analyze", *given, *three, "--resamples", 0, "-o", tmp_path / "results").stderr
    assert "“Mark Khanty sem ‘eye’ as doubtful” does not apply" in notes
    assert "k - - - i" in (tmp_path / "results/alignments.tsv").read_text("utf-8")


def test_the_commands_follow_the_saved_options_unless_they_are_given_others(run, tmp_path):
    fixture = FIXTURE.with_name("decisions-1-options.toml")
    (path := tmp_path / "d.toml").write_bytes(fixture.read_bytes())
    (tmp_path / "profiles").mkdir()
    letters = {*"".join(form.text for form in etymon.read(EXAMPLE).forms if form.language == "Komi")} - {" "}
    rows = "".join(f"{letter}\t{letter.replace('v', 'w')}\n" for letter in letters)
    (tmp_path / "profiles/komi.tsv").write_text(f"Grapheme\tIPA\n{rows}", "utf-8")
    (tmp_path / "groups.nwk").write_text("((Komi,Estonian)Odd,Mari);")

    def forms(*options):
        return json.loads(run("check", EXAMPLE, "--decisions", path, "--json", *options).stdout)["forms"]

    assert {form["language"] for form in forms()} == {"Finnish", "Estonian", "Komi", "Mari"}
    assert ["w", "ɑ"] in [form["segments"] for form in forms()]
    assert {form["language"] for form in forms("--keep-language", "Komi")} == {"Komi"}
    shown = run("reconstruct", EXAMPLE, "--decisions", path)
    assert "Finnish > Mari" in shown.stdout and "Proto-Odd (Estonian, Komi)" in shown.stdout
    assert 'ancestor = "Finnish"' in shown.stderr

    save(etymon.read_decisions(path), tmp_path / "again.toml")
    assert (tmp_path / "again.toml").read_text("utf-8") == fixture.read_text("utf-8")


def test_no_output_replaces_the_decisions(run, tmp_path):
    (path := tmp_path / "d.tsv").write_bytes(FIXTURE.read_bytes())
    assert "would replace an input" in run("doubts", EXAMPLE, "--decisions", path, "-o", path, status=2).stderr
