from collections import Counter

import numpy as np
import pytest

from etymon import _core
from twins import all_alignments


def lattice_and_paths(n, m):
    costs = np.random.default_rng([n, m]).uniform(0, 4, (n + 1, m + 1))
    paths = {path: sum(costs[column] for column in path) for path in all_alignments(n, m)}
    return _core.Lattice(costs[:-1, :-1], costs[:-1, -1], costs[-1, :-1]), paths


def as_path(columns):
    return tuple(map(tuple, columns.tolist()))


@pytest.mark.parametrize("n", range(5))
@pytest.mark.parametrize("m", range(5))
def test_against_all_paths(n, m):
    lattice, paths = lattice_and_paths(n, m)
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


def test_paths_are_sampled_in_proportion_to_their_probability():
    lattice, paths = lattice_and_paths(2, 3)
    drawn = Counter(as_path(lattice.sample(seed)) for seed in range(10_000))
    for path, cost in paths.items():
        assert drawn[path] / 10_000 == pytest.approx(2 ** (lattice.bits() - cost), abs=0.015)


def test_bad_costs_are_refused():
    with pytest.raises(ValueError, match="a row for each"):
        _core.Lattice(np.zeros((2, 2)), [1], [1, 1])
    with pytest.raises(ValueError, match="must be a number"):
        _core.Lattice([[np.nan]], [1], [1])
    with pytest.raises(ValueError, match="too much"):
        _core.Lattice([[5000]], [5000], [5000]).posteriors()
