"""Files of trees and distances, as DendroPy and commonnexus read them, and as etymon reads theirs."""

import commonnexus
import dendropy
import numpy as np
import pytest

from etymon import InputError
from etymon.io.matrices import read_distances, write_distances
from etymon.io.trees import read_tree, write_tree
from etymon.phylo import DistanceMatrix, Tree
from phylo_helpers import AWKWARD, noisy_matrix, path_lengths, random_tree


@pytest.mark.parametrize(("suffix", "schema"), [(".nwk", "newick"), (".nex", "nexus")])
def test_trees_keep_any_name(tmp_path, suffix, schema):
    tree, path = random_tree(len(AWKWARD), 1, AWKWARD), tmp_path / f"tree{suffix}"
    write_tree(tree, path)
    expected = pytest.approx(tree.distances().values, abs=1e-4)
    assert path_lengths(dendropy.Tree.get(path=path, schema=schema), AWKWARD) == expected
    assert read_tree(path).distances().select(AWKWARD).values == expected


def test_a_tree_deeper_than_the_stack_reads_back(tmp_path):
    size = 3000
    parents = (size, *range(size, 2 * size - 1), *range(size + 1, 2 * size - 1), -1)
    tree = Tree(tuple(f"L{i}" for i in range(size)), parents, (1.0,) * (2 * size - 1))
    write_tree(tree, tmp_path / "deep.nwk")
    assert max(read_tree(tmp_path / "deep.nwk").depths) == size - 1


def test_newick_with_comments_support_and_line_breaks(tmp_path):
    (tmp_path / "t.nwk").write_text("[&R] ((Old_Norse:0.5, 'B c')95:2e-1[x],\n C , D)\n;\n")
    tree = read_tree(tmp_path / "t.nwk")
    assert tree.names == ("Old_Norse", "B c", "C", "D")
    assert (tree.lengths[:5], tree.support[4]) == ((0.5, 1, 1, 1, 0.2), 0.95)


@pytest.mark.parametrize(
    "text", ["", "((A,B),C", "(A,B));", "(A,A);", "(A,);", "(A:x,B);", "(A,B);(A,B);", "(A,B)(C);"]
)
def test_broken_newick_is_refused(tmp_path, text):
    (tmp_path / "t.nwk").write_text(text)
    with pytest.raises(InputError, match=r"t\.nwk:1: "):
        read_tree(tmp_path / "t.nwk")


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".xlsx", ".nex", ".phy"])
def test_distances_read_back(tmp_path, suffix):
    values = noisy_matrix(len(AWKWARD), 2).values.copy()
    values[1, 2] = values[2, 1] = np.nan
    notes = write_distances(DistanceMatrix(AWKWARD, values), tmp_path / f"d{suffix}")
    matrix = read_distances(tmp_path / f"d{suffix}")
    assert matrix.values == pytest.approx(values, abs=1e-6, nan_ok=True)
    if suffix == ".phy":
        assert matrix.names[4:8] == ("Voro", "L2", "Old_Town", "Old_Town_2")
        assert "Old Town as Old_Town_2" in notes[0]
    else:
        assert (matrix.names, notes) == (AWKWARD, [])


def test_others_read_the_distances(tmp_path):
    matrix = noisy_matrix(8, 3, names=AWKWARD[:8])
    write_distances(matrix, tmp_path / "d.nex")
    theirs = commonnexus.Nexus.from_file(tmp_path / "d.nex").DISTANCES.get_matrix()
    assert float(theirs["K'iche'"]["Old Town"]) == pytest.approx(matrix["K'iche'", "Old Town"], abs=1e-6)


def test_a_name_is_no_formula(tmp_path):
    write_distances(DistanceMatrix(("=A1", "B"), [[0, 1], [1, 0]]), tmp_path / "d.tsv")
    assert (tmp_path / "d.tsv").read_text().startswith("\t'=A1\tB\n'=A1\t")


NEXUS = "#nexus\nbegin taxa; taxlabels A B C; end;\nbegin distances; format {}; matrix {}; end;"


@pytest.mark.parametrize(
    "text",
    [
        "Language,a,b,c\nC,2.5,3,0\nA,0,1,2.5\nB,1,0,3\n",
        "A\tB\tC\nA\t0\t1\t2.5\nB\t1\t0\t3\nC\t2.5\t3\t0\n",
        ";A;B;C\r\nA;;;\r\nB;1;;\r\n\r\nC;2,5;3;\r\n",
        "\tA\tB\tC\nA\t0\nB\t1\t0\nC\t2.5\t3\t0\n",
        "\tA\tB\tC\nA\t0\t1\t2.5\nB\t0\t0\t3\nC\t0\t0\t0\n",
        "  3\nA\nB          1\nC          2.5\n  3\n",
        NEXUS.format("", "A 0 B 1 0 [a comment] C 2.5 3 0"),
        NEXUS.format("triangle=upper nodiagonal nolabels", "1 2.5 3"),
    ],
)
def test_other_layouts(tmp_path, text):
    (tmp_path / "d.txt").write_text(text)
    matrix = read_distances(tmp_path / "d.txt")
    assert (matrix.names, matrix.values.tolist()) == (("A", "B", "C"), [[0, 1, 2.5], [1, 0, 3], [2.5, 3, 0]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\tA\tB\nA\t0\tx\nB\t1\t0\n", ":2: 'x' is no distance"),
        ("\tA\tB\nA\t0\t1\nB\t-1\t0\n", ":3: '-1' is no distance"),
        ("\tA\tB\nA\t0\t1\nB\t1\n", ":3: "),
        ("\tA\tB\nA\t0\t1\n", ":1: 'B' has a column but no row"),
        ("\tA\tB\nA\t0\t1\nA\t1\t0\n", ":3: 'A' has a second row"),
        ("\tA\tB\nA\t100\t71\nB\t71\t100\n", "look like similarities"),
        ("\tA\tB\nA\t0\t1,250\nB\t1,250\t0\n", "decimals or thousands"),
        ("3\nA 0 1 2\nB 1 0 3\n", "3 languages are announced and 2 follow"),
        (NEXUS.format("", "A 0 B 1 0 C 2.5"), "entries"),
    ],
)
def test_broken_distances_are_refused(tmp_path, text, message):
    (tmp_path / "d.tsv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_distances(tmp_path / "d.tsv")


def test_a_table_may_have_empty_columns_before_it(tmp_path):
    (path := tmp_path / "d.csv").write_text(",,A,B\n,A,0,2\n,B,2,0\n")
    assert read_distances(path)["A", "B"] == 2
