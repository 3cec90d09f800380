"""`derive`: what it says of a daughter, words that enter late, the stored format, and the command."""

import csv
import json
import pickle
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import etymon
from etymon import Form, Membership, Wordlist
from rule_helpers import derived, wordlist_of

FIXTURE = Path(__file__).parents[1] / "fixtures/rules-1.txt"
# Model-written, after the handbooks.
SPANISH = [
    "n ɔ k t ɛ m = n o tʃ e",
    "t ɛ rː a m = t j e r a",
    "f ɔ k ʊ m = f w e ɣ o",
    "s p iː n a m = e s p i n a",
    "f iː l j ʊ m = i x o",
    "p l eː n ʊ m = ʎ e n o",
    "a nː ʊ m = a ɲ o",
    "p aː k ɛ m = p a θ",
    "aʊ r ʊ m = o ɾ o",
    "w iː t a m = b i ð a",
    "s ɛ kʷ iː r ɛ = s e ɣ i ɾ",
]
RULES = "k > tʃ / _ i\ntʃ > s\nm > ∅ / _ #\nq > k\na > o / _ z\n"
WORDS = [
    "k i m = s i",
    "k i t = k i t",
    "k i l = k i l",
    "t a m = t a m",
    "k i p a = k i b a",
    "p a = b a",
    "t a = e t a",
    "z u",
]


def spelt(failure):
    return str(failure), failure.rule and failure.rule.line, [word.set for word in failure.words], failure.alone


def test_a_file_of_format_1_keeps_its_meaning(tmp_path):
    rules = etymon.read_rules(FIXTURE)
    found = etymon.derive(rules, wordlist_of(*SPANISH), "Old", "New")
    assert [(word.set, "".join(word.derived)) for word in found.words if not word.right] == []
    assert derived(rules, *["a"] * 11, "h a m")[-1] == "h a m"
    old = etymon.derive(rules, wordlist_of(*SPANISH), "Old", stop="Old Spanish")
    assert ["".join(old.find(name)[0].derived) for name in ("*fiːljʊm", "8")] == ["fiʒo", "padz"]
    etymon.write_rules(rules, tmp_path / "again.txt")
    assert etymon.read_rules(tmp_path / "again.txt") == rules


def test_failures_are_grouped_by_the_sound_and_the_rule_that_led_it_astray():
    found = etymon.derive(RULES, wordlist_of(*WORDS), "Old", "New")
    assert (found.right, found.compared, len(found.words)) == (1, 7, 8)
    assert list(map(spelt, found.failures)) == [
        ("k becomes s, but should be k", 1, ["2", "3", "5"], 2),
        ("p stays, but should be b", None, ["5", "6"], 1),
        ("m becomes ∅, but should be m", 3, ["4"], 1),
        ("e is missing", None, ["7"], 1),
    ]
    assert [(idle.rule.line, idle.absent) for idle in found.idle] == [(4, ("q",)), (5, ())]
    assert [count for _, count in found.applications] == [4, 4, 2, 0, 0]
    steps = found.steps(found.find("kim")[0])
    assert [(rule and rule.line, "".join(sounds)) for rule, sounds in steps] == [
        (None, "kim"),
        (1, "tʃim"),
        (2, "sim"),
        (3, "si"),
    ]
    again = pickle.loads(pickle.dumps(found))
    assert (again.rows(), again.failures) == (found.rows(), found.failures)
    assert etymon.remake(found.provenance, found.wordlist).rows() == found.rows()


def test_sounds_that_merge_or_split_are_one_failure():
    found = etymon.derive("e > i e", wordlist_of("s u o n = s oː n", "t e k l a = t iː x a"), "Old", "New")
    assert [(str(failure), failure.rule and failure.rule.line) for failure in found.failures] == [
        ("uo stays, but should be oː", None),
        ("e becomes ie, but should be iː", 1),
        ("kl stays, but should be x", None),
    ]


def test_the_suggested_change_is_the_missing_one_in_its_place():
    rng, whole = random.Random(1), ["sounds: aʊ", "k > tʃ / _ i", "o > aʊ / # C _", "i > e", "stage: End", "t > d"]
    words = [" ".join(rng.choice(own) for own in ["ptkmnsl", "aeiou"] * 3) for _ in range(150)]
    pairs = wordlist_of(*map(" = ".join, zip(words, derived("\n".join(whole[:-1]), *words), strict=True)))
    for missing in (1, 2):
        text = "\n".join(line for k, line in enumerate(whole) if k != missing and (k or missing == 1))
        found = etymon.derive(text, pairs, "Old", "New", stop="End")
        suggestion = found.suggestion
        assert (len(suggestion.mended), suggestion.broken) == (150 - found.right, ())
        again = etymon.derive(str(suggestion.rules), pairs, "Old", "New", stop="End")
        assert [word.derived for word in again.words] == [word.attested for word in again.words]
        assert again.suggestion is None


def test_letters_decide_what_is_right_and_stress_where_both_write_it():
    words = wordlist_of("t o = t au", "t o + n = t a u n", "t ˈi t i = t i t i", "t ˈi t i = t i t ˈi", "t i = t ˈi")
    found = etymon.derive("o > a u", words, "Old", "New")
    assert [word.right for word in found.words] == [True, True, True, False, True]
    assert list(map(spelt, found.failures)) == [("the stress is misplaced", None, ["4"], 1)]


def test_any_variant_counts_and_morphemes_are_compared_where_they_are_judged():
    def form(language, text, *sets):
        return Form(text, language, tuple(text), tuple(Membership(*own) for own in sets))

    forms = (
        *(form("Old", "pa", ("1", 0, 2)), form("New", "xu", ("1", 0, 2)), form("New", "fa", ("1", 0, 2))),
        *(form("Old", "api+ta", ("2", 0, 3), ("3", 4, 6)), form("New", "ne+afi", ("2", 3, 6))),
        *(form("Old", "ko+ta", ("4", 0, 2), ("5", 3, 5)), form("New", "da", ("5", 0, 2))),
    )
    found = etymon.derive("p > f", Wordlist(("Old", "New"), forms), "Old", "New")
    assert [("".join(word.attested), word.right) for word in found.words] == [
        ("fa", True),
        ("afi+ta", True),
        ("ko+da", False),
    ]


def test_a_late_word_skips_the_rules_above_and_takes_the_stress_of_its_time():
    rules = "stress: last\nk > h\nenter: 2, *kuka, 1-\nstage: Late\na[stressed] > o\n"
    found = etymon.derive(rules, wordlist_of("k a k a", "k a k a", "k u k a"), "Old")
    assert ["".join(word.derived) for word in found.words] == ["haho", "kako", "kuko"]
    assert found.notes == ("'enter:' names 1-, but no word of the ancestor has that set or spelling",)
    assert etymon.derive(rules, wordlist_of("k a"), "Old", start="Late").words[0].derived == ("k", "o")


def test_a_column_of_the_data_names_the_stage_of_a_word(tmp_path):
    path, rules = tmp_path / "words.tsv", "k > h\nstage: Late\na > o"
    path.write_text("ID\tDOCULECT\tTOKENS\tCOGID\tStage\n1\tOld\tk a\t1\t\n2\tOld\tk a\t2\tLate\n", "utf-8")
    assert [row["TOKENS"] for row in etymon.derive(rules, etymon.read(path), "Old").rows()] == ["h o", "k o"]
    with pytest.raises(etymon.InputError, match=r"words.tsv:3: there is no stage 'Late'; choose from 'Later'"):
        etymon.derive(rules.replace("Late", "Later"), etymon.read(path), "Old")


def test_a_word_of_which_nothing_is_left_is_named():
    found = etymon.derive("V > ∅", wordlist_of("a i = e", "t a = t"), "Old", "New")
    assert (found.right, found.notes) == (1, ("the rules leave nothing of ai",))
    assert [failure.rule.line for failure in found.failures] == [1]


def test_every_law_that_laws_prints_changes_its_own_examples():
    words = etymon.read_example()
    pairs = [("Finnish", "Estonian"), ("Finnish", "Hungarian"), ("North Saami", "Finnish"), ("Erzya", "Mari")]
    checked = 0
    for found in etymon.find_laws_of_pairs(words, pairs, jobs=1):
        for law in found.laws:
            result = etymon.derive(law.statement, words, found.source)
            changed = {word.set for word in result.words if word.derived != word.form.segments}
            for rule in (rule for rule in law.rules if rule.source != rule.target):
                assert {witness.set for witness in rule.examples} <= changed, law.statement
                checked += 1
    assert checked > 50


PIECES = [*'aktʃ CVXT{}()[],/_#+*>.…∅0₀₁1 ;"=|!-ˈ:\n', " > ", " / ", " _ ", "[long]", "[αplace]", "[stressed]", "σ["]
PIECES += ["]σ", " except ", " and ", " left to right", "N = ", "N", "sounds: ", "stress: last", "¹", "\u0301"]


@settings(max_examples=150)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=4).map("".join), min_size=4, max_size=4))
def test_any_text_is_refused_or_applied_and_prints_as_it_reads(parts):
    try:
        rules = etymon.parse_rules("{} > {} / {} _ {}".format(*parts))
        found = derived(rules, "k a t a", "a ¹ + tʃ _ ˈa k")
    except etymon.InputError as error:
        assert error.line
    else:
        assert derived(str(rules), "k a t a", "a ¹ + tʃ _ ˈa k") == found


@pytest.fixture
def files(tmp_path):
    (tmp_path / "rules.txt").write_bytes(RULES.replace("\n", "\r\n").encode("utf-16"))
    etymon.write_wordlist(wordlist_of(*WORDS), tmp_path / "words.tsv")
    return tmp_path / "rules.txt", tmp_path / "words.tsv"


def test_the_command_writes_the_words_and_prints_the_comparison(run, files, tmp_path):
    alone = run("derive", *files, "Old", "-o", tmp_path / "out.tsv")
    rows = list(csv.DictReader((tmp_path / "out.tsv").read_text("utf-8").splitlines(), delimiter="\t"))
    assert [(row["COGID"], row["TOKENS"]) for row in rows[:2]] == [("1", "s i"), ("2", "s i t")]
    assert (alone.stdout, "line 4: q > k   (no word has q)" in alone.stderr) == ("", True)
    assert "s i t" in run("derive", *files, "Old").stdout

    page = run("derive", *files, "Old", "New", "--top", 1).stdout
    assert "Old to New: 1 of 7 words come out right (14%); 1 more has no cognate" in page
    assert "3  k becomes s, but should be k (the only fault in 2)   line 1: k > tʃ / _ i" in page
    assert "and 3 rarer kinds" in page
    assert "would mend most" not in run("derive", *files, "Old", "New", "--no-suggest").stdout
    assert "  tʃim  line 1  k > tʃ / _ i\n" in run("derive", *files, "Old", "New", "--word", "si").stdout
    value = json.loads(run("derive", *files, "Old", "New", "--json", "--word", 1).stdout)
    assert (value["right"], value["failures"][3]["derived"], len(value["words"][0]["steps"])) == (1, "-", 4)


def test_the_command_refuses_what_it_cannot_do(run, files):
    for arguments, words in [
        (["Odl"], "no language 'Odl'"),
        (["Old", "Old"], "named twice"),
        (["Old", "--word", "xyz"], "no word 'xyz'"),
        (["Old", "--to", "Late"], "no stage 'Late'"),
        (["Old", "-o", files[0]], "would replace an input"),
    ]:
        assert words in run("derive", *files, *arguments, status=2).stderr
    assert f"{files[1]}:1: column " in run("derive", files[1], files[1], "Old", status=2).stderr
