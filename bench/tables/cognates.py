"""B-cubed F of the cognate detector, over all words: on wordlists that it was fitted to, and on others."""

from collections.abc import Iterator
from pathlib import Path

import etymon
from tables import Table
from training.cognates import fit, wordlists
from training.data import files, read


def tables(data: Path, left_out: bool) -> Iterator[Table]:
    fitted = wordlists(data)
    for pattern, seen in (("cognates/*.tsv", True), ("trees/*.tsv", True), ("trees/*.tsv", False)):
        rows = []
        for name, path in files(data, pattern).items():
            if (name in fitted) == seen:
                others = [fit(data)[1][name]] if left_out and seen else []
                rows.append([name, etymon.score_cognates(read(path))["b_cubed_f"], *others])
        yield Table(["Wordlist" if seen else "Not fitted to", "etymon", *["Left out"] * (left_out and seen)], rows)
