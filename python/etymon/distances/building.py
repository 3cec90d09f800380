"""`build_tree` and `build_network`: from a wordlist, or from distances."""

from collections.abc import Sequence

from etymon.distances.measure import measure_distances
from etymon.phylo import DistanceMatrix, Network, Tree, join_tree, neighbor_net
from etymon.phylo.joining import DEFAULT_METHOD, Method
from etymon.wordlist import Wordlist


def build_tree(
    source: Wordlist | DistanceMatrix, *, method: Method = DEFAULT_METHOD, outgroup: Sequence[str] = ()
) -> Tree:
    """The tree of a wordlist by the default distance, or of any distances."""
    return join_tree(_matrix(source), method=method, outgroup=outgroup)


def build_network(source: Wordlist | DistanceMatrix) -> Network:
    """The NeighborNet of a wordlist by the default distance, or of any distances."""
    return neighbor_net(_matrix(source))


def _matrix(source: Wordlist | DistanceMatrix) -> DistanceMatrix:
    return measure_distances(source) if isinstance(source, Wordlist) else source
