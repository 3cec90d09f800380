"""Families, loans and ancestors in a study: what stays out of the history, and what the user's decisions change."""

import random
from dataclasses import replace

import pytest

import etymon
from etymon import Form, Membership, Study, Wordlist
from etymon.study import MarkLoan, MoveWord
from etymon.tasks.loans.result import Loan, Loans
from etymon.tasks.related import families_of
from family_helpers import descendants

CHANGES = [{"k": "h", "p": "f"}, {"a": "o", "e": "i"}, {"t": "d", "u": "o"}]


def wordlist(names, sets, *, judged=True):
    forms = (
        Form(f"{name}{k}", name, tuple(word.split()), (Membership(str(k), 0, len(word.split())),) * judged, f"c{k}")
        for k, words in enumerate(sets)
        for name, word in zip(names, words, strict=True)
    )
    return Wordlist(tuple(names), tuple(forms))


@pytest.fixture(scope="module")
def two_families():
    parts = descendants(60, CHANGES, 1), descendants(60, CHANGES[:2], 2), descendants(60, [{}], 3)
    return Study(wordlist("ABCXYZ", [a + b + c for a, b, c in zip(*parts, strict=True)], judged=False), resamples=0)


def test_nothing_is_stated_across_families(two_families):
    found = etymon.Analysis.of(two_families)
    assert found.families == (tuple("ABC"), tuple("XY"), ("Z",))
    assert sorted("".join(sorted(laws.source + laws.target)) for laws in found.laws) == ["AB", "AC", "BC", "XY"]
    assert ["".join(sorted(family.languages)) for family in found.reconstruction.families] == ["ABC", "XY"]
    for aligned in found.alignments.sets:
        assert found.kinship.together(*(word.form.language for word in aligned.words))


def test_a_set_of_the_users_joins_two_families(two_families):
    assert two_families.decide(MoveWord("Z1", "X1")).families == (tuple("ABC"), tuple("XYZ"))


def test_unrelated_languages_get_no_history(tmp_path):
    sets = [a + b for a, b in zip(descendants(40, [{}], 1), descendants(40, [{}], 2), strict=True)]
    found = etymon.analyze(wordlist("AB", sets, judged=False))
    assert (found.laws, found.reconstruction, found.families) == ((), None, (("A",), ("B",)))
    assert etymon.write_analysis(found, tmp_path).is_file()


@pytest.mark.parametrize(("name", "ancestor"), [("Proto-Old", None), ("Old", "Old")])
def test_an_ancestor_comes_first_and_is_no_sister(name, ancestor):
    study = Study(wordlist([*"ABC", name], descendants(60, [*CHANGES, {}])), ancestor=ancestor, resamples=0)
    assert sorted(study.tree.names) == [*"ABC"]
    assert sorted(laws.target for laws in study.laws if laws.source == name) == [*"ABC"]
    tree = study.reconstruction.family.tree
    assert tree.name(tree.root) == name


def test_of_two_sisters_the_one_that_has_kept_more_comes_first():
    assert Study(wordlist("AB", descendants(60, [{"e": "i", "o": "u"}, {}])), resamples=0).pairs == (("B", "A"),)


def test_a_sure_loan_keeps_its_set_but_stays_out_of_the_history_until_the_user_says_otherwise(monkeypatch):
    def one_loan(aligned, **_):
        entries = (Loan(form, 0.99 * (form.id == "A0"), "B", None, "", "") for form in aligned.wordlist.forms)
        return Loans(tuple(entries), (), (), aligned.provenance)

    def witnesses(study):
        return sorted(study.reconstruction["0"].words)

    monkeypatch.setattr(etymon, "find_loans", one_loan)
    study = Study(wordlist("ABC", descendants(40, CHANGES)), resamples=0)
    assert len(study.alignments.sets[0].words) == 3 and witnesses(study) == [*"BC"]
    corrected = study.decide(MarkLoan("A0", loan=False), MarkLoan("C0", donor="B"))
    assert witnesses(corrected) == [*"AB"]
    assert [(loan.form.id, loan.probability) for loan in corrected.loans.sure] == [("C0", 1)]


@pytest.mark.parametrize("seed", range(3))
def test_alignments_without_some_words_are_those_of_the_rest(seed):
    example = etymon.read_example()
    aligned, rng = etymon.align(example), random.Random(seed)
    forms = tuple(form._replace(sets=()) if rng.random() < 0.4 else form for form in example.forms)
    kept, expected = {form.id for form in forms if form.sets}, {}
    for one in aligned.sets:
        rows = [row for word, row in zip(one.words, one.rows, strict=True) if word.form.id in kept]
        columns = [column for column in zip(*rows, strict=True) if set(column) != {"-"}]
        expected |= {one.name: tuple(zip(*columns, strict=True))} if rows else {}
    rest = aligned.restricted_to(replace(example, forms=forms))
    assert {one.name: one.rows for one in rest.sets} == expected
    assert len(rest.core.columns) == len(rest.wordlist.encoded.corpus.sounds)


def test_kinship_is_assumed_where_the_concepts_are_too_few_to_test_it():
    study = Study(wordlist("ABC", descendants(3, CHANGES), judged=False))
    assert len(study.alignments.sets) < 9 and study.families == (tuple("ABC"),) and "is assumed" in study.notes[-1]


def test_few_concepts_give_the_families_that_every_command_takes():
    words = wordlist("ABC", descendants(3, CHANGES), judged=False)
    forms = (form._replace(segments=tuple("ǃuǃuŋŋ")) if form.language == "C" else form for form in words.forms)
    study = Study(replace(words, forms=tuple(forms)))
    assert study.families == families_of(study.wordlist) == (("A", "B"), ("C",))


def test_the_tree_takes_the_root_that_the_changes_show():
    """A keeps everything, and so is nearest to all; the others share mergers that cannot be undone."""
    shared = {"e": "i", "o": "u"}
    changes = [{}, shared, shared | {"p": "f"}, shared | {"k": "h", "t": "s", "l": "r", "m": "n", "a": "ə", "p": "b"}]
    study = Study(wordlist("ABCD", descendants(120, changes)), resamples=0)
    trees = etymon.build_tree(study.wordlist), study.reconstruction.family.tree, study.tree
    sides = [sorted("".join(sorted(tree.languages(child))) for child in tree.children[tree.root]) for tree in trees]
    assert sides[0] != sides[1] == sides[2]
