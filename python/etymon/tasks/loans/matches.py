"""For each word, the word most like it in every other language: what all evidence of borrowing starts from."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from etymon import _core
from etymon.numbering import numbered
from etymon.parallel import run_all, thread_count
from etymon.results import Progress
from etymon.tasks.cognates.candidates import Floats, Ints
from etymon.tasks.loans.likeness import likeness_of
from etymon.tasks.loans.words import ComparedWords
from etymon.tasks.related import families_of

Values: TypeAlias = NDArray[Any]

CLOSE_KIN = 0.3
"""Languages are close kin if this share of their words match. Contact alone seldom brings as much."""
_NEAR = 2.0  # the cost of a near copy, in bits a sound
_COSTS_A_TASK = 100_000
_LEAST_LIKENESS = -1.0  # two words that are less alike are no match


class Matches:
    """The words that are compared, and their matches. Languages are numbered in the order of their names.

    A match is a word with the word of the same meaning that is most like it in another language. They come in the order
    of the words, and then of the other languages.

    Attributes:
        forms: The place in the wordlist of each word's form. Likewise `languages` and `concepts`.
        marked: 1 for each word that the data marks as a loan.
        families: A number for each language's family, and `named` whether the data names it.
        words: The first word of each match, and `sources` the other. The language of that is among `donors`.
        likeness: The log of the odds that their sounds give for their being one word, by descent or by borrowing.
        chance: The probability of that. It is 1 for judged cognates.
        cost: The bits of the changes that make the word as a copy of the source.
    """

    def __init__(
        self,
        compared: ComparedWords,
        families: Sequence[Sequence[str]] | None = None,
        jobs: int | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.compared, self.jobs = compared, thread_count(jobs)
        self.wordlist = wordlist = compared.wordlist
        self.names, self.corpus, self.forms = compared.names, compared.corpus, compared.forms
        self.prior, self.sounds = compared.prior, compared.prior.sounds.texts
        self.languages, self.concepts = self.corpus.languages, self.corpus.concepts
        self.members = [np.flatnonzero(self.languages == k) for k in range(len(self.names))]
        self.sizes = np.array(list(map(len, self.members)), np.float32)
        self.copies = _core.Copies(self.corpus, self.prior.core)
        self.marked = np.array([wordlist.forms[k].loan for k in self.forms.tolist()], np.float32)

        given = [wordlist.families.get(name, "") for name in self.names]
        self.named = np.array(list(map(bool, given)), bool)
        if not any(given):
            found = families_of(wordlist, jobs=jobs) if families is None else families
            numbers = {name: str(k) for k, family in enumerate(found) for name in family}
            given = [numbers.get(name, f"\t{name}") for name in self.names]
        self.families = numbered(given)

        pairs, judged = compared.candidates, self.corpus.sets >= 0
        sets = np.where(judged, self.corpus.sets, -1 - np.arange(len(judged), dtype=np.int32))
        cognate = sets.take(pairs.first) == sets.take(pairs.second)
        keys = (self.languages.astype(np.intp) * len(self.names))[pairs.first] + self.languages[pairs.second]
        asked = self._open_pairs(keys, cognate, judged)
        self.pairs = likeness_of(self.corpus, self.prior, pairs, keys, cognate, asked, jobs, progress)
        self._choose_matches()

    def _open_pairs(self, keys: Values, cognate: Values, judged: Values) -> Values:
        """The candidates to compare. Between close kin the user's judgements stand.

        Between others, a linguist parts a loan from its source however alike, so near copies are compared too.
        """
        first, second, size = self.compared.candidates.first, self.compared.candidates.second, len(self.names)
        if not judged.any():
            return np.arange(len(first))
        close = np.bincount(keys[cognate], minlength=size**2) >= CLOSE_KIN * np.bincount(keys, minlength=size**2)
        asked = (self.families[:, None] != self.families).ravel()[keys]
        if not judged.all():
            asked |= ~(judged[first] & judged[second])
        far = np.flatnonzero(~asked & ~close[keys])
        asked[far] = self._costs(first[far], second[far]) <= (_NEAR * self.corpus.lengths)[first[far]]
        return np.flatnonzero(asked)

    def _costs(self, words: Ints, sources: Ints) -> Floats:
        spans = [slice(start, start + _COSTS_A_TASK) for start in range(0, len(words) + 1, _COSTS_A_TASK)]
        return np.concatenate(
            run_all(lambda span: self.copies.costs(words[span], sources[span]), spans, jobs=self.jobs)
        )

    def _choose_matches(self) -> None:
        log_ratio, chances = self.pairs
        alike = (log_ratio > _LEAST_LIKENESS) | (chances == 1)
        strengths = np.where(alike, chances + log_ratio / 100, np.float32(-1))
        self.words, self.sources, pairs = _core.best_matches(self.corpus, strengths, -1)
        self.chance, self.likeness, self.cost = chances[pairs], log_ratio[pairs], self._costs(self.words, self.sources)
        self.donors = self.languages.astype(np.int16)[self.sources]
        self._cells = (self.languages.astype(np.intp) * len(self.names))[self.words] + self.donors
        self._starts = np.searchsorted(self.words, np.arange(len(self.forms) + 1, dtype=np.int32))

    @cached_property
    def attested(self) -> Floats:
        """At ``[language, concept]``, whether it has any word, as 0 or 1."""
        table = np.zeros((len(self.members), self.concepts.max(initial=0) + 1), np.float32)
        table[self.languages, self.concepts] = 1
        return table

    def of(self, words: slice) -> slice:
        """The matches of a run of words."""
        return slice(self._starts[words.start], self._starts[words.stop])

    def between(self, table: Values) -> Values:
        """For each match, the entry ``[borrower, donor]``."""
        return np.asarray(table.ravel()[self._cells])

    def sums(self, values: Values) -> Floats:
        """At ``[borrower, donor]``, the sum of a value of their matches."""
        size = len(self.names)
        return np.bincount(self._cells, values, size**2).reshape(size, size).astype(np.float32)

    def by_word(self, values: Values, reduce: np.ufunc = np.add) -> Floats:
        """For each word, the sum of a value of its matches, or another reduction; 0 if it has none."""
        found, matched = np.zeros(len(self.forms), np.float32), np.flatnonzero(np.diff(self._starts))
        found[matched] = reduce.reduceat(values, self._starts[matched], dtype=np.float32)
        return found

    def by_language(self, table: Values) -> Floats:
        """The sum of each row, which has a value for each word, over the words of each language."""
        return np.array([table.take(words, axis=1).sum(axis=1) for words in self.members], np.float32).T

    def shapes(self, shares: Values, corpus: _core.Corpus | None = None) -> Floats:
        """`_core.foreign_shapes` of the words, or of another corpus of the same languages and sounds."""
        corpus = self.corpus if corpus is None else corpus
        return _core.foreign_shapes(corpus, self.prior.sounds.core, shares, min(self.jobs, len(self.names)))

    def centred(self, values: Values) -> Floats:
        """A value for each word, less the mean of its language."""
        return np.asarray(values - group_means(self.languages, values)[self.languages], np.float32)


def group_means(groups: Ints, values: Values) -> Floats:
    return (np.bincount(groups, values) / np.maximum(np.bincount(groups), 1)).astype(np.float32)
