from collections import Counter

import numpy as np
import pytest

from etymon import _core
from twins import all_alignments


def lattice_and_paths(n, m):
    costs = np.random.default_rng([n, m]).uniform(0, 4, (n + 1, m + 1))
    paths = {path: sum(costs[column] for column in path) for path in all_alignments(n, m)}
    return _core.Lattice(costs[:-1, :-1], costs[:-1, -1], costs[-1, :-1]), paths


def placed_lattice_and_paths(n, m):
    """A gap's cost depends on the cell that it leaves."""
    match, deletion, insertion = np.random.default_rng([n, m]).uniform(0, 4, (3, n + 1, m + 1))

    def cost(path):
        total, i, j = 0.0, 0, 0
        for a, b in path:
            total += (insertion if a < 0 else deletion if b < 0 else match)[i, j]
            i, j = i + (a >= 0), j + (b >= 0)
        return total

    paths = {path: cost(path) for path in all_alignments(n, m)}
    return _core.Lattice(match[:-1, :-1], deletion[:-1], insertion[:, :-1]), paths


both_lattices = pytest.mark.parametrize("make", [lattice_and_paths, placed_lattice_and_paths])


def as_path(columns):
    return tuple(map(tuple, columns.tolist()))


@both_lattices
@pytest.mark.parametrize("n", range(5))
@pytest.mark.parametrize("m", range(5))
def test_against_all_paths(make, n, m):
    lattice, paths = make(n, m)
    bits, best = lattice.best()
    assert bits == pytest.approx(min(paths.values()))
    assert paths[as_path(best)] == pytest.approx(bits)

    total = sum(2**-cost for cost in paths.values())
    assert lattice.bits() == pytest.approx(-np.log2(total))
    shares = np.zeros((n + 1, m + 1))
    for path, cost in paths.items():
        for column in path:
            shares[column] += 2**-cost / total
    assert lattice.posteriors() == pytest.approx(shares)


@both_lattices
def test_paths_are_sampled_in_proportion_to_their_probability(make):
    lattice, paths = make(2, 3)
    drawn = Counter(as_path(lattice.sample(seed)) for seed in range(10_000))
    for path, cost in paths.items():
        assert drawn[path] / 10_000 == pytest.approx(2 ** (lattice.bits() - cost), abs=0.015)


def test_edit_distance_in_bits_equals_the_cheapest_path():
    draw, sounds = np.random.default_rng(1), [0, 1, 64, 65, 129]
    lengths = [*draw.integers(1, 12, (40, 2)), (63, 70), (64, 64), (100, 64), (65, 66)]
    sources, targets = ([draw.choice(sounds, length) for length in side] for side in zip(*lengths, strict=True))
    found = _core.Guesses(sources, targets).errors(_core.FeatureMatrix([0] * 130, 1))[:, 0]
    for a, b, distance in zip(sources, targets, found, strict=True):
        assert distance == _core.Lattice(a[:, None] != b, np.ones(len(a)), np.ones(len(b))).best()[0]


def test_bad_costs_are_refused():
    with pytest.raises(ValueError, match="a row for each"):
        _core.Lattice(np.zeros((2, 2)), [1], [1, 1])
    with pytest.raises(ValueError, match="a row for each"):
        _core.Lattice(np.zeros((2, 2)), np.zeros((2, 2)), [1, 1])
    with pytest.raises(ValueError, match="must be a number"):
        _core.Lattice([[np.nan]], [1], [1])
    with pytest.raises(ValueError, match="too much"):
        _core.Lattice([[5000]], [5000], [5000]).posteriors()
