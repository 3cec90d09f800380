"""Trees that must have given clades, names of groups, and the limits on languages."""

import random
from dataclasses import replace

import numpy as np
import pytest

import etymon
from etymon import InputError
from etymon.io.trees import read_tree
from etymon.phylo import Tree, compare_trees, join_tree
from etymon.phylo.rooting import pruned, root_at_midpoint, root_at_outgroup
from phylo_helpers import noisy_matrix, random_tree

METHODS = ["bme", "nj", "bionj", "upgma"]


def groups(tree):
    return {frozenset(tree.languages(node)) for node in range(len(tree.parents))}


def named(tree):
    return {name: "".join(sorted(tree.languages(tree.node(name)))) for name in tree.group_names if name}


def balanced_length(tree, matrix):
    first = tree.children[-1][0]  # the two branches at the root are one
    edges = replace(tree, lengths=tuple(float(node != first) for node in range(len(tree.parents))))
    return (2 ** -edges.distances().select(matrix.names).values * matrix.values).sum()


def rooted_trees(names):
    """Every binary tree, as the set of its groups."""
    if len(names) == 1:
        yield {frozenset(names)}
        return
    for tree in rooted_trees(names[1:]):
        for sister in tree:
            grown = {group | {names[0]} if group > sister else group for group in tree}
            yield grown | {sister | {names[0]}, frozenset(names[:1])}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("seed", range(25))
def test_any_clades_are_kept(method, seed):
    rng = random.Random(seed)
    matrix = noisy_matrix(size := rng.randint(3, 30), seed, 1)
    clades = [group for group in sorted(groups(random_tree(size, seed + 100)), key=sorted) if rng.random() < 0.4]
    assert set(clades) <= groups(join_tree(matrix, method=method, clades=clades))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("seed", range(25))
def test_a_tree_of_some_languages_is_kept(method, seed):
    rng = random.Random(seed)
    matrix = noisy_matrix(20, seed, 1)
    given = pruned(random_tree(20, seed + 100), rng.sample(matrix.names, rng.randint(2, 20)))
    assert groups(pruned(join_tree(matrix, method=method, clades=given), given.names)) == groups(given)


def test_languages_that_a_tree_lacks_may_enter_its_clades():
    true = random_tree(16, 2)
    found = join_tree(true.distances(), clades=pruned(true, true.names[::2]))
    assert compare_trees(found, true).robinson_foulds == 0
    assert not found.notes


@pytest.mark.parametrize("method", METHODS)
def test_an_outgroup_that_is_no_branch_becomes_one(method):
    true = random_tree(10, 3)
    outgroup = [true.order[-1], true.order[-3]]
    tree = join_tree(true.distances(), method=method, outgroup=outgroup)
    assert set(outgroup) in [set(tree.languages(child)) for child in tree.children[-1]]
    assert "distances do not group them" in tree.notes[0]


def test_the_search_finds_the_shortest_tree_with_a_clade():
    best = 0
    for seed in range(10):
        matrix = noisy_matrix(6, seed, 1)
        clade = frozenset(random.Random(seed).sample(matrix.names, 3))
        lengths = []
        for shape in rooted_trees(matrix.names):
            if clade in shape:
                nodes = sorted(shape, key=lambda group: (len(group), sorted(group)))
                parents = [next((k for k, above in enumerate(nodes) if above > group), -1) for group in nodes]
                lengths.append(balanced_length(Tree(matrix.names, tuple(parents), (1.0,) * 11), matrix))
        best += balanced_length(join_tree(matrix, clades=[clade]), matrix) == pytest.approx(min(lengths))
    assert best == 10


def test_support_is_that_of_the_data_and_not_of_the_constraint():
    true = random_tree(8, 1)
    matrix, clade = true.distances(), [true.order[0], true.order[-1]]
    tree = join_tree(replace(matrix, resamples=[matrix] * 3), clades={"Odd": clade})
    assert tree.support[tree.node("Odd")] == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"clades": [["L000", "L001"], ["L001", "L002"]]}, r"\(L000, L001\) and \(L001, L002\) overlap"),
        ({"clades": [["L000", "L001"]], "outgroup": ["L001"]}, "overlap"),
        ({"clades": [["L000", "Lx"]]}, "no language 'Lx'"),
        ({"clades": ["L000", "L001"]}, "not a list"),
    ],
)
def test_impossible_clades_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        join_tree(noisy_matrix(5, 1), **options)


def test_a_group_keeps_its_name_while_it_keeps_its_languages(tmp_path):
    (tmp_path / "t.nwk").write_text("(((A,B)ab,C)abc,((D,E)de,F)def)all;")
    tree = read_tree(tmp_path / "t.nwk")
    assert named(root_at_midpoint(tree)) == named(root_at_outgroup(tree, list("DEF"))) == named(tree)
    assert named(root_at_outgroup(tree, ["C"])) == {"ab": "AB", "de": "DE", "def": "DEF", "all": "ABCDEF"}
    assert named(pruned(tree, list("ABDF"))) == {"ab": "AB", "def": "DF", "all": "ABDF"}
    assert named(join_tree(noisy_matrix(6, 1, names=tuple("ABCDEF")), clades=tree)) == named(tree)


@pytest.mark.parametrize("seed", range(10))
def test_the_midpoint_halves_the_longest_path(seed):
    tree = random_tree(12, seed)
    assert max(root_at_midpoint(tree).depths) == pytest.approx(np.max(tree.distances().values) / 2)


@pytest.mark.parametrize(("build", "count"), [("build_tree", 5001), ("build_network", 3001)])
def test_too_many_languages_are_refused_before_any_distance(monkeypatch, build, count):
    monkeypatch.setattr("etymon.tasks.distances.building.measure_distances", None)
    words = etymon.read([["DOCULECT", "TOKENS", "COGID"], *([f"L{i}", "p a t a", 1] for i in range(count))])
    with pytest.raises(InputError, match=f"at most {count - 1:,} languages"):
        getattr(etymon, build)(words)
