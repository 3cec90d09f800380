"""The phonetics of sounds, their feature tables, and orthography profiles."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from etymon.errors import InputError
from etymon.io.features import read_features
from etymon.phonetics import NOT_APPLICABLE, SOUND_CLASSES, TYPES, Profile, describe, feature_table
from etymon.phonetics.chart import chart


@pytest.mark.parametrize(
    ("sound", "description"),
    [
        ("ɡ", "voiced velar stop"),
        ("t̪ʰ", "aspirated voiceless dental stop"),
        ("t͡ʃʼ", "ejective voiceless post-alveolar affricate"),
        ("k'", "ejective voiceless velar stop"),
        ("tɬ", "voiceless alveolar lateral affricate"),
        ("ᵐb", "pre-nasalized voiced bilabial stop"),
        ("ndz", "pre-nasalized voiced alveolar affricate"),
        ("k͡p", "voiceless labio-velar stop"),
        ("pp", "long voiceless bilabial stop"),
        ("ç", "voiceless palatal fricative"),
        ("β̞", "voiced bilabial approximant"),
        ("n̥", "devoiced voiceless alveolar nasal"),
        ("ks", "cluster from voiceless velar stop to voiceless alveolar sibilant"),
        ("R", "voiced alveolar trill"),
        ("ˈãː", "long nasalized stressed unrounded open front vowel"),
        ("o̞", "rounded mid back vowel"),
        ("ā", "mid-tone unrounded open front vowel"),
        ("ü", "centralized rounded close back vowel"),
        ("a.i", "diphthong from unrounded open front vowel to unrounded close front vowel"),
        ("²¹⁴", "dipping tone mid-low to low to mid-high"),
        ("˥˩", "falling tone high to low"),
        ("+", "boundary"),
        ("☃", "unknown sound"),
        ("о", "unknown sound"),  # Cyrillic
    ],
)
def test_ipa_descriptions(sound, description):
    assert describe(sound).description == description


@pytest.mark.parametrize(
    "pair",
    [
        "ü y",
        "ö ø",
        "ā ɑː",
        "ǟ æː",
        "ī̮ ɯː",
        "č tʃ",
        "ć tɕ",
        "c ts",
        "ʒ́ dʑ",
        "lʹ ʎ",
        "ŕ rʲ",
        "t' tʲ",
        "δ ð",
        "ᴅ d̥",
        "ˀ ʔ",
    ],
)
def test_upa_letters_have_the_features_of_their_ipa(pair):
    upa, ipa = pair.split()
    assert describe(upa, "upa").description == describe(ipa, "ipa").description != "unknown sound"


@pytest.mark.parametrize("transcription", ["ipa", "upa"])
def test_every_respelling_is_understood(transcription):
    for letter, spellings in chart(transcription).letters.items():
        for marks, _ in spellings:
            sound = describe(letter + marks, transcription)
            assert sound.type in ("consonant", "vowel") and not sound.unread and not sound.parts, sound


def test_classes_bases_and_sonority():
    assert {describe(s).sound_class for s in ["tʃ", "ts", "dʑ", "c"]} == {"affricate"}
    assert [describe(s).base for s in ["kʰ", "č", "aːi", "i̯a"]] == ["k", "tʃ", "a", "a"]
    assert sorted("atnijsl", key=lambda s: describe(s).sonority) == list("tsnljia")


def test_the_thesis_example_p_is_a_plain_voiceless_bilabial_plosive():
    table = feature_table(["p", "ǟ"], "upa", schema="thesis")
    assert [len(values) for values in table.values[1:]] == [8, 6, 2, 4, 4, 3, 2, 5]
    assert [[value for value in row.values() if value] for row in table.rows()] == [
        ["p", "consonant", "plosive", "bilabial", "voiceless", "plain"],
        ["ǟ", "vowel", "low", "front", "unrounded", "long"],
    ]


def test_the_full_schema_parts_common_sounds():
    sounds = [
        "p",
        "pʰ",
        "b",
        "ᵐb",
        "t",
        "t̪",
        "ts",
        "tʃ",
        "tɕ",
        "s",
        "ʃ",
        "ɬ",
        "l",
        "lʲ",
        "n",
        "nː",
        "i",
        "ɪ",
        "e",
        "ɛ",
        "æ",
        "a",
        "aː",
        "ã",
        "á",
        "ˈa",
        "ai",
        "au",
        "ə",
        "ɑ",
        "o",
        "ɔ",
        "u",
        "y",
        "⁵⁵",
        "³⁵",
        "³¹",
        "+",
        "☃",
    ]
    assert len(set(map(tuple, feature_table(sounds).matrix.tolist()))) == len(sounds)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(
        st.text("ptkʔsɬhnwjǃaiuəçVİ'ʰⁿːˈ⁵¹.+☃\u0361\u0301\u032f\u031e", max_size=4) | st.text(max_size=2), max_size=8
    ),
    st.sampled_from(["ipa", "upa"]),
    st.sampled_from(["full", "thesis"]),
)
def test_any_text_has_features_and_the_type_decides_which(sounds, transcription, schema):
    table = feature_table(sounds, transcription, schema=schema)
    for shown in (table, table.compact()):
        assert shown.values[0] == TYPES
        applying = {(row[0], tuple(k != NOT_APPLICABLE for k in row)) for row in shown.matrix.tolist()}
        assert len(applying) == len({kind for kind, _ in applying})
    for sound in sounds:
        assert describe(sound, transcription).sound_class in SOUND_CLASSES
        assert describe(sound, transcription).description


def test_compact_keeps_what_parts_sounds():
    table = feature_table(["p", "t", "a"]).compact()
    assert (table.names, table.values[1]) == (("type", "place"), ("bilabial", "alveolar"))
    assert table.matrix.tolist() == [[0, 0], [0, 1], [1, -1]]


def test_custom_features_read_override_and_add():
    custom = {"☃": {"ipa": "ħ"}, "a": {"backness": "central", "harmony": "back"}, "♪": {"type": "tone"}}
    snow, a, i, note = feature_table(["☃", "a", "i", "♪"], custom=custom).rows()
    assert (snow["place"], snow["harmony"]) == ("pharyngeal", None)
    assert (a["backness"], a["harmony"], i["harmony"]) == ("central", "back", "unspecified")
    assert (note["type"], note["pitch"]) == ("tone", "unspecified")


def test_a_profile_takes_the_longest_grapheme_and_refuses_unlisted_letters():
    profile = Profile({"s": "ʃ", "sz": "s", "z": "z", "gy": "ɟ", "á": "aː", "x": "k s", "h": "h", "h$": "NULL"})
    assert profile.segment("Sza\u0301z gyáx-shh") == ("s", "aː", "z", "_", "ɟ", "aː", "k", "s", "+", "ʃ", "h")
    with pytest.raises(InputError, match=r"'g' \(U\+0067\), found in 'ság'"):
        profile.segment("ság")


def test_custom_features_are_read_from_a_file(tmp_path):
    (tmp_path / "own.csv").write_text("SOUND,IPA,Harmony\nH,ħ,\na,,back\n", "utf-8")
    assert read_features(tmp_path / "own.csv") == {"H": {"ipa": "ħ"}, "a": {"harmony": "back"}}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "expected a header with the column Sound"),
        ("sound\tx\tX\n", ":1: expected a header"),
        ("sound\tx\na\t1\t2\n", ":2: the row has more cells"),
        ("sound\tx\n\t1\n", ":2: the row has no sound"),
        ("sound\tx\ng\t1\nɡ\t2\n", ":3: the sound 'g' is listed twice"),
        ("sound\ttype\na\tliquid\n", ":2: there is no type 'liquid'"),
        ("sound\tipa\na\t☃\n", ":2: '☃' is not a sound"),
    ],
)
def test_a_bad_table_is_refused_by_line(tmp_path, text, message):
    (tmp_path / "own.tsv").write_text(text, "utf-8")
    with pytest.raises(InputError, match=message):
        read_features(tmp_path / "own.tsv")
