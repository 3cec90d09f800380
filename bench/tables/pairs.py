"""The bits of the `kinds` model of a language pair by each search, as the mean of three seeds."""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import Final

import etymon
from tables import Table
from training.data import files, read

SEARCHES: Final = ("fast", "thesis", "greedy")


def tables(data: Path, left_out: bool) -> Iterator[Table]:
    rows = []
    for name, path in files(data, "search/*.tsv").items():
        pair = read(path)
        fits = ([etymon.fit(pair, *pair.languages, search=search, seed=s) for s in (1, 2, 3)] for search in SEARCHES)
        rows.append([name, *(mean(fit.bits for fit in own) for own in fits)])
    yield Table(["Pair", *SEARCHES], rows)
    rows = []
    for name, path in files(data, "search/*-fin-*.tsv").items():
        pair = etymon.read(path, transcription="upa")
        rows.append([name, round(etymon.fit(pair, *pair.languages, model="context", seed=1).bits)])
    yield Table(["Pair", "Context model"], rows, means=False)
