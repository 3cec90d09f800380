"""A withheld fifth of the words, derived by the file of `changes` alone, for a family's three fullest daughters."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import mean

from rapidfuzz.distance import Levenshtein

import etymon
from etymon.tasks.derive.reflexes import spoken
from etymon.tasks.reconstruct.ancestors import ROOT
from tables import Table
from training.data import files, read
from training.reconstruct import true_forms, with_known

HEAD = ("NED", "Exact", "Rules", "Characters", "Seconds")


def figures(words: etymon.Wordlist, forms: dict[str, tuple[str, ...]], daughter: str) -> list[float]:
    withheld = set(list(forms)[::5])
    own = replace(words, forms=tuple(form for form in words.forms if form.language == daughter), grid=None)
    sets = {one.set for form in own.forms for one in form.sets}
    seen, test = ({name: forms[name] for name in forms if name in part} for part in (sets - withheld, sets & withheld))
    start = time.process_time()
    rules = etymon.find_changes(with_known(own, seen), ROOT, daughter).rules
    seconds = time.process_time() - start
    lines = [line for line in str(rules).splitlines() if line and not line.startswith("#")]
    derived = etymon.derive("\n".join(lines), with_known(own, test), ROOT, daughter).words
    errors = [Levenshtein.normalized_distance(spoken(one.derived), spoken(one.attested or ())) for one in derived]
    size = len(rules.changes), len("".join("".join(lines).split()))
    return [mean(errors), errors.count(0) / len(errors), *map(float, size), seconds]


def tables(data: Path, left_out: bool) -> Iterator[Table]:
    rows: dict[str, list[list[object]]] = {"Real": [], "Planted": []}
    for name, folder in files(data, "ancestors/*").items():
        words, forms = read(folder / "words.tsv"), true_forms(folder)
        sizes = Counter(form.language for form in words.forms if any(one.set in forms for one in form.sets))
        runs = [figures(words, forms, daughter) for daughter, _ in sizes.most_common(3)]
        kind = "Planted" if (folder / "changes.txt").exists() else "Real"
        rows[kind].append([name, *map(mean, zip(*runs, strict=True))])
    yield from (Table([kind, *HEAD], own) for kind, own in rows.items() if own)
