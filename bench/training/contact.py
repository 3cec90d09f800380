"""Wordlists in which the loans are known because they were planted: between sisters, and between families."""

import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean

import numpy as np

import etymon
import simulate
from etymon.phonetics import SoundTable
from etymon.tasks.align.prior import sound_prior


def part(wordlist: etymon.Wordlist, languages: Collection[str], concepts: int = 10**6) -> etymon.Wordlist:
    asked = sorted({form.concept for form in wordlist.forms})
    chosen = set(random.Random(1).sample(asked, min(concepts, len(asked))))
    forms = tuple(form for form in wordlist.forms if form.language in languages and form.concept in chosen)
    return replace(wordlist, languages=tuple(name for name in wordlist.languages if name in languages), forms=forms)


def some(wordlist: etymon.Wordlist, languages: int, draw: random.Random) -> etymon.Wordlist:
    return part(wordlist, draw.sample(wordlist.languages, min(languages, len(wordlist.languages))), 200)


def nearest_first(wordlist: etymon.Wordlist, language: str) -> list[str]:
    """The languages, by the share of their words that are cognate with this one's."""
    own = {form.sets for form in wordlist.forms if form.language == language and form.sets}
    shared = Counter(form.language for form in wordlist.forms if form.sets in own)
    sizes = Counter(form.language for form in wordlist.forms)
    return sorted(wordlist.languages, key=lambda name: (name != language, -shared[name] / max(sizes[name], 1)))


def in_branches(wordlist: etymon.Wordlist, draw: random.Random) -> etymon.Wordlist:
    """With branches of the family named as families, as a user may do."""
    seeds = [draw.choice(wordlist.languages)]
    orders = [nearest_first(wordlist, seeds[0])]
    for _ in range(draw.randint(1, 4)):
        seeds.append(max(wordlist.languages, key=lambda name: min(order.index(name) for order in orders)))
        orders.append(nearest_first(wordlist, seeds[-1]))
    branches = {name: str(np.argmin([order.index(name) for order in orders])) for name in wordlist.languages}
    return replace(wordlist, families=branches)


def between_sisters(wordlist: etymon.Wordlist, draw: random.Random) -> etymon.Wordlist:
    """Some languages copy words from others. A copy that changes nothing gets a question mark: it is not judged."""
    words = defaultdict(list)
    for form in wordlist.forms:
        words[form.language, form.concept].append(form)
    languages = draw.sample(wordlist.languages, len(wordlist.languages))
    borrowers = languages[: max(1, len(languages) // 3)]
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
    return replace(wordlist, forms=tuple(forms))


def borrow(
    wordlist: etymon.Wordlist, borrowers: Sequence[str], stock: Iterable[etymon.Form], donor: str, draw: random.Random
) -> etymon.Wordlist:
    """Branches of the borrowers take words from the stock, and say them with their own sounds.

    The stock has the words of the donor's relatives too, so that loans differ from the donor's words as old ones do.
    """
    words, sets, inventories = defaultdict(list), defaultdict(list), defaultdict[str, set[str]](set)
    for form in stock:
        words[form.concept].append(form)
    for form in wordlist.forms:
        sets[form.concept].append(form.sets)
        inventories[form.language].update(form.segments)
    turnover = {concept: len(set(found)) / len(found) for concept, found in sets.items()}
    rate, loans = draw.uniform(0.05, 0.3) / mean(turnover.values()) / 2, {}
    branches = [[name for name in nearest_first(wordlist, first) if name in borrowers] for first in borrowers]
    for concept in 2 * sorted(sets.keys() & words.keys()):
        if draw.random() < rate * turnover[concept]:
            for name in draw.choice(branches)[: draw.randint(1, len(borrowers))]:
                loans[name, concept] = draw.choice(words[concept])

    sounds = sorted({sound for form in (*wordlist.forms, *loans.values()) for sound in form.segments})
    match, places = (
        sound_prior(SoundTable(tuple(sounds), "ipa", {})).match,
        {sound: k for k, sound in enumerate(sounds)},
    )
    likeness = match - match.diagonal() / 2

    def after(form: etymon.Form) -> etymon.Form:
        if not (source := loans.get((form.language, form.concept))):
            return form
        known = sorted(map(places.__getitem__, inventories[form.language]))
        segments = tuple(sounds[known[likeness[places[sound], known].argmax()]] for sound in source.segments)
        return form._replace(segments=segments, loan=True, donor=donor, doubt="?" * (source.sets == form.sets))

    return replace(wordlist, forms=tuple(map(after, wordlist.forms)))


def between_branches(wordlist: etymon.Wordlist, whole: etymon.Wordlist, draw: random.Random) -> etymon.Wordlist:
    """Some neighbours in a part of a family borrow from the language that is furthest from them."""
    order = nearest_first(wordlist, draw.choice(wordlist.languages))
    lenders = nearest_first(whole, order[-1])[: draw.randint(1, 3)]
    stock = (form for form in whole.forms if form.language in lenders)
    return borrow(wordlist, order[: 1 + len(order) // 6], stock, order[-1], draw)


def between_families(borrowing: etymon.Wordlist, lending: etymon.Wordlist, draw: random.Random) -> etymon.Wordlist:
    """One family borrows from another, whose concepts are paired with its own at random."""
    listed = nearest_first(lending, draw.choice(lending.languages))[:8]
    shown, lenders = listed[:: draw.choice([2, 4, 8])], listed[: draw.choice([2, 4, 8])]
    own = sorted({form.concept for form in borrowing.forms})
    common = [concept for concept, _ in Counter(form.concept for form in lending.forms).most_common(len(own))]
    concepts = dict(zip(common, draw.sample(own, len(own)), strict=False))
    forms = [
        etymon.Form(f"lent {form.id}", form.language, form.segments, concept=concepts[form.concept])
        for form in lending.forms
        if form.concept in concepts
    ]
    found = borrow(borrowing, borrowing.languages, (form for form in forms if form.language in lenders), "", draw)
    forms = [form._replace(language=f"{form.language} donor") for form in forms if form.language in shown]
    families = dict.fromkeys(found.languages, "borrowing") | {f"{name} donor": "lending" for name in shown}
    return replace(found, languages=tuple(families), forms=(*found.forms, *forms), families=families)


def simulated(seed: int, *, loans: bool = True) -> etymon.Wordlist:
    """A simulated family. Its languages undergo a few more changes after borrowing, which the loans take part in."""
    draw = random.Random(seed)
    settings = simulate.Settings(
        languages=draw.choice([4, 5, 6, 8, 12]),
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
        wordlist = between_sisters(etymon.read(path), draw) if loans else etymon.read(path)
    changes = {}
    for name in wordlist.languages:
        sounds = [draw.choice(draw.choice(wordlist.forms).segments) for _ in range(draw.randint(0, 3))]
        changes[name] = {
            s: draw.choice([other for other in simulate.OUTCOMES[s] if other != "-"] or [s]) for s in sounds
        }
    forms = (f._replace(segments=tuple(changes[f.language].get(s, s) for s in f.segments)) for f in wordlist.forms)
    return replace(wordlist, forms=tuple(forms))


def strangers(wordlists: Sequence[etymon.Wordlist], draw: random.Random) -> etymon.Wordlist:
    """A language or two from each family, with their concepts paired at random, so that every likeness is chance."""
    forms, families = [], dict[str, str]()
    for k, wordlist in enumerate(wordlists):
        own = some(wordlist, draw.choice([1, 1, 3]), draw)
        concepts = sorted({form.concept for form in own.forms})
        numbers = dict(zip(draw.sample(concepts, len(concepts)), map(str, range(len(concepts))), strict=True))
        families |= {f"{name} {k}": str(k) for name in own.languages}
        forms += [
            etymon.Form(f"{f.id} {k}", f"{f.language} {k}", f.segments, concept=numbers[f.concept]) for f in own.forms
        ]
    return etymon.Wordlist(tuple(families), tuple(forms), families=families)
