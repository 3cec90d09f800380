"""Marks whose meaning depends on the other words of a language: each guess fires, and each holds back."""

import pytest
import segments
from hypothesis import given
from hypothesis import strategies as st

import etymon
from etymon import InputError
from etymon.io.profiles import read_profile
from etymon.phonetics import Profile, describe

PLAIN = ["kala", "vesi", "lumi", "puno", "tuli"]


def read(cells, column="IPA", **options):
    rows = [[k, "Tavori", f"c{k}", cell, k] for k, cell in enumerate(cells, 1)]
    return etymon.read([["ID", "DOCULECT", "CONCEPT", column, "COGID"], *rows], **options)


def words(cells, *arguments, **options):
    return [" ".join(form.segments) + " (?)" * bool(form.doubt) for form in read(cells, *arguments, **options).forms]


def says(wordlist, text):
    return any(text in note.text for note in wordlist.notes if note.essential)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["ma?a", "?api", "batu?", "kalo ?"], ["m a ʔ a", "ʔ a p i", "b a t u ʔ", "k a l o (?)"]),
        (["?api", "batu?", "?anak", "dara?"], ["ʔ a p i", "b a t u ʔ", "ʔ a n a k", "d a r a ʔ"]),
        (["ta?u (old?)", "? kalo", "kuri (?)"], ["t a ʔ u", "k a l o (?)", "k u r i (?)"]),
        (["m a ? a", "? a p i", "b a t u ?"], ["m a ʔ a", "ʔ a p i", "b a t u ʔ"]),
        (["k?iri", "t?a", "ts?u", "?ija", "ʔami"], ["k ʔ i r i", "t ʔ a", "ts ʔ u", "ʔ i j a", "ʔ a m i"]),
        # Doubt: beside a consonant, in a language that has ʔ, apart from the word, rare, or with an index.
        (["?kala", "vesi?", "?ala", "lum?"], ["k a l a (?)", "v e s i (?)", "a l a (?)", "l u m (?)"]),
        (["?api", "batu?", "?anak", "maʔa"], ["a p i (?)", "b a t u (?)", "a n a k (?)", "m a ʔ a"]),
        (["? api", "batu ?", "? anak"], ["a p i (?)", "b a t u (?)", "a n a k (?)"]),
        (["? a p i", "b a t u ?"], ["a p i (?)", "b a t u (?)"]),
        (["kala?", "vesi", "lumi"], ["k a l a (?)", "v e s i", "l u m i"]),
        (["kala ?a", "kalo?a"], ["k a l a (?)", "k a l o (?)"]),
        (["hoki (what?is it)", "batu?", "lumi"], ["h o k i", "b a t u (?)", "l u m i"]),
    ],
)
def test_question_marks(cells, expected):
    assert words(cells) == expected


def test_unclear_question_marks_are_refused_until_the_option_settles_them():
    cells = ["batu?", "dara?", "mata?", *PLAIN]
    with pytest.raises(InputError, match=r":2: .*--question-marks glottal or"):
        read(cells)
    assert words(cells, question_marks="glottal")[0] == "b a t u ʔ"
    assert words(cells, question_marks="doubt")[0] == "b a t u (?)"


def test_a_lone_question_mark_stays_an_unknown_word():
    wordlist = etymon.read([["COGID", "Tavori", "Mirelu"], [1, "ma?a", "maha"], [2, "?", "kuri"]])
    assert wordlist.unknown == (("2", "Tavori"),)


@pytest.mark.parametrize(
    ("cell", "others", "expected"),
    [
        ("ka 'ala'", ["'ike", "lau"], "k a _ ' a l a '"),
        ("kala 'fish'", ["'ike", "lau"], "k a l a"),
        ("kala 'area'", ["'ike", "lau"] * 40, "k a l a"),
        ("'bita", ["ka'lama", "'suno"], "b ˈi t a"),
        ("'bita", PLAIN, "'b i t a"),
        ("t'ika", ["k'ala", "p'uno"], "t' i k a"),
        ("ta'a", PLAIN, "t a ' a"),
        ("*ph2ter", ["*h1ekwos"], "p h₂ t e r"),
        ("pah2ma", ["ki1", "lu3"], "p a h 2 m a"),
        ("mah2", ["lah1"], "m a h 2"),
        ("ma=ta", PLAIN, "m a + t a"),
        ("ta~takbo", PLAIN, "t a + t a k b o"),
        ("anak~anak", PLAIN, "a n a k + a n a k"),
        ("<in>abut", PLAIN, "i n + a b u t"),
        ("s<um>u~sulat", PLAIN, "s + u m + u + s u l a t"),
        ("<kala>", PLAIN, "k a l a"),
        ("kala <cala>", PLAIN, "k a l a"),
        ("pu³³/1", PLAIN, "p u ³³"),
        ("ly³/²ma⁵/A1", PLAIN, "l y ³ m a ⁵"),
        ("kʰə/a²¹pɛ⁵³", PLAIN, "kʰ ə ²¹ p ɛ ⁵³"),
        ("moᴴ/ᴸ", PLAIN, "m oᴴ"),
        ("ti₄₂po₁", PLAIN, "t i ₄₂ p o ₁"),
        ("t₁ama", PLAIN, "t₁ a m a"),
        ("*ph₂ter", ["*h₁es"], "p h₂ t e r"),
        ("h a l", PLAIN, "h a l"),
        ("tʃ ai + m a", PLAIN, "tʃ ai + m a"),
        ("i a", PLAIN, "i _ a"),
        ("v domu", PLAIN, "v _ d o m u"),
    ],
)
def test_a_cell_is_one_word(cell, others, expected):
    found = words([cell, *others])
    assert (found[0], len(found)) == (expected, 1 + len(others))


@pytest.mark.parametrize(
    "cell", ["kal~kala", "kot~kud", "ta ~ takbo", "pu³³/po⁵³", "ma/mo", "ma/mo⁵⁵", "fir/fer2", "kala || kalo"]
)
def test_a_cell_is_two_words(cell):
    assert len(words([cell, *PLAIN])) == 2 + len(PLAIN)


def test_a_gloss_that_could_be_a_word_is_pointed_out():
    assert says(read(["ka 'ala'", *PLAIN]), "read as a gloss")
    assert not says(read(["kala 'fish'", *PLAIN]), "read as a gloss")


@pytest.mark.parametrize("cell", ["#", "[Form not found]", "[No equivalent]", "(missing)", "NA"])
def test_no_word(cell):
    assert len(words([cell, *PLAIN])) == len(PLAIN)


def test_na_among_capitals_is_a_word_unless_it_is_common():
    capitals = [word.upper() for word in PLAIN]
    assert words(["NA", *capitals])[0] == "n a"
    assert len(words(["NA"] * 4 + capitals)) == len(capitals)


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("hal", "h a l"),
        ("tʃa⁵⁵", "tʃ a ⁵⁵"),
        ("kala maja", "k a l a _ m a j a"),
        ("ai", "ai"),
        ("tʃ", "tʃ"),
        ("aŋ", "aŋ"),
        ("a.k", "a.k"),
        ("w a.N/ŋ", "w a.ŋ"),
        ("w A/a.N/ŋ", "w a.ŋ"),
        ("w ai/a.i", "w a.i"),
    ],
)
def test_a_word_among_segmented_ones(cell, expected):
    assert words([cell, "k a l a", "t aŋ", "v e s i"], "TOKENS")[0] == expected


def test_the_option_overrides_the_spaces_of_a_cell():
    assert words(["hal", "k a l a"], segmented=True)[0] == "hal"
    assert words(["h a l", "kala"], segmented=False)[0] == "h _ a _ l"


@pytest.mark.parametrize(
    ("cells", "options", "first"),
    [
        (["Atman", "Siras", "Rta", "agni", "nadi"], {}, "A t m a n"),
        (["Sip", "TiN", "Dis", "Ent"], {}, "S i p"),
        (["Kala", "Vesi", "Lumi"], {}, "k a l a"),
        (["Kala", "Vesi", "Puu", "lumi", "tuli"], {}, "k a l a"),
        (["Kala", "Vesi", "Lumi"], {"capitals": "keep"}, "K a l a"),
        (["Atman", "agni"], {"capitals": "lower"}, "a t m a n"),
        (["*Kala", "*Vesi", "*Lumi"], {}, "K a l a"),
    ],
)
def test_capitals(cells, options, first):
    assert words(cells, **options)[0] == first


def test_an_asterisk_stays_in_the_text_and_is_no_sound():
    forms = read(["*kala", "? *vesi", "lumi"]).forms + read(["*k a l a", "* v e"], "TOKENS").forms
    assert [form.text[0] for form in forms] == [*"**l**"]
    assert [form.segments[0] for form in forms] == [*"kvlkv"]


def test_subscript_digits_alone_are_a_tone():
    assert [describe(sound).type for sound in ("₄₂", "h₂")] == ["tone", "consonant"]


def test_punctuation_that_a_profile_gives_a_sound_is_a_letter():
    sampa = Profile({"{": "æ", "?": "ʔ", "a~": "ã", "~": "NULL", "k": "k", "t": "t", "a": "a"})
    assert words(["k{t", "?at", "? kat", "ka ~ ta"], profile=sampa) == ["k æ t", "ʔ a t", "k a t (?)", "k a", "t a"]


@pytest.mark.parametrize(
    ("rows", "word", "expected", "note"),
    [
        ("^-\tNULL\n^h\th\nht\tʰt\n", "-hta", "ʰt a", ""),
        ("", "-hta-", "h t a", ""),
        ("t\td\n", "ta", "t a", "repeated"),
        (".\t\n", "ta.ta", "t a t a", "silent"),
        ("\u00ad\tNULL\n", "ta\u00adta", "t a t a", ""),
        ('""""\tʔ\n#\tx\n', 'ta"a#', "t a ʔ a x", ""),
        ('"\tʔ\n', 'ta"a', "t a ʔ a", ""),
    ],
)
def test_profiles_as_people_write_them(tmp_path, rows, word, expected, note):
    (path := tmp_path / "p.tsv").write_text("Grapheme\tIPA\nh\th\nt\tt\na\ta\n" + rows)
    wordlist = read([word], profile=path)
    assert " ".join(wordlist.forms[0].segments) == expected
    assert not note or says(wordlist, note)


@given(
    st.lists(st.tuples(st.from_regex(r"\A\^?[abc]{1,3}\$?\Z"), st.sampled_from(["x", "y z", "NULL", ""])), max_size=8),
    st.text("abc", min_size=1, max_size=8),
)
def test_a_profile_splits_words_as_the_segments_library_does(tmp_path_factory, rows, word):
    rows = [*rows, ("^", "NULL"), ("$", "NULL"), *zip("abc", "abc", strict=True)]
    path = tmp_path_factory.mktemp("profile") / "p.tsv"
    path.write_text("".join(f"{grapheme}\t{sounds}\n" for grapheme, sounds in [("Grapheme", "IPA"), *rows]))
    assert list(read_profile(path).segment(word)) == segments.Tokenizer(path)(f"^{word}$", column="IPA").split()


@pytest.mark.parametrize(
    "text",
    [
        "Grapheme,IPA\nts,ʦ\nt,t\ns,s\n",
        "My graphemes\n\nIPA;Grapheme\nʦ;ts\nt;t\n",
        "Grapheme\tIPA\n ts \tʦ\nt\tt\ns\ts\n",
    ],
)
def test_a_profile_as_a_spreadsheet_saves_it(tmp_path, text):
    (tmp_path / "p.csv").write_text(text, "utf-8-sig")
    assert read_profile(tmp_path / "p.csv").segment("tst") == ("ʦ", "t")


def test_starling_has_glottal_stops_too(tmp_path):
    fields = '<field name="TAV">ma?a, batu? "eye?"</field><field name="MIR">kal? "eye"</field>'
    (tmp_path / "s.xml").write_text(f'<root><data><record id="1">{fields}</record></data></root>')
    found = [("".join(form.segments), bool(form.doubt)) for form in etymon.read(tmp_path / "s.xml").forms]
    assert found == [("maʔa", False), ("batuʔ", False), ("kal", True)]


def test_a_question_mark_among_tokens_is_a_glottal_stop():
    assert words(["? a p i", "m a ? a", "?", "k a x/?"], "TOKENS") == ["ʔ a p i", "m a ʔ a", "k a ?"]
