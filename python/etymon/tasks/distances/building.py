"""`build_tree` and `build_network`: from a wordlist, or from distances."""

from collections.abc import Sequence

from etymon.errors import InputError
from etymon.phylo import DistanceMatrix, Network, Tree, join_tree, neighbor_net
from etymon.phylo.clades import Clades, constraint
from etymon.phylo.joining import DEFAULT_METHOD, Method
from etymon.phylo.matrix import check_size
from etymon.phylo.network import check_network_size
from etymon.recipes import recorded
from etymon.results import DEFAULT_SEED, Progress
from etymon.tasks.distances.measure import measure_distances
from etymon.wordlist import Wordlist


@recorded
def build_tree(
    source: Wordlist | DistanceMatrix,
    *,
    method: Method = DEFAULT_METHOD,
    outgroup: Sequence[str] = (),
    clades: Clades = (),
    resamples: int = 0,
    seed: int = DEFAULT_SEED,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Tree:
    """The tree of a wordlist by the default distance, or of any distances. See `etymon.phylo.join_tree`.

    Args:
        resamples: For support values, how often to draw a wordlist's concepts anew. A matrix brings the resamples
            that `measure_distances` gave it.
    """
    if isinstance(source, Wordlist):
        check_size(len(source.languages))
        outgroup = [outgroup] if isinstance(outgroup, str) else outgroup
        constraint(source.languages, source.languages, clades, outgroup)  # to refuse them before the work
        source = measure_distances(source, resamples=resamples, seed=seed, jobs=jobs, progress=progress)
    elif resamples not in (0, len(source.resamples), source.provenance.options.get("resamples")):
        raise InputError("a matrix cannot be resampled", "give the wordlist, or pass resamples to measure_distances")
    return join_tree(source, method=method, outgroup=outgroup, clades=clades, jobs=jobs, progress=progress)


@recorded
def build_network(
    source: Wordlist | DistanceMatrix, *, jobs: int | None = None, progress: Progress | None = None
) -> Network:
    """The NeighborNet of a wordlist by the default distance, or of any distances."""
    if isinstance(source, Wordlist):
        check_network_size(len(source.languages))
        source = measure_distances(source, jobs=jobs, progress=progress)
    return neighbor_net(source)
