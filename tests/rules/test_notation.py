"""Each feature of the notation does to words what a grammar means by it, and each mistake gets its place."""

import pickle

import pytest

import etymon
from rule_helpers import derived, wordlist_of

# The rules, with " ¶ " for a new line; then each word and what it becomes.
CASES = [
    ("k > tʃ / _ V[front]", "k i = tʃ i", "k u = k u", "k a k = k a k", "k æ = tʃ æ"),
    ("k->tʃ/_V[front]", "k i k u = tʃ i k u"),
    ("*k → *tʃ / ___ *i", "k i = tʃ i"),
    ("12. Palatalisation: k => tʃ / _ i ; a remark", "k i = tʃ i"),
    ("a > e # a remark", "k a = k e"),
    ("k : g / V _ V ¶ k : x elsewhere", "k a k a = x a g a"),
    ("{p, t, k} > {b, d, g} / V _ V", "p a t a k a p = p a d a g a p"),
    ("p, t, k > b, d, g", "p a t k = b a d g"),
    ("{p t k} > {b d g}", "p a t k = b a d g"),
    ("{a, e} > {e, i}", "a e = e i"),
    ("a > e ¶ e > i", "a e = i i"),
    ("{p, t} > ʔ", "p a t = ʔ a ʔ"),
    ("{nt, mp, h} > {d, b, ∅}", "a n t a m p a h = a d a b a"),
    ("{k, kw} > {tʃ, k}", "k w i k i = k i tʃ i"),
    ("{k, g} i > {tʃ, dʒ} e", "k i g i g a = tʃ e dʒ e g a"),
    ("(h) w > f", "h w a w = f a f"),
    ("{ts j, (k) {s, z} w} > ʃ", "ts j a t s j a k z w a s w = ʃ a ʃ a ʃ a ʃ"),
    ("kt > tʃ", "n o k t e = n o tʃ e"),
    ("k t > tʃ", "n o k t e = n o tʃ e"),
    ("ɛ > je", "t ɛ r = t j e r"),
    ("aʊ > o", "p aʊ k = p o k", "p a ʊ k = p o k"),
    ("a ʊ > o", "p aʊ k = p aʊ k", "p a ʊ k = p o k"),
    ("sounds: aʊ ¶ aʊ > o", "p aʊ k = p o k", "p a ʊ k = p a ʊ k"),
    ("o > aʊ", "p o = p a ʊ"),
    ("sounds: aʊ ¶ o > waʊ", "p o = p w aʊ"),
    ('o > "aʊ"', "p o = p aʊ"),
    ("ts > s", "a ts a t s a = a s a s a"),
    ("t s > s", "a ts a t s a = a ts a s a"),
    ("a: > o: ¶ ts > s", "aː t͡s = oː s"),
    ("r₂ > z", "r a r₂ = r a z"),
    ("R > g", "R a r = g a r"),
    ('"C" > ts ¶ "?" > "#1"', "C a t ? = ts a t #1"),
    ("m > ∅ / _ #", "m a m = m a"),
    ("m > 0 / _#", "m a m _ m a m = m a _ m a"),
    ("h > / # _", "h a h = a h"),
    ("s > z / _ # V", "a s _ a s = a z _ a s"),
    ("0 > e / # _ sC", "s t a = e s t a", "s a = s a"),
    ("∅ > ə / C _ C", "p t k = p ə t ə k", "p + t = p ə + t"),
    ("∅ > ʔ / _ V", "a ¹ i ² = ʔ a ¹ ʔ i ²"),
    ("∅ > ʔ / _ #", "m a ¹ = m a ʔ ¹"),
    ("k > g / V _ V except _ i", "a k a k i = a g a k i"),
    ("k > g unless # _, _ #", "k a k a k = k a g a k"),
    ("k > g / V _ // _ i", "a k a k i = a g a k i"),
    ("k > g / V _ / _ i", "a k a k i = a g a k i"),
    ("k > g / _ i, n _", "k i n k a k = g i n g a k"),
    ("k > g / _ i or n _", "k i n k a k = g i n g a k"),
    ("k > g / _ or, and _", "k o r a n d k a k = g o r a n d g a k"),
    ("a > e / n _ and i C₀ _", "i n a n a = i n e n a"),
    ("a > e / _ (C) i", "a i a t i a t t i = e i e t i a t t i"),
    ("a > e / _ C₀ i", "a i a t t i a = e i e t t i a"),
    ("a > e / _ C0 i", "a t t i = e t t i"),
    ("a > e / _ C*i", "a t t i = e t t i"),
    ("a > e / _ nt* i", "a n t t i a n i a i = e n t t i e n i a i"),
    ("a > e / # (C V C V)* C _", "t a t a t a t a = t e t a t e t a"),
    ("a > e / _ {#, n t}", "a n t a n a = e n t a n e"),
    ("r > l / _ … r", "r a t a r = l a t a r", "r a _ r = r a _ r"),
    ("r > l / r ... _", "r a t a r = r a t a l"),
    ("a > e / _ X #", "a t a t = a t e t"),
    ("C r > r C", "a p r a = a r p a"),
    ("C₁ C₂ > C₂ C₁ / V _ V", "a s k a = a k s a"),
    ("C1 V1 r > C1 r V1", "b a r t = b r a t"),
    ("C > C C / V _ j", "a t j a = a t t j a"),
    ("C > C[long] / _ j", "a tʃ j a = a tʃː j a"),
    ("C1 C1 > C1", "a t t a k t = a t a k t"),
    ("C₁C₁ > C₁[long]", "a t t a k t = a tː a k t"),
    ("C1 > ∅ / _ C1", "a t t a k t = a t a k t"),
    ("k > C1 / _ C1", "o k t o k a = o t t o k a"),
    ("∅ > V1 / V1 C _ #", "t u k = t u k u", "t i k = t i k i"),
    ("n > [αplace] / _ C[αplace]", "n p a n k a n t a n h = m p a ŋ k a n t a n h"),
    ("C[stop] > [@voicing] / _ C[stop @voicing]", "a k d a b t = a g d a p t"),
    ("V > [αbackness] / V[αbackness] C₀ _ (left to right)", "y t u t o = y t y t ø"),
    ("a > e / e C _", "e t a t a = e t e t a"),
    ("a > e / e C _ left to right", "e t a t a = e t e t e"),
    ("C > 0 / _ # (right to left)", "a r t s = a"),
    ("∅ > a / a _ (left to right)", "a a = a a a a"),
    ("C[stop] > [voiced] / V _ V", "a p a t a kʷ a ʔ a = a b a d a gʷ a ʔ a"),
    ("C[voiced stop] > [fricative]", "b d g = β ð ɣ"),
    ("[+stop, -voice] > [+aspirated]", "p b kː = pʰ b kʰː"),
    ("[obstruent] > [-voiced] / _ #", "a z _ a dʒ _ a m = a s _ a tʃ _ a m"),
    ("C[nasal] > [voiceless]", "m = m̥"),
    ("n > [labial]", "n = m"),
    ("C[stop] > [nasal] / _ C[nasal]", "a p n a k m = a m n a ŋ m"),
    ("V[long] > [short]", "aː t õː = a t õ"),
    ("Vː > V", "aː t õː = a t õ"),
    ("V: > V / _ C:", "aː tː aː t = a tː aː t"),
    ("C > Cʲ / _ i ¶ Cʲ > C / _ i #", "t i t i = tʲ i t i"),
    ("V n > Ṽ ¶ Ṽ > Ṽː / # _", "a n t o n = ãː t õ"),
    ("C1C1 > C1ː", "t t = tː"),
    ("stress: last ¶ t > d / _ ˈV", "t a t a = t a d a"),
    ("V > [-long]", "aː = a"),
    ("V C[nasal] > V[nasalized]", "p a n = p ã"),
    ("V > [+nasal] / _ n", "o n = õ n"),
    ("V[mid] > [high] / _ #", "e t e _ o = e t i _ u"),
    ("V[back rounded] > [front] / _ C₀ i", "u t i oː i = y t i øː i"),
    ("V[high] > [glide] / _ V", "i a u a = j a w a"),
    ("s > z / [voiced] _ [voiced]", "a s m a s t = a z m a s t"),
    ("k > tʃ ¶ C[affricate] > [voiced] ¶ a > e / C[voiced] _", "k a = dʒ e"),
    ("N = m, n ¶ Stop = p t k ¶ Stop > ∅ / N_", "a n t a t = a n a t"),
    ("V=aeiou ¶ P = ptk ¶ P > {bdg} / V_V", "a p a k ə = a b a k ə"),
    ("P = p t k ¶ B = b d g ¶ P > B / V_V", "a p a k a = a b a g a"),
    ("N = C[nasal] ¶ VN > V[long] / _s", "a n s a n = aː s a n"),
    ("F = {V[front], j} ¶ k > s / _ F[-high]", "k e k i = s e k i"),
    ("k > g / V _ V", "a + k + a = a + g + a"),
    ("k > g / _ +", "a k + a k = a g + a k"),
    ("k t > tʃ ¶ + > ∅", "a k + t a = a tʃ a"),
    ("n > ∅ / _ #", "a n ⁵⁵ = a ⁵⁵"),
    ("55 > 35 / n _", "a n ⁵⁵ a ⁵⁵ = a n ³⁵ a ⁵⁵"),
    ("b > p / _ … ⁵⁵]σ", "b a ²¹ b a n ⁵⁵ = b a ²¹ p a n ⁵⁵"),
    ("¹ > ² / σ[C[voiced] … _", "b i a ¹ p a n ¹ a ¹ = b i a ² p a n ¹ a ¹"),
    ("a > e / σ[t … _", "t a a = t e a"),
    ("T[high] > ¹ / _ C₀ V C₀ T[high]", "a ⁵ t a ⁵ = a ¹ t a ⁵"),
    ("s > h / _ .", "a s t a s a s = a h t a s a h"),
    ("s > h / _ ]σ", "a s t a s a s = a h t a s a h"),
    ("t > d / $ _", "a t r a t k a = a d r a t k a"),
    ("l[coda] > w", "l a l t a l a = l a w t a l a"),
    ("V[free] > [long]", "a t a n t a tː a t r a = aː t a n t a tː aː t r aː"),
    ("a[last-syllable] > e ¶ a[first-syllable] > o", "t a t a t a n = t o t a t e n"),
    ("stress: first ¶ a[unstressed] > ə", "t a t a _ t a = t a t ə _ t a"),
    ("stress: second ¶ ˈa > o", "a t a t a = a t o t a", "a = o"),
    ("stress: final ¶ a[stressed] > o", "a t a t a = a t a t o"),
    ("stress: penult ¶ a[pretonic] > e ¶ a[posttonic] > i", "a t a t a = e t a t i"),
    ("stress: antepenultimate ¶ a[stressed] > o", "a t a t a t a = a t o t a t a"),
    (
        "stress: latin ¶ a[stressed] > o",
        "a t a t a = o t a t a",
        "a t a n t a = a t o n t a",
        "a t aː t a = a t aː t a",
    ),
    ("stress: latin ¶ ɛ[stressed] > je ¶ i > ∅ ¶ e[stressed] > é", "t ɛ p i d a = t j é p d a"),
    ("stress: penultimate ¶ i > j / _ V ¶ a[stressed] > o", "a t i a = a t j o"),
    ("a > e ¶ e[stressed] > i", "t ˈa t a ˌa = t ˈi t e ˌe"),
    ("stress: none", "t ˈa = t a"),
    ("V > [unstressed] ¶ V > [stressed] / _ #", "t ˈa t a = t a t ˈa"),
]


@pytest.mark.parametrize("case", CASES, ids=[case[0] for case in CASES])
def test_a_rule_does_what_it_says_and_prints_as_it_reads(case):
    rules = etymon.parse_rules(case[0].replace(" ¶ ", "\n"))
    words, wanted = zip(*(pair.split(" = ") for pair in case[1:]), strict=True)
    assert derived(rules, *words) == list(wanted)
    assert [derived(rules, word)[0] for word in words] == list(wanted), "other words of the data change the meaning"
    assert etymon.parse_rules(str(rules)) == rules == pickle.loads(pickle.dumps(rules))


MISTAKES = [
    ("k tʃ", 5, "expected >"),
    ("k > tʃ before i", 8, "no part of the notation"),
    ("k >", 4, "nothing follows"),
    ("> k", 1, "nothing stands before"),
    ("k > g > x", 7, "second arrow"),
    ("k > g / V V", 12, "expected _"),
    ("k > g _ V", 7, "/ before the environment"),
    ("k > g / _ V _", 13, "second _"),
    ("{p, t > b", 7, "close the { of column 1"),
    ("{p, , t} > b", 5, "missing"),
    ("{p, t, k} > {b, d}", 13, "no list as long"),
    ("k > g / _ V[frnt]", 11, "'front'"),
    ("k > g / _ V[front", 12, "close the features"),
    ("k > g / _ Front", 11, "no class 'Front'"),
    ("k > g / _ Velar", 11, "no class 'Velar'"),
    ("k > g / _ N", 11, "no class or sound 'N'"),
    ("k > g / _ a # before a", 13, "comment"),
    ("m # > ∅", 3, "environment"),
    ("V\u0304 > V", 2, "write a feature"),
    ("m- > ∅", 2, "edge of a word"),
    ("C* > ∅", 1, "repeat"),
    ("k > C", 5, "not clear"),
    ("C C > C", 7, "number the classes"),
    ("k > C1", 5, "stands for nothing"),
    ("a > [heavy]", 5, "cannot be set"),
    ("(k) > g", 1, "optional"),
    ("0 > 0", 1, "nothing into nothing"),
    ("k > g / _ (((((a)))))", 15, "too deep"),
    ("k > g / _ (((a b)* c)* d)*", 11, "too deep"),
    ("n = m, n", 1, "cannot name a class"),
    ("stress: third", 9, "penultimate"),
    ("format: 2", 9, "upgrade"),
]


@pytest.mark.parametrize(("line", "column", "words"), MISTAKES)
def test_a_mistake_gets_its_line_and_column(line, column, words):
    with pytest.raises(etymon.InputError) as error:
        derived(etymon.parse_rules(f"# A remark\n\n{line}\na > e", "my.txt"), "k a b c d")
    assert str(error.value).startswith(f"my.txt:3: column {column}: ")
    assert words in str(error.value)


def test_the_users_own_features_make_classes_and_changes():
    own = {"i": {"ATR": "+"}, "ɪ": {"ATR": "-"}, "u": {"ATR": "+"}, "ʊ": {"ATR": "-"}, "Q": {"ipa": "q"}}
    assert derived("k > x / _ V[ATR=+]", "k i k ɪ", features=own) == ["x i k ɪ"]
    assert derived("V[-ATR] > [+ATR] / _ C₀ [+ATR]", "ʊ t i ɪ", features=own) == ["u t i ɪ"]
    assert derived("V > [αATR] / V[αATR] C _", "ɪ t u", features=own) == ["ɪ t ʊ"]
    assert derived("C[uvular] > k", "Q a", features=own) == ["k a"]


def test_a_change_of_features_is_spelled_as_the_data_spells_it():
    assert derived("a > [long]", "a t ā", transcription="upa") == ["ā t ā"]
    found = etymon.derive("C[stop] > [voiced]", wordlist_of("ʔ a t"), "Old")
    assert found.notes == ("line 1 leaves ʔ alone: no such sound has the new features",)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("\n".join(["X > X X"] * 30), "longer than 100"),
        ("X1 X2 X3 X4 X5 X6 > ∅ / _ X1 X2 X3 X4 X5 X6", "too many cases"),
        ("A = a, b\n" + "A = A A, A A, A A, A A\n" * 30, "too deep"),
        ("A = " + "a, " * 600 + "b\n" + "A = " + "A, " * 600 + "b\n", "too many cases"),
        ("a > " + "b " * 21, "over 20 sounds"),
        ("a > e / _ " + "a " * 2000, "too long"),
    ],
    ids=range(6),
)
def test_what_would_grow_without_bound_is_refused(rules, words):
    with pytest.raises(etymon.InputError, match=words):
        derived(rules, "a b c d e f g h i j k l")
