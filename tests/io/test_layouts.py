"""Tables as linguists keep them by hand, and what the writers state beside a table."""

import json
from pathlib import Path

import pytest
import xlsxwriter

import etymon
from etymon.io.layout.stated import stated_layout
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


def rows(text):
    return [line.split(";") for line in text.split("|")]


def judged(wordlist):
    return [" ".join([form.text, *(one.set for one in form.sets)]) + form.doubt for form in wordlist.forms]


@pytest.mark.parametrize(
    "text",
    [
        "Gloss;Chinese;Tibetan;Burmese|three;san55;gsum;sum|eye;jɛn214;mig;mjak|fire;xuo214;me;mi",
        "Gloss;Chinese;Tibetan;Burmese|three;sān;gsum;sum|eye;mù;mig;myak|fire;huǒ;me;mi",
        "Gloss;English;Turkish;Navajo|hand;hænd;el;laʔ|water;wɔːtə;su;to|fish;fɪʃ;balɯk;ɬoːʔ",
        "Gloss;English;German;Dutch|hand;hand;hand;hand|water;water;wasser;water|fish;fish;fisch;vis",
        "Gloss;French;Spanish;Italian|hand;main;mano;mano|water;eau;agua;acqua|night;nuit;noche;notte",
        "Gloss;Aa;Bb;Cc|I;a;a;o|you;i;e;i|he;u;o;u|water;e;e;i",
        "Gloss;Aa;Bb;Cc|fish;kala;kala;hal|water;a;a;o|hand;käsi;käsi;kez|go;i;i;e|eye;sil;sil;sem",
        "Gloss;Aa;Bb;Cc|fish;pa1;pa1;pla1|water;nam4;nam4;nam4|hand;mɯ2;mɯ2;mɯ2|dog;ma1;ma1;ma1",
        "Gloss;Aa;Bb;Cc|fish;pa 1;pa 1;pla 1|water;nam 4;nam 4;nam 4|hand;mɯ 2;mɯ 2;mɯ 2",
        "Gloss;Aa;Bb;Cc|word;sana;sõna;szó|number;luku;arv;szám|language;kieli;keel;nyelv|source;lähde;allik;forrás",
        "Gloss;Aa;Bb;Cc|fish;pa A;pa A;pla A|water;nam C;nam C;nam C|father;pɔ B;po B;pɔ B",
        "Gloss;Aa;Bb;Cc|eat;a kai;a kai;a ai|go;a hano;a fano;a ano|see;a kite;a ite;a kite",
        "ID;Maori;Tahitian;Samoan|1;mai;tau;sau|2;ika;iʔa;iʔa",
        "ID;Etymon;Italian;Spanish|1;noctem;notte;noche|2;lactem;latte;leche",
    ],
)
def test_guesses_hold_back(text):
    header, *body = rows(text)
    wordlist = etymon.read([header, *body])
    assert wordlist.languages == tuple(header[1:])
    assert [form.text for form in wordlist.forms] == [cell for row in body for cell in row[1:]]
    assert wordlist.layout.classes == "none"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("fish;kala;kalo;hal|water;vesi;vezi;viz|hand;käsi;käzi;kez", "no header"),
        (
            "Fin;fish;kala|Fin;water;vesi|Fin;eye;silm|Hun;fish;hal|Hun;water;viz|Hun;eye;sem|Mar;fish;kol|Mar;eye;sin",
            "no header",
        ),
        ("Gloss;Aa;Bb;Cc|hand;a;a;b|eye;a;a;a|dog;a;b;a|ear;a;b;c", "classes, not words"),
        ("Language;hand_1;hand_2;eye_1|Aa;1;0;1|Bb;1;0;0|Cc;0;1;1", "classes, not words"),
        ("COGID;TOKENS;LANGUAGES|1;k a l a;3|2;v e s i;2", "count languages"),
        ("Gloss;Aa;Bb|hand;hand-1;hand-2|eye;eye-1;eye-1|dog;dog-1;dog-2", "not words"),
        ("Gloss;Aa;Bb|fish;鱼;魚|water;水;水", "no words in phonetic letters"),
        ("Gloss;Maori;Tahitian;Samoan|;mai;tau;sau|fish;ika;iʔa;iʔa", "--skip-line 2"),
        ("Gloss;Aa;Bb|fish;kala;hal|water;vesi;viz|Gloss;Cc;Dd|fish;kol;kul|hand;kid;kat|ear;pal;pel", "2 blocks"),
        (";Aa;Bb|fish;kala;hal|water;vesi;viz|;Cc;Dd|dog;kol;kul|hand;kid;kat", "another block"),
        ("Language;Form;Cognacy|fish;;|Fin;kala;1|Hun;hal;1|water;;|Fin;vesi;1|Hun;viz;1", "as headings"),
        ("Language;Form;Cognacy|A;kala;1|B;hol;1|A;vesi;1|B;tuz;1|A;puu;1|B;fa;2|A;lumi;1|B;jeg;1", "NAME=concept"),
    ],
)
def test_what_is_no_wordlist_is_refused_with_its_cause(text, cause):
    with pytest.raises(etymon.InputError, match=cause):
        etymon.read(rows(text))


def test_symbols_that_the_user_describes_are_letters():
    table = rows("COGID;A;B|1;ta;☃")
    assert etymon.read(table).languages == ("A",)
    assert etymon.read(table, features={"☃": {"type": "vowel"}}).languages == ("A", "B")
    assert etymon.read(table, profiles={"B": etymon.phonetics.Profile({"☃": "a"})}).languages == ("A", "B")


def test_class_cells():
    table = "Gloss;A;A cog;B;B cog;C;C cog|dog;koira, koiro, peni;1, 2;koer;1;pine;2|fish;kala;1?;kalo;(1);hal;1 & 2"
    assert judged(etymon.read(rows(table + "|eye;silm;-1;sem, sam;a;ʃin;?"))) == [
        *("koira dog:1", "koiro dog:1", "peni dog:2", "koer dog:1", "pine dog:2"),
        *("kala fish:1?", "kalo fish:1?", "hal fish:1 fish:2", "silm", "sem eye:a", "sam eye:a", "ʃin"),
    ]
    assert judged(etymon.read(rows("Gloss;A;B;Cognate?|fish;kala;hal;yes|dog;koira;kutya;no|tree;puu;fa;yes"))) == [
        *("kala 1", "hal 1", "koira", "kutya", "puu 3", "fa 3")
    ]


@pytest.mark.parametrize(
    ("cell", "sets"),
    [
        ("1;2", "1 2"),
        ("A/B", "A B"),
        ("1 or 2", "1 2"),
        ("arm-1, hand-2", "arm-1 hand-2"),
        ("n/a", ""),
        ("2.0", "2"),
        ("\uff11\uff0c\uff12", "1 2"),
    ],
)
def test_cognate_ids_of_a_row(cell, sets):
    form = etymon.read([["DOCULECT", "IPA", "COGNACY"], ["A", "kala", cell]]).forms[0]
    assert [one.set for one in form.sets] == sets.split()


def test_loans_doubt_and_families():
    wordlist = etymon.read(
        rows(
            "DOCULECT;FAMILY;CONCEPT;IPA;COGID;LOAN;DOUBT|A;One;fish;kala;1;Russian;certain|B;One;fish;hal;(3);;none"
            "|C;Two;fish;kol;3;true;|D;;fish;kul;3;inherited;yes"
        )
    )
    assert judged(wordlist) == ["kala", "hal 3?", "kol", "kul 3?"]
    assert [(form.loan, form.donor) for form in wordlist.forms] == [
        (True, "Russian"),
        (False, ""),
        (True, ""),
        (False, ""),
    ]
    assert wordlist.families == {"A": "One", "B": "One", "C": "Two"}


def test_partial_cognates_that_are_unfinished():
    head = "DOCULECT;CONCEPT;TOKENS;COGID;COGIDS|A;moon;l a ⁵⁵ m o ²¹;1;"
    assert judged(etymon.read(rows(head + "5 6|B;moon;l o;1;|C;moon;l u;1;0"))) == ["l a ⁵⁵ m o ²¹ 1", "l o 1", "l u 1"]
    wordlist = etymon.read(rows(head + "5 6|B;moon;l o + m u;1;5|C;moon;l u;1;5"))
    assert [form.sets for form in wordlist.forms] == [(("5", 0, 3), ("6", 3, 6)), (), (("5", 0, 2),)]
    assert [note.line for note in wordlist.notes if note.essential] == [3]


def test_ids_with_a_number_sign_are_no_comments(read):
    assert judged(read("# a remark\nID,A,B\n#1,kala,hal\n#2,vesi,viz\n")) == ["kala #1", "hal #1", "vesi #2", "viz #2"]
    assert judged(read("ID,A,B\n1,kala,hal\n#2,vesi,viz\n3,puu,\n4,ma,\n")) == ["kala 1", "hal 1", "puu 3", "ma 4"]


def test_merged_cells_hold_for_their_rows(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "in.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.merge_range(1, 1, 1, 4, "A title")
        for k, row in enumerate(rows("DOCULECT;IPA;CONCEPT;COGID|A;kala|B;hal|A;käsi;hand;2|B;kez;hand")):
            sheet.write_row(k + 2, 1, row)
        sheet.merge_range(3, 3, 4, 3, "fish")
        sheet.merge_range(3, 4, 4, 4, 1)
    wordlist = etymon.read(tmp_path / "in.xlsx")
    assert (judged(wordlist), wordlist.forms[1].concept) == (["kala 1", "hal 1", "käsi 2", "kez"], "fish")


def test_a_sheet_for_each_language(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "in.xlsx") as book:
        for k, row in enumerate(rows("Collector;J. Doe|Year;1998")):
            (book.get_worksheet_by_name("About") or book.add_worksheet("About")).write_row(k, 0, row)
        for language, own in zip(LANGUAGES, zip(*WORDS, strict=True), strict=True):
            sheet = book.add_worksheet(language)
            for k, row in enumerate([("Gloss", "IPA"), *zip(MEANINGS, own, strict=True)]):
                sheet.write_row(k, 0, row)
    wordlist = etymon.read(tmp_path / "in.xlsx")
    assert (wordlist.languages, len(wordlist.forms), wordlist.forms[-1].concept) == (LANGUAGES, 12, "horn")
    assert etymon.read(tmp_path / "in.xlsx", sheet="Estonian").languages == ("Estonian",)


def test_files_are_joined_by_language_and_concept(run, tmp_path):
    head = "ID,DOCULECT,CONCEPT,IPA,COGID,NOTE\n"
    texts = {
        "first": head + "1,Finnish,fish,kala,1,old\n2,Finnish,water,vesi,2,\n",
        "same": head + "1,Estonian,Fish,kala,1,\n2,Estonian,water,vesi,2,\n3,FINNISH,water,vesi,2,\n",
        "apart": head + "1,Mari,water,vyd,1,\n2,Mari,fish,kol,2,\n",
        "Komi": "Gloss,Form\nwater,va\nfish,tʃeri\n",
    }
    paths = [tmp_path / f"{name}.csv" for name in texts]
    for path, text in zip(paths, texts.values(), strict=True):
        path.write_text(text, "utf-8")
    wordlist = etymon.read(paths)
    assert judged(wordlist) == ["kala 1", "vesi 2", "kala 1", "vesi 2", "vyd apart:1", "kol apart:2", "va", "tʃeri"]
    assert wordlist.languages == ("Finnish", "Estonian", "Mari", "Komi")
    assert ({form.concept for form in wordlist.forms}, len({form.id for form in wordlist.forms})) == (
        {"fish", "water"},
        8,
    )
    assert etymon.read(paths, drop_languages=["Mari"]).languages == ("Finnish", "Estonian", "Komi")
    run("convert", *paths, "-o", tmp_path / "all.tsv")
    again = etymon.read(tmp_path / "all.tsv")
    assert [form[:5] for form in again.forms] == [form[:5] for form in wordlist.forms] and "old" in again.forms[0].cells
    assert "first.csv + " in run("laws", paths[0], "Finnish", "Estonian", "--add", paths[1]).stderr
    assert "input" in run("convert", *paths, "-o", paths[2], status=2).stderr


def test_the_printed_layout_can_be_edited_and_given_back(run, tmp_path):
    data, layout = tmp_path / "in.csv", tmp_path / "layout.toml"
    data.write_text("A title\nMeaning,Finnish,Estonian,Hungarian\n" + BODY, "utf-8")
    shown = run("check", data).stdout
    printed = shown[shown.index("header = 2") : shown.index("The first words")]
    layout.write_text(printed.replace('"Estonian" = "words"', '"Estonian" = "skip"'), "utf-8")
    found = json.loads(run("check", data, "--layout", layout, "--column", "4=words of Magyar", "--json").stdout)
    assert (found["languages"], found["layout"]["columns"]["Estonian"]) == (["Finnish", "Magyar"], "skip")
    for text, message in (
        ("rows = 'both'", "choose from"),
        ("header = ", "no layout"),
        ("[columns]\nX = 'skip'", "no column"),
    ):
        layout.write_text(text)
        assert message in run("check", data, "--layout", layout, status=2).stderr


def test_the_first_format_of_a_layout_file_is_read_and_printed_as_it_was():
    fixture = Path(__file__).parents[1] / "fixtures/layout-1.toml"
    rows = [["A title", "", "", ""], ["Sense", "Suomi", "Estonian", "Hungarian"]]
    rows += [[meaning, *row] for meaning, row in zip(MEANINGS, WORDS, strict=True)]
    words = etymon.read(rows, layout=fixture)
    assert [(form.language, form.concept, form.text) for form in words.forms[2:4]] == [
        ("Finnish", "blood", "veri"),
        ("Hungarian", "blood", "ver"),
    ]
    assert len(words.forms) == 6 and words.has_cognates
    assert f"{stated_layout(fixture, {})}\n" == fixture.read_text("utf-8")


def test_check_groups_its_notes(run, tmp_path):
    body = "".join(f"{k}\tkala (form {k})\tkal (old, p. {k})\n" for k in range(500))
    (tmp_path / "in.tsv").write_text("ID\tAa\tBb\n" + body)
    assert "and 997 more of this kind" in run("check", tmp_path / "in.tsv").stdout
    assert run("check", tmp_path / "in.tsv", "--all").stdout.count("set aside") == 1000
