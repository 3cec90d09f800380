"""`score_imputation`: how well each model guesses and codes word pairs that it has not counted (thesis 4.4, 4.5)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Unpack

import numpy as np

from etymon import _core
from etymon.errors import whole
from etymon.models import leave_one_out
from etymon.models.alphabet import Segments
from etymon.models.fitted import PairModel
from etymon.models.training import Model, ModelOptions, SearchKeywords, spelt_out
from etymon.parallel import run_all
from etymon.recipes import recorded
from etymon.results import Progress, Provenance, Row, Tabular, task_seed
from etymon.thesis.trials import MODELS, LanguagePairs, Trial, plan
from etymon.wordlist import Word, Wordlist


class ImputedWord(NamedTuple):
    """A held-out pair: the guess at its target word, how far off that is, and the `bits` of the true pair."""

    source: Word
    target: Word
    guess: Segments
    edits: int
    feature_edits: float
    bits: float


@dataclass(frozen=True, repr=False)
class PairImputation:
    """One model on one language pair."""

    source: str
    target: str
    model: Model
    words: tuple[ImputedWord, ...]

    def __repr__(self) -> str:
        return f"<PairImputation {self.source} : {self.target}, {self.model}, NED {self.ned:.3f}>"

    @property
    def _length(self) -> int:
        return sum(len(word.target.segments) for word in self.words)

    @property
    def ned(self) -> float:
        """The summed edit distances over the summed lengths of the true words."""
        return sum(word.edits for word in self.words) / self._length

    @property
    def nfed(self) -> float:
        """The same, with a substitution priced by the share of features that differ."""
        return sum(word.feature_edits for word in self.words) / self._length

    @property
    def exact(self) -> float:
        """The share of words that were guessed right."""
        return sum(word.edits == 0 for word in self.words) / len(self.words)

    @property
    def bits(self) -> float:
        """The summed cost of the held-out pairs: without folds, the leave-one-out score."""
        return sum(word.bits for word in self.words)

    @property
    def bits_per_pair(self) -> float:
        return self.bits / len(self.words)


@dataclass(frozen=True)
class Imputation(Tabular):
    """One row for each language pair and model."""

    pairs: tuple[PairImputation, ...]
    notes: tuple[str, ...]
    provenance: Provenance

    def rows(self) -> list[Row]:
        return [
            {
                "source": pair.source,
                "target": pair.target,
                "model": pair.model,
                "word_pairs": len(pair.words),
                **{name: getattr(pair, name) for name in ("ned", "nfed", "exact", "bits", "bits_per_pair")},
            }
            for pair in self.pairs
        ]

    def word_rows(self) -> list[Row]:
        """One row for each guess."""
        return [
            {
                "source": pair.source,
                "target": pair.target,
                "model": pair.model,
                "set": word.source.set,
                "source_word": " ".join(word.source.segments),
                "target_word": " ".join(word.target.segments),
                "guess": " ".join(word.guess),
                "edits": word.edits,
                "feature_edits": word.feature_edits,
                "bits": word.bits,
            }
            for pair in self.pairs
            for word in pair.words
        ]


@recorded
@spelt_out
def score_imputation(
    wordlist: Wordlist,
    pairs: LanguagePairs = None,
    *,
    models: Sequence[Model] = MODELS,
    folds: int | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
    **keywords: Unpack[SearchKeywords],
) -> Imputation:
    """Guess each target word from its source word, and price the true pair, without that pair. See `ModelOptions`.

    Args:
        pairs: Pairs of names; or one language, to pair with each other; by default the one with most cognates.
        folds: Part the cognate sets into this many groups, and train anew without each. By default each pair in turn
            leaves the counts of one model, whose trees and other alignments were found with it.
    """
    if folds is not None:
        whole(folds, "folds", 2)
    options = ModelOptions(**keywords)
    trials, notes = plan(wordlist, pairs, models, options, least=2)

    def impute(trial: Trial) -> PairImputation:
        alphabet, words = trial.trainer.alphabet, trial.words
        guesses, bits = _by_folds(trial, folds) if folds else _left_out(trial)
        errors = alphabet.errors(guesses, [target.segments for _, target in words]).tolist()
        imputed = (
            ImputedWord(*pair, guess, int(edits), feature_edits, cost)
            for pair, guess, (edits, feature_edits, _), cost in zip(words, guesses, errors, bits, strict=True)
        )
        return PairImputation(*trial.names, trial.trainer.options.model, tuple(imputed))

    found = tuple(run_all(impute, trials, jobs=jobs, progress=progress))
    return Imputation(found, notes, options.provenance(model=" ".join(dict.fromkeys(models)), folds=folds))


def _left_out(trial: Trial) -> tuple[list[Segments], list[float]]:
    model = trial.train()
    guesses = [trial.trainer.alphabet.word(ids) for chunk in leave_one_out.guesses(model) for ids in chunk.words]
    return guesses, leave_one_out.word_bits(model).tolist()


def _by_folds(trial: Trial, folds: int) -> tuple[list[Segments], list[float]]:
    """The pairs of one cognate set share words, so they are held out together. All models get the same folds."""
    options, alphabet, words = trial.trainer.options, trial.trainer.alphabet, trial.words
    sets = np.unique([source.set for source, _ in words], return_inverse=True)[1]
    fold_of = np.random.default_rng(task_seed(options.seed, "folds", *trial.names)).permutation(sets.max() + 1)
    fold_of = fold_of[sets] % min(folds, len(fold_of))
    pairs = [(source.segments, target.segments) for source, target in words]
    sides = [[alphabet.ids(pair[side]) for pair in pairs] for side in (0, 1)]
    guesses: list[Segments] = [()] * len(pairs)
    bits = [0.0] * len(pairs)
    for fold in range(fold_of.max() + 1):
        kept, held = np.flatnonzero(fold_of != fold).tolist(), np.flatnonzero(fold_of == fold).tolist()
        trained = trial.train(_core.WordPairs(*([side[w] for w in kept] for side in sides)))
        model = PairModel(*trial.names, options, alphabet, trained)
        found = model.impute_all(pairs[w][0] for w in held), model.align_all(pairs[w] for w in held)
        for w, guess, aligned in zip(held, *found, strict=True):
            guesses[w], bits[w] = guess, aligned.bits
    return guesses, bits
