"""Random trees and matrices, and DendroPy's view of a tree."""

import dendropy
import numpy as np

from etymon.phylo import DistanceMatrix, Tree

AWKWARD = (
    *("Saami (North)", "Saami (South)", "K'iche'", "Greek: Old, Eastern", "Võro", "2", "Old_Town", "Old Town"),
    *("=1+1", "a;b [c]", '"Q"', "$x^$", "<b>&", "End", "!Xóõ", "'Are'are", "漢語"),
)


def random_tree(size, seed, names=None):
    rng = np.random.default_rng(seed)
    parents, free = [-1] * (2 * size - 1), list(range(size))
    for parent in range(size, 2 * size - 1):
        for _ in range(2):
            parents[free.pop(rng.integers(len(free)))] = parent
        free.append(parent)
    lengths = (*rng.uniform(0.05, 1, 2 * size - 2).tolist(), 0.0)
    return Tree(names or tuple(f"L{i:03}" for i in range(size)), tuple(parents), lengths)


def noisy_matrix(size, seed, noise=0.2, names=None):
    matrix = random_tree(size, seed, names).distances()
    errors = np.triu(np.random.default_rng(seed).uniform(0, noise, (size, size)), 1)
    return DistanceMatrix(matrix.names, matrix.values + errors + errors.T)


def outside(tree, taxa=None):
    return dendropy.Tree.get(data=tree.newick(), schema="newick", taxon_namespace=taxa, rooting="force-unrooted")


def path_lengths(dendropy_tree, names):
    paths, taxon = dendropy_tree.phylogenetic_distance_matrix(), dendropy_tree.taxon_namespace.get_taxon
    return np.array([[paths(taxon(a), taxon(b)) for b in names] for a in names])
