"""The commands on distances, trees and networks."""

import json
from pathlib import Path

import commonnexus
import dendropy
import pytest

import etymon
from etymon.io.matrices import read_distances, write_distances
from etymon.io.trees import read_tree, write_tree
from phylo_helpers import noisy_matrix, random_tree

URALIC = Path(etymon.__file__).parent / "data" / "uralic.tsv"
WORDS = """ID\tDOCULECT\tCONCEPT\tTOKENS\tCOGID
1\tOld Town\thand\tk a t\t1
2\tB\thand\tk e t\t1
3\tC\thand\tm a n\t2
4\tOld Town\tthe eye\ts i l\t3
5\tC\tthe eye\ts i l\t3
6\tC\tthe eye\to k\t4
"""


def test_the_tree_of_written_distances_is_the_tree_of_the_data(run, tmp_path):
    run("distances", URALIC, "-o", tmp_path / "d.tsv")
    run("tree", URALIC, "-o", tmp_path / "a.nwk")
    run("tree", "--distances", tmp_path / "d.tsv", "-o", tmp_path / "b.nex")
    assert json.loads(run("compare", tmp_path / "a.nwk", tmp_path / "b.nex", "--json").stdout)["robinson_foulds"] == 0
    tree = read_tree(tmp_path / "a.nwk")
    assert {"Finnish", "Estonian"} in [set(tree.languages(node)) for node in range(tree.root)]


def test_the_tree_is_drawn_with_its_outgroup_first(run, tmp_path):
    write_distances(noisy_matrix(6, 1), tmp_path / "d.phy")
    drawing = run("tree", "--distances", tmp_path / "d.phy", "--outgroup", "L003").stdout
    assert drawing.startswith("┌") and drawing.split("\n")[0].endswith(" L003")


def test_the_groups_of_a_given_tree_are_kept(run, tmp_path):
    (given := tmp_path / "given.nwk").write_text("((North_Saami,Mansi)Odd,Finnish,Khanty,Livonian);")
    result = run("tree", URALIC, "--tree", given, "-o", tmp_path / "t.nwk")
    tree = read_tree(tmp_path / "t.nwk")
    assert {*tree.languages(tree.node("Odd"))} & {"North Saami", "Mansi", "Finnish"} == {"North Saami", "Mansi"}
    assert "not in the data: Livonian" in result.stderr


def test_several_matrices_are_averaged(run, tmp_path):
    (tmp_path / "a.csv").write_text(",A,B\nA,0,1\nB,1,0\n")
    (tmp_path / "b.csv").write_text(",A,B,C\nA,0,2,4\nB,2,0,5\nC,4,5,0\n")
    run("distances", "--distances", tmp_path / "a.csv", "--distances", tmp_path / "b.csv", "-o", tmp_path / "m.nex")
    assert read_distances(tmp_path / "m.nex").values[0].tolist() == [0, 1.5, 4]


def test_the_network_is_printed_written_and_drawn(run, tmp_path):
    write_distances(random_tree(7, 1).distances(), source := tmp_path / "d.tsv")
    assert run("network", "--distances", source).stdout.startswith("11 splits, fit 100.00%")
    found = run("network", "--distances", source, "-o", tmp_path / "n.nex", "--plot", tmp_path / "n.svg", "--json")
    assert len(json.loads(found.stdout)["splits"]) == 11
    assert "BEGIN SPLITS;" in (tmp_path / "n.nex").read_text() and "<svg" in (tmp_path / "n.svg").read_text()


@pytest.mark.parametrize("command", ["distances", "tree", "network"])
def test_misuse_is_refused(run, tmp_path, command):
    write_distances(noisy_matrix(4, 1), source := tmp_path / "d.txt")
    assert "either DATA" in run(command, status=2).stderr
    assert "replace an input" in run(command, "--distances", source, "-o", source, status=2).stderr
    assert "applies to DATA" in run(command, "--distances", source, "--measure", "ncd", status=2).stderr
    assert "writes no .bmp" in run(command, URALIC, "--plot", tmp_path / "x.bmp", status=2).stderr


def test_compare_prints_both_distances(run, tmp_path):
    write_tree(random_tree(4, 1, tuple("ABCD")), tmp_path / "a.nwk")
    (tmp_path / "b.nwk").write_text("(A,B,C,D);")
    assert run("compare", tmp_path / "b.nwk", tmp_path / "a.nwk").stdout.split()[4:] == ["4", "1", "1.000", "1.000"]


@pytest.mark.parametrize(
    ("program", "rows"),
    [
        ("any", ["1010", "10??", "0111"]),
        ("mrbayes", ["1010", "10??", "0111"]),
        ("beast", ["010010", "010???", "001011"]),
    ],
)
def test_characters(run, tmp_path, program, rows):
    (tmp_path / "w.tsv").write_text(WORDS)
    done = run("characters", tmp_path / "w.tsv", "--program", program, "-o", path := tmp_path / "c.nex")
    assert "Old Town as Old_Town" in done.stderr
    matrix = dendropy.StandardCharacterMatrix.get(path=path, schema="nexus", preserve_underscores=True)
    assert [matrix[name].symbols_as_string() for name in ("Old_Town", "B", "C")] == rows
    assert f"CHARSET the_eye = {len(rows[0]) // 2 + 1}-{len(rows[0])};" in path.read_text()
    if program == "any":
        assert commonnexus.Nexus.from_file(path).characters.get_matrix()["C"]["the_eye_4"] == "1"


def test_compare_takes_an_underscore_for_a_space_unless_both_are_names(run, tmp_path):
    ours, theirs, table = tmp_path / "ours.nwk", tmp_path / "theirs.nwk", tmp_path / "scores.csv"
    ours.write_text("(('North Saami',B),('Old Town','Old_Town'),(C,D));")
    theirs.write_text("((North_Saami,C),Old_Town,(B,D));")
    assert "one tree only: Old Town." in run("compare", ours, theirs, "-o", table).stderr
    assert table.read_text().splitlines()[1].startswith("5,4,1,")


def test_a_notebook_draws_the_tree_as_text():
    page = etymon.phylo.Tree(("<b>", "B"), (2, 2, -1), (1, 1, 0))._repr_html_()
    assert "─ &lt;b&gt;" in page
