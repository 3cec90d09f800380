"""How soon `etymon open` shows its page, an edit and what follows, in Chromium: `python bench/workbench.py DATA`.

Each time is from the start of the program, or from the click, to the drawn page. Beside the time on the clock stands
the processor time that the server and the page's main thread used until then, which other programs do not inflate.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path

import psutil
from playwright.sync_api import Locator, Page, sync_playwright

from etymon.study import MoveWord, SetRules, TypeProtoForm
from etymon.workbench.editor import Editor
from etymon.workbench.updates import Updates
from etymon.workbench.worker import Worker

DRAWN = """async () => {
  let observer;
  while (!CONDITION) {
    const what = {subtree: true, childList: true, attributes: true};
    await new Promise((resolve) => (observer = new MutationObserver(resolve)).observe(document, what));
    observer.disconnect();
  }
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}"""
FINISHED = "document.querySelector('body.finished:not(:has([aria-busy=true]))')"
STAGES = {"doubts": "doubts", "history": "proto-forms, the edit's branches", "changes": "all branches"}
FRESH = "'{0}' in parts && !stale.has('{0}')"


class Stopwatch:
    def __init__(self, page: Page) -> None:
        self.page, self._session = page, page.context.new_cdp_session(page)
        self._session.send("Performance.enable", {"timeDomain": "threadTicks"})
        self.server: psutil.Process | None = None
        self._start = self._now()

    def _now(self) -> tuple[float, float, float]:
        metrics = {one["name"]: one["value"] for one in self._session.send("Performance.getMetrics")["metrics"]}
        return time.perf_counter(), sum(self.server.cpu_times()[:2]) if self.server else 0, metrics["TaskDuration"]

    def until(self, label: str, condition: str) -> None:
        self.page.evaluate(DRAWN.replace("CONDITION", f"({condition})"))
        clock, server, page = (now - start for now, start in zip(self._now(), self._start, strict=True))
        print(f"  {label:34} {clock:6.2f} s   CPU: server {server:5.2f} s, page {page:.2f} s", flush=True)

    def edit(self, label: str, button: Locator, *, wait: bool = True) -> None:
        """Click the button. Without `wait`, return once the edit is shown, while the work goes on."""
        print(label)
        revision, handle = self.page.evaluate("parts.status.revision"), button.element_handle()
        self._start = self._now()
        handle.evaluate("button => button.click()")
        self.until("shown as saved", f"parts.status.revision > {revision}")
        if not wait:
            return
        self.until("first consequence", f"document.querySelector('#followed li') || {FRESH.format('changes')}")
        for name, stage in STAGES.items():
            self.until(stage, FRESH.format(name))
        self.until("every result", FINISHED)


def edits(watch: Stopwatch) -> None:
    page = watch.page
    page.click("#to-dictionary")
    entry, dialog = page.locator("#dictionary .entry").first, page.locator("dialog")
    save = dialog.locator(".primary")
    entry.locator("tr .handle").first.press("c")
    dialog.locator("input").fill("t a k a")
    watch.edit("Correct a word", save)
    entry.locator("tr .handle").last.press("m")
    watch.edit("Move a word", save)
    entry.get_by_role("button", name="Align").click()
    dialog.get_by_role("gridcell").nth(1).click()
    watch.edit("Fix an alignment", save)
    entry.locator(".headword .handle").click()
    dialog.locator("input").fill("t a k a")
    watch.edit("Type a proto-form", save)
    page.click("#to-changes")
    page.locator("#changes").get_by_role("button", name="Edit the rules").first.click()
    dialog.locator("textarea").fill(dialog.locator("textarea").input_value().partition("\n")[2])
    watch.edit("Take out a rule", save)
    page.click("#to-dictionary")
    for label in ("Mark a doubt", "Mark another, while results are being worked out"):
        entry.locator("tr .handle").nth(int("another" in label)).click()
        watch.edit(label, dialog.locator("button").last, wait=False)
        page.wait_for_timeout(500)


class Timeline(Updates):
    """Notes the processor time at which the server first has each thing to show."""

    def begin(self) -> None:
        self.start, self.times = time.process_time(), dict[str, float]()

    def put(self, texts: Mapping[str, str]) -> None:
        super().put(texts)
        stale, lines = json.loads(texts["work"])["stale"], json.loads(texts["followed"])["lines"]
        reached = {"saved": True, "first consequence": lines}
        reached |= {label: name not in stale for name, label in STAGES.items()}
        for label in (label for label, done in reached.items() if done):
            self.times.setdefault(label, time.process_time() - self.start)


def without_browser(data: str, path: Path) -> None:
    """On a busy machine the figures above take in later work. These are the server's own, on one thread."""
    (timeline := Timeline()).begin()
    editor = Editor({"source": data}, path, {"jobs": 1}, worker := Worker(timeline))
    study = worker.finished()
    assert study and study.reconstruction
    first, second = (own.words[0].form.id for own in study.alignments.sets[:2])
    branch = next(branch for branch in study.reconstruction.branches.values() if branch.changes.changes)
    rules = "\n".join(str(change.rule) for change in branch.changes.changes[1:])
    print("The server alone, in seconds of CPU")
    for decision in (MoveWord(first, second), TypeProtoForm(second, "taka"), SetRules(branch.languages, rules)):
        timeline.begin()
        editor.decide(editor.revision, [decision])
        worker.finished()
        print(f"  {decision.verb}:", "; ".join(f"{label} {seconds:.3f}" for label, seconds in timeline.times.items()))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(120_000)
        options = ["--no-browser", "--json", "--decisions", str(Path(folder, "decisions.toml"))]
        watch = Stopwatch(page)
        command = [sys.executable, "-m", "etymon", "open", *sys.argv[1:], *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                assert server.stdout
                watch.server = psutil.Process(server.pid)
                page.goto(json.loads(server.stdout.readline())["address"])
                print("Start")
                watch.until("first page: the sheet", "'sheet' in parts")
                watch.until("the dictionary", FRESH.format("words"))
                watch.until("all branches", FRESH.format("changes"))
                watch.until("every result", FINISHED)
                edits(watch)
            finally:
                server.kill()
        without_browser(sys.argv[1], Path(folder, "moves.toml"))


if __name__ == "__main__":
    main()
