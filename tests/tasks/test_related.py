"""The test of kinship: its p-values against all permutations and against the uniform, and the families it gives."""

import itertools
import json
import math
import random
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner
from scipy import stats

import etymon
from etymon import InputError, _core
from etymon.cli import cli
from etymon.tasks.related import are_related, families_of, kinship_of_pairs, within_families
from etymon.wordlist import Form, Membership, Wordlist


def word(rng):
    return [rng.choice(sounds) for sounds in ("ptkbdgmnslrwjh", "aeiou") * rng.randint(1, 3)]


def family(names, seed, concepts=80, kept=0.7, judged=False):
    """Each language keeps some of the ancestor's words, with one change of its own."""
    rng, forms = random.Random(seed), []
    ancestor = [word(rng) for _ in range(concepts)]
    for name in names:
        change = dict([rng.choice(["pf", "kx", "sh", "ao", "lr"])])
        for k, old in enumerate(ancestor):
            inherited = rng.random() < kept
            sounds = tuple(change.get(sound, sound) for sound in old) if inherited else tuple(word(rng))
            sets = (Membership(f"{seed}-{k}" if inherited else f"{name}-{k}", 0, len(sounds)),) if judged else ()
            forms.append(Form(f"{name}{k}", name, sounds, sets, f"c{k}"))
    return forms


def wordlist(*families):
    forms = tuple(itertools.chain(*families))
    return Wordlist(tuple(dict.fromkeys(form.language for form in forms)), forms)


def spelt(groups):
    return ["".join(group) for group in groups]


MIXED = wordlist(family("ABCD", 1), family("WXY", 2), family("Q", 3))


@pytest.mark.parametrize("lift", [0, 0.5, 1, 2])
def test_the_p_value_is_the_share_of_all_permutations(lift):
    scores = np.random.default_rng(1).normal(size=(8, 8)) + lift * np.eye(8)
    sums = scores[range(8), np.array(list(itertools.permutations(range(8))))].sum(1)
    found = np.mean([2 ** -_core.surprise_of_diagonal(scores, seed) for seed in range(40)])
    assert found == pytest.approx(np.mean(sums >= sums[0]), rel=0.3)


def test_a_p_value_too_small_to_count_is_estimated():
    """With ones on the diagonal alone, the sum is the number of fixed points, which is all but Poisson."""
    scores = np.zeros((40, 40))
    scores[range(9), range(9)] = 1
    exact = -math.log2(math.factorial(31) / math.factorial(40))
    assert 15 < _core.surprise_of_diagonal(scores, 1) < exact + 3


def test_the_p_values_of_strangers_are_uniform():
    data = wordlist(*(family([f"L{k}"], k, concepts=40) for k in range(24)))
    pairs = etymon.find_families(data, pairs=list(itertools.combinations(data.languages, 2)), jobs=1).pairs
    assert stats.kstest([test.p for test in pairs], "uniform").pvalue > 0.01
    assert not any(test.related for test in pairs)


def test_families_and_isolates_and_the_words_that_carry_them():
    found = etymon.find_families(MIXED, pairs=[("B", "A")])
    assert spelt(found.families) == ["ABCD", "WXY", "Q"] == spelt(families_of(MIXED))
    assert sum(test.related for test in found.links) == 5 and not found.links[-1].related
    best = found.pairs[0].words[0]
    assert (best.first.form.language, best.first.form.concept) == ("B", best.second.form.concept)
    assert sum(a != b for a, b in zip(best.first.segments, best.second.segments, strict=True)) < 2
    assert are_related(replace(MIXED), "A", "D") and not are_related(replace(MIXED), "A", "W")


def test_an_affix_on_every_word_is_no_evidence():
    forms = [*family("A", 1), *family("B", 2)]
    data = wordlist([form._replace(segments=("m", "a", *form.segments, "n", "i")) for form in forms])
    assert spelt(families_of(data)) == ["A", "B"]


def test_marked_loans_are_no_evidence():
    own = family("B", 2)
    loans = [form._replace(id=f"b{form.id}", language="B", loan=True) for form in family("A", 1)[:40]]
    assert spelt(families_of(wordlist(family("A", 1), own, loans))) == ["A", "B"]
    assert spelt(families_of(wordlist(family("A", 1), own, [form._replace(loan=False) for form in loans]))) == ["AB"]


def test_neither_threads_nor_the_order_of_rows_matter():
    turned = replace(MIXED, languages=MIXED.languages[::-1], forms=MIXED.forms[::-1])
    assert etymon.find_families(MIXED, jobs=1).rows() == etymon.find_families(turned, jobs=3).rows()


def unlike_sets(concepts):
    """A and B are relatives; the words of C are put in their sets, but are nothing like them."""
    kin, other = family("AB", 1, kept=1, judged=True), family("C", 2)
    forms = kin + [f._replace(sets=(Membership(f"1-{k}", 0, len(f.segments)),)) for k, f in enumerate(other)]
    return wordlist(forms if concepts else [form._replace(concept="") for form in forms])


@pytest.mark.parametrize("concepts", [True, False])
def test_judged_sets_are_tested_but_not_overruled(concepts):
    data = unlike_sets(concepts)
    found = etymon.find_families(data)
    assert (spelt(found.families), spelt(found.shown)) == (["ABC"], ["AB", "C"])
    assert are_related(data, "A", "C")
    assert [test.related for test in kinship_of_pairs(data, [("A", "B"), ("A", "C")])] == [True, False]


def test_found_sets_are_no_evidence_even_from_a_file(tmp_path):
    found = etymon.find_cognates(MIXED, method=etymon.Measure("levenshtein"), threshold=0.4)
    etymon.write_wordlist(MIXED, bare := tmp_path / "bare.tsv")
    options = ["--method", "levenshtein", "--threshold", "0.4", "-o", str(tmp_path / "found.tsv")]
    assert CliRunner().invoke(cli, ["cognates", str(bare), *options]).exit_code == 0
    for data in (found.wordlist, etymon.read(tmp_path / "found.tsv")):
        assert data.cognate_words("A", "W") and spelt(families_of(data)) == ["ABCD", "WXY", "Q"]
        assert not kinship_of_pairs(data, [("A", "W")])[0].related
        cut = within_families(data, families_of(data))
        assert len(cut.cognate_words("A", "B")) == len(data.cognate_words("A", "B"))
        with pytest.raises(InputError, match="share no cognate set"):
            cut.cognate_words("A", "W")


def test_refusals():
    with pytest.raises(InputError, match="named twice"):
        etymon.find_families(MIXED, pairs=[("A", "A")])
    with pytest.raises(InputError, match="neither concepts nor cognate sets"):
        etymon.find_families(wordlist([form._replace(concept="") for form in MIXED.forms]))


def test_the_command(tmp_path):
    def run(data, *arguments):
        etymon.write_wordlist(data, path := tmp_path / f"{len(list(tmp_path.iterdir()))}.tsv")
        return CliRunner().invoke(cli, ["related", str(path), *arguments], catch_exceptions=False).stdout

    assert spelt(json.loads(run(MIXED, "--json"))["families"]) == ["ABCD", "WXY", "Q"]
    assert spelt(json.loads(run(unlike_sets(False), "--json"))["families"]) == ["AB", "C"]
    assert "Family 2: W, X, Y\nNot shown to be related to any other: Q" in run(MIXED)
    assert "are not shown to be more alike than chance" in run(MIXED, "A", "Q")


@pytest.mark.parametrize(("judged", "expected"), [(False, ["ABD", "C"]), (True, ["ABCD"])])
def test_named_families_are_kept_apart_unless_the_users_sets_link_them(judged, expected):
    words = replace(wordlist(family("ABCD", 1, judged=judged)), families={"A": "North", "B": "North", "C": "South"})
    assert are_related(words, "A", "C") == judged
    assert [*map("".join, etymon.find_families(words).families)] == [*map("".join, families_of(words))] == expected
