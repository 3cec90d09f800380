"""The measures of the thesis's chapter 2: its worked examples, and slow twins."""

import json
import random
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import etymon
from etymon import _core
from etymon.cli import measures as cli_measures
from etymon.discovery.measures import METHODS, Measure, cognateness, lookalikes, similarity, similarity_matrix
from etymon.discovery.measures.phonetic import gap_cost
from etymon.discovery.measures.vectors import euclidean, manhattan, pearson
from etymon.errors import InputError
from etymon.io.wordnet import read_wordnet

SOUNDS = ["p", "t", "k", "tʃ", "s", "n", "a", "iː", "u", "⁵⁵", "³¹", "+", "☃"]
words = st.lists(st.sampled_from(SOUNDS), min_size=1, max_size=6)


def shown(result):
    return result.rows()[0]["alignment"]


def test_the_orthographic_examples():
    assert similarity("star", "stea", method="dice").score == pytest.approx(1 / 3)
    assert similarity("night", "Nacht", method="lcsr").score == pytest.approx(0.6)
    assert similarity("kitten", "sitting", method="levenshtein").score == pytest.approx(1 - 3 / 7)


@pytest.mark.parametrize(
    ("a", "b", "score"),
    [
        ("government", "gouvernement", 0),
        ("taxes", "Taxe", 1),
        ("tax", "tax", 0),
        ("50mm", "50mm", 1),
        ("1000a", "1000b", 0),
        ("!", "!", 1),
    ],
)
def test_simards_rule(a, b, score):
    assert similarity(a, b, method="simard").score == score


def test_cognateness_pairs_each_token_once():
    # Cognate: taxes, 50 and the full stop. The second "taxes" has no partner.
    assert cognateness("Taxes on taxes rose 50.", "La taxe monte de 50.") == pytest.approx(3 / 6)
    assert cognateness("", "") == 0


def test_the_local_alignment_of_figure_1():
    found = similarity("āpakosīs", "wāpikonōha", method="substring")
    assert found.score * 5 * 10 == pytest.approx(18)
    assert shown(found) in ("ā:ā p:p a:- -:i k:k o:o", "ā:ā p:p -:i a:- k:k o:o")


def test_factum_and_hecho_need_compression():
    assert shown(similarity("fakt", "eč", method="aline-global")) == "f:- a:e k.t:č"
    assert shown(similarity("etʃo", "faktum", method="aline")) == "e:a tʃ:k.t o:u"


def test_aline_by_hand():
    # t:d differ in voice (10), and a:a scores 35 less twice 10.
    assert similarity("ta", "da").score == pytest.approx((25 + 15) / 50)
    assert similarity("ta", "da", method=Measure("aline", saliences={"voice": 2})).score == pytest.approx(48 / 50)


def test_aline_merges_no_sound_with_itself():
    assert (
        similarity("ata", "atta").score == similarity("atta", "ata").score == pytest.approx((15 + 35 - 10 + 15) / 100)
    )
    assert (("t", "t"), ("d",)) in similarity("atta", "ada").alignment


@pytest.mark.parametrize(("glide", "vowel"), [("wan", "uan"), ("jan", "ian"), ("ɥan", "yan")])
def test_aline_takes_a_glide_for_a_high_vowel(glide, vowel):
    assert similarity(glide, vowel).score == pytest.approx((10 + 15 + 35) / 65)
    assert similarity("ɹan", vowel).score < 0.8


def test_feature_edits_by_hand():
    for method, substitution in [("kessler", 1 / 12), ("manhattan", 1), ("euclidean", 1)]:
        assert similarity("ta", "da", method=method).score == pytest.approx(1 - substitution / (4 * gap_cost(method)))
        assert similarity("tan", "ta", method=method).score == pytest.approx(1 - 1 / 5)


def test_the_metrics_agree_with_scipy():
    from scipy.spatial.distance import cdist

    rows = np.random.default_rng(1).random((6, 14))
    for ours, name in [(manhattan, "cityblock"), (euclidean, "euclidean"), (pearson, "correlation")]:
        assert ours(rows) == pytest.approx(cdist(rows, rows, name))


@given(st.integers(0, 10**6), st.booleans(), st.sampled_from([None, 4.5]))
def test_the_scorer_against_a_plain_recursion(seed, local, merge):
    rng = np.random.default_rng(seed)
    d, v = rng.random((4, 4)) * 5, rng.random(4)
    a, b = (tuple(rng.integers(4, size=rng.integers(1, 6)).tolist()) for _ in range(2))

    def column(x, y):
        if not x or not y:
            return -1
        if len(x + y) == 3 and set(x) & set(y):
            return -np.inf
        return (3.5 if len(x + y) == 2 else merge) - d[np.ix_(x, y)].sum() - v[list(x)].max() - v[list(y)].max()

    @cache
    def best(x, y):
        moves = [(1, 1), (1, 0), (0, 1), *([(2, 1), (1, 2)] if merge else [])]
        fitting = [(i, j) for i, j in moves if i <= len(x) and j <= len(y)]
        return max((column(x[:i], y[:j]) + best(x[i:], y[j:]) for i, j in fitting), default=0)

    def stretches(word):
        return [word[i:j] for i in range(len(word)) for j in range(i, len(word) + 1)] if local else [word]

    expected = max(best(x, y) for x in stretches(a) for y in stretches(b))
    scorer = _core.WordScorer([a, b], d, v, -1, 3.5, merge, local)
    score, columns = scorer.align(0, 1)
    assert [score, scorer.scores([0], [1])[0, 0]] == pytest.approx([expected] * 2)
    assert sum(column(a[i:k], b[j:m]) for i, k, j, m in columns) == pytest.approx(expected)


@given(words, words)
def test_dice_against_sets(a, b):
    x, y = (set(pairwise(word)) or set(word) for word in (a, b))
    assert similarity(a, b, method="dice").score == pytest.approx(2 * len(x & y) / (len(x) + len(y)))


@pytest.mark.parametrize("method", METHODS)
def test_the_matrix_holds_the_scores_of_pairs_whatever_the_batches(method, monkeypatch):
    rng = random.Random(1)
    many = [rng.choices(SOUNDS[: rng.choice([2, 13])], k=rng.randint(1, 7)) for _ in range(30)]
    glosses = rng.choices(["stone", "river stone", "hand", ""], k=30)
    matrix = similarity_matrix(many, method=method, glosses=glosses)
    assert (matrix == matrix.T).all() and (np.diag(matrix) == 1).all() and 0 <= matrix.min() <= matrix.max() <= 1
    for a, b in (rng.sample(range(30), 2) for _ in range(8)):
        alone = similarity(many[a], many[b], method=method, glosses=(glosses[a], glosses[b]))
        assert matrix[a, b] == pytest.approx(alone.score)
    monkeypatch.setattr("etymon.discovery.measures.measure._CELLS_A_TASK", 3000)
    assert similarity_matrix(many, method=method, glosses=glosses, jobs=2) == pytest.approx(matrix)
    assert similarity_matrix([], method=method, glosses=[]).shape == (0, 0)


@pytest.fixture(scope="module")
def wordnet():
    return read_wordnet() or pytest.skip("WordNet is not installed (Debian's wordnet-base)")


@pytest.mark.parametrize(
    ("a", "b", "level", "score"),
    [
        ("small stone", "Stone (of a river)", "gloss identity", 1),
        ("my finger", "toe, finger", "gloss identity", 1),
        ("grave", "tomb", "gloss synonymy", 0.7),
        ("fish egg", "bird eggs", "keyword identity", 0.5),
        ("bunk bed", "furniture", "gloss hypernymy", 0.5),
        ("ancient grave", "tomb", "keyword synonymy", 0.35),
        ("wooden bed", "furniture", "keyword hypernymy", 0.25),
        ("hand", "finger", "gloss meronymy", 0.1),
        ("swollen finger", "hand", "keyword meronymy", 0.05),
        ("wooden spoon handle", "wooden canoe", "none detected", 0),
    ],
)
def test_the_levels_of_table_5(wordnet, a, b, level, score):
    for glosses in [(a, b), (b, a)]:
        found = similarity("ta", "da", method=Measure("cogit", wordnet=wordnet), glosses=glosses)
        assert (found.level, found.score, found.notes) == (level, pytest.approx(0.8 * 0.8 + 0.2 * score), ())


def test_without_wordnet_identity_works_and_the_rest_is_said_to_be_off():
    pairs = [("a stone", "stone"), ("fish egg", "egg"), ("grave", "tomb"), ("to be small", "small"), ("", "")]
    found = [similarity("ta", "da", method="cogit", glosses=glosses) for glosses in pairs]
    assert [f.level.split()[0] for f in found] == ["gloss", "keyword", "none", "gloss", "none"]
    assert "gloss synonymy" in found[0].notes[0] and "identity" not in found[0].notes[0]


def test_a_missing_or_damaged_wordnet_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"index\.noun: cannot read"):
        read_wordnet(tmp_path)
    for name in ("index.noun", "data.noun", "noun.exc", "index.verb", "index.adj", "index.adv"):
        (tmp_path / name).write_text("cat n 1 0 1 0 00000004\ndog n x\n")
    with pytest.raises(InputError, match="no synset at byte 4"):
        read_wordnet(tmp_path).hypernyms("cats")
    with pytest.raises(InputError, match="'dog' is damaged"):
        read_wordnet(tmp_path).senses("dog")


def test_lookalikes_are_the_best_cells_of_the_matrix(monkeypatch):
    monkeypatch.setattr("etymon.discovery.measures.measure._CELLS_A_TASK", 50_000)
    example = etymon.read_example()
    komi, mari = ([form.segments for form in example.forms if form.language == name] for name in ("Komi", "Mari"))
    cells = similarity_matrix(komi + mari)[: len(komi), len(komi) :]
    found = lookalikes(example, "Komi", "Mari", method="aline", top=40)
    assert [pair.score for pair in found.pairs] == pytest.approx(sorted(cells.ravel(), reverse=True)[:40])
    assert all(p.score == pytest.approx(similarity(p.source.segments, p.target.segments).score) for p in found.pairs)


@pytest.mark.parametrize(
    "call",
    [
        lambda: similarity("", "a"),
        lambda: similarity("a" * 101, "a"),
        lambda: similarity("a", "a", method="cogit"),
        lambda: Measure("soundex"),
        lambda: Measure(saliences={"colour": 1}),
        lambda: Measure(saliences={"place": float("nan")}),
        lambda: Measure(semantic_weight=2),
        lambda: similarity_matrix([["a"]] * 10_001),
        lambda: lookalikes(etymon.read_example(), "Komi", "Komi"),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(InputError):
        call()


def test_the_core_refuses_what_is_out_of_range():
    def scorer(words=((0,),), distances=((0,),)):
        return _core.WordScorer(words, distances, [0], -1, 1, None, False)

    for call in [
        lambda: scorer(words=[[1]]),
        lambda: scorer(words=[[]]),
        lambda: scorer(distances=[[0, 0]]),
        lambda: scorer(distances=[[np.nan]]),
        lambda: scorer().scores([0], [1]),
        lambda: scorer().align(-1, 0),
    ]:
        with pytest.raises(ValueError):
            call()


def test_the_commands(run, tmp_path):
    assert cli_measures.METHODS == METHODS
    rows = json.loads(run("similarity", "ta", "da", "--salience", "voice", 2, "--json").stdout)["similarities"]
    assert {row["method"]: row["score"] for row in rows}["aline"] == pytest.approx(0.96)
    result = run("similarity", "ta", "da", "--glosses", "egg", "fish egg", "--no-wordnet")
    assert "keyword identity" in result.stdout and "levels were off" in result.stderr
    assert "0.500" in run("similarity", "--sentences", "the taxes", "les taxes").stdout
    assert "one gloss for each word" in run("similarity", "a", "b", "--method", "cogit", status=2).stderr
    (tmp_path / "in.tsv").write_text("DOCULECT\tCONCEPT\tTOKENS\nA\tegg\tm u n a\nB\tfish egg\tm u n o\nB\tsun\tp e\n")
    run("lookalikes", tmp_path / "in.tsv", "A", "B", "--no-wordnet", "--top", 1, "-o", tmp_path / "out.tsv")
    assert (tmp_path / "out.tsv").read_text().endswith("fish egg\tm:m u:u n:n a:o\tkeyword identity\n")
