"""From evidence to probabilities, in two steps: each word against its sources, then in the light of the other loans."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from etymon import _core
from etymon.models.network import load_network
from etymon.tasks.cognates.candidates import Floats, Ints, probability
from etymon.tasks.loans.donors import donor_shapes, other_meanings
from etymon.tasks.loans.evidence import Evidence, Named
from etymon.tasks.loans.matches import Values, group_means
from etymon.tasks.loans.sources import Sources

_TELLING = 1.5  # what a word of another meaning must explain to be named as the source, as log(1 + bits)
_LEAST_FLOW = 0.03  # of a language's words: from this much on, all of a donor's words are searched


class Networks(NamedTuple):
    """The scorers of `Evidence.kinship`, of the four kinds of features of `Sources`, and of `Weighing.clues`."""

    kinship: _core.Network
    direction: _core.Network
    strangers: _core.Network
    branches: _core.Network
    sisters: _core.Network
    words: _core.Network


WEIGHT_FILES = tuple(Path(__file__).parent / "data" / f"{step}.json" for step in Networks._fields)


@cache
def fitted_networks() -> Networks:
    return Networks(*map(load_network, WEIGHT_FILES))


def rows_of(clues: Named, names: Sequence[str]) -> Floats:
    return np.stack([clues[name].ravel() for name in names], axis=1, dtype=np.float32)


def chances_of(clues: Named, network: _core.Network) -> Floats:
    return probability(network.scores(rows_of(clues, network.features.by_option)))


def best_of(groups: Ints, values: Values, count: int) -> Ints:
    """The place of the last greatest value in each of `count` groups, or -1."""
    found = _core.best_places(groups[::-1], values[::-1], count, 1)[:, 0]
    return np.where(found < 0, found, len(groups) - 1 - found)


def unrelated_languages(evidence: Evidence, network: _core.Network) -> Values:
    """For two languages, the probability that none of what they share is inherited.

    The data may name the branches of one family as families, and heavy borrowing passes a test of kinship.
    """
    kin = evidence.relatives
    foreign = kin.foreign
    log_odds = network.scores(rows_of(evidence.kinship, network.features.by_option)).reshape(foreign.shape)
    # Kinship is transitive, so two languages are judged together with their likely relatives.
    related = np.where(foreign, probability(log_odds) ** 2, 1)
    related /= np.bincount(kin.group)[kin.group]
    pooled = related @ (log_odds * foreign) @ related.T / (related @ foreign @ related.T + 1e-12)
    return np.asarray(probability(-pooled) * (kin.apart if evidence.matches.compared.judged else foreign))


class Weighing:
    """The first step, and the features for the second. With `directed`, each source is known to be the older word.

    Attributes:
        sourced: Each word's probability of being a loan from a word of the same meaning.
        sources: Its likeliest source, or -1.
        loan_shape: The bits saved by coding it like the loans of its language.
        clues: The features that tell whether it is a loan without such a source.
    """

    def __init__(
        self, evidence: Evidence, pairs: Sources, networks: Sequence[_core.Network], *, directed: bool = False
    ) -> None:
        m, kin, size = evidence.matches, evidence.relatives, len(evidence.matches.forms)
        clues = pairs.direction, pairs.strangers, pairs.branches, pairs.sisters
        direction, strangers, branches, sisters = map(chances_of, clues, networks[1:])
        # Marked loans show which way two languages borrow, and a few outweigh the shapes of the words.
        marks = (1 + m.sums(m.chance * m.marked[m.words])) ** 2
        way = (marks / (marks + marks.T * (not directed)))[pairs.borrowers, pairs.donors]
        direction = direction * way / (direction * way + (1 - direction) * (1 - way) + 1e-30)
        branches = np.minimum(2 * way * branches, np.sqrt(branches))
        between = strangers * direction * pairs.unrelated
        within = np.where(pairs.foreign, branches * (1 - pairs.unrelated), sisters * direction)

        def greatest(values: Values) -> Values:
            return np.append(values, [0])[best_of(pairs.words, values, size)]

        # A reconstruction is made from its daughters' words, so it neither lends to them nor borrows from the attested.
        proto = np.isin(m.names, m.wordlist.proto_languages)
        within *= ~(proto[pairs.borrowers] | proto[pairs.donors])
        between *= proto[pairs.donors] | ~proto[pairs.borrowers]
        # Of two words that may each be the other's source, the less likely loan gives way.
        lent = np.append(between + within, [0])[best_of(pairs.sources, between + within, size)]
        kept = np.minimum(greatest(between + within) / (lent + 1e-9), 1)[pairs.words] ** 2
        between, within = between * kept, within * kept
        self.sourced, known = greatest(chances := between + within), np.maximum(greatest(between), m.marked)
        flows, weights = _flows(evidence, pairs, chances, np.maximum(known, self.sourced))
        flows *= kin.foreign
        donors = np.where(flows.max(axis=1) >= _LEAST_FLOW, flows.argmax(axis=1), -1)
        other, saved = other_meanings(evidence, donors)
        self.loan_shape = m.centred(m.shapes(known**2)[:, 1])

        def telling(values: Values) -> Values:
            """Weighted by their correlation with the loans found in the same language."""
            x, y = m.centred(values), m.centred(known)
            both, xs, ys = (np.bincount(m.languages, own) for own in (x * y, x * x, y * y))
            return np.asarray(x * np.maximum(both / (np.sqrt(xs * ys) + 5), 0)[m.languages])

        mates = m.chance * ~evidence.foreign  # cognates were mostly borrowed together
        self.clues: Named = {
            "cognates_borrowed": m.by_word(mates * known[m.sources]) / (m.by_word(mates) + 0.5),
            "loan_shape": telling(np.arcsinh(self.loan_shape / 2)),
            "donor_shape": telling(np.arcsinh(donor_shapes(evidence, donors, known**2) / 2)),
            "other_meaning": telling(saved),
            "alone": (1 - evidence.at_home)
            * np.minimum(group_means(m.languages, known**2) / _LEAST_FLOW, 1)[m.languages],
        }
        best = best_of(pairs.words, weights, size)
        chance, source = np.append(chances, [0])[best], np.append(pairs.sources, [-1])[best]
        self.sources = np.where((chance < 0.2) & (saved > _TELLING), other, np.where(chance < 0.1, -1, source))

    def chances(self, network: _core.Network) -> Values:
        """The second step: each word's probability of being a loan."""
        return np.asarray(np.maximum(self.sourced, chances_of(self.clues, network)))


def _flows(evidence: Evidence, pairs: Sources, chances: Values, known: Values) -> tuple[Values, Values]:
    """The share of each language's words that it has from each other, and a weight for each source of a word.

    A source weighs more in a language that lends much, and less if it is a loan itself.
    """
    size, a, b = evidence.relatives.size, pairs.borrowers, pairs.donors
    sizes = np.maximum(evidence.matches.sizes, 1)
    flows: Values = np.ones((size, size))
    for _ in range(3):
        weights = chances**2 * (flows[a, b] + 0.002) * (1.1 - known[pairs.sources])
        shares = weights / (np.bincount(pairs.words, weights)[pairs.words] + 1e-12) * known[pairs.words] ** 2
        flows = np.bincount(a * size + b, shares, size**2).reshape(size, size) / sizes[:, None]
    return flows, weights


def weigh(evidence: Evidence, networks: Networks, donors: Sequence[int] = ()) -> tuple[Values, Weighing]:
    """Each word's probability of being a loan. With `donors`, a word that has no source among them is none."""
    pairs = Sources(evidence, unrelated_languages(evidence, networks.kinship), donors)
    found = Weighing(evidence, pairs, networks, directed=bool(donors))
    chances = found.chances(networks.words)
    return chances * (found.sources >= 0) if donors else chances, found
