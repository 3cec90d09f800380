"""Loans planted in made-up families, and the parts of the search against slow twins."""

import csv
import json
import random
import re
from dataclasses import replace
from functools import cache
from math import inf

import numpy as np
import pytest

import etymon
from etymon import Form, Membership, Wordlist, _core
from etymon.phylo import Tree
from etymon.tasks.loans import finding
from etymon.tasks.loans.basic import basicness
from etymon.tasks.loans.layers import Placed, layers_of
from etymon.tasks.loans.matches import Matches
from etymon.tasks.loans.regularity import Regularity
from etymon.tasks.loans.relatives import Relatives
from etymon.tasks.loans.result import COLUMNS, LEAST_LISTED, Loan, threshold_of
from etymon.tasks.loans.words import ComparedWords
from planted import parents

SISTERS = {"North": ("k", "k"), "South": ("kpa", "hfo"), "East": ("tl", "dr"), "West": ("se", "zi")}
STRANGERS = {"Trade": ("", "")}
WORDS = 200


def daughters(stems, changes, *, judged=False):
    return [
        Form(f"{name}{k}", name, tuple(stem.translate(str.maketrans(*change))), sets, concept=f"c{k}")
        for name, change in changes.items()
        for k, stem in enumerate(stems[:WORDS])
        for sets in [(Membership(str(k), 0, len(stem)),) * judged]
    ]


def with_loans(forms, borrower, donor, step):
    """The wordlist after every few words were copied, and the ids of the copies that changed something."""
    words = {form.concept: form.segments for form in forms if form.language == donor}
    own = [form for form in forms if form.language == borrower][::step]
    loans = {
        form.id: form._replace(segments=words[form.concept]) for form in own if words[form.concept] != form.segments
    }
    languages = tuple(dict.fromkeys(form.language for form in forms))
    return Wordlist(languages, tuple(loans.get(form.id, form) for form in forms)), set(loans)


@cache
def from_stranger():
    rng = random.Random(2)
    stems = [
        "".join(rng.choice("bgvmʃxt") + rng.choice("aiuy") for _ in range(rng.choice((3, 4)))) for _ in range(WORDS)
    ]
    return with_loans(daughters(parents(), SISTERS) + daughters(stems, STRANGERS), "South", "Trade", 6)


@cache
def from_sister():
    return with_loans(daughters(parents(), SISTERS, judged=True), "South", "North", 7)


def f_score(found, true):
    listed = {loan.form.id for loan in found.likely}
    return 2 * len(listed & true) / (len(listed) + len(true))


def changed(wordlist, ids, **fields):
    return replace(wordlist, forms=tuple(f._replace(**fields) if f.id in ids else f for f in wordlist.forms))


@pytest.mark.parametrize("families", [{}, dict.fromkeys(SISTERS, "One") | {"Trade": "Two"}])
def test_loans_from_another_family_are_found_with_their_sources(families):
    words, true = from_stranger()
    found = etymon.find_loans(replace(words, families=families))
    assert {loan.form.id for loan in found.entries[: len(true)]} == true
    assert f_score(found, true) > 0.8 and found.contacts[0][:2] == ("Trade", "South")
    assert found.sure and {loan.form.id for loan in found.sure} <= true
    for loan in found.sure:
        assert (loan.donor, loan.source.concept, loan.layer) == ("Trade", loan.form.concept, 1)
        assert loan.reason.endswith("nearest is Trade " + "".join(loan.form.segments))
    assert sum("in none of its 3 relatives" in loan.reason for loan in found.sure) > 0.8 * len(found.sure)


def test_a_loan_from_a_sister_is_known_by_the_change_that_it_skipped():
    words, true = from_sister()
    found = etymon.find_loans(etymon.align(words))
    assert f_score(found, true) > 0.85 and found.contacts[0][:2] == ("North", "South")
    reason = r"-?(k-? where -?h|p-? where -?f|a-? where -?o)-? is regular; .*nearest is North"
    assert all(re.match(reason, loan.reason) for loan in found.likely[:10])
    assert found.rows() == etymon.find_loans(words).rows()


@pytest.mark.parametrize("judged", [False, True])
def test_no_loan_is_invented_in_a_family_without_any(judged):
    assert not etymon.find_loans(Wordlist(tuple(SISTERS), tuple(daughters(parents(), SISTERS, judged=judged)))).likely


def test_chance_makes_no_loan_between_unrelated_languages():
    forms = [form for k in range(6) for form in daughters(parents(seed=k), {f"L{k}": ("", "")})]
    found = etymon.find_loans(Wordlist(tuple(f"L{k}" for k in range(6)), tuple(forms)))
    assert not found.likely and "no more alike than chance" in found.notes[0]
    assert any(loan.reason.endswith("than chance allows") for loan in found.entries)


def test_a_language_without_words_and_a_word_without_a_meaning_are_passed_over():
    words, true = from_stranger()
    found = etymon.find_loans(replace(changed(words, {"East1"}, concept=""), languages=(*words.languages, "Zero")))
    assert {loan.form.id for loan in found.sure} <= true and "1 words were compared with no other" in found.notes[0]


def test_a_named_donor_settles_the_direction():
    words, true = from_stranger()
    found = etymon.find_loans(words, donors=["South"])
    assert {loan.donor for loan in found.likely} == {"South"} and not any(
        loan.probability for loan in found.of("South")
    )
    assert {one.replace("South", "Trade") for one in true} <= {loan.form.id for loan in found.likely}


def test_marked_loans_are_certain_keep_their_donor_and_show_the_way():
    rng = random.Random(3)
    stems = parents(800)
    forms = daughters(stems, {"A": ("", "")}) + daughters(rng.sample(stems[WORDS:], WORDS), {"B": ("", "")})
    words, true = with_loans(forms, "A", "B", 6)  # two languages that sound alike: nothing tells who borrowed
    ids = sorted(true)
    for language, other in ("AB", "BA"):
        marked, rest = ({one.replace("A", language) for one in part} for part in (ids[:12], ids[12:]))
        given = changed(changed(words, marked, loan=True), {min(marked)}, donor="Elsewhere")
        found = etymon.find_loans(replace(given, families={"A": "1", "B": "2"}))
        assert f_score(found, marked | rest) > 0.8
        assert all(loan.source for loan in found.entries if loan.form.loan)
        donors = {loan.form.id: loan.donor for loan in found.entries if loan.probability == 1}
        assert donors == dict.fromkeys(marked, other) | {min(marked): "Elsewhere"}


def test_a_reconstruction_neither_borrows_from_its_daughters_nor_lends_to_them():
    words, _ = from_sister()
    for name in ("North", "South"):
        forms = tuple(f._replace(language="Proto-X") if f.language == name else f for f in words.forms)
        found = etymon.find_loans(Wordlist(("Proto-X", *(other for other in SISTERS if other != name)), forms))
        assert not [contact for contact in found.contacts if "Proto-X" in contact]


def test_sure_loans_leave_their_sets():
    words, _ = from_stranger()
    found = etymon.find_loans(words)
    marked = [form for form in found.marked_in(etymon.find_cognates(words).wordlist).forms if form.loan]
    assert {form.id for form in marked} == {loan.form.id for loan in found.sure}
    assert all(form.donor == "Trade" and not form.sets for form in marked)


def test_the_order_of_rows_and_the_threads_do_not_matter():
    words, _ = from_stranger()
    forms = tuple(random.Random(1).sample(words.forms, len(words.forms)))
    shuffled = replace(words, languages=words.languages[::-1], forms=forms)
    assert etymon.find_loans(shuffled, jobs=3).rows() == etymon.find_loans(words, jobs=1).rows()


def test_many_languages_are_compared_in_blocks(monkeypatch):
    words, true = from_stranger()
    for name, value in {"MOST_CELLS": 0, "BLOCK": 2, "GUESTS": 1}.items():
        monkeypatch.setattr(finding, name, value)
    found = etymon.find_loans(words, donors=["Trade"])
    assert sorted(loan.form for loan in found.entries) == sorted(words.forms)
    assert {loan.form.id for loan in found.sure} == true and "compared with up to 2" in found.notes[0]


def test_a_given_tree_says_who_is_closer():
    matches = Matches(ComparedWords.of(from_sister()[0]))
    names = ("North", "West", "East", "South", "Unlisted")
    for first in (names, names[::-1][1:] + names[4:], (names[0], names[2], names[1], *names[3:])):
        kin = Relatives(matches, Tree(first, (5, 5, 6, 6, 7, 7, 7, -1), (1.0,) * 8))
        clades = {frozenset(matches.names[k] for k in leaves) for leaves in kin.leaves if len(leaves) == 2}
        assert clades == {frozenset(first[:2]), frozenset(first[2:4])}
    with pytest.raises(etymon.InputError, match="the tree lacks East"):
        etymon.find_loans(matches.wordlist, tree=Tree(names[:2], (2, 2, -1), (1.0,) * 3))


@pytest.mark.parametrize("ages", [1, 2])
def test_loans_of_different_ages_fall_into_layers(ages):
    rng, listed = random.Random(1), []
    for k in range(70):
        source = [sound for _ in range(4) for sound in (rng.choice("fbxk"), rng.choice("aoe"))]
        old = dict(zip("fbxo", "pwʃu", strict=True)) if ages == 2 and k % 3 == 0 else {"e": "i"}
        word = tuple(old.get(sound, sound) if rng.random() < 0.95 else "ə" for sound in source)
        loan = Loan(Form(str(k), "A", word), 0.8, "B", None, "", "")
        listed.append(Placed(loan, "B", list(zip(source, word, strict=True))))
    layers = layers_of(listed, ["A", "B"])
    assert [layer.number for layer in layers] == [1, 2][:ages] and layers[0].marks == ("e > i",)
    if ages == 2:
        assert [loan.form.id for loan in layers[1].loans] == list(map(str, range(0, 70, 3)))
        assert set(layers[1].marks) == {"f > p", "b > w", "x > ʃ", "o > u"}


def test_the_list_is_cut_where_the_expected_f_score_is_best():
    chances = np.random.default_rng(1).beta(0.2, 1, 3000)
    loans = np.random.default_rng(2).random((100, len(chances))) < chances

    def mean_f(cut):
        return (2 * (loans & (chances >= cut)).sum(axis=1) / (loans.sum(axis=1) + (chances >= cut).sum())).mean()

    assert mean_f(threshold_of(chances)) > max(map(mean_f, np.linspace(0.05, 0.95, 19))) - 0.002
    assert threshold_of(np.full(100, 0.05)) == threshold_of(np.empty(0)) == LEAST_LISTED


def test_the_cost_of_a_copy_is_that_of_its_cheapest_alignment():
    m = Matches(ComparedWords.of(from_stranger()[0]))
    unlike = np.maximum((m.prior.match.diagonal()[:, None] + m.prior.match.diagonal()) / 2 - m.prior.match, 0) / np.log(
        2
    )
    words = np.split(m.corpus.sounds, np.cumsum(m.corpus.lengths))

    def cheapest(w, v):
        to, source, own = words[w], words[v], np.unique(np.concatenate([words[k] for k in m.members[m.languages[w]]]))

        @cache
        def rest(i, j):
            ways = [inf if i < len(source) or j < len(to) else 0]
            if i < len(source):
                ways.append((4 if 0 < j < len(to) else 1.5) + rest(i + 1, j))
            if j < len(to):
                ways.append((4 if 0 < i < len(source) else 2.5) + rest(i, j + 1))
            if i < len(source) and j < len(to):
                further = unlike[source[i], to[j]] - unlike[source[i], own].min()
                ways.append((further > 1e-4) + further + rest(i + 1, j + 1))
            return min(ways)

        return rest(0, 0)

    first, second = m.compared.candidates.first[:200], m.compared.candidates.second[:200]
    assert m.copies.costs(first, second) == pytest.approx(list(map(cheapest, first, second)), abs=1e-2)


def test_a_word_is_matched_with_its_likest_synonym_in_each_language():
    words = from_sister()[0]
    paired = tuple(form._replace(concept=f"c{int(form.concept[1:]) // 3}") for form in words.forms)
    m = Matches(ComparedWords.of(replace(words, forms=paired)))
    best, pairs = {}, m.compared.candidates
    for v, w, ratio, chance in zip(pairs.first, pairs.second, *m.pairs, strict=True):
        alike = m.languages[v] != m.languages[w] and (ratio > -1 or chance == 1)
        for word, source in [(v, w), (w, v)] if alike else ():
            key = word, m.languages[source]
            best[key] = max(best.get(key, ()), (chance + ratio / 100, source))
    assert list(zip(m.words, m.sources, strict=True)) == [(key[0], best[key][1]) for key in sorted(best)]


def test_the_best_places_are_those_of_a_stable_sort():
    groups, values = np.random.default_rng(1).integers(40, size=(2, 150))
    expected = [sorted(np.flatnonzero(groups == k), key=lambda place: -(values[place] // 8)) for k in range(41)]
    assert _core.best_places(groups, values // 8, 41, 3).tolist() == [[*own, -1, -1, -1][:3] for own in expected]


def test_a_source_explains_the_departures_that_it_shares():
    m = Matches(ComparedWords.of(from_sister()[0]))
    regularity, pairs = Regularity(m, None), m.compared.candidates
    words, sources = np.append(pairs.first, pairs.second), np.append(pairs.second, pairs.first)

    def surplus(place, sound):
        own, other = (m.wordlist.forms[m.forms[one[place]]].segments.count(m.sounds[sound]) for one in (words, sources))
        return other - own

    expected = [
        (place, k)
        for k, (word, found, regular, *_) in enumerate(zip(*regularity.departures, strict=True))
        for place in np.flatnonzero(words == word)
        if (surplus(place, found) >= 0 if found >= 0 else surplus(place, regular) <= 0)
    ]
    assert expected and list(zip(*regularity.explained(words, sources), strict=True)) == sorted(expected)


def test_basic_meanings_are_known_in_the_usual_spellings_of_glosses():
    glosses = ["WATER", "to drink", "the ashes", "FLY (MOVE THROUGH AIR)", "water buffalo", "vesi", ""]
    assert list(map(basicness, glosses)) == [1, 1, 0.5, 0.5, 0, 0, 0]


def test_the_command(run, tmp_path):
    words, true = from_stranger()
    rows = [
        {"ID": f.id, "DOCULECT": f.language, "CONCEPT": f.concept, "TOKENS": " ".join(f.segments)} for f in words.forms
    ]
    etymon.write_rows(rows, data := tmp_path / "words.tsv")
    run("loans", data, "-o", tmp_path / "loans.tsv")
    table = list(csv.DictReader((tmp_path / "loans.tsv").read_text("utf-8-sig").splitlines(), delimiter="\t"))
    assert tuple(table[0]) == COLUMNS and len(table) == len(rows) and {row["LOAN"] for row in table} == {"0", "1"}
    value = json.loads(run("loans", data, "South", "--donor", "Trade", "--json").stdout)
    assert len(value["words"]) == WORDS and set(value["layers"][0]["loans"]) >= true
    assert "South, layer 1:" in run("loans", data, "South").stdout
    assert "No loan was found" in run("loans", data, "East", "--donor", "West").stdout
    assert "Trade" in run("loans", data, "--donor", "Trad", status=2).stderr
