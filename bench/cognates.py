"""Score every method of `etymon cognates` on wordlists with gold sets: B-cubed F over all words.

python bench/cognates.py FOLDER... [--method NAME]... [--thresholds]
"""

import argparse
import time
from pathlib import Path
from statistics import mean

import numpy as np

import etymon
from etymon.numbering import numbered
from etymon.tasks.cognates import methods
from etymon.tasks.cognates.candidates import Ints
from etymon.tasks.cognates.units import Units
from etymon.tasks.evaluate.cognates import cluster_scores

THRESHOLDS = [step / 20 for step in range(2, 20)]


def b_cubed(gold: Ints, found: Ints) -> float:
    return cluster_scores(gold.tolist(), found.tolist())["b_cubed_f"]


def labels(forms: "list[etymon.Form] | tuple[etymon.Form, ...]") -> Ints:
    """A number for each form's set; a form in none has its own."""
    return numbered([tuple(membership.set for membership in form.sets) or form.id for form in forms])


def gold_labels(units: Units) -> Ints:
    return labels([units.wordlist.forms[unit.form] for unit in units.compared])


def read_folders(folders: list[Path]) -> dict[str, etymon.Wordlist]:
    return {path.stem: etymon.read(path) for folder in folders for path in sorted(folder.glob("*.tsv"))}


def score(method: str, wordlists: dict[str, etymon.Wordlist]) -> None:
    start = time.process_time()
    found = [etymon.find_cognates(wordlist, method=method).whole for wordlist in wordlists.values()]
    seconds = time.process_time() - start
    scores = [b_cubed(labels(a.forms), labels(b.forms)) for a, b in zip(wordlists.values(), found, strict=True)]
    print(method, *(f"{value:.3f}" for value in (*scores, mean(scores))), f"{seconds:.1f}", sep=" | ", flush=True)


def best_threshold(method: str, wordlists: dict[str, etymon.Wordlist]) -> None:
    """Print the threshold with the best mean, and the mean when each wordlist takes the best of the others."""
    table = np.empty((len(wordlists), len(THRESHOLDS)))
    for row, wordlist in zip(table, wordlists.values(), strict=True):
        units = Units(wordlist, partial=False, keep=False)
        scorer = methods.scorer_for(units, etymon.Measure(method))
        scores = methods.similarities(units, scorer)
        for k, threshold in enumerate(THRESHOLDS):
            groups = methods.across_meanings(units, scorer, methods.grouped(units, scores, threshold), threshold)
            row[k] = b_cubed(gold_labels(units), groups.labels)
    best, held_out = table.mean(axis=0).argmax(), mean(row[(table.sum(axis=0) - row).argmax()] for row in table)
    print(f"{method}: {THRESHOLDS[best]} gives {table[:, best].mean():.3f}; left out, {held_out:.3f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--method", action="append", choices=list(methods.THRESHOLDS))
    parser.add_argument("--thresholds", action="store_true", help="find the classic measures' best thresholds")
    arguments = parser.parse_args()
    wordlists, chosen = read_folders(arguments.folders), arguments.method or list(methods.THRESHOLDS)
    if arguments.thresholds:
        for method in (method for method in chosen if method != methods.MDL):
            best_threshold(method, wordlists)
        return
    print("Method", *wordlists, "Mean", "CPU seconds", sep=" | ")
    for method in chosen:
        score(method, wordlists)


if __name__ == "__main__":
    main()
