"""Documents for a paper, read back by outside parsers, and compiled where XeLaTeX is installed."""

import io
import re
import shutil
import subprocess
import zipfile
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import etymon
from etymon.export import FORMATS, Document, document_of, render
from etymon.export.dictionary import loans
from etymon.export.document import HangingParagraph, Heading, Paragraph, Span, Table, line
from etymon.export.text import PADDING, TEXT_POINTS, fitted
from etymon.study import MarkLoan, Study
from etymon.tasks.loans import Loan

ODD = [
    r"\input{x} $a^b$ 100% #1 & ~ ^^41 _x_",
    "<b>x</b> &amp; <!-- y --> ]]>",
    "*a* **b** `c` [d](e) ![f](g) ~~h~~ | i \\",
    "www.example.org http://example.org a@example.org",
    *("1. x", "- x", "+ x", "> x", "# x", "===", "---", "_ _ _", "[x]: y", "```", "a -- b 'c' \"d\" ?`"),
]
FAMILY = """COGID|GLOSS|North|Middle|South
1|fish|kapa|kaba|hapa
2|stone|kipi|kibi|hipi
3|hand|tapu|tabu|tapu
4|eye|mupa|muba|mupa
5|dog|paka|paga|paha
6|ear|pitu|pidu|? pitu
7|egg|kuma|kuma|huma, humi
8|sun|nati|nadi|nati
9|tea|-|-|tʃai"""


@pytest.fixture(scope="module")
def wordlist():
    return etymon.read([row.split("|") for row in FAMILY.splitlines()])


@pytest.fixture(scope="module")
def example():
    wordlist = etymon.read(files("etymon") / "data/uralic.tsv", keep_languages=["Finnish", "Estonian", "Hungarian"])
    return Study(wordlist, resamples=0, jobs=1)


def from_word(data):
    """The text of each paragraph and cell, and the italic runs."""
    file = docx.Document(io.BytesIO(data))
    paragraphs = []
    for block in file.iter_inner_content():
        cells = [cell for row in block.rows for cell in row.cells] if hasattr(block, "rows") else []
        paragraphs += [own for cell in cells for own in cell.paragraphs] or [block]
    italic = [run.text for own in paragraphs for run in own.runs if run.style.font.italic]
    return [own.text for own in paragraphs if own.text], italic


def from_markdown(data):
    texts, italic = [], []
    for block in MarkdownIt().enable(["table", "strikethrough"]).parse(data.decode()):
        assert re.fullmatch(r"inline|(heading|paragraph|table|thead|tbody|tr|th|td)_(open|close)", block.type)
        text, depth = "", 0
        for token in block.children or ():
            assert re.fullmatch(r"text|hardbreak|(em|strong)_(open|close)", token.type)
            depth += token.nesting * (token.tag == "em")
            text += "\n" if token.type == "hardbreak" else token.content
            italic += [token.content] * bool(depth and token.content)
        texts += [text] * bool(text)
    return texts, italic


def everywhere(text):
    cited = line("a ", Span(text, italic=True), ", ", Span(text, True, True), ".")
    table = Table(["", text], [[line(text), line(Span(text, italic=True))]])
    document = Document(
        text, [Heading(1, text), Paragraph(line(text)), HangingParagraph([cited, line(text), line(text)]), table]
    )
    return document, ([text] * 3 + [f"a {text}, {text}.\n{text}\n{text}"] + [text] * 3, [text] * 3)


@pytest.mark.parametrize("text", ODD)
def test_text_stays_text_in_word_and_markdown(text):
    document, expected = everywhere(text)
    assert from_word(render(document, ".docx")) == from_markdown(render(document, ".md")) == expected


@pytest.mark.parametrize(("other", "font"), [("kala", "Arial"), ("kála", "Arial"), ("kolo", None)])
def test_word_takes_another_font_where_italics_would_merge_two_vowels(other, font):
    forms = line(Span("kɑlɑ", italic=True), " and ", Span(other, italic=True, bold=True))
    file = docx.Document(io.BytesIO(render(Document("a", [Paragraph(forms)]), ".docx")))
    assert file.styles["Form"].font.name == font


@given(st.lists(st.sampled_from([*"\\`*_{}[]()<>#+-.!|~&:=$^@%'\"ə1 ", "a", " _ "]), min_size=1, max_size=8))
def test_any_punctuation_stays_text_in_markdown(symbols):
    if text := "".join(symbols).strip():
        document, expected = everywhere(text)
        assert from_markdown(render(document, ".md")) == expected


@pytest.mark.parametrize("suffix", FORMATS)
def test_control_characters_are_spelled_out_and_the_bytes_repeat(suffix):
    document = Document("t", [Paragraph(line("a\x1b[2J\x00\n\nb\uffff"))])
    data = render(document, suffix)
    text = from_word(data)[0][1] if suffix == ".docx" else data.decode()
    assert "u001b" in text
    assert "u0000  b" in text
    assert data == render(document, suffix)
    assert suffix != ".docx" or {one.date_time[0] for one in zipfile.ZipFile(io.BytesIO(data)).infolist()} == {2000}


@given(st.lists(st.integers(0, 60), min_size=1, max_size=40))
def test_a_wide_table_is_cut_into_parts_that_fit(lengths):
    header = ["", *(f"L{k}" for k in range(len(lengths)))]
    row = [line("*p"), *(line("m" * length) for length in lengths)]
    parts = list(fitted(Table(header, [row])))
    assert all(sum(widths) + 2 * PADDING * len(widths) <= TEXT_POINTS for _, widths in parts)
    assert [name for part, _ in parts for name in part.header[1:]] == header[1:]
    assert [cell for part, _ in parts for cell in part.rows[0][1:]] == row[1:]
    assert {part.rows[0][0] for part, _ in parts} == {row[0]}


@pytest.mark.process
@pytest.mark.skipif(not (shutil.which("xelatex") and shutil.which("pdftotext")), reason="needs XeLaTeX and Poppler")
def test_latex_compiles_with_its_text_and_nothing_sticks_out(tmp_path):
    names = [f"Language_number_{k}" for k in range(25)]
    wide = Table(["", *names], [[line("*p"), *(line(Span("w" * k, italic=True)) for k in range(0, 50, 2))]])
    blocks = [block for text in ODD for block in everywhere(text)[0].blocks]
    (tmp_path / "a.tex").write_bytes(
        render(Document(ODD[0], [*blocks, wide, HangingParagraph([line("ŋ" * 300)])]), ".tex")
    )
    subprocess.run(["xelatex", "-halt-on-error", "-no-shell-escape", "a.tex"], cwd=tmp_path, check=True, input=b"")
    assert "Overfull" not in (tmp_path / "a.log").read_text("utf-8", "replace")
    printed = subprocess.run(["pdftotext", "-raw", "a.pdf", "-"], cwd=tmp_path, check=True, capture_output=True)
    letters = "".join(printed.stdout.decode().split())
    assert [text for text in ODD if letters.count("".join(text.split())) < 6] == []


def test_the_table_and_the_dictionary_say_what_was_reconstructed(wordlist):
    found = etymon.reconstruct(wordlist, outgroup=["North"], forms={"1": "kapa"})
    table = next(block for block in document_of(found, ["correspondences"]).blocks if isinstance(block, Table))
    cells = {row[0][0].text: dict(zip(table.header, row, strict=True)) for row in table.rows}
    assert list(cells) == [f"*{row.sound}" for row in found.family.table.sounds]
    assert cells["*k"]["South"] == (Span("h", italic=True),)

    texts, italic = from_word(render(document_of(found, "dictionary"), ".docx"))
    entries = {re.search(r"\[(\d)\]", text)[1]: text for text in texts[3:]}
    assert sorted(entries) == list("12345678")
    assert "one language only: 1 set." in texts[2]
    assert entries["1"].startswith("*kapa ‘fish’ [1]. ")
    assert "South ?\xa0pitu" in entries["6"]
    assert "South huma, humi" in entries["7"]
    assert {"*kapa", *("".join(form.segments) for form in wordlist.forms[:-1])} <= set(italic)
    assert texts[3:] == sorted(texts[3:], key=lambda text: text.split()[0])


def test_a_numbered_reflex_has_its_environment(example):
    table = example.reconstruction.family.table
    blocks = document_of(example, ["correspondences"]).blocks
    place = next(k for k, block in enumerate(blocks) if isinstance(block, Table))
    notes = dict(re.findall(r"\((\d+)\)\xa0([^;]+)", "".join(span.text for span in blocks[place + 1].text)[:-1]))
    shown = {
        (row[0][0].text, name, sound, notes[number].replace("\xa0", " "))
        for row in blocks[place].rows
        for name, cell in zip(blocks[place].header, row, strict=True)
        for sound, numbers in re.findall(r"(\S+)\xa0\(([\d,]+)\)", "".join(span.text for span in cell))
        for number in numbers.split(",")
    }
    assert shown
    assert shown == {
        (f"*{row.sound}", name, one.sound, one.environment)
        for row in table.sounds
        for name, own in row.reflexes.items()
        for one in own
        if one.environment and (one.sound, "") not in [other[:2] for other in own]
    }


def test_one_document_has_every_part_and_follows_the_decisions(example):
    word = next(form for form in example.wordlist.forms if form.language == "Hungarian" and form.sets)
    study = example.decide(MarkLoan(word.id, donor="Turkic"))
    document = document_of(study)
    texts, italic = from_markdown(render(document, ".md"))
    assert (texts, italic) == from_word(render(document, ".docx"))
    assert len([block for block in document.blocks if isinstance(block, Heading) and block.level == 1]) == 4
    whole = "\n".join(texts)
    assert f"From Turkic: {''.join(word.segments)} ‘" in whole
    assert all(law.statement in whole for found in study.laws for law in found.conditioned)
    branches = study.reconstruction.branches.values()
    assert all(f"({one.number}) {one.rule} " in whole for branch in branches for one in branch.changes.changes)


def test_a_loan_that_was_only_found_has_a_question_mark(wordlist):
    tea, fish = wordlist.forms[-1], wordlist.forms[0]
    marked = replace(wordlist, forms=(*wordlist.forms[:-1], tea._replace(loan=True, sets=())))
    found = [Loan(fish, 0.8, "South", None, "fish", ""), Loan(marked.forms[-1], 1, "", None, "tea", "")]
    texts, _ = from_markdown(render(Document("t", list(loans(marked, found))), ".md"))
    assert texts[2:] == ["North\nFrom South: ?\xa0kapa ‘fish’.", "South\nOf unknown source: tʃai ‘tea’."]


@pytest.mark.parametrize("suffix", FORMATS)
def test_the_commands_write_documents(run, wordlist, tmp_path, monkeypatch, suffix):
    monkeypatch.chdir(tmp_path)
    Path("in.tsv").write_text(FAMILY.replace("|", "\t").replace("North", "Proto-North"), "utf-8")

    def written(*arguments):
        run(*arguments, f"out{suffix}")
        data = Path(f"out{suffix}").read_bytes()
        if suffix == ".tex":
            return data.decode(), re.findall(r"\\textit\{([^{}]*)\}", data.decode())
        texts, italic = (from_word if suffix == ".docx" else from_markdown)(data)
        return "\n".join(texts), italic

    for command in ("changes", "laws"):
        assert {"*kapa", "*kipi", "*kuma"} & set(written(command, "in.tsv", "Proto-North", "South", "-o")[1])
    assert not any("*" in word for word in written("changes", "in.tsv", "Middle", "South", "-o")[1])
    text, _ = written("reconstruct", "in.tsv", "--part", "dictionary", "-o")
    assert "Etymological dictionary" in text
    assert "Sound correspondences" not in text
    if suffix == ".md":
        text, _ = written("analyze", "in.tsv", "--resamples", 0, "--document")
        assert "Sound correspondences" in text
        assert "Sound laws" in text


def test_what_makes_no_document_is_refused(run, wordlist, tmp_path):
    found = etymon.reconstruct(wordlist)
    with pytest.raises(etymon.InputError, match=r"\.docx, \.tex or \.md"):
        etymon.write_document(found, tmp_path / "a.odt")
    with pytest.raises(etymon.InputError, match="no part of this document 'laws'"):
        document_of(found, ["laws"])
    with pytest.raises(etymon.InputError, match="makes no document"):
        etymon.write_document(wordlist, tmp_path / "a.md")
    etymon.write_wordlist(wordlist, tmp_path / "in.tsv")
    assert ".docx" in run("analyze", "--example", "-o", tmp_path / "r", "--document", "a.pdf", status=2).stderr
    assert not (tmp_path / "r").exists()
    assert "--part" in run("reconstruct", tmp_path / "in.tsv", "--part", "changes", status=2).stderr
