"""`etymon related` on six languages of a family, and four more whose words are shuffled among their meanings.

"Found" is the share of the pairs of the six that get one family, and "false" that of the four that are joined to any
language. The p-values are those of each shuffled language with each other, and should be uniform.
"""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from statistics import mean

import etymon
from tables import Table
from training.data import files, read

DRAWS = 3
LEVELS = (0.001, 0.01, 0.05, 0.25, 0.5, 0.75)


def drawn(wordlist: etymon.Wordlist, seed: int) -> tuple[etymon.Wordlist, list[str], list[str]]:
    rng = random.Random(seed)
    names = rng.sample(sorted(wordlist.languages), 10)
    forms = []
    for place, name in enumerate(names):
        own = [form for form in wordlist.forms if form.language == name]
        words = own if place < 6 else rng.sample(own, len(own))
        forms += [form._replace(segments=word.segments, sets=()) for form, word in zip(own, words, strict=True)]
    return replace(wordlist, languages=tuple(names), forms=tuple(forms)), names[:6], names[6:]


def tables(data: Path, left_out: bool) -> Iterator[Table]:
    rows, p_values = [], []
    for name, path in files(data, "trees/*.tsv").items():
        found, false = [], []
        for wordlist, kin, strangers in (drawn(read(path), seed) for seed in range(DRAWS)):
            pairs = [pair for pair in combinations(kin + strangers, 2) if pair[1] in strangers]
            result = etymon.find_families(wordlist, pairs=pairs)
            found += [float(result.together(*pair)) for pair in combinations(kin, 2)]
            false += [float((stranger,) not in result.families) for stranger in strangers]
            p_values += [test.p for test in result.pairs]
        rows.append([name, mean(found), mean(false)])
    yield Table(["Family", "Found", "False"], rows)
    shares = [mean(float(p <= level) for p in p_values) for level in LEVELS]
    yield Table(["p at most", *map(str, LEVELS)], [[f"Share of {len(p_values):,}", *shares]], means=False)
