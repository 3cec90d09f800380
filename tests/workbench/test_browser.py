"""`etymon open` in a real browser: from a sheet, through each kind of edit and a kill, to a document."""

import json
import shutil
import subprocess
import sys

import docx
import pytest
from playwright.sync_api import expect, sync_playwright

import etymon
from workbench_helpers import LANGUAGES, write_sheet

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
MARKUP = "<img src=x.png>"

pytestmark = [pytest.mark.process, pytest.mark.skipif(not CHROMIUM, reason="the workbench's test needs Chromium")]
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()


@pytest.fixture
def start(browser):
    """``start(sheet)`` gives the process and a `Tab`. Afterwards, no script has failed."""
    processes, errors = [], []
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    context.set_default_timeout(60_000)
    context.on("weberror", lambda error: errors.append(error.error.stack))

    def started(sheet, *options):
        command = [sys.executable, "-m", "etymon", "open", sheet, "--no-browser", "--json", "-j1", "--resamples=5"]
        processes.append(process := subprocess.Popen([*command, *options], stdout=subprocess.PIPE))
        return process, Tab(context, json.loads(process.stdout.readline())["address"], sheet)

    yield started
    context.close()
    for process in processes:
        process.kill()
        process.communicate()
    assert errors == []


class Tab:
    def __init__(self, context, address, sheet):
        self.page, self.sheet, self.dialog = (page := context.new_page()), sheet, page.locator("dialog")
        page.goto(address)
        self.finished()

    def finished(self):
        expect(self.page.locator("body.finished:not(:has([aria-busy=true]))")).to_be_attached()

    def saved(self, sentence):
        """Once the page says that it is saved, give a fresh study of what is on the disk."""
        expect(self.page.locator("#followed .edit")).to_contain_text(sentence)
        file = etymon.read_decisions(f"{self.sheet}.decisions.toml")
        expect(self.dialog).to_have_count(0)
        self.finished()
        return etymon.Study(etymon.read(self.sheet, layout=file.layout), file, resamples=5, jobs=1)

    def entries(self, search):
        self.page.fill("#dictionary input[type=search]", search)
        return self.page.locator("#dictionary .entry")

    def sets(self, search):
        """The languages of each entry that the search finds."""
        names = "all => all.map(one => [...one.querySelectorAll('[data-kind=word]')].map(row => aboutOf(row).language))"
        return sorted(map(sorted, self.entries(search).evaluate_all(names)))

    def word(self, search, language):
        return self.entries(search).locator("[data-kind=word]", has_text=language)

    def press(self, place, label):
        place.get_by_role("button", name=label).first.click()


def sets_of(study, concept):
    groups = {}
    for form in (form for form in study.wordlist.forms if form.concept == concept):
        groups.setdefault(form.sets[0].set if form.sets else form.id, []).append(form.language)
    return sorted(map(sorted, groups.values()))


def form_of(study, name):
    return next(form for form in study.wordlist.forms if form.id == name)


def test_from_a_sheet_of_meanings_to_a_document(start, tmp_path):
    dog = ["dog", "koirɑ", "koer", "pinʲe", "pon", "kucɒ", "pij"]
    sheet = write_sheet(tmp_path / "sheet.tsv", 40, [dog, ["moon", "kuː", "kuː", "kov", "tɘlɯɕ", "hold", "tɯlze"]])
    process, tab = start(sheet)
    page, keys, source = tab.page, tab.page.keyboard, sheet.read_bytes()

    # The sheet
    assert page.locator("#sheet .heading td").all_inner_texts() == ["Meaning", *LANGUAGES, "Mari"]
    page.get_by_label("Role of column Mari").select_option(label="Not read")
    page.get_by_label("The words of a row").select_option(label="only share a meaning")
    tab.press(page, "Read it this way")
    study = tab.saved("Correct how the sheet is read")
    assert study.wordlist.languages == tuple(LANGUAGES) and not study.source.has_cognates
    expect(page.locator("#about")).to_contain_text("5 languages")
    assert tab.sets("blood") == sets_of(study, "blood") == [sorted(LANGUAGES)]

    # Sets: split, move by dragging, merge, and move by keyboard
    tab.press(tab.entries("blood"), "Split")
    for language in ("Komi", "Hungarian"):
        tab.dialog.get_by_label(language).check()
    tab.press(tab.dialog, "Split")
    study = tab.saved("Split off")
    assert tab.sets("blood") == sets_of(study, "blood") == [["Erzya", "Estonian", "Finnish"], ["Hungarian", "Komi"]]
    tab.word("blood", "Erzya").locator("th").drag_to(tab.word("blood", "Komi"))
    study = tab.saved("Put Erzya verʲ ‘blood’ in the set of")
    assert tab.sets("blood") == sets_of(study, "blood") == [["Erzya", "Hungarian", "Komi"], ["Estonian", "Finnish"]]
    tab.press(tab.entries("blood"), "Merge")
    keys.press("Enter")
    study = tab.saved("Merge the sets")
    assert tab.sets("blood") == sets_of(study, "blood") == [sorted(LANGUAGES)]
    tab.word("blood", "Komi").locator(".handle").press("m")
    keys.press("Enter")
    study = tab.saved("Put Komi vir ‘blood’ in a set of its own")
    assert ["Komi"] in tab.sets("blood") == sets_of(study, "blood")
    tab.press(page.locator("#followed"), "Show")
    expect(page.locator("#evidence [data-kind=word]")).to_have_count(1)

    # Undo and redo, which the side panel follows
    page.click("#undo")
    study = tab.saved("Undone")
    expect(page.locator("#evidence [data-kind=word]")).to_have_count(5)
    keys.press("Escape")
    assert sets_of(study, "blood") == tab.sets("blood") == [sorted(LANGUAGES)]
    page.locator("#export").press("Control+Shift+z")
    assert ["Komi"] in sets_of(tab.saved("Redone"), "blood") == tab.sets("blood")

    # A word: refused, and then corrected with a sound from the palette
    tab.word("blood", "Erzya").locator(".handle").press("c")
    tab.dialog.locator("input").fill("v - r")
    keys.press("Enter")
    expect(tab.dialog.get_by_role("alert")).to_contain_text("has a gap")
    tab.dialog.locator("input").fill("v e r")
    tab.dialog.get_by_role("button", name="æ", exact=True).click()
    keys.press("Enter")
    assert form_of(tab.saved("to veræ"), "Erzya-blood").segments == ("v", "e", "r", "æ")
    expect(tab.word("blood", "Erzya").locator(".written")).to_have_text("veræ")
    expect(page.locator("#followed")).to_contain_text("gives Erzya")

    # An alignment, by mouse and by keyboard
    tab.press(tab.entries("blood"), "Align")
    tab.dialog.locator("tr", has_text="Hungarian").get_by_role("gridcell", name="r").click()
    tab.dialog.locator("tr", has_text="Erzya").get_by_role("gridcell", name="æ").click()
    for key in ("Backspace", "Space", "Shift+ArrowRight", "Enter"):
        keys.press(key)
    rows = {"Hungarian-blood": "v eː - r -", "Erzya-blood": "v e r - æ", "Finnish-blood": "v e r i -"}
    assert rows.items() <= tab.saved("Fix the alignment").alignments.fixed.cells.items()
    assert " ".join(tab.word("blood", "Erzya").locator(".sound").all_inner_texts()) == rows["Erzya-blood"]

    # A loan, whose donor stays text, and a doubt
    tab.word("dog", "Hungarian").locator(".handle").click()
    page.get_by_role("menuitem", name="Mark as a loan").click()
    keys.type(MARKUP + "\n")
    assert form_of(tab.saved(f"as a loan from {MARKUP}"), "Hungarian-dog").donor == MARKUP
    expect(tab.word("dog", "Hungarian").locator(".mark.loan")).to_contain_text(MARKUP)
    assert page.locator("img").count() == 0
    tab.word("moon", "Erzya").locator(".handle").press("d")
    assert form_of(tab.saved("as doubtful"), "Erzya-moon").doubt == "?"
    expect(tab.word("moon", "Erzya").locator(".marks")).to_contain_text("?")

    # A clade and the root
    tab.press(page.locator("#family"), "Fix a subgroup")
    for language in ("Erzya", "Hungarian"):
        tab.dialog.get_by_label(language).check()
    tab.press(tab.dialog, "Keep together")
    tab.saved("together in the tree")
    expect(page.locator("#followed")).to_contain_text("The tree now groups Erzya, Hungarian")
    page.locator("#family .node", has_text="Komi").first.click()
    tab.press(page.locator("#family"), "Root the tree here")
    tree = tab.saved("Root the tree between Komi").tree
    assert {"Erzya", "Hungarian"} in [set(tree.languages(node)) for node in tree.preorder]
    assert tree.order[0] == "Komi" and page.evaluate("parts.tree.trees[0][1].slice(0, 2)") == ["Komi", 0]

    # A proto-form, a proto-sound and a branch's rules
    tab.press(tab.entries("blood"), "Edit the proto-form")
    tab.dialog.locator("input").fill("*wire")
    keys.press("Enter")
    study = tab.saved("Reconstruct *wire")
    assert study.reconstruction[form_of(study, "Finnish-blood").sets[0].set].segments == tuple("wire")
    expect(tab.entries("blood").locator(".headword")).to_contain_text("*wire")
    page.get_by_role("button", name="Rename the proto-sound m", exact=True).click()
    keys.type("ɱ\n")
    sounds = [row.sound for row in tab.saved("Write the proto-sound *m as *ɱ").reconstruction.family.table.sounds]
    assert "ɱ" in sounds and "m" not in sounds
    expect(page.get_by_role("button", name="Rename the proto-sound ɱ", exact=True)).to_be_visible()
    page.select_option("#changes select[aria-label=Language]", label="Hungarian")
    branch = page.locator("#changes .folds > details").last
    expect(branch.locator("summary b")).to_have_text("Hungarian")
    tab.press(branch, "Edit the rules")
    tab.dialog.locator("textarea").fill("p > f / # _\nɱ > m\nk > / /")
    keys.press("Control+Enter")
    expect(tab.dialog.get_by_role("alert")).to_contain_text("Line 3")
    tab.dialog.locator("textarea").fill("p > f / # _\nɱ > m\n")
    keys.press("Control+Enter")
    changes = tab.saved("Use my own rules").reconstruction.branches["Hungarian"].changes.changes
    assert [str(change.rule) for change in changes] == ["p > f / # _", "ɱ > m"]
    expect(page.locator("#followed")).to_contain_text("Hungarian: ")
    expect(branch).to_contain_text("p > f / # _")

    # The queue; and a kill as soon as its answer shows as saved
    page.select_option("#queue select[aria-label=Questions]", label="Proto-forms")
    first = page.inner_text("#queue h4")
    tab.press(page.locator("#queue"), "Skip")
    second = page.inner_text("#queue h4 .starred")
    assert second not in first
    decisions = page.locator("#decisions .main").all_inner_texts()
    keys.press("y")
    expect(page.locator("#followed .edit")).to_contain_text(f"Reconstruct {second}")
    process.kill()
    expect(page.locator("#alarm")).to_contain_text("etymon has stopped")
    assert sheet.read_bytes() == source

    # A restart, on a sheet that has gained a row
    lines = sheet.read_text("utf-8").splitlines(keepends=True)
    sheet.write_text("".join([lines[0], "salt\tsuolɑ\tsoːl\tsɑl\tsov\tʃoː\t-\n", *lines[1:]]), "utf-8")
    _, tab = start(sheet)
    page = tab.page
    last, *earlier = page.locator("#decisions .main").all_inner_texts()  # the newest ten
    assert earlier == decisions[:-1] and last.startswith(f"Reconstruct {second}")
    expect(page.locator("#decisions .count")).to_have_text("14 decisions")
    assert ["Komi"] in tab.sets("blood") and tab.sets("salt") and "Mari" not in page.inner_text("#dictionary")

    # The document
    page.click("#export")
    with page.expect_download() as download:
        tab.press(tab.dialog, "Export")
    assert download.value.suggested_filename == "sheet-grammar.docx"
    document = docx.Document(str(download.value.path()))
    text = "".join(node.text or "" for node in document.element.iter("{*}t"))
    assert all(piece in text for piece in ("*wire", "veræ", "*ɱ", "p > f", "salt")) and "Mari" not in text


def test_a_second_tab_follows_and_cannot_overwrite(start, tmp_path):
    _, one = start(write_sheet(tmp_path / "sheet.tsv", 10), "--rows", "sets")
    other = Tab(one.page.context, one.page.url, one.sheet)
    for tab, typed in ((other, "kolo"), (one, "kulu")):
        tab.word("fish", "Erzya").locator(".handle").press("c")
        tab.dialog.locator("input").fill(typed)
    one.press(one.dialog, "Save")
    expect(other.page.locator("#dictionary")).to_contain_text("kulu")
    other.press(other.dialog, "Save")
    expect(other.dialog.get_by_role("alert")).to_contain_text("in another tab")
    assert len(one.saved("to kulu").decisions) == 1 and other.dialog.locator("input").input_value() == "kolo"


def test_a_morpheme_is_aligned_and_moved_by_itself(start, tmp_path):
    rows = ["ID|DOCULECT|CONCEPT|TOKENS|COGIDS", "1|A|eyelid|s i l + k a n|1 2", "2|B|eye|s e l|1", "3|B|lid|k a n t|2"]
    (sheet := tmp_path / "words.tsv").write_text("\n".join(rows).replace("|", "\t"))
    _, tab = start(sheet)
    tab.press(tab.entries("kant"), "Align")
    tab.dialog.get_by_role("gridcell", name="n").first.click()
    tab.press(tab.dialog, "Save")
    assert tab.saved("Fix").alignments.fixed.cells == {"1": "s i l + k a - n", "3": "k a n t"}
    tab.word("kant", "A").locator(".handle").first.press("m")
    tab.dialog.get_by_label("A new set").check()
    tab.press(tab.dialog, "Move")
    assert [own.set for own in form_of(tab.saved("Put part 2"), "1").sets] == ["1", "3"]


def test_a_phone_has_room_for_the_controls(start, tmp_path):
    _, tab = start(write_sheet(tmp_path / "sheet.tsv", 10), "--rows", "sets")
    tab.page.set_viewport_size({"width": 360, "height": 700})
    tab.press(tab.entries("eye"), "Align")
    box = tab.dialog.get_by_role("button", name="Save").bounding_box()
    assert box["x"] + box["width"] <= 360 and box["y"] + box["height"] <= 700
    tab.press(tab.dialog, "Save")
    tab.saved("Fix the alignment")
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 360
