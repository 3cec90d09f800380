"""The evidence that a word is a loan from one source: in the two words, and in all that their languages share."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from etymon import _core
from etymon.tasks.cognates.candidates import Ints
from etymon.tasks.loans.matches import Matches, Values, group_means
from etymon.tasks.loans.regularity import Regularity
from etymon.tasks.loans.relatives import Relatives

Named = dict[str, Values]

_SOURCES = 4  # tried for each word, in each of two rankings
_STRENGTH = 5.0  # in words: a mean over fewer is drawn well towards 0


class Sources(NamedTuple):
    """Words, each with a word that it may be a loan from."""

    words: Ints
    sources: Ints


class Evidence:
    """Tables of two languages are indexed by borrower and donor, and those of words as in `Matches`.

    Attributes:
        own_side: The spread of the word among those relatives of its language that are not nearer to the donor.
        copied: How far the word is both irregular and an exact copy of the donor's, from 0 to 1.
    """

    def __init__(self, matches: Matches, relatives: Relatives) -> None:
        self.matches = m = matches
        self.relatives = kin = relatives
        self.sizes = np.array([len(words) for words in m.members], np.float32)
        self.lengths = m.corpus.lengths.astype(np.float32)
        everyone = np.arange(len(m.forms))
        self.own_side = kin.spread[kin.side[m.languages].T, everyone]
        self.usual = m.sums(self.own_side) / np.maximum(self.sizes, 1)[:, None]
        self.at_home = kin.spread[kin.group[m.languages], everyone]
        self.abroad = kin.spread[kin.roots].sum(axis=0) - self.at_home
        self.outside = (m.chance * kin.foreign[:, m.languages]).max(axis=0, initial=0)

        self.regularity = Regularity(m)
        self.exact = np.exp2(-m.cost) * (m.word >= 0)
        self.regularity.weigh(np.ones(len(m.forms), np.float32))
        self._weigh_copies()
        self.regularity.weigh(np.clip(1 - self.copied.max(axis=0, initial=0), 0.05, 1))
        self._weigh_copies()

        self.of_words = self._of_words()
        self.of_languages = self._of_languages()

    def _weigh_copies(self) -> None:
        """A donor's words match a language's irregular words more often than its regular ones; a sister's, less."""
        m = self.matches
        irregular = 1 - np.exp2(-self.regularity.surprise)
        both = m.chance * (m.word >= 0)
        self.copy_rate, plain = (
            m.sums(self.exact * share) / (m.sums(both * share) + _STRENGTH) for share in (irregular, 1 - irregular)
        )
        self.copy_excess = self.copy_rate / (self.copy_rate + plain + 0.05)
        self.copied = self.exact * irregular * np.minimum(2 * self.copy_excess, 1)[m.languages].T

    def _of_words(self) -> Named:
        m, kin = self.matches, self.relatives
        bits, foreign = _core.foreign_shapes(m.corpus, m.sounds.core, self.outside).T
        self.bits = bits
        stability = group_means(m.concepts, m.centred(self.at_home))[m.concepts]
        closeness = (kin.shared**4 * (1 - np.eye(kin.size, dtype=np.float32)))[:, m.languages] * m.attested
        return {
            "length": np.log(self.lengths),
            "longer": m.centred(np.log(self.lengths)),
            "oddness": m.centred(bits / (self.lengths + 1)),
            "foreign_shape": np.arcsinh(m.centred(foreign)),
            "surprise": np.log1p(self.regularity.surprise),
            "worst_surprise": np.log1p(self.regularity.worst),
            "more_surprise": m.centred(np.log1p(self.regularity.surprise)),
            "at_home": m.centred(self.at_home),
            "in_nearest": m.centred((closeness * m.chance).sum(axis=0) / (closeness.sum(axis=0) + 1e-2)),
            "stability": stability / (stability.std() + 0.03),
        }

    def _of_languages(self) -> Named:
        """What marks all the words that two languages share. Inherited words are the stable and the widespread ones."""
        m, kin = self.matches, self.relatives
        weights = m.chance**2 * (m.word >= 0)
        total = m.sums(weights) + _STRENGTH

        def mean(values: Values) -> Values:
            return m.sums(weights * values) / total

        to_side = kin.means(kin.shared)
        expected = kin.means(to_side.T)[kin.side, kin.side.T]
        to_group = to_side[kin.roots].T * (kin.roots != kin.group[:, None])
        others = to_group.sum(axis=1)[:, None] - to_group[:, np.searchsorted(kin.roots, kin.group)]
        nearest = (kin.shared * (1 - np.eye(kin.size, dtype=np.float32))).max(axis=1)
        both = {
            "usual_spread": self.usual,
            "shared_spread": mean(self.own_side - self.usual[m.languages].T),
            "lean": to_side[kin.side.T, np.arange(kin.size)[:, None]] - expected,
            "copy_rate": self.copy_rate,
            "copy_excess": self.copy_excess,
            "further_than_nearest": nearest[:, None] - kin.shared,
        }
        compared = {
            "oddness": mean(self.of_words["oddness"]),
            "foreign_shape": mean(self.of_words["foreign_shape"]),
            "longer": mean(self.of_words["longer"]),
            "cost": mean(m.cost / self.lengths),
            "contacts": np.log(others + 0.05),
        }
        self.mean_cost = compared["cost"]
        stability = mean(self.of_words["stability"])
        return {
            "foreign": kin.foreign.astype(np.float32),
            "apart": kin.apart.astype(np.float32),
            "shared": kin.shared,
            "shared_excess": kin.shared - expected,
            "shared_stability": (stability + stability.T) / 2,
            "shared_cost": (self.mean_cost + self.mean_cost.T) / 2,
            **both,
            **{f"donor_{name}": table.T for name, table in both.items()},
            **{f"{name}_balance": table - table.T for name, table in compared.items()},
        }

    def sources(self, named: Sequence[int] = ()) -> Sources:
        """For each word, its likeliest sources in any language, or in those named: least explained, or exact."""
        m, kin = self.matches, self.relatives
        donors = np.array(named or range(kin.size), np.int32)
        distant = (np.sqrt(kin.shared) * np.maximum(1 - kin.shared, 0) ** 2 * (1 + kin.foreign))[:, m.languages]
        unexplained = m.chance * distant * (1.2 - self.own_side) / (1 + m.cost / self.lengths / 2)
        chosen = np.zeros((len(donors), len(m.forms)), bool)
        for ranking in (unexplained[donors], self.copied[donors] - 0.05):
            ranking = ranking * (m.word[donors] >= 0)
            least = np.sort(ranking, axis=0)[-min(_SOURCES, len(donors))]
            chosen |= (ranking >= least) & (ranking > 0)
        words, rows = np.nonzero((chosen & ~np.isin(m.languages, named)).T)
        return Sources(words.astype(np.int32), m.word[donors[rows], words])

    def clues(self, pairs: Sources) -> Named:
        m, kin, (w, v) = self.matches, self.relatives, pairs
        a, b = m.languages[w], m.languages[v]
        cost, own = m.copies.costs(w, v), self.of_words
        return {
            "chance": m.chance[b, w],
            "resemblance": np.clip(m.resemblance[b, w], -8, 8),
            "cost": np.log1p(cost),
            "exact": np.exp2(-cost),
            "cost_excess": np.minimum(cost / self.lengths[w], 6) - self.mean_cost[a, b],
            "own_side": self.own_side[b, w] - self.usual[a, b],
            "donor_side": self.own_side[a, v] - self.usual[b, a],
            "elsewhere": np.log1p(np.maximum(self.abroad[w] - kin.spread[kin.group[b], w] * kin.foreign[a, b], 0)),
            "copied": self.copied[b, w],
            "copied_back": self.copied[a, v],
            **{name: values[w] for name, values in own.items()},
            **{f"source_{name}": own[name][v] for name in ("oddness", "foreign_shape", "surprise", "at_home")},
            **{name: table[a, b] for name, table in self.of_languages.items()},
        }
