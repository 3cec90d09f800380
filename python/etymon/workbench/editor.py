"""The user's edits: each is checked, then written to the decisions file, and only then shown."""

import logging
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from etymon.errors import InputError
from etymon.garbage_collection import garbage_collection_paused
from etymon.io import read
from etymon.io.layout.stated import stated_layout
from etymon.io.output import check_output, check_room
from etymon.io.receipts import digest_of
from etymon.io.saved.decisions import SavedDecisions, locked, read_decisions, save
from etymon.io.saved.options import STUDY_OPTIONS, is_given, storable
from etymon.io.tables.delimited import NumberedRow
from etymon.io.tables.preview import preview
from etymon.io.trees import read_tree
from etymon.io.watching import versions
from etymon.layout import Layout
from etymon.study import Decision, Study
from etymon.workbench.parts import has_sets
from etymon.workbench.sheet import sheet
from etymon.workbench.worker import Job, Worker

_log = logging.getLogger("etymon")
_LAYOUT_PARTS = ("header", "languages_in", "rows", "classes", "columns", "skip_lines")


class ConflictError(InputError):
    """An edit that was made on another state than the present one."""


class _Step(NamedTuple):
    """A state that undo or redo leads to, and the edit that lies between."""

    saved: SavedDecisions
    edit: str


class Editor:
    """The decisions about one source. Each edit names the `revision` that its page showed, or it is refused.

    Args:
        reading: The keywords of `etymon.read`.
        options: Those of `Study`.
    """

    def __init__(self, reading: Mapping[str, Any], path: Path, options: Mapping[str, Any], worker: Worker) -> None:
        self.path, self.revision = path, 0
        self._lock, self._worker = threading.Lock(), worker
        self._reading = {name: value for name, value in reading.items() if name not in (*_LAYOUT_PARTS, "layout")}
        source, given = reading["source"], reading.get("layout")
        self._files = list(map(Path, source if isinstance(source, list | tuple) else [source]))
        check_output(path, self._files)
        check_room(path)
        self._digest, saved = self._load()
        base = given if given is None or isinstance(given, Layout) else Path(given)
        stated = stated_layout(base, {name: reading.get(name) for name in _LAYOUT_PARTS})
        kept = storable({**self._reading, **options})
        self._reading = {name: value for name, value in self._reading.items() if name not in kept}
        self._options = {name: value for name, value in options.items() if name not in kept and is_given(name, value)}
        if not saved.options.keys() <= kept.keys():
            _log.warning("%s", saved.described(path))
        layout = stated_layout(saved.layout, stated.stated())
        self._saved = replace(saved, layout=layout, options={**saved.options, **kept})
        self._past: list[_Step] = []
        self._future: list[_Step] = []
        self._fault = ""  # of the decisions file, after it was edited by hand
        self._study: Study | None = None
        self._versions = versions(self._files)
        source = self._read(self._saved)
        if isinstance(source, InputError):
            if not self._preview(self._saved):  # there is no sheet whose layout might be corrected
                raise source
            _log.warning("%s", source)
        self._show(self._saved, "", source)

    def decide(self, revision: int, decisions: Sequence[Decision]) -> int:
        """Add decisions. One that does not apply is refused."""
        with self._editing(revision):
            study = self._study
            if study is None or not has_sets(study):
                raise ConflictError("the words are not in their sets yet", "wait until the dictionary shows")
            added = [decision.named(study.source) for decision in decisions]
            self._study = study.decide(*added)
            try:
                for lapse in self._study.lapsed:
                    if any(lapse.decision is decision for decision in added):
                        raise InputError(lapse.error.cause, lapse.error.remedy)
                self._record(replace(self._saved, decisions=self._study.decisions), "; ".join(map(str, added)))
            except BaseException:
                self._study = study
                raise
            return self.revision

    def withdraw(self, revision: int, place: int) -> int:
        """Take back one decision, and keep those after it."""
        with self._editing(revision):
            kept = list(self._saved)
            if not 0 <= place < len(kept):
                raise InputError(f"there is no decision {place + 1}", f"there are {len(kept)}")
            edit = f"Withdraw “{kept.pop(place)}”"
            self._record(replace(self._saved, decisions=tuple(kept)), edit)
            return self.revision

    def lay_out(self, revision: int, layout: Layout) -> int:
        """Read the source with this layout. One that it cannot be read by is refused, unless it cannot be read now."""
        with self._editing(revision):
            source = self._read(saved := replace(self._saved, layout=layout))
            if isinstance(source, InputError) and self._study is not None:
                raise source
            self._record(saved, "Correct how the sheet is read", source)
            return self.revision

    def undo(self, revision: int) -> int:
        with self._editing(revision):
            return self._travel(self._undoing(), self._past, self._future, "undo", "Undone")

    def redo(self, revision: int) -> int:
        with self._editing(revision):
            return self._travel(self._future[-1] if self._future else None, self._future, self._past, "redo", "Redone")

    def refresh(self) -> None:
        """Follow what another program has done to the source or to the decisions file."""
        with self._lock:
            self._refresh()

    @contextmanager
    def _editing(self, revision: int) -> Iterator[None]:
        with self._lock, locked(self.path), garbage_collection_paused():
            self._refresh()
            if self._fault:
                raise ConflictError(self._fault)
            if revision != self.revision:
                cause = "something was changed meanwhile, in another tab or in a file, so this was not saved"
                raise ConflictError(cause, "look at the page as it is now, and try again")
            yield

    def _undoing(self) -> _Step | None:
        """Before the edits of this run come the saved decisions, one at a time."""
        if self._past:
            return self._past[-1]
        if decisions := self._saved.decisions:
            return _Step(replace(self._saved, decisions=decisions[:-1]), str(decisions[-1]))
        as_found = _Step(replace(self._saved, layout=Layout()), "Correct how the sheet is read")
        return as_found if self._saved.layout.stated() else None

    def _travel(self, step: _Step | None, origin: list[_Step], other: list[_Step], verb: str, done: str) -> int:
        if step is None:
            raise InputError(f"there is nothing to {verb}")
        self._write(step.saved)
        del origin[-1:]
        other.append(_Step(self._saved, step.edit))
        self._show(step.saved, f"{done}: {step.edit}")
        return self.revision

    def _record(self, saved: SavedDecisions, edit: str, source: Study | InputError | None = None) -> None:
        self._write(saved)
        self._remember(edit)
        self._show(saved, edit, source)

    def _remember(self, edit: str) -> None:
        self._past.append(_Step(self._saved, edit))
        self._future.clear()

    def _write(self, saved: SavedDecisions) -> None:
        save(saved, self.path, self._files)
        self._digest = digest_of(self.path)

    def _load(self) -> tuple[str, SavedDecisions]:
        return digest_of(self.path), read_decisions(self.path) if self.path.exists() else SavedDecisions()

    def _refresh(self) -> None:
        if digest_of(self.path) != self._digest:
            try:
                (self._digest, saved), self._fault = self._load(), ""
            except InputError as error:
                self._digest, saved, self._fault = digest_of(self.path), self._saved, str(error)
            if saved != self._saved:
                self._remember("Take over the changed decisions file")
            self._show(saved, f"{self.path.name} was changed elsewhere, and is read again" * (not self._fault))
        if (now := versions(self._files)) != self._versions:
            self._versions = now
            self._show(self._saved, "The data has changed, and is read again", self._read(self._saved))

    def _read(self, saved: SavedDecisions) -> Study | InputError:
        """The study of the source without decisions, or why there is none."""
        try:
            source = read(**saved.reading(**self._reading))
            options = {name: saved.options[name] for name in STUDY_OPTIONS if name in saved.options} | self._options
            if isinstance(tree := options.get("tree"), str):
                options["tree"], source = read_tree(tree), replace(source, files=(*source.files, Path(tree)))
            study = Study(source, progress=self._worker.progress, **options)
        except InputError as error:
            return error
        if others := [file for file in source.files if file not in self._files]:  # a CLDF table, or a profile
            self._files += others
            self._versions += versions(others)
        return study

    def _preview(self, saved: SavedDecisions) -> list[list[NumberedRow]]:
        return preview(self._files[0], saved.reading(**self._reading))

    def _show(self, saved: SavedDecisions, edit: str, source: Study | InputError | None = None) -> None:
        """Make `saved` the present state. `source` is what `_read` gave, if the data has been read anew."""
        if source is None and (saved.layout, saved.options) != (self._saved.layout, self._saved.options):
            source = self._read(saved)
        touched = set(saved.decisions).symmetric_difference(self._saved.decisions) or saved.decisions[-1:]
        self._saved, self.revision = saved, self.revision + 1
        parts: dict[str, object] = {}
        if source is not None:
            words = source.source if isinstance(source, Study) else source
            parts["sheet"] = sheet(words, saved.layout, self._preview(saved))
            self._study = source.revise(saved) if isinstance(source, Study) else None
        elif self._study is not None and self._study.decisions is not saved.decisions:
            self._study = self._study.revise(saved)
        undoing = self._undoing()
        parts["status"] = {
            "revision": self.revision,
            "undo": undoing and undoing.edit,
            "redo": self._future[-1].edit if self._future else None,
            "file": self.path.name,
            "folder": str(self.path.parent),
            "fault": self._fault,
        }
        self._worker.start(Job(self._study, self.revision, edit, tuple(touched)), parts)
