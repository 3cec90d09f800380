"""Distances between trees against DendroPy and a count of all quartets; the noise experiment against its recipe."""

from dataclasses import replace
from itertools import combinations

import dendropy
import numpy as np
import pytest
from dendropy.calculate.treecompare import symmetric_difference

from etymon import InputError
from etymon.io.trees import read_tree
from etymon.phylo import DistanceMatrix, average_distances, compare_trees, join_tree, noise_experiment
from etymon.phylo.comparison import inner_splits, with_support
from etymon.phylo.rooting import pruned, root_at_outgroup
from phylo_helpers import outside, random_tree


@pytest.fixture
def bushy(tmp_path):
    def make(size, seed):
        rng, parts = np.random.default_rng(seed), [f"L{i:03}" for i in range(size)]
        while len(parts) > 1:
            rng.shuffle(parts)
            count = rng.integers(2, 5)
            parts[:count] = [f"({','.join(parts[:count])})"]
        (tmp_path / "t.nwk").write_text(parts[0] + ";")
        return read_tree(tmp_path / "t.nwk")

    return make


def quartets(tree):
    d = replace(tree, lengths=(1,) * len(tree.lengths)).distances().select(sorted(tree.names)).values
    for a, b, c, e in combinations(range(len(d)), 4):
        sums = [d[a, b] + d[c, e], d[a, c] + d[b, e], d[a, e] + d[b, c]]
        yield None if min(sums) == max(sums) else sums.index(min(sums))


@pytest.mark.parametrize("seed", range(8))
def test_both_distances(bushy, seed):
    tree, reference = (bushy(12, seed + 50) if seed % 2 else random_tree(12, seed)), bushy(12, seed)
    found, taxa = compare_trees(tree, reference), dendropy.TaxonNamespace()
    resolved = [got != want for got, want in zip(quartets(tree), quartets(reference), strict=True) if want is not None]
    assert found.quartet_distance == pytest.approx(np.mean(resolved))
    assert found.robinson_foulds == symmetric_difference(outside(tree, taxa), outside(reference, taxa))


def test_trees_are_compared_on_shared_languages_whatever_the_root():
    tree = random_tree(9, 1)
    found = compare_trees(root_at_outgroup(tree, ["L004"]), pruned(tree, tree.names[2:]))
    assert (found.languages, found.robinson_foulds, found.quartet_distance) == (7, 0, 0)
    assert "L000, L001" in found.notes[0]
    with pytest.raises(InputError, match="both trees have, and there are 3"):
        compare_trees(tree, pruned(tree, tree.names[:3]))


def test_support_stays_with_its_branch_when_the_root_moves():
    tree, others = random_tree(8, 1), [inner_splits(random_tree(8, seed)) for seed in range(40)]
    moved = root_at_outgroup(with_support(tree, others), ["L005"])
    assert moved.support == with_support(moved, others).support
    assert min(share for share in moved.support if share is not None) >= 1 / 40


def test_the_noise_experiment_agrees_with_the_thesiss_procedure():
    matrix, rng, sigma = random_tree(7, 2).distances(), np.random.default_rng(0), 0.4
    gold, perturbed, averaged = join_tree(matrix), [], []
    for repeat in range(150):
        copies = []
        for name in matrix.names:
            copy, noise = (
                matrix.select([n for n in matrix.names if n != name]),
                np.triu(rng.normal(0, sigma, (6, 6)), 1),
            )
            copies.append(DistanceMatrix(copy.names, copy.values + noise + noise.T))
        perturbed.append(compare_trees(join_tree(copies[repeat % 7]), gold).split_distance)
        averaged.append(compare_trees(join_tree(average_distances(copies)), gold).split_distance)
    quiet, noisy = noise_experiment(matrix, sigmas=[0, sigma], repeats=300).levels
    assert quiet == (0, 0, 0, 0, 0)
    assert noisy.perturbed == pytest.approx(np.mean(perturbed), abs=5 * noisy.perturbed_error)
    assert noisy.averaged == pytest.approx(np.mean(averaged), abs=5 * noisy.averaged_error)
    assert noisy.averaged < noisy.perturbed


def test_the_noise_experiment_does_not_depend_on_threads():
    matrix = random_tree(6, 1).distances()
    assert noise_experiment(matrix, repeats=4, jobs=1) == noise_experiment(matrix, repeats=4, jobs=3)
