"""Trees from distances, against DendroPy, SciPy and the equations."""

import io
from itertools import combinations

import dendropy
import numpy as np
import pytest
from scipy.cluster.hierarchy import average, cophenet
from scipy.sparse.csgraph import shortest_path
from scipy.spatial.distance import squareform

from etymon import InputError, _core
from etymon.phylo import DistanceMatrix, Tree, average_distances, join_tree
from etymon.phylo.rooting import root_at_midpoint
from etymon.phylo.sketch import sketch
from phylo_helpers import noisy_matrix, outside, path_lengths, random_tree


@pytest.mark.parametrize("method", ["bme", "nj", "bionj"])
@pytest.mark.parametrize("size", [2, 3, 4, 9, 40])
def test_a_tree_metric_is_recovered(method, size):
    matrix = random_tree(size, size).distances()
    tree = join_tree(matrix, method=method)
    assert path_lengths(outside(tree), matrix.names) == pytest.approx(matrix.values, abs=1e-4)


@pytest.mark.parametrize("seed", range(5))
def test_neighbour_joining_agrees_with_dendropy(seed):
    matrix = noisy_matrix(15, seed, noise=0.08)
    lines = [",".join(["", *matrix.names])]
    lines += [",".join([name, *map(str, row)]) for name, row in zip(matrix.names, matrix.values, strict=True)]
    theirs = dendropy.PhylogeneticDistanceMatrix.from_csv(io.StringIO("\n".join(lines))).nj_tree()
    assert join_tree(matrix, method="nj").distances().values == pytest.approx(path_lengths(theirs, matrix.names))


@pytest.mark.parametrize("seed", range(5))
def test_upgma_agrees_with_scipy(seed):
    matrix = noisy_matrix(20, seed, noise=1)
    expected = squareform(cophenet(average(squareform(matrix.values, checks=False))))
    assert join_tree(matrix, method="upgma").distances().values == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(5))
def test_bionj_follows_gascuels_equations(seed):
    matrix = noisy_matrix(14, seed, noise=3)
    d = {(1 << i, 1 << j): value for (i, j), value in np.ndenumerate(matrix.values)}
    v, free, groups = dict(d), [1 << i for i in range(14)], set()
    while len(free) > 3:
        r, sums = len(free), {a: sum(d[a, k] for k in free) for a in free}
        a, b = min(combinations(free, 2), key=lambda p: (r - 2) * d[p] - sums[p[0]] - sums[p[1]])
        free = [k for k in free if k not in (a, b)]
        to_a = (d[a, b] + (sums[a] - sums[b]) / (r - 2)) / 2
        share = np.clip(0.5 + sum(v[b, k] - v[a, k] for k in free) / (2 * (r - 2) * v[a, b]), 0, 1)
        for k in free:
            d[a | b, k] = d[k, a | b] = share * (d[a, k] - to_a) + (1 - share) * (d[b, k] - d[a, b] + to_a)
            v[a | b, k] = v[k, a | b] = share * v[a, k] + (1 - share) * v[b, k] - share * (1 - share) * v[a, b]
        d[a | b, a | b] = 0
        free.append(a | b)
        groups.add(a | b)
    found = join_tree(matrix, method="bionj").members
    assert all(group in found or group ^ found[-1] in found for group in groups)


def balanced_length(edges, distances):
    graph = np.zeros((max(map(max, edges)) + 1,) * 2)
    graph[tuple(zip(*edges, strict=True))] = 1
    steps = shortest_path(graph, directed=False)[: len(distances), : len(distances)]
    return (distances / 2**steps).sum() if np.isfinite(steps).all() else np.inf


def unrooted(tree):
    return {(node, parent) for node, parent in enumerate(tree.parents[:-1]) if parent != tree.root} | {
        tree.children[-1]
    }


@pytest.mark.parametrize("seed", range(4))
def test_no_regraft_shortens_the_minimum_evolution_tree(seed):
    matrix = noisy_matrix(11, seed, noise=8)
    edges = unrooted(join_tree(matrix, method="bme"))
    least = balanced_length(edges, matrix.values)
    assert least <= balanced_length(unrooted(join_tree(matrix, method="nj")), matrix.values) + 1e-9
    for joint in range(11, 20):
        for first, second in combinations([edge for edge in edges if joint in edge], 2):
            rest = edges - {first, second} | {(sum(first) - joint, sum(second) - joint)}
            for a, b in (edge for edge in rest if joint not in edge):
                assert balanced_length(rest - {(a, b)} | {(a, joint), (joint, b)}, matrix.values) >= least - 1e-9


def test_minimum_evolution_improves_on_neighbour_joining():
    matrix = noisy_matrix(80, 1, noise=6)
    nj, bme = (balanced_length(unrooted(join_tree(matrix, method=m)), matrix.values) for m in ("nj", "bme"))
    assert bme < nj - 0.1


@pytest.mark.parametrize("method", ["bme", "nj", "bionj", "upgma"])
def test_no_branch_is_negative_and_order_does_not_matter(method):
    values = np.random.default_rng(1).integers(0, 4, (25, 25))  # no metric, and full of ties
    matrix = DistanceMatrix(tuple(f"L{i}" for i in range(25)), values)
    tree = join_tree(matrix, method=method)
    assert min(tree.lengths) >= 0
    assert join_tree(matrix.select(matrix.names[::-1]), method=method).newick() == tree.newick()


@pytest.mark.parametrize("seed", range(8))
def test_the_midpoint_is_equally_far_from_both_ends(seed):
    tree = root_at_midpoint(random_tree(12, seed))
    farthest = [max(tree.depths[tree.names.index(n)] for n in tree.languages(side)) for side in tree.children[-1]]
    assert farthest == pytest.approx([tree.distances().values.max() / 2] * 2)


def test_any_branch_can_be_the_outgroup():
    true = random_tree(10, 3)
    for node in range(true.root):
        for group in (true.languages(node), sorted(set(true.names) - set(true.languages(node)))):
            tree = join_tree(true.distances(), outgroup=group)
            assert tuple(group) in [tree.languages(child) for child in tree.children[-1]]
            assert tree.distances().values == pytest.approx(true.distances().values)
    with pytest.raises(InputError, match="nearest are 'L001'"):
        join_tree(true.distances(), outgroup=["l001"])


def test_missing_distances_between_far_languages_are_recovered_and_reported():
    values = np.where(np.arange(12)[:, None] // 6 == np.arange(12) // 6, 2.0, 7.0) - 2 * np.eye(12)
    values += (tips := np.arange(12) / 10)[:, None] + tips - 2 * np.diag(tips)
    holes = values.copy()
    holes[[0, 7, 3, 11], [7, 0, 11, 3]] = np.nan
    matrix = DistanceMatrix(tuple("ABCDEFGHIJKL"), holes).estimated()
    assert matrix.values == pytest.approx(values)
    assert "A – H, D – L" in matrix.notes[0]


def test_a_language_with_no_distance_is_named():
    values = random_tree(6, 1).distances().values.copy()
    values[2, :] = values[:, 2] = np.nan
    tree = join_tree(DistanceMatrix(tuple("ABCDEF"), values))
    assert tree.names == tuple("ABDEF")
    assert tree.notes[0].startswith("Cannot be placed") and tree.notes[0].endswith(": C.")
    with pytest.raises(InputError, match="no two languages"):
        join_tree(DistanceMatrix(("A", "B"), np.full((2, 2), np.nan)))


def test_incomplete_matrices_are_averaged_pair_by_pair():
    first = DistanceMatrix(("A", "B", "C"), [[0, 1, np.nan], [1, 0, 4], [np.nan, 4, 0]])
    second = DistanceMatrix(("D", "B", "A"), [[0, 5, 6], [5, 0, 3], [6, 3, 0]])
    mean = average_distances([first, second])
    assert (mean["A", "B"], mean["B", "C"], mean["D", "A"]) == (2, 4, 6)
    assert np.isnan(mean["A", "C"]) and np.isnan(mean["C", "D"])


def test_the_terminal_drawing():
    tree = Tree(("A", "B", "C"), (4, 3, 3, 4, -1), (2, 1, 0.5, 1, 0), (None, None, None, 0.87, None))
    assert sketch(tree, width=8).split("\n") == [
        "┌──────── A",
        "┤",
        "│   ┌──── B",
        "└─87┤",
        "    └── C",
    ]


@pytest.mark.parametrize(
    "values", [[], [[0, 1]], [[0, 1], [2, 0]], [[1]], [[0, -1], [-1, 0]], [[0, np.inf], [np.inf, 0]], np.zeros((0, 0))]
)
def test_the_core_refuses_what_is_no_matrix(values):
    with pytest.raises(ValueError):
        _core.Joining(values, "nj")
    with pytest.raises(ValueError):
        _core.estimate_missing(values)
