"""The choice of the root, against generalised least squares on each rooted tree."""

import numpy as np
import pytest

from etymon.phylo import Tree, join_tree
from etymon.phylo.clock import root_by_clock
from etymon.phylo.rooting import root_above, root_at_midpoint
from phylo_helpers import random_tree


def weight(tree, erosion, unit):
    """The likelihood of a rooted tree's depths, times the prior of its shape; and the squares."""
    count = len(tree.names)
    under = np.array([[members >> i & 1 for i in range(count)] for members in tree.members])
    inverse = np.linalg.inv((under.T * np.array(tree.lengths) / unit) @ under + 0.3 * np.eye(count))
    depths = np.array(tree.depths[:count]) / unit - [0.3 * erosion[name] for name in tree.names]
    depths -= (inverse @ depths).sum() / inverse.sum()
    squares = depths @ inverse @ depths
    return squares ** ((1 - count) / 2) / np.sqrt(np.prod(under.sum(1)[count:] - 1.0)), squares


@pytest.mark.parametrize("seed", range(4))
def test_the_probabilities_are_those_of_rooting_on_every_branch(seed):
    given = root_at_midpoint(random_tree(8, seed))
    unit = np.mean(given.depths[:8])
    erosion = dict(zip(given.names, np.random.default_rng(seed).normal(0, 0.3, 8), strict=True))
    sums, least = {}, {}
    for node in range(given.root):
        inside = frozenset(given.languages(node))
        branch = frozenset([inside, frozenset(given.names) - inside])
        heights = (np.arange(30) + 0.5) / 30 * given.lengths[node]
        weights, squares = np.transpose([weight(root_above(given, node, h), erosion, unit) for h in heights])
        sums[branch] = sums.get(branch, 0) + weights.mean() * given.lengths[node]
        least[branch] = min(least.get(branch, np.inf), squares.min())
    found, best = root_by_clock(given, erosion), max(sums, key=sums.get)
    assert {frozenset(found.languages(node)) for node in found.children[found.root]} == best
    assert frozenset(found.roots[0][0].languages) in best
    assert found.roots[0][0].probability == pytest.approx(sums[best] / sum(sums.values()), abs=0.03)
    assert weight(found, erosion, unit)[1] <= least[best] + 1e-9
    assert found.distances().values == pytest.approx(given.distances().values)


def test_one_fast_language_does_not_draw_the_root_as_it_draws_the_midpoint():
    true = Tree(tuple("ABCDEFGH"), (8, 8, 9, 9, 10, 10, 11, 11, 12, 12, 13, 13, 14, 14, -1), (3.5, *[1] * 13, 0))
    assert set(root_at_midpoint(true).members) != set(true.members)
    assert set(root_by_clock(true, {}).members) == set(true.members)


def test_the_least_worn_language_splits_off_first_if_the_lengths_leave_it_open():
    tree = Tree(tuple("ABC"), (3, 3, 4, 4, -1), (1, 1, 1, 0.01, 0))
    for name in "ABC":
        assert root_by_clock(tree, dict.fromkeys("ABC", 0.5) | {name: 0}).roots[0][0].languages == (name,)


@pytest.mark.parametrize("seed", range(5))
def test_the_root_is_chosen_outside_the_clades(seed):
    matrix = random_tree(10, seed).distances()
    free = join_tree(matrix)
    larger = free.children[free.root][1]
    clade = set(free.names) - set(free.languages(free.children[larger][1]))
    tree = join_tree(matrix, clades=[clade])
    assert clade in [set(tree.languages(node)) for node in tree.preorder]
    assert set(tree.roots[0][0].languages) in [set(tree.languages(node)) for node in tree.children[tree.root]]
