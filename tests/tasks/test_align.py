import json
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import etymon
from etymon.phonetics import SOUND_CLASSES
from etymon.tasks.align import terms
from etymon.wordlist import Form, Membership, Wordlist
from family_helpers import descendants, read_rows, write_sets

MARKED = "TOKENS\tALIGNMENT\tFIXED"


@pytest.fixture
def rows_of(tmp_path):
    def aligned(*sets, header="TOKENS"):
        found = etymon.align(etymon.read(write_sets(tmp_path / "in.tsv", sets, header)))
        return [" ".join(row) for row in found.sets[0].rows]

    return aligned


def without_gaps(row):
    return " ".join(cell for cell in row.split() if cell != "-")


@pytest.mark.parametrize(
    "rows",
    [
        ["t ɔ x t ə r", "d ɔː - t ə -", "d ɔ - tː ɛ r"],
        ["- - k a l a - - -", "m u k a l a - - -", "- - k o l a s t i"],  # affixes
        ["k w a ⁴⁴ t ɯ ²¹", "q w a ⁵⁵ - - -", "k - a ³³ t u ³¹"],  # tones
        ["p a n + t i k", "b a n + d i -", "- - - - t i k"],
        ["☃ a ♞ i", "☃ a ♞ -", "- a ♞ i"],
        ["a l k a", "a - tʃ a"],  # palatalisation
        ["a r b a", "a - v a"],  # lenition
        ["k a l a"],
        ["k a l a", "k a l a"],
    ],
)
def test_plain_cases(rows_of, rows):
    assert rows_of(list(map(without_gaps, rows))) == rows


def test_paths_of_change_join_known_classes():
    assert {name for pairs in terms.PATHS.values() for pair in pairs for name in pair} <= set(SOUND_CLASSES)


WORDS = st.lists(
    st.sampled_from(["p", "t", "s", "n", "j", "a", "i", "uː", "⁵⁵", "²¹", "+", "☃"]), min_size=1, max_size=8
)


@given(st.lists(st.lists(WORDS, min_size=1, max_size=30), min_size=1, max_size=3))
def test_any_sets_give_sound_alignments(sets):
    forms = tuple(
        Form(f"{s}.{k}", f"L{k % 3}", tuple(word), (Membership(str(s), 0, len(word)),))
        for s, words in enumerate(sets)
        for k, word in enumerate(words)
    )
    wordlist = Wordlist(("L0", "L1", "L2"), forms)
    for aligned, words in zip(etymon.align(wordlist).sets, sets, strict=True):
        assert [[cell for cell in row if cell != "-"] for row in aligned.rows] == words
        for column, confidence in zip(zip(*aligned.rows, strict=True), aligned.confidence, strict=True):
            sounds = set(column) - {"-"}
            assert sounds and 0 <= confidence <= 1
            assert sounds <= {"⁵⁵", "²¹"} or sounds == {"+"} or not sounds & {"⁵⁵", "²¹", "+"}


def test_a_recurring_correspondence_overrules_phonetics(rows_of):
    doubtful = ["a s t a", "a t a"]
    assert rows_of(doubtful)[1] == "a - t a"
    assert rows_of(doubtful, *descendants(150, [{}, {"s": "t", "t": "h"}]))[1] == "a t - a"


def test_a_set_of_500_words(rows_of):
    rng = random.Random(1)
    slots = ["ptkbdg", "aeiou", "lr", "aeiou", "mn", "aeiou"]
    rows = [
        " ".join(
            [*(rng.choice(slot) for slot in slots[:4]), *(rng.choice(slot) if k % 2 else "-" for slot in slots[4:])]
        )
        for k in range(500)
    ]
    assert rows_of(list(map(without_gaps, rows))) == rows


def test_an_enormous_set_is_refused(tmp_path):
    words = [" ".join(f"{k:020b}".translate({48: "a", 49: "t"})) for k in range(1600)]
    with pytest.raises(etymon.InputError, match="set '1' have 32,000 sounds"):
        etymon.align(etymon.read(write_sets(tmp_path / "in.tsv", [words])))


def test_fixed_rows_are_kept_and_the_others_join_them(rows_of):
    odd = ["k a l a\tk a l a - -\t1", "k a l a\t- - k a l a\t1", "k a l a s\t\t", "t i\tt - i\t0"]
    rows = rows_of(odd, header=MARKED)
    fixed = [column for column in zip(rows[0].split(), rows[1].split(), strict=True) if column != ("-", "-")]
    assert fixed == list(zip("kala--", "--kala", strict=True))
    assert [without_gaps(row) for row in rows[2:]] == ["k a l a s", "t i"]


def test_fixed_rows_are_learned_from(rows_of):
    def lessons(mark):
        return [[f"{v} s t {v}\t{v} s t {v}\t{mark}", f"{v} t {v}\t{v} t - {v}\t{mark}"] for v in "eiouy" * 4]

    doubtful = ["a s t a\t\t", "a t a\t\t"]
    assert rows_of(doubtful, *lessons(""), header=MARKED)[1] == "a - t a"
    assert rows_of(doubtful, *lessons("yes"), header=MARKED)[1] == "a t - a"


def test_reruns_keep_a_fixed_set_as_written(tmp_path, run):
    cells = ["k a - l ( a - )", "- h - a ( - l )"]
    path = write_sets(tmp_path / "0.tsv", [[f"k a l a\t{cells[0]}\t1", f"h a l\t{cells[1]}\t1"]], MARKED)
    run("align", path, "-o", tmp_path / "1.tsv")
    run("align", tmp_path / "1.tsv", "-o", tmp_path / "2.tsv")
    assert [row["ALIGNMENT"].strip() for row in read_rows(tmp_path / "2.tsv")] == cells
    assert (tmp_path / "1.tsv").read_bytes() == (tmp_path / "2.tsv").read_bytes()
    run("align", path, "--realign", "-o", tmp_path / "3.tsv")
    assert [row["ALIGNMENT"] for row in read_rows(tmp_path / "3.tsv")] == ["k a l a", "h a l -"]


@pytest.mark.parametrize(
    ("second", "message"),
    [("h a l\th o l -\t1", "does not spell"), ("h a l\t\t1", "does not spell"), ("h a l\th a l\t1", "4 and 3 columns")],
)
def test_bad_fixed_rows_are_refused_with_their_line(tmp_path, run, second, message):
    path = write_sets(tmp_path / "in.tsv", [["k a l a\tk a l a\t1", second]], MARKED)
    said = run("align", path, status=2).stderr
    assert "in.tsv:3: " in said and message in said


def test_partial_cognates_align_by_morpheme(tmp_path, run):
    words = ["m a n + t i k\t1 2", "d i + m a\t2 1", "s u + m o n\t0 1", "p e\t0"]
    lines = [f"{k}\tL{k}\tc\t{word}\n" for k, word in enumerate(words, 1)]
    (path := tmp_path / "in.tsv").write_text("ID\tDOCULECT\tCONCEPT\tTOKENS\tCOGIDS\n" + "".join(lines), "utf-8")
    run("align", path, "-o", tmp_path / "out.tsv")
    rows = read_rows(tmp_path / "out.tsv")
    assert [row["ALIGNMENT"] for row in rows] == ["m a n + t i k", "d i - + m a -", "s u + m o n", "p e"]
    assert [len(row["CONFIDENCE"].split()) for row in rows] == [7, 7, 6, 0]


def test_the_output_keeps_the_input_and_ignores_threads(tmp_path, run):
    sets = [[f"{word}\tnote" for word in words] for words in descendants(1500, [{}, {"k": "h"}, {"a": "o"}])]
    path = write_sets(tmp_path / "in.tsv", sets, "TOKENS\tREMARK")
    for jobs in (1, 3):
        run("align", path, "-j", jobs, "-o", tmp_path / f"{jobs}.tsv")
    assert (tmp_path / "1.tsv").read_bytes() == (tmp_path / "3.tsv").read_bytes()
    for before, after in zip(read_rows(path), read_rows(tmp_path / "1.tsv"), strict=True):
        assert before.items() <= after.items() and after["ALIGNMENT"] == before["TOKENS"]
    run("align", path, "--patterns", path, status=2)


def test_patterns_keep_attested_apart_from_inferred(tmp_path, run):
    path = write_sets(tmp_path / "in.tsv", [["k a", "h a", "x a"], ["k i", "h i", None], ["k u", "k u", "k u"]])
    first = json.loads(run("align", path, "--json", "--patterns", tmp_path / "p.tsv").stdout)["patterns"][0]
    assert first == {
        "reflexes": {"L0": "k", "L1": "h", "L2": "x"},
        "support": {"L0": 2, "L1": 2, "L2": 1},
        "sites": [{"set": "1", "column": 0, "inferred": []}, {"set": "2", "column": 0, "inferred": ["L2"]}],
    }
    assert list(read_rows(tmp_path / "p.tsv")[0].values()) == ["1", "2", "k (2)", "h (2)", "x (1)", "1 2"]
    assert "x (1)" in run("align", path).stdout


def plain_patterns(sites):
    """Each site, the fullest first, joins the best of the first 16 patterns that it fits."""
    sites = [site for site in sites if sum(sound != "-" for sound in site.attested.values()) > 1]
    uses = Counter(reflex for site in sites for reflex in site.attested.items())
    patterns = []

    def rank(site):
        return -len(site.attested), -sum(map(uses.get, site.attested.items())), sorted(site.attested.items()), site[:2]

    for site in sorted(sites, key=rank):
        own = site.attested
        open_to = [one for one in patterns if all(one[0].get(name, own[name]) == own[name] for name in own)]
        shared = [sum(own[name] != "-" for name in own.keys() & reflexes) for reflexes, _ in open_to]
        fits = [one for one, count in zip(open_to, shared, strict=True) if count >= min(max([1, *shared]), 2)][:16]
        if not fits:
            patterns.append(({}, []))
        reflexes, members = max(fits or patterns[-1:], key=lambda one: (len(own.keys() & one[0]), len(one[1])))
        reflexes.update(own)
        members.append(site)
    return sorted(patterns, key=lambda one: -len(one[1]))


def test_patterns_equal_a_plain_search():
    example = etymon.read_example()
    second = [form._replace(id=f"{form.id}b", segments=("s", *form.segments[1:])) for form in example.forms[::9]]
    aligned = etymon.align(Wordlist(example.languages, (*example.forms[::2], *second)))
    expected = plain_patterns([site for one in aligned.sets for site in one.sites()])
    assert len(expected) > 64
    for pattern, (reflexes, sites) in zip(aligned.patterns, expected, strict=True):
        assert pattern.reflexes == reflexes
        assert pattern.support == Counter(language for site in sites for language in site.attested)
        assert sorted(pattern.sites) == sorted(sites)


def test_pairs_are_read_from_the_multiple_alignment(tmp_path):
    wordlist = etymon.read(write_sets(tmp_path / "in.tsv", [["k a l a", "h a l", "k a l a s"]]))
    (pair,) = etymon.align(wordlist).pairs("L1", "L0")
    assert (pair.source_row, pair.target_row) == (tuple("hal-"), tuple("kala"))


def test_the_patterns_do_not_depend_on_the_order_of_the_rows():
    example = etymon.read_example()
    second = [form._replace(id=f"{form.id}b", segments=("s", *form.segments[1:])) for form in example.forms[::9]]

    def patterns(forms):
        found = etymon.align(Wordlist(example.languages, tuple(forms))).patterns
        return [(pattern.reflexes, sorted(site[:2] for site in pattern.sites)) for pattern in found]

    forms = [*example.forms, *second]
    assert patterns(forms) == patterns(random.Random(1).sample(forms, len(forms)))
