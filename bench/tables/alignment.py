"""The share of different word pairs that are aligned exactly as linguists did."""

from collections.abc import Iterator
from pathlib import Path

from etymon.tasks.align.prior import fitted_weights
from tables import Table
from training.alignment import designs, fit, judge


def tables(data: Path, left_out: bool) -> Iterator[Table]:
    rows = []
    for gold in (design.gold for design in designs(data)[0]):
        others = [fit(data, without=gold.name)] if left_out else []
        rows.append([gold.name, *(judge(gold, weights) for weights in (fitted_weights(), *others))])
    yield Table(["Family", "etymon", *["Left out"] * left_out], rows)
