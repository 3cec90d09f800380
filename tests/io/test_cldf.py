"""What the metadata and the further tables of a CLDF data set say, and which column gives a word's sounds."""

import csv
import json

import pytest

import etymon
from etymon import InputError

TERMS = {
    "ID": "id",
    "Name": "name",
    "Language_ID": "languageReference",
    "Parameter_ID": "parameterReference",
    "Form": "form",
    "Segments": "segments",
    "Form_ID": "formReference",
    "Cognateset_ID": "cognatesetReference",
    "Target_Form_ID": "targetFormReference",
    "Source_Form_ID": "sourceFormReference",
}
URL = "http://cldf.clld.org/v1.0/terms.rdf#"
FORMS = """ID,Language_ID,Parameter_ID,Form,Segments
1,tav,hand,lima,l i m a
2,mir,hand,rima,r i m a
3,tav,moon,sinama,s i + n a m a
4,mir,moon,hinama,h i + n a m a"""
LANGUAGES = "ID,Name\ntav,Tavori\nmir,Mirelu"


@pytest.fixture
def dataset(tmp_path):
    def write(described=None, **tables):
        metadata = {"@context": "http://www.w3.org/ns/csvw", "dc:conformsTo": f"{URL}Wordlist", "tables": []}
        for name, text in {"Form": FORMS, "Language": LANGUAGES, **tables}.items():
            (tmp_path / f"{name}.csv").write_text(text + "\n", "utf-8")
            columns = [
                {"name": title, **(described or {}).get(title, {})}
                | ({"propertyUrl": URL + TERMS[title]} if title in TERMS else {})
                for title in next(csv.reader(text.splitlines()))
            ]
            table = {"url": f"{name}.csv", "dc:conformsTo": f"{URL}{name}Table", "tableSchema": {"columns": columns}}
            metadata["tables"].append(table)
        (tmp_path / "metadata.json").write_text(json.dumps(metadata))
        return tmp_path

    return write


def cognates(sets, **more):
    rows = zip(range(1, 5), range(1, 5), sets, *more.values(), strict=True)
    return "\n".join(",".join(map(str, row)) for row in [["ID", "Form_ID", "Cognateset_ID", *more], *rows])


def test_clear_borrowings_are_loans_with_their_donor(dataset):
    borrowings = """ID,Target_Form_ID,Source_Form_ID,Likelihood,Source_languoid,Source_relation
1,1,2,clear,,
2,3,,,Old Sundak,earlier
3,3,,,Sundak,immediate
4,4,,possible,Sundak,"""
    wordlist = etymon.read(dataset(Cognate=cognates("aabb"), Borrowing=borrowings))
    found = [(form.loan, form.donor, len(form.sets)) for form in wordlist.forms]
    assert found == [(True, "Mirelu", 0), (False, "", 1), (True, "Sundak", 0), (False, "", 1)]
    assert any("1 possible" in note.text for note in wordlist.notes)


def test_a_loan_keeps_its_alignment(dataset):
    rows = ["l i m a -", "r i m - a", "s i + n a m a", "h i + n a m a"]
    wordlist = etymon.read(dataset(Cognate=cognates("aabb", Alignment=rows), Borrowing="ID,Target_Form_ID\n1,1"))
    assert wordlist.forms[0].loan
    assert [form.cells[wordlist.columns.index("ALIGNMENT")] for form in wordlist.forms] == rows


def test_a_borrowing_of_no_form_is_refused(dataset):
    with pytest.raises(InputError, match=r"Borrowing\.csv:2: .*'9'"):
        etymon.read(dataset(Borrowing="ID,Target_Form_ID\n1,9"))


@pytest.mark.parametrize(
    ("indexes", "parts"),
    [("1121", ["lima", "rima", "nama", "hi"]), ("0010", ["lima", "rima", "nama", "hi"]), ([""] * 4, None)],
)
def test_morpheme_index(dataset, indexes, parts):
    wordlist = etymon.read(dataset(Cognate=cognates("aabc", Morpheme_Index=indexes)))
    assert ["".join(word.segments) for word in wordlist.encoded.words] == (
        parts or ["lima", "rima", "si+nama", "hi+nama"]
    )


def test_a_morpheme_that_is_not_there_is_refused(dataset):
    with pytest.raises(InputError, match=r"Cognate\.csv:4: .*morphemes"):
        etymon.read(dataset(Cognate=cognates("aabc", Morpheme_Index="1131")))


@pytest.mark.parametrize(
    ("ids", "option", "sets"),
    [
        ("1111", "auto", ["hand:1", "moon:1"]),
        ("1111", "global", ["1", "1"]),
        ("1122", "auto", ["1", "2"]),
        ("1122", "concept", ["hand:1", "moon:2"]),
    ],
)
def test_set_ids_that_start_again(dataset, ids, option, sets):
    wordlist = etymon.read(dataset(Cognate=cognates(ids)), set_ids=option)
    assert [form.sets[0].set for form in wordlist.forms[::2]] == sets


@pytest.mark.parametrize(
    ("column", "cells", "doubts"),
    [
        ({"datatype": {"base": "boolean", "format": "Y|N"}}, ["Y", "N", "", "Y"], [1, 0, 0, 1]),
        ({"datatype": {"base": "boolean", "format": "0|1"}}, ["0", "1", "", "1"], [1, 0, 0, 0]),
        ({"datatype": {"base": "boolean", "format": "ja|nein"}, "default": "ja"}, ["ja", "nein", "", ""], [1, 0, 1, 1]),
        ({"datatype": "boolean"}, ["true", "false", "", "1"], [1, 0, 0, 1]),
    ],
)
def test_booleans_as_the_metadata_spells_them(dataset, column, cells, doubts):
    wordlist = etymon.read(dataset({"Doubt": column}, Cognate=cognates("aabb", Doubt=cells)))
    assert [bool(form.doubt) for form in wordlist.forms] == doubts


def test_an_empty_cell_has_its_columns_default(dataset):
    wordlist = etymon.read(dataset({"Language_ID": {"default": "tav"}}, Form=FORMS.replace(",tav,", ",,")))
    assert [form.language for form in wordlist.forms] == ["Tavori", "Mirelu"] * 2


def test_a_language_goes_by_its_id_too(dataset, run):
    path = dataset(Cognate=cognates("aabb"))
    assert etymon.read(path, keep_languages=["mir"]).languages == ("Mirelu",)
    laws = etymon.find_laws(etymon.read(path), "tav", "Mirelu")
    assert (laws.source, laws.target) == ("Tavori", "Mirelu")
    assert run("tree", path, "--outgroup", "mir").stdout == run("tree", path, "--outgroup", "Mirelu").stdout


def test_a_name_comes_before_another_languages_id(dataset):
    wordlist = etymon.read(dataset(Language="ID,Name\ntav,mir\nmir,Mirelu"))
    assert (wordlist.language_id("mir"), wordlist.language_id("tav")) == (0, 0)


def test_transcriptions_are_read_in_place_of_spellings(dataset, tmp_path):
    forms = """ID,Language_ID,Parameter_ID,Form,Segments,phon_form,Phonemic_Segments,IPA_checked
1,tav,tooth,tooth,,tʰuːθ,t uː θ,yes
2,tav,foot,foot,,"fʊt, fɪt",,yes
3,tav,foot,fit,,"fʊt, fɪt",,yes
4,mir,tooth,Zahn,,,,no
5,mir,foot,Fuss,,,,no"""
    wordlist = etymon.read(path := dataset(Form=forms), capitals="lower")
    assert [" ".join(form.segments) for form in wordlist.forms] == ["t uː θ", "f ʊ t", "f ɪ t", "z a h n", "f u s s"]
    assert wordlist.spelled == ("Mirelu",)
    assert "only a spelling is given for Mirelu" in wordlist.notes[0].text
    assert etymon.read(path, form_column="Form").forms[0].segments == tuple("tooth")
    for name in ("again.tsv", "again"):
        etymon.write_wordlist(wordlist, tmp_path / name)
        assert etymon.read(tmp_path / name).spelled == ("Mirelu",)


@pytest.mark.parametrize(
    ("header", "first", "second", "spelled"),
    [
        (["IPA", "ORTHOGRAPHY"], ["tuːθ", "tooth"], ["", "zahn"], ("B",)),
        (["ORTHOGRAPHY"], ["tooth"], ["zahn"], ("A", "B")),
        (["FORM"], ["zub"], ["зуб"], ("B",)),
        (["FORM"], ["tooth"], ["zahn"], ()),
        (["FORM"], ["δeβ"], ["χəθ"], ()),
        (["TOKENS", "FORM"], ["t uː θ", "tooth"], ["", "tsaːn"], ()),
        (["TOKENS", "FORM"], ["t uː θ", "tooth"], ["", "*dent"], ()),
        (["TOKENS", "IPA"], ["t uː θ", "tuːθ"], ["", "dent"], ()),
    ],
)
def test_which_languages_have_only_a_spelling(header, first, second, spelled):
    wordlist = etymon.read([["DOCULECT", "COGID", *header], ["A", 1, *first], ["B", 1, *second]])
    assert (wordlist.spelled, len(wordlist.forms)) == (spelled, 2)
    assert any("spelling" in note for note in etymon.measure_distances(wordlist).notes) == bool(spelled)


def test_a_language_with_asterisks_is_reconstructed():
    wordlist = etymon.read([["COGID", "Old", "New"], [1, "*kala", "*kal"], [2, "*weti", "vesi"], [3, "lumi", "lum"]])
    assert wordlist.reconstructed == ("Old",)
