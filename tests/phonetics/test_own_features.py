import json

import pytest

import etymon


def test_a_wordlist_describes_sounds_by_the_users_features():
    own = {"§": {"ipa": "x", "place": "uvular"}, "a": {"backness": "back", "harmony": "dark"}}
    wordlist = etymon.read([["North", "South"], ["§ a", "k i"]], features=own)
    assert wordlist.describe("§").description == "voiceless uvular fricative"
    assert [sound.text for sound in wordlist.phonetics if sound.backness == "back"] == ["a"]
    rows = {row["sound"]: row for row in wordlist.feature_table().rows()}
    assert (rows["§"]["place"], rows["a"]["harmony"], rows["i"]["harmony"]) == ("uvular", "dark", "unspecified")


def test_commands_take_a_table_of_features(run, tmp_path):
    (words := tmp_path / "words.tsv").write_text("North\tSouth\nЖ a\tk i\n", "utf-8")
    (features := tmp_path / "features.tsv").write_text("Sound\tIPA\nЖ\tx\n", "utf-8")
    without, given = (
        json.loads(run("check", words, "--json", *more).stdout) for more in ([], ["--features", features])
    )
    assert len(given["notes"]) == len(without["notes"]) - 1
    assert "would replace an input" in run("convert", words, "--features", features, "-o", features, status=2).stderr


def test_similarity_follows_the_users_features():
    def best(word, features):
        wordlist = etymon.read([["North", "South"], [word, "k a l"]], features=features)
        return etymon.lookalikes(wordlist, "North", "South", method="aline").rows()[0]["score"]

    assert best("§ a l", {"§": {"ipa": "x"}}) == best("x a l", None) > best("§ a l", None)


@pytest.mark.parametrize(("kind", "row"), [("vowel", "- ☃"), ("consonant", "☃ -")])
def test_the_users_type_of_a_sound_reaches_the_aligner(kind, row):
    words = etymon.read(
        [["COGID", "A", "B"], ["1", "t a", "☃"], ["2", "m i l u", "m i l u"]], features={"☃": {"type": kind}}
    )
    assert " ".join(etymon.align(words).sets[0].rows[1]) == row
