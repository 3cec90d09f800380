"""Fitting the networks of `etymon reconstruct` to families whose ancestors are attested or reconstructed by experts.

Each family gives several exercises: with all its languages or some, and with none, few or many proto-forms known.
Families whose changes were planted by a program are never read here.
"""

import csv
import random
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

import etymon
from etymon import _core
from etymon.models.network import network_text
from etymon.phylo import Tree
from etymon.tasks.reconstruct.ancestors import ROOT, family_tree
from etymon.tasks.reconstruct.search import (
    FEWEST_KNOWN,
    WEIGHT_FILES,
    Networks,
    Step,
    expect,
    fitted_networks,
    learned,
    predictions,
)
from etymon.wordlist import BREAKS, Form, Membership, Wordlist, typed_word
from training import trainer
from training.data import family, files, read
from training.trainer import Examples, Settings

Words = Mapping[str, tuple[str, ...]]

MOST_SETS = 500  # with a true proto-form, in one exercise
LANGUAGES = (1, 1, 0.6, 0.3)  # the share of them that each unaided exercise keeps
# For each guided exercise: the share of the proto-forms that is known, and whether `predict` is asked.
KNOWN = ((0.05, False), (0.04, True), (0.1, True), (0.1, True), (0.2, True), (0.6, True))
MOST_ASKED = 200
COMPARE = Settings(steps=1500, batch=128, rate=0.01, hidden=16, penalty=0.006)
FOLLOW = Settings(steps=2500, batch=128, rate=0.01, hidden=16, penalty=0.004)


class Exercise(NamedTuple):
    """A history before any network has chosen, and by set the true proto-forms that it has not seen."""

    name: str
    guided: bool
    history: _core.FamilyHistory
    truths: list[list[int]]


def real_families(data: Path) -> dict[str, Path]:
    return {name: path for name, path in files(data, "ancestors/*").items() if not (path / "changes.txt").exists()}


def true_forms(folder: Path) -> dict[str, tuple[str, ...]]:
    """By set, without morpheme breaks."""
    with (folder / "proto.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return {row["COGID"]: typed_word([s for s in row["TOKENS"].split() if s not in BREAKS], "ipa") for row in rows}


def with_known(wordlist: Wordlist, known: Words) -> Wordlist:
    """With these proto-forms as the words of a language `ROOT`."""
    concepts = {own.set: form.concept for form in wordlist.forms for own in form.sets}
    added = [Form(f"*{c}", ROOT, word, (Membership(c, 0, len(word)),), concepts[c]) for c, word in known.items()]
    forms = (*wordlist.forms, *added)
    languages = tuple(dict.fromkeys(form.language for form in forms))
    return Wordlist(languages, tuple(form._replace(cells=()) for form in forms), wordlist.transcription)


def tree_of(wordlist: Wordlist) -> Tree:
    ancestor = ROOT if ROOT in wordlist.languages else None
    return family_tree(wordlist, wordlist.languages, (), ancestor, (), lambda: etymon.measure_distances(wordlist))


def sample(wordlist: Wordlist, truths: Words, share: float, rng: random.Random) -> tuple[Wordlist, list[str]]:
    """Some languages and sets; and those of the sets that have a true proto-form, in random order."""
    languages = rng.sample(wordlist.languages, max(round(share * len(wordlist.languages)), 2))
    forms = [form for form in wordlist.forms if form.language in languages and form.sets]
    sets = sorted({form.sets[0].set for form in forms})
    sets = rng.sample(sets, min(len(sets), len(sets) * MOST_SETS // len(truths.keys() & sets)))
    kept = set(sets)
    forms = [form for form in forms if form.sets[0].set in kept]
    return replace(wordlist, forms=tuple(forms)), [name for name in sets if name in truths]


def exercise(name: str, wordlist: Wordlist, truths: Words, *, predicting: bool = False) -> Exercise:
    alignments, sets = etymon.align(wordlist), wordlist.encoded.sets
    search = learned(alignments, tree_of(wordlist), sounds={sound for word in truths.values() for sound in word})
    if predicting:
        expect(search, sets, predictions(alignments, ROOT, truths))
    words = [[search.table.ids[sound] for sound in truths.get(own, ())] for own in sets]
    return Exercise(name, ROOT in wordlist.languages, search.history, words)


def exercises_of(name: str, folder: Path) -> Iterator[Exercise]:
    rng, whole, truths = random.Random(1), read(folder / "words.tsv"), true_forms(folder)
    for share in LANGUAGES:
        wordlist, sets = sample(whole, truths, share, rng)
        yield exercise(name, with_known(wordlist, {}), {own: truths[own] for own in sets})
    for share, predicting in KNOWN:
        wordlist, sets = sample(whole, truths, 1, rng)
        count = max(round(share * len(sets)), FEWEST_KNOWN)
        known, asked = ({own: truths[own] for own in part} for part in (sets[:count], sets[count:][:MOST_ASKED]))
        yield exercise(name, with_known(wordlist, known), asked, predicting=predicting)


@cache
def exercises(data: Path) -> list[Exercise]:
    return [one for name, folder in real_families(data).items() for one in exercises_of(name, folder)]


def examples(step: Step, taken: Collection[Exercise]) -> Examples:
    """Each data set weighs the same, whatever its size."""
    parts = [
        (one.name, Examples.of_batch(one.history.examples(step, one.truths), _core.proto_features(step)))
        for one in taken
    ]
    sizes = {name: sum(len(part.options) for other, part in parts if other == name) for name, _ in parts}
    scale = sum(sizes.values()) / len(sizes)
    return Examples.joined(part._replace(right=part.right * np.float32(scale / sizes[name])) for name, part in parts)


def fit(data: Path, without: Collection[str] = ()) -> Networks:
    """On all families but those named. The second step learns from what the first has chosen."""
    taken = [one for one in exercises(data) if family(one.name) not in without]
    unaided = examples(Step.compare, [one for one in taken if not one.guided])
    compare = trainer.fit(_core.proto_features(Step.compare), unaided, COMPARE)
    guided = [one._replace(history=one.history.copy()) for one in taken if one.guided]
    for one in guided:
        one.history.choose(Step.compare, compare)
    follow = trainer.fit(_core.proto_features(Step.follow), examples(Step.follow, guided), FOLLOW)
    return {Step.compare: compare, Step.follow: follow}


def refit(data: Path) -> None:
    for step, network in fit(data).items():
        WEIGHT_FILES[step].write_text(network_text(network, real_families(data)), "utf-8")
    fitted_networks.cache_clear()
