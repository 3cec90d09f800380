"""The thread that works out the results of the newest study, and hands each to the pages as it is finished."""

import logging
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from etymon.errors import InputError
from etymon.study import Decision, Study
from etymon.workbench.consequences import Consequences
from etymon.workbench.parts import AT_ONCE, LIVE_PARTS, has_sets
from etymon.workbench.updates import Updates, encoded

_log = logging.getLogger("etymon")
_LABELS = {
    "table": "Making the correspondence table",
    "laws": "Comparing pairs of languages",
    "predictions": "Predicting missing words",
    "models": "Comparing the models",
}
_PROGRESS_SECONDS = 0.2
_HEAD_START_SECONDS = 0.04  # in which the edit reaches the page, with the processor to itself


class Job(NamedTuple):
    """A study to work out, unless the source is refused; the edit that led to it, and the decisions that it touched."""

    study: Study | None
    revision: int
    edit: str
    touched: tuple[Decision, ...]


class _Stage(NamedTuple):
    """What the progress bar calls it, what says its consequences, and the parts that it makes after that."""

    label: str
    compare: Callable[[], None]
    parts: tuple[str, ...] = ()


class _SupersededError(Exception):
    """There is a newer job."""


class Worker:
    """A newer job ends the work on an older one, at its next report of progress. Finished results are kept."""

    def __init__(self, updates: Updates) -> None:
        self._updates, self._changed = updates, threading.Condition()
        self._job = self._running = self._finished = Job(None, 0, "", ())
        self._closed = False
        self._made_from: dict[str, tuple[object, ...]] = {}
        self._consequences = Consequences()
        self._stale: list[str] = []
        self._problems: dict[str, None] = {}
        self._label, self._done, self._share, self._told = "", 0.0, 0.0, 0.0
        self._thread = threading.Thread(target=self._work, name="etymon results", daemon=True)

    def _stages(self) -> list[_Stage]:
        """What is quick, or near to the edit, comes first."""
        say, heading = self._consequences, ["about"] * ("about" not in self._made_from)
        stages = [
            _Stage("Finding the cognate sets", say.words, (*AT_ONCE, *heading, "unsure sets")),
            _Stage("Aligning", say.alignments, ("alignments", "unsure alignments")),
            _Stage("Judging the words", say.doubts, ("doubts", "unsure words")),
            _Stage("Seeking loans", lambda: None, ("kinship", "loans", "unsure loans")),
            _Stage("Building the tree", say.tree, ("tree", "unsure groups")),
            _Stage("Reconstructing", say.forms, ("unused decisions",)),
            _Stage("Finding the sound changes", partial(say.near_branches, self._check), ("history", "unsure forms")),
            _Stage("Finding the sound changes", partial(say.all_branches, self.progress), ("changes",)),
        ]
        rest = (name for name in LIVE_PARTS if not any(name in stage.parts for stage in stages))
        return stages + [_Stage(_LABELS.get(name, "Finishing"), lambda: None, (name,)) for name in rest]

    def start(self, job: Job, parts: Mapping[str, object]) -> None:
        """Show these parts together with the job's words and decisions, and then work out the rest."""
        with self._changed:
            study, earlier, self._job = job.study, self._job.study, job  # from here on, no older job shows anything
            shown: dict[str, object] = {}
            if study is None or earlier is None or study.source is not earlier.source:
                shown, self._made_from = dict.fromkeys(LIVE_PARTS), {}
            for name in AT_ONCE if study is not None and has_sets(study) else ():
                assert study is not None
                with suppress(InputError):  # the thread meets it again, and reports it
                    shown[name], self._made_from[name] = LIVE_PARTS[name].make(study), _needed(study, name)
            stale = [name for name in LIVE_PARTS if shown.get(name) is None]
            shown["work"] = {"label": "", "done": 0, "stale": stale, "problems": [], "finished": study is None}
            shown["followed"] = {"revision": job.revision, "edit": job.edit, "lines": []}
            self._updates.put(encoded({**shown, **parts}))
            self._changed.notify_all()
        if self._thread.ident is None:
            self._thread.start()

    def finished(self, *, wait: bool = True) -> Study | None:
        """The newest study, once every result is at hand, or without `wait` once it has its sets."""

        def ready() -> bool:
            return self._finished is self._job or (
                not wait and self._job.study is not None and has_sets(self._job.study)
            )

        with self._changed:
            self._changed.wait_for(lambda: self._closed or ready())
            return None if self._closed else self._job.study

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def progress(self, done: int, total: int) -> None:
        """For the `Study`."""
        if threading.current_thread() is self._thread:
            self._check()
            if time.monotonic() - self._told > _PROGRESS_SECONDS:
                self._put({}, self._share * done / max(total, 1))

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._closed or self._job is not self._running)
                self._running = job = self._job
                self._changed.wait(_HEAD_START_SECONDS)
                if self._closed:
                    return
            with suppress(_SupersededError):
                if job.study is not None:
                    self._run(job, job.study)
                with self._changed:
                    self._finished = job
                    self._changed.notify_all()

    def _run(self, job: Job, study: Study) -> None:
        self._consequences.begin(study, job.revision, job.touched)
        self._stale, self._problems = list(LIVE_PARTS), {}
        self._attempt(partial(self._keep, study))
        stages = self._stages()
        for k, stage in enumerate(stages):
            self._label, self._done, self._share = stage.label, k / len(stages), 1 / len(stages)
            makers: list[Callable[[], None]] = [partial(self._make, study, name) for name in stage.parts]
            for step in (stage.compare, *makers):
                self._put({})
                self._attempt(step)
        with self._changed:  # the parts that failed are of other decisions, and so are taken away
            self._check()
            failed, self._stale, self._done = self._stale, [], 1
            self._made_from = {name: own for name, own in self._made_from.items() if name not in failed}
            self._put(encoded(dict.fromkeys(failed)))

    def _attempt(self, step: Callable[[], None]) -> None:
        """One result that fails must not keep the others from the page, nor the user from undoing its cause."""
        try:
            step()
        except _SupersededError:
            raise
        except InputError as error:
            self._problems[str(error)] = None
        except Exception as error:
            if (text := f"A result could not be worked out: {error!r}") not in self._problems:
                _log.exception("%s", text)
            self._problems[text] = None

    def _keep(self, study: Study) -> None:
        self._stale = [name for name in LIVE_PARTS if not self._holds(study, name)]

    def _make(self, study: Study, name: str) -> None:
        if name in self._stale:
            needed = _needed(study, name)
            texts = {} if self._holds(study, name) else encoded({name: LIVE_PARTS[name].make(study)})
            with self._changed:
                self._check()
                self._made_from[name] = needed
                self._stale.remove(name)
                self._put(texts)

    def _holds(self, study: Study, name: str) -> bool:
        """Whether the part that the pages have is made from the very results that this study has."""
        before = self._made_from.get(name)
        if before is None or not all(map(study.ready, LIVE_PARTS[name].needs)):
            return False
        return all(new is old for new, old in zip(_needed(study, name), before, strict=True))

    def _check(self) -> None:
        if self._closed or self._job is not self._running:
            raise _SupersededError

    def _put(self, texts: Mapping[str, str], further: float = 0) -> None:
        """Show these parts, with how far the work is and what has followed so far."""
        with self._changed:
            self._check()
            work = {"label": self._label, "done": round(self._done + further, 2), "finished": self._done == 1}
            work |= {"stale": self._stale, "problems": list(self._problems)}
            followed = {"revision": self._job.revision, "edit": self._job.edit, "lines": self._consequences.lines}
            self._updates.put({**texts, **encoded({"work": work, "followed": followed})})
            self._told = time.monotonic()


def _needed(study: Study, name: str) -> tuple[object, ...]:
    return tuple(getattr(study, need) for need in LIVE_PARTS[name].needs)
