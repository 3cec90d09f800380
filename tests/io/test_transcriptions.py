"""Languages that differ in their transcription, that are only spelled, or whose names are mistyped."""

from dataclasses import replace

import pytest

import etymon
from etymon.phonetics import describe
from etymon.phonetics.description import upa_in_ipa
from family_helpers import read_rows

UPA = ["šäp", "čīra", "ńälmä", "ci̮ka", "üks", "ʒeδa", "tsar"]
IPA = ["ʃæp", "tʃiːrɑ", "ɲælmæ", "tsɯkɑ", "yks", "dzeðɑ", "ʒuːc"]
SOUNDS = ["ʃ æ p", "tʃ iː r ɑ", "ɲ æ l m æ", "ts ɯ k ɑ", "y k s", "dz e ð ɑ"]


def table(**languages):
    return [["COGID", *languages], *([k, *row] for k, row in enumerate(zip(*languages.values(), strict=True), 1))]


def sounds(wordlist, language):
    return [" ".join(form.segments) for form in wordlist.forms if form.language == language]


def essential(wordlist):
    return "\n".join(note.text for note in wordlist.notes if note.essential)


@pytest.mark.parametrize("more", [{"C": UPA, "D": UPA}, {"C": IPA, "D": IPA}])
@pytest.mark.parametrize("format", ["lingpy", "wide", "cldf"])
def test_languages_in_the_upa_are_respelled_beside_the_ipa(more, format, tmp_path):
    words = etymon.read(table(A=UPA, B=IPA, **more))
    assert words.transcription == "ipa" and "read as UPA, and respelled" in essential(words)
    assert (sounds(words, "A"), sounds(words, "B")) == ([*SOUNDS, "t s ɑ r"], [*SOUNDS, "ʒ uː c"])
    assert words.forms[0].text == "šäp"
    etymon.write_wordlist(words, path := tmp_path / ("out" if format == "cldf" else "out.tsv"), format=format)
    assert etymon.read(path).rows()[0]["segments"] == "ʃ æ p"
    assert sounds(etymon.read(path), "B") == sounds(words, "B")


def test_files_that_differ_in_their_transcription_are_joined_likewise(tmp_path):
    for name, words in {"A": UPA, "B": IPA, "C": ["sap", "tira", "nalma", "cika", "uks", "deda", "sar"]}.items():
        (tmp_path / f"{name}.csv").write_text(
            "Gloss,Form\n" + "".join(map("c{},{}\n".format, range(7), words)), "utf-8"
        )
    words = etymon.read([tmp_path / "A.csv", tmp_path / "B.csv"])
    assert sounds(words, "A")[:6] == sounds(words, "B")[:6] == SOUNDS and words.transcription == "ipa"
    words = etymon.read([tmp_path / "A.csv", tmp_path / "C.csv"])
    assert words.transcription == "upa" and sounds(words, "A")[0] == "š ä p"


def test_a_stated_transcription_holds_for_all_languages_and_is_written_down(tmp_path):
    words = etymon.read(table(A=UPA, B=IPA, C=IPA), transcription="ipa")
    assert sounds(words, "A")[0] == "š ä p" and not essential(words)
    etymon.write_wordlist(words, tmp_path / "out.tsv")
    assert etymon.read(tmp_path / "out.tsv").rows() == words.rows()


def test_a_second_table_is_respelled_as_the_data_was(run, tmp_path):
    for name, rows in {
        "data": table(A=UPA[:6], B=IPA[:6], C=IPA[:6]),
        "asked": table(A=["čäp"], B=["?"], C=["-"]),
    }.items():
        (tmp_path / f"{name}.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in rows), "utf-8")
    data = tmp_path / "data.csv"
    assert "(tʃ æ p)" in run("predict", data, "--queries", tmp_path / "asked.csv", "--explain").stdout
    run("convert", data, "-o", tmp_path / "converted.tsv")
    for found in (data, tmp_path / "converted.tsv"):
        run("evaluate", "words", data, found, "-o", tmp_path / "scores.tsv")
        assert {row["exact"] for row in read_rows(tmp_path / "scores.tsv")} == {"1"}


def test_a_respelled_a_is_that_of_the_other_languages():
    words = etymon.read(table(A=UPA, B=[word.replace("ɑ", "a") for word in IPA]))
    assert sounds(words, "A")[1] == "tʃ iː r a"


def test_a_reconstruction_keeps_its_letters_and_they_their_values():
    words = etymon.read(table(Proto=UPA, B=IPA, C=IPA))
    assert sounds(words, "Proto")[0] == "š ä p"
    assert [words.describe(sound).description for sound in "äī"] == [describe(s).description for s in ("æ", "iː")]


def test_fixed_alignments_outlast_the_respelling(tmp_path):
    rows = [["ID", "DOCULECT", "TOKENS", "COGID", "ALIGNMENT", "FIXED"]]
    for language, words in {"A": ["š ä p", "ü k s", "ń ä l"], "B": ["ʃ æ p", "ø k s", "ɲ æ l"]}.items():
        rows += [[len(rows) + k, language, word, k + 1, f"{word} -", 1] for k, word in enumerate(words)]
    alignments = etymon.align(etymon.read(rows))
    assert alignments.sets[0].fixed == (True, True) and alignments.sets[0].rows[0][:3] == ("ʃ", "æ", "p")
    etymon.write_alignments(alignments, tmp_path / "out.tsv")
    assert "š/ʃ ä/æ p -" in (tmp_path / "out.tsv").read_text("utf-8")


def test_tones_and_stray_letters_are_no_upa():
    tones, stray = ["mā", "tī", "kū", "pē", "sō", "nā", "lī"], ["šap", *IPA[1:]]
    words = etymon.read(table(A=tones, B=IPA, C=stray, D=IPA))
    assert (sounds(words, "A")[0], sounds(words, "C")[0], essential(words)) == ("m ā", "š a p", "")


@pytest.mark.parametrize("sound", ["a", "ā", "á", "ǖ", "č́", "ʒ́", "χ", "t'", "ɢ", "e̮", "ŕ", "ʰt", "K", "+", "§"])
def test_a_respelled_sound_is_the_same_sound(sound):
    assert replace(describe(upa_in_ipa(sound), "ipa"), text=sound) == describe(sound, "upa")


SPELLED = {
    "English": "fish three night tongue water hand thick",
    "German": "Fisch drei Nacht Zunge Wasser Hand dick",
    "Hungarian": "hal három éjszaka nyelv víz kéz szem",
    "Latin": "piscis aqua cor canis manus oculus crassus",
}
TRANSCRIBED = {
    "Plain": "kala kolme tuuli kieli vesi kakka tsika",
    "Aspirating": "kha khut tukh akhi pat mik sam",
    "Clustering": "ʃengə angʊr ɪngo pathɪ tʃi mɑ nɔ",
    "Proto": "*shap *thik *angi *mat *kal *sun *tir",
}


def test_a_spelling_is_recognised_and_named_with_its_cause():
    rows = [["DOCULECT", "CONCEPT", "FORM"]]
    for name, text in (SPELLED | TRANSCRIBED).items():
        rows += [[name, f"c{k}", word] for k, word in enumerate(text.split())]
    words = etymon.read(rows)
    assert words.spelled == tuple(SPELLED) and len(words.forms) == 56
    assert "such letters as th, ck, gh show a spelling, as in English 'three'" in essential(words)
    assert sounds(words, "English")[0] == "f i s h"
    assert not etymon.read(rows, transcription="ipa").spelled
    assert "English" not in etymon.read(rows, profiles={"English": etymon.phonetics.Profile(LETTERS)}).spelled


LETTERS = {letter: letter for letter in "abcdefghiknorstuw"} | {"sh": "ʃ"}


def test_a_refusal_names_all_the_letters_that_a_profile_lacks():
    with pytest.raises(etymon.InputError, match=r"does not list 'm'.*add a row for each of l, m, y$"):
        etymon.read(
            table(A=["fisha", "Milko", "daya"], B=["fiza", "miko", "daza"]),
            profiles={"A": etymon.phonetics.Profile(LETTERS)},
        )


def test_a_command_warns_of_a_spelling_once(run, tmp_path):
    etymon.write_wordlist(replace(etymon.read_example(), spelled=("Mari",)), tmp_path / "words.tsv")
    assert run("distances", tmp_path / "words.tsv").stderr.lower().count("only a spelling") == 1


def test_the_umlauts_of_a_spelling_do_not_make_the_file_upa():
    words = etymon.read(table(A=["schön", "Mädchen", "früh", "fünf", "Nächte"], B=["ʒiː", "cʰa", "ʃo", "ma", "ti"]))
    assert (words.transcription, words.spelled, sounds(words, "A")[0]) == ("ipa", ("A",), "s c h ö n")


def named(*names):
    rows = [[name, f"c{k}", "kala"] for name, concepts in names for k in concepts]
    return etymon.read([["DOCULECT", "CONCEPT", "IPA"], *rows])


def test_a_stray_stop_makes_no_second_language():
    words = named(("Finnish.", [0]), ("Finnish", range(1, 12)), ("Komi", range(12)))
    assert words.languages == ("Finnish", "Komi") and "'Finnish.' is read as 'Finnish'" in essential(words)


def test_names_that_may_be_one_are_pointed_out():
    words = named(("Finnish.", range(12)), ("Finnish", range(12)), ("Finish", [12]), ("Komi", [0]))
    assert len(words.languages) == 4 and "'Finnish.' and 'Finnish' are read as two" in essential(words)
    assert "'Finish' is read as a language of its own; if it is 'Finnish'" in essential(words)
    assert "Komi" not in essential(words)
