"""What each word shows of being a loan, and what two languages show of contact in all the words that they share."""

import numpy as np

from etymon.tasks.cognates.candidates import Floats
from etymon.tasks.loans.basic import basicness
from etymon.tasks.loans.matches import Matches, Values, group_means
from etymon.tasks.loans.regularity import Regularity
from etymon.tasks.loans.relatives import Relatives

Named = dict[str, Values]

_STRENGTH = 5.0  # in words: a mean over fewer is drawn well towards 0


class Evidence:
    """Tables of two languages are indexed by borrower and donor, and the first four attributes by match.

    Attributes:
        foreign: Whether the two words are of different groups.
        own_side: The spread of the word among those relatives of its language that are not nearer to the donor.
        copied: How far the word is both irregular and an exact copy of the donor's, from 0 to 1.
        of_sets: The mean likeness of the word's cognates in its group to those of the donor's word in that one's.
        kinship: The features of two languages that tell whether their groups are related.
        direction: Those that tell which borrows from which. They change sign when the two change places.
        contact: Those that tell whether two relatives have borrowed.
    """

    def __init__(self, matches: Matches, relatives: Relatives, regularity: Regularity) -> None:
        self.matches, self.relatives, self.regularity = m, kin, _ = matches, relatives, regularity
        self.lengths = m.corpus.lengths.astype(np.float32)
        self.foreign = m.between(kin.foreign)
        self.own_side = kin.spread[m.between(kin.side), m.words]
        self.usual = np.take_along_axis(m.by_language(kin.spread).T, kin.side, 1) / np.maximum(m.sizes, 1)[:, None]
        self.at_home = kin.spread[kin.group[m.languages], np.arange(len(m.forms))]
        self.outside = m.by_word(m.chance * self.foreign, np.maximum)
        self.of_sets = self._likeness_of_sets()

        self._weigh_copies()
        self.of_words = self._of_words()
        self.kinship, self.direction, self.contact = self._of_languages()

    def _likeness_of_sets(self) -> Floats:
        """Chance seldom makes the cognates of two words alike too."""
        m, found = self.matches, self.matches.likeness.copy()
        groups, candidates = self.relatives.group[m.languages], m.compared.candidates
        if len(self.relatives.roots) in (1, self.relatives.size):
            return found
        for concept in candidates.concepts(range(len(candidates.word_starts) - 1)):
            span = m.of(concept.words)
            if len(places := span.start + np.flatnonzero(self.foreign[span])):
                own = groups[concept.words]
                weights = concept.square(m.pairs.chance) * (own[:, None] == own)
                np.fill_diagonal(weights, 1)
                weights /= weights.sum(axis=1, keepdims=True)
                means = weights @ concept.square(m.pairs.log_ratio) @ weights.T
                found[places] = means[m.words[places] - concept.words.start, m.sources[places] - concept.words.start]
        return found

    def _weigh_copies(self) -> None:
        """A donor's words match a language's irregular words more often than its regular ones; a sister's, less."""
        m = self.matches
        exact = np.exp2(-m.cost)
        irregular = (1 - np.exp2(-self.regularity.surprise))[m.words]
        self.copy_rate, plain = (
            m.sums(exact * share) / (m.sums(m.chance * share) + _STRENGTH) for share in (irregular, 1 - irregular)
        )
        self.copy_excess = self.copy_rate / (self.copy_rate + plain + 0.05)
        self.copied = exact * irregular * m.between(np.minimum(2 * self.copy_excess, 1))

    def _of_words(self) -> Named:
        m, kin = self.matches, self.relatives
        self.bits, foreign = m.shapes(self.outside).T
        stability = group_means(m.concepts, m.centred(self.at_home))[m.concepts]
        basic = np.array(list(map(basicness, m.compared.concepts)), np.float32)[m.concepts]
        closeness = kin.shared**4 * (1 - np.eye(kin.size, dtype=np.float32))
        asked = (closeness @ m.attested)[m.languages, m.concepts]
        return {
            "longer": m.centred(np.log(self.lengths)),
            "oddness": m.centred(self.bits / (self.lengths + 1)),
            "foreign_shape": np.arcsinh(m.centred(foreign)),
            "surprise": m.centred(np.log1p(self.regularity.surprise)),
            "at_home": m.centred(self.at_home),
            "in_nearest": m.centred(m.by_word(m.between(closeness) * m.chance) / (asked + 1e-2)),
            "stability": stability / (stability.std() + 0.03),
            "basic": m.centred(basic) / (basic.std() + 0.1),
        }

    def _of_languages(self) -> tuple[Named, Named, Named]:
        """What marks all the words that two languages share. Inherited words are basic, widespread and much changed."""
        m, kin = self.matches, self.relatives
        weights = m.chance**2
        # Two groups mostly borrow one way, so the mean of two languages is drawn towards that of their groups.
        together = (kin.group[:, None] == kin.group) / np.bincount(kin.group)[kin.group][:, None] ** 0.5

        def pooled(table: Values) -> Values:
            return np.asarray(table + kin.foreign * (together @ table @ together.T))

        total = pooled(m.sums(weights)) + _STRENGTH

        def mean(values: Values) -> Values:
            return np.asarray(pooled(m.sums(weights * values)) / total)

        to_side = kin.means(kin.shared)
        expected = kin.means(to_side.T)[kin.side, kin.side.T]
        lean = to_side[kin.side.T, np.arange(kin.size)[:, None]] - expected
        means = {name: mean(self.of_words[name][m.words]) for name in ("oddness", "foreign_shape", "longer", "basic")}
        means |= {"spread": mean(self.own_side - m.between(self.usual)), "cost": mean(m.cost / self.lengths[m.words])}
        kinship = {
            "apart": kin.apart,
            "shared": np.sqrt(expected),
            "shape": np.abs(means["foreign_shape"] - means["foreign_shape"].T),
            **{name: means[name] + means[name].T for name in ("basic", "spread", "cost")},
        }
        # A difference counts by its size in standard errors, and no more once it is beyond doubt.
        direction = {
            f"{name}_of_all": np.tanh((means[name] - means[name].T) * np.sqrt(total + total.T) / deviation / 5)
            for name, deviation in (("oddness", 1), ("foreign_shape", 1.2), ("longer", 0.3))
        }
        direction |= {"lean": lean - lean.T, "copies": (self.copy_excess - self.copy_excess.T) * ~kin.foreign}
        contact = {
            "shared": np.sqrt(kin.shared),
            "shared_excess": (kin.shared - expected) / (kin.shared + 0.05),
            "lean": lean,
            "copy_rate": self.copy_rate,
            "copy_excess": self.copy_excess,
        }
        return kinship, direction, contact
