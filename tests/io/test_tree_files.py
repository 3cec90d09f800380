"""Files of trees and distances, as DendroPy and commonnexus read them, and as etymon reads theirs."""

import commonnexus
import dendropy
import numpy as np
import pytest

import etymon
from etymon import InputError
from etymon.io.characters import write_characters
from etymon.io.matrices import read_distances, write_distances
from etymon.io.trees import read_tree, write_tree
from etymon.phylo import DistanceMatrix, Tree, compare_trees
from etymon.phylo.names import plain_names
from phylo_helpers import AWKWARD, noisy_matrix, path_lengths, random_tree


@pytest.mark.parametrize(("suffix", "schema"), [(".nwk", "newick"), (".nex", "nexus")])
def test_trees_keep_any_name(tmp_path, suffix, schema):
    tree, path = random_tree(len(AWKWARD), 1, AWKWARD), tmp_path / f"tree{suffix}"
    assert write_tree(tree, path)
    expected = pytest.approx(tree.distances().values, abs=1e-4)
    theirs = dendropy.Tree.get(path=path, schema=schema, preserve_underscores=True)
    assert path_lengths(theirs, AWKWARD if suffix == ".nwk" else plain_names(AWKWARD)) == expected
    assert read_tree(path).distances().select(AWKWARD).values == expected


def test_the_files_of_one_data_set_spell_the_languages_alike(tmp_path):
    names = ["North_Saami", "Komi-Zyrian", "Old Norse", "Võro", "K'iche'", "Коми", "2"]
    plain = {"North_Saami", "Komi-Zyrian", "Old_Norse", "Voro", "K_iche", "Komi", "L2"}
    words = etymon.read([["COGID", *names], *([k, *(f"pa{c}a" for c in "tkmnslr")] for k in (1, 2))])
    tree, matrix = random_tree(7, 1, tuple(names)), noisy_matrix(7, 1, names=tuple(names))
    write_characters(words, tmp_path / "c.nex")
    write_distances(matrix, tmp_path / "d.nex")
    write_tree(tree, tmp_path / "t.nex")
    write_tree(tree, tmp_path / "t.nwk", plain=True)
    for file in ("c.nex", "d.nex", "t.nex"):
        assert set(commonnexus.Nexus.from_file(tmp_path / file).taxa) == plain
        assert "'" not in (tmp_path / file).read_text("ascii")
    assert set(read_tree(tmp_path / "t.nwk").names) == plain
    comparison = compare_trees(read_tree(tmp_path / "t.nwk"), tree)
    assert (comparison.languages, comparison.robinson_foulds) == (7, 0)


def test_plain_names_need_no_quotes_and_no_note(tmp_path):
    assert write_tree(random_tree(3, 1, ("North_Saami", "Komi-Zyrian", "St.Kitts")), tmp_path / "t.nwk") == []
    assert "'" not in (tmp_path / "t.nwk").read_text()


def test_names_that_only_look_alike_stay_apart():
    ours, theirs = (random_tree(6, 1, (*"ABCD", *last)) for last in (("Võro", "Komi-Z"), ("Vöro", "Komi_Z")))
    assert compare_trees(ours, theirs).languages == 5


@pytest.mark.parametrize("suffix", [".nwk", ".nex"])
def test_names_of_groups_are_kept_beside_support(tmp_path, suffix):
    (tmp_path / "t.nwk").write_text("(((A,B)'Inner (West)'[&support=80],C)95,(D,E)Ugric/60)Uralic;")
    tree = read_tree(tmp_path / "t.nwk")
    write_tree(tree, path := tmp_path / f"u{suffix}")
    for found in (tree, read_tree(path)):
        groups = {"".join(sorted(found.languages(k))): (found.name(k), found.support[k]) for k in range(5, 9)}
        assert groups == {
            "AB": ("Inner (West)", 0.8),
            "ABC": ("", 0.95),
            "DE": ("Ugric", 0.6),
            "ABCDE": ("Uralic", None),
        }
    assert tree.languages(tree.node("Ugric")) == ("D", "E")
    theirs = dendropy.Tree.get(path=path, schema="nexus" if suffix == ".nex" else "newick")
    assert {"Inner (West)", "Ugric", "Uralic"} <= {
        node.label.partition("/")[0] for node in theirs.internal_nodes() if node.label
    }


@pytest.mark.parametrize(
    ("labels", "support", "names"),
    [
        (("1", "1"), (1, 1), ("", "")),
        (("1", "0.5"), (1, 0.5), ("", "")),
        (("1", "50"), (0.01, 0.5), ("", "")),
        (("88.2/95", "70/100"), (0.95, 1), ("", "")),
        (("Finnic", "50"), (None, 0.5), ("Finnic", "")),
        (("Komi/Udmurt", "'50'"), (), ("Komi/Udmurt", "50")),
        (("101", "7"), (), ("101", "7")),
    ],
)
def test_labels_of_groups(tmp_path, labels, support, names):
    (tmp_path / "t.nwk").write_text("((A,B){},(C,D){});".format(*labels))
    tree = read_tree(tmp_path / "t.nwk")
    assert (tree.support[4:6], (tree.name(4), tree.name(5))) == (support, names)


def test_a_tree_as_beast_and_mrbayes_write_it(tmp_path):
    (tmp_path / "t.nex").write_text(
        "#NEXUS\n[a [nested] comment; with an end]\nbegin trees;\n translate 1 Komi-Zyrian,2 'B c',\n3 C\n;\n"
        "tree con = [&U] ((1[&prob=1.0e+00]:1e-02,2:2.0e-01)[&height_95%_HPD={1,2},posterior=0.9]:1,3:1);\nend;"
    )
    tree = read_tree(tmp_path / "t.nex")
    assert (tree.names, tree.lengths[:2], tree.support[3]) == (("Komi-Zyrian", "B c", "C"), (0.01, 0.2), 0.9)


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
        assert (matrix.names, bool(notes)) == (AWKWARD, suffix == ".nex")


def test_others_read_the_distances(tmp_path):
    matrix = noisy_matrix(8, 3, names=AWKWARD[:8])
    write_distances(matrix, tmp_path / "d.nex")
    theirs = commonnexus.Nexus.from_file(tmp_path / "d.nex").DISTANCES.get_matrix()
    assert float(theirs["K_iche"]["Old_Town_2"]) == pytest.approx(matrix["K'iche'", "Old Town"], abs=1e-6)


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
        NEXUS.format("labels=left no diagonal triangle=Lower", "[1] 'A' [2] 'B' 1 [3] 'C' 25e-1 3"),
        NEXUS.format("labels=no diagonal triangle=both", "0 1 2.5 1 0 3 2.5 3 0"),
        NEXUS.format("triangle=both diagonal=no", "A 1 2.5 B 1 3 C 2.5 3"),
        NEXUS.format("triangle=both missing=x", "A 0 x x B 1 0 x C 2.5 3 0"),
        NEXUS.format("", "A 0.000000000000 B 1.0000000000000000000 0.0000000000000000000000 C 2.5 3 0"),
        "3\nA 1 2.5\nB 3\nC\n",
        "3\nA 0 1 2.5\nB 0 3\nC 0\n",
        "3\nA 0 1\n2.5\nB 1 0\n3\nC 2.5 3\n0\n",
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
        ("2\nA 0 x\nB 1 0\n", ":2: 'x' is no distance"),
        ("19999\nA 0\n", "at most 5,000 languages"),
        (NEXUS.format("", "K'iche 0 B 1 0 C 2.5 3 0"), "apostrophe"),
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


@pytest.mark.parametrize(
    "names", [("Irish A", "Welsh N", "Breton"), ("Irish 1", "Irish 2", "Old Irish"), ("1", "2", "3")]
)
@pytest.mark.parametrize("row", ["{}\t{:.4f}\t{:.4f}\t{:.4f}", "{:10}{:.4f} {:.4f} {:.4f}", "{:10} {} {} {}"])
def test_phylip_names_with_spaces_and_numbers(tmp_path, names, row):
    values = [[0, 0.5, 0.25], [0.5, 0, 1], [0.25, 1, 0]]
    (tmp_path / "d.dst").write_text("\n".join([" 3", *(row.format(name, *values[k]) for k, name in enumerate(names))]))
    matrix = read_distances(tmp_path / "d.dst")
    assert (matrix.names, matrix.values.tolist()) == (names, values)
