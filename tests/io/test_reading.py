"""Reading each format, against labelled files and the same table spelled in other ways."""

import json
import shutil
import unicodedata
import zipfile
from pathlib import Path

import pytest
import xlsxwriter

import etymon
from etymon import InputError
from etymon.io import files as source

INPUTS = Path(__file__).parents[1] / "data" / "inputs"
EXPECTED = json.loads((INPUTS / "expected.json").read_text("utf-8"))
WIDE = "ID\tGloss\tFinnish\tEstonian\n1\thand\tkäsi\tkäsi\n2\tfish\tkala ~ kalo\t? kala\n3\tnight\työ\t-\n"
LONG = "ID\tDOCULECT\tCONCEPT\tTOKENS\tCOGID\n1\tA\thand\tk ä s i\t1\n2\tB\thand\tk e z\t1\n3\tB\tfish\th a l\t-2\n"


@pytest.fixture
def file(tmp_path):
    def write(content, name="in.tsv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def content(wordlist):
    return wordlist.languages, [form[:9] for form in wordlist.forms], wordlist.set_glosses


def words(wordlist):
    return [" ".join(form.segments) for form in wordlist.forms]


@pytest.mark.parametrize("name", EXPECTED)
def test_labelled_files(run, name):
    want = EXPECTED[name]
    if "refusal names" in want:
        message = run("check", INPUTS / name, "--json", status=2).stderr
        assert all(word in message for word in want["refusal names"])
        return

    def key(form):
        segments = unicodedata.normalize("NFC", " ".join(form["segments"]))
        return form["language"], segments, bool(form.get("doubtful")), bool(form.get("loan"))

    forms = json.loads(run("check", INPUTS / name, "--json").stdout)["forms"]
    names = {
        pair for a, b in zip(forms, want["forms"], strict=True) for pair in zip(a["sets"], b["sets"], strict=False)
    }
    assert len(names) == len({own for own, _ in names}) == len({other for _, other in names})
    assert len(names) == want["sets"] or (not names and "rows may be meanings" in want)
    for form, wanted in zip(forms, want["forms"], strict=True):
        assert key(form) == key(wanted) and (len(form["sets"]) == len(wanted["sets"]) or not names)
        assert form["dialect"] == wanted.get("dialect", form["dialect"])


def quoted(text):
    return "".join("\t".join(f'"{cell}"' for cell in line.split("\t")) + "\n" for line in text.splitlines())


VARIATIONS = {
    "commas": lambda text: text.replace("\t", ","),
    "semicolons": lambda text: text.replace("\t", ";"),
    "hint for Excel": lambda text: "sep=;\n" + text.replace("\t", ";"),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "carriage returns": lambda text: text.replace("\n", "\r"),
    "title": lambda text: "Cognates, collected 2020\n\n" + text,
    "title with commas": lambda text: "Cognates, collected 2020\n" + text.replace("\t", ","),
    "padded title": lambda text: "Cognates\t\t\t\n" + text,
    "empty rows": lambda text: "\n" + text.replace("\n", "\n\t\t\t\n\n"),
    "trailing tabs": lambda text: text.replace("\n", "\t\t\n"),
    "spaces": lambda text: text.replace("\t", " \t "),
    "letter case": lambda text: text.replace("ID", "id").replace("Gloss", "GLOSS").replace("DOCULECT", "Doculect"),
    "NFD": lambda text: unicodedata.normalize("NFD", text),
    "quoted by R": quoted,
    "minus sign": lambda text: text.replace("-2", "−2"),
}


@pytest.mark.parametrize("text", [WIDE, LONG], ids=["wide", "long"])
@pytest.mark.parametrize("variation", VARIATIONS)
def test_variations_read_as_the_clean_file(file, text, variation):
    assert content(etymon.read(file(VARIATIONS[variation](text), "other.txt"))) == content(etymon.read(file(text)))


def cells_of(text):
    return [[int(c) if c.lstrip("-").isdigit() else c for c in line.split("\t")] for line in text.splitlines()]


def write_ods(path, rows, tail=""):
    def cell(value):
        kind = f'"float" office:value="{value}"' if isinstance(value, int) else '"string"'
        return f"<table:table-cell office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows) + tail
    spaces = (f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    table = f'<office:spreadsheet><table:table table:name="S">{body}</table:table></office:spreadsheet>'
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        document = f"<office:document-content {' '.join(spaces)}><office:body>{table}</office:body>"
        archive.writestr("content.xml", document + "</office:document-content>")
    return path


@pytest.mark.parametrize("text", [WIDE, LONG], ids=["wide", "long"])
def test_workbooks_frames_and_rows_read_as_the_text(file, tmp_path, text):
    import pandas as pd

    header, *rows = cells_of(text)
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        book.add_worksheet("About").write(0, 0, "A title page")
        sheet = book.add_worksheet("Words")
        for r, row in enumerate([["A title"], [], header, *rows]):
            sheet.write_row(r + 1, 2, row)
    frame = pd.DataFrame(rows, columns=header).replace("-", None)
    sources = [tmp_path / "book.xlsx", write_ods(tmp_path / "book.ods", [header, *rows]), [header, *rows]]
    for other in [*sources, frame, frame.set_index("ID"), frame.convert_dtypes(), frame.to_dict("records")]:
        assert content(etymon.read(other)) == content(etymon.read(file(text)))
    assert etymon.read(tmp_path / "book.xlsx", sheet="Words").forms[0].line == 5


def test_a_workbook_with_a_formula_error_or_a_far_cell_is_refused(tmp_path):
    for name, message in (("error", r"\.xlsx:2: the B word is #NAME\?"), ("far", "limit")):
        with xlsxwriter.Workbook(tmp_path / f"{name}.xlsx") as book:
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, ["ID", "A", "B"])
            sheet.write_row(1, 0, [1, "kala"])
            sheet.write_formula(1, 2, "=-ma", value="#NAME?") if name == "error" else sheet.write(10**6, 16000, "x")
        with pytest.raises(InputError, match=message):
            etymon.read(tmp_path / f"{name}.xlsx")


def test_merged_cells_of_an_ods_sheet(tmp_path):
    def row(*cells):
        return "<table:table-row>" + "".join(cells) + "</table:table-row>"

    def cell(text, more=""):
        return f'<table:table-cell office:value-type="string"{more}><text:p>{text}</text:p></table:table-cell>'

    tail = row(cell("A"), cell("kala"), cell("7", ' table:number-rows-spanned="2"'))
    tail += row(cell("B"), cell("hal"), "<table:covered-table-cell/>")
    wordlist = etymon.read(write_ods(tmp_path / "book.ods", [["DOCULECT", "IPA", "COGID"]], tail))
    assert [form.sets[0].set for form in wordlist.forms] == ["7", "7"]


def test_an_ods_sheet_that_repeats_past_the_limit_is_refused(tmp_path):
    cell = '<table:table-cell table:number-columns-repeated="9000" office:value-type="float" office:value="1"/>'
    tail = f'<table:table-row table:number-rows-repeated="900000">{cell}</table:table-row>'
    with pytest.raises(InputError, match="limit of 20,000,000 cells"):
        etymon.read(write_ods(tmp_path / "big.ods", cells_of(WIDE), tail))
    padding = tail.replace(' office:value-type="float" office:value="1"', "")  # as LibreOffice ends a formatted sheet
    assert len(etymon.read(write_ods(tmp_path / "padded.ods", cells_of(WIDE), padding)).forms) == 6


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (WIDE + "4\twater\tvesi\n", r"in\.tsv:5: the row has 3 cells"),
        (WIDE + "4\twater\tvesi\tvesi\tvíz\n", r"in\.tsv:5: the row has 5 cells"),
        (WIDE + "2\twater\tvesi\tvesi\n", r":5: the id '2' is repeated from line 3"),
        (WIDE.replace("Estonian", "Finnish"), r":1: two columns are named 'Finnish'"),
        (WIDE.replace("yö", "a" * 101), r":4: .* 101 segments"),
        (WIDE.replace("yö", "(" * 30_000), r":4: .* 30000 characters"),
        (WIDE.replace("\t", ",").replace("yö", '"yö'), r":4: a quoted cell is not closed"),
        (LONG + "1\tC\thand\tk e\t1\n", r":5: the id '1' is repeated from line 2"),
        (LONG + "4\t\thand\tk e\t1\n", r":5: the row names no language"),
        (LONG.replace("COGID", "COGIDS").replace("k ", "k + "), r":2: 'k \+ ä s i' has 2 morphemes, but 1"),
        (LONG.replace("TOKENS", "NOTE"), "none of words"),
        ("<taxa>\nA\n" + LONG, r":1: the block <taxa> is never closed"),
        (LONG + "".join(f"{n}\tC\thand\ta {chr(0x4E00 + n)}\t1\n" for n in range(4, 4100)), "different sounds"),
        ("", "no data"),
        ("ID\tA\tB\n", "no words"),
        ("kala\nkäsi\n", "two or more columns"),
        ("PK\x03\x04 cut off", "damaged"),
        ('{"tables": [', "JSON is broken"),
        ('<?xml version="1.0"?>\n<root>\n<record id="1"><field name="FIN">ka', r":3: the XML is broken or cut off"),
        ('<root><record id="1"/>\n<record id="1"/></root>', r":2: the record id '1' is repeated"),
        ('<!DOCTYPE r [<!ENTITY e "x">]><root><record><field name="A">&e;</field></record></root>', "entity"),
    ],
    ids=lambda value: ascii(value[-25:]),
)
def test_bad_input_is_refused_with_its_place(file, text, message):
    with pytest.raises(InputError, match=message):
        etymon.read(file(text))


def test_unpacked_size_is_limited(monkeypatch, tmp_path):
    folder = shutil.copytree(INPUTS / "cldf_renamed_zipped", tmp_path / "set")
    with zipfile.ZipFile(folder / "words.tsv.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("words.tsv", "\n" * 2_000_000)
    monkeypatch.setattr(source, "MAX_BYTES", 1_000_000)
    with pytest.raises(InputError, match=r"words\.tsv\.zip: the data is over the limit of 1 MB"):
        etymon.read(folder)


def test_a_long_note_in_csv(file):
    assert words(etymon.read(file(f'DOCULECT,IPA,NOTE\nA,ka,"{"a note " * 30_000}"\n', "in.csv"))) == ["k a"]


def test_encoding():
    assert words(etymon.read(INPUTS / "wide_not_utf8.tsv", encoding="windows-1252"))[-2:] == ["y ö", "ö ö"]
    assert words(etymon.read(INPUTS / "wide_not_utf8.tsv", encoding="latin-1"))[-1] == "ö ö"
    with pytest.raises(InputError, match="no encoding"):
        etymon.read(INPUTS / "wide_not_utf8.tsv", encoding="klingon")


def test_segmentation_is_decided_once_for_the_file():
    assert words(etymon.read([["A", "B"], ["k a l a", "ai"], ["m u n", "ts a"]])) == ["k a l a", "ai", "m u n", "ts a"]
    assert words(etymon.read([["A", "B"], ["kala", "ai"], ["mun", "a ma"]])) == ["k a l a", "a i", "m u n", "a _ m a"]
    assert words(etymon.read([["A", "B"], ["ai", "ou"]], segmented=True)) == ["ai", "ou"]


def test_columns_of_a_wide_table():
    wordlist = etymon.read([["NO", "SV", "Notes", "Year"], ["fisk", "fisk", "see above", 1999], ["?", "hand", "", ""]])
    assert wordlist.languages == ("NO", "SV")
    assert wordlist.unknown == (("2", "NO"),)
    assert wordlist.layout.summary()[0].endswith("not read: Notes, Year")
    assert etymon.read([["Nr", "Source", "Target"], [7, "ka", "ha"]]).forms[0][:4:3] == ("Source-7", (("7", 0, 2),))


def test_choosing_languages_and_columns(file):
    assert etymon.read(file(WIDE), drop_languages=["Finnish"]).languages == ("Estonian",)
    assert words(etymon.read(file(LONG), keep_languages=["B"])) == ["k e z", "h a l"]
    assert words(etymon.read(file(LONG), form_column="concept")) == ["h a n d", "h a n d", "f i s h"]
    assert [form.sets[0].set for form in etymon.read(file(LONG), cognate_column="ID").forms] == ["1", "2", "3"]
    with pytest.raises(InputError, match="no language 'Finish'"):
        etymon.read(file(WIDE), keep_languages=["Finish"])


def test_a_set_may_span_concepts():
    rows = [["doculect", "concept", "tokens", "cogid"], ["A", "hand", "r u k a", 1], ["A", "arm", "r u k a", 1]]
    assert {form.sets[0].set for form in etymon.read(rows).forms} == {"1"}
    assert {form.sets[0].set for form in etymon.read(rows, set_ids="concept").forms} == {"hand:1", "arm:1"}


def test_several_words_in_one_row_are_all_kept():
    wordlist = etymon.read([["ID", "Language", "Form", "COGID"], [7, "A", "repo ~ repoi ?", 1], [9, "B", "-", 1]])
    assert [(f.id, f.text, f.doubt, len(f.sets)) for f in wordlist.forms] == [
        ("7", "repo", "", 1),
        ("10000007", "repoi", "?", 1),
    ]
    assert [note.line for note in wordlist.notes if "has no word" in note.text] == [3]


def test_a_profile_for_one_language(run, file):
    profile = file("Grapheme\tIPA\nsz\ts\ns\tʃ\ne\tɛ\nm\tm\n", "hun.tsv")
    data = file("ID\tHun\tOther\n1\tszem\tszem\n")
    forms = json.loads(run("check", data, "--profile", f"Hun={profile}", "--json").stdout)["forms"]
    assert [form["segments"] for form in forms] == [["s", "ɛ", "m"], ["s", "z", "e", "m"]]
    assert "in.tsv:2: Hun: " in run("check", file("ID\tHun\n1\tkéz\n"), "--profile", profile, status=2).stderr


def edited_cldf(tmp_path, **edits):
    folder = shutil.copytree(INPUTS / "cldf_slice_of_segments", tmp_path / "set")
    for path in folder.iterdir():
        text = path.read_text("utf-8")
        for old, new in edits.get(path.stem.split("-")[0], ()):
            assert old in text
            text = text.replace(old, new, 1)
        path.write_text(text, "utf-8")
    return folder


BY_MORPHEME = [("1:3", "1"), ("5:7", "2"), ("1 2", "1"), ("4:6", "2"), ("1:3", "1")]


@pytest.mark.parametrize(
    "edits",
    [
        {},
        {"cognates": [("Form_ID", "form_id")]},
        {"cognates": BY_MORPHEME},
        {"cognates": BY_MORPHEME, "Wordlist": [('"separator": " "', '"separator": " + "')]},
        {"forms": [("z o n", "+ z o n")], "cognates": [("f3,sun,1:3", "f3,sun,2:4")]},
    ],
)
def test_slices_pick_the_morphemes(tmp_path, edits):
    folder = edited_cldf(tmp_path, **edits)
    for path in (folder, folder / "forms.csv"):
        found = [(word.set, "".join(word.segments)) for word in etymon.read(path).encoded.words]
        assert found == [("sun", "sun"), ("light", "lit"), ("light", "li"), ("sun", "son"), ("sun", "zon")]


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        ({"cognates": [("5:7", "5:8")]}, r"cognates\.csv:3: the slice '5:8'"),
        ({"forms": [("f2,", "f1,")]}, r"forms\.csv:3: the id 'f1' is repeated"),
        ({"forms": [(",z o n", "")]}, r"forms\.csv:4: the row has 4 cells"),
        ({"Wordlist": [('"url": "forms.csv"', '"url": "../forms.csv"')]}, "outside the data set's folder"),
        ({"Wordlist": [('"tables"', '"dialect": "dialect.json", "tables"')]}, "links are not followed"),
    ],
)
def test_bad_cldf_is_refused(tmp_path, edits, message):
    with pytest.raises(InputError, match=message):
        etymon.read(edited_cldf(tmp_path, **edits))


def test_starling_dialects_as_languages_and_shared_doubt():
    wordlist = etymon.read(INPUTS / "starling_doubt.xml", dialects=True)
    assert wordlist.languages == ("FIN", "MRD_E", "MRD_M", "UDM_J")
    assert [form.doubt for form in wordlist.forms] == ["", "?", "?a", "?a", "", "", "?", ""]
    assert wordlist.set_glosses == {"1": "shore", "2": "knot"}
    assert words(etymon.read(INPUTS / "starling_doubt.xml", keep_languages=["PROTO"])) == ["r a n k e", "s e l m a"]


def test_check_reports_oddities_by_line(run, file):
    rows = "".join(f"{n}\tkala\tkol\t-\n" for n in range(1, 301))
    text = f"ID\tA\tB\tC\n{rows}301\tkаla\tqol (old)\t-\n302\t-\tk%l\tkul\n"  # with a Cyrillic а
    shown = run("check", file(text)).stdout
    assert "line 302: A 'kаla': а (U+0430 cyrillic small letter a) looks like the commoner a" in shown
    assert "line 302: B 'qol': q (U+0071 latin small letter q) is rare" in shown
    assert "line 302: B 'qol': set aside (old)" in shown
    assert "line 303: B 'k%l': % (U+0025 percent sign) is not known" in shown
    assert "A shares few cognate sets with C (0)" in shown
    assert "B shares few cognate sets with C (1)" in shown


def test_the_example():
    example = etymon.read_example()
    assert len(example.set_glosses) >= 100
    assert ["model-written" in note.text for note in example.notes if note.essential] == [True]
