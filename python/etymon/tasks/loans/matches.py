"""For each word, the word most like it in every other language: what all evidence of borrowing starts from."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from etymon import _core
from etymon.numbering import numbered
from etymon.parallel import run_all
from etymon.phonetics import SoundTable
from etymon.results import Progress
from etymon.tasks.align.prior import sound_prior
from etymon.tasks.cognates.candidates import MAX_CONCEPT_WORDS, Floats, Ints
from etymon.tasks.cognates.units import Units
from etymon.tasks.loans.likeness import UNLIKE, likeness_of
from etymon.tasks.related import families_of
from etymon.tasks.related.judged import judged_forms
from etymon.wordlist import Form, Wordlist

Values: TypeAlias = NDArray[Any]

CLOSE_KIN = 0.3
"""Languages are close kin if this share of their words match. Contact alone seldom brings as much."""
_NEAR = 2.0  # the cost of a near copy, in bits a sound
_LEAST_LIKENESS = -1.0  # two words that are less alike are no match


class Matches:
    """Tables with a row for each language, in the order of their names, and a column for each word that is compared.

    Attributes:
        forms: The place in the wordlist of each word's form. Likewise `languages` and `concepts`.
        marked: 1 for each word that the data marks as a loan.
        judged: Whether the user has put most words into cognate sets.
        families: A number for each language's family, and `named` whether the data names it.
        word: The language's word of the same meaning that is most like this one, or -1.
        likeness: The log of the odds that their sounds give for their being one word, by descent or by borrowing.
        chance: The probability of that. It is 1 for the word itself, and for a judged cognate.
        cost: The bits of the changes that make the word as a copy of that one.
    """

    def __init__(
        self,
        wordlist: Wordlist,
        families: Sequence[Sequence[str]] | None = None,
        jobs: int | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.wordlist, self.jobs, self.names = wordlist, jobs, tuple(sorted(wordlist.languages))
        self.units = units = comparable(wordlist)
        self.corpus, self.sounds = units.encoded.corpus, units.encoded.sounds
        self.prior = sound_prior(SoundTable(self.sounds, wordlist.transcription, wordlist.features))
        self.forms = np.array([unit.form for unit in units.compared], np.int32)
        self.languages, self.concepts = self.corpus.languages, self.corpus.concepts
        self.members = [np.flatnonzero(self.languages == k) for k in range(len(self.names))]
        self.copies = _core.Copies(self.corpus, self.prior.core)
        self.marked = np.array([form.loan for form in wordlist.forms], np.float32)[self.forms]

        judged = {form.id: tuple(own.set for own in form.sets) for form in judged_forms(wordlist)}
        self.judged = 2 * len(judged) > len(wordlist.forms)
        given = [wordlist.families.get(name, "") for name in self.names]
        self.named = np.array(list(map(bool, given)), bool)
        if not any(given):
            found = families_of(wordlist, jobs=jobs) if families is None else families
            numbers = {name: str(k) for k, family in enumerate(found) for name in family}
            given = [numbers.get(name, f"\t{name}") for name in self.names]
        self.families = numbered(given)

        ids, pairs = [wordlist.forms[k].id for k in self.forms.tolist()], units.candidates
        sets = numbered([judged.get(one, one) for one in ids])
        cognate = sets[pairs.first] == sets[pairs.second]
        asked = self._open_pairs(cognate, np.array([one in judged for one in ids], bool))
        self.pairs = likeness_of(self.corpus, self.prior, pairs, cognate, asked, jobs, progress)
        self._tabulate()

    def _open_pairs(self, cognate: Values, judged: Values) -> Values:
        """The candidates to compare. Between close kin the user's judgements stand.

        Between others, a linguist parts a loan from its source however alike, so near copies are compared too.
        """
        first, second, size = self.units.candidates.first, self.units.candidates.second, len(self.names)
        if not judged.any():
            return np.arange(len(first))
        keys = self.languages[first] * size + self.languages[second]
        close = np.bincount(keys, cognate, size**2) >= CLOSE_KIN * np.bincount(keys, minlength=size**2)
        asked = ~(judged[first] & judged[second]) | (self.families[:, None] != self.families).ravel()[keys]
        far = np.flatnonzero(~asked & ~close[keys])
        asked[far] = self.copies.costs(first[far], second[far]) <= _NEAR * self.corpus.lengths[first[far]]
        return np.flatnonzero(asked)

    def _tabulate(self) -> None:
        first, second, size = self.units.candidates.first, self.units.candidates.second, len(self.forms)
        log_ratio, chances = self.pairs
        alike = (log_ratio > _LEAST_LIKENESS) | (chances == 1)
        pairs = np.flatnonzero(alike & (self.languages[first] != self.languages[second]))
        pairs = pairs[np.argsort(chances[pairs] + log_ratio[pairs] / 100, kind="stable")]
        best = np.full((len(self.members), size), -1, np.int32)  # the place in `pairs`
        for own, other in ((first, second), (second, first)):
            np.maximum.at(best, (self.languages[other[pairs]], own[pairs]), np.arange(len(pairs), dtype=np.int32))
        found = best >= 0
        chosen, words = pairs[best[found]], np.nonzero(found)[1]
        self.word, self.likeness = np.full_like(best, -1), np.full(best.shape, UNLIKE, np.float32)
        self.chance, self.cost = np.zeros((2, *best.shape), np.float32)
        self.word[found] = first[chosen] + second[chosen] - words
        self.chance[found], self.likeness[found] = chances[chosen], log_ratio[chosen]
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


def comparable(wordlist: Wordlist) -> Units:
    """The words without tones, which a loan seldom keeps. In a dictionary a cognate set stands for a concept.

    Marked loans are compared too. A concept with more words than can be compared is left out.
    """
    sounds = set[str]().union(*(form.segments for form in wordlist.forms))
    tones = {sound for sound in sounds if wordlist.describe(sound).type == "tone"}
    concepts = [form.concept or (f"\t{form.sets[0].set}" if form.sets else "") for form in wordlist.forms]
    crowded = {concept for concept, size in Counter(concepts).items() if size > MAX_CONCEPT_WORDS}

    def plain(form: Form, concept: str) -> Form:
        if not tones.isdisjoint(form.segments):
            form = form._replace(segments=tuple(s for s in form.segments if s not in tones) or form.segments)
        concept = "" if concept in crowded else concept
        return form if concept == form.concept and not form.loan else form._replace(concept=concept, loan=False)

    forms = tuple(map(plain, wordlist.forms, concepts))
    return Units(replace(wordlist, languages=tuple(sorted(wordlist.languages)), forms=forms), partial=False, keep=False)
