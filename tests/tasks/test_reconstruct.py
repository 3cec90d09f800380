"""`reconstruct`, on made-up families whose history is known."""

import json
import pickle
import random
import re
from dataclasses import replace

import pytest

import etymon
from etymon import Form, InputError, Membership, Wordlist
from etymon.io.trees import read_tree
from family_helpers import read_rows
from planted import C, V, parents, table

WORDS = parents(160)
WEST, EAST = [("p", "f")], [(f"(?<={V})[tk](?={V})", table("tk", "dg"))]
CHANGES = {
    "A": [*WEST, ("^s", "h")],
    "B": [*WEST, ("o", "u")],
    "C": [*EAST, ("r", "l")],
    "D": [*EAST, ("^s", "h"), ("e", "i")],
    "E": [("n$", "")],
}
TREE = "((A,B)West,(C,D)East,E);"


def changed(word, changes):
    for old, new in changes:
        word = re.sub(old, new, word)
    return word


def wordlist_of(columns):
    """From each language's words by their sets. A letter is a sound."""
    forms = (
        Form(f"{language}{name}", language, tuple(word), (Membership(str(name), 0, len(word)),), f"c{name}")
        for language, words in columns.items()
        for name, word in words.items()
    )
    return Wordlist(tuple(columns), tuple(forms))


def family(changes=CHANGES, words=WORDS, **more):
    columns = {name: {k: changed(word, own) for k, word in enumerate(words)} for name, own in changes.items()}
    return wordlist_of({name: columns.get(name, {}) | more.get(name, {}) for name in columns | more})


def spelt(found):
    return {form.set: "".join(form.segments) for form in found.forms}


def right(found, words=WORDS):
    return sum(spelt(found)[str(k)] == word for k, word in enumerate(words)) / len(words)


@pytest.fixture(scope="module")
def tree_from(tmp_path_factory):
    def read(text):
        (path := tmp_path_factory.mktemp("tree") / "tree.nwk").write_text(text, "utf-8")
        return read_tree(path)

    return read


@pytest.fixture(scope="module")
def tree(tree_from):
    return tree_from(TREE)


@pytest.fixture(scope="module")
def found(tree):
    return etymon.reconstruct(family(), tree=tree)


def test_every_node_gets_its_true_words(found):
    assert right(found) == 1
    for node, changes in {"Proto-West": WEST, "Proto-East": EAST}.items():
        truth = {str(k): tuple(changed(word, changes)) for k, word in enumerate(WORDS)}
        assert found.family.words_of(node) == truth
    assert all(len(form.probabilities) == len(form.segments) for form in found.forms)
    assert min(min(form.probabilities) for form in found.forms) > 0.5


@pytest.mark.parametrize(
    ("first", "second", "rule"),
    [
        (("k(?=i)", "x"), ("e", "i"), "k > x / _ i"),  # B would have to turn x back into k
        (("k(?=i)", "s"), ("e", "i"), "k > s / _ i"),  # it would have no condition in A
        ((f"u(?={C}*i)", "y"), ("i", "e"), "u > y / _ C₀ i"),
    ],
)
def test_sisters_underwent_a_change_apart_if_one_has_an_older_change_that_it_hides(tree, first, second, rule):
    changes = CHANGES | {"A": [*WEST, first, second], "B": [*WEST, second], "D": EAST}
    branches = etymon.reconstruct(family(changes, parents(400)), tree=tree).branches
    lines = {name: [str(change.rule) for change in own.changes.changes] for name, own in branches.items()}
    shared = " > ".join(second)
    assert (lines[branches["A"].parent], lines["A"], lines["B"]) == (["p > f"], [rule, shared], [shared])
    assert branches["B"].parallels == {1: ("A",)}


def test_the_table_has_each_sound_with_its_conditions(found):
    own = found.family.table
    assert {row.sound for row in own.sounds} == set("".join(WORDS))
    assert [own["p"].cell(name) for name in "ABCDE"] == ["f", "f", "p", "p", "p"]
    assert (own["s"].cell("A"), own["t"].cell("C")) == ("h / # _; s", "d / V _ V; t")
    assert not any(row.deviants for row in own.sounds)


def test_each_branch_has_its_changes_and_parallels_are_marked(found):
    rules = {name: [str(change.rule) for change in own.changes.changes] for name, own in found.branches.items()}
    assert (rules["Proto-West"], rules["A"], rules["B"]) == (["p > f"], ["s > h / # _"], ["o > u"])
    assert found.branches["A"].parallels == {1: ("D",)}
    assert [str(change.rule) for change in found.branches["D"].innovations] == ["e > i"]


def test_derive_runs_every_rule_file(found, tmp_path):
    etymon.write_reconstruction(found, tmp_path / "out")
    words = etymon.read(tmp_path / "out/ancestors.tsv")
    for name, branch in found.branches.items():
        derived = etymon.derive(etymon.read_rules(tmp_path / f"out/changes/{name}.txt"), words, branch.parent, name)
        assert derived.right == derived.compared == len(WORDS)
    assert read_rows(tmp_path / "out/correspondences.tsv")[0]["A"] == "f"


def test_a_deviant_word_is_named_and_its_descent_says_where(tree):
    name = next(k for k, word in enumerate(WORDS) if re.fullmatch("m[aiu][lm][aiu]", word[:4]) and "p" not in word)
    found = etymon.reconstruct(family(E={name: "b" + changed(WORDS[name], CHANGES["E"])[1:]}), tree=tree)
    assert [(word.language, word.set, word.found) for word in found.family.table["m"].deviants] == [
        ("E", str(name), "b")
    ]
    assert [own.word.form.language for own in found.descents(str(name)) if not own.regular] == ["E"]
    assert "irregular in E: b for m" in str(found.descents(str(name), "E")[0])


def test_a_set_goes_back_as_far_as_its_witnesses(tree):
    found = etymon.reconstruct(family(A={"new": "fala", "own": "mika"}, B={"new": "fala"}), tree=tree)
    assert (found["new"].node, found["own"].node, found["0"].node) == ("Proto-West", "A", "Proto")
    assert [form.set for form in found.branches["Proto-West"].new_words] == ["new"]
    assert "new" not in found.family.words_of("Proto")


@pytest.mark.parametrize("affix", ["lam", "+lam"])
def test_an_affix_of_some_daughters_stays_out(affix, tree):
    rng = random.Random(1)
    longer = {name: {k: changed(WORDS[k], CHANGES[name]) + affix for k in rng.sample(range(160), 12)} for name in "AC"}
    assert right(etymon.reconstruct(family(**longer), tree=tree)) > 0.97


def test_two_correspondences_are_two_sounds_though_no_daughter_keeps_both(tree_from):
    rng = random.Random(1)
    words = [re.sub("r", lambda _: rng.choice("rR"), word) for word in parents(300)]
    changes = {"A": [("R", "r")], "B": [("R", "r"), ("o", "u")], "C": [("R", "l")], "D": [("R", "l"), ("e", "i")]}
    found = etymon.reconstruct(family(changes, words), tree=tree_from("((A,B),(C,D));"))
    rows = {row.sound: "".join(row.cell(name) for name in "ABCD") for row in found.family.table.sounds}
    assert {"rrrr", "rrll", "llll"} <= {*rows.values()}


def test_a_contrast_that_several_languages_show_is_found_among_exceptions():
    sounds = {row.sound: row for row in etymon.reconstruct(etymon.read_example()).family.table.sounds}
    sibilants = {row.reflexes["North Saami"][-1].sound for sound, row in sounds.items() if row.cell("Finnish") == "s"}
    assert {"s", "tʃ"} <= sibilants


def test_mergers_show_the_root():
    changes = {"A": [("e", "i"), ("o", "u"), ("r", "l")], "B": [], "C": [("p", "f"), ("^s", "h")], "D": [("p", "f")]}
    found = etymon.reconstruct(family(changes))
    assert right(found) == 1
    assert ("C", "D") in {branch.languages for branch in found.branches.values()}


def test_known_forms_stay_and_teach_the_notation(tree):
    own = [word.replace("k", "q") for word in WORDS]
    known = dict(enumerate(own[:40])) | {0: "sasa"}
    found = etymon.reconstruct(family(Old=known), tree=tree, ancestor="Old")
    assert (found.family.name, spelt(found)["0"], found["0"].known, found["50"].known) == ("Old", "sasa", True, False)
    assert right(found, own) > 0.95
    typed = etymon.reconstruct(family(), tree=tree, forms={str(k): "*" + word for k, word in known.items()})
    assert spelt(typed)["0"] == "sasa"
    assert right(typed, own) > 0.9


def test_a_typed_form_stands_in_place_of_the_ancestors():
    found = etymon.reconstruct(family(Old={0: "pa", "alone": "ta"}), ancestor="Old", forms={"0": "mi", "alone": "ku"})
    assert (spelt(found)["0"], spelt(found)["alone"]) == ("mi", "ku")
    assert "Old" in found.with_ancestors().languages


def test_an_attested_ancestor_sits_at_its_node(tree_from):
    words = family(Latin={k: changed(word, WEST) for k, word in enumerate(WORDS[:80])})
    found = etymon.reconstruct(words, tree=tree_from("((A,B)Latin,(C,D),E);"))
    assert (found.branches["A"].parent, found.branches["Latin"].languages) == ("Latin", ("A", "B", "Latin"))
    assert found["100"].at("Latin") == tuple(changed(WORDS[100], WEST))


@pytest.mark.parametrize("name", ["Proto-All", "Starred"])
def test_a_proto_language_is_no_sister(name):
    words = family(**{name: dict(enumerate(WORDS[:5]))})
    starred = (
        form._replace(text="*" + "".join(form.segments)) if form.language == "Starred" else form for form in words.forms
    )
    found = etymon.reconstruct(replace(words, forms=tuple(starred)))
    assert (found.family.name, sorted(found.family.tree.names)) == (name, list("ABCDE"))


def test_proto_languages_alone_are_compared_with_each_other():
    found = etymon.reconstruct(family({"Proto-A": [("e", "i")], "Proto-B": [("o", "u")]}))
    assert (found.family.languages, right(found)) == (("Proto-A", "Proto-B"), 1)


def test_clades_are_kept():
    found = etymon.reconstruct(family(), tree={"Odd": ["A", "C"]})
    assert found.branches["Proto-Odd"].languages == ("A", "C")


def test_the_users_decisions(found, tree):
    rules = {("B", "A"): "P > f\nm > n", ("A", "E"): "a > o"}
    forms, names = {"3": "P a + x u", "none": "a"}, {"p": "P", "θ": "t"}
    other = etymon.reconstruct(family(), tree=tree, forms=forms, names=names, rules=rules)
    assert (other["3"].segments, other["3"].known) == (tuple("Pa+xu"), True)
    assert spelt(other) == {name: word.replace("p", "P") for name, word in spelt(found).items()} | {"3": "Pa+xu"}
    assert other.family.table["P"].cell("A") == "f"
    west = other.branches["Proto-West"]
    assert (west.given, [str(change.rule) for change in west.changes.changes]) == (True, ["P > f", "m > n"])
    assert [(one.kind, one.key) for one in other.unused] == [("forms", "none"), ("names", "θ"), ("rules", ("A", "E"))]
    fresh = etymon.reconstruct(family(), tree=tree, forms=forms, names=names)
    again = other.with_rules({})
    assert (again.notes, again.unused, again.change_rows()) == (fresh.notes, fresh.unused, fresh.change_rows())


@pytest.mark.parametrize(
    "decision", [{"forms": {"1": ""}}, {"forms": {"1": "+"}}, {"names": {"p": "a b"}}, {"rules": {"A": "p >> f /"}}]
)
def test_a_decision_that_cannot_be_read_is_refused(decision):
    with pytest.raises(InputError):
        etymon.reconstruct(family(words=WORDS[:5]), **decision)


def test_unrelated_families_and_loans_stay_apart():
    others = dict(enumerate(parents(40, seed=2), 1000))
    words = family(X=others | {0: "zuzu"}, Y=others | {0: "zuzu"}, Z={2000: "ma"})
    words = replace(words, forms=tuple(f._replace(sets=(), loan=True) if f.id == "A1" else f for f in words.forms))
    found = etymon.reconstruct(words, families=[["A", "B", "C", "D", "E"], ["X", "Y"], ["Z"]])
    assert [sorted(own.languages) for own in found.families] == [list("ABCDE"), ["X", "Y"]]
    assert ["".join(own["0"].segments) for own in found.families] == [WORDS[0], "zuzu"]
    assert "A" not in found["1"].words
    assert any("Z" in note for note in found.notes)
    assert len({*map(tuple, found.table_rows())}) == 1


def test_judged_sets_link_named_families():
    words = replace(family(), families=dict(zip("ABCDE", "WWEEE", strict=True)))
    assert len(etymon.reconstruct(words).families) == len(etymon.find_families(words).families) == 1


def test_the_order_of_rows_and_the_threads_play_no_part():
    words = etymon.read_example()
    forms = random.Random(1).sample(words.forms, len(words.forms))
    shuffled = replace(words, forms=tuple(forms), languages=words.languages[::-1])
    first, second = etymon.reconstruct(words, jobs=1), etymon.reconstruct(shuffled, jobs=3)
    rows, changes = ({row["COGID"]: row for row in own.rows()} for own in (first, second)), []
    assert next(rows) == next(rows)
    assert first.table_rows() == second.table_rows()
    for own in (first, pickle.loads(pickle.dumps(second))):
        changes.append({name: str(branch.changes.rules) for name, branch in own.branches.items()})
    assert changes[0] == changes[1]


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"A": {1: "pa"}}, "one language"),
        ({"A": {1: "pa"}, "B": {2: "pa"}}, "no cognate set has words of two languages"),
    ],
)
def test_too_little_is_refused(columns, message):
    with pytest.raises(InputError, match=message):
        etymon.reconstruct(wordlist_of(columns))


def test_two_languages_undo_each_others_mergers():
    found = etymon.reconstruct(family({"A": [("e", "i")], "B": [("o", "u")]}))
    assert right(found) == 1
    assert "With two languages" in found.notes[-1]


def test_a_tree_with_unknown_names(tree_from):
    with pytest.raises(InputError, match="none of the data's languages"):
        etymon.reconstruct(family(), tree=tree_from("(X,Y);"))
    found = etymon.reconstruct(family(), tree=tree_from("((A,B),(C,X));"))
    assert "The tree names X, which the data lacks." in found.notes
    assert sorted(found.family.languages) == list("ABCDE")


def test_the_command(run, tmp_path):
    etymon.write_wordlist(family(), data := tmp_path / "words.tsv")
    (tree := tmp_path / "tree.nwk").write_text(TREE)
    page = run("reconstruct", data, "--tree", tree).stdout
    assert page.startswith("Correspondences: 14 sounds")
    assert re.search(r"s > h / # _ .*\[also in D\]", page)
    run("reconstruct", data, "--tree", tree, "-o", tmp_path / "out.tsv", "--wordlist", tmp_path / "cldf")
    assert [row["TOKENS"].replace(" ", "") for row in read_rows(tmp_path / "out.tsv")] == WORDS
    written = etymon.read(tmp_path / "cldf")
    assert sorted("".join(form.segments) for form in written.forms if form.language == "Proto") == sorted(WORDS)
    answer = json.loads(run("reconstruct", data, "--tree", tree, "--word", "0", "--language", "A", "--json").stdout)
    assert (len(answer["families"][0]["forms"]), [word["regular"] for word in answer["words"]]) == (len(WORDS), [True])
