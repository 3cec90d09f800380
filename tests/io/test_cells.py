"""The syntax of the cells of wide tables and of StarLing fields."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from etymon.io.wordlists.cells import parse_cell
from etymon.io.wordlists.starling_fields import parse_field


@pytest.mark.parametrize(
    ("cell", "entries"),
    [
        ("–", []),
        ("?", [("", "?")]),
        ("?ala, kala?", [("ala", "?"), ("kala", "?")]),
        ("?a kala; kalo ?b2", [("kala", "?a"), ("kalo", "?b2")]),
        ("kala?a", [("kala", "?a")]),
        ("?a", [("a", "?")]),
        ("kala (?), kalo", [("kala", "?"), ("kalo", "")]),
        ("?*kala- (old (very), rare)", [("kala-", "?")]),
        ("[kala], /kalo/", [("kala", ""), ("kalo", "")]),
        ("kala 'fish, cod', kalo “fry”", [("kala", ""), ("kalo", "")]),
        ("'ala', ta'a", [("'ala'", ""), ("ta'a", "")]),
        ("dial. kala etc.", [("kala", "")]),
        ("kala < kalo", [("kala", "")]),
        ("kala\nkalo", [("kala", ""), ("kalo", "")]),
    ],
)
def test_cells(cell, entries):
    assert [(entry.text, entry.doubt) for entry in parse_cell(cell)] == entries


def test_segmented_cells_keep_slash_tokens_and_apostrophes():
    entries = parse_cell("?a k á/a / k 'a t' ~ a ?", segmented=True)
    assert [(entry.text, entry.doubt) for entry in entries] == [("k á/a", "?a"), ("k 'a t'", ""), ("a", "?")]


def test_an_open_bracket_is_reported():
    (entry,) = parse_cell("kala (old, kalo")
    assert entry.text == "kala"
    assert "(old, kalo" in entry.warning


@pytest.mark.parametrize(
    ("field", "reflexes"),
    [
        ('aa, bb (E), cc (M) "x"', [("aa", "E", "x", ""), ("bb", "E", "x", ""), ("cc", "M", "x", "")]),
        ('aa "x", bb (J) "y"', [("aa", "", "x", ""), ("bb", "J", "y", "")]),
        ('aa (E) bb (M) "x" ?', [("aa", "E", "x", "?a"), ("bb", "M", "x", "?a")]),
        ('aa (?) "x", ? bb "y?"', [("aa", "", "x", "?"), ("bb", "", "y?", "?")]),
        ('aa "x" (?), bb', [("aa", "", "x", "?"), ("bb", "", "", "")]),
        ("(dial.) su(l)a 1, 2; 'hen'", [("sua", "", "", "")]),
        (r"(S) \Iaa\i-|bb|", [("aa-", "S", "", "")]),
    ],
)
def test_starling_fields(field, reflexes):
    found = parse_field(field, iter(["?a"]))
    assert [(one.text, one.tag, one.gloss, one.doubt) for one in found if one.text] == reflexes


def test_a_starling_phrase_that_may_be_a_remark_is_named():
    found = parse_field("kala, old form, kalo (E)", iter(["?a"]))
    assert [one.text for one in found if one.warning] == ["old form"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*"ŋa ,;~/?*-()[]{}<>.|\n1", "(E)", "(?)", "?a", "gen."]), max_size=12).map("".join))
def test_no_letter_is_lost_and_no_bracket_is_a_sound(text):
    field = parse_field(text.replace("\n", " "), iter(["?a"]))
    for entries in (parse_cell(text), parse_cell(text, segmented=True), field):
        assert "".join(entry.text + "".join(entry.remarks) for entry in entries).count("ŋ") == text.count("ŋ")
    assert not set("()[]{}|") & set("".join(reflex.text for reflex in field))
