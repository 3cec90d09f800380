"""B-cubed F of the cognate detector, over all words."""

from collections.abc import Iterator
from pathlib import Path

import etymon
from tables import Table
from training.cognates import fit
from training.data import files, read


def tables(data: Path, left_out: bool) -> Iterator[Table]:
    for pattern in ("cognates/*.tsv", "trees/*.tsv"):
        rows = []
        for name, path in files(data, pattern).items():
            others = [fit(data)[1][name]] if left_out else []
            rows.append([name, etymon.score_cognates(read(path))["b_cubed_f"], *others])
        yield Table(["Wordlist", "etymon", *["Left out"] * left_out], rows)
