"""`measure_distances`: the matrix of all language pairs."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, permutations
from typing import Literal, TypeAlias, get_args

import numpy as np

from etymon.errors import known
from etymon.models.training import Code, Model, ModelOptions, Search, Trainer
from etymon.parallel import run_all
from etymon.phylo import DistanceMatrix
from etymon.results import DEFAULT_SEED, Progress
from etymon.wordlist import Wordlist

Measure: TypeAlias = Literal["ncd"]

_BATCHES = 200


def measure_distances(
    wordlist: Wordlist,
    *,
    measure: Measure = "ncd",
    model: Model = "kinds",
    code: Code = "prequential",
    search: Search = "fast",
    restarts: int | None = None,
    seed: int = DEFAULT_SEED,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> DistanceMatrix:
    """The distance of every two languages. That of a pair with no common word is estimated from the others."""
    known(measure, get_args(Measure), "measure")
    trainer = Trainer(wordlist, ModelOptions(model=model, code=code, search=search, restarts=restarts, seed=seed))
    count = len(wordlist.languages)
    pairs = list((combinations if trainer.symmetric else permutations)(range(count), 2))
    batches = [pairs[k::_BATCHES] for k in range(min(_BATCHES, len(pairs)))]

    def work(batch: Sequence[tuple[int, int]]) -> list[float | None]:
        return [trainer.ncd(*pair) for pair in batch]

    values = np.zeros((count, count))
    for batch, found in zip(batches, run_all(work, batches, jobs=jobs, progress=progress), strict=True):
        rows, columns = zip(*batch, strict=True)
        values[rows, columns] = np.array(found, dtype=np.float64)
    if trainer.symmetric:
        values = values + values.T
    provenance = trainer.options.provenance()
    provenance = replace(provenance, options={"measure": measure, **provenance.options})
    return DistanceMatrix(wordlist.languages, values, provenance).estimated()
