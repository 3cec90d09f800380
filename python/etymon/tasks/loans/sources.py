"""The words that a word may be a loan from, and the features of each such pair."""

from collections.abc import Callable, Sequence

import numpy as np

from etymon import _core
from etymon.tasks.loans.evidence import Evidence, Named
from etymon.tasks.loans.likeness import UNLIKE
from etymon.tasks.loans.matches import Values

_SOURCES = 3  # tried for each word, in each ranking
_LUCK = 1.5  # the likeness that the best word of a group reaches by chance


class Sources:
    """Each of `words` with one of its likeliest `sources`, in any language or in those `named`.

    Args:
        unrelated: For two languages, the probability that they are. The attribute has it for each pair of words.

    Attributes:
        direction: The features that tell whether the word is the loan, and not the source.
        strangers: If the languages are unrelated, those that tell a loan from chance.
        branches: If they are in two related groups, those that tell a loan from descent too.
        sisters: Likewise if they are in one group, where regular correspondences are known.
    """

    def __init__(self, evidence: Evidence, unrelated: Values, named: Sequence[int] = ()) -> None:
        m, kin = evidence.matches, evidence.relatives
        donors = np.array(named or range(kin.size), np.int32)
        possible = unrelated * np.isin(np.arange(kin.size), donors)
        lenders = np.array([possible[:, kin.group == root].max(axis=1) for root in kin.roots])
        likeness, lent = _for_donors(evidence, lenders)
        k = _likeliest(evidence, unrelated, likeness, named)
        self.words, self.sources = w, v = m.words[k], m.sources[k]
        self.borrowers, self.donors = a, b = m.languages[w], m.languages[v]
        self.unrelated, self.foreign = unrelated[a, b], kin.foreign[a, b]

        cost, of_word = m.cost[k], {name: values[w] for name, values in evidence.of_words.items()}
        sides = evidence.own_side[k] - evidence.usual[a, b], kin.spread[kin.side[b, a], v] - evidence.usual[b, a]
        agreed, agreed_back = (np.log1p(evidence.regularity.shared_with(*both)) for both in ((w, v), (v, w)))
        cognates = 1 + m.by_word(m.chance * ~evidence.foreign)
        keys = a * kin.size + b
        self.direction: Named = {
            "unrelated": self.unrelated,
            "side": (sides[0] - sides[1]) * (1 - self.unrelated),
            "agreed": (agreed - agreed_back) * ~self.foreign,
            **{name: table[a, b] for name, table in evidence.direction.items()},
        }
        self.strangers: Named = {
            "likeness": np.maximum(likeness[k], 0),
            "lent": np.log(np.minimum(lent[a], 0.03) / 0.03) * np.clip(likeness[k], 0, 1),
            "witnesses": np.log(np.minimum(cognates[w], cognates[v]).clip(max=4)) * np.clip(likeness[k], 0, 1),
            **{name: of_word[name] for name in ("longer", "basic")},
        }
        self.branches: Named = {
            "likeness": m.likeness[k],
            "own_side": sides[0],
            "shared": kin.shared[a, b],
            **{name: of_word[name] for name in ("longer", "basic", "in_nearest", "stability")},
        }
        self.sisters: Named = {
            "chance": m.chance[k],
            "cost": np.minimum(cost / evidence.lengths[w], 4),
            "exact": np.exp2(-cost),
            "own_side": sides[0],
            "donor_side": sides[1],
            "copied": evidence.copied[k],
            "agreed": agreed,
            "agreed_back": agreed_back,
            "agreement": np.bincount(keys, (agreed - agreed_back) * m.chance[k])[keys] / m.sizes[a],
            **{name: of_word[name] for name in ("longer", "foreign_shape", "surprise", "in_nearest")},
            **{name: table[a, b] for name, table in evidence.contact.items()},
        }


def _likeliest(evidence: Evidence, unrelated: Values, likeness: Values, named: Sequence[int]) -> Values:
    """The places of the matches that are among their word's best, by the ranking for any kind of donor."""
    m, kin = evidence.matches, evidence.relatives
    is_named, chosen = np.isin(np.arange(kin.size), named), np.zeros(len(m.words), bool)
    allowed = ~is_named[:, None] & is_named if named else np.True_

    def choose(languages: Values, ranking: Callable[[Values], Values]) -> None:
        places = np.flatnonzero(m.between(languages & allowed))
        values = ranking(places)
        places, values = places[values > 0], values[values > 0]
        best = _core.best_places(m.words[places], values, len(m.forms), _SOURCES)
        chosen[places[best[best >= 0]]] = True

    unexplained = (1.2 - evidence.own_side) * m.between(1 - kin.shared) / (2 + m.cost)
    choose(unrelated > 0.2, lambda k: likeness[k] - m.cost[k] / evidence.lengths[m.words[k]] / 2 - 2 * UNLIKE)
    choose((unrelated < 0.8) & kin.foreign, lambda k: m.chance[k] * (m.likeness[k] - UNLIKE) * unexplained[k])
    choose(~kin.foreign, lambda k: m.chance[k] * unexplained[k])
    choose(~kin.foreign, lambda k: evidence.copied[k] - 0.05)
    return np.flatnonzero(chosen)


def _for_donors(evidence: Evidence, lenders: Values) -> tuple[Values, Values]:
    """The likeness of each match and its sets, less for a group that lends little, and the more groups may lend.

    `lenders` says for each group and language whether the one may lend to the other. What it does lend is estimated by
    expectation and maximisation. The second result has the share of each language's words that its main lender gives.
    """
    m, kin = evidence.matches, evidence.relatives
    likeness, groups = (m.likeness + evidence.of_sets) / 2, np.searchsorted(kin.roots, kin.group)
    best = np.full((len(kin.roots), len(m.forms)), UNLIKE, np.float32)
    np.maximum.at(best.ravel(), (groups * len(m.forms))[m.donors] + m.words, likeness)
    odds, shares = np.exp(best - _LUCK), np.full(lenders.shape, 0.03)
    for language, words in enumerate(m.members):
        own = odds.take(words, axis=1) * lenders[:, [language]]
        for _ in range(8):
            share = shares[:, language]
            totals = share @ own + max(1 - share.sum(), 0.1)
            shares[:, language] = (share * (own @ (1 / totals)) + 0.2) / (len(words) + 20)
    lent = shares.max(axis=0)
    penalty = 0.4 * np.minimum(np.log(lent / shares), 3) + 0.5 * np.log(np.maximum(lenders.sum(axis=0), 1))
    return np.asarray(likeness - m.between(penalty.astype(np.float32)[groups].T)), lent
