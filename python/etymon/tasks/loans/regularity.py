"""Where a word departs from the regular correspondences of its language."""

from itertools import chain
from typing import NamedTuple

import numpy as np

from etymon import _core
from etymon.parallel import run_all
from etymon.tasks.align.family import LEARNING, over_sets
from etymon.tasks.cognates.candidates import Ints
from etymon.tasks.doubts.fits import CONSTANTS
from etymon.tasks.loans.likeness import sets_of, with_sets
from etymon.tasks.loans.matches import Matches, Values
from etymon.tasks.loans.words import JudgedSets

_LEAST_BITS = 0.3
_LEAST_TRUST = 0.05  # the weight of a marked loan as a witness
_UNCOMPARED = _core.GAP - 1  # stands for a tone or a boundary


class Departures(NamedTuple):
    """In the order of their words: sounds that are `bits` less likely than the regular ones. Either may be the gap.

    Attributes:
        places: -1 at the start of the word, 1 at its end, and 0 within it.
    """

    words: Values
    found: Values
    regular: Values
    places: Values
    bits: Values


class _Tally:
    """How often each sound stands in each of some words or sets."""

    def __init__(self, owners: Values, sounds: Values) -> None:
        self.keys, self._counts = np.unique(np.append(self._key(owners, sounds), 2**62), return_counts=True)

    @staticmethod
    def _key(owners: Values, sounds: Values) -> Values:
        return owners.astype(np.int64) * _core.MAX_SOUNDS + sounds

    def of(self, owners: Values, sounds: Values) -> Values:
        places = np.searchsorted(self.keys, keys := self._key(owners, sounds))
        return np.asarray(self._counts[places] * (self.keys[places] == keys))


class Regularity:
    """Each word predicted from its cognates: those that are `judged`, or else its likely matches.

    Attributes:
        surprise: For each word, the sum of the bits of its `departures`.
    """

    def __init__(self, matches: Matches, judged: JudgedSets | None) -> None:
        m = matches
        if judged:
            (aligned, corpus, forms), prior = judged.among(m.names), judged.alignments.prior
            places = np.full(len(m.wordlist.forms), -1, np.int32)
            places[m.forms] = np.arange(len(m.forms))
            self._words, sets = places[forms], corpus.sets
        else:
            corpus = with_sets(m.corpus, sets := sets_of(m.compared.candidates, m.pairs.chance, len(m.forms), m.jobs))
            model = _core.FamilyModel(corpus, m.prior.core, [], LEARNING)
            aligned = _core.AlignedSets(corpus, list(chain.from_iterable(over_sets(model.align, corpus, jobs=m.jobs))))
            prior, self._words = m.prior, np.arange(len(m.forms), dtype=np.int32)
        self._sets = np.full(len(m.forms), -1)
        self._sets[self._words[self._words >= 0]] = sets[self._words >= 0]
        ids = {sound: k for k, sound in enumerate(m.sounds)}
        renumbered = np.array([*(ids.get(sound, _UNCOMPARED) for sound in prior.sounds.texts), _core.GAP])
        self._in_words = _Tally(np.repeat(np.arange(len(m.forms)), m.corpus.lengths), m.corpus.sounds)
        words, sounds = np.divmod(self._in_words.keys[:-1], _core.MAX_SOUNDS)
        self._in_sets = _Tally(self._sets[words], sounds)

        fits = _core.WordFits(aligned, prior.core, _core.DoubtOptions(**CONSTANTS))
        trust = np.maximum(1 - np.append(m.marked, np.float32(0))[self._words], _LEAST_TRUST)
        languages = range(corpus.language_count)
        rows = np.vstack(run_all(lambda k: _core.departures(fits, k, trust, _LEAST_BITS), languages, jobs=m.jobs))
        words, found, regular, places = rows[:, :4].astype(np.int32).T
        words, found, regular = self._words[words], renumbered[found], renumbered[regular]
        kept = np.flatnonzero((words >= 0) & (found != _UNCOMPARED) & (regular != _UNCOMPARED))
        kept = kept[np.argsort(words[kept], kind="stable")]
        self.departures = Departures(*(values[kept] for values in (words, found, regular, places, rows[:, 4])))
        self.surprise = np.bincount(words[kept], self.departures.bits, len(m.forms)).astype(np.float32)

    def explained(self, words: Ints, sources: Ints) -> tuple[Values, Values]:
        """The departures in which words agree with their sources: the place of the word, and that of the departure.

        The source has the irregular sound too, or lacks the missing one.
        """
        starts = np.searchsorted(self.departures.words, np.arange(len(self.surprise) + 1))
        counts = np.diff(starts)[words]
        pairs = np.repeat(np.arange(len(words)), counts)
        places = np.arange(len(pairs)) + (starts[words] - np.cumsum(counts) + counts)[pairs]
        lost = self.departures.found[places] == _core.GAP
        sounds = np.where(lost, self.departures.regular[places], self.departures.found[places])
        more = self._in_words.of(sources[pairs], sounds) - self._in_words.of(words[pairs], sounds)
        agreed = np.where(lost, more <= 0, more >= 0)
        return pairs[agreed], places[agreed]

    def shared_with(self, words: Ints, sources: Ints) -> Values:
        """For each word, the bits of its `explained` departures. One that all its cognates share counts for less."""
        own, (pairs, places) = self.departures, self.explained(words, sources)
        sets = self._sets[own.words]
        sizes, counts = np.bincount(self._sets + 1)[sets + 1], self._in_sets.of(sets, np.maximum(own.found, 0))
        counts = np.where(own.found == _core.GAP, sizes + 1 - self._in_sets.of(sets, own.regular), counts)
        bits = own.bits * (1 - 0.7 * np.clip((counts - 2) / np.maximum(sizes - 2, 1), 0, 1))
        return np.bincount(pairs, bits[places], len(words))
