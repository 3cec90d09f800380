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
    page.goto(address)
    yield page
    page.close()
    assert messages == []
    assert [url for url in requests if not url.startswith("data:")] == [address]


def follow(page, link):
    """Click a link into the alignments; give the names of the sets shown, and their marked sounds."""
    link.click()
    page.wait_for_selector("#selection a")
    while (more := page.locator("#set-list button")).is_visible():
        more.click()
    return page.locator(".card header a small").all_inner_texts(), page.locator(".marked").all_inner_texts()


def test_users_text_stays_text(page):
    assert page.title() == "<img src=y.png> · etymon"
    assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)
    card = page.locator(".card").first
    assert card.locator("header b").inner_text() == MARKUP
    assert "<script>" in card.locator("th").all_inner_texts()
    assert "<script>" in card.locator(".sound").all_inner_texts()
    assert "Finnish : <script>" in page.locator("#pair option").all_inner_texts()


def test_search_finds_glosses_and_words_without_their_marks(page):
    for query, glosses in (("bird cherry", ["bird cherry"]), ("SELME", ["eye"]), ("zzz", [])):
        page.fill("#search", query)
        assert page.locator(".card header b").all_inner_texts() == glosses


def test_a_law_leads_to_its_words_and_exceptions(page, analysis):
    k, law = next((k, law) for k, law in enumerate(analysis.laws[0].laws) if law.statement.startswith("p : f"))
    assert law.statement in page.inner_text("#laws")
    sets, marked = follow(page, page.locator(f"a[href='#examples/0/{k}']"))
    assert sets == [witness.set for witness in law.examples]
    assert marked == ["p", "f"] * len(sets)

    page.click("#selection a")
    page.wait_for_selector("#selection a", state="detached")
    k, law = next((k, law) for k, law in enumerate(analysis.laws[0].laws) if law.exceptions)
    assert follow(page, page.locator(f"a[href='#exceptions/0/{k}']"))[0] == [w.set for w in law.exceptions]


def test_a_pattern_leads_to_its_columns(page, analysis):
    pattern = analysis.alignments.patterns[0]
    sets, marked = follow(page, page.locator("#pattern-list a").first)
    assert sets == [site.set for site in pattern.sites]
    assert set(marked) == set(pattern.reflexes.values())


def test_a_bubble_leads_to_its_words(page, analysis):
    page.select_option("#pair", label="Komi : Udmurt")
    bubble = page.locator("#bubbles circle").first
    sounds, times = bubble.text_content().split(", ")
    assert follow(page, bubble)[1] == sounds.split(" : ") * int(times.split()[0])


def test_doubts_and_predictions_are_shown_as_such(page, analysis):
    worst, predicted = analysis.doubts.entries[0], analysis.predictions[0]
    assert worst.reason in page.inner_text("#doubt-list")
    assert follow(page, page.locator("#doubt-list a").first)[0] == [worst.word.set]
    assert page.inner_text(".chosen th").startswith(worst.word.form.language)
    assert page.locator("#prediction-list .predicted").first.inner_text() == "".join(predicted.segments)
    assert "not attested" in page.inner_text("#predictions h2")


def test_a_phone_shows_whole_rows(page):
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    rights = page.locator(".listed td").evaluate_all("cells => cells.map(cell => cell.getBoundingClientRect().right)")
    assert 200 < max(rights) <= 360
    assert page.locator("#laws td:nth-child(2)").first.bounding_box()["width"] > 250
    assert page.locator("#bubbles text").first.bounding_box()["height"] > 9
