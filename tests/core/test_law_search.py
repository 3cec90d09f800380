"""The search for laws against a plain twin of its code, and the checks at its door."""

import random
from collections import Counter
from itertools import pairwise, product
from math import comb, log2, nan

import pytest

from etymon import _core

SOUNDS = [(_core.SoundRole.other, k, [k]) for k in range(12)]  # no vowels or consonants, so no clusters
CLASSES = [([0, 1], 3.0), ([2, 3, 4], 3.0), ([1, 2, 5], 4.0)]


def search_of(sources, targets):
    upper, lower = ([sound for word in words for sound in word] for words in (sources, targets))
    search = _core.LawSearch(upper, lower, [len(w) for w in sources], list(range(len(sources))), SOUNDS, CLASSES)
    while not search.advance():
        pass
    return search


def verdict(hits, sites):
    return log2((sites + 1) * comb(sites, hits))


def residue(reflexes, everywhere):
    counts, left, bits = Counter(reflexes), len(reflexes), 0
    for reflex, count in counts.most_common():
        bits += verdict(count, left) + 4 * (reflex != 6 and everywhere.count(reflex) >= 3)
        left -= count
    return bits


@pytest.mark.parametrize("seed", range(10))
def test_the_search_finds_the_cheapest_law_and_prices_it_as_the_twin_does(seed):
    rng = random.Random(seed)
    sources = sorted({(rng.randrange(6), 6, rng.randrange(6), rng.randrange(8, 12)) for _ in range(200)})
    left, right = rng.choice(CLASSES)[0], rng.choice(CLASSES)[0]
    reflexes = [7 if a in left and b in right and rng.random() < 0.9 else 6 for a, _, b, _ in sources]
    reflexes = [rng.choice((0, 1)) if rng.random() < 0.04 else reflex for reflex in reflexes]
    search = search_of(sources, [(a, reflex, b, c) for (a, _, b, c), reflex in zip(sources, reflexes, strict=True)])

    others = Counter(sound for word in sources for sound in word if sound != 6)
    fixed = sum(log2(n + 1) for n in others.values()) + log2(5 * len(sources) + 1)  # these, and no insertions
    naming = log2(2 + sum(n > 1 for n in (*others.values(), *Counter(reflexes).values())))

    def total(before, after):
        inside = [(not before or a in before[0]) and (not after or b in after[0]) for a, _, b, _ in sources]
        rest = [reflex for reflex, met in zip(reflexes, inside, strict=True) if not (met and reflex == 7)]
        law = naming + sum(3 + named[1] for named in (before, after) if named)
        return fixed + law + verdict(len(reflexes) - len(rest), sum(inside)) + residue(rest, reflexes)

    best = min(total(*sides) for sides in product([None, *CLASSES], repeat=2))
    assert search.bits == pytest.approx(best)
    (law,) = (finding for finding in search.findings() if not finding.elsewhere)
    assert law.bits == pytest.approx(fixed + residue(reflexes, reflexes) - best)


GOOD = {"source": [0, -1], "target": [0, 1], "lengths": [2], "sets": [0], "sounds": SOUNDS, "classes": CLASSES}


@pytest.mark.parametrize(
    "bad",
    [
        {"source": [12, -1]},
        {"source": [-1, -1]},
        {"target": [0, -2]},
        {"target": [0]},
        {"lengths": [3]},
        {"lengths": [1]},
        {"lengths": [-1]},
        {"sets": []},
        {"sounds": []},
        {"sounds": [*SOUNDS, (_core.SoundRole.vowel, 0, [])]},
        {"classes": [([12], 1.0)]},
        {"classes": [([0], nan)]},
        {"classes": None},
    ],
)
def test_bad_input_is_refused(bad):
    _core.LawSearch(**GOOD)
    with pytest.raises((ValueError, TypeError)):
        _core.LawSearch(**GOOD | bad)


@pytest.mark.parametrize("seed", range(40))
def test_any_valid_input_gives_consistent_findings(seed):
    """Columns of two gaps, empty classes and every role are allowed."""
    rng = random.Random(seed)
    sounds = [(rng.choice([*_core.SoundRole, *[_core.SoundRole.vowel] * 6]), 0, [k % 2]) for k in range(4)]
    words = [[rng.randrange(4), *rng.choices(range(-1, 4), k=rng.randrange(5))] for _ in range(rng.randrange(300))]
    change = {pair: rng.randrange(-1, 4) for pair in product(range(-1, 4), repeat=2)}
    targets = [[word[0], *(change[pair] for pair in pairwise(word))] for word in words]
    upper, lower = ([sound for word in rows for sound in word] for rows in (words, targets))
    classes = [([], 0.0), *(([k], 1.0) for k in range(-1, 4))]
    search = _core.LawSearch(upper, lower, [len(w) for w in words], list(range(len(words))), sounds, classes)
    before = search.bits
    while not search.advance():
        pass
    assert search.bits <= before
    written = [k for k, sound in enumerate(sounds) if "break" not in sound[0].name]
    for rule in (rule for finding in search.findings() for rule in finding.rules + finding.parts):
        for sites, follows in ((rule.examples, True), (rule.exceptions, False)):
            for pair, start, stop in sites:
                assert [s for s in words[pair][start:stop] if s >= 0] == rule.source
                assert ([s for s in targets[pair][start:stop] if s in written] == rule.target) == follows
