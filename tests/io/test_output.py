"""Writing files: whole, never over an input, and never over the user's work."""

import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

import etymon
from etymon import InputError
from etymon.cli.console import printable
from etymon.io.characters import write_characters
from etymon.io.drafts import drafts_in
from etymon.io.matrices import write_distances
from etymon.io.output import write_file, write_folder
from etymon.io.phylo.networks import write_network
from etymon.io.trees import write_tree

WORDS = """ID DOCULECT CONCEPT TOKENS COGID
1 North fish k.a.l.a 1
2 South fish h.a.l 1
3 West fish k.o.l 1
4 North eye s.i.l.m.a 2
5 South eye s.e.m 2
6 West eye s.i.n 2
""".replace(" ", "\t").replace(".", " ")


@pytest.fixture
def words(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("words.tsv").write_text(WORDS)
    return Path("words.tsv")


def texts(folder):
    return {
        path.name: path.read_text("utf-8") for path in Path(folder).iterdir() if not path.name.startswith(".etymon.")
    }


def fill(folder, kind="results", inputs=(), **files):
    writers = {name: partial(write_file, content=text) for name, text in files.items()}
    write_folder(folder, kind, writers, inputs=inputs, revised=["a"])


def test_an_interrupted_write_keeps_the_old_file(tmp_path, monkeypatch):
    def interrupted(draft, data):
        draft.write_text("half")
        raise KeyboardInterrupt

    write_file(target := tmp_path / "out.tsv", "old")
    monkeypatch.setattr(Path, "write_bytes", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_file(target, "new")
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(target, "old")]


def test_an_input_is_known_under_another_name(tmp_path):
    write_file(source := tmp_path / "words.tsv", "words")
    (link := tmp_path / "link.tsv").symlink_to(source)
    with pytest.raises(InputError, match="would replace an input"):
        write_file(link, "result", inputs=[source])
    assert source.read_text() == "words"


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(InputError, match="nowhere does not exist"):
        write_file(tmp_path / "nowhere" / "out.tsv", "")


def test_a_terminal_is_given_no_orders():
    assert printable("a\x1b[2J\u202eb\nʃ") == "a\\x1b[2J\\u202eb\nʃ"


def test_only_a_file_as_etymon_wrote_it_is_replaced(tmp_path, caplog):
    (out := tmp_path / "out.tsv").write_text("never etymon's")
    for content in ("first", "second"):
        write_file(out, content)
    for _ in range(2):  # the same edit is kept once
        out.write_text("edited")
        write_file(out, "third")
    assert texts(tmp_path) == {"out.tsv": "third", "out.kept-1.tsv": "never etymon's", "out.kept-2.tsv": "edited"}
    assert "not on record" in caplog.messages[0] and "has changed since" in caplog.messages[1]


@pytest.mark.parametrize("content", ["", "new"])
def test_an_empty_or_equal_file_is_not_kept(tmp_path, content):
    (tmp_path / "out").write_text(content)
    write_file(tmp_path / "out", "new")
    assert texts(tmp_path) == {"out": "new"}


def test_a_file_is_not_etymons_for_being_like_one_that_is(tmp_path):
    write_file(tmp_path / "copy", "words")
    (tmp_path / "mine").write_text("words")
    write_file(tmp_path / "mine", "other")
    assert texts(tmp_path)["mine.kept-1"] == "words"


def test_without_a_cache_nothing_is_lost(tmp_path, monkeypatch):
    monkeypatch.setattr("etymon.io.receipts.cache_folder", lambda: Path(__file__))
    for content in ("first", "first", "second"):
        write_file(tmp_path / "out", content)
    assert texts(tmp_path) == {"out": "second", "out.kept-1": "first"}


def test_a_link_stays_and_its_file_is_kept(tmp_path):
    (tmp_path / "real").write_text("mine")
    (tmp_path / "link").symlink_to("real")
    write_file(tmp_path / "link", "new")
    assert texts(tmp_path) == {"link": "new", "real": "new", "real.kept-1": "mine"} and (tmp_path / "link").is_symlink()


def test_a_copied_folder_knows_its_edited_and_its_stale_files(tmp_path, monkeypatch):
    fill(tmp_path / "here", a="1", b="1", stale="1", noted="1")
    there = shutil.copytree(tmp_path / "here", tmp_path / "there", copy_function=shutil.copyfile)
    monkeypatch.setattr("etymon.io.receipts.cache_folder", lambda: tmp_path / "another machine")
    for name in ("b", "noted", "notes"):
        (there / name).write_text("mine")
    fill(there, a="2", b="2")
    assert texts(there) == {"a": "2", "b": "2", "b.kept-1": "mine", "noted.kept-1": "mine", "notes": "mine"}


def test_two_kinds_share_a_folder_and_a_list_reaches_no_other(tmp_path):
    fill(tmp_path, outside="1")
    fill(inner := tmp_path / "inner", "cldf", outside="1")
    (inner / ".etymon.results.sha256").write_text(
        (inner / ".etymon.cldf.sha256").read_text().replace("outside", "../outside")
    )
    fill(inner, a="2")
    assert texts(inner) == {"outside": "1", "a": "2"} and (tmp_path / "outside").exists()


def test_a_folder_made_from_its_own_files_loses_none(tmp_path):
    fill(tmp_path, a="1", read="1", earlier="1")
    fill(tmp_path, a="2", inputs=[tmp_path / "a", tmp_path / "read"])
    assert texts(tmp_path) == {"a": "2", "a.kept-1": "1", "read": "1", "earlier.kept-1": "1"}


def test_an_edit_that_comes_back_unchanged_is_still_the_users(tmp_path):
    fill(tmp_path, a="1")
    (tmp_path / "a").write_text("edited")
    fill(tmp_path, a="edited", inputs=[tmp_path / "a"])
    fill(tmp_path, a="1")
    assert texts(tmp_path) == {"a": "1", "a.kept-1": "edited"}


@pytest.mark.skipif(sys.platform == "win32", reason="has no locks on folders")
def test_only_the_drafts_of_dead_runs_are_cleared(tmp_path):
    with drafts_in(tmp_path) as live:
        write_file(tmp_path / "out", "1")
        assert live.exists()
    names = [live.name, ".etymon-0123abcd.00000000", ".etymon-4567abcd.00000000", ".etymon-notes"]
    for name in names:
        (tmp_path / name).mkdir()
    os.utime(tmp_path / names[2], (0, 0))
    write_file(tmp_path / "out", "2")
    assert {path.name for path in tmp_path.iterdir()} == {"out", names[1], names[3]}


@pytest.mark.parametrize(
    "command",
    [
        *(f"{name} -o out.tsv" for name in ("align", "cognates", "convert", "doubts", "distances", "laws North South")),
        *("tree -o out.nwk", "network -o out.nex", "characters -o out.nex", "convert -o out.xlsx"),
        *("align --patterns out.csv", "fit North South --save out.json", "tree --plot out.svg"),
    ],
)
def test_no_command_loses_an_edit(run, words, command):
    name, *rest = command.split()
    run(name, words, *rest)
    assert "kept as" not in run(name, words, *rest).stderr
    out = Path(rest[-1])
    out.write_bytes(edited := out.read_bytes() + b"mine")
    assert f"kept as out.kept-1{out.suffix}" in run(name, words, *rest).stderr
    assert Path(f"out.kept-1{out.suffix}").read_bytes() == edited != out.read_bytes()


def test_a_results_folder_is_edited_analysed_again_and_used_for_other_data(run, words):
    Path("bare.tsv").write_text("".join(line.rpartition("\t")[0] + "\n" for line in WORDS.splitlines()))
    run("analyze", "bare.tsv", "-o", "r")
    assert Path("r/cognates.tsv").exists()
    run("analyze", words, "-o", "r")
    assert not list(Path("r").glob("cognates*")) and not list(Path("r").glob("*kept*"))

    header, first, *rest = Path("r/alignments.tsv").read_text("utf-8").splitlines()
    first = first.replace("1\tk a l a", "1\t- k a l a")
    edited = "\n".join([f"{header}\tFIXED", f"{first}\t1", *(f"{line}\t" for line in rest), ""])
    Path("r/alignments.tsv").write_text(edited, "utf-8")
    run("analyze", "r/alignments.tsv", "-o", "r")
    assert "\t - k a l a" in Path("r/alignments.tsv").read_text("utf-8")
    run("analyze", words, "-o", "r")
    assert [path.read_text("utf-8") for path in Path("r").glob("*kept*")] == [edited]


def test_results_copied_without_their_list_are_set_aside_and_a_folder_of_data_is_not(run, words):
    for folder, names in (("copied", ["report.html", "cognates.tsv"]), ("data", ["cognates.tsv"])):
        Path(folder).mkdir()
        for name in names:
            Path(folder, name).write_text("earlier")
        run("analyze", words, "-o", folder)
    assert sorted(map(str, Path().glob("*/cognates*"))) == [
        f"copied{os.sep}cognates.kept-1.tsv",
        f"data{os.sep}cognates.tsv",
    ]


def test_python_refuses_a_suffix_of_another_format_too(words):
    wordlist = etymon.read(words)
    matrix = etymon.measure_distances(wordlist)
    for write, result in (
        (etymon.write_wordlist, wordlist),
        (write_characters, wordlist),
        (write_distances, matrix),
        (write_tree, etymon.build_tree(matrix)),
        (write_network, etymon.build_network(matrix)),
    ):
        with pytest.raises(InputError, match=r"writes no \.odt"):
            write(result, "out.odt")


@pytest.mark.parametrize(
    "command",
    [
        *(f"laws A B -o l.{suffix}" for suffix in ("odt", "ods", "nwk", "tsv.gz", "RTF")),
        *("tree -o t.tex", "tree -o t.csv", "distances -o d.nwk", "network -o n.html", "characters -o c.tsv"),
        *("convert -o c.nex", "align --patterns p.docx", "analyze -o report.html", "fit A B --save m.xlsx"),
    ],
)
def test_a_suffix_of_another_format_is_refused_before_the_data_is_read(run, words, command):
    name, *rest = command.split()
    assert run(name, "absent.tsv", *rest, status=2).stderr.startswith(f"{rest[-1]}: ")
    assert list(Path().iterdir()) == [words]


@pytest.mark.parametrize("name", ["out", "out.txt", "out.2", "out.Finnish"])
def test_a_suffix_of_no_format_gets_the_usual_one(run, words, name):
    run("align", words, "-o", name)
    assert Path(name).read_text("utf-8").startswith("ID\tDOCULECT")


@pytest.mark.process
@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_a_file_may_have_a_name_that_is_not_utf8_and_a_language_may_not(run, words):
    name = os.fsdecode(b"caf\xe9")
    words.rename(f"{name}.tsv")
    done = subprocess.run([sys.executable, "-m", "etymon", "analyze", f"{name}.tsv", "-o", name], capture_output=True)
    assert done.returncode == 0 and "caf\\udce9.tsv" in Path(name, "report.html").read_text("utf-8")
    assert "is not UTF-8" in run("laws", f"{name}.tsv", name, "South", status=2).stderr


@pytest.mark.parametrize("wrapped", [False, True])
def test_a_lack_of_memory_is_one_line(run, words, monkeypatch, wrapped):
    def read(*arguments, **options):
        if wrapped:
            raise TypeError("Unable to convert function return value") from MemoryError()
        raise MemoryError

    monkeypatch.setattr("etymon.read", read)
    (line,) = run("align", words, status=2).stderr.splitlines()
    assert "not enough memory" in line
