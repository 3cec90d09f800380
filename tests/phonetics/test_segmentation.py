"""Splitting words into sounds, and telling IPA from UPA."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from etymon.errors import InputError
from etymon.phonetics import detect_transcription, normalize, segment
from etymon.phonetics.segmentation import segment_in_full


@pytest.mark.parametrize(
    ("text", "sounds"),
    [
        ("t͡ʃaːkʰ", "t͡ʃ aː kʰ"),
        ("tʃʰaŋ⁵⁵tsa˧˥", "tʃʰ a ŋ ⁵⁵ ts a ˧˥"),
        ("kaᵐba", "k a ᵐb a"),
        ("ⁿdʒadⁿ", "ⁿdʒ a dⁿ"),
        ("k͡pat̪͡s̪", "k͡p a t̪͡s̪"),
        ("aʰtakʰla", "a ʰt a kʰ l a"),
        ("ˀdaˀ", "ˀd aˀ"),
        ("ˈstra.ˌta", "s t r ˈa t ˌa"),
        ("ˈpst", "ˈp s t"),
        ("-kun-ul ta-", "k u n + u l _ t a"),
        ("ɡo\u200bra", "g o r a"),
        ("ta'š", "t a' š"),
        ("ma55", "m a 55"),
        ("a☃b", "a ☃ b"),
    ],
)
def test_ipa(text, sounds):
    assert segment(text, "ipa") == tuple(sounds.split())


@pytest.mark.parametrize(
    ("text", "sounds"),
    [("ši̮l", "š i̮ l"), ("lạ̄m", "l ạ̄ m"), ("metsä", "m e t s ä"), ("potʹeˀ", "p o tʹ e ˀ"), ("aʒ́", "a ʒ́")],
)
def test_upa_in_either_normal_form(text, sounds):
    for form in ("NFC", "NFD"):
        assert segment(unicodedata.normalize(form, text), "upa") == tuple(normalize(sounds).split())


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("atsʃɡⁿʰˀː'⁵☃ˈ.- \u0361\u0301\u032e\u200d", max_size=12), st.sampled_from(["ipa", "upa"]))
def test_nothing_but_breaks_and_stress_is_lost_or_moved(text, transcription):
    def letters(text):
        return [c for c in unicodedata.normalize("NFD", text) if c not in "ˈ.- +_"]

    sounds = segment(text, transcription)
    assert letters("".join(sounds)) == letters(normalize(text))
    assert all(sound and sound == normalize(sound) and not set(sound) & set("- ") for sound in sounds)


@settings(max_examples=400)
@given(st.text("atdsʃʒšᴅδʲʰːʼʹ\u0301\u032a\u034f", max_size=6), st.sampled_from(["ipa", "upa"]))
def test_the_quick_path_agrees_with_the_full_rules(text, transcription):
    assert list(segment(text, transcription)) == segment_in_full(normalize(text), transcription)
    assert "\u034f" not in normalize(text)


def test_an_unknown_transcription_is_refused():
    with pytest.raises(InputError, match="sampa"):
        segment("kala", "sampa")


def test_detection_goes_by_the_commoner_signs():
    assert detect_transcription(["käsi", "ši̮l", "aː"])[:2] == (
        "upa",
        "3 signs of UPA (š ä i̮) against 1 sign of IPA (ː)",
    )
    assert detect_transcription(["ʃäː"]).transcription == "ipa"
    assert detect_transcription([unicodedata.normalize("NFD", "tǖ")]).transcription == "upa"
    assert detect_transcription(["kala"]).transcription == "ipa"
