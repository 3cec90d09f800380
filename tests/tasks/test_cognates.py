"""`find_cognates` and `etymon cognates`, on generated families whose true sets are known."""

import json
import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

import etymon
from etymon.discovery.measures import METHODS
from etymon.io.checkpoints import CheckpointFolder
from etymon.tasks.cognates import blocks, candidates
from etymon.wordlist import Form, Membership, Wordlist

CONSONANTS, VOWELS = "ptkbdgmnslrwj", "aeiou"
LAWS = [{}, {"p": "f", "k": "x"}, {"t": "s", "s": "h", "o": "u"}, {"r": "l", "b": "v", "e": "i"}, {"k": "tʃ", "a": "o"}]


def family(laws=LAWS, concepts=80, suffixes=None, retention=0.6):
    """Each language keeps a concept's old word, changed by its laws, or coins another."""
    rng, forms = random.Random(1), []

    def coin():
        return [rng.choice(VOWELS if k % 2 else CONSONANTS) for k in range(rng.choice([4, 5]))]

    for concept in range(concepts):
        old = coin()
        for k, changes in enumerate(laws):
            inherited = rng.random() < retention
            word = (
                *(changes.get(sound, sound) for sound in (old if inherited else coin())),
                *(suffixes or {}).get(k, ""),
            )
            sets = (Membership(f"old{concept}" if inherited else f"new{len(forms)}", 0, len(word)),)
            forms.append(Form(str(len(forms) + 1), f"L{k}", word, sets, f"c{concept}"))
    return Wordlist(tuple(f"L{k}" for k in range(len(laws))), tuple(forms))


def bare(wordlist):
    return replace(wordlist, forms=tuple(form._replace(sets=()) for form in wordlist.forms))


def links(wordlist):
    names = [(form.id, form.sets[0].set) for form in wordlist.forms if form.sets]
    return {frozenset((a, b)) for (a, x), (b, y) in combinations(names, 2) if x == y}


def pair_f(gold, **options):
    true, found = links(gold), links(etymon.find_cognates(bare(gold), **options).wordlist)
    return 2 * len(true & found) / (len(true) + len(found))


def table(tmp_path, text):
    path = tmp_path / "in.tsv"
    path.write_text("".join("\t".join(map(str.strip, line.split("|"))) + "\n" for line in text.split("\n")), "utf-8")
    return path


def written(run, path, *options):
    run("cognates", path, "-o", path.with_name("out.tsv"), *options)
    head, *lines = (line.split("\t") for line in path.with_name("out.tsv").read_text("utf-8").splitlines())
    return {name: [line[k] for line in lines] for k, name in enumerate(head)}


def test_a_generated_family_is_recovered():
    assert pair_f(family()) > 0.96


def test_regular_correspondences_outweigh_unlike_sounds():
    gold = family(
        [{}, {"p": "h", "t": "k", "k": "ʔ", "s": "r", "r": "g", "n": "l", "d": "z", "a": "o", "e": "a", "u": "y"}],
        200,
        retention=0.8,
    )
    assert pair_f(gold) > 0.95
    assert pair_f(gold, method="levenshtein") < 0.93


def test_an_ending_that_all_words_have_is_no_evidence():
    gold = family([{}, {}, {}], suffixes=dict.fromkeys(range(3), "anus"))
    assert pair_f(gold) > 0.9
    assert pair_f(gold, method="levenshtein") < 0.7


def test_many_languages_with_few_concepts():
    assert pair_f(family(LAWS * 6, concepts=3)) > 0.9


def test_unrelated_languages_have_few_cognates():
    assert len(links(etymon.find_cognates(bare(family(retention=0))).wordlist)) < 0.03 * 80 * 10


@pytest.mark.parametrize("method", METHODS)
def test_each_classic_measure_finds_sets(method):
    assert pair_f(family(concepts=30), method=method) > (0.4 if method == "simard" else 0.6)


def test_neither_threads_nor_the_order_of_rows_nor_given_sets_matter():
    gold = family(LAWS * 5, 60)
    one = etymon.find_cognates(bare(gold), jobs=1)
    assert one.rows() == etymon.find_cognates(gold, jobs=3).rows()
    backwards = etymon.find_cognates(replace(gold, forms=gold.forms[::-1], languages=gold.languages[::-1]))
    assert links(backwards.wordlist) == links(one.wordlist)


def test_the_user_s_own_features_are_used():
    gold = family([{}, dict(zip(CONSONANTS, "ABCDEFGHIJKLM", strict=True))], 12, retention=0.9)
    features = {letter: {"ipa": sound} for sound, letter in zip(CONSONANTS, "ABCDEFGHIJKLM", strict=True)}
    assert pair_f(replace(gold, features=features)) > max(pair_f(gold), 0.9)


def test_no_set_spans_two_concepts():
    found = etymon.find_cognates(family()).wordlist
    assert max(Counter(name for name, _ in {(f.sets[0].set, f.concept) for f in found.forms}).values()) == 1


def test_misplaced_words_have_less_confidence():
    gold = family([{}, *LAWS, {"p": "m", "t": "n", "l": "j", "g": "w", "i": "a"}], 150, retention=0.5)
    found = etymon.find_cognates(bare(gold))
    wrong = set().union(*(links(gold) ^ links(found.wordlist)))
    by_fate = [[c for f, c in zip(gold.forms, found.confidence, strict=True) if (f.id in wrong) == w] for w in (1, 0)]
    assert min(found.confidence) >= 0 and max(found.confidence) <= 1
    assert sum(by_fate[0]) / len(by_fate[0]) < sum(by_fate[1]) / len(by_fate[1]) - 0.05


JUDGED = """ID | DOCULECT | CONCEPT | TOKENS | COGID
1 | A | two | e r k u | 1
2 | B | two | d u o | 1
3 | C | two | d u o | 0
4 | A | much | m u tʃ | 7
5 | B | much | m u tʃ | 8
6 | C | much | p a l j o n |
7 | A | tea | tʃ a j | -5
8 | B | tea | tʃ a j |
9 | A | both | a m b o | 1"""


@pytest.mark.parametrize("method", ["mdl", "aline", "cogit"])
def test_kept_judgements_stay_and_the_rest_is_placed(run, tmp_path, method):
    out = written(run, table(tmp_path, JUDGED), "--keep", "--method", method, "--no-wordnet", "--set-ids", "global")
    assert [out["COGID"][k] for k in (0, 1, 2, 3, 4, 5, 7, 8)] == ["1", "1", "1", "7", "8", "2", "3", "1"]
    assert int(out["COGID"][6]) < 0
    assert out["CONFIDENCE"][0] == "1.000"


def test_replaced_judgements_stay_in_a_column_of_their_own(run, tmp_path):
    out = written(run, table(tmp_path, JUDGED))
    assert out["SOURCE_COGID"] == ["1", "1", "0", "7", "8", "", "-5", "", "1"]
    assert [out["COGID"][k] for k in (0, 1, 2, 3, 4, 5, 7, 8)] == ["1", "2", "2", "3", "3", "4", "5", "6"]
    assert out["ID"] == list("123456789")


def test_a_marked_loan_joins_no_set_unless_the_marks_are_the_gold(run, tmp_path):
    path = table(tmp_path, JUDGED)
    written(run, path)
    assert [(form.id, form.sets) for form in etymon.read(tmp_path / "out.tsv").forms if form.loan] == [("7", ())]
    tea = etymon.read([["DOCULECT", "CONCEPT", "IPA", "COGID"], ["A", "tea", "tʃaj", "-5"], ["B", "tea", "tʃaj", "1"]])
    assert etymon.score_cognates(tea)["b_cubed_precision"] == 0.5


def test_a_table_of_sets_is_told_how_to_be_sorted_anew(run, tmp_path):
    path = table(tmp_path, "COGID | GLOSS | A | B\n1 | fish | kala | kal\n2 | eye | silma | silm")
    assert "pass --rows meanings" in run("cognates", path, status=2).stderr.splitlines()[-1]
    run("cognates", path, "--rows", "meanings")


COMPOUNDS = """ID | DOCULECT | CONCEPT | TOKENS
1 | A | moon | ŋ y t + k w o ŋ
2 | B | moon | ŋ y t + l j a m
3 | C | moon | l j a m
4 | C | sun | p i s + t o r"""


def test_marked_morphemes_get_sets_of_their_own(run, tmp_path):
    out = written(run, table(tmp_path, COMPOUNDS))
    assert out["COGIDS"] == ["1 2", "1 3", "3", "4 5"]
    assert all(map(str.isdecimal, out["COGID"]))
    assert etymon.read(tmp_path / "out.tsv").forms[1].sets == (("1", 0, 3), ("3", 4, 8))
    assert "COGIDS" not in written(run, tmp_path / "in.tsv", "--whole")


def test_kept_morphemes(run, tmp_path):
    lines = zip(COMPOUNDS.split("\n"), ["COGIDS", "9 0", "0 4", "0", "0 0"], strict=True)
    path = table(tmp_path, "\n".join(map("|".join, lines)))
    assert written(run, path, "--keep")["COGIDS"] == ["9 1", "9 4", "4", "2 3"]
    assert "of morphemes" in run("cognates", path, "--keep", "--whole", status=2).stderr


def test_a_word_in_two_sets_keeps_both():
    gold = family(concepts=3)
    first = gold.forms[0]._replace(sets=(*gold.forms[0].sets, gold.forms[0].sets[0]._replace(set="other")))
    gold = replace(gold, forms=(first, *gold.forms[1:]))
    assert etymon.find_cognates(gold, keep=True).wordlist.forms[1:] == gold.forms[1:]
    assert set(etymon.find_cognates(gold, keep=True).wordlist.forms[0].sets) == set(first.sets)


def test_cogit_joins_related_meanings_only(run, tmp_path):
    words = ["A | stone | a s i n", "B | stone, rock | a s e n", "B | goose | a s i n", "C | rock | k u m"]
    path = table(tmp_path, "\n".join(["DOCULECT | CONCEPT | TOKENS", *words]))
    result = run("cognates", path, "--method", "cogit", "--no-wordnet", "--json")
    assert [word["set"] for word in json.loads(result.stdout)["words"]] == ["1", "1", "2", "3"]
    assert "levels were off" in result.stderr


@pytest.mark.parametrize(
    ("words", "sets"),
    [
        (["A | x | a"], "1"),
        (["A | x | a", "B | y | a"], "12"),
        (["A | x | a", "A | x | a"], "11"),
        (["A | x | t a l o", "B |  | t a l o", "C | x | t a l u"], "121"),
        (["A | x | " + "t a " * 50, "B | x | " + "t a " * 50, "C | x | ☃"], "112"),
    ],
)
def test_the_smallest_wordlists(run, tmp_path, words, sets):
    path = table(tmp_path, "\n".join(["DOCULECT | CONCEPT | TOKENS", *words]))
    assert written(run, path)["COGID"] == list(sets)
    assert "confidence" in run("cognates", path, "--seed", 5).stdout


def test_bad_input_is_refused(run, tmp_path, monkeypatch):
    assert "add a CONCEPT column" in run("cognates", table(tmp_path, "DOCULECT | TOKENS\nA | a b"), status=2).stderr
    path = table(tmp_path, JUDGED)
    assert "between 0 and 1" in run("cognates", path, "--threshold", "nan", status=2).stderr
    run("cognates", path, "-o", path, status=2)
    with pytest.raises(etymon.InputError, match="'mdl'"):
        etymon.find_cognates(family(), method="md")
    with pytest.raises(etymon.InputError, match="'c0' has 3,001 words"):
        etymon.find_cognates(family([{}] * 3001, 1), method="dice")
    monkeypatch.setattr(candidates, "MAX_PAIRS", 799)
    with pytest.raises(etymon.InputError, match="800 pairs"):
        etymon.find_cognates(family())


@pytest.mark.parametrize("keep", [False, True])
def test_blocks_of_languages_give_nearly_the_true_sets(monkeypatch, keep):
    true = family(LAWS * 4, 60)
    given = replace(true, forms=tuple(f if keep and int(f.id) % 3 == 0 else f._replace(sets=()) for f in true.forms))
    errors = len(links(etymon.find_cognates(given, keep=keep).wordlist) ^ links(true))
    monkeypatch.setattr(blocks, "BLOCK_LANGUAGES", 6)
    monkeypatch.setattr(candidates, "MAX_PAIRS", 60 * 20 * 19 // 2 - 1)  # too few to compare all words
    found = etymon.find_cognates(given, keep=keep)
    assert (
        len(links(found.wordlist) ^ links(true)) < errors + 0.05 * len(links(true)) and "in blocks" in found.notes[-1]
    )
    assert all(new.sets == old.sets for new, old in zip(found.wordlist.forms, given.forms, strict=True) if old.sets)


def test_an_interrupted_search_resumes(tmp_path):
    def interrupt(done, total):
        if done > total / 2:
            raise KeyboardInterrupt

    words = bare(family(LAWS * 3))
    with pytest.raises(KeyboardInterrupt), CheckpointFolder(tmp_path) as kept:
        etymon.find_cognates(words, checkpoint=kept, progress=interrupt)
    with CheckpointFolder(tmp_path) as kept:
        assert etymon.find_cognates(words, checkpoint=kept).rows() == etymon.find_cognates(words).rows()
    assert kept.resumed > 1 and not list(tmp_path.iterdir())
