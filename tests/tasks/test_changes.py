"""Ordered changes: histories planted by regular expressions are found again, and the file derives new words."""

import json
import random
import re
from functools import cache

import pytest

import etymon
from etymon.tasks.changes import QUICK, ChangeFinder, Pair, SearchOptions
from etymon.tasks.derive.cascade import Cascade
from planted import C, V, parents, table, wordlist_of

VOICING = (f"(?<={V})[ptk](?={V})", table("ptk", "bdg"))
APOCOPE = (f"(?<={V}{C})[aeo]$", "")
FRONTING = ("k(?=[ie])", "c")
UMLAUT = (f"u(?={C}*i)", "y")


def changed(words, *changes):
    for pattern, result in changes:
        words = [re.sub(pattern, result, word) for word in words]
    return words


def changes_of(sources, targets, **options):
    return etymon.find_changes(wordlist_of(sources, targets), "A", "B", **options)


def derived(rules, words):
    """By the text of the rules alone."""
    return ["".join(word.derived) for word in etymon.derive(str(rules), wordlist_of(words, words), "A").words]


def lines(found):
    return [str(change.rule) for change in found.changes]


@pytest.mark.parametrize(
    "history",
    [
        [VOICING, APOCOPE, FRONTING],
        [APOCOPE, VOICING],
        [UMLAUT, (f"(?<=[aeiouy]{C})i$", "")],  # the second destroys the environment of the first
        [("e", "i"), ("t(?=i)", "c")],  # feeding
        [("t(?=i)", "c"), ("e", "i")],  # counterfeeding
        [("n([ptk])", r"\1n")],  # a metathesis, and no loss
        [("o", "u"), ("a", "o")],  # a chain shift
        [("^(?=r)", "a"), ("nk", "g")],
        [(f"o(?={C}{C})", "wa"), ("s$", "")],
    ],
)
@pytest.mark.parametrize("options", [SearchOptions(), QUICK], ids=["thorough", "quick"])
def test_the_file_derives_words_that_were_withheld(history, options):
    words = parents(600)
    seen = words[100:], changed(words[100:], *history)
    found = ChangeFinder(wordlist_of(*seen).sound_table).find(list(map(Pair, *seen)), "A", "B", options)
    assert len(found.changes) <= len(history)
    assert derived(found.rules, words[:100]) == changed(words[:100], *history)
    assert all(word.right for word in found.words)


@pytest.mark.parametrize("extras", [(), ("⁵⁵", "²¹"), ("_",), ("ˈa", "ˈi")])
def test_the_search_takes_words_through_its_changes_as_derive_does(extras):
    """It has a faster way of its own."""
    rng = random.Random(3)
    history = """
        {p, t, k} > {b, d, g} / V _ V
        n k > g
        0 > e / # _ s
        o > w a / _ C C
        u > y / _ C₀ i
        a > 0 / C _ #
        i[free] > e
        s > 0 / _ #"""
    words = [[*word] for word in parents(400)]
    for word in words[::2] if extras else ():
        word.insert(rng.choice([k + 1 for k, sound in enumerate(word[:-1]) if sound in V] or [1]), rng.choice(extras))
    sounds = {sound for word in words for sound in word}
    wordlist = wordlist_of(["pa"], ["pa"])
    planted = Cascade(etymon.parse_rules(history), wordlist, sounds)
    targets, _ = planted.derive(list(map(tuple, words)), [0] * len(words))
    table = wordlist.sound_table.extended(sorted(sounds.union(*targets)))
    found = ChangeFinder(table).find(list(map(Pair, words, targets)), "A", "B", SearchOptions("none"))
    assert len(found.changes) > 5
    cascade = Cascade(found.rules, wordlist, table.texts)
    for word in found.words:
        steps = cascade.trace(word.ancestor, 0)[1:]
        assert [(k + 1, tuple(sound.lstrip("ˈ") for sound in own)) for k, own in steps] == list(word.steps)


def test_each_ordering_has_a_word_that_the_other_order_spoils():
    words, history = parents(), [VOICING, (f"(?<={V}[bdgmnslrj]){V}$", ""), ("^s", "h")]
    found = changes_of(words, changed(words, *history))
    assert found.orderings and "s > h / # _" in lines(found)
    for earlier, later, word, otherwise in found.orderings:
        rules = lines(found)
        rules.insert(earlier - 1, rules.pop(later - 1))
        ancestor = ["".join(word.ancestor)]
        assert derived(found.rules, ancestor) == ["".join(word.attested)]
        assert derived("\n".join(rules), ancestor) == ["".join(otherwise)] != ["".join(word.attested)]
        assert "s > h / # _" not in (lines(found)[earlier - 1], lines(found)[later - 1])


def test_the_exceptions_are_the_words_that_escaped():
    words = parents()
    targets = changed(words, FRONTING)
    governed = [k for k, word in enumerate(words) if targets[k] != word]
    for k in governed[:3]:
        targets[k] = words[k]
    (change,) = changes_of(words, targets).changes
    assert sorted(int(word.set) for word in change.exceptions) == governed[:3]
    assert sorted(int(word.set) for word in change.examples) == governed[3:]


@cache
def learned_majority():
    """Three words of five are learned, and have only the last change."""
    words, late = parents(1200), [("j", "x")]
    early = [VOICING, ("^s", "h"), (f"l(?={V})", "r"), ("^m", "w")]
    targets = [changed([word], *early * (k % 5 < 2), *late)[0] for k, word in enumerate(words)]
    return words, targets, [*early, *late], changes_of(words, targets)


def test_the_file_holds_the_inherited_development_of_a_minority():
    words, _, history, found = learned_majority()
    assert derived(found.rules, words) == changed(words, *history)


def test_late_words_are_listed_with_the_changes_that_they_skipped():
    words, targets, history, found = learned_majority()
    telling = {str(k) for k, word in enumerate(changed(words, *history)) if word != targets[k]}
    assert {word.set for word in found.late} == telling
    for word in found.late[:10]:
        kept = [line for number, line in enumerate(lines(found), 1) if number not in word.skipped]
        assert derived("\n".join(kept), ["".join(word.ancestor)]) == ["".join(word.attested)]


def test_without_strata_the_majority_decides():
    words, targets, _, _ = learned_majority()
    found = changes_of(words, targets, strata=False)
    assert [str(change.rule) for change in found.changes if not change.morphology] == ["j > x"]


def test_changes_that_fail_each_by_itself_make_no_stratum():
    rng, words = random.Random(1), parents(800)
    history = [VOICING, ("i", "e"), ("u", "o"), ("^s", "h"), ("l", "r")]
    found = changes_of(words, [changed([w], *(one for one in history if rng.random() < 0.8))[0] for w in words])
    assert not found.late and len(found.changes) >= 4


def test_a_change_at_a_few_of_very_many_sites_is_found():
    """Such a change is first tried on a sample of them."""
    words = [*parents(1500), "kamra", "temri", "somru", "limre", "numro", "pimra"]
    (change,) = changes_of(words, changed(words, ("mr", "mbr"))).changes
    assert str(change.rule).startswith("∅ > b / m _") and change.share == "6 of 6"


def test_an_affix_is_morphology():
    words = parents(300)
    found = changes_of(words, [word + "mak" for word in changed(words, FRONTING)])
    assert [(change.kind, str(change.rule)) for change in found.changes][1:] == [("morphology", "∅ > m a k / _ #")]
    assert found.changes[0].kind == "sound change"


def test_one_root_in_many_words_makes_no_law():
    words = parents(300)
    family = [f"{word[:2]}tonumek{word[-2:]}" for word in words[:15]]
    assert not changes_of(words + family, words + changed(family, ("tonumek", "tozumek"))).changes


def test_unwritten_stress_is_found():
    words = parents(600)
    history = (f"o(?={C}*{V}{C}*$)", "u"), (f"e(?={C}*{V}{C}*$)", "je"), (f"a(?={C}*{V}{C}*$)", "o")
    found = changes_of(words[100:], changed(words[100:], *history))
    assert found.stress == "penultimate"
    assert derived(found.rules, words[:100]) == changed(words[:100], *history)


def test_a_tone_splits_by_the_onset_and_the_voicing_is_then_lost():
    words = [(c, v, *coda, tone) for c in "ptkbdgs" for v in "aiu" for coda in ("", "n", "m") for tone in ("⁵⁵", "³¹")]
    voiceless = dict(zip("bdg", "ptk", strict=True))
    targets = [(voiceless.get(w[0], w[0]), *w[1:-1], "¹³" if w[0] in "bdg" and w[-1] == "⁵⁵" else w[-1]) for w in words]
    found = changes_of(words, targets)
    assert derived(found.rules, words) == list(map("".join, targets))
    assert [one[:2] for one in found.orderings] == [(1, 2)]


def test_a_sound_that_the_daughter_lacks_has_a_reflex_however_rare():
    words = [*parents(100), "tyna"]
    assert lines(changes_of(words, changed(words, ("y", "i")))) == ["y > i"]


def test_the_users_rules_stay_and_the_rest_is_added_where_it_belongs():
    words, own = parents(), "# mine\nLow = a, e, o\nLow > 0 / V C _ #\nq > x\n"
    targets = changed(words, VOICING, (f"(?<={V}[bdgmnslrj])[aeo]$", ""))
    found = changes_of(words, targets, start=own)
    assert [change.given for change in found.changes] == [False, True, True]
    assert "# mine" in str(found.rules) and derived(found.rules, words) == targets


def test_given_rules_can_be_judged_alone():
    words = parents(200)
    targets = changed(words, FRONTING, ("m", "n"))
    finder = ChangeFinder(wordlist_of(words, targets).sound_table, etymon.parse_rules("m > n"))
    pairs = list(map(Pair, words, targets))
    (change,) = finder.find(pairs, "A", "B", SearchOptions(add=False)).changes
    assert len(change.examples) == sum("m" in word for word in words)
    assert len(finder.find(pairs, "A", "B", QUICK).changes) == 2


@pytest.mark.parametrize("seed", range(3))
def test_shuffled_words_have_no_changes(seed):
    words = parents(300)
    targets = changed(words, VOICING, APOCOPE, ("r", "ɾ"))
    random.Random(seed).shuffle(targets)
    found = changes_of(words, targets)
    assert not found.changes and "chance" in found.notes[0]


def test_the_order_of_the_words_plays_no_part():
    rng, words = random.Random(2), parents(300)
    targets = [rng.choice(words) if rng.random() < 0.1 else word for word in changed(words, VOICING, APOCOPE, UMLAUT)]
    assert lines(changes_of(words, targets)) == lines(changes_of(words[::-1], targets[::-1]))


def test_the_command_prints_a_grammar_and_writes_a_file_for_derive(run, tmp_path):
    words = parents(300)
    targets = changed(words, VOICING, (f"(?<={V}[bdgmnslrj]){V}$", ""))
    etymon.write_wordlist(wordlist_of(words, targets), data := tmp_path / "words.tsv")
    page = run("changes", data, "A", "B").stdout
    assert "{p, t, k} > {b, d, g} / V _ V" in page and "e.g. *" in page and "1 before 2" in page
    assert "e.g." not in run("changes", data, "A", "B", "--brief").stdout
    run("changes", data, "A", "B", "-o", rules := tmp_path / "rules.txt")
    assert json.loads(run("derive", rules, data, "A", "B", "--json").stdout)["right"] == len(words)
    again = json.loads(run("changes", data, "A", "B", "--start", rules, "--json").stdout)
    assert {change["kind"] for change in again["changes"]} == {"given"}
    assert "named twice" in run("changes", data, "A", "A", status=2).stderr
