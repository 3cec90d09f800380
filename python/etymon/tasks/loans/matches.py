"""For each word, the word most like it in every other language: what all evidence of borrowing starts from."""

from dataclasses import replace
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from etymon import _core
from etymon.errors import InputError
from etymon.numbering import numbered
from etymon.parallel import Runner, run_all
from etymon.phonetics import SoundTable
from etymon.results import Progress
from etymon.tasks.align import Alignments
from etymon.tasks.align.prior import sound_prior
from etymon.tasks.cognates.calibration import fitted_calibration
from etymon.tasks.cognates.candidates import Floats, Ints, probability
from etymon.tasks.cognates.detector import Detector
from etymon.tasks.cognates.finding import MARKED_SHARE
from etymon.tasks.cognates.grouping import EVEN_CHANCE, UNJUDGED, group_concepts
from etymon.tasks.cognates.units import Units, boundaries_of
from etymon.wordlist import Form, Wordlist

Values: TypeAlias = NDArray[Any]

MAX_CELLS = 50_000_000
"""Words times languages."""
LEAST_CHANCE = 0.1
"""Two words that are less likely than this to be one word are no match."""


class Matches:
    """Tables with a row for each language and a column for each word; a marked morpheme counts as a word.

    Attributes:
        forms: The place in the wordlist of each word's form. Likewise `languages` and `concepts`.
        word: The language's word of the same meaning that is most like this one, or -1.
        chance: The probability that the two are one word, by descent or by borrowing. It is 1 for the word itself.
        resemblance: The log odds of that by their sounds alone.
        cost: The bits of the changes that make the word as a copy of that one.
        sets: A number for each word, which it shares with its cognates and with its source.
    """

    def __init__(self, data: Wordlist | Alignments, jobs: int | None = None, progress: Progress | None = None) -> None:
        wordlist = data.wordlist if isinstance(data, Alignments) else data
        boundaries = boundaries_of(wordlist)
        partial = sum(not boundaries.isdisjoint(form.segments) for form in wordlist.forms)
        comparable = replace(wordlist, forms=tuple(map(_comparable, wordlist.forms)))
        self.units = units = Units(comparable, partial=partial >= MARKED_SHARE * len(wordlist.forms), keep=True)
        if (cells := len(units.compared) * len(wordlist.languages)) > MAX_CELLS:
            cause = f"the words times the languages are {cells:,}, and the limit for finding loans is {MAX_CELLS:,}"
            raise InputError(cause, "take fewer languages or concepts at a time", wordlist.source)
        self.wordlist, self.jobs, self.corpus = wordlist, jobs, units.encoded.corpus
        self.sounds = SoundTable(units.encoded.sounds, wordlist.transcription, wordlist.features)
        self.prior = sound_prior(self.sounds)
        self.forms = np.array([unit.form for unit in units.compared], np.int32)
        self.languages, self.concepts = self.corpus.languages, numbered(unit.concept for unit in units.compared)
        self.members = [np.flatnonzero(self.languages == k) for k in range(len(wordlist.languages))]
        self.marked = np.array([form.loan for form in wordlist.forms], np.float32)[self.forms]
        self.copies = _core.Copies(self.corpus, self.prior.core)

        chances, resemblance = self._compare(progress)
        self.sets = group_concepts(units.candidates, chances, units.kept, EVEN_CHANCE).labels
        self._tabulate(chances, resemblance)

    def _compare(self, progress: Progress | None) -> tuple[Floats, Floats]:
        """The detector does not see the judgements, since linguists part a loan from its source however alike."""
        pairs, kept, networks = self.units.candidates, self.units.kept, fitted_calibration()
        if not len(pairs):
            return np.empty(0, np.float32), np.empty(0, np.float32)
        detector = Detector(self.corpus, self.prior, pairs, np.full_like(kept, UNJUDGED), Runner(self.jobs))
        resemblance = detector.resemblance(networks.resemblance.scores)
        log_odds = detector.regularity(resemblance, networks.regularity.scores, progress)
        chances = probability(detector.agreement(log_odds, networks.agreement.scores))
        chances[(kept[pairs.first] == kept[pairs.second]) & (kept[pairs.first] != UNJUDGED)] = 1
        return chances, resemblance

    def _tabulate(self, chances: Floats, resemblance: Floats) -> None:
        first, second, size = self.units.candidates.first, self.units.candidates.second, len(self.forms)
        pairs = np.flatnonzero((chances >= LEAST_CHANCE) & (self.languages[first] != self.languages[second]))
        pairs = pairs[np.argsort(chances[pairs] + resemblance[pairs] / 100, kind="stable")]
        best = np.full((len(self.members), size), -1, np.int32)  # the place in `pairs`
        for own, other in ((first, second), (second, first)):
            np.maximum.at(best, (self.languages[other[pairs]], own[pairs]), np.arange(len(pairs), dtype=np.int32))
        found = best >= 0
        chosen, words = pairs[best[found]], np.nonzero(found)[1]
        self.word = np.full_like(best, -1)
        self.chance, self.resemblance, self.cost = np.zeros((3, *best.shape), np.float32)
        self.word[found] = first[chosen] + second[chosen] - words
        self.chance[found], self.resemblance[found] = chances[chosen], resemblance[chosen]
        self.chance[self.languages, np.arange(size)] = 1

        def costs(row: Ints) -> Floats:
            return self.copies.costs(np.flatnonzero(row >= 0), row[row >= 0])

        self.cost[found] = np.concatenate(run_all(costs, list(self.word), jobs=self.jobs))

    @cached_property
    def attested(self) -> Floats:
        """Whether the language has any word for this one's meaning, as 0 or 1."""
        table = np.zeros((len(self.members), self.concepts.max(initial=0) + 1), np.float32)
        table[self.languages, self.concepts] = 1
        return table[:, self.concepts]

    def sums(self, table: Values) -> Floats:
        """At ``[a, b]``, the sum of language b's row over the words of language a."""
        return np.array([table[:, words].sum(axis=1) for words in self.members], np.float32)

    def centred(self, values: Values) -> Floats:
        """A value for each word, less the mean of its language."""
        return np.asarray(values - group_means(self.languages, values)[self.languages], np.float32)


def group_means(groups: Ints, values: Values) -> Floats:
    return (np.bincount(groups, values) / np.maximum(np.bincount(groups), 1)).astype(np.float32)


def _comparable(form: Form) -> Form:
    """A marked loan is compared too. In a dictionary, which has no concepts, the words of a set are compared."""
    if form.loan or (form.sets and not form.concept):
        return form._replace(loan=False, concept=form.concept or (f"\t{form.sets[0].set}" if form.sets else ""))
    return form
