"""Proto-forms against the true ones, unaided and with a tenth of them known; how often a sound is right, by its
probability; and how many planted changes are found on their branch. No tree is given.
"""

import random
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from statistics import mean
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from rapidfuzz.distance import Levenshtein

import etymon
from etymon.tasks.evaluate.cognates import cluster_scores
from etymon.tasks.reconstruct import reconstructing
from etymon.tasks.reconstruct.forms import Sounds
from etymon.tasks.reconstruct.search import Networks, fitted_networks
from etymon.wordlist import GAP
from planted_changes import planted_scores
from tables import Table
from training.data import family, files, read
from training.reconstruct import fit, real_families, true_forms, with_known

BINS = (0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.97)
_TONE = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")


class Outcome(NamedTuple):
    """`sounds` has the probability of each sound that was given, and whether it is right."""

    error: float
    b_cubed: float
    sounds: list[tuple[float, bool]]


def columns(truth: Sequence[str], guess: Sequence[str]) -> list[tuple[str, str]]:
    """Of an alignment with the fewest edits. Among equals it pairs sounds from the end, which B-cubed F depends on."""
    found, i, j = [], len(truth), len(guess)
    while i or j:
        cost = Levenshtein.distance(truth[:i], guess[:j])
        both = i and j and cost == Levenshtein.distance(truth[: i - 1], guess[: j - 1]) + (truth[i - 1] != guess[j - 1])
        lacking = not both and i and cost == Levenshtein.distance(truth[: i - 1], guess[:j]) + 1
        found.append((truth[i - 1] if both or lacking else GAP, GAP if lacking else guess[j - 1]))
        i, j = i - bool(both or lacking), j - (not lacking)
    return found[::-1]


def judged(found: etymon.Reconstruction, truths: Mapping[str, Sounds], *, tones: bool) -> Outcome:
    errors, pairs, sounds = [], [], list[tuple[float, bool]]()
    for name, word in truths.items():
        form = found.families[0].by_set.get(name)
        given = zip(form.segments, form.probabilities, strict=True) if form else ()
        kept = [(sound, chance) for sound, chance in given if tones or not _TONE.fullmatch(sound)]
        truth, guess = [s for s in word if tones or not _TONE.fullmatch(s)], [sound for sound, _ in kept]
        errors.append(Levenshtein.normalized_distance(truth, guess))
        pairs += (own := columns(truth, guess))
        sounds += zip((chance for _, chance in kept), (a == b for a, b in own if b != GAP), strict=True)
    return Outcome(mean(errors), cluster_scores(*map(list, zip(*pairs, strict=True)))["b_cubed_f"], sounds)


def outcomes(folder: Path, networks: Networks) -> tuple[Outcome, Outcome]:
    """Unaided, without tones; and guided, by a tenth of the proto-forms and at least 20."""
    wordlist, truths = read(folder / "words.tsv"), true_forms(folder)
    sets = list(truths)
    random.Random(1).shuffle(sets)
    count = max(20, len(sets) // 10)
    guided = with_known(wordlist, {name: truths[name] for name in sets[:count]})
    with patch.object(reconstructing, "fitted_networks", lambda: networks):
        return (
            judged(etymon.reconstruct(wordlist), truths, tones=False),
            judged(etymon.reconstruct(guided, ancestor="Proto"), {c: truths[c] for c in sets[count:]}, tones=True),
        )


def calibration(label: str, found: Sequence[Outcome]) -> Table:
    """Each family weighs the same."""
    given, right = np.array([sound for outcome in found for sound in outcome.sounds]).T
    weights = np.concatenate([np.full(len(own.sounds), 1 / len(own.sounds) / len(found)) for own in found])
    bins = [np.digitize(given, BINS) == k for k in np.unique(np.digitize(given, BINS))]
    said, true = ([f"{np.average(row[own], weights=weights[own]):.2f}" for own in bins] for row in (given, right))
    shares = [f"{weights[own].sum():.0%}" for own in bins]
    return Table([f"Given, {label}", *said], [["Right", *true], ["Share of the sounds", *shares]], means=False)


def tables(data: Path, left_out: bool) -> Iterator[Table]:
    real, fitted = real_families(data), cache(lambda without: fit(data, [without]))
    planted = {name: folder for name, folder in files(data, "ancestors/*").items() if name not in real}
    head = ["NED", "B-cubed F", "Guided: NED", "B-cubed F"]
    for label, folders in (("Planted", planted), ("Real, left out" if left_out else "Real", real)):
        found = {
            name: outcomes(folder, fitted(family(name)) if left_out and name in real else fitted_networks())
            for name, folder in folders.items()
        }
        yield Table([label, *head], [[name, *unaided[:2], *guided[:2]] for name, (unaided, guided) in found.items()])
    for kind, own in zip(("unaided", "guided"), zip(*found.values(), strict=True), strict=True):
        yield calibration(kind, own)
    scores = [[name, *planted_scores(folder)] for name, folder in planted.items()]
    yield Table(["Planted changes", "Found on their branch", "True of those found"], scores)
