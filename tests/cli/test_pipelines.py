"""Every command reads the output of every other: each writer of wordlists, in each format, feeds every reader."""

import json
from collections import Counter
from pathlib import Path

import pytest

import etymon
from etymon.io.trees import read_tree

SOURCES = {
    "wide": """COGID|CONCEPT|North|South Side|Wést
        a|fish|kala|hal|kol
        b|eye|silmä, sini|sem|?
        c|water|vesi|? viz|ved
        d|hand|käsi|kez|ked
        e|ice|jää|-|ij""",
    "long": """ID|DOCULECT|CONCEPT|TOKENS|COGID|ALIGNMENT|FIXED|NOTE
        n-1|North|fish|k á/a l a|1|k á/a l a -|1|=seen
        s-1|South Side|fish|h a l|1|h a - - l|1|
        w-1|Wést|fish|k o l|0|||
        n-2|North|water|v e s i|2|||a "note", too
        s-2|South Side|water|v i z|2|||
        w-2|Wést|water|v e d|2|||
        w-3|Wést|tea|tʃ a j|-3|||
        n-3|North|tea||0|||""",
    "partial": """ID|DOCULECT|CONCEPT|TOKENS|COGIDS
        1|North|tear|m a t a _ w a i|1 2
        2|South Side|tear|m a t + w a i|1 2
        3|Wést|tear|m o t a + l u|1 0
        4|North|eye|m a t a|1
        5|South Side|eye|m a t|1
        6|Wést|eye|m o t a|1""",
}
WRITERS = [
    *(
        f"{command} -o out{suffix}"
        for command in ("convert", "convert --to wide", "align", "cognates", "cognates --keep", "cognates --partial")
        for suffix in (".tsv", ".csv", ".xlsx")
    ),
    "convert -o out",
    "analyze -o out",
]
PAIR = ["North", "South Side"]
READERS = [
    *([name] for name in ("align", "doubts", "distances", "tree", "network", "reconstruct", "loans", "related")),
    *([name, *PAIR] for name in ("laws", "fit")),
    ["lookalikes", *PAIR, "--no-wordnet"],
    ["cognates", "--keep", "-o", "next.tsv"],
    ["convert", "-o", "next"],
    ["characters", "-o", "next.nex"],
    ["predict", "--language", "North"],
]


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def source(name):
    Path("in.tsv").write_text(
        "".join(line.strip().replace("|", "\t") + "\n" for line in SOURCES[name].splitlines()), "utf-8"
    )
    return "in.tsv"


def summary(run, path):
    """The words, and the groups of them that are cognate."""
    forms = json.loads(run("check", path, "--json").stdout)["forms"]
    words = [(form["language"], " ".join(form["segments"]).replace("_", "+")) for form in forms]
    names = {name for form in forms for name in form["sets"]}
    groups = [sorted(word for word, form in zip(words, forms, strict=True) if name in form["sets"]) for name in names]
    return Counter(words), sorted(groups)


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("name", SOURCES)
def test_a_written_wordlist_is_read_by_every_command(run, name, writer):
    command, *options = writer.split()
    run(command, source(name), *options)
    written = "out/alignments.tsv" if command == "analyze" else options[-1]
    (words, sets), (words_before, sets_before) = summary(run, written), summary(run, "in.tsv")
    if (name, "wide" in options) != ("partial", True):  # a wide table has a row for each morpheme
        assert words == words_before
        assert sets == sets_before or command in ("cognates", "analyze")
    for reader, *arguments in READERS if name == "long" else READERS[:1]:  # all read alike; align also reads FIXED
        run(reader, written, *arguments, "--jobs", 1)


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".xlsx"])
def test_a_table_with_predictions_is_read_with_them(run, suffix):
    run("predict", source("wide"), "-o", f"out{suffix}")
    before, after = etymon.read("in.tsv"), etymon.read(f"out{suffix}")
    assert (len(after.forms), after.unknown) == (len(before.forms) + 1, ())
    run("align", f"out{suffix}")


def test_reconstructed_words_are_read_as_a_language(run):
    run("reconstruct", source("wide"), "--wordlist", "out.tsv", "-o", "forms.tsv")
    assert "Proto" in etymon.read("out.tsv").proto_languages
    run("changes", "out.tsv", "Proto", "North", "-o", "rules.txt")
    run("derive", "rules.txt", "out.tsv", "Proto", "North")
    run("align", "forms.tsv", status=2)  # a table of results is no wordlist


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".xlsx", ".phy", ".nex"])
def test_written_distances_give_the_tree_of_the_data(run, suffix):
    etymon.write_wordlist(etymon.read_example(), "in.tsv")
    run("distances", "in.tsv", "-o", f"d{suffix}")
    run("network", "--distances", f"d{suffix}")
    run("tree", "--distances", f"d{suffix}", "-o", "read.nex")
    run("tree", "in.tsv", "-o", "direct.nwk")
    run("compare", "read.nex", "direct.nwk")
    read, direct = ([name.replace("_", " ") for name in read_tree(path).order] for path in ("read.nex", "direct.nwk"))
    assert read == direct
