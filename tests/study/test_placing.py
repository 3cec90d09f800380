import random

import pytest

import etymon
from etymon.study.placing import unjudged_words

LANGUAGES = "ABCDEF"


def table(blank):
    """Forty concepts in which A to D are cognate, and E and F have words of their own. `blank` empties a COGID."""
    rng, rows = random.Random(0), [["ID", "DOCULECT", "CONCEPT", "TOKENS", "COGID"]]
    for concept in range(40):
        words = [" ".join(rng.choice(sounds) for sounds in ("ptksmnlr", "aeiou") * 3) for _ in range(3)]
        for language, k in zip(LANGUAGES, (0, 0, 0, 0, 1, 2), strict=True):
            number = "" if blank(concept, language) else str(3 * concept + k + 1)
            rows.append([str(len(rows)), language, f"c{concept}", words[k], number])
    return rows


def late(concept, language):
    return concept >= 10


def added(concept, language):
    return language == "D"


def scattered(concept, language):
    return (concept + LANGUAGES.index(language)) % 2 == 0


def lone(concept, language):
    return language in "EF"


def loans(concept, language):
    return language == "B" and concept % 3 == 0


def never(concept, language):
    return False


@pytest.mark.parametrize(
    ("blank", "placed"),
    [
        (late, late),
        (added, added),
        (scattered, scattered),
        (loans, never),
        (lambda *cell: loans(*cell) or cell[0] == 7, lambda concept, _: concept == 7),
        (lambda c, language: lone(c, language) and c > 0, never),
        (lambda c, language: c >= 30 or (lone(c, language) and c > 0), lambda concept, _: concept >= 30),
    ],
)
def test_words_not_yet_judged_are_told_from_words_left_alone(blank, placed):
    words = etymon.read(table(blank))
    assert unjudged_words(words) == [form for form in words.forms if placed(int(form.concept[1:]), form.language)]


def test_two_languages_with_numbers_for_cognates_only_are_taken_as_judged():
    rows = [row for row in table(lambda concept, _: concept % 2) if row[1] in ("DOCULECT", "A", "B")]
    assert unjudged_words(etymon.read(rows)) == []


def test_analyze_keeps_the_judged_sets_places_the_rest_and_says_so(run, tmp_path):
    rows = table(lambda *cell: late(*cell) or cell == (0, "B"))
    rows[5][4] = "1"  # against all appearances
    (path := tmp_path / "half.tsv").write_text("\n".join(map("\t".join, rows)))
    said = run("analyze", path, "-o", tmp_path / "out", "--resamples", 0).stderr
    assert "59 judged words were kept, and 180 words without a judgement were placed" in said
    assert "which are not used: 1 of 240" in said
    for name in ("cognates.tsv", "alignments.tsv"):
        forms = etymon.read(tmp_path / "out" / name).forms
        sets = [form.sets[0].set if form.sets else "" for form in forms]
        assert sets[:60] == [row[4] for row in rows[1:61]] and not any(form.loan for form in forms)
        assert all(len(set(sets[k : k + 4])) == 1 and sets[k] for k in range(60, 240, 6))
    assert "not used: 181 of 240" in run("analyze", path, "-o", tmp_path / "out", "--no-place", "--resamples", 0).stderr
    assert all(form.sets for form in etymon.Study(etymon.read(path), place=True).wordlist.forms)
