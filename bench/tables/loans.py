"""F of the words listed as loans, against those known to be. The marks are hidden, and no donor is named.

"Sure" is the share of known loans among the words that would be kept out of laws, proto-forms and trees.
"""

from collections.abc import Iterator
from pathlib import Path

from etymon.tasks.loans.result import SURE, threshold_of
from etymon.tasks.loans.weighing import Networks, fitted_networks, weigh
from tables import Table
from training.loans import Gold, fit, golds


def scores(gold: Gold, networks: Networks) -> list[float]:
    """F, precision and recall, and the precision of the sure loans."""
    chances = weigh(gold.evidence, networks)[0]
    threshold = threshold_of(chances)
    chances, loans = chances[gold.judged], gold.loans[gold.judged] == 1
    listed, sure = chances >= threshold, chances >= SURE
    hits = (listed & loans).sum()
    shares = 2 * hits / (listed.sum() + loans.sum()), hits / max(listed.sum(), 1), hits / loans.sum()
    return [*map(float, shares), float((sure & loans).sum() / max(sure.sum(), 1))]


def tables(data: Path, left_out: bool) -> Iterator[Table]:
    whole, learned = golds(data)
    for seen in (True, False):
        rows = []
        for name, gold in whole.items():
            if (gold in learned) == seen:
                own = scores(gold, fitted_networks())
                others = [one for one in learned if one.family != gold.family]
                rows.append([name, *([own[0], *scores(gold, fit(others))] if left_out and seen else own)])
        head = ["F", *["F, left out"] * (left_out and seen), "Precision", "Recall", "Sure"]
        yield Table(["Wordlist" if seen else "Not fitted to", *head], rows)
