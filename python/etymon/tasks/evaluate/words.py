"""`score_words`: predicted words against the true ones."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from etymon import _core
from etymon.errors import InputError, known
from etymon.models.alphabet import Alphabet, Segments
from etymon.phonetics import SCHEMAS, Schema
from etymon.recipes import recorded
from etymon.results import Provenance
from etymon.tasks.evaluate.scores import GoldScores, Scored
from etymon.wordlist import Wordlist

ALL = "(all)"


@recorded
def score_words(
    gold: Wordlist, found: Wordlist, *, queries: Wordlist | None = None, schema: Schema = "full"
) -> GoldScores:
    """Compare the words that two tables have for each cognate set and language.

    The first word of a cell of `found` is scored against the nearest of `gold`; a missing one is an empty guess.

    Args:
        queries: Score only the cells that this table marks with ``?``. By default every word of `gold` is scored.
    """
    truths, guesses = _cells(gold), _cells(found)
    if queries:
        asked = set(queries.unknown)
        truths = {cell: words for cell, words in truths.items() if cell in asked}
        if not truths:
            raise InputError("no ? of this table has a word in the gold data", "check the files", queries.source)
    missing = len(truths.keys() - guesses.keys())
    if missing == len(truths):
        cause = "no word has the cognate set and language of a gold word"
        raise InputError(cause, "give both files the same set ids and language names", found.source)
    pairs = [(guesses.get(cell, [()])[0], truth) for cell, words in truths.items() for truth in words]
    sounds = tuple(sorted({sound for pair in pairs for word in pair for sound in word}))
    if len(sounds) > _core.MAX_SOUNDS:
        cause = f"the two files have {len(sounds)} different sounds, and the limit is {_core.MAX_SOUNDS}"
        raise InputError(cause, "check that the words are split into single sounds", found.source)
    alphabet = Alphabet(sounds, gold.transcription, known(schema, SCHEMAS, "feature schema"), gold.features)
    errors = np.column_stack([alphabet.errors(*zip(*pairs, strict=True)), [len(guess) for guess, _ in pairs]])

    alternatives = np.array([len(words) for words in truths.values()])
    cells = np.repeat(np.arange(len(truths)), alternatives)
    errors = errors[np.lexsort((errors[:, 0], cells))[np.cumsum(alternatives) - alternatives]]
    languages = np.array([language for _, language in truths])
    groups = [(name, errors[languages == name]) for name in gold.languages] + [(ALL, errors)]
    scored = tuple(Scored(name, len(rows), _measures(rows)) for name, rows in groups if len(rows))
    notes = (f"gold words with no guess, each scored as an empty one: {missing}",) if missing else ()
    return GoldScores("language", "words", scored, notes, Provenance({"schema": schema}))


def _cells(wordlist: Wordlist) -> dict[tuple[str, str], list[Segments]]:
    wordlist.require_cognates()
    cells = defaultdict(list)
    for word in wordlist.encoded.words:
        if word.set:
            cells[word.set, word.form.language].append(word.segments)
    return cells


def _measures(errors: NDArray[np.float64]) -> dict[str, float]:
    edits, feature_edits, true_lengths, guessed_lengths = errors.T
    return {
        "exact": float((edits == 0).mean()),
        "ned": float(edits.sum() / true_lengths.sum()),
        "nfed": float(feature_edits.sum() / true_lengths.sum()),
        "mean_ned": float((edits / np.maximum(true_lengths, guessed_lengths)).mean()),
        "mean_edits": float(edits.mean()),
    }
