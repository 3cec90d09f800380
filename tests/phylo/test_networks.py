"""NeighborNet against generated circular metrics and SciPy's dense NNLS, and the geometry of its drawing."""

import re
from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import nnls
from scipy.sparse.csgraph import shortest_path

from etymon import _core
from etymon.io.matrices import read_distances
from etymon.io.phylo.networks import write_network
from etymon.phylo import DistanceMatrix, neighbor_net, split_weights
from etymon.phylo.drawing import lay_out
from phylo_helpers import noisy_matrix, random_tree


def parted(size, start, stop):
    inside = (start <= np.arange(size)) & (np.arange(size) < stop)
    return inside[:, None] != inside


def fitted(network):
    return sum(weight * parted(len(network.names), start, stop) for start, stop, weight in network.splits)


def by_side(names, splits):
    sides = ((frozenset(names[start:stop]), weight) for start, stop, weight in splits)
    return {side if min(names) in side else frozenset(names) - side: weight for side, weight in sides}


@pytest.mark.parametrize("decimals", [15, 6])
@pytest.mark.parametrize(
    ("size", "share"), [(2, 1), (3, 1), (4, 1), (7, 0.5), (20, 0.1), (20, 1), (45, 0.03), (45, 0.4)]
)
def test_a_circular_metric_is_recovered(size, share, decimals):
    for seed in range(5):
        rng = np.random.default_rng(seed)
        names = tuple(f"L{i}" for i in rng.permutation(size))
        splits = [(*ends, rng.uniform(0.01, 1)) for ends in combinations(range(size), 2) if rng.random() < share]
        values = sum(weight * parted(size, start, stop) for start, stop, weight in splits)
        network = neighbor_net(DistanceMatrix(names, values.round(decimals)))
        assert by_side(network.names, network.splits) == pytest.approx(by_side(names, splits), abs=1e-5)
        assert network.fit == pytest.approx(100)


def test_the_network_of_a_tree_is_the_tree():
    tree = random_tree(30, 1)
    network = neighbor_net(tree.distances())
    assert len(network.splits) == len(lay_out(network).edges) == 2 * 30 - 3


@pytest.mark.parametrize(("size", "noise"), [(4, 5), (9, 0.5), (16, 50), (25, 0.01), (25, 2)])
def test_the_weights_are_scipys(size, noise):
    for seed in range(3):
        network = neighbor_net(noisy_matrix(size, seed, noise))
        upper, ends = np.triu_indices(size, 1), list(combinations(range(size), 2))
        distances = network.distances.values[upper]
        expected, residual = nnls(np.array([parted(size, *pair)[upper] for pair in ends], float).T, distances)
        found = {(start, stop): weight for start, stop, weight in network.splits}
        assert [found.get(pair, 0) for pair in ends] == pytest.approx(expected, abs=1e-8)
        assert network.fit == pytest.approx(100 * (1 - residual**2 / (distances @ distances)))


def test_the_slow_sure_steps_reach_the_same_weights(monkeypatch):
    quick = neighbor_net(matrix := noisy_matrix(20, 1, 2))
    monkeypatch.setattr(split_weights._ActiveSet, "_drop_negative", split_weights._ActiveSet._step_back)
    assert fitted(neighbor_net(matrix)) == pytest.approx(fitted(quick))


def test_stopping_short_is_reported_with_the_true_fit(monkeypatch):
    monkeypatch.setattr(split_weights, "_WORK_BOUNDS", (500, 500))
    network = neighbor_net(noisy_matrix(25, 1, 1))
    distances = network.distances.values
    assert "more splits" in network.notes[0]
    assert network.fit == pytest.approx(100 * (1 - np.square(distances - fitted(network)).sum() / (distances**2).sum()))


def test_equal_languages_have_no_splits():
    network = neighbor_net(DistanceMatrix(tuple("ABCD"), np.zeros((4, 4))))
    assert (network.splits, network.fit, lay_out(network).tips.tolist()) == ((), 100, [[0, 0]] * 4)


@pytest.mark.parametrize("seed", range(4))
def test_the_drawing_is_planar_and_to_scale(seed):
    network = neighbor_net(noisy_matrix(14, seed, 1.5))
    tips, _, _, edges = lay_out(network)
    start, along = edges[:, 0] @ [1, 1j], (edges[:, 1] - edges[:, 0]) @ [1, 1j]
    sides = [((point - start[:, None]) / along[:, None]).imag for point in (start, start + along)]
    straddles = (sides[0] * sides[1] < 0) & (np.minimum(abs(sides[0]), abs(sides[1])) > 1e-7)
    assert not (straddles & straddles.T).any()

    points, ids = np.unique(np.vstack([tips, *edges]).round(9) + 0.0, axis=0, return_inverse=True)
    ends, languages = ids.ravel()[14:].reshape(-1, 2), ids.ravel()[:14]
    graph = np.zeros((len(points), len(points)))
    graph[ends[:, 0], ends[:, 1]] = abs(along)
    assert shortest_path(graph, directed=False)[np.ix_(languages, languages)] == pytest.approx(fitted(network))


def test_the_nexus_file_holds_the_splits_and_the_distances(tmp_path):
    network = neighbor_net(noisy_matrix(8, 1, 1))
    write_network(network, tmp_path / "n.nex")
    text = (tmp_path / "n.nex").read_text()
    assert f"NTAX=8 NSPLITS={len(network.splits)};" in text
    names = re.search(r"TAXLABELS([^;]*)", text)[1].split()
    rows = re.findall(r"\]\t(\S+)\t([\d ]+),", text)
    inside = [(float(weight), np.isin(np.arange(1, 9), list(map(int, side.split())))) for weight, side in rows]
    assert sum(weight * (side[:, None] != side) for weight, side in inside) == pytest.approx(fitted(network))
    assert read_distances(tmp_path / "n.nex").names == tuple(names) == network.names


@pytest.mark.parametrize(
    ("starts", "stops"), [([0], []), ([-1], [1]), ([1], [1]), ([0], [4]), ([0, 0], [1, 1]), ([0, 0], [2, 1])]
)
def test_the_core_refuses_what_is_no_split(starts, stops):
    with pytest.raises(ValueError):
        _core.SplitSolver(starts, stops, 4)


@pytest.mark.parametrize("seed", range(4))
def test_the_splits_come_first_and_the_drawing_has_their_distances(tmp_path, seed):
    network = neighbor_net(noisy_matrix(9, seed, 1))
    write_network(network, tmp_path / "n.nex")
    text = (tmp_path / "n.nex").read_text()
    assert re.findall(r"BEGIN (\w+)", text) == ["TAXA", "SPLITS", "NETWORK", "DISTANCES"]
    tips, points, edges = (
        [line.split() for line in re.search(rf"\n{part}\n([^;]*),", text)[1].split(",")]
        for part in ("TRANSLATE", "VERTICES", "EDGES")
    )
    places, graph = np.array(points, float)[:, 1:], np.zeros((len(points), len(points)))
    for _, a, b, _, _ in edges:
        graph[int(a) - 1, int(b) - 1] = np.linalg.norm(places[int(a) - 1] - places[int(b) - 1])
    at = [int(point) - 1 for point, *names in tips for _ in names]
    assert shortest_path(graph, directed=False)[np.ix_(at, at)] == pytest.approx(fitted(network), abs=1e-5)
