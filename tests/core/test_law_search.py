"""The search for laws against a plain twin of its code, and on any input that is valid."""

import random
from collections import Counter
from itertools import pairwise, product
from math import comb, factorial, log2

import pytest

from etymon import _core

CLASSES = [([0, 1], 3.0), ([2, 3, 4], 3.0), ([1, 2, 5], 4.0)]
UNKNOWN = 4  # a type of sound that makes no clusters


def findings(sources, targets, types, classes):
    """The rows have -1 for a gap."""
    rows = [row for pair in zip(sources, targets, strict=True) for row in pair]
    words = [[sound for sound in row if sound >= 0] for row in rows]
    places, flat = range(len(rows)), [sound for word in words for sound in word]
    corpus = _core.Corpus(
        flat, [*map(len, words)], [k % 2 for k in places], [k // 2 for k in places], [-1] * len(rows), 2
    )
    aligned = _core.AlignedSets(corpus, [k for row in rows for k, sound in enumerate(row) if sound >= 0])
    features = _core.FeatureMatrix([value for k, own in enumerate(types) for value in (own, k % 2)], 2)
    table = _core.SoundTable(features, [0] * len(types), range(len(types)), -1)
    return _core.find_laws(aligned, 0, 1, _core.Phonology(table, classes, features, []))


def residue(reflexes, everywhere):
    counts = Counter(reflexes)
    names = sum(4 for reflex in counts if reflex != 6 and everywhere.count(reflex) >= 3)
    return log2(factorial(len(reflexes))) - sum(log2(factorial(n - 1)) for n in counts.values()) + names


@pytest.mark.parametrize("seed", range(10))
def test_the_search_finds_the_cheapest_law_and_prices_it_as_the_twin_does(seed):
    rng = random.Random(seed)
    sources = sorted({(rng.randrange(6), 6, rng.randrange(6), rng.randrange(8, 12)) for _ in range(200)})
    left, right = rng.choice(CLASSES)[0], rng.choice(CLASSES)[0]
    reflexes = [7 if a in left and b in right and rng.random() < 0.9 else 6 for a, _, b, _ in sources]
    reflexes = [rng.choice((0, 1)) if rng.random() < 0.04 else reflex for reflex in reflexes]
    targets = [(a, reflex, b, c) for (a, _, b, c), reflex in zip(sources, reflexes, strict=True)]

    others = Counter(sound for word in sources for sound in word if sound != 6)
    naming = log2(2 + sum(n > 1 for n in (*others.values(), *Counter(reflexes).values())))  # 1, and no insertion

    def total(before, after):
        inside = [(not before or a in before[0]) and (not after or b in after[0]) for a, _, b, _ in sources]
        rest = [reflex for reflex, met in zip(reflexes, inside, strict=True) if not (met and reflex == 7)]
        verdict = log2((sum(inside) + 1) * comb(sum(inside), len(reflexes) - len(rest)))
        return naming + sum(3 + named[1] for named in (before, after) if named) + verdict + residue(rest, reflexes)

    best = min(total(*sides) for sides in product([None, *CLASSES], repeat=2))
    (law,) = (found for found in findings(sources, targets, [UNKNOWN] * 12, CLASSES) if not found.elsewhere)
    assert law.bits == pytest.approx(residue(reflexes, reflexes) - best)


def test_a_sound_that_the_phonology_lacks_is_refused():
    with pytest.raises(ValueError, match="sound"):
        findings([[0, 6]], [[0, 1]], [UNKNOWN] * 6, CLASSES)


@pytest.mark.parametrize("seed", range(60))
def test_any_valid_input_gives_consistent_findings(seed):
    """Empty classes and every type of sound are allowed."""
    rng = random.Random(seed)
    types = rng.choices([0, 0, 0, 1, 1, 1, 1, 2, 3, UNKNOWN], k=6)
    words = [[rng.randrange(6), *rng.choices(range(-1, 6), k=rng.randrange(7))] for _ in range(rng.randrange(1, 300))]
    change = {(a, b): rng.randrange(-(b >= 0), 6) for a, b in product(range(-1, 6), repeat=2)}
    targets = [[word[0], *(change[pair] for pair in pairwise(word))] for word in words]
    found = findings(words, targets, types, [([], 0.0), *(([k], 1.0) for k in range(-1, 6))])
    written = [k for k, own in enumerate(types) if own != 3]
    for finding in found:
        assert not any(found[earlier].after for earlier in finding.after)
        for clause in finding.clauses + finding.parts:
            for sites, follows in ((clause.examples, True), (clause.exceptions, False)):
                for pair, start, stop in sites:
                    assert [s for s in words[pair][start:stop] if s >= 0] == clause.source
                    assert ([s for s in targets[pair][start:stop] if s in written] == clause.result) == follows
