"""Random rules: the core agrees with its plain twin, and their text means what they do."""

import random

import pytest

import etymon
import rule_twin as twin
from etymon import _core as core
from etymon.phonetics import SoundTable
from etymon.rules import Speller, Stress, syllabifier
from etymon.rules.classes import Inventory
from rule_helpers import derived

TABLE = SoundTable(twin.SOUNDS)
SPOKEN = range(len(twin.SOUNDS) - 1)  # all but the break between words
SETS = [range(7), range(7, 12), range(12), [0, 1, 5], [9, 10], [-1], [-1, *range(7)], [12, 13]]
MARKS = [mark for name, mark in core.MARKS.items() if name != "half-stressed"]


def random_element(rng, depth=None):
    """Of a source if `depth` is None."""
    sounds = list(rng.choice(SETS)) if rng.random() < 0.6 else rng.sample(SPOKEN, rng.choice([1, 1, 3]))
    marks = [rng.choice(MARKS) * (rng.random() < 0.12 and min(sounds) >= 0 and max(sounds) < 12) for _ in range(2)]
    if depth is None:
        return core.Element([sound for sound in sounds if sound >= 0] or [0], *marks)
    repeat = rng.choices(list(core.Repeat), [6, 1, 1])[0]
    if rng.random() < 0.08:
        return core.Element([], syllable_edge=True)
    if rng.random() < 0.1 and depth == 0:
        options = [[random_element(rng, 1) for _ in range(rng.randint(1, 2))] for _ in range(2)]
        return core.Element([], repeat=repeat, options=options)
    return core.Element(sounds, *marks, repeat)


def random_rule(rng):
    def frames():
        sides = ([random_element(rng, 0) for _ in range(rng.choice([0, 0, 1, 1, 2]))] for _ in range(4))
        return [core.Frame(next(sides), next(sides)) for _ in range(rng.choice([1, 1, 1, 2]))]

    def replacement(size):
        places = [rng.randrange(size) if size and rng.random() < 0.2 else -1 for _ in range(rng.randint(not size, 2))]
        result = [core.Piece(-1, place) if place >= 0 else core.Piece(rng.choice(SPOKEN)) for place in places]
        return core.Replacement([random_element(rng) for _ in range(size)], result)

    sizes = sorted(rng.choices([0, 1, 2], [1, 5, 2], k=rng.choice([1, 1, 2])), reverse=True)
    replacements = [replacement(size) for size in (sizes if all(sizes) else [0])]
    return core.Rule(
        replacements, [frames() for _ in range(rng.choice([0, 1, 1, 2]))], [frames()] * (rng.random() < 0.2)
    )


def random_words(rng, count):
    weights = [3] * 7 + [5] * 5 + [1, 2, 1]
    return [rng.choices(range(len(twin.SOUNDS)), weights, k=rng.randint(1, 9)) for _ in range(count)]


def through_the_core(steps, words):
    flat = [sound for word in words for sound in word]
    entrants = core.Entrants(flat, [0] * len(flat), list(map(len, words)), [0] * len(words))
    return [trace[-1][1:] for trace in core.Cascade(syllabifier(TABLE), steps).trace(entrants)]


@pytest.mark.parametrize("direction", list(core.Direction))
def test_the_core_agrees_with_its_twin(direction):
    rng, changed = random.Random(direction.value), 0
    for _ in range(150):
        rule, pattern, words = random_rule(rng), rng.choice(list(core.Stress)), random_words(rng, 8)
        found = through_the_core([([], direction, pattern), ([rule], direction, None)], words)
        for word, (sounds, marks) in zip(words, found, strict=True):
            old = twin.stressed([(sound, False) for sound in word], pattern.name)
            if direction is core.Direction.at_once:
                new = twin.applied(rule, old)
            else:
                new = twin.applied_in_turn(rule, old, rightward=direction is core.Direction.rightward)
            assert (sounds, marks) == ([sound for sound, _ in new], twin.marks_of(new)), (
                Speller(TABLE).rule(rule),
                old,
            )
            changed += new != old
    assert changed > 200


def test_the_text_of_a_rule_means_the_same_on_any_data():
    rng, speller = random.Random(1), Speller(TABLE)
    for _ in range(200):
        rule, words = random_rule(rng), random_words(rng, 6)
        at_once = core.Direction.at_once
        found = through_the_core([([], at_once, core.Stress.latin), ([rule], at_once, None)], words)
        text = str(speller.rules([Stress("latin"), rule]))
        spelt = [" ".join(twin.SOUNDS[sound] for sound in word) for word in words + [sounds for sounds, _ in found]]
        assert derived(text, *spelt[:6]) == spelt[6:], text


def test_rules_are_written_as_a_grammar_would():
    table = SoundTable(("p", "t", "k", "b", "d", "g", "s", "ts", "a", "e", "i", "u", "aː", "eː", "iː", "uː", "aʊ"))
    vowel = core.Element(list(range(8, 17)))

    def rule(pairs, *where, marks=0):
        sides = [[[table.ids[s] for s in side.split()] for side in pair.split(">")] for pair in pairs.split(",")]
        made = [core.Replacement([core.Element([s], marks) for s in a], list(map(core.Piece, b))) for a, b in sides]
        return core.Rule(made, [list(where)] * bool(where), [])

    written = Speller(table).rules(
        [
            rule("p > b, t > d, k > g", core.Frame([vowel], [vowel])),
            rule("aː > a, eː > e, iː > i, uː > u"),
            rule("e > i e, u > aʊ", marks=core.MARKS["stressed"]),
            rule("ts >", core.Frame([], [core.Element([-1, *range(8)])])),
        ]
    )
    assert str(written).splitlines() == [
        "sounds: aʊ ts",
        "{p, t, k} > {b, d, g} / V _ V",
        "V[long] > [short]",
        "{e, u}[stressed] > {i e, aʊ}",
        "ts > ∅ / _ {#, C}",
    ]


def test_the_name_of_each_natural_class_picks_out_its_sounds():
    table = etymon.read_example().sound_table.extended(["ã", "õ", "tɬ", "dɮ", "kʰ", "pʰ", "ai", "au", "⁵⁵", "⁵¹", "¹"])
    classes = [one for one in Inventory(table).classes(frozenset(range(len(table.texts)))) if "[" in one.symbol]
    rules = etymon.parse_rules("\n".join(f"{one.symbol} > ∅" for one in classes))
    steps = etymon.rules.compile_rules(rules, table).steps
    assert len(classes) > 100
    assert [set(step.rules[0].replacements[0].source[0].sounds) for step in steps] == [one.sounds for one in classes]
