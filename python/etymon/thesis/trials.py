"""Which models are tried on which language pairs."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias, TypeVar, get_args

import numpy as np

from etymon import _core
from etymon.errors import InputError, known
from etymon.models.training import Model, ModelOptions, Trainer
from etymon.wordlist import Word, Wordlist

T = TypeVar("T", bound=str)

MODELS: tuple[Model, ...] = get_args(Model)

LanguagePairs: TypeAlias = str | Iterable[tuple[str, str]] | None
"""The pairs themselves; or a language, for it and each other one; or None, for the language with most cognates."""


class Trial(NamedTuple):
    """One model on one pair of languages, which are given by id, with their cognates."""

    trainer: Trainer
    source: int
    target: int
    words: Sequence[tuple[Word, Word]]

    @property
    def names(self) -> tuple[str, str]:
        return self.trainer.languages[self.source], self.trainer.languages[self.target]

    def train(self, pairs: _core.WordPairs | None = None) -> _core.PairModel:
        return self.trainer.train(self.source, self.target, pairs)


def distinct_models(models: Sequence[T], choices: Sequence[T]) -> list[T]:
    """Each of the named models once; there must be one."""
    if isinstance(models, str) or not models:
        raise InputError(f"the models are {models!r}", f"give a list of some of {', '.join(choices)}")
    return [known(model, choices, "model") for model in dict.fromkeys(models)]


def plan(
    wordlist: Wordlist, pairs: LanguagePairs, models: Sequence[Model], options: ModelOptions, least: int
) -> tuple[list[Trial], tuple[str, ...]]:
    """The trials, pair by pair and model by model, and notes on the pairs that were left out.

    A pair with fewer than `least` cognate sets in common is refused if it was named, and otherwise left out.
    """
    models = distinct_models(models, MODELS)
    trainers = [Trainer(wordlist, replace(options, model=model)) for model in models]
    for trainer in trainers:
        trainer.alphabet = trainers[0].alphabet

    corpus, names = wordlist.encoded.corpus, wordlist.languages
    sets = corpus.sets

    def enough(source: int, target: int) -> bool:
        return len(np.unique(sets[corpus.cognates(source, target)[:, 0]])) >= least

    too_few = "no cognate set" if least == 1 else f"fewer than {least} cognate sets"
    notes = []
    if pairs is None or isinstance(pairs, str):
        judged = sets >= 0
        kin = np.bincount(corpus.languages[judged], np.bincount(sets[judged])[sets[judged]] - 1)
        source = int(kin.argmax()) if pairs is None else wordlist.language_id(pairs)
        usable = {target: enough(source, target) for target in range(len(names)) if target != source}
        chosen = [(source, target) for target in usable if usable[target]]
        if chosen and (others := [names[target] for target in usable if not usable[target]]):
            notes.append(f"left out, since {names[source]} shares {too_few} with them: {', '.join(others)}")
        if not chosen:
            raise InputError(f"{names[source]} shares {too_few} with any language", "choose another", wordlist.source)
    else:
        chosen = list(dict.fromkeys(wordlist.language_pairs(pairs)))
        for a, b in chosen:
            if not enough(a, b):
                raise InputError(f"{names[a]} and {names[b]} share {too_few}", "choose another pair", wordlist.source)
        if not chosen:
            raise InputError("no pair of languages is named", "name at least one")
    words = {(a, b): wordlist.cognate_words(names[a], names[b]) for a, b in chosen}
    return [Trial(trainer, *pair, words[pair]) for pair in chosen for trainer in trainers], tuple(notes)
