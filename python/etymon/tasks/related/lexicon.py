"""The words as the test of kinship reads them, and the test of any two groups of languages."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat
from operator import itemgetter
from typing import TypeAlias

import numpy as np

from etymon import _core
from etymon.errors import InputError
from etymon.garbage_collection import garbage_collection_paused
from etymon.parallel import Runner
from etymon.phonetics import SOUND_CLASSES, SoundTable
from etymon.phylo.matrix import Floats
from etymon.results import Derived, Progress, task_seed
from etymon.tasks.align.prior import sound_prior
from etymon.tasks.related.result import AlikePair, Kinship
from etymon.wordlist import Form, Membership, Word, Wordlist

_KEYS_AT_ONCE = 2048
_Entry: TypeAlias = tuple[str, tuple[str, ...], str, Membership | None, Form]  # meaning, sounds and id come first
_Task: TypeAlias = tuple[list[int], list[int], int]  # the languages of each side, and a seed
_Outcome: TypeAlias = tuple[float, int, list[tuple[int, int, float]]]


@dataclass(frozen=True)
class _Tester(Derived):
    """The test on numbered words. It can be pickled, and threads can share it."""

    corpus: _core.Corpus
    table: SoundTable

    @cached_property
    def _test(self) -> _core.KinshipTest:
        return _core.KinshipTest(self.corpus, sound_prior(self.table).core)

    def __call__(self, task: _Task) -> _Outcome:
        return self._test.test(*task) if len(self.corpus) else (0.0, 0, [])


class Vocabularies:
    """The words of some languages by meaning: by concept in a wordlist, by cognate set in a dictionary.

    Marked loans do not count, and a word with several meanings counts for one. Tones, boundaries and the marks on
    letters are not read, since sources write them differently. All is numbered by name, so no order matters.
    """

    def __init__(self, wordlist: Wordlist, languages: Sequence[str], seed: int, *, by_sets: bool = False) -> None:
        self.wordlist, self.seed, self.languages = wordlist, seed, sorted(languages)
        glossed = 2 * sum(bool(form.concept) for form in wordlist.forms) > len(wordlist.forms)
        self.by_concept = not by_sets and (glossed or not wordlist.has_cognates)
        if self.by_concept and not wordlist.has_concepts:
            cause = "the data has neither concepts nor cognate sets, so no words can be compared"
            raise InputError(cause, "add a CONCEPT column that gives the meaning of each word", wordlist.source)
        self._ids = {name: k for k, name in enumerate(self.languages)}
        with garbage_collection_paused():
            self._entries = self._distinct_words()
            tokens = list(chain.from_iterable(entry[1] for entry in self._entries))
        self._table, letters = _letters(wordlist, set(tokens))
        sounds = np.fromiter(map(letters.get, tokens, repeat(-1)), int, len(tokens))
        words = np.repeat(np.arange(len(self._entries)), [len(entry[1]) for entry in self._entries])
        self._sounds = sounds[sounds >= 0]
        spoken, self._lengths = np.unique(words[sounds >= 0], return_counts=True)
        self._entries = [self._entries[k] for k in spoken.tolist()]
        meanings = {name: k for k, name in enumerate(sorted({entry[0] for entry in self._entries}))}
        self._meanings = np.array([meanings[entry[0]] for entry in self._entries], int)
        self._speakers = np.array([self._ids[entry[-1].language] for entry in self._entries], int)
        no_sets = np.full(len(spoken), -1)
        corpus = _core.Corpus(self._sounds, self._lengths, self._speakers, no_sets, self._meanings, len(self.languages))
        self._tester = _Tester(corpus, self._table)

    def _distinct_words(self) -> list[_Entry]:
        """By language and meaning. Of words that sound alike, a language keeps the first."""
        own: dict[str, list[_Entry]] = {name: [] for name in self.languages}
        for form in self.wordlist.forms:
            if form.language in own and not form.loan:
                if not self.by_concept:
                    own[form.language] += [
                        (m.set, form.segments[m.start : m.stop], form.id, m, form) for m in form.sets
                    ]
                elif form.concept:
                    own[form.language].append((form.concept, form.segments, form.id, None, form))
        kept: list[_Entry] = []
        for entries in own.values():
            firsts: dict[tuple[str, ...], _Entry] = {}
            for entry in sorted(entries, key=itemgetter(0, 1, 2)):
                firsts.setdefault(entry[1], entry)
            kept += firsts.values()
        return kept

    def _word(self, place: int) -> Word:
        *_, membership, form = self._entries[place]
        return Word(form, *membership) if membership else Word(form, "", 0, len(form.segments))

    def test(self, first: Sequence[str], second: Sequence[str], tests: int = 1) -> Kinship:
        """The test of two groups, as one of so many `tests`. It is the same whichever group comes first."""
        return self._kinship(first, second, tests, self._tester(self._task(first, second)))

    def test_all(
        self, pairs: Sequence[Sequence[Sequence[str]]], tests: int, runner: Runner, progress: Progress | None = None
    ) -> list[Kinship]:
        """`test` for each pair of groups."""
        tasks = [self._task(first, second) for first, second in pairs]
        found = dict(runner.values(self._tester, tasks, (self._tester, repr(tasks)), progress)) if tasks else {}
        return [self._kinship(first, second, tests, found[k]) for k, (first, second) in enumerate(pairs)]

    def _task(self, first: Sequence[str], second: Sequence[str]) -> _Task:
        low, high = sorted([sorted(first), sorted(second)])
        seed = task_seed(self.seed, "related", *low, *high)
        return [self._ids[name] for name in low], [self._ids[name] for name in high], seed

    def _kinship(self, first: Sequence[str], second: Sequence[str], tests: int, outcome: _Outcome) -> Kinship:
        (bits, meanings, matches), turned = outcome, sorted(first) > sorted(second)
        words = (self._lookalike(w, v, saved) if turned else self._lookalike(v, w, saved) for v, w, saved in matches)
        return Kinship(tuple(first), tuple(second), meanings, bits + 0.0, tests, tuple(words))

    def _lookalike(self, first: int, second: int, bits: float) -> AlikePair:
        word = self._word(first)
        meaning = word.form.concept or self.wordlist.set_glosses.get(word.set) or word.form.gloss or word.set
        return AlikePair(word, self._word(second), meaning, bits)

    @cached_property
    def sizes(self) -> Floats:
        """The number of words of each language."""
        return np.bincount(self._speakers, minlength=len(self.languages)).astype(float)

    @cached_property
    def promise(self) -> Floats:
        """For each two languages, a quick guess at how well they will do: it only settles what is tested first.

        It counts the meanings whose words agree in the classes of their first two consonants, less the number that the
        classes' frequencies lead one to expect, in standard deviations.
        """
        classes = [SOUND_CLASSES.index(s.sound_class) + 1 if s.type != "vowel" else 0 for s in self._table.phonetics]
        spelt = np.array(classes, int)[self._sounds]
        words, consonants = np.repeat(np.arange(len(self._lengths)), self._lengths)[spelt > 0], spelt[spelt > 0]
        places = np.arange(len(words)) - np.searchsorted(words, words)
        digits = np.array([len(SOUND_CLASSES) + 1, 1, 0])[places.clip(0, 2)]
        kinds = np.unique(np.bincount(words, consonants * digits, len(self._lengths)), return_inverse=True)[1]
        profiles = np.zeros((len(self.languages), kinds.max(initial=0) + 1))
        np.add.at(profiles, (self._speakers, kinds), 1 / self.sizes[self._speakers])
        expected = self._together(self._meanings) * (profiles @ profiles.T)
        agreeing = self._together(self._meanings * profiles.shape[1] + kinds)
        guess: Floats = ((agreeing - expected) / np.sqrt(expected + 1)).round(9)
        return guess

    def _together(self, keys: np.ndarray) -> Floats:
        """For each two languages, the number of keys that words of both have."""
        count = len(self.languages)
        _, columns, uses = np.unique(keys, return_inverse=True, return_counts=True)
        shared = uses[columns] > 1
        speakers, columns = self._speakers[shared], np.unique(columns[shared], return_inverse=True)[1]
        counts = np.zeros((count, count))
        for start in range(0, columns.max(initial=0) + 1, _KEYS_AT_ONCE):
            chosen = (start <= columns) & (columns < start + _KEYS_AT_ONCE)
            has = np.zeros((count, _KEYS_AT_ONCE), np.float32)
            has[speakers[chosen], columns[chosen] - start] = 1
            counts += has @ has.T
        return counts


def _letters(wordlist: Wordlist, sounds: set[str]) -> tuple[SoundTable, dict[str, int]]:
    """A table with the plainest sound of each base letter, and the place in it of each sound that is read."""
    plainest: dict[str, str] = {}
    bases = {}
    for text in sorted(sounds, key=lambda text: (len(text), text)):
        if (sound := wordlist.describe(text)).type not in ("tone", "boundary"):
            bases[text] = plainest.setdefault(sound.base or text, text)
    table = SoundTable(tuple(plainest.values()), wordlist.transcription, wordlist.features)
    return table, {text: table.ids[base] for text, base in bases.items()}
