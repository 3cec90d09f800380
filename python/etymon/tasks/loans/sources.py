"""The words that a word may be a loan from, and the features of each such pair."""

from collections.abc import Sequence

import numpy as np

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
        strange = unrelated[:, m.languages]
        unexplained = (1.2 - evidence.own_side) * (1 - kin.shared)[:, m.languages] / (2 + m.cost)
        chosen = np.zeros((len(donors), len(m.forms)), bool)
        for ranking in (
            (strange > 0.2) * (likeness - m.cost / evidence.lengths / 2 - 2 * UNLIKE),
            (strange < 0.8) * evidence.foreign * m.chance * (m.likeness - UNLIKE) * unexplained,
            ~evidence.foreign * m.chance * unexplained,
            ~evidence.foreign * (evidence.copied - 0.05),
        ):
            own = (ranking * (m.word >= 0))[donors]
            best = np.argsort(-own, axis=0, kind="stable")[:_SOURCES]
            chosen[best, np.arange(len(m.forms))] |= np.take_along_axis(own, best, axis=0) > 0
        words, rows = np.nonzero((chosen & ~np.isin(m.languages, named)).T)
        self.words, self.sources = w, v = words.astype(np.int32), m.word[donors[rows], words]
        self.borrowers, self.donors = a, b = m.languages[w], m.languages[v]
        self.unrelated, self.foreign = unrelated[a, b], kin.foreign[a, b]

        cost, of_word = m.cost[b, w], {name: values[w] for name, values in evidence.of_words.items()}
        sides = evidence.own_side[b, w] - evidence.usual[a, b], evidence.own_side[a, v] - evidence.usual[b, a]
        agreed, agreed_back = (np.log1p(evidence.regularity.shared_with(*both)) for both in ((w, v), (v, w)))
        cognates = (m.chance * ~evidence.foreign).sum(axis=0)
        keys = a * kin.size + b
        self.direction: Named = {
            "unrelated": self.unrelated,
            "side": (sides[0] - sides[1]) * (1 - self.unrelated),
            "agreed": (agreed - agreed_back) * ~self.foreign,
            **{name: table[a, b] for name, table in evidence.direction.items()},
        }
        self.strangers: Named = {
            "likeness": np.maximum(likeness[b, w], 0),
            "lent": np.log(np.minimum(lent[a], 0.03) / 0.03) * np.clip(likeness[b, w], 0, 1),
            "witnesses": np.log(np.minimum(cognates[w], cognates[v]).clip(max=4)) * np.clip(likeness[b, w], 0, 1),
            **{name: of_word[name] for name in ("longer", "basic")},
        }
        self.branches: Named = {
            "likeness": m.likeness[b, w],
            "own_side": sides[0],
            "shared": kin.shared[a, b],
            **{name: of_word[name] for name in ("longer", "basic", "in_nearest", "stability")},
        }
        self.sisters: Named = {
            "chance": m.chance[b, w],
            "cost": np.minimum(cost / evidence.lengths[w], 4),
            "exact": np.exp2(-cost),
            "own_side": sides[0],
            "donor_side": sides[1],
            "copied": evidence.copied[b, w],
            "agreed": agreed,
            "agreed_back": agreed_back,
            "agreement": np.bincount(keys, (agreed - agreed_back) * m.chance[b, w])[keys] / evidence.sizes[a],
            **{name: of_word[name] for name in ("longer", "foreign_shape", "surprise", "in_nearest")},
            **{name: table[a, b] for name, table in evidence.contact.items()},
        }


def _for_donors(evidence: Evidence, lenders: Values) -> tuple[Values, Values]:
    """The likeness of words and of their sets, less for a group that lends little, and less the more groups may lend.

    `lenders` says for each group and language whether the one may lend to the other. What it does lend is estimated by
    expectation and maximisation. The second result has the share of each language's words that its main lender gives.
    """
    m, kin = evidence.matches, evidence.relatives
    likeness, members = (m.likeness + evidence.of_sets) / 2, kin.roots[:, None] == kin.group
    best = np.array([likeness[own].max(axis=0) for own in members])
    odds = np.exp(best - _LUCK) * lenders[:, m.languages]
    shares = np.full(lenders.shape, 0.03)
    for _ in range(8):
        weights = odds * shares[:, m.languages]
        native = np.maximum(1 - shares.sum(axis=0), 0.1)[m.languages]
        weights /= weights.sum(axis=0) + native
        shares = (m.sums(weights).T + 0.2) / (evidence.sizes + 20)
    lent = shares.max(axis=0)
    penalty = 0.4 * np.minimum(np.log(lent / shares), 3) + 0.5 * np.log(np.maximum(lenders.sum(axis=0), 1))
    return np.asarray(likeness - penalty.astype(np.float32)[members.argmax(axis=0)][:, m.languages]), lent
