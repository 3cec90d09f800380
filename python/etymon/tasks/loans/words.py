"""The words as the search for loans reads them, in arrays from which any block of languages is quickly taken."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Self

import numpy as np
from numpy.typing import NDArray

from etymon import _core
from etymon.phonetics import SoundTable
from etymon.results import Derived
from etymon.tasks.align import Alignments
from etymon.tasks.align.prior import SoundPrior, sound_prior
from etymon.tasks.cognates.candidates import MAX_CONCEPT_WORDS, Candidates, Ints, size_error
from etymon.tasks.related.judged import judged_forms
from etymon.wordlist import Word, Wordlist


@dataclass(frozen=True)
class ComparedWords(Derived):
    """Whole words without boundaries and tones, which a loan seldom keeps, by concept, language and sounds.

    Marked loans are among them. In a dictionary a cognate set stands for a concept.

    Attributes:
        names: The languages in the order of their names, as `corpus` numbers them; likewise `concepts`.
        corpus: Words that the user has judged cognate share a set. One that is not judged has none.
        forms: The place in the wordlist of each word's form.
        judged: Whether the user has put most words into cognate sets.
    """

    wordlist: Wordlist
    names: tuple[str, ...]
    concepts: tuple[str, ...]
    corpus: _core.Corpus
    prior: SoundPrior
    forms: Ints
    judged: bool

    @classmethod
    def of(cls, wordlist: Wordlist, known: SoundPrior | None = None) -> Self:
        """`known` is the prior of the wordlist's sounds, if it is at hand."""
        forms, names = wordlist.forms, tuple(sorted(wordlist.languages))
        segments = _plain([form.segments for form in forms], wordlist)
        concepts = [form.concept or (f"\t{form.sets[0].set}" if form.sets else "") for form in forms]
        keys = list(zip(concepts, [form.language for form in forms], segments, strict=True))
        places = sorted((k for k, concept in enumerate(concepts) if concept), key=keys.__getitem__)
        judged = {form.id: "\t".join([own.set for own in form.sets]) for form in judged_forms(wordlist)}

        def word(k: int) -> Word:
            form, own = forms[k], segments[k]
            if own is not form.segments or not form.concept:
                form = form._replace(segments=own, concept=concepts[k])
            return tuple.__new__(Word, (form, judged.get(form.id, ""), 0, len(own)))

        encoded = wordlist.encode(map(word, places))
        found, ranks = encoded.corpus, np.argsort(sorted(range(len(names)), key=wordlist.languages.__getitem__))
        speakers = ranks[found.languages]
        corpus = _core.Corpus(found.sounds, found.lengths, speakers, found.sets, found.concepts, len(names))
        prior, mostly_judged = _prior_of(encoded.sounds, wordlist, known), 2 * len(judged) > len(forms)
        return cls(wordlist, names, encoded.concepts, corpus, prior, np.array(places, np.int32), mostly_judged)

    def among(self, languages: Sequence[str]) -> Self:
        """The words of these languages, less those of a concept that has more than can be compared."""
        names, all_words = tuple(sorted(languages)), self.corpus
        chosen = np.flatnonzero(np.isin(self.names, names))
        words = np.flatnonzero(np.isin(all_words.languages, chosen))
        meanings = all_words.concepts[words]
        words = words[np.bincount(meanings)[meanings] <= MAX_CONCEPT_WORDS]
        if len(words) == len(all_words) and names == self.names:
            return self
        used, sounds = np.unique(all_words.sounds[_cells(all_words, words)], return_inverse=True)
        kept, concepts = np.unique(all_words.concepts[words], return_inverse=True)
        speakers, sets = np.searchsorted(chosen, all_words.languages[words]), _dense(all_words.sets[words])
        return replace(
            self,
            names=names,
            concepts=tuple(self.concepts[k] for k in kept),
            corpus=_core.Corpus(sounds, all_words.lengths[words], speakers, sets, concepts, len(names)),
            prior=_prior_of([self.prior.sounds.texts[k] for k in used], self.wordlist, self.prior),
            forms=self.forms[words],
        )

    @cached_property
    def candidates(self) -> Candidates:
        concepts = self.corpus.concepts
        if error := size_error(self.wordlist, zip(self.concepts, np.bincount(concepts).tolist(), strict=True)):
            raise error
        return Candidates(concepts)


@dataclass(frozen=True)
class JudgedSets(Derived):
    """The alignments of the user's cognate sets."""

    alignments: Alignments

    @cached_property
    def _forms(self) -> Ints:
        wordlist = self.alignments.wordlist
        places = {form.id: k for k, form in enumerate(wordlist.forms)}
        return np.array([places[word.form.id] for word in wordlist.encoded.words], np.int32)

    @cached_property
    def columns(self) -> Ints:
        return np.asarray(self.alignments.core.columns, np.int32)

    def among(self, languages: Sequence[str]) -> tuple[_core.AlignedSets, _core.Corpus, Ints]:
        """The words of these languages: aligned, as a corpus, and the place in the wordlist of each one's form."""
        wordlist = self.alignments.wordlist
        whole = wordlist.encoded.corpus
        if len(languages) == len(wordlist.languages):
            return self.alignments.core, whole, self._forms
        numbers = np.full(len(wordlist.languages), -1)
        numbers[list(map(wordlist.language_id, languages))] = range(len(languages))
        words = np.flatnonzero(numbers[whole.languages] >= 0)
        cells, speakers, sets = _cells(whole, words), numbers[whole.languages[words]], _dense(whole.sets[words])
        no_concepts = np.full(len(words), -1)
        corpus = _core.Corpus(whole.sounds[cells], whole.lengths[words], speakers, sets, no_concepts, len(languages))
        return _core.AlignedSets(corpus, self.columns[cells]), corpus, self._forms[words]


def _plain(words: list[tuple[str, ...]], wordlist: Wordlist) -> list[tuple[str, ...]]:
    """No word loses all its sounds."""
    types = {sound: wordlist.describe(sound).type for sound in set(chain.from_iterable(words))}
    for kind in ("tone", "boundary"):
        if dropped := {sound for sound, own in types.items() if own == kind}:
            words = [w if dropped.isdisjoint(w) else tuple(s for s in w if s not in dropped) or w for w in words]
    return words


def _prior_of(sounds: Sequence[str], wordlist: Wordlist, known: SoundPrior | None) -> SoundPrior:
    """A weight depends on its own sounds alone, so those of a larger table serve."""
    table = SoundTable(tuple(sounds), wordlist.transcription, wordlist.features)
    if known is None or not known.sounds.ids.keys() >= {*sounds}:
        return sound_prior(table)
    if table.texts == known.sounds.texts:
        return known
    ids = np.array([known.sounds.ids[sound] for sound in sounds], int)
    return replace(known, sounds=table, match=known.match[np.ix_(ids, ids)], gap=known.gap[ids])


def _cells(corpus: _core.Corpus, words: NDArray[np.intp]) -> NDArray[np.integer]:
    """Where the sounds of some words lie among all."""
    lengths = corpus.lengths
    shifts = np.cumsum(lengths)[words] - np.cumsum(lengths[words])
    return np.repeat(shifts, lengths[words]) + np.arange(lengths[words].sum())


def _dense(sets: Ints) -> NDArray[np.integer]:
    """Numbered from 0 in the same order; -1 stays."""
    return np.unique(np.append(sets, np.array([-1])), return_inverse=True)[1][:-1] - 1
