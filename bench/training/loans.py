"""Fitting the two networks that find loans: to wordlists with known loans, and to loans planted in others."""

import random
import tempfile
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

import etymon
import simulate
from etymon import _core
from etymon.models.network import network_text
from etymon.tasks.cognates.candidates import Floats
from etymon.tasks.loans.evidence import Evidence, Named
from etymon.tasks.loans.matches import Matches
from etymon.tasks.loans.relatives import Relatives
from etymon.tasks.loans.weighing import WEIGHT_FILES, Networks, chances_of, fitted_networks, rows_of, standing
from training import trainer
from training.data import family, files, read
from training.trainer import Examples, Settings

SETTINGS = Settings(steps=1000, batch=512, rate=0.02, hidden=12, penalty=3e-3, standardise=True)
EXAMPLES = 20_000  # drawn from a wordlist of weight 1
KIN_OF_KNOWN = ("sagartst", "starostinhmongmien", "utoaztecan")  # have languages of a wordlist with known loans


class Gold:
    """A wordlist with its loans hidden, and its evidence.

    Attributes:
        loans: For each form 1 or 0, or NaN where that is not known.
        judged: The forms that count in a score. Those of a language that is there only as a donor do not.
    """

    def __init__(self, name: str, wordlist: etymon.Wordlist, weight: float = 1) -> None:
        self.name, self.family, self.weight, forms = name, family(name), weight, wordlist.forms
        self.judged = np.array([not form.doubt for form in forms])
        borrowers = {form.language for form in forms if not form.doubt}
        self.loans = np.array([np.nan if f.doubt and f.language in borrowers else f.loan for f in forms], np.float32)
        hidden = replace(wordlist, forms=tuple(form._replace(loan=False, donor="") for form in forms))
        self.evidence = evidence = Evidence(m := Matches(hidden, jobs=1), Relatives(m))
        self.pairs = words, sources = evidence.sources()
        self.clues = evidence.clues(self.pairs)
        # A source is right if it is in the named donor, or in another group without being the same loan there.
        donors = np.array([wordlist.languages.index(f.donor) if f.donor in wordlist.languages else -1 for f in forms])
        foreign = evidence.relatives.foreign[m.languages[words], m.languages[sources]]
        right = (donors[m.forms[words]] == m.languages[sources]) | foreign
        self.right_pairs = self.loans[m.forms[words]] * right


def with_known_loans(path: Path) -> etymon.Wordlist:
    """A wordlist with a column LOAN. A word whose cell there is empty gets a question mark, and a loan keeps its set."""
    wordlist = read(path)
    loan, forms = wordlist.columns.index("LOAN"), []
    for form in wordlist.forms:
        if "COGID" in wordlist.columns:
            form = form._replace(
                sets=(etymon.Membership(form.cells[wordlist.columns.index("COGID")], 0, len(form.segments)),)
            )
        forms.append(form._replace(doubt="" if form.cells[loan] else "?"))
    return replace(wordlist, forms=tuple(forms))


def part(wordlist: etymon.Wordlist, languages: Collection[str], concepts: int = 10**6) -> etymon.Wordlist:
    asked = sorted({form.concept for form in wordlist.forms})
    chosen = set(random.Random(1).sample(asked, min(concepts, len(asked))))
    forms = tuple(form for form in wordlist.forms if form.language in languages and form.concept in chosen)
    return replace(wordlist, languages=tuple(name for name in wordlist.languages if name in languages), forms=forms)


def parts(name: str, wordlist: etymon.Wordlist) -> Iterator[Gold]:
    """Smaller wordlists, some without the names of families, each with the commonest donor."""
    draw = random.Random(name)
    judged = sorted({form.language for form in wordlist.forms if not form.doubt})
    donors = [form.donor for form in wordlist.forms if form.donor] or [f.language for f in wordlist.forms if f.doubt]
    for borrowers, concepts, named in ((1, 600, False), (3, 300, True), (8, 200, False), (20, 200, False)):
        chosen = {*draw.sample(judged, min(borrowers, len(judged))), *draw.sample(donors, 1 + borrowers // 2)}
        small = part(wordlist, chosen, concepts)
        yield Gold(name, small if named else replace(small, families={}), 0.15)


def planted(wordlist: etymon.Wordlist, draw: random.Random, *, judged: bool) -> etymon.Wordlist:
    """The wordlist after some languages have copied words from others. A copy that changes nothing is not known."""
    words = defaultdict(list)
    for form in wordlist.forms:
        words[form.language, form.concept].append(form)
    languages = draw.sample(wordlist.languages, len(wordlist.languages))
    borrowers = languages[: max(1, len(languages) // 4)]
    donors = {name: (draw.choice(languages[len(borrowers) :]), draw.uniform(0.05, 0.25)) for name in borrowers}
    forms = []
    for form in wordlist.forms:
        donor, rate = donors.get(form.language, ("", 0))
        if draw.random() < rate and (sources := words[donor, form.concept]):
            source = sources[0]
            doubt = "?" * (source.segments == form.segments)
            forms.append(form._replace(segments=source.segments, sets=source.sets, loan=True, donor=donor, doubt=doubt))
        else:
            forms.append(form._replace(doubt="?" * form.loan))
    return replace(wordlist, forms=tuple(form if judged else form._replace(sets=()) for form in forms))


def simulated(seed: int) -> etymon.Wordlist:
    draw = random.Random(seed)
    settings = simulate.Settings(
        languages=draw.choice([4, 6, 8, 12]),
        concepts=draw.choice([200, 300, 400]),
        replacements=draw.choice([0, 0, 0.3, 0.8]),
        sound_changes=draw.choice([6, 12, 20]),
        irregular=draw.choice([0.03, 0.1]),
        borrowed=0,
        missing=0.15,
        seed=seed,
    )
    with tempfile.TemporaryDirectory() as folder:
        simulate.Family(settings).write(path := Path(folder) / "simulated.tsv")
        return planted(etymon.read(path), draw, judged=seed % 3 > 0)


@cache
def golds(data: Path) -> tuple[dict[str, Gold], list[Gold]]:
    """The wordlists with known loans, and all that is learned from."""
    known = {name: with_known_loans(path) for name, path in files(data, "loans/*.tsv").items()}
    whole = {name: Gold(name, wordlist) for name, wordlist in known.items()}
    real = [name for name in known if not name.startswith("planted")]
    learned = [whole[name] for name in real] + [gold for name in real for gold in parts(name, known[name])]
    learned += [Gold("simulated", simulated(seed), 0.15) for seed in range(12)]
    for k, (name, path) in enumerate(files(data, "trees/*.tsv").items()):
        if name not in {*known, *KIN_OF_KNOWN}:
            draw, wordlist = random.Random(name), read(path)
            small = part(wordlist, draw.sample(wordlist.languages, min(12, len(wordlist.languages))), 200)
            learned.append(Gold(name, planted(small, draw, judged=k % 2 == 0), 0.1))
    return whole, learned


def fit_step(lessons: list[tuple[Named, Floats, float]]) -> _core.Network:
    """From the clues, the answers and the weight of each wordlist."""
    names, draw, parts = list(lessons[0][0]), np.random.default_rng(1), []
    for clues, answers, weight in lessons:
        if len(known := np.flatnonzero(~np.isnan(answers))):
            drawn = draw.choice(known, int(EXAMPLES * weight))
            parts.append(Examples.yes_or_no(rows_of(clues, names)[drawn], answers[drawn]))
    return trainer.fit(_core.FeatureNames(names), Examples.joined(parts), SETTINGS)


def fit(learned: list[Gold]) -> Networks:
    first = fit_step([(gold.clues, gold.right_pairs, gold.weight) for gold in learned])
    clues = [standing(gold.evidence, gold.pairs, chances_of(gold.clues, first)).clues for gold in learned]
    answers = [gold.loans[gold.evidence.matches.forms] for gold in learned]
    return Networks(first, fit_step(list(zip(clues, answers, [gold.weight for gold in learned], strict=True))))


def refit(data: Path) -> None:
    learned = golds(data)[1]
    for path, network in zip(WEIGHT_FILES, fit(learned), strict=True):
        path.write_text(network_text(network, dict.fromkeys(gold.name for gold in learned)), "utf-8")
    fitted_networks.cache_clear()
