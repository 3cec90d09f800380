import random
from dataclasses import replace

import pytest

import etymon
from etymon.study import (
    Clade,
    CorrectWord,
    FixAlignment,
    MarkDoubt,
    MarkLoan,
    MergeSets,
    MoveWord,
    Outgroup,
    RenameSound,
    SetRules,
    SplitSet,
    Study,
    TypeProtoForm,
)

RESULTS = ("alignments", "distances", "tree", "network", "laws", "code_lengths", "doubts", "predictor", "predictions")


@pytest.fixture(scope="module")
def words():
    example, languages = etymon.read_example(), ("Finnish", "Estonian", "Erzya", "Hungarian")
    forms = tuple(form for form in example.forms if form.language in languages and int(form.sets[0].set) <= 25)
    return replace(example, languages=languages, forms=forms, unknown=(), grid=None)


def small(*rows, header="COGID"):
    """Each row is a language, a word and its cells; the ids count from 1."""
    table = [[str(k), "thing", *row.split("|")] for k, row in enumerate(rows, 1)]
    return etymon.read([["ID", "CONCEPT", "DOCULECT", "TOKENS", *header.split()], *table])


FOUR = ("A|k a l a|1", "B|k a l|1", "A|m u n a|2", "B|m u n|2")


def groups(wordlist):
    found = {}
    for word in wordlist.encoded.words:
        found.setdefault(word.set, []).append(word.form.id)
    return sorted("".join(ids) for name, ids in found.items() if name)


def random_decision(study, rng):
    first, second = rng.sample([form.id for form in study.wordlist.forms], 2)
    aligned = rng.choice(study.alignments.sets)
    ids = [word.form.id for word in aligned.words]
    return rng.choice(
        [
            MoveWord(first, second),
            MoveWord(first),
            MoveWord("no such word"),
            SplitSet(ids[:2]),
            MergeSets(first, ids[0]),
            CorrectWord(ids[0], rng.choices("ptkaiu", k=4)),
            FixAlignment({name: (*row, "-") for name, row in zip(ids, aligned.rows, strict=True)}),
            MarkLoan(first, rng.random() < 0.7),
            MarkDoubt(first, rng.random() < 0.7),
            Clade(rng.sample(study.source.languages, 2)),
            Outgroup(rng.sample(study.source.languages, rng.randrange(3))),
        ]
    )


def contents(study, name):
    found = getattr(study, name)
    if name == "predictor":
        return found.word("Finnish", {"Estonian": "kala"})
    return [laws.rows() for laws in found] if name == "laws" else found.rows()


@pytest.mark.parametrize("seed", range(3))
def test_after_any_decisions_the_results_are_those_of_a_fresh_study(words, seed):
    rng, study = random.Random(seed), Study(words, resamples=3, jobs=1)
    for step in range(1, 17):
        kept = [decision for decision in study.decisions if rng.random() < 0.8]
        study = study.revise(kept) if rng.random() < 0.2 else study.decide(random_decision(study, rng))
        asked = RESULTS if step % 8 == 0 else rng.sample(RESULTS, 3)
        fresh = Study(words, study.decisions, resamples=3, jobs=1)
        assert study.wordlist.forms == fresh.wordlist.forms
        assert study.notes == fresh.notes
        for name in asked:
            assert contents(study, name) == contents(fresh, name), (name, study.decisions)


def test_a_decision_drops_the_results_that_it_touches_and_no_other(words):
    study = Study(words, resamples=3, jobs=1)
    assert not any(map(study.ready, RESULTS))
    before = {name: getattr(study, name) for name in RESULTS}
    assert all(map(study.ready, RESULTS))

    def dropped(decision):
        after = study.decide(decision)
        return {name for name in RESULTS if getattr(after, name) is not before[name]}

    first, second = words.forms[:2]
    assert dropped(MoveWord(first.id, second.id)) == dropped(MoveWord("no such word")) == set()
    assert dropped(Outgroup(["Hungarian"])) == dropped(Clade(["Finnish", "Erzya"])) == {"tree"}
    assert dropped(MarkDoubt(first.id)) == {"alignments", "laws", "doubts", "predictor", "predictions"}
    assert dropped(FixAlignment({first.id: "- " + " ".join(first.segments)})) == set(RESULTS) - {"code_lengths"}
    assert dropped(MoveWord(first.id)) == set(RESULTS)
    assert all(getattr(study, name) is before[name] for name in RESULTS)


@pytest.mark.parametrize(
    ("decisions", "expected"),
    [
        ([MoveWord("1", "3")], ["134", "2"]),
        ([MoveWord("1")], ["1", "2", "34"]),
        ([MergeSets("1", "4")], ["1234"]),
        ([MergeSets("1", "4"), SplitSet(["2", "3"])], ["14", "23"]),
        ([MarkLoan("1")], ["2", "34"]),
        ([MarkLoan("1"), MarkLoan("1", False)], ["12", "34"]),
        ([MarkLoan("1"), MoveWord("1", "3")], ["134", "2"]),
    ],
)
def test_decisions_on_sets_survive_being_written(decisions, expected, tmp_path):
    study = Study(small(*FOUR), decisions)
    assert (groups(study.wordlist), study.lapsed) == (expected, ())
    etymon.write_wordlist(study.wordlist, tmp_path / "words.tsv")
    read = etymon.read(tmp_path / "words.tsv")
    assert groups(read) == expected
    assert [form.loan for form in read.forms] == [form.loan for form in study.wordlist.forms]


def test_corrections_marks_and_fixed_rows_survive_being_written(tmp_path):
    source = small(*(row + "|?|" for row in FOUR[:3]), "B|m u n||?|1", header="COGID DOUBT LOAN")
    rows = {"1": "k a l a -", "2": "k o - - l"}
    study = Study(source, [CorrectWord("2", "kol"), MarkDoubt("3", False), MarkLoan("4", False), FixAlignment(rows)])
    etymon.write_alignments(study.alignments, tmp_path / "words.tsv")
    read = etymon.read(tmp_path / "words.tsv")
    assert (read.forms[1].segments, read.forms[2].doubt, read.forms[3].loan) == (("k", "o", "l"), "", False)
    assert etymon.align(read).fixed.cells == rows


def test_a_morpheme_is_named_by_its_place_and_follows_a_correction():
    source = small("A|k a + l a|1 2", "B|k a|1", "B|l a|2", header="COGIDS")
    study = Study(source, [MoveWord("1"), MoveWord(("1", 1)), CorrectWord("1", "k a a + l"), CorrectWord("1", "kal")])
    assert study.wordlist.forms[0].sets == (("1", 0, 3), ("3", 4, 5))
    assert [lapse.decision for lapse in study.lapsed] == [MoveWord("1"), CorrectWord("1", "kal")]


@pytest.mark.parametrize(
    ("decisions", "why"),
    [
        ([MoveWord("1", "9")], "no word has the id '9'"),
        ([SplitSet(["1", "3"])], "not of one set"),
        ([CorrectWord("1", "")], "has 0 segments"),
        ([Outgroup(["C"])], "no language 'C'"),
        ([Outgroup(["A", "B"])], "leaves nothing on one side"),
        ([FixAlignment({"1": "k o l a"})], "does not spell"),
        ([FixAlignment({"1": "k a l a", "2": "k a l"})], "have 4 and 3 columns"),
        ([FixAlignment({"1": "k a l a"}), CorrectWord("1", "kola")], "since been corrected"),
        ([FixAlignment({"1": "k a l a"}), MoveWord("1", "3")], "since moved"),
        ([FixAlignment({"1": "k a l a"}), FixAlignment({"2": "k a l"})], "other columns"),
        ([FixAlignment({"3": "m u n a -"}), FixAlignment({"1": "k a l a"}), MergeSets("1", "3")], "since joined"),
    ],
)
def test_a_decision_that_does_not_apply_is_reported_and_has_no_effect(decisions, why):
    study, without = Study(small(*FOUR), decisions), Study(small(*FOUR), decisions[1:])
    assert [lapse.decision for lapse in study.lapsed] == decisions[:1]
    assert why in study.notes[0] and why in study.rows()[0]["lapsed"]
    assert study.alignments.rows() == without.alignments.rows()
    assert study.tree.newick() == without.tree.newick()


def test_decisions_still_apply_when_found_sets_get_other_numbers():
    rows = [("A", "fish", "kala"), ("B", "fish", "kala"), ("C", "fish", "turim")]
    table = [["ID", "DOCULECT", "CONCEPT", "FORM"], *([str(k), *row] for k, row in enumerate(rows, 1))]
    grown = [table[0], ["9", "A", "egg", "muna"], *table[1:]]
    assert groups(Study(etymon.read(grown)).wordlist) == ["12", "3", "9"]
    assert groups(Study(etymon.read(grown), [MoveWord("3", "1")]).wordlist) == ["123", "9"]


def test_the_tree_has_the_clades_that_fit_together(words):
    study = Study(words, [Clade(["Finnish", "Hungarian"]), Clade(["Finnish", "Erzya"]), Outgroup("Erzya")], resamples=0)
    tree = study.tree
    below = [{name for k, name in enumerate(tree.names) if members >> k & 1} for members in tree.members]
    assert {"Finnish", "Hungarian"} in below and {"Finnish", "Hungarian", "Estonian"} in below
    assert [lapse.decision for lapse in study.lapsed] == [Clade(["Finnish", "Erzya"])]


def test_decisions_are_values():
    assert {SplitSet(["1", ["2", 0]]), FixAlignment({"1": "a"})} == {
        SplitSet(("1", ("2", 0))),
        FixAlignment([("1", "a")]),
    }
    with pytest.raises(etymon.InputError, match="not a decision"):
        Study(small(*FOUR), ["move 1"])


@pytest.mark.parametrize(
    ("kind", "given"),
    [(MoveWord, 1), (MoveWord, ("1", "x")), (SplitSet, "12"), (FixAlignment, ["k a"]), (Clade, "AB"), (Outgroup, None)],
)
def test_a_decision_of_the_wrong_shape_is_refused_at_once(kind, given):
    with pytest.raises(etymon.InputError, match="cannot have"):
        kind(given)


def test_a_language_may_be_named_by_its_alias(words):
    study = Study(replace(words, aliases={"fin": "Finnish"}), [Outgroup("fin")], pairs=[("Erzya", "fin")], resamples=0)
    assert (study.tree.order[0], study.pairs[0]) == ("Finnish", ("Erzya", "Finnish"))


def test_a_proto_form_stays_with_its_set_and_follows_a_merge():
    typed = TypeProtoForm("3", "*muno")
    assert Study(small(*FOUR), [typed, MoveWord("3")]).proto_forms == {"2": tuple("muno")}
    assert Study(small(*FOUR), [typed, MergeSets("1", "3")]).reconstruction["1"].segments == tuple("muno")
    assert Study(small(*FOUR), [typed, TypeProtoForm("4")]).proto_forms == {}
    emptied = Study(small(*FOUR), [typed, MarkLoan("3"), MarkLoan("4")])
    assert [lapse.decision for lapse in emptied.unused] == [typed]


def test_a_sound_is_renamed_from_the_name_that_it_has():
    def first_sounds(*names):
        study = Study(small(*FOUR), [RenameSound(*pair) for pair in names])
        return "".join(form.segments[0] for form in study.reconstruction.forms), [
            str(one.decision) for one in study.unused
        ]

    assert first_sounds("kq", "qx") == ("xm", [])
    assert first_sounds("kq", "qk") == ("km", [])
    assert first_sounds("km", "mn") == ("nn", [])
    assert first_sounds("kq", "mk", "qm") == ("mk", [])
    assert first_sounds("zq") == ("km", ["Write the proto-sound *z as *q"])


def test_rules_change_their_own_branch_alone(words):
    study = Study(words, resamples=0, jobs=1)
    before = {name: branch.changes for name, branch in study.reconstruction.branches.items()}
    ruled = study.decide(SetRules(["Hungarian"], "k > h / # _"), nowhere := SetRules(["Finnish", "Hungarian"], ""))
    after = {name: branch.changes for name, branch in ruled.reconstruction.branches.items()}
    assert [name for name in before if after[name] is not before[name]] == ["Hungarian"]
    assert [str(change.rule) for change in after["Hungarian"].changes] == ["k > h / # _"]
    assert [lapse.decision for lapse in ruled.unused] == [nowhere]
    assert ruled.decide(SetRules(["Hungarian"])).reconstruction.branches["Hungarian"].changes is before["Hungarian"]
