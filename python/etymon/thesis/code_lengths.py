"""`compare_code_lengths`: the bits of each model and of general compressors, on the same words (thesis figure 10)."""

import bz2
import gzip
import lzma
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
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
    models, firsts = list(dict.fromkeys(models)), trials[:: len(set(models))]
    work, tasks = partial(_bits, trials[0].trainer, models), [(trial.source, trial.target) for trial in firsts]
    fitted, found = dict(Runner(jobs, scheduler, checkpoint).values(work, tasks, (work, tasks), progress)), []
    for place, trial in enumerate(firsts):
        words = [word.segments for pair in trial.words for word in pair]
        bits: dict[str, float] = dict(zip(models, fitted[place], strict=True))
        found.append(PairLengths(*trial.names, len(words) // 2, sum(map(len, words)), bits | compressed_bits(words)))
    return CodeLengths(tuple(found), notes, options.provenance(model=" ".join(models)))


def _bits(trainer: Trainer, models: Sequence[Model], pair: tuple[int, int]) -> list[float]:
    return trainer.bits(*pair, models)


def compressed_bits(words: Sequence[Sequence[str]]) -> dict[str, float]:
    """The size of the files, headers included. Like a model, a compressor is given the alphabet: a byte is a sound."""
    letters = {sound: chr(k) for k, sound in enumerate(sorted(set[str]().union(*words)), 1)}
    text = "".join(map({**letters, "": "\0"}.__getitem__, chain.from_iterable([(*word, "") for word in words])))
    data = text.encode("latin-1" if len(letters) < 256 else "utf-16-le")
    # A window no larger than the data packs as well, and is set up far sooner.
    xz = [{"id": lzma.FILTER_LZMA2, "preset": 9, "dict_size": max(len(data), 4096)}]
    packed = {"gzip": gzip.compress(data), "bzip2": bz2.compress(data), "xz": lzma.compress(data, filters=xz)}
    return {name: 8.0 * len(file) for name, file in packed.items()}
