"""The report in a real browser."""

import dataclasses
import shutil

import pytest
from playwright.sync_api import sync_playwright

import etymon

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
MARKUP = "</script><script>document.title='run'</script><img src=x.png>"

pytestmark = [pytest.mark.process, pytest.mark.skipif(not CHROMIUM, reason="the report's test needs Chromium")]


@pytest.fixture(scope="module")
def analysis():
    """The example, with markup for a language's name, a gloss, a sound and the source."""
    example = etymon.read_example()
    names = {name: "<script>" if name == "Mari" else name for name in example.languages}
    first, *others = (form._replace(language=names[form.language]) for form in example.forms)
    first = first._replace(segments=("<script>", *first.segments[1:]))
    changes = {"set_glosses": {**example.set_glosses, "1": MARKUP}, "source": "<img src=y.png>", "grid": None}
    wordlist = dataclasses.replace(example, languages=tuple(names.values()), forms=(first, *others), **changes)
    return etymon.analyze(wordlist, pairs=[("Finnish", "Hungarian")])


@pytest.fixture(scope="module")
def opener(analysis, tmp_path_factory):
    report = etymon.write_analysis(analysis, tmp_path_factory.mktemp("results"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser, report.as_uri()
        browser.close()


@pytest.fixture
def page(opener):
    """The open report. Afterwards, it has reported no error and asked for nothing but itself."""
    browser, address = opener
    page, messages, requests = browser.new_page(offline=True), [], []
    page.on("console", lambda message: messages.append(message.text))
    page.on("pageerror", lambda error: messages.append(str(error)))
    page.on("request", lambda request: requests.append(request.url))
    page.set_default_timeout(15_000)
    page.goto(address)
    yield page
    page.close()
    assert messages == []
    assert [url for url in requests if not url.startswith("data:")] == [address]


def follow(page, link):
    """Click a count; give the names of the sets that it shows, and their marked sounds."""
    link.click()
    while (more := page.locator("#evidence .more")).is_visible():
        more.click()
    names = [text.removeprefix("set ") for text in page.locator("#evidence .name").all_inner_texts()]
    marked = page.locator("#evidence [data-marked]").all_inner_texts()
    page.keyboard.press("Escape")
    return names, marked


def test_users_text_stays_text(page):
    assert page.title() == "<img src=y.png> · etymon"
    page.fill("#dictionary input", "x.png")
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)
    entry = page.locator(".entry").first
    assert entry.locator("header .meaning").inner_text() == f"‘{MARKUP}’"
    assert "<script>" in entry.locator("th").all_inner_texts()
    assert "<script>" in entry.locator(".sound").all_inner_texts()


def test_search_finds_glosses_and_words_without_their_marks(page):
    for query, glosses in (("bird cherry", ["‘bird cherry’"]), ("SELME", ["‘eye’"]), ("zzz", [])):
        page.fill("#dictionary input", query)
        assert page.locator("#dictionary .entry > header .meaning").all_inner_texts() == glosses


def test_a_law_leads_to_its_words_and_exceptions(page, analysis):
    page.click("#pairs summary")
    law = next(law for law in analysis.laws[0].laws if law.leading and law.exceptions)
    counts = page.locator("#pairs tr", has_text=law.statement).first.locator(".link")
    assert follow(page, counts.first)[0] == [witness.set for witness in law.examples]
    assert follow(page, counts.last)[0] == [witness.set for witness in law.exceptions]


def test_a_bubble_leads_to_its_words(page):
    page.click("#pairs summary")
    bubble = page.locator(".bubbles circle:not(.lost)").first
    sounds, times = bubble.text_content().split(", ")
    assert sorted(follow(page, bubble)[1]) == sorted(sounds.split(" : ") * int(times.split()[0]))


def test_doubts_lead_to_their_sets(page, analysis):
    worst = analysis.doubts.entries[0]
    assert worst.reason in page.inner_text("#doubts")
    assert follow(page, page.locator("#doubts .link").first)[0] == [worst.word.set]


def test_a_phone_shows_whole_rows(page):
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    rights = page.locator(".listed td").evaluate_all("cells => cells.map(cell => cell.getBoundingClientRect().right)")
    assert 200 < max(rights) <= 360
