"""`compare_code_lengths`: the bits of each model and of general compressors, on the same words (thesis figure 10)."""

import bz2
import gzip
import lzma
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import NamedTuple, Unpack

from etymon.models.training import Model, ModelOptions, SearchKeywords, Trainer, spelt_out
from etymon.parallel import Checkpoint, Runner
from etymon.recipes import recorded
from etymon.results import Progress, Provenance, Row, Tabular
from etymon.thesis.trials import MODELS, LanguagePairs, plan
from etymon.wordlist import Wordlist


class PairLengths(NamedTuple):
    """The `bits` in which each model and compressor codes the word pairs, whose two sides have `sounds` in all."""

    source: str
    target: str
    word_pairs: int
    sounds: int
    bits: Mapping[str, float]


@dataclass(frozen=True)
class CodeLengths(Tabular):
    """One row for each language pair, with a column of bits for each model and compressor."""

    pairs: tuple[PairLengths, ...]
    notes: tuple[str, ...]
    provenance: Provenance

    def rows(self) -> list[Row]:
        return [
            {"source": source, "target": target, "word_pairs": word_pairs, "sounds": sounds, **bits}
            for source, target, word_pairs, sounds, bits in self.pairs
        ]


@recorded
@spelt_out
def compare_code_lengths(
    wordlist: Wordlist,
    pairs: LanguagePairs = None,
    *,
    models: Sequence[Model] = MODELS,
    jobs: int | None = None,
    scheduler: str | None = None,
    checkpoint: Checkpoint | None = None,
    progress: Progress | None = None,
    **keywords: Unpack[SearchKeywords],
) -> CodeLengths:
    """Fit each model to each language pair, and pack the same words with gzip, bzip2 and xz. See `ModelOptions`.

    Args:
        pairs: Pairs of names; or one language, to pair with each other; by default the one with most cognates.
        scheduler: As in `measure_distances`; likewise `checkpoint`.
    """
    options = ModelOptions(**keywords)
    trials, notes = plan(wordlist, pairs, models, options, least=1)
    work = partial(_bits, {trial.trainer.options.model: trial.trainer for trial in trials})
    tasks = [(trial.trainer.options.model, trial.source, trial.target) for trial in trials]
    fitted = dict(Runner(jobs, scheduler, checkpoint).values(work, tasks, (work, tasks), progress))
    found, costs = [], map(fitted.__getitem__, range(len(trials)))
    for (source, target), group in groupby(zip(trials, costs, strict=True), lambda result: result[0].names):
        results = list(group)
        words = [word.segments for pair in results[0][0].words for word in pair]
        bits: dict[str, float] = {trial.trainer.options.model: bits for trial, bits in results}
        found.append(PairLengths(source, target, len(words) // 2, sum(map(len, words)), bits | compressed_bits(words)))
    return CodeLengths(tuple(found), notes, options.provenance(model=" ".join(dict.fromkeys(models))))


def _bits(trainers: Mapping[Model, Trainer], task: tuple[Model, int, int]) -> float:
    return trainers[task[0]].train(*task[1:]).bits


def compressed_bits(words: Sequence[Sequence[str]]) -> dict[str, float]:
    """The size of the files, headers included. Like a model, a compressor is given the alphabet: a byte is a sound."""
    letters = {sound: chr(k) for k, sound in enumerate(sorted({sound for word in words for sound in word}), 1)}
    text = "".join("".join(map(letters.__getitem__, word)) + "\0" for word in words)
    data = text.encode("latin-1" if len(letters) < 256 else "utf-16-le")
    # A window no larger than the data packs as well, and is set up far sooner.
    xz = [{"id": lzma.FILTER_LZMA2, "preset": 9, "dict_size": max(len(data), 4096)}]
    packed = {"gzip": gzip.compress(data), "bzip2": bz2.compress(data), "xz": lzma.compress(data, filters=xz)}
    return {name: 8.0 * len(file) for name, file in packed.items()}
