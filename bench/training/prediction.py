"""Fitting the two networks of `etymon predict`, by withholding sets of wordlists and asking for their words.

The tests and solutions of the shared task are never read here.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

import etymon
from etymon import _core
from etymon.models.network import network_text
from etymon.tasks.align.prior import sound_prior
from etymon.tasks.predict.training_data import TrainingData
from etymon.tasks.predict.weights import WEIGHT_FILES, PredictionNetworks, fitted_networks
from training import trainer
from training.data import family, files, read
from training.trainer import Examples, Settings

WITHHELD = (0.1, 0.1, 0.1, 0.1, 0.1, 0.2, 0.5, 0.5, 0.5, 0.75)  # of a table's sets, in each round
# The languages asked in a round, and the words of each.
OF_REFLEXES, OF_WORDLISTS = (8, 40), (2, 24)
FOR_WORDS = 5  # one exercise in so many serves the word network too
SOUNDS = Settings(steps=10_000, batch=256, rate=0.01, decay=0.06)
WORDS = Settings(steps=900, batch=64, rate=0.003, decay=0.3)


class Exercise(NamedTuple):
    """Words of one language that its model has not seen, with their cognates."""

    model: _core.LanguagePredictor
    queries: list[list[tuple[int, list[int]]]]
    truths: list[list[int]]
    prior: _core.SoundPrior

    def examples(self, sounds: _core.Network | None = None) -> Examples:
        """Choices of next sounds or, given the network for those, of whole words."""
        batch = self.model.examples(self.queries, self.truths, self.prior, sounds)
        return Examples.of_batch(batch, _core.WORD_FEATURES if sounds else _core.SOUND_FEATURES)


class Material(NamedTuple):
    """What one table teaches. Examples of whole words need the network for sounds, so each fit makes its own."""

    name: str
    sounds: Examples
    for_words: list[Exercise]


def exercises(data: TrainingData, targets: int, words_each: int) -> Iterator[Exercise]:
    random, corpus, prior = np.random.default_rng(1), data.corpus, sound_prior(data.sounds).core
    sounds, lengths, languages, sets = corpus.sounds, corpus.lengths, corpus.languages, corpus.sets
    words = [word.tolist() for word in np.split(sounds, np.cumsum(lengths)[:-1])]
    members = defaultdict(list)
    for w, name in enumerate(sets.tolist()):
        members[name].append(w)
    related = np.array([name >= 0 and len(members[name]) > 1 for name in sets.tolist()])
    for share in WITHHELD:
        kept = (random.random(corpus.set_count) >= share)[sets] | (sets < 0)
        tokens = np.repeat(kept, lengths)
        rest = _core.Corpus(
            sounds[tokens], lengths[kept], languages[kept], sets[kept], corpus.concepts[kept], corpus.language_count
        )
        aligned = replace(data, corpus=rest, columns=data.columns[tokens]).sets()
        for language in random.permutation(corpus.language_count)[:targets].tolist():
            asked = random.permutation(np.flatnonzero(~kept & related & (languages == language)))[:words_each]
            queries = [
                [(int(languages[v]), words[v]) for v in members[sets[w]] if languages[v] != language] for w in asked
            ]
            model = _core.LanguagePredictor(aligned, language, prior)
            yield Exercise(model, queries, [words[w] for w in asked], prior)


@cache
def materials(data: Path) -> list[Material]:
    tables = [(name, path / "training-0.10.tsv", OF_REFLEXES) for name, path in files(data, "reflexes/*").items()]
    others = files(data, "trees/*.tsv", "cognates/*.tsv", "uralic/starling.tsv")
    tables += [(name, path, OF_WORDLISTS) for name, path in others.items()]
    found = []
    for name, path, sizes in tables:
        own = list(exercises(TrainingData.of(etymon.align(read(path))), *sizes))
        found.append(Material(name, Examples.joined(exercise.examples() for exercise in own), own[::FOR_WORDS]))
    return found


def fit(data: Path, without: Collection[str] = ()) -> PredictionNetworks:
    """On all families but those named."""
    taken = [material for material in materials(data) if family(material.name) not in without]
    sounds = trainer.fit(_core.SOUND_FEATURES, Examples.joined(material.sounds for material in taken), SOUNDS)
    examples = Examples.joined(exercise.examples(sounds) for material in taken for exercise in material.for_words)
    return PredictionNetworks(sounds, trainer.fit(_core.WORD_FEATURES, examples, WORDS, start={"log_probability": 1}))


def refit(data: Path) -> None:
    for path, network in zip(WEIGHT_FILES, fit(data), strict=True):
        path.write_text(network_text(network, sorted({material.name for material in materials(data)})), "utf-8")
    fitted_networks.cache_clear()
