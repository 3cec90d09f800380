"""The user's alignments, marks and other columns, through every command that writes a wordlist."""

import csv
import re
from pathlib import Path

import pycldf
import pytest
from python_calamine import CalamineWorkbook

import etymon

ALIGNED = """ID|DOCULECT|CONCEPT|TOKENS|COGID|ALIGNMENT|FIXED|PATTERNS|My note
1|A|fish|k a l a|1|( k ) a l a -|1|1 2 3 4 5|seen
2|B|fish|k a l a|1|( k ) a l - a|1|1 2 3 4 5|
3|A|eye|m a t a|2|m a t a - -||6 7 8 9 10 11|
4|B|eye|m a t a|2|- - m a t a||6 7 8 9 10 11|
5|C|eye|m a t o|0||||"""


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def source(text):
    Path("in.tsv").write_text(text.replace("|", "\t").replace("¦", "|") + "\n", "utf-8")
    return "in.tsv"


def columns(path):
    """As LingPy reads them: no quoting, and stripped cells."""
    lines = (line.split("\t") for line in Path(path).read_text("utf-8").splitlines() if not line.startswith("#"))
    return {name: [cell.strip() for cell in cells] for name, *cells in zip(*lines, strict=True)}


def test_alignments_that_differ_are_kept_with_their_patterns_and_only_once(run):
    before = columns(source(ALIGNED))
    run("align", "in.tsv", "-o", "1.tsv")
    after = columns("1.tsv")
    assert (after["SOURCE_ALIGNMENT"], after["SOURCE_PATTERNS"]) == (before["ALIGNMENT"], before["PATTERNS"])
    assert after["ALIGNMENT"] == [*before["ALIGNMENT"][:2], "m a t a", "m a t a", "m a t o"] and "PATTERNS" not in after
    run("align", "1.tsv", "-o", "2.tsv")
    assert Path("2.tsv").read_bytes() == Path("1.tsv").read_bytes()
    run("align", "2.tsv", "--realign", "-o", "3.tsv")
    last = columns("3.tsv")
    assert (last["SOURCE_ALIGNMENT"], last["SOURCE_ALIGNMENT_2"]) == (before["ALIGNMENT"], after["ALIGNMENT"])
    assert last["SOURCE_FIXED"] == before["FIXED"] and "FIXED" not in last


def test_patterns_stay_while_their_alignments_do(run):
    before = columns(source("\n".join(ALIGNED.splitlines()[:3])))
    run("align", "in.tsv", "-o", "out.tsv")
    assert columns("out.tsv").keys() - before.keys() == {"CONFIDENCE"}


@pytest.mark.parametrize("output", ["out.tsv", "out.csv", "out.xlsx", "cldf"])
@pytest.mark.parametrize("command", ["convert", "align", "cognates", "cognates --keep", "cognates --partial"])
def test_fixed_rows_survive(run, command, output):
    before = columns(source(ALIGNED))
    run(*command.split(), "in.tsv", "-o", "out.tsv" if output == "cldf" else output)
    if output == "cldf":
        run("convert", "out.tsv", "-o", output)
    assert "kept 2 fixed" in run("align", output, "-o", "last.tsv").stderr
    after = columns("last.tsv")
    assert after["ALIGNMENT"][:2] == before["ALIGNMENT"][:2] and before["My note"] in after.values()
    assert before["ALIGNMENT"] in after.values()


def test_fixed_rows_of_two_sets_that_are_joined_are_not_refused_later(run):
    rows = ["ID|DOCULECT|CONCEPT|TOKENS|COGID|ALIGNMENT|FIXED"]
    rows += [f"{k}|L{k}|fish|k a l a|{1 + k // 3}|k a l a{' -' * (k // 3)}|yes" for k in (1, 2, 3)]
    assert "1 fixed rows" in run("cognates", source("\n".join(rows)), "-o", "out.tsv").stderr
    found = columns("out.tsv")
    assert (found["FIXED"], found["SOURCE_FIXED"]) == (["yes", "yes", ""], ["yes"] * 3)
    assert found["SOURCE_ALIGNMENT"][2] == "k a l a -" and "kept 2 fixed" in run("align", "out.tsv").stderr


def test_cldf_has_the_alignments_where_the_standard_puts_them_and_the_other_columns(run):
    before = columns(source(ALIGNED.replace("PATTERNS", "Source").replace("My note", "Прим. (1)")))
    run("convert", "in.tsv", "-o", "cldf")
    dataset = pycldf.Dataset.from_metadata("cldf/Wordlist-metadata.json")
    assert dataset.validate()
    assert [" ".join(row["Alignment"]) for row in dataset["CognateTable"]] == before["ALIGNMENT"][:4]
    first = next(iter(dataset["FormTable"]))
    assert (first["FIXED"], first["Source"], first["Прим_1"]) == ("1", "1 2 3 4 5", "seen")


def test_cldf_has_an_alignment_for_each_morpheme(run):
    rows = "DOCULECT|CONCEPT|TOKENS|COGIDS|ALIGNMENT\nA|x|m a + t i|1 2|( m ) a - + - t i\nB|x|m a n|1|( m ) a n"
    run("convert", source(rows), "-o", "cldf")
    dataset = pycldf.Dataset.from_metadata("cldf/Wordlist-metadata.json")
    assert [" ".join(row["Alignment"]) for row in dataset["CognateTable"]][:2] == ["m a -", "- t i"]
    run("convert", "cldf", "-o", "back.tsv")
    assert columns("back.tsv")["ALIGNMENT"] == columns("in.tsv")["ALIGNMENT"]
    for path in map(Path, ("cldf/forms.csv", "cldf/Wordlist-metadata.json")):  # leave the cognate table's alone
        path.write_text(path.read_text("utf-8").replace("ALIGNMENT", "OTHER"), "utf-8")
    run("convert", "cldf", "-o", "back.tsv")
    assert columns("back.tsv")["ALIGNMENT"] == ["m a - + - t i", "( m ) a n"]


@pytest.mark.parametrize("output", ["out.tsv", "out.xlsx", "cldf"])
def test_donors_and_families_read_back(run, output):
    rows = "DOCULECT|FAMILY|CONCEPT|TOKENS|COGID|LOAN\nA|Uralic|tea|tʃ a j|4|Russian\nB|Turkic|tea|tʃ a|4|"
    run("convert", source(rows), "-o", output)
    again = etymon.read(output)
    assert [(form.loan, form.donor) for form in again.forms] == [(True, "Russian"), (False, "")]
    assert again.families == {"A": "Uralic", "B": "Turkic"}
    assert output != "out.tsv" or columns(output)["COGID"] == ["4", "4"]


def test_a_wide_table_names_the_columns_that_it_loses(run):
    said = run("convert", source(ALIGNED), "--to", "wide", "-o", "out.tsv").stderr
    assert "lose their ALIGNMENT, FIXED, PATTERNS, My note" in said


@pytest.mark.parametrize(
    ("commands", "of_cognates", "of_alignments"),
    [
        ("cognates align align", "CONFIDENCE", "ALIGNMENT_CONFIDENCE"),
        ("align cognates align", "COGNATE_CONFIDENCE", "CONFIDENCE"),
    ],
)
def test_both_confidences_are_kept(run, commands, of_cognates, of_alignments):
    names = [source(ALIGNED), "1.xlsx", "2.tsv", "3.tsv"]
    for command, data, output in zip(commands.split(), names, names[1:], strict=False):
        run(command, data, "-o", output)
    found = columns("3.tsv")
    assert {name for name in found if "CONFIDENCE" in name} == {of_cognates, of_alignments}
    assert [len(found[name][2].split()) for name in (of_cognates, of_alignments)] == [1, 4]


@pytest.mark.parametrize("command", ["align", "cognates"])
@pytest.mark.parametrize("cell", ["very sure", "0.80", "0.125", "1"])
def test_the_users_own_confidence_is_kept(run, command, cell):
    rows = f"DOCULECT|CONCEPT|TOKENS|COGID|Confidence\nA|x|k a|1|{cell}\nB|x|k o|1|{cell}"
    run(command, source(rows), "-o", "out.tsv")
    assert [cell, cell] in (cells for name, cells in columns("out.tsv").items() if "Confidence" in name)


def test_partial_ids_count_the_stretches_between_plus_signs(run):
    words = ["m a t a _ w a i|1 2", "m a t a + w a i|1 2", "m a _ t a + w a i|1 2", "p u _ t o|0"]
    rows = ["DOCULECT|CONCEPT|TOKENS|COGIDS", *(f"L{k}|tear|{word}" for k, word in enumerate(words))]
    run("align", source("\n".join(rows)), "-o", "out.tsv")
    found = columns("out.tsv")
    for name in ("TOKENS", "ALIGNMENT"):
        assert [len(cell.split(" + ")) for cell in found[name]] == [len(ids.split()) for ids in found["COGIDS"]]
    assert found["SOURCE_TOKENS"] == columns("in.tsv")["TOKENS"] and found["TOKENS"][2:] == found["SOURCE_TOKENS"][2:]


@pytest.mark.parametrize("concepts", [["fish", "eye"], ["1", "2"]])
def test_a_gloss_stands_once_in_a_wide_table(run, concepts):
    rows = ["DOCULECT|CONCEPT|WORD_GLOSS|TOKENS"]
    rows += [f"{name}|{concepts[0]}|fish|k a l a" for name in "ABC"]
    rows += [f"{name}|{concepts[1]}|{gloss}|m a t a" for name, gloss in zip("ABC", ["eye", "eye", "face"], strict=True)]
    run("cognates", source("\n".join(rows)), "-o", "found.tsv")
    run("convert", "found.tsv", "--to", "wide", "-o", "out.tsv")
    text = Path("out.tsv").read_text("utf-8")
    assert [text.count(gloss) for gloss in ("fish", "eye", "face")] == [1, 1, 1]


HOSTILE = """ID|DOCULECT|CONCEPT|TOKENS|COGID|=NOTE
1|=1+1|@SUM(A1)|k a l a|1|"=2+2"
2|B\x1b[2J|+x\x9b|a l a|1|- cmd¦'/c calc'!A0
3|C|-ta|k o l|1|-3"""


def test_no_file_has_a_formula_or_an_escape_character(run):
    run("analyze", source(HOSTILE), "-o", "r")
    for command in ("cognates -o r/c.tsv", "convert -o r", "convert -o r/w.csv --to wide", "convert -o r/l.csv"):
        run(*command.split(), "in.tsv")
    for command in ("characters -o r/c.nex", "distances -o r/d.phy", "align -o a.xlsx", "tree -o r/t.svg"):
        run(*command.split(), "in.tsv")
    for path in filter(Path.is_file, Path("r").rglob("*")):
        text = path.read_text("utf-8")
        assert not re.search("[\x1b\x9b]", text), path
        if path.suffix in (".tsv", ".csv"):
            cells = {
                cell for row in csv.reader(text.splitlines(), delimiter=",\t"[path.suffix == ".tsv"]) for cell in row
            }
            signed = {cell for cell in cells if re.match(r"[=+@]|-(?![\d.]*$)", cell)}
            assert not signed, path
    assert "\x1b" not in str(
        CalamineWorkbook.from_path("a.xlsx").get_sheet_by_index(0, load_merged_cells=False).to_python()[2][1]
    )

    assert columns("r/alignments.tsv")["CONCEPT"] == ["@SUM(A1)", "+x\\u009b", "-ta"]
    assert "\t - a l a\t" in Path("r/alignments.tsv").read_text("utf-8")
    run("convert", "r/alignments.tsv", "-o", "aligned")
    judgements = pycldf.Dataset.from_metadata("aligned/Wordlist-metadata.json")["CognateTable"]
    assert ["-", "a", "l", "a"] in [row["Alignment"] for row in judgements]
    assert next(iter(pycldf.Dataset.from_metadata("r/Wordlist-metadata.json")["LanguageTable"]))["Name"] == "=1+1"
    for path in ("r/alignments.tsv", "r/Wordlist-metadata.json"):
        assert etymon.read(path).languages == ("=1+1", "B\\u001b[2J", "C")
