"""Sound laws: those planted by regular expressions are found again, word for word, and chance gives none."""

import json
import random
import re
from dataclasses import replace
from functools import reduce

import pytest

import etymon
from etymon import InputError, Wordlist
from planted import C, V, parents, table, wordlist_of


def laws_of(sources, targets, sets=None):
    return etymon.find_laws(wordlist_of(sources, targets, sets), "A", "B", ancestor=True, jobs=1)


def stated(found):
    return [law for law in found.laws if not law.unchanged]


@pytest.mark.parametrize(
    ("pattern", "change", "statement", "description"),
    [
        ("^k(?=[ou])", "x", "k > x / # _ V[back]", "initially before a back vowel"),
        (f"(?<={V})[ptk](?={V})", table("ptk", "bdg"), "{p, t, k} > {b, d, g} / V _ V", "between vowels"),
        ("n$", "", "n > ∅ / _ #", "finally"),
        (f"(?<={C}){V}$", "", "V > ∅ / C _ #", "finally after a consonant"),
        (f"l(?={C}|$)", "u", "l > u / _ {#, C}", "finally or before a consonant"),
        (f"[ou](?={C}*i)", table("ou", "øy"), "{u, o} > {y, ø} / _ C₀ i", "when the next vowel is i"),
        (f"^(?={V})", "ʔ", "∅ > ʔ / # _ V", "initially before a vowel"),
        (f"a(?={C}{C})", "æ", "a > æ / _ C C", "before a consonant followed by a consonant"),
        ("r(?=.*r)", "d", "r > d / _ … r", "with r later in the word"),
        ("n[tk]", lambda match: {"nt": "d", "nk": "g"}[match[0]], "{nt, nk} > {d, g}", ""),
        ("[ptk]", table("ptk", "fθx"), "{p, t, k} > {f, θ, x}", ""),
        ("e", "ia", "e > ia", ""),
    ],
)
def test_a_planted_law_is_stated_with_exactly_its_words(pattern, change, statement, description):
    words = parents(800)
    (law,) = stated(laws_of(words, [re.sub(pattern, change, word) for word in words]))
    assert (law.statement, law.description) == (statement, description)
    assert {w.set for w in law.examples} == {str(k) for k, word in enumerate(words) if re.search(pattern, word)}
    assert not law.exceptions


def test_every_exception_is_listed_and_elsewhere_comes_last():
    words = parents()
    initial = [k for k, word in enumerate(words) if word[0] == "p"]
    targets = ["f" + word[1:] if k in initial[3:] else word for k, word in enumerate(words)]
    law, rest = (law for law in laws_of(words, targets).laws if law.source == "p")
    assert (law.statement, rest.statement) == ("p > f / # _", "p > p elsewhere")
    assert [(w.set, w.sounds) for w in law.exceptions] == [(str(k), ("p", "p")) for k in initial[:3]]
    assert {w.set for w in rest.examples} == {str(k) for k, word in enumerate(words) if "p" in word[1:]}


def test_a_law_yields_to_a_narrower_one():
    words = parents(800)
    targets = [re.sub(f"(?<={V})t(?={V})", "d", re.sub("t(?=i)", "s", word)) for word in words]
    by_target = {law.target: law for law in stated(laws_of(words, targets))}
    assert [by_target[t].statement for t in "sd"] == ["t > s / _ i", "t > d / V _ V"]
    assert by_target["d"].after == (by_target["s"].number,)
    assert not by_target["d"].exceptions


def test_a_cluster_law_says_what_it_does_to_each_sound():
    words = parents(800)
    (law,) = stated(laws_of(words, [word.replace("nt", "d") for word in words]))
    sets = [str(k) for k, word in enumerate(words) if "nt" in word]
    assert [(r.source, r.target, [w.set for w in r.examples]) for r in law.rules + law.parts] == [
        ("n t", "d", sets),
        ("n", "-", sets),
        ("t", "d", sets),
    ]


def test_witnesses_point_into_the_alignments_where_columns_were_joined():
    words = parents()
    wordlist = wordlist_of(words, [re.sub(f"l(?={C})", "u", word) for word in words])
    aligned = etymon.align(wordlist)
    found, pairs = etymon.find_laws(wordlist, "A", "B", alignments=aligned), set(aligned.pairs("A", "B"))
    assert [law.statement for law in found.conditioned] == ["l : u / _ C"]
    for rule in (rule for law in found.laws for rule in law.rules):
        assert all(w.pair in pairs and w.sounds == (rule.source, rule.target) for w in rule.examples)


def test_tones_split_by_the_onset_and_are_no_neighbours():
    rng = random.Random(1)
    words = sorted({(*map(rng.choice, ("ptksbdgz", "aeiou", "nkm", ("⁵⁵", "³¹"))),) for _ in range(300)})
    targets = [(c, v, "ʔ" if end == "k" else end, "¹¹" if t == "⁵⁵" and c in "bdgz" else t) for c, v, end, t in words]
    found = {(law.source, law.target): law for law in stated(laws_of(words, targets))}
    assert set(found) == {("⁵⁵", "¹¹"), ("k", "ʔ")}
    assert found["⁵⁵", "¹¹"].environment == "σ[C[voiced] … _"
    assert found["k", "ʔ"].environment in ("_ #", "V _")


@pytest.mark.parametrize("seed", range(5))
def test_shuffled_words_give_no_law(seed):
    words = parents(seed=seed)
    found = laws_of(words, random.Random(seed).sample(words, len(words)))
    assert not found.laws
    assert "chance" in found.notes[0]


@pytest.mark.parametrize("seed", range(5))
def test_sporadic_changes_earn_no_condition(seed):
    rng, words = random.Random(seed), parents(seed=seed)
    near = table("ptkaeiou", "bdgæɛɪɔʊ")
    targets = [re.sub(".", lambda match: near(match) if rng.random() < 0.1 else match[0], word) for word in words]
    assert not laws_of(words, targets).conditioned


def test_stray_changes_of_many_sounds_make_no_parallel_law():
    rng = random.Random(1)
    sounds = [letter + mark + length for letter in "ptkbdgmnslr" for mark in ("", *"ʰʷʲˤ") for length in ("", "ː")]
    words = [rng.choices(sounds, k=12) for _ in range(500)]
    found = laws_of(words, [[sound if rng.random() < 0.6 else rng.choice(sounds) for sound in word] for word in words])
    assert found.laws
    assert not found.conditioned


def test_variants_and_repeats_are_no_new_evidence():
    words = [word for word in parents() if not word.startswith("mi")]
    variants = ["mi" + ending for ending in ("ta", "ke", "so", "nu", "li", "r")]
    sources, targets = words + variants, words + ["w" + word[1:] for word in variants]
    assert laws_of(sources, targets).conditioned
    assert not laws_of(sources, targets, [*range(len(words)), *["one"] * 6]).conditioned
    assert not laws_of(words + ["mita"] * 6, words + ["wita"] * 6).conditioned


@pytest.mark.parametrize("shape", ["{}mont", "mont{}", "{}mont{}", "{}ine"])
def test_one_morpheme_makes_no_law(shape):
    words, rng = parents(), random.Random(1)
    family = sorted({shape.format(rng.choice(words)[:3], rng.choice(words)[-3:]) for _ in range(40)})
    changed = [re.sub("n(?=e$)", "z", word.replace("mont", "mozt")) for word in family]
    assert not [law for law in laws_of(words + family, words + changed).laws if law.target == "z"]


def test_a_loss_beside_an_insertion_is_no_substitution():
    words = [word + "m" * (k % 2) for k, word in enumerate(parents(800)) if word[-1] in "aeiou"]
    found = laws_of(words, [re.sub("m$", "", re.sub("(?<=e)m$", "o", word)) for word in words])
    assert ("m", "-") in {rule[:2] for law in found.conditioned for rule in law.rules}
    assert ("m", "o") not in {rule[:2] for law in found.laws for rule in law.rules + law.parts}


def test_an_affix_that_one_side_has_makes_no_law():
    words = parents()
    assert not stated(laws_of(words, [word + "ʃyb" * (word[-1] in "aeiou") for word in words]))


def test_a_second_reflex_that_recurs_is_a_correspondence_of_its_own(run, tmp_path):
    rng, words = random.Random(1), [word for word in parents(800) if word.count("r") < 2]
    reflexes = rng.choices("rzl", (70, 28, 2), k=len(words))
    targets = [word.replace("r", reflex) for word, reflex in zip(words, reflexes, strict=True)]
    sets = {one: [str(k) for k, word in enumerate(words) if "r" in word and reflexes[k] == one] for one in "rzl"}
    laws = [law for law in laws_of(words, targets).laws if law.source == "r"]
    assert [(law.statement, law.section) for law in laws] == [(f"r > {x}", "Splits without a condition") for x in "rz"]
    for law in laws:
        assert ([w.set for w in law.examples], [w.set for w in law.exceptions]) == (sets[law.target], sets["l"])

    etymon.write_wordlist(wordlist_of(words, targets), tmp_path / "words.tsv")
    page = run("laws", tmp_path / "words.tsv", "A", "B").stdout
    assert re.search(f"r : z +{len(sets['z'])} of {sum(map(len, sets.values()))}", page)
    assert page.count(f"({sets['l'][0]})") == 1


def test_sounds_stand_in_the_order_of_the_chart():
    words = parents()
    assert "".join(law.source for law in laws_of(words, words).laws) == "ptkmnrsjliueoa"


def test_overlapping_laws_make_no_chain():
    words = parents(2000)
    cascade = [("t(?=i)", "s"), (f"(?<={V})t(?={V})", "d"), ("(?<=a)t", "θ"), ("t$", "ʔ"), ("(?<=[ou])t", "ʈ")]
    found = laws_of(words, [reduce(lambda word, rule: re.sub(*rule, word), cascade, word) for word in words])
    assert {law.target for law in found.conditioned} >= set("sdθʔ")
    assert any(law.after for law in found.laws)
    assert all(len(law.after) <= 2 and not any(found.laws[k - 1].after for k in law.after) for law in found.laws)


def test_the_order_of_the_rows_plays_no_part():
    wordlist = etymon.read_example()
    turned = replace(wordlist, forms=wordlist.forms[::-1], grid=None)
    first, second = (etymon.find_laws(words, "Finnish", "Estonian").laws for words in (wordlist, turned))
    assert [(repr(law), law.bits) for law in first] == [(repr(law), law.bits) for law in second]


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_the_order_of_the_rows_changes_nothing_that_is_printed(options, run, tmp_path):
    wordlist, printed = etymon.read_example(), []
    for forms in (wordlist.forms, wordlist.forms[::-1]):
        etymon.write_wordlist(replace(wordlist, forms=forms), tmp_path / "words.tsv")
        shown = run("laws", tmp_path / "words.tsv", "Finnish", "Estonian", *options).stdout
        printed.append(json.loads(shown)["laws"] if options else shown)
    assert printed[0] == printed[1]


def test_a_spelling_is_no_reason_to_say_that_there_are_no_laws(run, tmp_path):
    etymon.write_wordlist(replace(etymon.read_example(), spelled=("Finnish",)), tmp_path / "words.tsv")
    shown = run("laws", tmp_path / "words.tsv", "Finnish", "Estonian", "-o", tmp_path / "laws.md")
    assert "only a spelling" in shown.stderr and "no laws" not in shown.stderr
    assert "Note: only a spelling" in (tmp_path / "laws.md").read_text("utf-8")


def test_the_users_own_features_make_classes():
    words = parents()
    wordlist = wordlist_of(words, [re.sub("k(?=[aio])", "q", word) for word in words])
    features = {vowel: {"root": "retracted" if vowel in "aio" else "advanced"} for vowel in "aeiou"}
    (law,) = etymon.find_laws(replace(wordlist, features=features), "A", "B").conditioned
    assert law.statement == "k : q / _ V[root=retracted]"


def test_many_pairs_give_what_each_gives_alone():
    wordlist = etymon.read_example()
    pairs = [("Finnish", "Hungarian"), ("Komi", "Udmurt"), ("Finnish", "Estonian")]
    together = etymon.find_laws_of_pairs(wordlist, pairs, jobs=2)
    assert [found.rows() for found in together] == [etymon.find_laws(wordlist, *p, jobs=1).rows() for p in pairs]
    assert all(found.laws for found in together)


def test_refusals():
    wordlist = wordlist_of(["pa"], ["fa"])
    with pytest.raises(InputError, match="no language 'C'"):
        etymon.find_laws(wordlist, "A", "C")
    with pytest.raises(InputError, match="named twice"):
        etymon.find_laws(wordlist, "A", "A")
    with pytest.raises(InputError, match="share no cognate set"):
        etymon.find_laws(Wordlist(("A", "B", "C"), wordlist.forms), "A", "C")
    with pytest.raises(InputError, match="another wordlist"):
        etymon.find_laws(wordlist, "A", "B", alignments=etymon.align(wordlist_of(["pa"], ["fa"])))


def test_the_command(run, tmp_path):
    words = parents()
    targets = [re.sub(f"(?<={V})[pt](?={V})", table("pt", "bd"), word) for word in words]
    odd = [k for k, word in enumerate(words) if re.search(f"{V}t{V}", word) and "p" not in word][:7]
    rows = [f"{k}\t{' '.join(w)}\t{' '.join(w if k in odd else targets[k])}\n" for k, w in enumerate(words)]
    data = tmp_path / "words.tsv"
    data.write_text("ID\tA\tB\n" + "".join(rows), "utf-8")

    entries = {(e["source"], e["target"]): e for e in json.loads(run("laws", data, "A", "B", "--json").stdout)["laws"]}
    assert entries["t", "d"]["environment"] == entries["p", "b"]["environment"] == "V _ V"
    assert entries["t", "d"]["number"] == entries["p", "b"]["number"]
    assert entries["t", "d"]["exceptions"] == [str(k) for k in odd]
    assert entries["p", "b"]["sets"] == [str(k) for k, word in enumerate(targets) if "b" in word]

    page = run("laws", data, "A", "B", "--ancestor").stdout
    assert re.search(r"1\. \{p, t\} > \{b, d\} / V _ V +between vowels", page)
    assert all(f"{words[k]} > {words[k]} ({k})" in page for k in odd)

    run("laws", data, "A", "B", "-o", tmp_path / "laws.tsv")
    assert "between vowels" in (tmp_path / "laws.tsv").read_text("utf-8").splitlines()[1]
    run("laws", data, "A", "B", "-o", data, status=2)
