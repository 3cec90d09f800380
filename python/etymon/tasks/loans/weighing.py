"""From evidence to probabilities, in two steps: each word against its sources, then in the light of the other loans."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from etymon import _core
from etymon.models.network import load_network
from etymon.parallel import run_all
from etymon.tasks.cognates.candidates import Floats, Ints, probability
from etymon.tasks.loans.evidence import Evidence, Named, Sources
from etymon.tasks.loans.matches import Values, group_means

_LEAST_FLOW = 0.04  # of a language's words: from this much on, all of a donor's words are searched


class Standing(NamedTuple):
    """What the second step knows of each word. A source of -1 is none."""

    clues: Named
    sources: Ints
    loan_shape: Floats


class Verdicts(NamedTuple):
    """For each word: its probability of being a loan, its source or -1, and the bits saved by coding it as a loan."""

    chances: Floats
    sources: Ints
    loan_shape: Floats


class Networks(NamedTuple):
    """The scorer of a word with one source, and that of a word in the light of all others."""

    sources: _core.Network
    words: _core.Network


WEIGHT_FILES = tuple(Path(__file__).parent / "data" / f"{step}.json" for step in Networks._fields)


@cache
def fitted_networks() -> Networks:
    return Networks(*map(load_network, WEIGHT_FILES))


def rows_of(clues: Named, names: Sequence[str]) -> Floats:
    return np.stack([clues[name] for name in names], axis=1, dtype=np.float32)


def chances_of(clues: Named, network: _core.Network) -> Floats:
    if {*clues} != {*network.features.by_option}:
        raise ValueError("the weights for loans are of other features; fit them anew with bench/refit.py")
    return probability(network.scores(rows_of(clues, network.features.by_option)))


def weigh(evidence: Evidence, networks: Networks, donors: Sequence[int] = ()) -> Verdicts:
    """With `donors`, a loan either way is one from them, and a word without a source there is no loan."""
    pairs = evidence.sources(donors)
    chances = chances_of(evidence.clues(pairs), networks.sources)
    if donors:
        chances = np.minimum(chances + chances_of(evidence.clues(Sources(*pairs[::-1])), networks.sources), 1)
    found = standing(evidence, pairs, chances)
    chances = chances_of(found.clues, networks.words)
    return Verdicts(chances * (found.sources >= 0) if donors else chances, found.sources, found.loan_shape)


def best_of(groups: Ints, values: Values, count: int) -> Ints:
    """The place of the greatest value in each of `count` groups, or -1."""
    order = np.argsort(values, kind="stable").astype(np.int32)
    ranks = np.full(count, -1, np.int32)
    np.maximum.at(ranks, groups[order], np.arange(len(order), dtype=np.int32))
    return np.append(order, np.int32(-1))[ranks]


def standing(evidence: Evidence, pairs: Sources, chances: Floats) -> Standing:
    """`chances` are those of the first step for `pairs`."""
    m, kin = evidence.matches, evidence.relatives
    size, a, b = len(m.forms), m.languages[pairs.words], m.languages[pairs.sources]
    own = np.append(chances, np.float32(0))[best_of(pairs.words, chances, size)]
    known = np.maximum(own, m.marked)

    # The share of each language's words that it has from each other, a word being shared out among its sources.
    flows: Values = np.ones((kin.size, kin.size))
    for _ in range(3):
        weights = chances**2 * (flows[a, b] + 0.002) * (1.1 - known[pairs.sources])
        shares = weights / (np.bincount(pairs.words, weights, size)[pairs.words] + 1e-12) * known[pairs.words]
        flows = np.bincount(a * kin.size + b, shares, kin.size**2).reshape(kin.size, -1)
        flows = flows / np.maximum(evidence.sizes, 1)[:, None]
    best = best_of(pairs.words, weights, size)

    def of_best(values: Values) -> Floats:
        return np.append(values, np.float32(0))[best]

    # Cognates within the group were mostly borrowed together, and some meanings are borrowed everywhere.
    mates = m.chance * (m.word >= 0) * ~kin.foreign[:, m.languages]
    rate = group_means(m.languages, known)[m.languages]
    others = m.attested * (1 - m.chance)
    in_concept = np.zeros((kin.size, m.concepts.max() + 1), np.float32)
    np.maximum.at(in_concept, (m.languages, m.concepts), known)
    found = (others * (in_concept - in_concept.mean(axis=1, keepdims=True))[:, m.concepts]).sum(axis=0)
    shape = _core.foreign_shapes(m.corpus, m.sounds.core, known**2)[:, 1]
    other, saved = _other_meanings(evidence, flows)
    clues = {
        "first": np.log((own + 0.01) / (1.01 - own)),
        "language_rate": np.log(rate + 0.01),
        "cognates_borrowed": (mates * known[m.word]).sum(axis=0) / (mates.sum(axis=0) + 0.5),
        "concept_borrowed": found / (others.sum(axis=0) + 2),
        "loan_shape": np.arcsinh(m.centred(shape) / 2),
        "other_meaning": saved,
        "flow": np.sqrt(of_best(flows[a, b])),
        "flow_back": np.sqrt(of_best(flows[b, a])),
        "source_borrowed": of_best(known[pairs.sources]),
        "source_foreign": of_best(kin.foreign[a, b]),
        "source_chance": of_best(m.chance[b, pairs.words]),
        "source_copied": of_best(evidence.copied[b, pairs.words]),
        "outside": evidence.outside,
        **evidence.of_words,
    }
    sources = np.append(pairs.sources, np.int32(-1))[best]
    sources = np.where((of_best(chances) < 0.1) & (saved > 1), other, np.where(of_best(chances) < 0.03, -1, sources))
    return Standing(clues, sources, shape)


def _other_meanings(evidence: Evidence, flows: Values) -> tuple[Ints, Floats]:
    """Each word's nearest word of any meaning in its language's main foreign donor, and how far that explains it."""
    m = evidence.matches
    flows = flows * evidence.relatives.foreign
    sources, saved = np.full(len(m.forms), -1, np.int32), np.zeros(len(m.forms), np.float32)

    def search(language: int) -> None:
        words = m.members[language]
        sources[words] = m.copies.nearest(words, int(flows[language].argmax()))

    run_all(search, np.flatnonzero(flows.max(axis=1) >= _LEAST_FLOW).tolist(), jobs=m.jobs)
    words = np.flatnonzero(sources >= 0)
    # Naming one of the donor's words costs about log2 of their number.
    bits = evidence.bits[words] - np.log2(evidence.sizes[m.languages[sources[words]]])
    saved[words] = np.log1p(np.maximum(bits - 1.5 * m.copies.costs(words, sources[words]), 0))
    return sources, saved
