"""Fitting the networks that find loans: to wordlists with known loans, and to loans planted in others."""

import random
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

import etymon
from etymon import _core
from etymon.models.network import network_text
from etymon.numbering import numbered
from etymon.tasks.loans.evidence import Evidence, Named
from etymon.tasks.loans.matches import Matches, Values
from etymon.tasks.loans.regularity import Regularity
from etymon.tasks.loans.relatives import Relatives
from etymon.tasks.loans.sources import Sources
from etymon.tasks.loans.weighing import WEIGHT_FILES, Networks, Weighing, best_of, chances_of, fitted_networks, rows_of
from etymon.tasks.loans.words import ComparedWords, JudgedSets
from training import contact, trainer
from training.data import family, files, read
from training.trainer import Examples, Settings

SETTINGS = Settings(steps=800, batch=512, rate=0.02, hidden=12, penalty=3e-4, standardise=True)
LINEAR = SETTINGS._replace(steps=600, rate=0.05, hidden=0)
Lesson = tuple[Named, Values, Values]
PART_WEIGHT = 0.15  # of a part of a wordlist with known loans; planted loans weigh less
EXAMPLES = 20_000  # drawn from a wordlist of weight 1
# These have languages of a wordlist with known loans, and are left out with it.
OVERLAPS = {"sagartst": "seabor", "savelyevturkic": "uralex", "starostinhmongmien": "seabor", "utoaztecan": "sabor"}
BRANCHES_AS_FAMILIES = ("iecor",)


class Gold:
    """A wordlist with its loans hidden, and its evidence.

    Attributes:
        loans: For each word 1 or 0, or NaN where that is not known.
        judged: The words that count in a score. Those of a language that is there only as a donor do not.
        related: For two languages, whether they are truly of one family. With a weight of 0, only this is learned.
        right: For each of `pairs`, whether the word is a loan from the source.
    """

    def __init__(self, name: str, wordlist: etymon.Wordlist, weight: float, families: Mapping[str, str]) -> None:
        self.name, self.family, self.weight = name, family(OVERLAPS.get(name, name)), weight
        hidden = replace(wordlist, forms=tuple(form._replace(loan=False, donor="") for form in wordlist.forms))
        m = Matches(ComparedWords.of(hidden).among(hidden.languages), jobs=1)
        judged = JudgedSets(etymon.align(hidden, jobs=1)) if m.compared.judged else None
        self.evidence = Evidence(m, Relatives(m), Regularity(m, judged))
        forms = [wordlist.forms[k] for k in m.forms]
        self.judged = np.array([not form.doubt for form in forms])
        borrowers = {form.language for form in forms if not form.doubt}
        self.loans = np.array([np.nan if f.doubt and f.language in borrowers else f.loan for f in forms], np.float32)
        self.donors = np.array([m.names.index(form.donor) if form.donor in m.names else -1 for form in forms])
        self.families = numbered([families.get(name, "") for name in m.names])
        self.related = self.families[:, None] == self.families
        self.real = weight >= PART_WEIGHT
        # A source is right if it is in the named donor or in another group. In its own it may be the same loan.
        self.pairs = pairs = Sources(
            self.evidence, (~self.related & self.evidence.relatives.foreign).astype(np.float32)
        )
        self.right = self.loans[pairs.words] * ((self.donors[pairs.words] == pairs.donors) | pairs.foreign)


def with_known_loans(path: Path) -> etymon.Wordlist:
    """A wordlist with a column LOAN. A word with an empty cell there gets a question mark; a loan keeps its set."""
    wordlist = read(path)
    loan, forms = wordlist.columns.index("LOAN"), []
    for form in wordlist.forms:
        if "COGID" in wordlist.columns:
            form = form._replace(
                sets=(etymon.Membership(form.cells[wordlist.columns.index("COGID")], 0, len(form.segments)),)
            )
        forms.append(form._replace(doubt="" if form.cells[loan] else "?"))
    return replace(wordlist, forms=tuple(forms))


def true_families(name: str, wordlist: etymon.Wordlist) -> Mapping[str, str]:
    return {} if name in BRANCHES_AS_FAMILIES else wordlist.families


def parts(name: str, wordlist: etymon.Wordlist) -> Iterator[Gold]:
    """Smaller wordlists, some without the names of families, each with the commonest donor."""
    draw = random.Random(name)
    judged = sorted({form.language for form in wordlist.forms if not form.doubt})
    donors = [form.donor for form in wordlist.forms if form.donor] or [f.language for f in wordlist.forms if f.doubt]
    for borrowers, concepts, named in ((1, 600, False), (3, 300, True), (8, 200, False), (20, 200, False)):
        chosen = {*draw.sample(judged, min(borrowers, len(judged))), *draw.sample(donors, 1 + borrowers // 2)}
        small = contact.part(wordlist, chosen, concepts)
        yield Gold(name, small if named else replace(small, families={}), PART_WEIGHT, true_families(name, wordlist))


def planted(data: Path, known: Iterable[str]) -> Iterator[Gold]:
    def bare(wordlist: etymon.Wordlist) -> etymon.Wordlist:
        return replace(wordlist, forms=tuple(form._replace(sets=()) for form in wordlist.forms))

    for seed in range(24):
        wordlist = contact.simulated(seed, loans=seed % 6 > 0)
        yield Gold("simulated", wordlist if seed % 4 else bare(wordlist), 0.1, {})
    real = {name: read(path) for name, path in files(data, "trees/*.tsv").items()}
    lenders = [name for name in real if name not in {*known, *OVERLAPS}]
    for count in (2, 2, 3, 3, 4, 6, 8, 8):
        draw = random.Random(seed := seed + 1)
        wordlist = contact.strangers([real[name] for name in draw.sample(lenders, count)], draw)
        yield Gold("strangers", wordlist, 0.1, wordlist.families)
    for k, (name, wordlist) in enumerate(real.items()):
        draw = random.Random(name)
        for count in (3, 8, 16):
            some = contact.in_branches(contact.some(wordlist, count, draw), draw)
            some = contact.between_branches(some, wordlist, draw) if name not in known else some
            named = (k + count) % 3 == 0
            yield Gold(name, bare(some if named else replace(some, families={})), 0.08 * (name not in known), {})
        if name in lenders:
            yield Gold(name, contact.between_sisters(contact.some(wordlist, 12, draw), draw), 0.05, {})
            for count in (1, 4, 10):
                lending = real[draw.choice([other for other in lenders if other != name])]
                both = contact.between_families(contact.some(wordlist, count, draw), lending, draw)
                yield Gold(name, bare(both if draw.random() < 0.6 else replace(both, families={})), 0.03, both.families)


@cache
def golds(data: Path) -> tuple[dict[str, Gold], list[Gold]]:
    """The wordlists with known loans, and all that is learned from."""
    known = {name: with_known_loans(path) for name, path in files(data, "loans/*.tsv").items()}
    whole = {name: Gold(name, wordlist, 1, true_families(name, wordlist)) for name, wordlist in known.items()}
    real = [name for name in known if not name.startswith("planted")]
    learned = [whole[name] for name in real] + [gold for name in real for gold in parts(name, known[name])]
    return whole, [*learned, *planted(data, known)]


def fit_step(lessons: Iterable[Lesson], settings: Settings) -> _core.Network:
    """From the clues of each wordlist, the answers, and the weight of each example."""
    draw, drawn = np.random.default_rng(1), []
    for clues, answers, given in lessons:
        weights = np.where(np.isnan(answers), 0, given).astype(np.float64)
        if count := int(EXAMPLES * weights.sum()):
            chosen = draw.choice(len(answers), count, p=weights / weights.sum())
            drawn.append(Examples.yes_or_no(rows_of(clues, list(clues))[chosen], answers[chosen]))
    return trainer.fit(_core.FeatureNames(list(clues)), Examples.joined(drawn), settings)


def fit(learned: list[Gold]) -> Networks:
    def kinship(gold: Gold) -> Lesson:
        m = gold.evidence.matches
        weights = (gold.evidence.relatives.foreign * m.sums(m.chance**2)).ravel()
        shares = max(gold.weight, 0.1) ** 0.5 * weights / (weights.sum() + 40) / 4
        return gold.evidence.kinship, gold.related.ravel(), shares

    def direction(gold: Gold, sign: int) -> Lesson:
        """Each loan is shown both ways round. Between families, both words may be loans from a third language."""
        pairs = gold.pairs
        weights = (
            (gold.right == 1) * np.maximum(gold.loans[pairs.sources] == 0, pairs.unrelated) * pairs.sisters["chance"]
        )
        clues = {name: values if name == "unrelated" else sign * values for name, values in pairs.direction.items()}
        return (
            clues,
            gold.loans[pairs.words if sign > 0 else pairs.sources],
            gold.weight * weights / (weights.sum() + 20),
        )

    def strangers(gold: Gold) -> Lesson:
        """Only a word's best source is judged."""
        pairs, weights = gold.pairs, np.zeros(len(gold.right) + 1)
        weights[best_of(pairs.words, pairs.strangers["likeness"] + pairs.unrelated, len(gold.loans))] = 1
        weights = weights[:-1] * pairs.unrelated * gold.judged[pairs.words] * (gold.real or gold.name == "strangers")
        return pairs.strangers, gold.right, gold.weight * weights / len(gold.loans)

    def branches(gold: Gold) -> Lesson:
        weights = gold.pairs.foreign * (1 - gold.pairs.unrelated)
        return gold.pairs.branches, gold.right, gold.weight * weights / (weights.sum() + 100)

    def sisters(gold: Gold) -> Lesson:
        """A loan the other way is no example against contact."""
        weights = ~gold.pairs.foreign * chances_of(gold.pairs.direction, first[1])
        return gold.pairs.sisters, gold.right, gold.weight * (1 + 2 * gold.real) * weights / len(weights)

    def words(gold: Gold) -> Lesson:
        """Only the words that no source explains are judged."""
        found = Weighing(gold.evidence, gold.pairs, first)
        return found.clues, gold.loans, gold.weight * (found.sourced < 0.3) / len(gold.loans)

    first = [fit_step(map(kinship, learned), LINEAR)]
    learned = [gold for gold in learned if gold.weight]
    first.append(fit_step((direction(gold, sign) for gold in learned for sign in (1, -1)), LINEAR))
    first += [fit_step(map(kind, learned), LINEAR) for kind in (strangers, branches)]
    first.append(fit_step(map(sisters, learned), SETTINGS))
    return Networks._make([*first, fit_step(map(words, learned), LINEAR)])


def refit(data: Path) -> None:
    learned = golds(data)[1]
    for path, network in zip(WEIGHT_FILES, fit(learned), strict=True):
        path.write_text(network_text(network, dict.fromkeys(gold.name for gold in learned)), "utf-8")
    fitted_networks.cache_clear()
