"""The examples of the README and the manual run, page by page, in a folder that holds the two example tables.

Each line of an ``output`` block must be one that the page's commands print, and each line of a block quote one that
they write into a Markdown file. Spacing does not count, and ``…`` stands for any text.
"""

import difflib
import re
import shlex
import shutil
from importlib.resources import files
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"^```(python|sh)\n(.*?)^```", re.MULTILINE | re.DOTALL)
FILE = re.compile(r"^```text (\S+)\n(.*?)^```", re.MULTILINE | re.DOTALL)  # a block that the examples read as a file
OUTPUT = re.compile(r"^```output\n(.*?)^```|^> (.*?)\\?$", re.MULTILINE | re.DOTALL)


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def unfenced(page):
    return re.sub(r"^ *```.*?```", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    """Those that GitHub gives to the headings."""
    headings = re.findall(r"^#+ (.*)", unfenced(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def stale_quotes(page, printed):
    """Each quoted line that was not printed, with the nearest that was."""
    lines = [" ".join(line.split()) for line in printed.replace("\\\n", "\n").splitlines()]
    for line in "\n".join(map("".join, OUTPUT.findall(page))).splitlines():
        quoted = " ".join(line.split())
        pattern = re.compile(".*".join(re.escape(part.strip()) for part in quoted.split("…")))
        if quoted and not any(map(pattern.fullmatch, lines)):
            yield f" quoted: {quoted}\nprinted: {''.join(difflib.get_close_matches(quoted, lines, 1, 0))}"


def test_a_stale_quote_is_found():
    page = "```output\nk > h  13 of …\n…\np > f 9 of 9\n```\n> *kala* ‘fish’\n"
    assert not list(stale_quotes(page, "  k > h 13 of 16\np > f   9 of 9\n*kala* ‘fish’"))
    stale = list(stale_quotes(page, "k > h 13 of 16\np > f 8 of 9\n*kola* ‘fish’"))
    assert stale[0] == " quoted: p > f 9 of 9\nprinted: p > f 8 of 9" and len(stale) == 2


@pytest.mark.parametrize("page", [p for p in PAGES if BLOCK.search(p.read_text("utf-8"))], ids=name_of)
def test_examples_run(page, run, tmp_path, monkeypatch):
    shutil.copy(files("etymon") / "data/uralic.tsv", tmp_path)
    shutil.copy(ROOT / "docs/polynesian.csv", tmp_path)
    monkeypatch.chdir(tmp_path)
    for name, text in FILE.findall(page.read_text("utf-8")):
        Path(name).write_text(text, "utf-8")
    names, printed = {}, []
    for language, code in BLOCK.findall(page.read_text("utf-8")):
        if language == "python":
            exec(compile(code, page.name, "exec"), names)
            continue
        for line in code.replace("\\\n", " ").splitlines():
            if line.startswith("etymon "):
                shown = run(*shlex.split(line, comments=True)[1:])
                printed += [shown.stdout, shown.stderr.replace("\\", "/")]  # as Windows writes a path
    printed += [path.read_text("utf-8") for path in tmp_path.glob("*.md")]
    if stale := list(stale_quotes(page.read_text("utf-8"), "\n".join(printed))):
        pytest.fail("\n".join([name_of(page), *stale]), pytrace=False)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`\n]*`", "", unfenced(page))):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"
