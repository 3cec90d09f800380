"""The search for a family's history on a given tree: the core's steps, and the networks that they take."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from etymon import _core
from etymon.models.network import load_network
from etymon.parallel import thread_count
from etymon.phonetics import SoundTable
from etymon.phylo import Tree
from etymon.tasks.align import Alignments
from etymon.tasks.predict import Predictor
from etymon.tasks.predict.result import Candidate
from etymon.tasks.reconstruct.direction import change_prior

Step = _core.ProtoStep
Networks = Mapping[Step, _core.Network]

FEWEST_KNOWN = 10  # proto-forms, for the others to follow them
WEIGHT_FILES = {step: Path(__file__).parent / "data" / f"{name}.json" for name, step in Step.__members__.items()}


@cache
def fitted_networks() -> Networks:
    return {step: load_network(path, _core.proto_features(step)) for step, path in WEIGHT_FILES.items()}


class Search(NamedTuple):
    """A history that is being sought. Its sounds are numbered by `table`, and its nodes by `nodes` of the tree."""

    history: _core.FamilyHistory
    table: SoundTable
    nodes: tuple[int, ...]


def learned(
    alignments: Alignments,
    tree: Tree,
    typed: Mapping[str, Sequence[str]] = {},
    *,
    sets: Collection[str] | None = None,
    sounds: Collection[str] = (),
    jobs: int | None = None,
    tick: Callable[[], None] = lambda: None,
) -> Search:
    """The shortest history that the tree's model finds by itself. A node with the name of a language is attested.

    Nodes and sets go to the core in the order of their names, so that the order of the data's rows breaks no tie.

    Args:
        sets: Only these, in place of all.
        sounds: They get ids too, though no word has them.
    """
    wordlist = alignments.wordlist
    first = [*tree.names, *[max(tree.names)] * (len(tree.parents) - len(tree.names))]
    for node, parent in enumerate(tree.parents[:-1]):
        first[parent] = min(first[parent], first[node])
    nodes = sorted(range(len(first)), key=lambda node: (tree.members[node].bit_count(), first[node], node))
    places = {node: k for k, node in enumerate(nodes)} | {-1: -1}
    ids = {name: k for k, name in enumerate(wordlist.languages)}
    core = _core.Tree([places[tree.parents[node]] for node in nodes], [ids.get(tree.name(node), -1) for node in nodes])
    table, prior = change_prior(wordlist.sound_table.extended(sorted({*sounds}.union(*typed.values()))))
    names = wordlist.encoded.sets
    numbers = {name: k for k, name in enumerate(names)}
    order = [numbers[name] for name in sorted(names if sets is None else sets)]
    words = [[table.ids[sound] for sound in typed.get(name, ())] for name in names] if typed else []
    history = _core.FamilyHistory(alignments.core, core, prior, order, words, min(thread_count(jobs), len(order)))
    while not history.learn():
        tick()
    return Search(history, table, tuple(nodes))


def predictions(
    alignments: Alignments, ancestor: str, sets: Collection[str], jobs: int | None = None
) -> dict[str, Sequence[Candidate]]:
    """What `predict` makes of the ancestor's word in these sets. It sees whole words, and no columns."""
    found = Predictor.train(alignments, jobs=jobs).fill(
        alignments.wordlist, cells=[(name, ancestor) for name in sets], jobs=jobs
    )
    return {answer.set: answer.candidates for answer in found}


def expect(search: Search, sets: Sequence[str], predicted: Mapping[str, Sequence[Candidate]]) -> None:
    """Tell the search what was predicted for each of the wordlist's sets."""
    ids = search.table.ids
    search.history.expect(
        [[([ids[s] for s in word], min(chance, 1)) for word, chance in predicted.get(name, ())] for name in sets]
    )
