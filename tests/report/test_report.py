"""The report in a real browser, against the results that it was drawn from."""

import dataclasses
import json
import random
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

import etymon
from etymon.report.page import page as page_of
from etymon.report.parts import PARTS
from etymon.study import CorrectWord

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
MARKUP = "</script><script>document.title='run'</script><img src=x.png>"
DETAIL = "#correspondences [aria-label=Detail]"
TABLES = ".reflexes:not(#patterns *)"
OPEN_ALL = "document.querySelectorAll('main details').forEach(fold => fold.open = true)"

pytestmark = [pytest.mark.process, pytest.mark.skipif(not CHROMIUM, reason="the report's test needs Chromium")]
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def study():
    """The example with a loan, and with markup for a language's name, a gloss, a sound and the source."""
    example = etymon.read_example()
    names = {name: "<script>" if name == "Mari" else name for name in example.languages}
    first, *others, last = (form._replace(language=names[form.language]) for form in example.forms)
    first = first._replace(segments=("<script>", "ʔ", *first.segments[2:]))
    last = last._replace(sets=(), loan=True, donor="Finnish")
    changes = {"set_glosses": {**example.set_glosses, "1": MARKUP}, "source": "<img src=y.png>", "grid": None}
    wordlist = dataclasses.replace(example, languages=tuple(names.values()), forms=(first, *others, last), **changes)
    return etymon.Study(wordlist, pairs=[("Finnish", "Hungarian")], resamples=10)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=CHROMIUM)
        yield launched
        launched.close()


@contextmanager
def opened(browser, path):
    """Afterwards, the page has reported no error and asked for nothing but itself."""
    page, messages, requests = browser.new_page(offline=True), [], []
    page.on("console", lambda message: messages.append(message.text))
    page.on("pageerror", lambda error: messages.append(error.stack))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    yield page
    page.close()
    assert messages == []
    assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]


@pytest.fixture(scope="module")
def report(study, tmp_path_factory):
    return etymon.write_analysis(etymon.Analysis.of(study), tmp_path_factory.mktemp("results"))


@pytest.fixture
def page(browser, report):
    with opened(browser, report) as page:
        yield page


def follow(page, link):
    """Click a count; give the names of the sets that it shows, and their marked sounds."""
    link.click()
    page.evaluate("for (let more; (more = document.querySelector('#evidence .more:not([hidden])')); ) more.click()")
    names = [text.removeprefix("set ") for text in page.locator("#evidence .name").all_inner_texts()]
    marked = page.locator("#evidence [data-marked]").all_inner_texts()
    page.keyboard.press("Escape")
    return names, marked


def keyed(page, key):
    return page.locator(f"main [data-key={json.dumps(key, ensure_ascii=False)}]")


def test_it_has_the_order_of_a_grammar_and_users_text_stays_text(page):
    order = ["Tree", "Correspondences", "Changes", "Dictionary", "Loans", "Doubts", "Predictions", "Method"]
    assert page.locator("#contents a").all_inner_texts() == order
    assert page.title() == "<img src=y.png> · etymon"
    page.fill("#dictionary input", "x.png")
    page.evaluate(OPEN_ALL)
    expect(page.locator("#method [data-list=models]")).to_contain_text("baseline")
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)
    entry = page.locator("#dictionary .entry")
    assert entry.locator("header .meaning").inner_text() == f"‘{MARKUP}’"
    assert "<script>" in entry.locator("th").all_inner_texts()
    classes = dict(entry.locator(".sound").evaluate_all("all => all.map(c => [c.textContent, c.dataset.class])"))
    assert [classes[sound] for sound in ("ʔ", "k", "h", "l")] == ["stop", "stop", "fricative", "liquid"]
    assert "<script>" in classes


def test_the_raw_patterns_follow_the_table_and_lead_to_their_columns(page, study):
    page.click("#correspondences > #patterns summary")
    row, pattern = page.locator("#patterns tr").nth(2), study.alignments.patterns[1]
    cells = zip(page.locator("#patterns th.language").all_inner_texts(), row.locator("td").all()[1:], strict=True)
    assert {name: cell.inner_text() for name, cell in cells if cell.inner_text()} == pattern.reflexes
    names, marked = follow(page, row.locator(".link"))
    assert names == [site.set for site in pattern.sites] and set(marked) >= set(pattern.reflexes.values())


def test_every_count_leads_to_as_many_entries(page):
    page.select_option(DETAIL, label="With conditions")
    page.click("#pairs summary")
    page.click("#family .node[aria-label=Hungarian]")
    expect(page.locator(".bubbles")).to_be_visible()
    counts = page.evaluate("""() => [...document.querySelectorAll("main > section")].flatMap((section) => {
        const figure = (link) => Number((link.querySelector("sub") ?? link).textContent);
        const links = [...section.querySelectorAll(":not(.main small) > .link")].filter(figure);
        return links.filter((_, k) => k % Math.ceil(links.length / 15) === 0).map((link) => {
            link.click();
            const shown = document.querySelector("#evidence .count")?.textContent;
            return [figure(link), shown ? parseInt(shown) : document.querySelectorAll("#evidence .entry").length];
        });
    })""")
    assert len(counts) > 20
    assert [stated for stated, _ in counts] == [shown for _, shown in counts]


def test_a_reflex_a_law_and_a_doubt_lead_to_their_own_words(page, study):
    family = study.reconstruction.family
    reflex = next(one for one in family.table["p"].reflexes["Hungarian"] if one.sound == "f")
    cell = keyed(page, f"table {family.name} p").locator("td").nth(2 + family.languages.index("Hungarian"))
    page.select_option(DETAIL, label="Sounds alone")
    irregular = {word.set for word in family.table["p"].deviants if word.language == "Hungarian"}
    assert set(follow(page, cell.locator(".link").first)[0]) >= {*reflex.sets, *irregular}
    page.select_option(DETAIL, label="With conditions")
    sets, marked = follow(page, cell.locator(".link").first)
    assert sets == list(reflex.sets)
    assert set(marked) == {"p", "f"}

    page.click("#pairs summary")
    law = next(law for law in study.laws[0].laws if law.leading and law.exceptions)
    counts = keyed(page, f"law {law.statement}").locator(".link")
    assert follow(page, counts.first)[0] == [witness.set for witness in law.examples]
    assert follow(page, counts.last)[0] == [witness.set for witness in law.exceptions]
    bubble = page.locator(".bubbles circle:not(.lost)").first
    sounds, times = bubble.text_content().split(", ")
    assert sorted(follow(page, bubble)[1]) == sorted(sounds.split(" : ") * int(times.split()[0]))

    worst = study.doubts.entries[0]
    assert worst.reason in page.inner_text("#doubts")
    assert follow(page, page.locator("#doubts .link").first)[0] == [worst.word.set]


def test_a_node_opens_its_innovations(page, study):
    inner = [branch for branch in study.reconstruction.branches.values() if len(branch.languages) > 1]
    branch = max(inner, key=lambda branch: len(branch.innovations))
    keyed(page, f"node {branch.name}").press("Enter")
    rules = page.locator(".panel .rules .notation").all_inner_texts()
    assert rules == [str(change.rule) for change in branch.innovations] != []
    sets, _ = follow(page, page.locator(".panel .rules .number .link").first)
    assert sets == [word.set for word in branch.innovations[0].examples]


def test_the_dictionary_has_the_proto_form_and_the_derivations(page, study):
    page.fill("#dictionary input", "SELME")  # without its marks
    entry = page.locator("#dictionary .entry")
    assert entry.locator("header .meaning").inner_text() == "‘eye’"
    name = entry.locator(".name").inner_text().removeprefix("set ")
    form = study.reconstruction[name]
    assert entry.locator(".headword").inner_text() == "*" + "".join(form.at(form.node))
    assert tuple(entry.locator(".proto .sound", has_not_text="-").all_inner_texts()) == form.at(form.node)
    for descent in study.reconstruction.descents(name):
        row = entry.locator("[data-kind=word]", has_text=descent.word.form.language)
        assert row.locator(".regular").count() == descent.regular
        row.locator(".written .link").click()
        lines = entry.locator(".derivation > div").evaluate_all("all => all.map(line => line.textContent)")
        steps = [f">*{''.join(word)}{rule} in {stage.node}" for stage in descent.stages for rule, word in stage.steps]
        assert [line for line in lines if line.startswith(">")] == steps
        assert sum(line.startswith("≠") for line in lines) == sum(not stage.regular for stage in descent.stages)
        row.locator(".written .link").click()


def test_lists_are_filtered_by_language(page, study):
    def choose(name, language="Hungarian"):
        page.select_option(f"[data-list='{name}'] [aria-label=Language]", label=language)
        return page.locator(f"[data-list='{name}']")

    family = study.reconstruction.family
    assert choose(f"table {family.name}").locator(".language").all_inner_texts() == ["Hungarian"]
    path = [branch.name for branch in family.branches.values() if "Hungarian" in branch.languages]
    assert choose("changes").locator("summary > b").all_inner_texts() == path
    sets = {form.sets[:1] for form in study.wordlist.forms if form.language == "Hungarian"}
    assert choose("dictionary").locator(".count").inner_text().startswith(f"{len(sets)} of ")
    worst = study.doubts.entries[0].word.form.language
    assert set(choose("doubts", worst).locator("td:first-child").all_inner_texts()) == {worst}
    borrower = study.wordlist.forms[-1].language
    assert "marked" in choose("loans", borrower).inner_text()
    assert page.locator(f"[aria-label='Loans from Finnish in {borrower}']").count() == 1
    page.select_option("#dictionary [aria-label=Entries]", label="With a loan")
    assert "loan ← Finnish" in choose("dictionary", borrower).locator(".mark").all_inner_texts()


def test_unlikely_predictions_are_folded_away(page, study):
    chances = [found.probability or 0 for found in study.predictions]
    likely = sum(chance >= 0.2 for chance in chances)
    assert page.inner_text("#predictions .count") == f"{likely} words"
    assert page.inner_text("#predictions summary").startswith(f"{len(chances) - likely} predictions")
    assert page.locator("[data-list=guesses]").count() == 0
    assert "not attested" in page.inner_text("#predictions")


def test_a_phone_shows_whole_rows(page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.click("#pairs summary")
    expect(page.locator(".bubbles")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    rights = page.locator(".listed td").evaluate_all("cells => cells.map(cell => cell.getBoundingClientRect().right)")
    assert 200 < max(rights) <= 360
    assert page.locator(".tree text").last.bounding_box()["height"] > 12


def test_parts_come_in_any_order_and_a_new_one_keeps_the_readers_place(browser, study, tmp_path):
    hooks = "decorate('word', (row, about) => row.lastChild.append(el('u', {}, about.sounds.join('.'))));"
    (path := tmp_path / "live.html").write_text(page_of("live", {}, scripts=[hooks]).html, "utf-8")

    def send(of, name):
        page.evaluate("text => setParts(JSON.parse(text))", json.dumps({name: PARTS[name].make(of)}))

    with opened(browser, path) as page:
        for name in random.Random(1).sample(list(PARTS), len(PARTS)):
            send(study, name)
        expect(page.locator(".waiting, [aria-busy=true]")).to_have_count(0)
        keyed(page, "branch Komi").click()
        page.fill("#dictionary input", "eye")
        entry = page.locator("#dictionary .entry").first
        entry.locator("[data-kind=word]", has_text="Finnish").locator(".written .link").click()
        top = entry.bounding_box()["y"]

        word = next(d.word.form for d in study.reconstruction.descents("eye") if d.word.form.language == "Erzya")
        corrected = study.decide(CorrectWord(word.id, "s e l m u x a"))
        for name in ("words", "alignments"):
            send(corrected, name)
            assert "s.e.l.m.u.x.a" in entry.locator("u").all_inner_texts()
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
        assert page.input_value("#dictionary input") == "eye"
        assert entry.bounding_box()["y"] == pytest.approx(top, abs=2)
        assert entry.locator(".derivation").count() == page.locator("[open] > [data-key='branch Komi']").count() == 1
        assert page.evaluate("document.activeElement.ariaExpanded") == "true"


@pytest.mark.parametrize("families", [["AB", "CDE", "I"], ["I", "J"]])
def test_unrelated_families_and_isolates_stand_apart(browser, tmp_path, families):
    dice, rows = random.Random(1), []
    for family in families:
        for concept in range(40):
            word = " ".join(dice.choice("ptkmnsl") + " " + dice.choice("aiu") for _ in range(2))
            for name in family:
                tokens = word.replace("p", "f") if name in "BD" else word
                rows.append({"DOCULECT": name, "CONCEPT": f"c{concept}", "TOKENS": tokens})
    etymon.write_rows(rows, tmp_path / "words.tsv")
    report = etymon.write_analysis(etymon.analyze(etymon.read(tmp_path / "words.tsv")), tmp_path / "out")
    related = sorted((family for family in families if len(family) > 1), key=len, reverse=True)
    with opened(browser, report) as page:
        page.evaluate(OPEN_ALL)
        expect(page.locator(TABLES)).to_have_count(len(related))
        for holder, names in ((".tree", ".node text"), (TABLES, ".language")):
            drawn = ["".join(sorted(one.locator(names).all_text_contents())) for one in page.locator(holder).all()]
            assert drawn == related
        isolates = page.locator("#family h3 + p .link").all_inner_texts()
        assert isolates == [family for family in families if len(family) == 1]
        expect(page.locator("[data-list=kinship]")).to_contain_text("not shown")
