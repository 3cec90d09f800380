"""Tables as linguists keep them by hand, and what the writers state beside a table."""

import pytest

import etymon
from etymon.io.wordlists.starling_fields import parse_field
from etymon.phonetics import describe, segment

WORDS = [["kala", "kala", "hal"], ["vesi", "vesi", "viz"], ["veri", "veri", "ver"], ["sarvi", "sarv", "sarv"]]
MEANINGS = ["fish", "water", "blood", "horn"]
LANGUAGES = ("Finnish", "Estonian", "Hungarian")
BODY = "".join(f"{meaning},{','.join(row)}\n" for meaning, row in zip(MEANINGS, WORDS, strict=True))


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "in.csv").write_text(text, "utf-8")
        return etymon.read(tmp_path / "in.csv", **options)

    return read


def words(wordlist):
    return ["".join(form.segments) for form in wordlist.forms]


def assert_plain(wordlist):
    assert wordlist.languages == LANGUAGES
    assert words(wordlist) == [word for row in WORDS for word in row]
    assert [form.concept for form in wordlist.forms[::3]] == MEANINGS


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("Notes on Finnish", ["old", "", "", "rare"]),
        ("Gloss (Spanish)", ["pez", "agua", "sangre", "cuerno"]),
        ("Semantic field", ["animals", "nature", "body", "body"]),
        ("Done", ["yes", "no", "yes", "yes"]),
        ("Thoughts", ["this one is regular", "", "ask about the vowel", ""]),
        ("Where", ["Smith 1976", "UEW 570", "p. 12", ""]),
        ("English", MEANINGS),
    ],
)
def test_other_columns_are_not_languages(name, cells):
    table = [["Meaning", name, *LANGUAGES], *([a, b, *c] for a, b, c in zip(MEANINGS, cells, WORDS, strict=True))]
    wordlist = etymon.read(table)
    assert_plain(wordlist)
    assert name in wordlist.layout.summary()[0].partition("not read")[2]
    assert etymon.read(table, keep_languages=[name, "Finnish"]).languages == (name, "Finnish")


@pytest.mark.parametrize(
    "text",
    [
        "English,Finnish,Estonian,Hungarian\n" + BODY,
        "A title,,,\n,Finnic,,Ugric\nMeaning,Finnish,Estonian,Hungarian\n" + BODY,
        "Meaning,Finnish,Estonian,Hungarian\n,fin,est,hun\n" + BODY + "Total,4,4,4\n",
        "Meaning,Finnic,,Ugric\n,Finnish,Estonian,Hungarian\n" + BODY,
        "Meaning,Finnish,Estonian,Hungarian\n,Finnic,Finnic,Ugric\n" + BODY,
        "Meaning,Finnish IPA,Estonian (IPA),Hungarian_form\n" + BODY,
    ],
)
def test_headers(read, text):
    assert_plain(read(text))


@pytest.mark.parametrize("corner", ["Language", ""])
def test_languages_in_rows(corner):
    assert_plain(etymon.read([[corner, *MEANINGS], *map(list, zip(LANGUAGES, *WORDS, strict=True))]))


def test_languages_in_rows_beside_numbers_and_an_empty_column():
    rows = [[k, name, "", *(row[k].upper() for row in WORDS)] for k, name in enumerate(LANGUAGES)]
    assert_plain(etymon.read([["ID", "Language", "", *MEANINGS], *rows]))


@pytest.mark.parametrize(
    "rows",
    [
        "English,German,Dutch\nhand,Hand,hand\nwater,Wasser,water\nfish,Fisch,vis\ntwo,zwei,twee",
        "English,Latin,Greek\nfather,pater,pater\nmother,mater,meter\nthree,tres,treis\nnew,novus,neos\n"
        "night,nox,nuks\nmouse,mus,mus\nfoot,pes,pous\nstar,stella,aster\nname,nomen,onoma\nsix,sex,heks",
    ],
)
def test_english_among_its_relatives_is_a_language(read, rows):
    assert read(rows).languages[0] == "English"


def test_two_header_rows_with_spellings_and_cognate_classes(read):
    wordlist = read(
        "Meaning,Finnish,,,Hungarian,,\n,Form,IPA,Cog,Form,IPA,Cog\nfish,kala,kɑlɑ,1,hal,hɒl,1\n"
        "dog,koira,koirɑ ~ peni,1 3,kutya,kucɒ,2\n"
    )
    assert (wordlist.languages, words(wordlist)) == (("Finnish", "Hungarian"), ["kɑlɑ", "hɒl", "koirɑ", "peni", "kucɒ"])
    assert [form.sets[0].set for form in wordlist.forms] == ["fish:1", "fish:1", "dog:1", "dog:3", "dog:2"]


def test_numbers_without_a_header(read):
    classes = read("Gloss,A,,B,\nfish,afu,1,api,1\nwater,ja,1,ili,2\n")
    assert [form.sets[0].set for form in classes.forms] == ["fish:1", "fish:1", "water:1", "water:2"]
    assert read("Gloss,A,B,\nfish,afu,api,12\nwater,ja,ili,13\n").languages == ("A", "B")


def test_a_column_of_spellings_with_transcriptions(read):
    assert words(read("A,B\nsee [siː],kala [old]\nship /ʃɪp/,vesi\n")) == ["siː", "kala", "ʃɪp", "vesi"]


def test_capitals_are_spelling_unless_they_are_symbols(read):
    wordlist = read("A,B,Proto-A\nKala,KVla,Kala\nMata,mVta,Nata\nInu,Snu,Vnu\n")
    assert words(wordlist) == ["kala", "KVla", "Kala", "mata", "mVta", "Nata", "inu", "Snu", "Vnu"]


@pytest.mark.parametrize(
    ("cell", "found"),
    [
        ("kaksi or kaks", ["kaksi", "kaks"]),
        ("no data", []),
        ("ｋａｌａ", ["kala"]),
        ("†viisi", ["viisi"]),
        ("<viis>", ["viis"]),
        ("kolm, -e", ["kolm"]),
        ("-ssa, -ssä", ["ssa", "ssä"]),
    ],
)
def test_cells(cell, found):
    assert words(etymon.read([["A", "B"], ["kala", cell]]))[1:] == found


def test_the_okina_is_a_sound_unless_it_follows_a_consonant():
    assert [segment(word) for word in ("ʻiʻa", "tʻa")] == [("ʻ", "i", "ʻ", "a"), ("tʻ", "a")]
    assert describe("ʻ").place == "glottal"


def test_a_long_table_with_english_meanings(read):
    wordlist = read("Language,English,Orthography,Phonetic\nA,fish,kala,[kɑlɑ]\nA,dog,kutya,[kucɒ]\n")
    assert ([form.concept for form in wordlist.forms], words(wordlist)) == (["fish", "dog"], ["kɑlɑ", "kucɒ"])


def test_prose_in_a_starling_field_is_a_remark():
    found = parse_field("tolga, ana tili; perhaps borrowed from Russian", iter("a"))
    assert [reflex.text for reflex in found] == ["tolga", "ana tili", ""]
    assert "perhaps borrowed from Russian" in found[-1].warning


@pytest.mark.parametrize(
    ("format", "name"),
    [("cldf", "out"), *((format, f"out.{kind}") for format in ("lingpy", "wide") for kind in ("tsv", "csv", "xlsx"))],
)
def test_what_has_no_cell_reads_back(tmp_path, format, name):
    table = [["ID", "Empty, 'Old'", "A", "B"], ["1", "", "", "kala"], ["2", "", "vesi", "?"]]
    wordlist = etymon.read(table, transcription="upa")
    etymon.write_wordlist(wordlist, tmp_path / name, format=format)
    again = etymon.read(tmp_path / name)
    assert (again.transcription, again.languages, again.unknown) == ("upa", wordlist.languages, (("2", "B"),))
    assert etymon.read(tmp_path / name, transcription="ipa").transcription == "ipa"


def test_grouped_sounds_are_not_taken_for_prose():
    assert etymon.read([["A", "B", "C"], ["m a k", "m a k", "m a a.i a.i"]]).languages == ("A", "B", "C")
