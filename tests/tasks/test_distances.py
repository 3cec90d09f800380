"""The distances of a wordlist, against their equations in plain Python, and the treatment of sparse pairs."""

import json
import math
import pickle
import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import groupby
from pathlib import Path

import numpy as np
import pytest

import etymon
from etymon import InputError, _core
from etymon.phonetics import describe
from etymon.wordlist import Form, Membership, Wordlist
from family_helpers import sound_table

URALIC = Path(etymon.__file__).parent / "data" / "uralic.tsv"


def wordlist(*rows):
    """From (language, concept, set, word)."""
    forms = tuple(
        Form(str(k), language, tuple(word), (Membership(str(name), 0, len(word)),) if name else (), concept)
        for k, (language, concept, name, word) in enumerate(rows)
    )
    return Wordlist(tuple(dict.fromkeys(form.language for form in forms)), forms)


def made_up(count, seed=0):
    rng = random.Random(seed)
    return ["".join(rng.choice(sounds) for sounds in ("ptkmnsl", "aiu") * 2) for _ in range(count)]


def family(languages, concepts=60, seed=0):
    """A chain: each language replaces a tenth of the last one's words."""
    rng, words, rows = random.Random(seed), list(enumerate(made_up(concepts), 1)), []
    for k, language in enumerate(languages):
        fresh = enumerate(made_up(concepts, k + 1), (k + 1) * 1000)
        words = [new if rng.random() < 0.1 else old for old, new in zip(words, fresh, strict=True)]
        rows += [(language, f"c{c}", *word) for c, word in enumerate(words)]
    return rows


def plain(word):
    return tuple(sound for sound, _ in groupby(sound.replace("ː", "") for sound in word if sound not in "+_"))


def step_bits(a, b):
    if "-" in (a, b):
        return 5
    x, y = describe(a), describe(b)
    steps = ((a == b, 0), (x.type != y.type, 13), (x.base == y.base, 1), (x.sound_class == y.sound_class, 3))
    return next((bits for holds, bits in steps if holds), 4 if x.type == "vowel" else 7)


@cache
def aligned(a, b):
    """The cheapest alignment; of equal ones, that which ends in a match, then in a deletion."""
    ends = [(a[-1], b[-1])] if a and b else []
    ends += [(a[-1], "-")] if a else []
    ends += [("-", b[-1])] if b else []
    ways = [(*aligned(a[: len(a) - (x != "-")], b[: len(b) - (y != "-")]), (x, y)) for x, y in ends]
    return min(ways, key=lambda way: sum(step_bits(*column) for column in way), default=())


def lost_shares(pairs, vocabularies):
    counts = [Counter(sound for word in words for sound in word) for words in vocabularies]
    shares = [{sound: n / count.total() for sound, n in count.items()} for count in counts]

    def prior(x, y, frequencies):
        if "-" in (x, y):
            return frequencies.get(y, 0.05)
        odds = {z: f * 2 ** -step_bits(x, z) for z, f in frequencies.items()}
        return 0.95 * odds[y] / sum(odds.values())

    def bits(k, words, frequencies):
        total = 0
        for known in (words, words[:k] + words[k + 1 :]):
            seen = [column for word in known for column in word]
            for x, y in words[k]:
                chance = (seen.count((x, y)) + 2 * prior(x, y, frequencies)) / (sum(a == x for a, _ in seen) + 2)
                total += (3 * (x == "-") - math.log2(chance)) / 2
        return total

    forth = [aligned(*pair) for pair in pairs]
    back = [[column[::-1] for column in word] for word in forth]
    for k, pair in enumerate(pairs):
        given = bits(k, forth, shares[1]) + bits(k, back, shares[0])
        same = sum(bits(k, [[(x, x) for x in p[side]] for p in pairs], shares[side]) for side in (0, 1))
        alone = -sum(math.log2(shares[side][sound]) for side in (0, 1) for sound in pair[side])
        yield min(max((given - same) / (alone - same), 0), 1)


@pytest.mark.parametrize(("first", "second"), [("Estonian", "Finnish"), ("Finnish", "Hungarian")])
def test_a_dictionary_follows_the_equations(first, second):
    example = etymon.read_example()
    forms = {(form.language, form.sets[0].set): form for form in example.forms if form.language in (first, second)}
    forms = {key: form._replace(concept="") for key, form in forms.items()}
    sides = [
        {name: plain(form.segments) for (of, name), form in forms.items() if of == side} for side in (first, second)
    ]
    pairs = [(word, sides[1][name]) for name, word in sides[0].items() if name in sides[1]]
    compared = math.sqrt(len(sides[0]) * len(sides[1]))
    lost = np.mean(list(lost_shares(pairs, [side.values() for side in sides])))
    data = Wordlist((second, first), tuple(forms.values()))
    expected = math.log((compared + 0.5) / (len(pairs) + 0.5)) + lost
    assert etymon.measure_distances(data)[first, second] == pytest.approx(expected, rel=1e-5)
    assert etymon.measure_distances(data, measure="cognates")[first, second] == pytest.approx(1 - len(pairs) / compared)


def test_synonyms_loans_and_gaps_in_a_wordlist():
    data = wordlist(
        *[("A", "one", 1, "ka"), ("B", "one", 1, "ka")],
        *[("A", "two", 2, "ti"), ("A", "two", 3, "mu"), ("B", "two", 2, "tik"), ("B", "two", 2, "ti")],
        *[("A", "three", 4, "ka"), ("B", "three", 5, "mu")],
        *[("A", "four", 6, "ti"), ("B", "four", None, "mu"), ("B", "five", 6, "ti"), ("A", "", 7, "ka")],
    )
    assert etymon.measure_distances(data, measure="cognates")["A", "B"] == pytest.approx(1 / 3)
    matrix = etymon.measure_distances(data)
    assert matrix["A", "B"] == pytest.approx(math.log(3.5 / (1.5 + 0.5**0.5)) + 2 / 3, abs=0.05)
    assert "without a concept" in matrix.notes[0] and "fewer than 20 words: A, B" in matrix.notes[1]


def test_a_regular_change_costs_less_than_a_sporadic_one():
    rng, words, rows = random.Random(1), made_up(150), []
    for k, word in enumerate(words, 1):
        sporadic = "".join("f" if sound in "ptk" and rng.random() < 1 / 3 else sound for sound in word)
        spellings = {"A": word, "Same": word, "Regular": word.replace("p", "f"), "Sporadic": sporadic}
        rows += [(language, "", k, spelling) for language, spelling in spellings.items()]
    matrix = etymon.measure_distances(wordlist(*rows))
    assert 0 == matrix["A", "Same"] < 5 * matrix["A", "Regular"] < matrix["A", "Sporadic"]


def test_the_number_of_words_hardly_biases_the_distance():
    def distance(count, seed):
        rng, rows = random.Random(seed), []
        for k, word in enumerate(made_up(count, seed), 1):
            other = "".join(rng.choice({"p": "pf", "a": "aaeo", "k": "kkx"}.get(sound, sound)) for sound in word)
            rows += [("A", f"c{k}", k, word), ("B", f"c{k}", k if rng.random() < 0.7 else -k, other)]
        return etymon.measure_distances(wordlist(*rows), jobs=1)["A", "B"]

    assert np.mean([distance(40, seed) for seed in range(80)]) == pytest.approx(distance(3000, 0), rel=0.06)


def test_neither_threads_nor_the_order_of_rows_matter():
    example = etymon.read_example()
    turned = replace(example, languages=example.languages[::-1], forms=example.forms[::-1])
    first, second = etymon.build_tree(example, resamples=10, jobs=1), etymon.build_tree(turned, resamples=10, jobs=3)
    assert first.newick() == second.newick()


def test_a_resample_is_the_distance_of_the_concepts_drawn():
    from etymon.tasks.distances.units import SamplingUnits

    rows = family("ABC", concepts=12, seed=3)
    names, weights = sorted({row[1] for row in rows}), SamplingUnits(wordlist(*rows), 2, seed=1).weights[:, 2]
    drawn = [(a, f"{c} {n}", f"{s} {n}", w) for a, c, s, w in rows for n in range(int(weights[names.index(c)]))]
    resample = etymon.measure_distances(wordlist(*rows), measure="cognates", resamples=2, seed=1).resamples[1]
    assert weights.sum() == 12 and weights.max() > 1
    assert resample.values == pytest.approx(etymon.measure_distances(wordlist(*drawn), measure="cognates").values)


def test_support_is_high_for_a_real_branch_and_nil_for_a_tie():
    rows = family("ABCD", concepts=300)
    tree = etymon.build_tree(wordlist(*rows), resamples=30, outgroup=["A"])
    assert {tree.languages(node): share for node, share in enumerate(tree.support) if share} == {("C", "D"): 1}
    copies = [(copy, *row[1:]) for row in rows if row[0] == "A" for copy in "WXYZ"]
    assert set(etymon.build_tree(wordlist(*copies), resamples=5).support) == {None, 0}


@pytest.mark.parametrize("measure", ["mdl", "cognates", "ncd"])
@pytest.mark.parametrize("overlap", [0, 2])
def test_a_thin_pair_is_estimated_and_reported(measure, overlap):
    rows = family("ABCDEF", concepts=200)
    kept = {"A": range(100 + overlap), "F": range(100, 200)}
    data = wordlist(*[row for row in rows if int(row[1][1:]) in kept.get(row[0], range(200))])
    matrix, whole = (etymon.measure_distances(source, measure=measure) for source in (data, wordlist(*rows)))
    assert [(row["source"], row["target"]) for row in matrix.rows() if row["estimated"]] == [("A", "F"), ("F", "A")]
    assert "A – F" in matrix.notes[0]
    assert matrix["A", "F"] == pytest.approx(whole["A", "F"], abs=0.15, rel=0.15)


def test_a_thin_pair_that_is_the_only_link_is_kept():
    rows = [row for row in family("ABCD") if (int(row[1][1:]) < 31 if row[0] in "AB" else int(row[1][1:]) > 28)]
    assert etymon.build_tree(wordlist(*rows), resamples=20).names == tuple("ABCD")


def test_languages_without_a_place_are_named():
    stranger = [("Isolate", f"c{k}", 9000 + k, word) for k, word in enumerate(made_up(60, 9))]
    unjudged = [("Unjudged", concept, None, word) for _, concept, _, word in family("A")]
    data = wordlist(*family("ABC"), *stranger, *unjudged, ("Apart", "other", 8000, "ka"))
    tree = etymon.build_tree(replace(data, languages=(*data.languages, "Empty")), resamples=3)
    assert branches(tree) == {"ABC", "Apart", "Empty", "Isolate"}
    assert any("Cannot be placed" in note and note.endswith(": Unjudged.") for note in tree.notes)


def branches(tree, node=None):
    return {"".join(tree.languages(child)) for child in tree.children[tree.root if node is None else node]}


@cache
def strangers():
    """The families ABCD and WXYZ and the isolate Q, with no set in common."""
    rows = family("ABCD", concepts=100)
    for names, shift in (("WXYZ", 33), ("Q", 66)):
        rows += [(a, f"c{(int(c[1:]) + shift) % 100}", f"{names}{s}", w) for a, c, s, w in family(names, concepts=100)]
    return wordlist(*rows)


def test_families_are_joined_at_an_unresolved_root_without_support():
    tree = etymon.build_tree(strangers(), resamples=10)
    assert branches(tree) == {"ABCD", "WXYZ", "Q"}
    assert [tree.support[node] for node in tree.children[tree.root]] == [None] * 3
    alone = etymon.build_tree(wordlist(*family("ABCD", concepts=100)), resamples=10)
    assert alone.newick().removesuffix(";") in tree.newick() and any(alone.support)
    assert tree.roots[0] == alone.roots[0] and "each family" in tree.root_note


def test_sets_that_etymon_found_join_no_families():
    forms = tuple(form._replace(sets=()) for form in strangers().forms)
    found = etymon.find_cognates(replace(strangers(), forms=forms), method=etymon.Measure("levenshtein"), threshold=0.4)
    assert found.wordlist.cognate_words("A", "W")
    assert branches(etymon.build_tree(found.wordlist)) == {"ABCD", "WXYZ", "Q"}


@pytest.mark.parametrize(
    ("asked", "top", "groups"),
    [
        ({"outgroup": "Q"}, {"Q", "ABCDWXYZ"}, {"ABCD", "WXYZ"}),
        ({"outgroup": ["B", "Q"]}, {"Q", "ABCD", "WXYZ"}, {"ACD"}),
        ({"clades": [[*"ABCDQ"], [*"AC"]]}, {"ABCDQ", "WXYZ"}, {"ABCD", "AC"}),
        ({"clades": [[*"AQ"]]}, {"ABCDQ", "WXYZ"}, {"AQ"}),
    ],
)
def test_clades_and_an_outgroup_hold_among_families(asked, top, groups):
    tree = etymon.build_tree(strangers(), **asked)
    assert branches(tree) == top
    assert groups <= {"".join(tree.languages(node)) for node in tree.preorder}


def test_one_judged_concept_gives_no_support():
    rows = [(name, "hand", 1 + k // 2, word) for k, (name, word) in enumerate(zip("ABCDEF", made_up(6), strict=True))]
    rows += [(name, "foot", None, "pa") for name in "ABCDEF"]
    tree = etymon.build_tree(wordlist(*rows), clades=[[*"BC"], [*"DE"]], resamples=20)
    assert not tree.support and any("No support" in note for note in tree.notes)


@pytest.mark.parametrize(
    "spelt", [{"a": ["aː"]}, {"a": ["a", "a"], "t": ["tː"]}, {"i": ["í"], "u": ["ù"]}, {"a": ["a", "⁵⁵", "+"]}]
)
def test_the_way_in_which_a_source_writes_tone_and_length_does_not_matter(spelt):
    rows = family("ABCDE")
    other = [(*row[:3], [x for s in row[3] for x in spelt.get(s, s)]) if row[0] in "AD" else row for row in rows]
    assert etymon.build_tree(wordlist(*other)).newick() == etymon.build_tree(wordlist(*rows)).newick()


def test_losses_and_mergers_count_as_erosion():
    rows = []
    for k, word in enumerate(made_up(100), 1):
        spellings = {"Old": word, "Shifted": word.replace("p", "f"), "Merged": word.replace("p", "t"), "Cut": word[:3]}
        rows += [(language, "", k, spelling) for language, spelling in spellings.items()]
    worn = etymon.measure_distances(wordlist(*rows)).erosion
    assert worn["Old"] == worn["Shifted"] < worn["Merged"] < worn["Cut"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"measure": "mld"}, "no measure 'mld'"),
        ({"measure": "mdl", "model": "baseline"}, "fits no pair model"),
        ({"resamples": -1}, "resamples is -1"),
        ({"resamples": 10**9}, "resamples is"),
        ({"min_overlap": 0}, "number from 1"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        etymon.measure_distances(wordlist(*family("AB")), **options)


@pytest.mark.parametrize("measure", ["ned", "nfed"])
def test_imputation_errors_as_distances(measure):
    data = etymon.read(URALIC, keep_languages=["Finnish", "Estonian", "Hungarian"])
    matrix = etymon.measure_distances(data, measure=measure, resamples=30)
    for source, target in ((0, 1), (1, 0)):
        pair = data.languages[source], data.languages[target]
        (errors,) = etymon.score_imputation(data, [pair], models=["kinds"], restarts=3).pairs
        assert matrix.values[source, target] == pytest.approx(getattr(errors, measure))
    assert np.mean([matrix.resamples[k].values for k in range(30)], 0) == pytest.approx(matrix.values, abs=0.02)


def test_an_option_of_the_model_asks_for_its_ncd(run):
    languages = [word for name in ("Finnish", "Estonian", "Hungarian") for word in ("--keep-language", name)]
    context, ncd, kinds = (
        [
            row["distance"]
            for row in json.loads(run("distances", URALIC, *languages, "--json", *more).stdout)["distances"]
        ]
        for more in (("--model", "context"), ("--measure", "ncd"), ("--model", "kinds"))
    )
    assert kinds == ncd and (len(set(ncd)), len(set(context))) == (3, 6)


def test_a_selection_has_the_notes_of_its_own_languages():
    rows = [(name, f"c{k}", k, "ka") for name in ("Old", "Old Town", "B") for k in (1, 2, 3)]
    matrix = etymon.measure_distances(wordlist(*rows, ("C", "c1", 1, "ka"), ("D", "c2", 2, "ka")))
    assert any("C – D" in note for note in matrix.notes) and "words: Old, Old Town, B, C, D." in matrix.notes[-1]
    part = pickle.loads(pickle.dumps(matrix)).select(["Old Town", "B"])
    assert part.notes == ("Uncertain, for each comparison rests on fewer than 20 words: Old Town, B.",)


def test_ncd_has_support_too():
    tree = etymon.build_tree(etymon.measure_distances(etymon.read(URALIC), measure="ncd", resamples=20))
    support = {frozenset(tree.languages(node)): share for node, share in enumerate(tree.support) if share is not None}
    assert support[frozenset({"Finnish", "Estonian"})] == 1 > min(support.values())


def test_the_core_checks_its_arguments():
    corpus = wordlist(("A", "", 1, "ka"), ("B", "", 1, "ka")).encoded.corpus
    kinds = [sound_table([0, 1]), []]
    for arguments in ([[0], *kinds], [[0, -2], *kinds], [[0, 0], sound_table([0]), []], [[0, 0], kinds[0], [0]]):
        with pytest.raises(ValueError):
            _core.Lexicons(corpus, *arguments)
    lexicons = _core.Lexicons(corpus, [0, 0], *kinds)
    for arguments in (([0], [2], [[1]]), ([0], [], [[1]]), ([0], [1], [[1], [1]]), ([0], [1], [1]), ([0], [1], [[]])):
        with pytest.raises(ValueError):
            lexicons.tally(*arguments, True)
