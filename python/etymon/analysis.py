"""`analyze`: the main job, from a wordlist to every result."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from etymon.distances import measure_distances
from etymon.models import PairFit, fit
from etymon.parallel import run_all
from etymon.phylo import DistanceMatrix, Tree, join_tree
from etymon.results import DEFAULT_SEED, Progress, Provenance
from etymon.wordlist import Wordlist

__all__ = ["Analysis", "analyze"]

MOST_PAIRS = 45


@dataclass(frozen=True, repr=False)
class Analysis:
    """All that `analyze` found."""

    wordlist: Wordlist
    distances: DistanceMatrix
    tree: Tree
    pairs: tuple[PairFit, ...]
    provenance: Provenance


def analyze(
    wordlist: Wordlist,
    *,
    pairs: Sequence[tuple[str, str]] = (),
    seed: int = DEFAULT_SEED,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Analysis:
    """Measure distances, build the tree, and fit the language pairs that `choose_pairs` picks and those named."""
    distances = measure_distances(wordlist, seed=seed, jobs=jobs, progress=progress)
    tree = join_tree(distances)
    chosen = list(dict.fromkeys([*pairs, *choose_pairs(wordlist, tree)]))
    fits = run_all(lambda pair: fit(wordlist, *pair, seed=seed), chosen, jobs=jobs)
    return Analysis(wordlist, distances, tree, tuple(fits), Provenance(seed=seed))


def choose_pairs(wordlist: Wordlist, tree: Tree) -> list[tuple[str, str]]:
    """Every pair of a small family; in a large one, a pair across each of the tree's largest forks.

    A branch is represented by its language with the most cognates, since laws need many words.
    """
    sets: dict[str, set[str]] = {language: set() for language in wordlist.languages}
    for word in wordlist.encoded.words:
        if word.set:
            sets[word.form.language].add(word.set)
    if len(sets) * (len(sets) - 1) <= 2 * MOST_PAIRS:
        return [(a, b) for a, b in combinations(sets, 2) if sets[a] & sets[b]]
    speakers = dict(enumerate(tree.names))
    forks = []
    for node in range(len(tree.names), len(tree.parents)):
        first, *others = sorted((speakers[child] for child in tree.children[node]), key=lambda name: -len(sets[name]))
        speakers[node] = first
        forks += [(tree.members[node].bit_count(), first, other) for other in others if sets[first] & sets[other]]
    return [(a, b) for _, a, b in sorted(forks, reverse=True)[:MOST_PAIRS]]
