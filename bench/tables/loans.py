"""F of the words listed as loans, against those known to be. The marks are hidden, and no donor is named.

The sure loans are those that would be kept out of laws, proto-forms and trees.
"""

from collections.abc import Iterator
from pathlib import Path

import etymon
from etymon.tasks.loans.result import SURE, threshold_of
from etymon.tasks.loans.weighing import Networks, fitted_networks, weigh
from tables import Table
from training import contact
from training.data import files, read
from training.loans import Gold, fit, golds


def scores(gold: Gold, networks: Networks) -> tuple[float, float, float, int, int]:
    """F, precision and recall; the sure loans, and how many of them are loans."""
    chances = weigh(gold.evidence, networks)[0]
    listed, sure = (chances[gold.judged] >= least for least in (threshold_of(chances), SURE))
    loans = gold.loans[gold.judged] == 1
    hits, found, true = (int(words.sum()) for words in (listed & loans, listed, loans))
    return 2 * hits / (found + true), hits / max(found, 1), hits / true, int(sure.sum()), int((sure & loans).sum())


def tables(data: Path, left_out: bool) -> Iterator[Table]:
    whole, learned = golds(data)
    for seen in (True, False):
        rows = []
        for name, gold in whole.items():
            if (gold in learned) == seen:
                own, others = scores(gold, fitted_networks()), [one for one in learned if one.family != gold.family]
                rows.append([name, *((own[0], *scores(gold, fit(others))) if left_out and seen else own)])
        head = ["F", *["F, left out"] * (left_out and seen), "Precision", "Recall", "Sure", "Right"]
        yield Table(["Wordlist" if seen else "Not fitted to", *head], rows)
    plain = {f"simulated {seed}": contact.simulated(seed, loans=False) for seed in range(100, 104)}
    plain |= {name: read(path) for name, path in files(data, "doubts/*.tsv").items()}
    found = {name: etymon.find_loans(wordlist) for name, wordlist in plain.items()}
    counts = [[name, len(one.entries), len(one.likely), len(one.sure)] for name, one in found.items()]
    yield Table(["One family", "Words", "Listed", "Sure"], counts, means=False)
